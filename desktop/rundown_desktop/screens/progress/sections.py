"""The panels of the Progress screen other than its graph."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QLayout, QWidget

from rundown_desktop import figures
from rundown_desktop.widgets.basics import column, label, row, set_kind
from rundown_desktop.widgets.figure_table import FigureTable
from rundown_engine.library.stats import HABITS, Habit, Tally
from rundown_engine.library.tournaments import Entry

_MOST_TOURNAMENTS = 50


class Section(QFrame):
    def __init__(self, heading: str, *parts: QWidget | QLayout) -> None:
        super().__init__()
        self.setProperty("kind", "panel")
        self.setLayout(column(label(heading, "heading"), *parts, margin=16))


class Headline(QFrame):
    """The result, and how much of it may be luck."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("kind", "panel")
        names = ("HANDS", "NET", "BB/100, WITH ITS 95% INTERVAL", "BB/100, ALL-IN ADJUSTED")
        self.values = [label(kind="title") for _ in names]
        self.verdict = label(kind="quiet", wrap=True)
        tiles = (
            column(label(name, "section"), value, spacing=0) for name, value in zip(names, self.values, strict=True)
        )
        self.setLayout(column(row(*tiles), self.verdict, spacing=6, margin=16))

    def show_tally(self, tally: Tally, purse: str) -> None:
        net = figures.purse_text(tally.net, purse, signed=True)
        texts = f"{tally.hands:,}", net, figures.win_rate_text(tally), figures.signed(tally.per_100(tally.adjusted_bb))
        for value, text in zip(self.values, texts, strict=True):
            value.setText(text)
            set_kind(value, {"+": "gain", "−": "loss"}.get(text[0], "title"))
        self.verdict.setText(figures.verdict(tally))


class Rates(Section):
    """Each with its sample and its meaning."""

    def __init__(self, heading: str, habits: Sequence[Habit]) -> None:
        self.cells = {habit: (label(kind="heading"), label(kind="quiet")) for habit in habits}
        grid = QGridLayout()
        grid.setHorizontalSpacing(20)
        for place, (habit, (percent, sample)) in enumerate(self.cells.items()):
            percent.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            for at, cell in enumerate((label(habit.label), percent, sample, label(habit.meaning, "quiet", wrap=True))):
                grid.addWidget(cell, place, at)
        for at, width in enumerate((110, 50, 130)):
            grid.setColumnMinimumWidth(at, width)
        grid.setColumnStretch(3, 1)
        super().__init__(heading, grid)

    def show_tally(self, tally: Tally) -> None:
        for habit, (percent, sample) in self.cells.items():
            rate = tally.rate(habit)
            percent.setText(figures.percent_text(rate))
            sample.setText(f"{rate.did:,} of {rate.could:,}")
        self.setVisible(any(tally.rate(habit).could for habit in self.cells))


class Breakdown(Section):
    def __init__(self, heading: str) -> None:
        self.table = FigureTable(heading.lower(), ("", "Hands", "bb/100", *(habit.label for habit in HABITS)))
        super().__init__(heading, self.table)

    def show_tallies(self, tallies: Mapping[str, Tally]) -> None:
        rows = []
        for name, tally in tallies.items():
            win_rate = figures.win_rate_text(tally).replace(" ±", "\n±")
            rates = (f"{figures.percent_text(rate)}\nof {rate.could:,}" for rate in map(tally.rate, HABITS))
            rows.append((name, f"{tally.hands:,}", win_rate, *rates))
        self.table.show_rows(rows)


class Tournaments(Section):
    def __init__(self) -> None:
        self.totals, self.table = label(wrap=True), FigureTable("tournaments", figures.TOURNAMENT_HEADINGS)
        self._note = label(kind="quiet", wrap=True)
        super().__init__("Tournaments", self.totals, self.table, self._note)

    def show_entries(self, entries: list[Entry]) -> None:
        self.setVisible(bool(entries))
        self.totals.setText("\n".join(figures.tournament_totals(entries)))
        self.totals.setVisible(bool(self.totals.text()))
        self.table.show_rows([figures.entry_cells(entry) for entry in entries[:_MOST_TOURNAMENTS]])
        notes = [f"These are the latest {_MOST_TOURNAMENTS} of {len(entries):,}."] * (len(entries) > _MOST_TOURNAMENTS)
        if any(entry.net is None for entry in entries):
            notes.append(
                "Where the hands do not tell the buy-in or the finish, a tournament is left out of the totals."
            )
        self._note.setText(" ".join(notes))
        self._note.setVisible(bool(notes))
