"""All that a game review shows but the cards' luck, as it is read from the library."""

from collections import defaultdict
from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple

from rundown_bots.career.matches import MATCHES
from rundown_bots.coach.leaks.evidence import Finding, Proof
from rundown_bots.coach.scoring import Accuracy, best_play
from rundown_bots.coach.verdicts import GradedDecision
from rundown_desktop.services import review_store
from rundown_engine.cards import Cards, parse_cards
from rundown_engine.errors import InvalidInputError, StoreError
from rundown_engine.library import reviews, sittings
from rundown_engine.library.records import RecordError
from rundown_engine.library.search import Filter
from rundown_engine.library.sittings import SittingHand, SittingRow
from rundown_engine.library.store import Store

_FEWEST_HANDS_FOR_USUAL = 30
_STAKE_IN_A_POT = 1 / 8
"""A player who won or lost less of a pot than this was not really in it."""


class KeyKind(StrEnum):
    BEST = "Best play"
    MISTAKE = "Costliest mistake"
    POT = "Biggest pot"


class KeyHand(NamedTuple):
    hand: SittingHand
    decision: GradedDecision | None = None
    """For the biggest pot, its worst fault if it has one."""
    big_blinds: float = 0
    """What the decision gained or cost."""
    faults: int = 0
    """How many the whole hand has."""


class GameReview(NamedTuple):
    sitting: SittingRow
    hands: list[SittingHand]
    usual_accuracy: int | None
    key_hands: dict[KeyKind, KeyHand]
    mistakes: int
    losses: dict[int, float]
    """What the mistakes cost in big blinds, by hand."""
    leak: Finding | None
    leak_counts_all_hands: bool

    @property
    def accuracy(self) -> int | None:
        return Accuracy(self.sitting.points, self.sitting.weight).percent

    @property
    def is_graded(self) -> bool:
        return self.sitting.reviewed == self.sitting.hands


def read_sittings(store: Store, wanted: Filter) -> list[SittingRow]:
    codes = {}
    if document := store.document(MATCHES.name):
        with suppress(StoreError):  # The profile tells the player of that.
            codes = {match.sitting: match.code for match in MATCHES.read(document).played}
    return [row._replace(match_code=codes.get(row.id, "")) for row in sittings.sittings(store, wanted)]


def read_game_review(store: Store, sitting: str) -> GameReview | None:
    """None for a sitting in which the player has no hand."""
    wanted = Filter(sitting=sitting)
    if not (rows := read_sittings(store, wanted)):
        return None
    hands, mistakes = sittings.hands_of(store, sitting), reviews.costliest(store, wanted)
    others, *sums = sittings.accuracy_elsewhere(store, sitting)
    found = {
        KeyKind.BEST: _best_play(store, hands),
        KeyKind.MISTAKE: _costliest_mistake(hands, mistakes),
        KeyKind.POT: _biggest_pot(hands, mistakes),
    }
    losses: dict[int, float] = defaultdict(float)
    for mistake in mistakes:
        losses[mistake.hand_id] += mistake.loss
    return GameReview(
        rows[0],
        hands,
        Accuracy(*sums).percent if others >= _FEWEST_HANDS_FOR_USUAL else None,
        {kind: key_hand for kind, key_hand in found.items() if key_hand},
        len(mistakes),
        losses,
        *_one_leak(store, wanted),
    )


def cards_in(text: str) -> Cards:
    """None of a damaged row's."""
    try:
        return parse_cards(text)
    except InvalidInputError:
        return ()


def _best_play(store: Store, hands: list[SittingHand]) -> KeyHand | None:
    """A play that was made with the coach's advice on screen earns no praise."""
    hand = max((each for each in hands if not each.is_hinted), key=lambda each: each.best_gain, default=None)
    if hand is None or not hand.best_gain:
        return None
    review = review_store.stored_review(store, hand.id)
    praise = best_play(review.decisions) if review else None
    return praise and KeyHand(hand, praise.decision, praise.gain_bb)


def _costliest_mistake(hands: list[SittingHand], mistakes: list[reviews.Mistake]) -> KeyHand | None:
    by_id = {hand.id: hand for hand in hands}
    for mistake in (each for each in mistakes if each.hand_id in by_id):
        faults = sum(each.hand_id == mistake.hand_id for each in mistakes)
        try:
            return KeyHand(by_id[mistake.hand_id], review_store.decision_of(mistake), mistake.loss, faults)
        except RecordError:
            continue
    return None


def _biggest_pot(hands: list[SittingHand], mistakes: list[reviews.Mistake]) -> KeyHand:
    hand = max(hands, key=lambda each: (abs(each.net) >= _STAKE_IN_A_POT * each.pot, each.pot / each.big_blind))
    return _costliest_mistake([hand], mistakes) or KeyHand(hand)


def _one_leak(store: Store, wanted: Filter) -> tuple[Finding | None, bool]:
    """One sitting seldom proves a leak, so of those that cost something in it, one that all hands prove comes first."""
    here = review_store.leak_findings(store, wanted)
    if not here:
        return None, False
    mistakes = {example[:2] for each in here for example in each.examples if example.is_mistake}
    proven = [each for each in review_store.leak_findings(store, Filter()) if each.proof is Proof.FOUND]
    lost_here = [sum(example.loss for example in each.examples if example[:2] in mistakes) for each in proven]
    return (proven[lost_here.index(max(lost_here))], True) if any(lost_here) else (here[0], False)
