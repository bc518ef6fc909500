"""Which hands to play before the flop. A width is a share of all starting hands, counted from the best."""

from typing import NamedTuple

from rundown_bots.arena.classic import tuning
from rundown_bots.arena.classic.story import Story
from rundown_engine.events import Verb
from rundown_engine.games import Game, Limit

_POT_SIZED_PRICE = 1 / 3


class Widths(NamedTuple):
    stay: float
    """Call or raise."""
    push: float


def opening_share(game: Game, seats_behind: int) -> float:
    """The width that a strong player raises first in, with this many still to act."""
    widths = tuning.OPEN_WIDTH_BY_PLAYERS_BEHIND
    return widths[min(seats_behind, len(widths) - 1)] * tuning.WIDTH_BY_HOLE_SIZE[game.hole_size]


def raiser_width(story: Story, level: int) -> float:
    """What the first raise, the second and so on stand for, from a stranger."""
    narrowing = tuning.FIXED_LIMIT_RERAISE_WIDTH if story.limit is Limit.FIXED else tuning.RERAISE_WIDTH
    return _opening(story, story.behind_opener) * narrowing ** (level - 1)


def own_width(story: Story, seat: int) -> float:
    """How far a seat's own actions have narrowed its hands."""
    level, verb = story.levels[seat], story.last[seat]
    if verb is Verb.RAISE:
        return raiser_width(story, level)
    if verb is Verb.CALL:
        return min(tuning.LIMP_WIDTH, raiser_width(story, level) * tuning.CALLER_WIDTH if level else 1)
    return 1


def widths(story: Story, seat: int, raiser: float | None = None) -> Widths:
    """A strong player's. `raiser` is the width of the last raise, where more is known of it than the usual."""
    if not story.raises:
        return _unraised(story, seat)
    raiser = raiser or raiser_width(story, story.raises)
    closing, invested = not story.behind(seat), story.last[seat] is not None
    if invested:
        base, slope = tuning.CONTINUE_WIDTH
    elif closing and story.bets[seat]:
        base, slope = tuning.BIG_BLIND_WIDTH
    elif story.raises > 1:
        base, slope = tuning.COLD_CALL_TWO_WIDTH
    else:
        base, slope = tuning.SMALL_BLIND_WIDTH if story.bets[seat] else tuning.COLD_CALL_WIDTH
    stay = (base + slope * raiser) * (_POT_SIZED_PRICE / max(story.price(seat), 0.01)) ** tuning.PRICE_ELASTICITY
    if story.game.hole_size == 2 and story.raises > 1:
        stay *= tuning.HOLDEM_CONTINUE
    if story.limit is Limit.FIXED and invested:
        stay = 1
    # A better price from more callers is no gift: more of them must be beaten.
    stay *= tuning.WIDTH_FOR_EACH_CALLER ** max(0, story.levels.count(story.raises) - 1)
    push = raiser * raiser_width(story, 2) / raiser_width(story, 1)
    return Widths(min(1, max(stay, push)), push)


def _opening(story: Story, behind: int) -> float:
    return tuning.HEADS_UP_OPEN_WIDTH if len(story.live) == 2 and behind else opening_share(story.game, behind)


def _unraised(story: Story, seat: int) -> Widths:
    limpers = story.last.count(Verb.CALL)
    width = _opening(story, len(story.behind(seat)))
    if story.antes:
        width = min(1, width * (story.pot / max(1, story.pot - story.antes)) ** tuning.ANTE_ELASTICITY)
    push = width * tuning.RAISE_FOR_EACH_LIMPER**limpers
    if not story.to_call(seat):
        return Widths(1, push)
    return Widths(width + tuning.COMPLETING_WIDTH * (1 - width) * bool(story.bets[seat]), push)
