"""One go at a practice hand: where it starts, the cards to come, and who makes which decision."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from rundown_bots.practice.drills.dealing import random_cards
from rundown_engine.actions import Action, Call, Fold, Muck, Raise, Split
from rundown_engine.cards import DECK, Cards
from rundown_engine.dealer import dealers_action
from rundown_engine.events import Acted, Verb
from rundown_engine.games import Limit
from rundown_engine.hand import Hand, Phase
from rundown_engine.history.record import HandRecord

_NO_LIMIT_RAISE = 3  # Times the bet.


class PreflopScript(StrEnum):
    """What a seat is set to do before the flop."""

    DECIDES = "decides"
    FOLDS = "folds"
    CALLS = "calls"
    RAISES = "raises"
    RAISES_THEN_CALLS = "raises, then calls"

    @property
    def raises(self) -> bool:
        return self in (PreflopScript.RAISES, PreflopScript.RAISES_THEN_CALLS)


def set_action(hand: Hand, lines: Sequence[PreflopScript]) -> Action | None:
    """What the seat to act is set to do. After a raise that nobody set up, only the folds still hold."""
    if hand.turn is None or hand.board or not lines:
        return None
    turn, line = hand.turn, lines[hand.turn.seat]
    if line is PreflopScript.FOLDS:
        return Fold(turn.seat)
    raisers = [event.seat for event in hand.log if isinstance(event, Acted) and event.verb is Verb.RAISE]
    if line is PreflopScript.DECIDES or len({seat for seat in raisers if lines[seat].raises}) < len(raisers):
        return None
    if line.raises and turn.seat not in raisers and turn.min_to and turn.max_to:
        to = _NO_LIMIT_RAISE * hand.round.current_bet if hand.setup.limit is Limit.NO else turn.max_to
        return Raise(turn.seat, max(turn.min_to, min(turn.max_to, to)))
    return None if line is PreflopScript.RAISES and turn.seat in raisers else Call(turn.seat)


def deck_for(holes: Sequence[Cards], board: Cards, rng: random.Random) -> Cards:
    """These cards where the dealer will come to them, and the rest shuffled."""
    first = sum(holes, ()) + board
    return first + random_cards(rng, len(DECK) - len(first), first)


@dataclass(frozen=True, slots=True)
class Attempt:
    record: HandRecord
    """The hand so far, with every card known."""
    seat: int
    deck: Cards
    bots: tuple[str, ...]
    seed: int
    lines: tuple[PreflopScript, ...] = ()
    pairs: Mapping[int, Cards] = field(default_factory=dict)
    """Splits that are given, by seat."""

    def automatic_action(self, hand: Hand) -> Action | None:
        """The next card, scripted action or muck. None where somebody must decide."""
        if hand.phase is Phase.ARRANGING:
            return next((Split(seat, self.pairs[seat]) for seat in hand.to_arrange if seat in self.pairs), None)
        action = dealers_action(hand, self.deck) or set_action(hand, self.lines)
        return action or (Muck(hand.to_show[0]) if hand.to_show else None)

    def deciding(self, hand: Hand) -> int:
        """Where there is no automatic action. The bots split first, so that the player never waits for them."""
        return hand.turn.seat if hand.turn else min(hand.to_arrange, key=lambda seat: seat == self.seat)


class Scenario(NamedTuple):
    """A spot to play over and over."""

    title: str
    deal: Callable[[random.Random], Attempt]
    """With fresh cards."""
    same_cards: Callable[[random.Random], Attempt] | None = None
    """With the cards of the real hand, if there was one."""
    real_net: int | None = None
    """What the real hand made."""
    left_out: tuple[str, ...] = ()
    """Sentences on what the coach's grades here cannot count."""
