"""The page that ends a duplicate match: hand by hand, the player's play beside master's."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QBoxLayout, QLabel, QWidget

from rundown_bots.career.duplicate import dealt_table
from rundown_bots.career.matches import DuplicateHand, Match, MatchHand
from rundown_desktop.felt.frame import Frame, beats, opening_frame
from rundown_desktop.felt.hand_log import HandLog
from rundown_desktop.felt.speech import announce
from rundown_desktop.screens.play.match_lists import FIGURE_WIDTH, MatchHandList, in_big_blinds, verdict
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.services.profile import ProfileStore
from rundown_desktop.widgets.basics import STRETCH, centred, column, label, panel, row
from rundown_desktop.widgets.buttons import GuardedButton, KeyButton
from rundown_engine.commentary import Commentator
from rundown_engine.errors import RundownError
from rundown_engine.events import Acted, BoardDealt
from rundown_engine.library.search import Filter, find
from rundown_engine.library.store import Store
from rundown_engine.naming import SECOND_PERSON
from rundown_engine.table.saved_hand import hand_from
from rundown_engine.view import seen_by

_MASTER = "Master"
_NOT_KEPT = "The play of this hand is no longer kept. Deal the match again by its code to see it."


def _last_frame(seed: int, number: int, played: DuplicateHand | None, name: str) -> Frame | None:
    """As the seat saw it. None where the hand is not there, or cannot be read."""
    if played is None or not played.text:
        return None
    table = dealt_table(seed, number, name)
    try:
        record = replace(table.record(), hand=hand_from(played.text))
        events = [seen_by(record.hero, event) for event in record.hand.log]
        return list(beats(opening_frame(record, table.human_chair), events))[-1].frame
    except (RundownError, ValueError, IndexError):
        return None


def parting(own: Frame, masters: Frame, in_bb: bool) -> str:
    """The first decision that the two made differently."""
    when = "Before the flop"
    for one, other in zip(own.story, masters.story, strict=False):
        if isinstance(one, BoardDealt):
            when = f"On the {one.street.label.lower()}"
        if one != other and isinstance(one, Acted) and isinstance(other, Acted):
            said = (
                Commentator(frame.game, frame.names, frame.amounts(in_bb).text).say(event, 1)
                for frame, event in ((own, one), (masters, other))
            )
            return f"{when}: {'. '.join(said)}."
    return "Master played it as you did."


def _stored_id(sitting: str, number: int, store: Store) -> int | None:
    """The search also finds notes with this number, so each record's own number is checked."""
    found = find(store, Filter(sitting=sitting, words=str(number)))
    return next((hand_id for hand_id in found if store.hand(hand_id).id == str(number)), None)


