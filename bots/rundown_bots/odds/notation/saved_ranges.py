"""Ranges that the player has named. The notation calls one up as `#name`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from rundown_engine.documents import DocumentKind
from rundown_engine.errors import InvalidInputError

LONGEST_NAME = 40
MOST_SAVED = 500
NAME = re.compile(r"[\w .'%+-]+")
"""None of these joins ranges, so it is plain where a name ends."""


@dataclass(frozen=True)
class SavedRanges:
    """
    >>> saved = SavedRanges().with_range("Big pairs", "AA,KK")
    >>> text_named("bigpairs", saved.texts)
    'AA,KK'
    """

    texts: dict[str, str] = field(default_factory=dict)
    """By name. Names differ by more than spaces and letter case, which the notation ignores."""

    def with_range(self, name: str, text: str) -> "SavedRanges":
        """It takes the place of a range of that name."""
        name = " ".join(name.strip().removeprefix("#").split())
        if not NAME.fullmatch(name) or len(name) > LONGEST_NAME:
            raise InvalidInputError(
                f"a name has 1 to {LONGEST_NAME} characters: letters, digits, spaces or (. ' % + - _)"
            )
        others = self.without(name).texts
        if len(others) >= MOST_SAVED:
            raise InvalidInputError(f"at most {MOST_SAVED} ranges can be saved; delete one first")
        return SavedRanges(dict(sorted({**others, name: text.strip()}.items(), key=lambda each: _key(each[0]))))

    def without(self, name: str) -> "SavedRanges":
        return SavedRanges({other: text for other, text in self.texts.items() if _key(other) != _key(name)})


SAVED_RANGES = DocumentKind("saved ranges", 1, SavedRanges)


def text_named(name: str, saved: Mapping[str, str]) -> str | None:
    return next((text for other, text in saved.items() if _key(other) == _key(name)), None)


def _key(name: str) -> str:
    return "".join(each.lower()[0] for each in name if not each.isspace())
