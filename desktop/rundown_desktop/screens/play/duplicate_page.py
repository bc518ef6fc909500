"""Duplicate matches: today's match, any other by its code, and those already played."""

from datetime import date
from random import randrange

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit

from rundown_bots.career.duplicate import opponents_in
from rundown_bots.career.matches import BIG_BLIND, SEEDS, Match, code_of, seed_in, seed_of_code, seed_of_day
from rundown_bots.play.cast import level_of
from rundown_desktop.screens.play.match_lists import MatchList, lead_of, verdict
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.services.profile import ProfileStore
from rundown_desktop.widgets.basics import STRETCH, column, label, panel, row
from rundown_desktop.widgets.buttons import KeyButton, gold_button
from rundown_desktop.widgets.face import Face
from rundown_desktop.widgets.form import Dropdown
from rundown_desktop.widgets.game_choice import GAME_LABELS
from rundown_desktop.widgets.page import Page, page_heading, page_layout
from rundown_engine.errors import InvalidInputError
from rundown_engine.naming import sentence_case
from rundown_engine.table.state import MATCH_HANDS

_ABOUT = (
    f"Play {MATCH_HANDS} hands. Then see what the master, the strongest bot, did with your cards, your seat "
    "and your opponents. Decisions count, and the cards’ luck does not. Can you draw level?"
)
_NEW_DAY_CHECK_MS = 60_000


class DuplicatePage(Page):
    start_requested = Signal(int)
    opened = Signal(str)

    def __init__(self, preferences: Preferences, profile: ProfileStore) -> None:
        super().__init__("Duplicate")
        self._preferences, self._profile, self._seed = preferences, profile, 0
        self.day, self.status, self.todays_code = label(kind="title"), label(wrap=True), label(kind="quiet")
        self.todays_code.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._seats = [(Face(84), label(), label(kind="section")) for _ in opponents_in(0)]
        self.game = Dropdown("game", GAME_LABELS, self._refresh)
        self.game.setMinimumWidth(220)
        self.today = gold_button("", self._on_today)
        self.code, self.problem = QLineEdit(), label(kind="warning", wrap=True)
        self.code.setAccessibleName("a match’s code")
        self.code.setPlaceholderText("A match’s code")
        self.deal = KeyButton("Deal it", action=self._deal_code)
        self.fresh = KeyButton(
            "New match", "N", lambda: self.start_requested.emit(seed_in(self.game.value, randrange(SEEDS)))
        )
        self.record, self.matches = label(kind="quiet", wrap=True), MatchList(preferences)
        self._lay_out()
        self.code.returnPressed.connect(self._deal_code)
        self.code.textChanged.connect(self._share_enter)
        self.matches.focused.connect(self._share_enter)
        self.code.textEdited.connect(self.problem.hide)
        self.matches.opened.connect(self._open)
        profile.changed.connect(self._refresh)
        new_day = QTimer(self, interval=_NEW_DAY_CHECK_MS)
        new_day.timeout.connect(lambda: self._refresh() if self._todays_seed != self._seed else None)
        new_day.start()

    def _lay_out(self) -> None:
        seats = row()
        for seat in self._seats:
            seats.addLayout(stack := column(*seat, spacing=1))
            for part in seat:
                stack.setAlignment(part, Qt.AlignmentFlag.AlignHCenter)
        heading = column(row(label("TODAY’S MATCH", "section"), STRETCH, self.todays_code), self.day, spacing=0)
        action = row(self.status, self.today)
        action.setStretch(0, 1)
        today = panel(column(heading, label(_ABOUT, "lead", wrap=True), STRETCH, seats, STRETCH, action, margin=16))
        self.problem.hide()
        for control in (self.code, self.deal, self.fresh):
            control.setFixedHeight(42)
        others = panel(column(row(self.code, self.deal, self.fresh), self.problem, margin=12))
        left = column(today, others, spacing=12)
        left.setStretch(0, 1)
        played = panel(column(label("Your matches", "heading"), self.record, self.matches, spacing=4, margin=16))
        both = row(left, played, spacing=12)
        both.setStretch(0, 4)
        both.setStretch(1, 3)
        self.setLayout(
            page_layout(
                page_heading("Daily duplicate", "Everyone gets the same deal today. There is no clock.", self.game),
                both,
            )
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        for face, _, _ in self._seats:
            face.setFixedSize(self.width() // 12, self.width() // 12)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    @property
    def _todays_seed(self) -> int:
        return seed_in(self.game.value, seed_of_day(date.today()))

    @property
    def _first_try(self) -> Match | None:
        return next(iter(self._profile.matches.tries_at(self._seed)), None)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        day = date.today()
        self._seed = self._todays_seed
        self.day.setText(f"{day:%A} {day.day} {day:%B}")
        self.todays_code.setText(f"Code {code_of(self._seed)}")
        opponents = opponents_in(self._seed)
        for (face, name, level), opponent in zip(self._seats, opponents, strict=False):
            face.show_player(opponent)
            name.setText(opponent)
            level.setText(level_of(opponent).upper())
        for place, seat in enumerate(self._seats):
            for part in seat:
                part.setVisible(place < len(opponents))
        match = self._first_try
        self.status.setText(
            verdict(match, self._preferences.settings.amounts(BIG_BLIND)) if match else "Stop and go on at will."
        )
        self.today.setText("Play today’s match" if not match else "Hand by hand" if match.is_finished else "Go on")
        self.matches.show_matches(self._profile.matches)
        self.record.setText(self._record_text())

    def _record_text(self) -> str:
        firsts = {match.seed: match for match in reversed(self._profile.matches.played)}.values()
        leads = [lead for lead in map(lead_of, firsts) if lead is not None]
        if not leads:
            return "Each one that you play is listed here, with how you did against the master."
        level, amounts = sum(lead >= 0 for lead in leads), self._preferences.settings.amounts(BIG_BLIND)
        if level:
            return f"You played as well as the master, or better, in {level} of {len(leads)}."
        return f"Your best so far is {amounts.text(-max(leads))} behind the master."

    def _share_enter(self) -> None:
        """A typed code and the list of matches take it from the gold button."""
        self.today.key_shortcut.setEnabled(not (self.code.text() or (self.matches.hasFocus() and self.matches.count())))

    def _on_today(self) -> None:
        if match := self._first_try:
            self._open(match)
        else:
            self.start_requested.emit(self._seed)

    def _open(self, match: Match) -> None:
        if match.is_finished:
            self.opened.emit(match.sitting)
        else:
            self.start_requested.emit(match.seed)

    def _deal_code(self) -> None:
        try:
            seed = seed_of_code(self.code.text())
        except InvalidInputError as error:
            self.problem.setText(f"{sentence_case(str(error))}.")
            self.problem.show()
        else:
            self.code.clear()
            self.start_requested.emit(seed)
