"""The panels of the Progress screen other than its graph."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QLayout, QScrollArea, QWidget

from rundown_desktop import figures
from rundown_desktop.widgets.basics import STRETCH, column, label, row, set_kind
from rundown_desktop.widgets.choices import ChoiceButtons
from rundown_desktop.widgets.figure_table import FigureTable
from rundown_desktop.widgets.form import scrolling
from rundown_engine.library.habits import BY_STAGE, Habit
from rundown_engine.library.stats import HandTotals
from rundown_engine.library.tournaments import TournamentEntry

_MOST_TOURNAMENTS = 50


def page_of(name: str, *sections: QWidget | QLayout) -> QScrollArea:
    """One under the other, to scroll through with the keys too."""
    content = QWidget()
    content.setLayout(layout := column(*sections, STRETCH, spacing=10))
    layout.setContentsMargins(0, 0, 4, 0)
    page = scrolling(content)
    page.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    page.setAccessibleName(name)
    return page


class Section(QFrame):
    def __init__(self, heading: str, *parts: QWidget | QLayout) -> None:
        super().__init__()
        self.setProperty("kind", "panel")
        self.heading = row(label(heading, "heading"), STRETCH)
        """It takes controls on its right."""
        self.setLayout(column(self.heading, *parts, margin=16))


class StatTiles(QWidget):
    """A few large figures under their names. One with a sign is green or red."""

    def __init__(self, *names: str) -> None:
        super().__init__()
        self.values = [label(kind="title") for _ in names]
        tiles = zip(names, self.values, strict=True)
        self.setLayout(row(*(column(label(name, "section"), value, spacing=0) for name, value in tiles)))

    def show_texts(self, *texts: str) -> None:
        for value, text in zip(self.values, texts, strict=True):
            value.setText(text)
            set_kind(value, {"+": "gain", "−": "loss"}.get(text[0], "title"))


class Headline(QFrame):
    """The result, and how much of it may be luck."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("kind", "panel")
        self._tiles = StatTiles("HANDS", "NET", "BB/100, WITH ITS 95% INTERVAL", "BB/100, ALL-IN ADJUSTED")
        self.values, self.verdict = self._tiles.values, label(kind="quiet", wrap=True)
        self.last_line = row(self.verdict)
        self.last_line.setStretch(0, 1)
        self.setLayout(column(self._tiles, self.last_line, spacing=6, margin=16))

    def show_tally(self, tally: HandTotals, purse: str) -> None:
        net, adjusted = figures.purse_text(tally.net, purse, signed=True), tally.per_100(tally.adjusted_bb)
        self._tiles.show_texts(f"{tally.hands:,}", net, figures.win_rate_text(tally), figures.signed(adjusted))
        self.verdict.setText(figures.verdict(tally))


class HabitRates(Section):
    """Each with its sample and its meaning. In little room the meaning is only a tool tip."""

    def __init__(self, heading: str, habits: Sequence[Habit], *, is_narrow: bool = False) -> None:
        self.cells = {habit: (label(kind="heading"), label(kind="quiet")) for habit in habits}
        grid = QGridLayout()
        grid.setHorizontalSpacing(20)
        for place, (habit, (percent, sample)) in enumerate(self.cells.items()):
            percent.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            for at, cell in enumerate((label(habit.label), percent, sample)):
                cell.setToolTip(habit.meaning)
                grid.addWidget(cell, place, at)
            if not is_narrow:
                grid.addWidget(label(habit.meaning, "quiet", wrap=True), place, 3)
        for at, width in enumerate((100, 50, 0 if is_narrow else 130)):
            grid.setColumnMinimumWidth(at, width)
        grid.setColumnStretch(2 if is_narrow else 3, 1)
        super().__init__(heading, grid)

    def show_tally(self, tally: HandTotals) -> None:
        for habit, (percent, sample) in self.cells.items():
            rate = tally.rate(habit)
            percent.setText(figures.percent_text(rate))
            sample.setText(f"{rate.did:,} of {rate.could:,}")
        self.setVisible(any(tally.rate(habit).could for habit in self.cells))


class StatsTable(Section):
    """The figures of one stage of the hand at a time, since all of them would not fit."""

    def __init__(self, heading: str, first_width: int = 150) -> None:
        self._tallies: Mapping[str, HandTotals] = {}
        self.stage = ChoiceButtons(f"{heading.lower()}, figures", {stage: stage for stage in BY_STAGE}, kind="small")
        self.table = FigureTable(heading.lower(), self._headings(), first_width)
        super().__init__(heading, self.table)
        self.heading.addWidget(self.stage)
        self.stage.chosen.connect(lambda: self.show_tallies(self._tallies))

    def _headings(self) -> tuple[str, ...]:
        return ("", "Hands", "bb/100", *(_on_two_lines(habit.label) for habit in BY_STAGE[self.stage.value]))

    def show_tallies(self, tallies: Mapping[str, HandTotals]) -> None:
        self._tallies, habits, rows = tallies, BY_STAGE[self.stage.value], []
        for name, tally in tallies.items():
            win_rate = figures.win_rate_text(tally).replace(" ±", "\n±")
            rates = (f"{figures.percent_text(rate)}\nof {rate.could:,}" for rate in map(tally.rate, habits))
            rows.append((name, f"{tally.hands:,}", win_rate, *rates))
        self.table.show_headings(self._headings(), ("", "", "", *(habit.meaning for habit in habits)))
        self.table.show_rows(rows)


def _on_two_lines(heading: str) -> str:
    """
    >>> [_on_two_lines(heading) for heading in ("Fold to 3-bet", "Check-raise", "3-bet")]
    ['Fold to\\n3-bet', 'Check-\\nraise', '3-bet']
    """
    first, space, last = heading.rpartition(" ")
    return f"{first}\n{last}" if space else heading.replace("-raise", "-\nraise")


class TournamentResults(Section):
    def __init__(self) -> None:
        self.totals, self.table = label(wrap=True), FigureTable("tournaments", figures.TOURNAMENT_HEADINGS)
        self._note = label(kind="quiet", wrap=True)
        super().__init__("Tournaments", self.totals, self.table, self._note)

    def show_entries(self, entries: list[TournamentEntry]) -> None:
        self.setVisible(bool(entries))
        self.totals.setText("\n".join(figures.tournament_totals(entries)))
        self.totals.setVisible(bool(self.totals.text()))
        self.table.show_rows([figures.entry_cells(entry) for entry in entries[:_MOST_TOURNAMENTS]])
        notes = []
        if len(entries) > _MOST_TOURNAMENTS:
            notes.append(f"These are the latest {_MOST_TOURNAMENTS} of {len(entries):,}.")
        if any(entry.net is None for entry in entries):
            notes.append(
                "A tournament whose buy-in, finish or prize is not known is left out of the totals. "
                "Import its summary to count it."
            )
        self._note.setText(" ".join(notes))
        self._note.setVisible(bool(notes))
