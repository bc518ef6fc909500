"""Whose hands a figure counts, and the way from the figure to them."""

from typing import NamedTuple

from rundown_desktop.widgets.hand_filters import Selection
from rundown_engine.library.figure_counts import SplitRow, hands_of
from rundown_engine.library.habits import Habit
from rundown_engine.library.stats import Scope

_WHICH = {True: "the chances that {} took", False: "the chances that {} let pass", None: "every chance that {} had"}


class CountedFigure(NamedTuple):
    scope: Scope
    habit: Habit

    @property
    def whose(self) -> str:
        return "the pool" if self.scope.is_pool else self.scope.player or "you"

    @property
    def typed_filters(self) -> list[str]:
        """In words, since another screen has no field that shows them."""
        wanted = self.scope.wanted
        typed = {"line": wanted.line, "board": wanted.board}
        cards = ["with the cards that you named"] if wanted.holding_among else []
        return [*(f"{name} {text}" for name, text in typed.items() if text), *cards]

    def selection(self, taken: bool | None, row: SplitRow | None = None) -> Selection:
        title = ", ".join([self.habit.label, *([row.name] if row else []), *self.typed_filters])
        wanted = hands_of(self.scope, self.habit, row.situation if row else (0, 0), taken=taken)
        return Selection(f"{title}: {_WHICH[taken].format(self.whose)}", wanted, {})
