"""Actions and values as the Study screen names and colours them."""

from collections.abc import Sequence
from math import isnan

from rundown_bots.solver.spot import Spot
from rundown_bots.solver.tree import Line
from rundown_bots.study.plays import Mix, SizedAction
from rundown_bots.study.streets import SolvedStreet
from rundown_desktop import theme
from rundown_desktop.amounts import sign_of
from rundown_desktop.odds_figures import percent
from rundown_engine.errors import InvalidInputError, RundownError
from rundown_engine.events import Verb
from rundown_engine.naming import listed, sentence_case

PLAYER_COLOURS = (theme.ACCENT, "#d9e2ea", "#b58af0", "#56cfd8", "#e58ac0", "#93a1af")
"""None is an action's colour."""
_PASSIVE_COLOURS = {Verb.FOLD: theme.BAD, Verb.CHECK: theme.GOOD, Verb.CALL: theme.GOOD}
_BET_COLOURS = ("#bcd9ff", theme.BLUE, "#5a9cf0", "#4688de", "#97c5ff")
_COLOURS_BY_COUNT = {1: (1,), 2: (0, 1), 3: (0, 1, 3), 4: (0, 1, 2, 3), 5: (0, 4, 1, 2, 3)}


def colours_of(actions: Sequence[SizedAction]) -> list[str]:
    """As at the table: red folds, green calls, and a deeper blue for each larger bet."""
    count = sum(action.is_aggressive for action in actions)
    bets = iter(_COLOURS_BY_COUNT.get(count) or range(count))
    return [_PASSIVE_COLOURS.get(action.verb) or _BET_COLOURS[next(bets) % len(_BET_COLOURS)] for action in actions]


def bb(amount: float) -> str:
    return f"{amount:,.2f}".rstrip("0").rstrip(".")


def value_text(value: float) -> str:
    if isnan(value):
        return "–"
    places = 2 if abs(value) < 10 else 1
    return f"{sign_of(round(value, places))}{abs(value):,.{places}f}"


def short_name(action: SizedAction) -> str:
    """Such as `Bet 50%`, or before the flop `Raise 3.5`."""
    if action.is_all_in:
        return "All-in"
    if not (action.is_aggressive and action.to):
        return action.verb.value.capitalize()
    return f"{action.verb.value.capitalize()} {f'{action.pot_share:.0%}' if action.pot_share else bb(action.to)}"


def full_name(action: SizedAction) -> str:
    """Such as `Bet 3.75 bb (50%)`."""
    if not action.to:
        return action.verb.value.capitalize()
    verb = "All-in" if action.is_all_in else "Raise to" if action.verb is Verb.RAISE else action.verb.value.capitalize()
    return f"{verb} {bb(action.to)} bb" + (f" ({action.pot_share:.0%})" if action.pot_share else "")


def mix_words(actions: Sequence[SizedAction], mix: Mix) -> str:
    """A line for each action that is open."""
    lines = [] if mix.equity is None else [f"Equity {percent(mix.equity, 1)}"]
    for place, (action, frequency, value) in enumerate(zip(actions, mix.frequencies, mix.values, strict=True)):
        if not isnan(value):
            was = f" ({mix.unlocked[place]:.1%} without locks)" if mix.unlocked else ""
            lines.append(f"{full_name(action)}: {frequency:.1%}{was}, worth {value_text(value)} bb")
    return "\n".join([*lines, f"As played, worth {value_text(mix.value)} bb"])


def decision_words(street: SolvedStreet, line: Line) -> str:
    """Such as `BTN, after check, bet 50%, raise 100%`."""
    before = ", ".join(short_name(street.actions(line[:place])[step]).lower() for place, step in enumerate(line))
    return f"{street.names[street.player_at(line) or 0]}, {f'after {before}' if line else 'first to act'}"


def method_words(spot: Spot, has_exact_streets: bool) -> str:
    """What is exact in a solve, and what is not."""
    counts = listed([f"{len(each.holes):,}" for each in spot.ranges])
    samples = [each.is_sample for each in spot.ranges]
    hands = f"Exact: all {counts} hands."
    if any(samples):
        whole = (
            "" if all(samples) else ", one of which is whole" if sum(samples) == len(samples) - 1 else ", some whole"
        )
        hands = f"Sampled: {counts} hands stand for the ranges{whole}."
    if len(spot.boards[0]) == 5:
        return hands
    later = "exact, card by card" if has_exact_streets else "approximate, by groups of hands"
    return f"{hands} Later streets are {later}."


def memory_words(size: int) -> str:
    return f"about {max(1, size >> 20):,} MB of memory"


REFUSED = (RundownError, MemoryError)
"""The errors that the student can mend."""


def refusal(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        error = InvalidInputError("the computer ran out of memory; use fewer sizes or a smaller sample")
    return f"{sentence_case(str(error)).removesuffix('.')}."
