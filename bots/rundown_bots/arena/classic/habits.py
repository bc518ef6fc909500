"""How often a stranger stays, raises and bluffs in a spot, and the headings for noting a player's own ways."""

from typing import NamedTuple

from rundown_bots.arena.classic import chart, tuning
from rundown_bots.arena.classic.story import Story
from rundown_engine.events import Street, Verb
from rundown_engine.games import Limit


class UsualRate(NamedTuple):
    """A frequency, with its headings from the broadest to the narrowest. No headings: there is no choice."""

    usual: float
    headings: tuple[str, ...] = ()


_ALWAYS, _NEVER = UsualRate(1), UsualRate(0)


def habits(story: Story, seat: int) -> tuple[UsualRate, UsualRate]:
    """How often the seat stays in, and how often it then bets or raises."""
    stay, push = _before_the_flop(story, seat) if story.street is Street.PREFLOP else _after_the_flop(story, seat)
    return stay if story.to_call(seat) else _ALWAYS, push if story.can_raise(seat) else _NEVER


def bet_into(street: Street, role: str) -> UsualRate:
    return UsualRate(tuning.BETS_BY_ROLE[role], ("bet", f"bet {role}", f"bet {role} {street}"))


def stay_against(street: Street, price: float, last: Verb | None, defenders: int = 1) -> UsualRate:
    """Built on the least defence that keeps a bluff from paying. `last` is what the seat last did after the flop."""
    shown = last or Verb.CHECK
    folds = min(0.95, price / (1 - price)) ** (1 / defenders**tuning.SHARED_DEFENCE)
    usual = (1 - folds) ** (tuning.FOLDING_BY_STREET[street] * tuning.FOLDING_BY_LAST_ACTION[shown])
    size = _size_class(price)
    headings = "stay", f"stay {shown is Verb.CHECK}", f"stay {shown}", f"stay {shown} {size}"
    return UsualRate(usual, (*headings, f"stay {shown} {size} {street}"))


def raise_over(raises: int, price: float) -> UsualRate:
    cheap = price < tuning.SMALL_PRICE and raises == 1
    return UsualRate(tuning.RAISES_WHEN_STAYING[cheap], ("raise", f"raise {min(raises, 2)} {_size_class(price)}"))


def bluffs_in(street: Street, size: float, raises: int) -> float:
    """The share of bluffs in a stranger's bets, from the share that would leave a caller no better choice."""
    return size / (1 + 2 * size) * tuning.BLUFFING_BY_STREET[street] * tuning.BLUFFING_IN_RAISES**raises


def bluff_headings(size: float) -> tuple[str, ...]:
    return "bluff", f"bluff {_size_class(size / (1 + 2 * size))}"


def patience(story: Story, seat: int) -> float:
    """There is most to gain by waiting where somebody else is likely to bet, and nothing where nobody can."""
    if story.street is Street.RIVER and not story.behind(seat):
        return tuning.PATIENCE["closing"]
    if story.raises:
        return tuning.PATIENCE["facing"]
    return tuning.PATIENCE["last" if not story.behind(seat) else "waits" if _role(story, seat) == "waits" else "first"]


def _size_class(price: float) -> str:
    return "small" if price < tuning.SMALL_PRICE else "medium" if price < tuning.LARGE_PRICE else "large"


def _before_the_flop(story: Story, seat: int) -> tuple[UsualRate, UsualRate]:
    widths, own = chart.widths(story, seat), chart.own_width(story, seat)
    stay = min(tuning.MOST_USUAL_STAY, widths.stay * tuning.STRANGERS_LOOSENESS / own)
    push = min(tuning.MOST_USUAL_STAY, widths.push / own / stay)
    level = min(story.raises, 3)
    spot = f"{level} {story.last[seat] or ('blind' if story.bets[seat] else 'cold')} {len(story.rivals(seat)) == 1}"
    size = _size_class(story.price(seat))
    return (
        UsualRate(stay, ("enter", f"enter {level}", f"enter {spot} {size}")),
        UsualRate(push, ("open", f"open {level}", f"open {spot} {bool(story.to_call(seat))}")),
    )


def _after_the_flop(story: Story, seat: int) -> tuple[UsualRate, UsualRate]:
    rivals = len(story.rivals(seat))
    if not story.raises:
        usual, headings = bet_into(story.street, _role(story, seat))
        eager = tuning.FIXED_LIMIT_BETTING if story.limit is Limit.FIXED else 1
        return _ALWAYS, UsualRate(usual * eager * tuning.BETS_FOR_EACH_RIVAL ** (rivals - 1), headings)
    price = story.price(seat)
    stay = stay_against(story.street, price, story.last[seat], rivals)
    if story.raises > 1 and not story.bets[seat]:
        stay = UsualRate(stay.usual * tuning.STAYS_AGAINST_TWO_BETS, stay.headings)
    return stay, raise_over(story.raises, price)


def _role(story: Story, seat: int) -> str:
    if story.leader == seat:
        return "leads"
    behind = story.behind(seat)
    if story.last[seat] is Verb.CALL and story.leader not in behind:
        return "takes over"
    return "waits" if story.leader in behind else "first" if behind else "last"
