"""Where the player stands in a tournament, and the whole field."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QTextBrowser, QWidget

from rundown_desktop import theme
from rundown_desktop.figures import counted
from rundown_desktop.widgets.basics import label
from rundown_engine.naming import ordinal
from rundown_engine.table.tournament import Tournament, TournamentPlace


class FigureList(QWidget):
    """Named figures at the top of the side panel, and under them a notice."""

    def __init__(self, *names: str) -> None:
        super().__init__()
        self.figures = {name: label() for name in names}
        self.notice = label(kind="notice", wrap=True)
        grid = QGridLayout(self)
        grid.setContentsMargins(4, 12, 6, 0)
        grid.setVerticalSpacing(3)
        for place, (name, figure) in enumerate(self.figures.items()):
            figure.setAlignment(Qt.AlignmentFlag.AlignRight)
            figure.setWordWrap(True)
            grid.addWidget(label(name, "quiet"), place, 0, Qt.AlignmentFlag.AlignTop)
            grid.addWidget(figure, place, 1)
        grid.addWidget(self.notice, len(self.figures), 0, 1, 2)
        grid.setColumnStretch(1, 1)

    def show_figures(self, texts: Sequence[str], notice: str = "") -> None:
        for figure, text in zip(self.figures.values(), texts, strict=True):
            figure.setText(text)
        self.notice.setText(notice)
        self.notice.setVisible(bool(notice))


class Standings(FigureList):
    def __init__(self) -> None:
        super().__init__("Level", "Blinds", "Next", "Rank", "Average", "Prizes")

    def refresh(self, tournament: Tournament) -> None:
        config, stacks = tournament.state.config, tournament.stacks
        paid = tournament.places_paid
        texts = (
            f"{tournament.level_number} · {counted(tournament.hands_left_in_level)} left",
            config.table_at(tournament.level_number).stakes_label,
            config.table_at(tournament.level_number + 1).stakes_label,
            f"{ordinal(tournament.rank)} of {len(stacks)}",
            f"{sum(stacks) // len(stacks):,}",
            f"{paid} paid · 1st {config.prizes[0]:,}",
        )
        self.show_figures(texts, _notice(tournament))


def _notice(tournament: Tournament) -> str:
    if tournament.is_on_the_bubble:
        return "Bubble: next out wins nothing"
    return "" if tournament.places_to_the_money else f"In the money: {tournament.prize_locked_up:,} or more"


def ladder(tournament: Tournament) -> list[TournamentPlace]:
    """Those still in get a place each, equal stacks too, so that the prizes read as the list of what is paid."""
    places, prizes, result = tournament.standings, tournament.state.config.prizes, tournament.state.result
    if result and tournament.table.human.leaving:  # They gave up, so their chips count for nothing.
        own = TournamentPlace(result.place, result.name, 0, result.prize, None, is_human=True)
        places = sorted(
            [*(each for each in places if not each.is_human), own], key=lambda each: (not each.stack, each.place)
        )
    return [
        each._replace(place=number, prize=sum(prizes[number - 1 : number])) if each.stack else each
        for number, each in enumerate(places, 1)
    ]


class PlacesList(QTextBrowser):
    """Everyone by place, with what that place pays."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: Sequence[TournamentPlace] = ()
        self.setAccessibleName("standings")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDefaultStyleSheet(
            f"th {{ color: {theme.QUIET}; font-size: small; font-weight: 600; }} .out {{ color: {theme.QUIET}; }}"
            f".own {{ color: {theme.ACCENT}; font-weight: 600; }}"
        )

    def show_places(self, places: Sequence[TournamentPlace]) -> None:
        if places == self._shown:
            return
        self._shown, scrolled = places, self.verticalScrollBar().value()
        heads = "<tr><th></th><th align='left'>PLAYER</th><th align='right'>CHIPS</th><th align='right'>PRIZE</th></tr>"
        rows = "".join(map(_row, places))
        self.setHtml(f"<table width='100%' cellpadding='3'>{heads}{rows}</table>")
        self.verticalScrollBar().setValue(scrolled)

    def showEvent(self, event: QShowEvent) -> None:
        """In a large field, open at the player's own line."""
        own = next((number for number, each in enumerate(self._shown, 1) if each.is_human), 0)
        line_height = self.document().size().height() / (len(self._shown) + 1)
        below_the_edge = (own + 1) * line_height > self.viewport().height()
        self.verticalScrollBar().setValue(
            round(own * line_height - self.viewport().height() / 2) if below_the_edge else 0
        )


def _row(place: TournamentPlace) -> str:
    look = "own" if place.is_human else "" if place.stack else "out"
    cells = (
        ("right", str(place.place)),
        ("left", escape(place.name)),
        ("right", f"{place.stack:,}" if place.stack else "out"),
        ("right", f"{place.prize:,}" if place.prize else ""),
    )
    return "<tr>" + "".join(f"<td class='{look}' align='{side}'>{text}</td>" for side, text in cells) + "</tr>"
