"""The formats that hands can be exported in."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from rundown_engine.actions import Action, DealHole, Split
from rundown_engine.cards import UNKNOWN
from rundown_engine.events import HoleDealt, Shown
from rundown_engine.history.formats import ohh, phh, site_text
from rundown_engine.history.formats.export_note import export_note
from rundown_engine.history.formats.settlement import with_distinct_names
from rundown_engine.history.record import HandRecord


def _unchanged(record: HandRecord) -> HandRecord:
    return record


def _write_as_pokerstars(record: HandRecord) -> str:
    return site_text.write_hand(record) + export_note(record)


class ExportFormat(NamedTuple):
    label: str
    suffix: str
    write: Callable[[HandRecord], str]
    gap: str
    """What follows each hand."""
    with_its_names: Callable[[HandRecord], HandRecord] = _unchanged
    """The hand under the names that `write` gives its players."""


EXPORT_FORMATS = {
    "phh": ExportFormat("PHH", ".phhs", phh.write_hand, "\n"),
    "pokerstars": ExportFormat("PokerStars text", ".txt", _write_as_pokerstars, "\n\n\n", site_text.with_plain_names),
    "ohh": ExportFormat("Open Hand History", ".ohh", ohh.write_hand, "\n", with_distinct_names),
}


def without_unseen_cards(record: HandRecord) -> HandRecord:
    """Only the player's own cards and those that were shown. A hand that was only watched has no opponents."""
    hand = record.hand
    if record.hero is None:
        return record
    seen = {card for event in hand.log if isinstance(event, Shown) for card in event.cards} | {*hand.holes[record.hero]}
    holes = tuple(tuple(card if card in seen else UNKNOWN for card in hole) for hole in hand.holes)

    def hidden(action: Action) -> Action:
        if isinstance(action, Split) and UNKNOWN in holes[action.seat]:
            return replace(action, cards=(UNKNOWN,) * len(action.cards))
        return DealHole(action.seat, holes[action.seat]) if isinstance(action, DealHole) else action

    log = tuple(HoleDealt(each.seat, holes[each.seat]) if isinstance(each, HoleDealt) else each for each in hand.log)
    middle = hand.middle._replace(holes=holes)
    return replace(record, hand=hand._replace(middle=middle, log=log, actions=tuple(map(hidden, hand.actions))))
