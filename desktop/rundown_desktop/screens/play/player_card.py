"""The side panel's Players tab: everyone's face, and one player's figures."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QWidget

from rundown_bots.play.levels import persona
from rundown_desktop.screens.play.hud import Hud
from rundown_desktop.table.director import Director
from rundown_desktop.widgets.basics import STRETCH, column, label, row
from rundown_desktop.widgets.face import Face
from rundown_engine.errors import InvalidInputError
from rundown_engine.table.players import Player

_FACES_A_ROW = 6


class PlayerCard(QWidget):
    """What is known of one player. `sections` takes more."""

    def __init__(self, hud: Hud) -> None:
        super().__init__()
        self._hud = hud
        self.face, self.name, self.level = Face(64), label(kind="heading", wrap=True), label(kind="quiet")
        self.description, self.figures = label(kind="quiet", wrap=True), label(wrap=True)
        self.figures.setTextFormat(Qt.TextFormat.RichText)
        self.sections = column(self.description, label("AT THIS TABLE", "section"), self.figures)
        heading = row(self.face, column(STRETCH, self.name, self.level, STRETCH, spacing=0), spacing=10)
        heading.setStretch(1, 1)
        self.setLayout(column(heading, self.sections))

    def show_player(self, player: Player) -> None:
        level, description = _described(player.bot)
        self.face.show_player(player.name, is_own=player.bot is None)
        self.name.setText(player.name)
        self.level.setText(level)
        self.description.setText(description)
        self.description.setVisible(bool(description))
        self.figures.setText(self._hud.html(player.name) or "No hands yet.")


class Players(QWidget):
    def __init__(self, director: Director, hud: Hud) -> None:
        super().__init__()
        self._director, self._hud = director, hud
        self.chair: int | None = None
        self.setAccessibleName("players")
        self.card = PlayerCard(hud)
        self._faces = [Face(38, selectable=True) for _ in range(director.table.config.chairs)]
        group, grid = QButtonGroup(self), QGridLayout()
        grid.setSpacing(1)
        for chair, face in enumerate(self._faces):
            group.addButton(face, chair)
            grid.addWidget(face, *divmod(chair, _FACES_A_ROW))
        grid.setColumnStretch(_FACES_A_ROW, 1)
        group.idToggled.connect(lambda chair, on: self.show_chair(chair) if on else None)
        self.setLayout(column(grid, self.card, STRETCH, spacing=12))
        self.setContentsMargins(0, 0, 6, 0)

    def show_chair(self, chair: int) -> None:
        self.chair = chair
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        players = self._director.table.players
        if self.chair is None or self.chair not in players:
            self.chair = min(players, key=lambda chair: (players[chair].bot is None, chair))
        for chair, face in enumerate(self._faces):
            face.setVisible(chair in players)
            if player := players.get(chair):
                face.show_player(player.name, is_own=player.bot is None)
        self._faces[self.chair].setChecked(True)
        self.card.show_player(players[self.chair])

    def showEvent(self, event: QShowEvent) -> None:
        self._hud.set_being_read(True)
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._hud.set_being_read(False)


def _described(bot: str | None) -> tuple[str, str]:
    """The level and the style."""
    if bot is None:
        return "That’s you", ""
    try:
        level, style = persona(bot)
    except InvalidInputError:
        return "", ""
    return level.label, style.description
