"""Every figure of a player or of the pool, street by street."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import Signal

from rundown_desktop.screens.review.progress.counted import CountedFigure
from rundown_desktop.screens.review.progress.rate_rows import RateRow, RateRows
from rundown_desktop.screens.review.progress.sections import Section
from rundown_desktop.widgets.basics import STRETCH, column, label, row
from rundown_engine.library.figure_counts import BesideBalanced
from rundown_engine.library.habits import GROUPS, SHARES, Habit
from rundown_engine.library.stats import HandTotals, Scope

_SPLIT_GAMES = "Split games"
_GROUPS = GROUPS | {_SPLIT_GAMES: SHARES}
_WIDE = (("Before the flop",), ("Flop", "All streets"), ("Turn", "River"))
_NARROW = (("Before the flop", "All streets"), ("Flop", "Turn", "River"))


class HabitRates(Section):
    hands_requested = Signal(object)
    """With a `Selection`."""
    figure_opened = Signal(object)
    """With a `CountedFigure`."""

    def __init__(self, heading: str, *, is_narrow: bool = False) -> None:
        self.scope = Scope()
        self.rows: dict[Habit, RateRow] = {}
        self.groups = {
            name: RateRows(name, [habit.label for habit in habits], opens=True) for name, habits in _GROUPS.items()
        }
        first, *others = _NARROW if is_narrow else _WIDE
        stacks = [
            column(*(self.groups[name] for name in names), STRETCH, spacing=12)
            for names in ((*first, _SPLIT_GAMES), *others)
        ]
        side_by_side = row(*stacks, spacing=24)
        for place in range(len(stacks)):
            side_by_side.setStretch(place, 1)
        super().__init__(heading, side_by_side)
        self.heading.addWidget(label("Click a figure for its hands, or its name to split it.", "note"))
        for name, habits in _GROUPS.items():
            self.groups[name].opened.connect(partial(self._open, habits))
            self.groups[name].hands_requested.connect(partial(self._ask_for_hands, habits))
            for habit, each in zip(habits, self.groups[name].rows, strict=True):
                self.rows[habit] = each
                if each.link:
                    each.link.setToolTip(habit.meaning)

    def show_tally(self, scope: Scope, tally: HandTotals, compared: Mapping[str, BesideBalanced] | None = None) -> None:
        self.scope = scope
        for name, group in self.groups.items():
            group.show_balanced(scope.is_own and name != _SPLIT_GAMES)
        for habit, each in self.rows.items():
            each.show_rate(tally.rate(habit), (compared or {}).get(habit.key, BesideBalanced()))
        self.groups[_SPLIT_GAMES].setVisible(any(tally.rate(habit).could for habit in SHARES))
        self.setVisible(tally.hands > 0)

    def _open(self, habits: Sequence[Habit], place: int) -> None:
        self.figure_opened.emit(CountedFigure(self.scope, habits[place]))

    def _ask_for_hands(self, habits: Sequence[Habit], place: int, taken: bool | None) -> None:
        self.hands_requested.emit(CountedFigure(self.scope, habits[place]).selection(taken))
