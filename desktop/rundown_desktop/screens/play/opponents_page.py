"""The opponents: every character by level, and what has passed between them and the player."""

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QAbstractButton, QButtonGroup, QGridLayout, QSizePolicy, QWidget

from rundown_bots.play.cast import BOTS, characters_at
from rundown_bots.play.levels import LEVELS
from rundown_desktop import theme
from rundown_desktop.amounts import sign_of
from rundown_desktop.felt.colour_tags import COLOURS, ColourTag
from rundown_desktop.felt.drawing import draw_box, draw_text
from rundown_desktop.felt.faces import draw_face
from rundown_desktop.screens.play.hud import Hud
from rundown_desktop.screens.play.player_card import PlayerCard
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.services.profile import ProfileStore
from rundown_desktop.widgets.basics import STRETCH, column, label, panel, row
from rundown_desktop.widgets.buttons import KeyButton
from rundown_desktop.widgets.destinations import ToPage
from rundown_desktop.widgets.form import scrolling
from rundown_desktop.widgets.navigation import go
from rundown_desktop.widgets.page import Page, page_heading, page_layout
from rundown_desktop.widgets.tiles import zoom
from rundown_engine.table.players import Player

_WORDS_HEIGHT = 34
_A_ROW_EVERY_MS = 40  # Drawing all the faces for the first time at once would hold the window.


class _Portrait(QAbstractButton):
    """A face with its name, and the player's result against it. It is dim until they have met."""

    def __init__(self, name: str, profile: ProfileStore) -> None:
        super().__init__()
        self.name, self._profile = name, profile
        self._has_face = False
        self.setCheckable(True)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_face(self) -> None:
        self._has_face = True
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        past, width = self._profile.opponents.of(self.name), self.width()
        size = min(width - 14, self.height() - _WORDS_HEIGHT - 5)
        face = QRectF((width - size) / 2, (self.height() - _WORDS_HEIGHT - size) / 2 + 1, size, size)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.isChecked():
                edge = theme.TEXT if self.hasFocus() else theme.ACCENT
                draw_box(painter, QRectF(self.rect()).adjusted(1, 1, -1, -1), 9, theme.RAISED, edge)
            if self._has_face:
                draw_face(painter, face, self.name, dimmed=not (past.hands or self.isChecked()))
            if past.colour in COLOURS:
                ColourTag(past.colour).paint(painter, QRectF(face.left() - 5, face.bottom() - 17, 18, 18))
            line = QRectF(2, face.bottom() + 1, width - 4, 16)
            draw_text(painter, line, self.name, round(13 * zoom(self)), theme.TEXT if past.hands else theme.QUIET)
            if past.hands:
                won = round(past.won_bb)
                draw_text(
                    painter, line.translated(0, 14), f"{sign_of(won)}{abs(won):,} bb", 11, theme.result_colour(won)
                )


class OpponentsPage(Page):
    def __init__(self, preferences: Preferences, profile: ProfileStore, hand_store: HandStore) -> None:
        super().__init__("Opponents")
        self._hud = Hud(preferences, profile, hand_store, "", self)
        self._hud.set_being_read(True)
        self.card = PlayerCard(self._hud, preferences, profile, hand_store)
        self.portraits = {name: _Portrait(name, profile) for name in BOTS}
        group, grid = QButtonGroup(self), QGridLayout()
        grid.setSpacing(0)
        for place, (name, level) in enumerate(reversed(LEVELS.items())):
            heading = label(level.label.upper(), "section")
            heading.setToolTip(level.description)
            grid.addWidget(heading, place, 0)
            for number, character in enumerate(sorted(characters_at(name)), 1):
                group.addButton(self.portraits[character])
                grid.addWidget(self.portraits[character], place, number)
                QTimer.singleShot(_A_ROW_EVERY_MS * place, self, self.portraits[character].show_face)
        most_met = max(BOTS, key=lambda name: profile.opponents.of(name).hands)
        self.portraits[most_met].setChecked(True)
        details = QWidget()
        details.setLayout(column(self.card, STRETCH, margin=8))
        self.search = KeyButton("Find any player", "F", lambda: go(self, ToPage("opponents")))
        self.search.setToolTip("Also those of your imported hands")
        beside = panel(column(scrolling(details), margin=6))
        beside.setMinimumWidth(290)
        both = row(panel(column(grid, margin=10)), beside, spacing=12)
        both.setStretch(0, 3)
        both.setStretch(1, 1)
        words = "Each has a level and a style for good, and remembers you. Those you have not met are dim."
        self.setLayout(page_layout(page_heading("Opponents", words, self.search), both))
        group.buttonToggled.connect(self._refresh)
        self._hud.changed.connect(self._refresh)
        profile.opponent_marked.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._hud.forget()
        self._refresh()

    def _refresh(self) -> None:
        for name, portrait in self.portraits.items():
            if portrait.isChecked():
                portrait.update()
                self._hud.watch([name])
                self.card.show_player(Player(name, 0, BOTS[name]))