class MatchResult(QWidget):
    closed = Signal()
    review_requested = Signal()
    replay_requested = Signal(int)

    def __init__(self, preferences: Preferences, profile: ProfileStore, hand_store: HandStore, sitting: str) -> None:
        super().__init__()
        self._preferences, self._profile, self._hand_store, self._sitting = preferences, profile, hand_store, sitting
        self._match: Match | None = None
        self.headline, self.detail = label(kind="hero"), label()
        self.own_total, self.masters_total = label(kind="title"), label(kind="title")
        self.hands, self.parting = MatchHandList(preferences), label(kind="notice", wrap=True)
        self.own_log, self.masters_log = HandLog(), HandLog()
        self.back = KeyButton("Lobby", "Esc", self.closed.emit, large=True)
        self.copy = KeyButton("Copy result and code", action=self._copy, large=True)
        self.replay = KeyButton("Replay your hand", "L", self._replay, large=True)
        self.review = GuardedButton("R", "primary")  # R is a betting key too.
        self.review.setText("Review your play")
        self.review.mean("review")
        self.review.triggered.connect(self.review_requested)
        self._lay_out()
        self.hands.currentRowChanged.connect(self._show_hand)
        profile.changed.connect(self._refresh)
        self._refresh()
        if self._match:
            gaps = [abs(hand.difference) for hand in self._match.hands]
            self.hands.setCurrentRow(gaps.index(max(gaps)))

    def _lay_out(self) -> None:
        def total(name: str, figure: QLabel) -> QBoxLayout:
            return column(STRETCH, label(name), figure, STRETCH, spacing=0)

        words = column(self.headline, self.detail, spacing=0)
        banner = row(words, STRETCH, total("You", self.own_total), 28, total(_MASTER, self.masters_total), 8, margin=16)
        heads = row(8, label("HAND", "section"), STRETCH, spacing=0)
        for text in ("YOU", "MASTER", "DIFFERENCE"):
            heads.addWidget(head := label(text, "section"))
            head.setFixedWidth(FIGURE_WIDTH)
            head.setAlignment(Qt.AlignmentFlag.AlignRight)
        heads.addSpacing(18)
        listed = panel(column(heads, self.hands, spacing=4, margin=10))
        listed.setFixedWidth(460)
        logs = {"Your hand": self.own_log, "Master’s hand": self.masters_log}
        for name, log in logs.items():
            log.setAccessibleName(name)
        both = row(*(column(label(name, "heading"), log, spacing=2) for name, log in logs.items()))
        for button in (self.back, self.copy, self.replay, self.review):
            button.setFixedHeight(52)
            button.setMinimumWidth(130 if button is self.back else 210)
        body = column(
            panel(banner, "felt"),
            row(listed, panel(column(self.parting, both, margin=12)), spacing=12),
            row(self.back, STRETCH, self.copy, self.replay, self.review),
            spacing=12,
        )
        body.setStretch(1, 1)
        content = QWidget()
        content.setLayout(body)
        self.setLayout(centred(content, 1180, margin=14))

    def showEvent(self, event: QShowEvent) -> None:
        self.hands.setFocus()
        self.hands.scrollTo(self.hands.currentIndex())
        announce(self, self.headline.text())

    def _refresh(self) -> None:
        match = self._profile.matches.of_sitting(self._sitting)
        if match is None or match is self._match:
            return
        self._match = match
        better = sum(hand.difference > 0 for hand in match.hands)
        worse = sum(hand.difference < 0 for hand in match.hands)
        level = sum(hand.master is not None for hand in match.hands) - better - worse
        self.headline.setText(verdict(match))
        self.detail.setText(f"Match {match.code} · hands: {better} better, {worse} worse, {level} the same")
        self.own_total.setText(in_big_blinds(match.net))
        self.masters_total.setText("…" if match.waits_for_master else in_big_blinds(match.net - match.difference))
        self.copy.setEnabled(not match.waits_for_master)
        self.hands.show_hands(match.hands)

    @property
    def _hand(self) -> MatchHand | None:
        return self._match.hands[self.hands.currentRow()] if self._match and self.hands.currentRow() >= 0 else None

    def _show_hand(self) -> None:
        if not (self._match and (hand := self._hand)):
            return
        settings = replace(self._preferences.settings, in_big_blinds=True)
        own = _last_frame(self._match.seed, hand.number, hand.own, SECOND_PERSON)
        masters = _last_frame(self._match.seed, hand.number, hand.master, _MASTER)
        for log, frame in ((self.own_log, own), (self.masters_log, masters)):
            log.setVisible(frame is not None)
            if frame:
                log.tell(frame, settings)
        if own and masters:
            self.parting.setText(parting(own, masters, settings.in_big_blinds))
        else:
            self.parting.setText(_NOT_KEPT if hand.master else "Master has yet to play this hand.")

    def _copy(self) -> None:
        if match := self._match:
            result = f"{in_big_blinds(match.difference)} against master"
            QApplication.clipboard().setText(f"Rundown duplicate match {match.code}: {result}")
            self.copy.setText("Copied")

    def _replay(self) -> None:
        if hand := self._hand:
            self._hand_store.read(self, partial(_stored_id, self._sitting, hand.number), self._on_found)

    def _on_found(self, hand_id: int | None) -> None:
        if hand_id is None:
            self.parting.setText("That hand has been deleted from your library.")
        else:
            self.replay_requested.emit(hand_id)
