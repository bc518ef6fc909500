"""Reading `.phh` and `.phhs` text."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from datetime import datetime
from decimal import Decimal
from typing import Any

from rundown_engine.errors import InvalidInputError, RundownError
from rundown_engine.hand import Hand
from rundown_engine.history.formats.phh.fields import BOTTOMLESS_STACK, Fields, number
from rundown_engine.history.formats.phh.playback import Playback
from rundown_engine.history.record import HandRecord

_HEADER = re.compile(r"""^[ \t]*\[[ \t]*(?:([\w-]+)|"([^"\n]*)"|'([^'\n]*)')[ \t]*\][ \t]*(?:#.*)?$""", re.MULTILINE)
_LINE_NUMBER = re.compile(r"(?<=at line )\d+")


def read_hands(text: str) -> Iterator[HandRecord | RundownError]:
    """Each hand in file order, or in its place the error that names it, so that one bad hand spoils no other."""
    found = False
    for key, first_line, part in _parts(text):
        label = key
        try:
            table = _toml(part, first_line)
            if key and key in table:
                table = table[key]
            elif not table:
                continue
            found = True
            label = str(table.get("hand", key or "1"))
            yield _record(table, label, infer_showdown=True)
        except RundownError as error:
            found = True
            yield type(error)(f"hand {label}: {error}" if label else str(error))
    if not found:
        yield InvalidInputError("holds no hand")


def read_hand(text: str) -> HandRecord:
    """One hand exactly as far as its actions go, with no showdown inferred: the inverse of `write_hand`."""
    table = _toml(text, 1)
    return _record(table, str(table.get("hand", "1")), infer_showdown=False)


def _parts(text: str) -> Iterator[tuple[str, int, str]]:
    """The text cut before each table header, as its key, first line and text."""
    headers = list(_HEADER.finditer(text))
    if not headers or re.search(r"^[ \t]*variant[ \t]*=", text[: headers[0].start()], re.MULTILINE):
        yield "", 1, text  # One hand, whose tables, if any, are fields of its own.
        return
    key, start, line = "", 0, 1
    for header in headers:
        yield key, line, text[start : header.start()]
        line += text.count("\n", start, header.start())
        key, start = header[header.lastindex or 0], header.start()
    yield key, line, text[start:]


def _toml(text: str, first_line: int) -> dict[str, Any]:
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError) as error:
        problem = _LINE_NUMBER.sub(lambda line: str(int(line[0]) + first_line - 1), str(error))
        raise InvalidInputError(f"this is not PHH, which is written in TOML: {problem}") from error
    except RecursionError as error:
        raise InvalidInputError("this is not PHH: its lists are nested too deeply") from error


def _record(table: Mapping[str, Any], hand_id: str, *, infer_showdown: bool) -> HandRecord:
    fields = Fields(table)
    hand = Playback(fields).run(infer_showdown=infer_showdown)
    count = len(hand.stacks)
    given = fields.per_player("players") or [""] * count
    names = tuple(str(name) or f"p{seat + 1}" for seat, name in enumerate(given))
    chairs, chair_count = _seating(table, count)
    hero = fields.get("_hero", int, 0)
    played_at = table.get("_played_at")
    return HandRecord(
        hand_id,
        hand,
        names,
        chairs,
        chair_count,
        hero=hero - 1 if 0 < hero <= count else None,
        played_at=played_at if isinstance(played_at, datetime) else None,
        unit=fields.unit,
        recorded_nets=_recorded_nets(fields, hand),
    )


def _seating(table: Mapping[str, Any], count: int) -> tuple[tuple[int, ...], int]:
    """The file's own seating where it is usable. It only decides where players are drawn."""
    seats, total = table.get("seats", []), table.get("seat_count")
    usable = isinstance(seats, list) and all(type(seat) is int and 0 < seat <= 10 for seat in seats)
    if not (usable and len(seats) == len(set(seats)) == count):
        return tuple(range(count)), count
    return tuple(seat - 1 for seat in seats), max(*seats, total if type(total) is int and total <= 10 else 0)


def _recorded_nets(fields: Fields, hand: Hand) -> tuple[Decimal, ...] | None:
    computed = [net * fields.unit for net in hand.nets]
    finishing, winnings = fields.per_player("finishing_stacks"), fields.per_player("winnings")
    if finishing and BOTTOMLESS_STACK not in hand.setup.stacks:
        pairs = zip(finishing, hand.setup.stacks, strict=True)
        recorded = [number(end, "finishing_stacks") - start * fields.unit for end, start in pairs]
    elif any(winnings) and (hand.finished or hand.middle.to_show is not None):
        recorded = [net + number(won, "winnings") for net, won in zip(computed, winnings, strict=True)]
        for award in hand.awards:
            recorded[award.seat] -= award.amount * fields.unit
    else:
        return None
    return None if recorded == computed else tuple(recorded)
