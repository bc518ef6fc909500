"""Reading `.phh` and `.phhs` text."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import chain
from typing import Any

import toml_rs

from rundown_engine.errors import InvalidInputError, RundownError
from rundown_engine.hand import Hand
from rundown_engine.history.formats import signs
from rundown_engine.history.formats.limits import check_nesting
from rundown_engine.history.formats.phh.fields import Fields
from rundown_engine.history.formats.phh.numbers import TOO_LONG, check_lengths, number
from rundown_engine.history.formats.phh.playback import Playback
from rundown_engine.history.formats.phh.provenance import read_origin, read_time
from rundown_engine.history.formats.phh.recorded import is_recorded, read_recorded
from rundown_engine.history.formats.text import Part, cut, within_limit
from rundown_engine.history.record import BOTTOMLESS_STACK, HandRecord, Prizes

_HEADER = re.compile(
    r"""^(?P<start>[ \t]*+\[[ \t]*+(?:([\w-]++)|"([^"\n]*+)"|'([^'\n]*+)')[ \t]*+\][ \t]*+(?:#.*)?)$""", re.MULTILINE
)
_BEFORE_HEADER = re.compile(r"\n" + _HEADER.pattern.removeprefix("^"), re.MULTILINE)
# Such as a mail's header. A line that goes on from the one before it is indented there.
_BEFORE_TOML = re.compile(r"""\A(?:(?![\w"'-]++[ \t]*+=|[ \t]++\w++ =).*+\n)*""")
_TRIMMING = re.compile(r"\nante_trimming_status[ \t]*+=")
_NO_ANTES = re.compile(r"\nantes = \[[0, ]*+\]")
_NOT_TRIMMED = "\n# ante_trimming_status is false where it is missing.\n"
_LARGEST_FIELD = 1000
_SEAT_NUMBERS = frozenset(range(1, 11))
_LINE_NUMBER = re.compile(r"(?<=\(at line )\d+")


def split(text: Iterable[str]) -> Iterator[Part]:
    """The text of each hand, for `read_part` and for the library to keep.

    PHH says that a missing `ante_trimming_status` is false, and version 0.1.0 read it as nearly true. A hand that it
    stored must keep its result, so a hand that is read from now on gets a comment that tells it from those.
    """
    for part in _cut_into_hands(text):
        is_in_doubt = not _TRIMMING.search(part.text) and not _NO_ANTES.search(part.text)
        yield part._replace(text=part.text + _NOT_TRIMMED) if is_in_doubt else part


def fields_as_written(text: str) -> str:
    """A hand's text without its table header, and without what `split` has put after it."""
    header = _HEADER.match(text)
    return text[header.end() if header else 0 :].removesuffix(_NOT_TRIMMED).lstrip()


def _cut_into_hands(text: Iterable[str]) -> Iterator[Part]:
    """The text cut before each table header, unless it is one hand whose tables are fields of its own."""
    parts = cut(text, _BEFORE_HEADER)
    first = next(parts)
    if not signs.PHH.regex.search(first.text):
        yield from parts
        return
    whole = ""
    for part in chain([first], parts):
        whole = within_limit(Part(1, whole + part.text)).text
    above = _BEFORE_TOML.match(whole)
    start = above.end() if above else 0
    yield Part(1 + whole.count("\n", 0, start), whole[start:])


def read_part(text: str) -> HandRecord:
    """One hand as `split` gives it or the library keeps it, with or without its table header."""
    label = key = _key_of(text)
    try:
        table = _table_under(key, text)
        label = str(table.get("hand", key or "1"))
        return _record(Fields(table, as_in_0_1=_NOT_TRIMMED not in text), label, infer_showdown=True)
    except RundownError as error:
        raise type(error)(f"hand {label[:40]}: {error}" if label else str(error)) from error


def read_parts(texts: Sequence[str]) -> list[HandRecord]:
    """As `read_part` for each, but a step at a time for all, which keeps that step's code in the processor's cache.

    An error does not say which hand it is about.
    """
    keys = [_key_of(text) for text in texts]
    tables = list(map(_table_under, keys, texts))
    every = [Fields(table, as_in_0_1=_NOT_TRIMMED not in text) for table, text in zip(tables, texts, strict=True)]
    playbacks = [None if is_recorded(fields) else Playback(fields) for fields in every]
    for playback in filter(None, playbacks):
        playback.run(infer_showdown=True)
    return [
        _record(fields, str(fields.table.get("hand", key or "1")), infer_showdown=True, played=playback)
        for fields, key, playback in zip(every, keys, playbacks, strict=True)
    ]


def _key_of(text: str) -> str | None:
    """The name in its table header, if it has one."""
    header = _HEADER.match(text)
    return (header[2] or header[3] or header[4] or "") if header else None


