"""Cutting a PokerNow log into hands, and telling whose it is: it says `Your hand is`, but names nobody."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from rundown_engine.history.formats.hand_parts import stray_play
from rundown_engine.history.formats.signs import POKERNOW_HEADING
from rundown_engine.history.formats.sites.pokernow import CANDIDATES_NOTE, NEW_ID, OWNER_NOTE, STAKES_NOTE, note_in
from rundown_engine.history.formats.text import Part, cut, with_plain_spaces

_HANDS_AT_A_TIME = 5000  # Far more than a real log holds.
_START = re.compile(r'^(?P<start>"?-- starting hand #|"?entry"?[,;\t])', re.MULTILINE)
_HEADING = re.compile(POKERNOW_HEADING + ".*", re.MULTILINE)
_STACKS = re.compile(r"Players? stacks: (.*)")
_SEATED = re.compile(r'(?:^|\| )(?:#\d+ )?""(.*? @ [\w-]+)"" \(')
_OWN_CARDS = re.compile(r"Your hand is ([^\"\n;\t]*)")
_SHOWN = re.compile(r'^"""(.* @ [\w-]+)"" (?:shows an?|wins .*\(hand:) ([^"\n]*)', re.MULTILINE)
_CARD = re.compile(r"(?:10|[2-9TJQKA])[♣♦♥♠]")
_BLIND = {size: re.compile(rf'"" posts a {size} blind of ([\d.]+)"') for size in ("small", "big")}


class _OwnerClues(NamedTuple):
    seated: list[str]
    """Empty where the log shows no cards of its owner's in this hand."""
    proven: list[str]
    ruled_out: list[str]


def split(text: Iterable[str]) -> Iterator[Part]:
    """The oldest hand comes first, as a log's own order is the newest first."""
    for log in _logs(cut(_in_usual_columns(map(with_plain_spaces, text)), _START)):
        hands, loose_end = _hands(log)
        yield from stray_play(loose_end, 0)
        clues = [_clues(hand.text) for hand in hands]
        possible = _possible_owners(clues, [ids for hand in hands for ids in NEW_ID.findall(hand.text)])
        stakes = {"small": "0", "big": "0"}
        for hand, clue in zip(hands, clues, strict=True):
            owners = clue.proven or [name for name in clue.seated if name in possible]
            owners = owners or [name for name in clue.seated if name not in clue.ruled_out]
            notes = [f"{STAKES_NOTE}{stakes['small']}/{stakes['big']}"]
            if owners:
                notes.append(OWNER_NOTE + owners[0] if len(owners) == 1 else CANDIDATES_NOTE + "\t".join(owners))
            yield Part(hand.line, "\n".join([hand.text, *notes]))
            stakes |= {size: found[1] for size, blind in _BLIND.items() if (found := blind.search(hand.text))}


def open_candidates(text: str) -> list[str]:
    """Whose cards a hand may show. Empty where that is known, or it shows nobody's."""
    return [] if note_in(text, OWNER_NOTE) else _candidates(text)


def with_owner(text: str, own_names: Sequence[str]) -> str:
    """Where the log left it open, the one candidate who goes by one of the player's names, if just one does."""
    if not (players := _candidates(text)):
        return text
    fitting = fitting_players(players, own_names)
    unanswered = text.partition(f"\n{OWNER_NOTE}")[0]
    return f"{unanswered}\n{OWNER_NOTE}{fitting[0]}" if len(fitting) == 1 else unanswered


def fitting_players(players: Sequence[str], own_names: Sequence[str]) -> list[str]:
    """An own name is a whole `name @ id`, or either part: each can change while the other stays."""
    ids = {_id_of(name) for name in own_names}
    nicknames = {name.rpartition(" @ ")[0] or name for name in own_names}
    fitting = [name for name in players if _id_of(name) in ids]
    return fitting or [name for name in players if name.rpartition(" @ ")[0] in nicknames]


def _candidates(text: str) -> list[str]:
    note = note_in(text, CANDIDATES_NOTE)
    return note.split("\t") if note else []


def _in_usual_columns(text: Iterable[str]) -> Iterator[str]:
    """A spreadsheet or a script may have moved the entries and their times, or put a row's number before them."""
    separator, places = "", [0, 1]
    for block in text:
        if not separator and (heading := _HEADING.search(block)):
            separator = max(",;\t", key=heading[0].count)
            names = _fields(heading[0], separator)
            places = [names.index("entry"), names.index("at")] if {"entry", "at"} <= set(names) else places
        if places == [0, 1]:
            yield block
            continue
        rows = (_fields(line, separator) for line in block.split("\n"))
        yield "\n".join(_row([row[place] for place in places if place < len(row)]) for row in rows)


def _fields(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return []


def _row(fields: Sequence[str]) -> str:
    return ",".join('"' + field.replace('"', '""') + '"' for field in fields)


def _logs(parts: Iterator[Part]) -> Iterator[list[Part]]:
    """Each starts with the text above its first `starting hand` row. Logs may have been joined."""
    log: list[Part] = list(islice(parts, 1))
    for part in parts:
        if "entry" in part.text[:7]:
            yield log
            log = [Part(part.line + 1, part.text.partition("\n")[2])]
        elif len(log) > _HANDS_AT_A_TIME and _is_newest_first(log):
            row, _, rest = part.text.partition("\n")
            yield [*log, Part(part.line, row)]
            log = [Part(part.line + 1, rest)]
        elif len(log) > _HANDS_AT_A_TIME:
            yield log
            log = [Part(part.line, ""), part]
        else:
            log.append(part)
    yield log


def _is_newest_first(log: Sequence[Part]) -> bool:
    """The stacks come just after a hand's start, so they stand above it in a log that is the newest first."""
    return bool(_STACKS.search(log[0].text)) or not any(_STACKS.search(part.text) for part in log[1:2])


def _hands(log: list[Part]) -> tuple[list[Part], Part]:
    """With the text that belongs to no hand's start."""
    if not _is_newest_first(log):
        return [Part(line, text.strip()) for line, text in log[1:]], log[0]
    hands, above = [], log[0]
    for part in log[1:]:
        row, _, below = part.text.partition("\n")
        hands.append(Part(above.line, above.text + row))
        above = Part(part.line + 1, below)
    return hands[::-1], above


def _clues(text: str) -> _OwnerClues:
    own, stacks = _OWN_CARDS.search(text), _STACKS.search(text)
    if own is None or stacks is None:
        return _OwnerClues([], [], [])
    cards = set(_CARD.findall(own[1]))
    seated = [_unquoted(name) for name in _SEATED.findall(stacks[1])]
    shown = [(_unquoted(name), set(_CARD.findall(told))) for name, told in _SHOWN.findall(text)]
    proven = [name for name, told in shown if told and told <= cards and name in seated]
    return _OwnerClues(seated, proven[:1], [name for name, told in shown if not told <= cards])


def _unquoted(name: str) -> str:
    return name.replace('""', '"')


def _possible_owners(clues: Sequence[_OwnerClues], new_ids: Sequence[tuple[str, str]]) -> set[str]:
    """Whoever showed the owner's cards, or else all who sat in every hand with such cards and never showed others."""
    renamed = dict(new_ids)
    people = {name: renamed.get(_id_of(name), _id_of(name)) for clue in clues for name in clue.seated}
    possible = {people[name] for clue in clues for name in clue.proven}
    if not possible:
        possible = set(people.values())
        for clue in clues:
            if clue.seated:
                possible &= {people[name] for name in clue.seated if name not in clue.ruled_out}
    return {name for name, person in people.items() if person in possible}


def _id_of(name: str) -> str:
    return name.rpartition(" @ ")[2]
