"""The front page of Play: the next game in one key, a tile for each main game, and the other ways to play."""

from datetime import date
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QShowEvent

from rundown_bots.career.ladder import RUNGS
from rundown_bots.career.matches import seed_of_day
from rundown_bots.play.cast import MIXED, characters_at
from rundown_bots.play.levels import LEVELS
from rundown_desktop.screens.play.game_tiles import game_tile, hand_of
from rundown_desktop.screens.play.table_facts import clock_words, facts_of
from rundown_desktop.services.account import Account
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.services.profile import ProfileStore
from rundown_desktop.widgets.basics import STRETCH, label, row
from rundown_desktop.widgets.buttons import KeyButton, add_shortcut, gold_button, large_button
from rundown_desktop.widgets.destinations import ToGameReview
from rundown_desktop.widgets.fitted_label import SEPARATOR
from rundown_desktop.widgets.navigation import go
from rundown_desktop.widgets.page import Page, page_layout
from rundown_desktop.widgets.tiles import Banner, IconTile
from rundown_engine.table.config import LISTED_KINDS, TableConfig
from rundown_engine.table.saved import SavedGame
from rundown_engine.table.state import MATCH_HANDS

_MAIN_GAMES = ("omaha", "omaha8", "sohe", "omaha3b")
_FACE, _FACE_STEP, _MOST_FACES = 38, 28, 5
_FACES_AFTER_MS = 120  # They need Qt's SVG library, which the first window need not wait for.


class _Faces(KeyButton):
    def __init__(self) -> None:
        super().__init__(kind="link")
        self._names: list[str] = []
        self._is_ready = False
        self.setAccessibleName("meet the opponents")
        self.setToolTip("Meet the opponents")
        QTimer.singleShot(_FACES_AFTER_MS, self, self._get_ready)

    def _get_ready(self) -> None:
        self._is_ready = True
        self.update()

    def show_faces(self, names: list[str]) -> None:
        self._names = names[:_MOST_FACES]
        self.setFixedSize(_FACE + _FACE_STEP * (len(self._names) - 1) + 12, 52)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._is_ready:
            from rundown_desktop.felt.faces import draw_face

            with QPainter(self) as painter:
                for place, name in enumerate(self._names):
                    draw_face(painter, QRectF(6 + place * _FACE_STEP, 7, _FACE, _FACE), name, ring="#123d30")


def _kind_of(saved: SavedGame) -> str:
    if not saved.cash:
        return "Your tournament"
    if saved.cash.is_career or saved.cash.is_match:
        return "Your career table" if saved.cash.is_career else "Your duplicate match"
    return "Your table" if saved.cash.uses_bankroll else "Your home game"


class LastSitting(NamedTuple):
    id: str
    result: str
    table: TableConfig


