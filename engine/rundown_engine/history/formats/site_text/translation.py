"""PokerStars' text in another language: each line is put into English, and the hand is then read as usual."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from rundown_engine.errors import InvalidInputError
from rundown_engine.history.currencies import CURRENCY_SIGN
from rundown_engine.history.formats import signs
from rundown_engine.history.formats.hand_parts import Numbered, hand_parts, read_numbered
from rundown_engine.history.formats.site_text.money import local_amount
from rundown_engine.history.formats.site_text.reader import read_lines
from rundown_engine.history.formats.stars_languages import LANGUAGES, NUMBER_MARK, OPENING
from rundown_engine.history.formats.text import Part
from rundown_engine.history.record import HandRecord

_NUMBER = rf"{NUMBER_MARK}(\d{{1,40}})"
_HEADER = re.compile(rf"{OPENING}(?P<number>\d{{1,40}})[^:]{{0,40}}: *(?P<rest>.*)")
_SUMMARY = re.compile(rf"\*\*\* ?(?:SUMMARY|{'|'.join(language.summary for language in LANGUAGES.values())}) ?\*\*\*")
_DIGITS = r"\d+(?:[.,\s]\d{3}(?!\d))*(?:[.,]\d\d?(?!\d))?"
_SUM = rf"(?:(?:[A-Z]{{0,3}}{CURRENCY_SIGN} ?)?{_DIGITS}(?: ?{CURRENCY_SIGN}(?!\d))?)"
_CARDS = r"\[(?:[2-9TJQKA][cdhs] ?)+\]"
_SLOTS = {
    "sum": f"(?P<sum>{_SUM})",
    "other": _SUM,
    "unspaced": rf"\S+(?: ?{CURRENCY_SIGN}(?!\d))?",
    "cards": f"(?P<cards>{_CARDS})",
    "place": r"(?P<place>\d{1,7})(?!\d)",
}
_SEAT = re.compile(rf"[^\W\d]+ (?P<seat>\d\d?) ?: (?P<name>.+) \((?P<stack>{_SUM}) [^\W\d][^()]*\)(?: [^\W\d].*)?")
_SEAT_SUMMARY = re.compile(r"[^\W\d]+ (?P<seat>\d\d?) ?: (?P<told>.*)")
_TABLE = re.compile(r"""[^\W\d]+ ['"«](?P<table>.*)['"»] (?:(?P<chairs>\d\d?)-m\w+)?\D*(?P<button>\d\d?)\D*""")
_LISTED_CARDS = re.compile(_CARDS)
_STREETS = {3: "FLOP", 4: "TURN", 5: "RIVER"}


def split(text: Iterable[str]) -> Iterator[Part]:
    return hand_parts(text, signs.TRANSLATED.start, _SUMMARY)


def read_part(text: str) -> HandRecord:
    return read_numbered(text, _NUMBER, lambda lines: read_lines(_in_english(lines), is_translated=True))


def _in_english(lines: list[Numbered]) -> list[Numbered]:
    first, *texts = [line.text.replace("\u202f", " ") for line in lines]
    language = next((name for name, each in LANGUAGES.items() if re.match(each.opening, first)), None)
    header = _HEADER.match(first)
    if language is None or header is None:
        raise InvalidInputError("it is cut off in its first line")
    end = next((place for place, text in enumerate(texts) if _SUMMARY.match(text)), None)
    if end is None:
        raise InvalidInputError("it is cut off before its summary")
    english = [_header(language, header), *_play(language, texts[:end]), "*** SUMMARY ***", *_summary(texts[end + 1 :])]
    return [Numbered(line.number, text) for line, text in zip(lines, english, strict=True)]


def _plain(sum_: str) -> str:
    """With a decimal point, and no marks between thousands."""
    return re.sub(_DIGITS, lambda digits: f"{local_amount(digits[0]):f}", sum_)


def _header(language: str, header: re.Match[str]) -> str:
    rest = header["rest"]
    for english, phrase in LANGUAGES[language].header.items():
        rest = re.sub(rf"(?i)\b(?:{phrase})\b", english, rest)
    rest = re.sub(rf"Tournament {NUMBER_MARK}(\d+) ?,", r"Tournament #\1,", rest)
    rest = re.sub(rf"\({_SUM} ?/ ?{_SUM}", lambda stakes: _plain(stakes[0]), rest.replace(" + ", "+"))
    return f"PokerStars Hand #{header['number']}: {rest}"


@cache
def _actions(language: str) -> list[tuple[re.Pattern[str], str]]:
    phrases = LANGUAGES[language].actions.items()
    return [(re.compile(f"(?: ?: ?| )(?:{phrase.format(**_SLOTS)})"), english) for english, phrase in phrases]


def _play(language: str, texts: list[str]) -> Iterator[str]:
    """A line that fits nothing stays as it is: some files are in English but for their first lines."""
    names: list[str] = []
    is_seating = True
    for place, text in enumerate(texts):
        if not place and (table := _TABLE.fullmatch(text)):
            yield f"Table '{table['table']}' {table['chairs'] or 0}-max Seat #{table['button']} is the button"
        elif is_seating and (seat := _SEAT.fullmatch(text)):
            names = sorted([*names, seat["name"]], key=len, reverse=True)
            yield f"Seat {seat['seat']}: {seat['name']} ({_plain(seat['stack'])} in chips)"
        elif text.endswith(('"', "»", "”", "“")):
            yield ""  # Chat.
        elif text.startswith("***"):
            is_seating, cards = False, " ".join(_LISTED_CARDS.findall(text))
            is_foreign = cards and text.split()[1] not in _STREETS.values()
            yield f"*** {_STREETS.get(len(cards.split()), '')} *** {cards}" if is_foreign else text
        else:
            follows_heading = place > 0 and texts[place - 1].startswith("***")
            yield _action(language, names, text) or (follows_heading and _dealt(names, text)) or text


def _action(language: str, names: list[str], text: str) -> str:
    for name in filter(text.startswith, names):
        for pattern, english in _actions(language):
            if found := pattern.match(text, len(name)):
                slots = found.groupdict()
                return name + english.format(**slots | {"sum": _plain(slots.get("sum", ""))})
    return ""


def _dealt(names: list[str], text: str) -> str:
    """The first line after the heading of the hole cards, whatever its words."""
    before, _, cards = text.rpartition(" [")
    name = next((name for name in names if f" {name} " in f" {before} " and not before.startswith(f"{name}:")), None)
    return f"Dealt to {name} [{cards}" if name and _LISTED_CARDS.fullmatch(f"[{cards}") else ""


def _summary(texts: list[str]) -> Iterator[str]:
    """Its first line has the pot, and the rake after a bar. A seat's line is read only for its cards."""
    for place, text in enumerate(texts):
        cards = _LISTED_CARDS.search(text)
        if not place and len(sums := [re.search(_SUM, part) for part in text.split("|")]) > 1 and sums[0] and sums[-1]:
            yield f"Total pot {_plain(sums[0][0])} | Rake {_plain(sums[-1][0])}"
        elif seat := _SEAT_SUMMARY.fullmatch(text):
            yield f"Seat {seat['seat']}: " + _LISTED_CARDS.sub(r"mucked \g<0>", seat["told"])
        else:
            yield f"Board {cards[0]}" if cards else text
