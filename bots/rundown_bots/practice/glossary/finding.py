"""Which terms a sentence uses, and which answer a search."""

import re
from collections.abc import Iterator

from rundown_bots.practice.glossary.terms import TERMS, Term

_BY_SPELLING = {
    spelling.casefold(): term for term in TERMS.values() if term.is_linked for spelling in (term.name, *term.spellings)
}
# Longest first, so that "top set" is found before "set".
_SPELLINGS = "|".join(map(re.escape, sorted(_BY_SPELLING, key=len, reverse=True)))
_ANY_TERM = re.compile(rf"(?<![\w-])({_SPELLINGS})s?(?![\w-])", re.IGNORECASE | re.ASCII)


def pieces(text: str) -> Iterator[tuple[str, Term | None]]:
    """The whole text in order, with the first mention of each term as a piece of its own.

    >>> [(words, term and term.name) for words, term in pieces("Nut wraps beat other wraps.")]
    [('', None), ('Nut', 'Nuts'), (' ', None), ('wraps', 'Wrap'), (' beat other wraps.', None)]
    """
    seen, done = set(), 0
    for found in _ANY_TERM.finditer(text):
        if (term := _BY_SPELLING[found[1].casefold()]) not in seen:
            seen.add(term)
            yield text[done : found.start()], None
            yield found[0], term
            done = found.end()
    yield text[done:], None


def search(words: str) -> list[Term]:
    """Terms of that name first, then those whose name has the words, then those whose meaning has."""
    wanted = words.strip().casefold()

    def distance(term: Term) -> int | None:
        names = [name.casefold() for name in (term.name, *term.spellings)]
        tests = wanted in names, any(wanted in name for name in names), wanted in term.meaning.casefold()
        return tests.index(True) if any(tests) else None

    return [term for wanted_distance in range(3) for term in TERMS.values() if distance(term) == wanted_distance]
