"""The side panel's Players tab: everyone's face, and one player's figures."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCursor, QHideEvent, QShowEvent
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QSizePolicy, QToolTip, QWidget

from rundown_bots.career.opponents import Opponent
from rundown_bots.play.levels import Persona, persona
from rundown_desktop.screens.play.hud import Hud
from rundown_desktop.screens.play.opponent_note import note_dialog
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.services.profile import ProfileStore
from rundown_desktop.table.director import Director
from rundown_desktop.widgets.basics import STRETCH, column, label, row
from rundown_desktop.widgets.buttons import KeyButton
from rundown_desktop.widgets.destinations import ToOpponent
from rundown_desktop.widgets.face import Face
from rundown_desktop.widgets.messages import Message
from rundown_desktop.widgets.navigation import go
from rundown_engine.errors import InvalidInputError
from rundown_engine.history.origin import RUNDOWN
from rundown_engine.library.habits import HABITS
from rundown_engine.table.players import Player

_FACES_A_ROW = 6
_MEANINGS = {habit.key: habit.meaning for habit in HABITS}


class PlayerCard(QWidget):
    """What is known of one player. `sections` takes more."""

    dialog_opened = Signal(Message)

    def __init__(self, hud: Hud, preferences: Preferences, profile: ProfileStore, hand_store: HandStore) -> None:
        super().__init__()
        self._hud, self._preferences, self._profile = hud, preferences, profile
        self.face, self.name, self.level = Face(64), label(kind="heading", wrap=True), label(kind="quiet")
        self.description, self.figures = label(kind="quiet", wrap=True), label(wrap=True)
        self.figures.setTextFormat(Qt.TextFormat.RichText)
        self.figures.linkHovered.connect(lambda key: self.figures.setToolTip(_MEANINGS.get(key, "")))
        self.figures.linkActivated.connect(lambda key: QToolTip.showText(QCursor.pos(), _MEANINGS[key], self.figures))
        self.result, self.memory, self.note = label(wrap=True), label(kind="quiet", wrap=True), label(wrap=True)
        self.note.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)  # A long word is cut off.
        self.result.setToolTip("Against this player, in all your games but duplicate matches")
        self.edit = KeyButton("Note, tag", "E", self._edit)
        self.reveal = KeyButton(action=self._toggle_style)
        self.page = KeyButton("More", action=lambda: go(self, ToOpponent(RUNDOWN, self.name.text())))
        self.page.setToolTip("Their figures by position, and your hands with them")
        for button in (self.edit, self.reveal, self.page):
            button.setProperty("tight", True)
            button.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)
        self._buttons = QWidget()
        self._buttons.setLayout(row(self.edit, self.reveal, self.page, spacing=4))
        self.sections = column(self.note, self._buttons, self.description, self.figures, self.memory)
        heading = row(self.face, column(STRETCH, self.name, self.level, self.result, STRETCH, spacing=0), spacing=10)
        heading.setStretch(1, 1)
        self.setLayout(column(heading, self.sections))

    def show_player(self, player: Player) -> None:
        who, past = _persona_of(player.bot), self._profile.opponents.of(player.name)
        self.face.show_player(player.name, is_own=player.bot is None, colour=past.colour if who else "")
        self.name.setText(player.name)
        self.level.setText(who.level.label if who else "" if player.bot else "That’s you")
        self.figures.setText(self._hud.html(player.name) or "No hands yet.")
        self._buttons.setVisible(who is not None)
        if who:
            self._show_past(who, past)
        else:
            for words in (self.result, self.note, self.description, self.memory):
                words.hide()

    def _show_past(self, who: Persona, past: Opponent) -> None:
        always = self._preferences.settings.shows_styles
        self.reveal.setVisible(not always)
        self.reveal.setText("Hide style" if past.is_style_shown else "Show style")
        is_shown = always or past.is_style_shown
        texts = {
            self.result: _result(past),
            self.note: past.note,
            self.description: f"{who.style.label}: {who.style.description}" if is_shown else "",
            self.memory: _memory(who, past),
        }
        for words, text in texts.items():
            words.setText(text)
            words.setVisible(bool(text))

    def _toggle_style(self) -> None:
        name = self.name.text()
        self._profile.mark_opponent(name, is_style_shown=not self._profile.opponents.of(name).is_style_shown)

    def _edit(self) -> None:
        dialog = note_dialog(self, self._profile, self.name.text())
        self.dialog_opened.emit(dialog)
        dialog.open()


class PlayersTab(QWidget):
    def __init__(
        self, director: Director, hud: Hud, preferences: Preferences, profile: ProfileStore, hand_store: HandStore
    ) -> None:
        super().__init__()
        self._director, self._hud = director, hud
        self.chair: int | None = None
        self.setAccessibleName("players")
        self.card = PlayerCard(hud, preferences, profile, hand_store)
        self.card.dialog_opened.connect(lambda dialog: director.pause_until(dialog.finished))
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


def _persona_of(bot: str | None) -> Persona | None:
    try:
        return persona(bot) if bot else None
    except InvalidInputError:
        return None


def _result(past: Opponent) -> str:
    if not past.hands:
        return "Not met yet"
    won = round(past.won_bb)
    return f"You are {'up' if won > 0 else 'down'} {abs(won):,} bb" if won else "You are even"


def _memory(who: Persona, past: Opponent) -> str:
    if not past.impression:
        return ""
    use = "and plays on that" if who.level.learns else "but plays everyone alike"
    return f"Has noticed that {past.impression}, {use}."
