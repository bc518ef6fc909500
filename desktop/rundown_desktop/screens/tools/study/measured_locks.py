"""Locks at the figures that the library has measured for an opponent, or for the whole pool."""

from collections.abc import Iterator
from functools import cache, reduce
from operator import or_

from rundown_bots.solver.tree import Line
from rundown_bots.study.locks import rows_of
from rundown_bots.study.plan import ANY_BET, LockedPlay, LockRule, StudyPlan
from rundown_bots.study.streets import SolvedStreet
from rundown_bots.study.walk import Walk
from rundown_engine.errors import InvalidInputError
from rundown_engine.events import Street, Verb
from rundown_engine.library import situations
from rundown_engine.library.figure_counts import FEWEST_CHANCES_TO_LOCK, measured_rate
from rundown_engine.library.habits import GROUPS, Habit
from rundown_engine.library.opponents import Person
from rundown_engine.library.search import Filter
from rundown_engine.library.stats import Scope
from rundown_engine.library.store import Store
from rundown_engine.library.street_flags import Initiative, Move, after_the_flop, initiative_after

_NOBODY = -1


def measured_locks(store: Store, walk: Walk, person: Person | None) -> tuple[LockedPlay, ...]:
    """For the player to act, at each of their decisions on this street that is a chance for a figure.

    They take the place of the street's earlier measured locks of that player. Without a person, it is the pool.
    """
    street, plan = walk.street, walk.start
    player = street.solution.player_after(walk.line)
    wanted = Filter(game=plan.game, source=person.source if person else None)
    scope, who = (Scope(wanted, person.name), person.name) if person else (Scope(wanted, is_pool=True), "the pool")
    within = _situation(plan, street.names[player])
    rate_of = cache(lambda habit: measured_rate(store, scope, habit, within))
    chances, locks = list(_chances(walk, player)), []
    for line, step, habit in chances:
        if rate := rate_of(habit):
            did, could = rate
            basis = f"{habit.label} of {who}: {did / could:.0%}, {did:,} of {could:,}"
            locks.append(LockedPlay(line, LockRule.FREQUENCY, step, share=did / could, basis=basis))
    if not chances:
        raise InvalidInputError(f"no figure measures what {street.names[player]} decides on this street")
    if not locks:
        labels = ", ".join(dict.fromkeys(habit.label.lower() for _, _, habit in chances))
        raise InvalidInputError(
            f"your hands have under {FEWEST_CHANCES_TO_LOCK} chances of {who} for each of: {labels}"
        )
    kept = [each for each in street.locks if not (each.basis and street.player_at(each.line) == player)]
    return (*kept, *locks)


def _chances(walk: Walk, player: int) -> Iterator[tuple[Line, str, Habit]]:
    """By the statistics' own definitions. Where two figures count one action, the first of them holds."""
    street, lead = walk.street, walk.start.lead
    seats = dict(enumerate(lead.seats if lead else range(len(walk.start.names))))
    before, *earlier = [tuple((seat, verb) for seat, verb, _ in each) for each in lead.streets] if lead else [()]
    earlier += [_moves(*each, seats) for each in zip(walk.streets[: walk.depth], walk.lines, strict=False)]
    raiser = next((seat for seat, verb in reversed(before) if verb in (Verb.BET, Verb.RAISE)), _NOBODY)
    initiative, now = Initiative.GONE if raiser == _NOBODY else Initiative.HELD, street.spot.start.street
    for number, moves in enumerate(earlier, Street.FLOP):
        found = reduce(or_, after_the_flop(number, raiser, initiative, moves, lambda *_: True), 0)
        initiative = initiative_after(number, moves, found)
    stacks = street.spot.start.round.stacks
    raiser_acts = [(raiser, Verb.CHECK) for seat in street.solution.seats if seats[seat] == raiser and stacks[seat]]
    for line in (line for line in street.solution.lines() if street.player_at(line) == player):
        steps = street.solution.actions_after(line)
        moves = (*_moves(street, (*line, steps[0]), seats), *raiser_acts)
        flags = list(after_the_flop(now, raiser, initiative, moves, lambda *_: True))[len(line)]
        habits = [each for each in reversed(GROUPS[now.label]) if each.could & flags]
        by_step = {"fold" if Verb.FOLD in each.verbs else ANY_BET: each for each in habits}
        yield from ((line, step, habit) for step, habit in by_step.items() if rows_of(steps, step))


def _moves(street: SolvedStreet, line: Line, seats: dict[int, int]) -> tuple[Move, ...]:
    solution = street.solution
    return tuple(
        (seats[solution.seats[solution.player_after(line[:place])]], street.actions(line[:place])[step].verb)
        for place, step in enumerate(line)
    )


def _situation(plan: StudyPlan, position: str) -> dict[situations.FigureSplit, str]:
    """The most telling first."""
    if not (lead := plan.lead):
        return {}
    players = len(lead.stacks) - sum(verb is Verb.FOLD for _, verb, _ in lead.streets[0])
    raises = sum(verb in (Verb.BET, Verb.RAISE) for _, verb, _ in lead.streets[0])
    found = {
        situations.PLAYERS_ON_FLOP: situations.PLAYERS_ON_FLOP.names[min(players, 4) - 2],
        situations.POT_ON_FLOP: situations.POT_ON_FLOP.names[-1 if lead.is_bomb_pot else min(raises, 3)],
    }
    return found | ({situations.POSITION: position} if position in situations.POSITIONS else {})
