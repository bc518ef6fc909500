"""Open or fold, by position."""

import random
from collections import Counter
from collections.abc import Iterator
from functools import partial

from rundown_bots.classic.chart import opening_share
from rundown_bots.coach.drills.dealing import arranged, dealt, random_cards, split_as_dealt
from rundown_bots.coach.drills.problem import Figures, Pick, Problem, Verdict, counted, seated, shown
from rundown_bots.coach.drills.traps import low_ranks
from rundown_bots.odds.starting_hands import rank_of
from rundown_engine.actions import Fold
from rundown_engine.cards import ACE, RANKS, UNKNOWN, Cards, sorted_for_reading
from rundown_engine.draws import describe
from rundown_engine.games import Game
from rundown_engine.hand import Hand

FOLD, OPEN = "Fold", "Open"
BORDER = 0.2
"""A hand within this fraction of the opening share, either way, may be opened or folded."""
_RULE = "Six players with 100 big blinds each. With a close hand, both answers are right."
_PLAYERS, _BIG_BLIND = 6, 1
_OPENERS = (2, 3, 4, 5, 0)
_FAR_FROM_OPENING = 0.4
_EIGHT, _TEN = RANKS.index("8"), RANKS.index("T")


def _behind(seat: int) -> int:
    return (_BIG_BLIND - seat) % _PLAYERS


def deal(game: Game, rng: random.Random) -> Problem:
    """Half the hands are opens, so that always folding scores no better than a coin."""
    seat, opens = rng.choice(_OPENERS), rng.random() < 1 / 2
    share = opening_share(game, _behind(seat))
    least, most = (0, share) if opens else (share, share + _FAR_FROM_OPENING)
    while True:
        hole = arranged(game, random_cards(rng, game.hole_size))
        if least <= rank_of(game, hole) < most:
            return pose(game, hole, seat)


def pose(game: Game, hole: Cards, seat: int) -> Problem:
    unknown = (UNKNOWN,) * game.hole_size
    hand = split_as_dealt(dealt(game, [hole if each == seat else unknown for each in range(_PLAYERS)]))
    while hand.turn and hand.turn.seat != seat:
        hand = hand.apply(Fold(hand.turn.seat))
    lead = "You are first to act" if seat == _OPENERS[0] else "It is folded to you"
    ask = Pick(f"{lead}, {hand.setup.positions[seat]}. Open or fold?", (FOLD, OPEN))
    return Problem(seated(hand, seat), (ask,), partial(_judge, hand, seat, ask), _RULE)


def _plays(top: float, share: float) -> tuple[str, ...]:
    return (FOLD, OPEN) if abs(top - share) <= BORDER * share else (OPEN,) if top < share else (FOLD,)


def _judge(hand: Hand, seat: int, ask: Pick, answer: int) -> Verdict:
    game, hole, positions = hand.setup.game, hand.holes[seat], hand.setup.positions
    top = rank_of(game, hole)
    shares = {each: opening_share(game, _behind(each)) for each in _OPENERS}
    plays = {each: _plays(top, share) for each, share in shares.items()}
    words = {each: "Either" if len(play) > 1 else play[0] for each, play in plays.items()}
    headlines = {"Either": "It is close, and either play is fine.", OPEN: "This is an open.", FOLD: "This is a fold."}
    paragraphs = [
        f"{shown(sorted_for_reading(hole))} is in the top *{max(top, 0.01):.0%}* of hands. With "
        f"{counted(_behind(seat), 'player')} still to act, a strong player opens about *{shares[seat]:.0%}*.",
        " ".join(_merits(game, hole)),
    ]
    rows = [(positions[each], f"{share:.0%}", words[each]) for each, share in shares.items()]
    return Verdict(
        ask.options[answer] in plays[seat],
        headlines[words[seat]],
        paragraphs,
        Figures(("Seat", "Opens", "This hand"), rows, _OPENERS.index(seat)),
        "By Rundown’s own hand ranking, for six players with 100 big blinds. It is not a solver’s chart.",
    )


def _merits(game: Game, hole: Cards) -> Iterator[str]:
    """What a player would notice. The ranking, not this, gives the answer."""
    if game.is_arranged:
        yield f"It splits into {shown(sorted_for_reading(hole[:2]))} and {shown(sorted_for_reading(hole[2:]))}."
        return
    yield describe(game, hole, ()) + "."
    if game.hole_size == 2:
        return
    ranks, suits = Counter(card.rank for card in hole), Counter(card.suit for card in hole)
    if any(card.rank == ACE and suits[card.suit] > 1 for card in hole):
        yield "The suited ace draws to the nut flush."
    elif max(suits.values()) > 1:
        yield "None of its flushes is ace-high, so a big pot can find a better one."
    if max(suits.values()) > 2:
        yield "Only two cards of a suit play, and each extra one takes away an out."
    if any(half.low for half in game.halves):
        if {ACE, 0} <= ranks.keys():
            yield "A-2 draws to the nut low" + (", with a spare if one is paired." if len(low_ranks(hole)) > 2 else ".")
        elif ACE not in ranks:
            yield "Without an ace it seldom makes the nut low, and seldom scoops."
        return
    if 0 < sum(count > 1 for count in ranks.values()) == sum(ranks[rank] > 1 for rank in range(_EIGHT + 1)):
        yield "A small pair flops the set that loses to a bigger one."
    for card in hole:
        distances = [min(abs(card.rank - other.rank), card.rank + 1 if other.rank == ACE else ACE) for other in hole]
        if card.rank < _TEN and sorted(distances)[1] > 4:
            yield f"The {shown([card])} is a dangler: it makes no straight with any other card."
