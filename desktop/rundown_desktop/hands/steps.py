"""A stored hand as the steps of a replay."""

from rundown_desktop.felt.frame import Beat, beats, opening_frame
from rundown_engine.events import BoardDealt, HoleDealt, Street
from rundown_engine.history.record import HandRecord
from rundown_engine.view import seen_by


def replay_steps(record: HandRecord, *, all_cards: bool = False) -> list[Beat]:
    """The beats that the live table showed, from the deal on."""
    events = (event if all_cards else seen_by(record.hero, event) for event in record.hand.log)
    steps = list(beats(opening_frame(record, record.chairs[record.hero or 0]), events))
    dealt = next((place for place, step in enumerate(steps) if isinstance(step.events[0], HoleDealt)), 0)
    return steps[dealt:]


def street_starts(steps: list[Beat]) -> dict[Street, int]:
    boards = {
        event.street: place
        for place, step in enumerate(steps)
        for event in step.events
        if isinstance(event, BoardDealt)
    }
    return {Street.PREFLOP: 0} | boards
