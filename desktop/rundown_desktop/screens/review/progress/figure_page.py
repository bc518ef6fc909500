"""One figure, split by position, kind of pot, players and stack depth, beside balanced play."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from rundown_desktop import figures
from rundown_desktop.screens.review.progress.counted import CountedFigure
from rundown_desktop.screens.review.progress.rate_rows import RateRows
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.widgets.basics import STRETCH, column, label, panel, row
from rundown_desktop.widgets.buttons import gold_button, large_button
from rundown_desktop.widgets.form import scrolling
from rundown_desktop.widgets.page import Page, page_layout
from rundown_engine.library.figure_counts import SplitFigure, SplitRow, split_figure
from rundown_engine.library.situations import FigureSplit

_CARDS_DECIDE = "There is no balanced figure for it, since it is a result and not a choice."


class FigurePage(Page):
    hands_requested = Signal(object)

    def __init__(self, hand_store: HandStore) -> None:
        super().__init__("Figure")
        self._hand_store = hand_store
        self.figure: CountedFigure | None = None
        self.found: SplitFigure | None = None
        self.parts: dict[str, RateRows] = {}
        """By their split's key."""
        self.title, self.answer = label(kind="title", wrap=True), label(kind="lead", wrap=True)
        self.source = label(kind="note", wrap=True)
        self.passed = large_button("Chances let pass", "P", partial(self._ask_for_hands, False))
        self.taken = gold_button("List the hands", partial(self._ask_for_hands, True))
        self._splits = scrolling(QWidget())
        bottom = row(self.source, self.passed, self.taken, spacing=10)
        bottom.setStretch(0, 1)
        self.setLayout(page_layout(column(self.title, self.answer, spacing=2), self._splits, bottom, grows=1))

    def count(self, figure: CountedFigure) -> None:
        self.figure, self.found = figure, None
        self.setWindowTitle(figure.habit.label)
        self.title.setText(figure.habit.label)
        self.answer.setText("Counting…")
        for part in (self._splits.widget(), self.passed, self.taken, self.source):
            if part:
                part.hide()
        self._hand_store.read(
            self, lambda store: split_figure(store, *figure), partial(self._show, figure), key="split"
        )

    def _show(self, figure: CountedFigure, found: SplitFigure) -> None:
        self.found, habit, rate = found, figure.habit, found.whole.rate
        whose = ", ".join([figure.whose, *figure.typed_filters])
        self.title.setText(f"{habit.label}: {figures.percent_text(rate)} for {whose}" if rate.could else habit.label)
        times = f"{rate.did:,} of {figures.counted(rate.could, 'chance')}." if rate.could else "No chance of it yet."
        compared = figures.comparison_text(found.whole.comparison) if habit.verbs else _CARDS_DECIDE
        self.answer.setText(f"{habit.meaning} {times}\n{compared}")
        self.source.setText(figures.balanced_source(figure.scope) if habit.verbs else "")
        self.taken.setEnabled(rate.did > 0)
        self.passed.setEnabled(rate.did < rate.could)
        self.parts, content = {}, QWidget()
        panels = [self._panel(split, rows) for split, rows in found.rows.items() if rate.could]
        content.setLayout(both := row(column(*panels[::2], spacing=10), column(*panels[1::2], spacing=10), spacing=10))
        for side in range(2):
            both.setStretch(side, 1)
        self._splits.setWidget(content)
        for part in (self.passed, self.taken, self.source):
            part.show()

    def _panel(self, split: FigureSplit, rows: list[SplitRow]) -> QFrame:
        part = self.parts[split.key] = RateRows(split.label, [each.name for each in rows])
        for shown, each in zip(part.rows, rows, strict=True):
            shown.show_rate(each.rate, each.comparison)
        part.hands_requested.connect(lambda place, taken: self._ask_for_hands(taken, rows[place]))
        notes = [label(split.meaning, "note")] if split.meaning else []
        return panel(column(part, *notes, STRETCH, spacing=4, margin=12))

    def _ask_for_hands(self, taken: bool | None, part: SplitRow | None = None) -> None:
        if self.figure:
            self.hands_requested.emit(self.figure.selection(taken, part))
