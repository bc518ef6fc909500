"""A way through a solved spot, as the boxes of the strip."""

from collections.abc import Callable
from functools import partial

from rundown_bots.study.walk import Walk, last_cards
from rundown_desktop.screens.tools.study.strip import StripAction, StripBox
from rundown_desktop.screens.tools.study.words import bb, colours_of, short_name
from rundown_engine.events import Street


def boxes_of(walk: Walk, go: Callable[[Walk], object]) -> list[StripBox]:
    def is_here(other: Walk) -> bool:
        return (other.depth, other.place) == (walk.depth, walk.place)

    boxes = []
    for depth, (street, line) in enumerate(zip(walk.streets, walk.lines, strict=True)):
        start, boards = street.spot.start, street.spot.boards
        pot = f"pot {bb(start.round.pot / street.big_blind)}"
        # A card that was picked leads back to the picking, and the spot's own board to its first decision.
        before = walk.at(depth, 0).back()
        for cards in (last_cards(street),) if depth else boards:
            is_current = depth > 0 and is_here(before)
            boxes.append(StripBox(start.street.label, pot, partial(go, before), cards=cards, is_current=is_current))
        turns = (walk.at(depth, place) for place in range(len(line) + 1) if street.actions(line[:place]))
        boxes += [_turn_box(turn, go)._replace(is_current=is_here(turn)) for turn in turns]
    end = walk.at(len(walk.streets) - 1, len(walk.lines[-1]))
    if not end.street.actions(end.line):
        state = end.street.solution.state_after(end.line)
        title, caption = "End", "Showdown" if sum(state.round.live) > 1 else "Folded"
        if end.street.has_next_street(end.line):
            title, caption = Street(state.street + 1).label, "Pick a card"
        boxes.append(StripBox(title, "", partial(go, end), caption=caption, is_current=is_here(end)))
    return boxes


def _turn_box(turn: Walk, go: Callable[[Walk], object]) -> StripBox:
    street, line, taken = turn.street, turn.line, turn.lines[turn.depth][turn.place : turn.place + 1]
    actions, player = street.actions(line), street.player_at(line) or 0
    options = tuple(
        StripAction(short_name(action), colour, (step,) == taken, partial(go, turn.after(step)))
        for (step, action), colour in zip(actions.items(), colours_of([*actions.values()]), strict=True)
    )
    stack = bb(street.solution.state_after(line).round.stacks[street.solution.seats[player]] / street.big_blind)
    is_locked = any(lock.line == line for lock in street.locks)
    return StripBox(street.names[player], stack, partial(go, turn), options, is_locked=is_locked)