class Lobby(Page):
    game_chosen = Signal(str)
    continue_game = Signal()
    leave_game = Signal()
    page_wanted = Signal(str)
    """With an attribute of `PlayScreen`."""

    def __init__(self, preferences: Preferences, account: Account, profile: ProfileStore) -> None:
        super().__init__("Play")
        self._preferences, self._account, self._profile = preferences, account, profile
        self.last_sitting: LastSitting | None = None
        """One that has just ended. Its review is the next step, until that has been opened."""
        self.play, self.review = gold_button("", self._on_play), gold_button("Review it", self._on_review)
        add_shortcut(self.review, "R", self.review.click)
        self.play_instead = large_button("Play now", "P", self._on_play, "on-felt")
        self.leave = large_button("", "Q", self.leave_game.emit, "on-felt")
        self.faces = _Faces()
        self.faces.clicked.connect(partial(self.page_wanted.emit, "opponents"))
        self.banner = Banner(preferences, self.play, self.review, self.play_instead, self.leave, self.faces)
        self.games = {
            name: game_tile(name, preferences, str(number), partial(self.game_chosen.emit, name))
            for number, name in enumerate(_MAIN_GAMES, 1)
        }
        self.more = KeyButton(
            "All games (Hold’em too), stakes and clock", "G", lambda: self.page_wanted.emit("listed"), kind="link"
        )
        self.terms = label(kind="quiet")
        self.ways = {
            page: IconTile(icon, title, words, title[0], partial(self.page_wanted.emit, page))
            for page, icon, title, words in (
                ("career", "career", "Career", ""),
                ("tournaments", "trophy", "Tournament", ""),
                ("duplicate", "calendar", "Daily duplicate", ""),
                ("home", "home", "Home game", "Your rules, your line-up"),
            )
        }
        layout = page_layout(
            self.banner,
            row(label("Choose a game", "heading"), 6, self.terms, STRETCH, self.more),
            row(*self.games.values(), spacing=14),
            row(label("More ways to play", "heading"), STRETCH, margin=0),
            row(*self.ways.values(), spacing=14),
            grows={0: 30, 2: 36, 4: 11},
        )
        self.setLayout(layout)
        preferences.changed.connect(self.refresh)

    def open_review(self, sitting: str) -> None:
        self.last_sitting = None
        go(self, ToGameReview(sitting))

    def refresh(self) -> None:
        saved, usual = self._account.saved_game, self._preferences.settings.table
        if saved:
            self._show_saved(saved)
        else:
            self._show_next()
        offers_review = saved is None and self.last_sitting is not None
        self.play.setText("Continue" if saved else "Play now")
        self.play.setVisible(not offers_review)
        self.review.setVisible(offers_review)
        self.play_instead.setVisible(offers_review)
        has_a_tournament = bool(saved and saved.tournament)
        self.leave.setText("Give up" if has_a_tournament else "Leave the table")
        self.leave.setVisible(saved is not None)
        self.terms.setText(f"Blinds {usual.stakes_label}{SEPARATOR}{clock_words(usual)}")
        self.ways["tournaments"].show_words("Yours is waiting" if has_a_tournament else "Play down to one winner")
        rung = self._profile.career.rung
        self.ways["career"].show_words(f"{rung + 1} of {len(RUNGS)}: {RUNGS[rung].name.lower()}")
        self.ways["duplicate"].show_words(self._todays_match())

    def _show_saved(self, saved: SavedGame) -> None:
        table = saved.table
        facts = SEPARATOR.join([*facts_of(table.config), "just as you left it"])
        self.banner.tell(_kind_of(saved), table.config.title, facts, hand_of(table.config.game))
        self.faces.show_faces([player.name for player in table.players.values() if player.bot])

    def _show_next(self) -> None:
        settings = self._preferences.settings
        table, is_mixed = settings.table, settings.table_level == MIXED
        kind = LISTED_KINDS.get(settings.table_kind) if table.options.labels else None
        rules = [kind.label.lower()] if kind else []
        facts = SEPARATOR.join([*facts_of(table), *rules, f"{settings.table_level} opponents"])
        if last := self.last_sitting:
            self.banner.tell(
                last.result, last.table.title, f"Play now: {table.title}\n{facts}", hand_of(last.table.game)
            )
        else:
            self.banner.tell("Play chips, against bots", table.title, facts, hand_of(table.game))
        names = [characters_at(level)[0] for level in LEVELS] if is_mixed else characters_at(settings.level)
        self.faces.show_faces(names[: table.chairs - 1])

    def _todays_match(self) -> str:
        match = next(iter(self._profile.matches.tries_at(seed_of_day(date.today()))), None)
        if match is None:
            return "Same cards as the master"
        return "Played: see how it went" if match.is_finished else f"{match.hands_played} of {MATCH_HANDS} hands played"

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _on_review(self) -> None:
        if self.last_sitting:
            self.open_review(self.last_sitting.id)

    def _on_play(self) -> None:
        if self._account.saved_game:
            self.continue_game.emit()
        else:
            self.game_chosen.emit(self._preferences.settings.table.game_name)
