"""The panels of the Progress screen other than its graph."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QLayout, QScrollArea, QWidget

from rundown_desktop import figures
from rundown_desktop.screens.review.progress.counted import CountedFigure
from rundown_desktop.widgets.basics import STRETCH, column, label, row, set_kind
from rundown_desktop.widgets.choices import ChoiceButtons
from rundown_desktop.widgets.figure_table import FigureTable
from rundown_desktop.widgets.form import scrolling
from rundown_desktop.widgets.hand_filters import Selection
from rundown_engine.library.habits import BY_STAGE
from rundown_engine.library.search import Filter
from rundown_engine.library.stats import HandTotals, Scope, Stats
from rundown_engine.library.tournaments import TournamentEntry

_MOST_TOURNAMENTS = 50
_FIRST_FIGURE = 3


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
        self.title = label(heading, "heading")
        self.heading = row(self.title, STRETCH)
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

    def show_tally(self, tally: HandTotals, purse: str | None) -> None:
        """With no purse, the tally is of several."""
        net = figures.purse_text(tally.net, purse, signed=True) if purse else f"{figures.signed(tally.net_bb)} bb"
        adjusted = tally.per_100(tally.adjusted_bb)
        self._tiles.show_texts(f"{tally.hands:,}", net, figures.win_rate_text(tally), figures.signed(adjusted))
        self.verdict.setText(figures.verdict(tally))


class StatsTable(Section):
    """The figures of one stage of the hand at a time, since all of them would not fit."""

    hands_requested = Signal(object)
    """With the `Selection` behind a figure."""

    def __init__(self, heading: str, first_width: int = 150) -> None:
        self._tallies: Mapping[str, HandTotals] = {}
        self._scopes: Sequence[Scope] = ()
        self.stage = ChoiceButtons(f"{heading.lower()}, figures", {stage: stage for stage in BY_STAGE}, kind="small")
        self.table = FigureTable(heading.lower(), self._headings(), first_width)
        super().__init__(heading, self.table)
        self.heading.addWidget(self.stage)
        self.stage.chosen.connect(lambda: self.show_tallies(self._tallies, self._scopes))
        self.table.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.table.cellClicked.connect(self._ask_for_hands)
        self.table.cellActivated.connect(self._ask_for_hands)

    def _ask_for_hands(self, place: int, column: int) -> None:
        name, scope = list(self._tallies)[place], self._scopes[place]
        if column < _FIRST_FIGURE:
            self.hands_requested.emit(Selection(f"The hands counted under {name}", Filter(counted_in=scope), {}))
        else:
            selection = CountedFigure(scope, BY_STAGE[self.stage.value][column - _FIRST_FIGURE]).selection(True)
            self.hands_requested.emit(selection._replace(caption=f"{name}, {selection.caption}"))

    def show_positions(self, scope: Scope, stats: Stats) -> None:
        scopes = [scope._replace(wanted=replace(scope.wanted, position=name)) for name in stats.by_position]
        self.show_tallies(stats.by_position, scopes)

    def show_games(self, scope: Scope, stats: Stats) -> None:
        scopes = [scope._replace(wanted=replace(scope.wanted, game=name)) for name in stats.by_game]
        self.show_tallies({figures.game_label(game): tally for game, tally in stats.by_game.items()}, scopes)

    def _headings(self) -> tuple[str, ...]:
        return ("", "Hands", "bb/100", *(_on_two_lines(habit.label) for habit in BY_STAGE[self.stage.value]))

    def show_tallies(self, tallies: Mapping[str, HandTotals], scopes: Sequence[Scope]) -> None:
        self._tallies, self._scopes, habits, rows = tallies, scopes, BY_STAGE[self.stage.value], []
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