def _table_under(key: str | None, text: str) -> dict[str, Any]:
    table = _toml(text)
    table = table if key is None else table.get(key, table)
    check_lengths(table, text)
    return table


def read_hands(text: str) -> Iterator[HandRecord | RundownError]:
    """Each hand in order, or in its place the error that names it."""
    for part in split([text]):
        try:
            yield read_part(part.text)
        except RundownError as error:
            yield type(error)(with_file_lines(str(error), part.line))


def read_hand(text: str) -> HandRecord:
    """One hand exactly as far as its actions go, with no showdown inferred: the inverse of `write_hand`."""
    table = _table_under(None, text)
    return _record(Fields(table), str(table.get("hand", "1")), infer_showdown=False)


def with_file_lines(message: str, first_line: int) -> str:
    """A parser counts lines from the start of the hand, and a player from the start of the file."""
    return _LINE_NUMBER.sub(lambda line: str(int(line[0]) + first_line - 1), message)


def _toml(text: str) -> dict[str, Any]:
    check_nesting(text)
    try:
        try:
            return toml_rs.loads(text, parse_float=Decimal)
        except ValueError:
            return tomllib.loads(text, parse_float=Decimal)  # Ten times slower, but its errors fit on a line.
    except tomllib.TOMLDecodeError as error:
        raise InvalidInputError(f"this is not PHH, which is written in TOML: {error}") from error
    except (ValueError, ArithmeticError) as error:  # From `int` or `Decimal`.
        raise InvalidInputError(f"it holds {TOO_LONG}") from error


def _record(fields: Fields, hand_id: str, *, infer_showdown: bool, played: Playback | None = None) -> HandRecord:
    count = len(fields.require("starting_stacks", list))
    given = fields.per_player("players") or [""] * count
    names = tuple([str(name) or f"p{seat}" for seat, name in enumerate(given, 1)])
    chairs, chair_count = _seating(fields.table, count)
    played_at = read_time(fields)
    if not played and is_recorded(fields):
        return read_recorded(fields, hand_id, names, chairs, chair_count)
    playback = played or Playback(fields)
    hand = played.hand if played else playback.run(infer_showdown=infer_showdown)
    return HandRecord(
        hand_id,
        hand,
        names,
        chairs,
        chair_count,
        hero=_hero(fields, playback),
        played_at=played_at,
        unit=fields.unit,
        recorded_nets=_recorded_nets(fields, hand),
        origin=read_origin(fields, played_at, playback.lines),
        habits=tuple(map(str, fields.per_player("_habits"))),
        prize_pool=_prize_pool(fields),
    )


def _prize_pool(fields: Fields) -> Prizes | None:
    if "_prizes" not in fields.table and "_stacks_elsewhere" not in fields.table:
        return None
    lists = {name: tuple(fields.items(name, int)) for name in ("_prizes", "_stacks_elsewhere")}
    for name, amounts in lists.items():
        if len(amounts) > _LARGEST_FIELD or not all(number(amount, name) > 0 for amount in amounts):
            raise InvalidInputError(f"{name} must hold up to {_LARGEST_FIELD:,} amounts above 0")
    return Prizes(*lists.values()) if lists["_prizes"] else None


def _hero(fields: Fields, playback: Playback) -> int | None:
    """Where no field says whose history it is, it is that of the one player who is dealt known cards."""
    if "_hero" in fields.table or "_format" in fields.table:
        hero = fields.get("_hero", int, 0)
        return hero - 1 if 0 < hero <= len(playback.hand.stacks) else None
    deals = [line for line in playback.lines if line and line.verb == "dh"]
    known = {line.seat for line in deals} - {line.seat for line in deals if "?" in line.argument}
    return known.pop() if len(known) == 1 else None


def _seating(table: Mapping[str, Any], count: int) -> tuple[tuple[int, ...], int]:
    """The file's own seating where it is usable. It only decides where players are drawn."""
    seats, total = table.get("seats", []), table.get("seat_count")
    usable = isinstance(seats, list) and set(map(type, seats)) == {int} and _SEAT_NUMBERS.issuperset(seats)
    if not (usable and len(seats) == len(set(seats)) == count):
        return tuple(range(count)), count
    return tuple([seat - 1 for seat in seats]), max(*seats, total if type(total) is int and total <= 10 else 0)


def _recorded_nets(fields: Fields, hand: Hand) -> tuple[Decimal, ...] | None:
    finishing, winnings = fields.per_player("finishing_stacks"), fields.per_player("winnings")
    if not (finishing or winnings) or (fields.unit == 1 and tuple(finishing) == hand.stacks):
        return None
    computed = [net * fields.unit for net in hand.nets]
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
