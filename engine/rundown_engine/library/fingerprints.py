"""Two hashes of a hand that come out the same in any format. They only find candidates; `identity` decides."""

import re
import struct
from hashlib import blake2b
from typing import NamedTuple

from rundown_engine.events import Acted, Verb
from rundown_engine.history.origin import is_key
from rundown_engine.history.record import HandRecord

_PHH_NUMBER = re.compile(r"\n[ \t]*hand[ \t]*=")
_FOLD, _FOLDED = Verb.FOLD, -1


class Fingerprints(NamedTuple):
    """The library stores them, so a change to them needs a migration. Both cover the stacks, betting and boards."""

    by_number: int | None
    """With the hand's own number, if it has one."""
    by_cards: int
    """With the private cards that are known."""


def fingerprints_of(record: HandRecord, format_name: str, body: str) -> Fingerprints:
    hand, setup = record.hand, record.hand.setup
    big_blind = setup.big_blind or 1  # Formats differ in what one chip is worth.
    figures = [float(record.value(big_blind)), *[stack / big_blind for stack in setup.stacks]]
    for each in [each for each in hand.log if type(each) is Acted]:
        figures += each.seat, _FOLDED if each.verb is _FOLD else each.added / big_blind
    play = (setup.game.name + setup.limit).encode() + struct.pack(f"<{len(figures)}d", *figures)
    play += b"".join([bytes(sorted(board)) for board in hand.middle.boards])
    holes = b"".join(map(bytes, map(sorted, hand.holes)))
    # Without the field, a PHH hand goes by its place in the file. An export may go by the library's key.
    has_number = record.id and not is_key(record.id) and (format_name != "phh" or _states_number(body))
    return Fingerprints(_hash(play, record.id.encode(errors="replace")) if has_number else None, _hash(play, holes))


def _states_number(phh_text: str) -> bool:
    return "\nhand = " in phh_text or bool(_PHH_NUMBER.search(f"\n{phh_text}"))


def _hash(*parts: bytes) -> int:
    return int.from_bytes(blake2b(b"\0".join(parts), digest_size=8).digest(), signed=True)
