"""How one player's range hits the board."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from rundown_bots.odds.breakdown import Breakdown
from rundown_bots.odds.ranges import Range
from rundown_bots.odds.spot import Spot
from rundown_bots.odds.spot_breakdown import breakdown_of
from rundown_desktop.odds_figures import sample_text
from rundown_desktop.services.jobs import drop_jobs, run_job
from rundown_desktop.widgets.basics import column, label
from rundown_desktop.widgets.breakdown_tree import BreakdownTree
from rundown_desktop.widgets.form import Dropdown
from rundown_engine.errors import InvalidInputError

_LARGE_RANGE = 50_000


class RangePanel(QWidget):
    """It works only while it shows."""

    def __init__(self) -> None:
        super().__init__()
        self._spot: Spot | None = None
        self._is_asked = False
        self._chosen_seat: int | None = None
        self.tree, self.note = BreakdownTree(), label(kind="quiet", wrap=True)
        self.hand = Dropdown("hand for the breakdown", {0: ""}, self._on_chosen)
        layout = column(self.tree, self.note)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def start_again(self, names: Sequence[str]) -> None:
        self.hand.offer(dict(enumerate(names)))
        self._forget_spot()
        self._show(None)

    def show_spot(self, spot: Spot) -> None:
        """Until the player chooses a hand, it shows the first whose cards are not all known."""
        self._spot = spot
        unknown = (place // spot.game.hole_size for place, _, part in spot.parts() if not isinstance(part, tuple))
        self.hand.choose(next(unknown, 0) if self._chosen_seat is None else self._chosen_seat)
        self._work()

    def let_go_of_large_ranges(self) -> bool:
        """True if it held any. It must then be given its spot again."""
        parts = self._spot.parts() if self._spot else ()
        if is_large := any(isinstance(part, Range) and len(part) > _LARGE_RANGE for _, _, part in parts):
            self._forget_spot()
        return is_large

    def showEvent(self, event: QShowEvent) -> None:
        if not self._is_asked:
            self._work()

    def _on_chosen(self) -> None:
        self._chosen_seat = self.hand.value
        self._work()

    def _work(self) -> None:
        if self._spot and self.isVisible():
            self._is_asked = True
            self.note.setText("Sorting…")
            # The status line says why a range cannot be dealt.
            sort = partial(breakdown_of, self._spot, self.hand.value)
            run_job(self, sort, self._show, lambda _: self._show(None), key="breakdown", catch=InvalidInputError)

    def _forget_spot(self) -> None:
        self._spot, self._is_asked = None, False
        drop_jobs(self)

    def _show(self, found: Breakdown | None) -> None:
        self.tree.show_sections(found.sections if found else ())
        self.note.setText(f"{sample_text(found)}." if found else "")
