"""How large a range's text may be. Hold'em's limits are wide enough for all 1,326 hands, each with a weight."""

from rundown_bots.odds.notation.scanner import RangeSyntaxError
from rundown_engine.errors import InvalidInputError

DEEPEST_BRACKETS = 20


def check_length(text: str, hole_size: int) -> None:
    """Below 32,767, where a text field cuts a paste short, so that a cut range is refused."""
    longest = 32_000 if hole_size == 2 else 1000
    if len(text) > longest:
        raise InvalidInputError(f"a range is at most {longest:,} characters long, not {len(text):,}")


def most_patterns(hole_size: int) -> int:
    return 2000 if hole_size == 2 else 250


def too_many_patterns(hole_size: int, position: int) -> RangeSyntaxError:
    problem = f"a range has at most {most_patterns(hole_size):,} patterns, with its spans spelt out"
    return RangeSyntaxError(problem, position)
