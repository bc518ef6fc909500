"""A stored hand as the steps of a replay."""

from collections.abc import Sequence

from rundown_desktop.felt.frame import Beat, SeatFrame, beats, opening_frame
from rundown_engine.events import BoardDealt, HoleDealt, Street
from rundown_engine.history.record import HandRecord
from rundown_engine.view import seen_by


def replay_steps(record: HandRecord, seat: int | None = None, *, all_cards: bool = False) -> list[Beat]:
    """The beats that the live table showed a seat, from the deal on. The seat is the player's own unless given."""
    seat = record.hero if seat is None else seat
    events = (event if all_cards else seen_by(seat, event) for event in record.hand.log)
    idle = {chair: SeatFrame(name, stack, in_hand=False, note="Sitting out") for chair, name, stack in record.onlookers}
    steps = list(beats(opening_frame(record, record.chairs[seat or 0], idle), events))
    dealt = next((place for place, step in enumerate(steps) if isinstance(step.events[0], HoleDealt)), 0)
    return steps[dealt:]


def step_before(steps: Sequence[Beat], place: int) -> int:
    """The last step that does not yet show the event at this place in the log."""
    return max(0, sum(len(beat.frame.story) <= place for beat in steps) - 1)


def street_starts(steps: list[Beat]) -> dict[Street, int]:
    boards = {
        event.street: place
        for place, step in enumerate(steps)
        for event in step.events
        if isinstance(event, BoardDealt) and not event.run
    }
    return {Street.PREFLOP: 0} | boards
