"""A player's habits in a few numbers, small enough to keep with every hand so that the coach knows whom it faced."""

from rundown_bots.classic import tuning
from rundown_bots.classic.habits import Habit
from rundown_bots.classic.reads import STRANGER, Read

_FORMAT = "1"
_STEPS = 10
# Stored sketches list these in this order. Another list needs another `_FORMAT`.
_HEADINGS = (
    *[("bet", f"bet {role}") for role in ("leads", "waits", "takes over", "last", "first")],
    ("stay", "stay True", "stay check"),
    *[("stay", "stay False", f"stay {verb}") for verb in ("call", "bet", "raise")],
    *[(habit, f"{habit} {raises}") for habit in ("enter", "open") for raises in range(3)],
    ("raise",),
    ("bluff",),
    ("size",),
)


class _Sketch(Read):
    def __init__(self, strangeness: float, shifts: dict[str, float]) -> None:
        super().__init__()
        self._strangeness, self._shifts = strangeness, shifts

    @property
    def strangeness(self) -> float:
        return max(self._strangeness, tuning.SKETCH_STRANGENESS)

    def shift(self, habit: Habit) -> float:
        shift = next((self._shifts[heading] for heading in habit.headings if heading in self._shifts), 0)
        return tuning.SKETCH_BELIEF * shift + tuning.SKETCH_BETTING * ("bet" in habit.headings) * (
            1 - self._strangeness
        )


def sketch_of(read: Read) -> str:
    figures = (read.strangeness, *(read.shift(Habit(0, headings)) for headings in _HEADINGS))
    return " ".join([_FORMAT, *(str(round(figure * _STEPS)) for figure in figures)])


def read_from(sketch: str) -> Read:
    """One that cannot be read stands for a stranger."""
    try:
        version, *words = sketch.split()
        strangeness, *shifts = (max(-99, min(99, int(word))) / _STEPS for word in words)
        by_heading = {headings[-1]: shift for headings, shift in zip(_HEADINGS, shifts, strict=True)}
    except ValueError:
        return STRANGER
    return _Sketch(max(0, min(1, strangeness)), by_heading) if version == _FORMAT else STRANGER
