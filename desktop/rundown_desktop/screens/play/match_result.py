"""The page that ends a duplicate match: hand by hand, the player's play beside master's."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication

from rundown_bots.career.duplicate import dealt_table
from rundown_bots.career.matches import BIG_BLIND, DuplicateHand, Match, MatchHand
from rundown_desktop.amounts import Amounts
from rundown_desktop.felt.frame import Frame, beats, opening_frame
from rundown_desktop.felt.hand_log import HandLog
from rundown_desktop.felt.speech import announce
from rundown_desktop.screens.play.match_lists import FIGURE_WIDTH, MatchHandList, own_cost, verdict
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.services.profile import ProfileStore
from rundown_desktop.widgets.basics import STRETCH, column, label, panel, row
from rundown_desktop.widgets.buttons import GuardedButton, large_button
from rundown_desktop.widgets.destinations import ToGameReview, ToReplay
from rundown_desktop.widgets.navigation import go
from rundown_desktop.widgets.page import Page, page_layout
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
    return "The master played it as you did."


def _explanation(match: Match, amounts: Amounts) -> str:
    if match.has_work_left:
        return "The match goes to the side whose faults cost less, whatever the cards did."
    made, master_made = amounts.signed(match.net), amounts.signed(match.net - match.difference)
    chips = f"At the table you made {made} and the master {master_made}"
    if match.costs is None:
        return f"{chips}, which over {len(match.hands)} hands is mostly luck."
    own, masters = map(amounts.text, match.costs)
    sound = sum(bool(hand.costs) and not own_cost(hand) for hand in match.hands)
    return (
        f"You played {sound} of {len(match.hands)} hands without a fault. By the coach, your faults cost {own} and "
        f"the master’s {masters}. {chips}, but that has the cards’ luck in it."
    )


def _stored_id(sitting: str, number: int, store: Store) -> int | None:
    """The search also finds notes with this number, so each record's own number is checked."""
    found = find(store, Filter(sitting=sitting, words=str(number)))
    return next((hand_id for hand_id in found if store.hand(hand_id).id == str(number)), None)


class MatchResult(Page):
    def __init__(self, preferences: Preferences, profile: ProfileStore, hand_store: HandStore, sitting: str) -> None:
        super().__init__("Match")
        self._preferences, self._profile, self._hand_store, self._sitting = preferences, profile, hand_store, sitting
        self._match: Match | None = None
        self._costliest = -1
        """The row that is on show until the player chooses another. It changes as the grades come."""
        self.headline, self.detail = label(kind="hero"), label(kind="on-felt", wrap=True)
        self.hands, self.parting = MatchHandList(preferences), label(kind="notice", wrap=True)
        self.own_log, self.masters_log = HandLog(), HandLog()
        self.copy = large_button("Copy result and code", "", self._copy)
        self.replay = large_button("Replay your hand", "L", self._replay)
        self.review = GuardedButton("Return", "primary")  # Enter is a key of the table too.
        self.review.setText("Review your play")
        self.review.mean("review")
        self.review.triggered.connect(lambda: go(self, ToGameReview(sitting)))
        self._lay_out()
        self.hands.currentRowChanged.connect(self._show_hand)
        profile.changed.connect(self._refresh)
        self._refresh()

    def _lay_out(self) -> None:
        heads = row(8, label("HAND", "section"), STRETCH, spacing=0)
        for text in ("YOU", "MASTER", "FAULTS"):
            heads.addWidget(head := label(text, "section"))
            head.setFixedWidth(FIGURE_WIDTH)
            head.setAlignment(Qt.AlignmentFlag.AlignRight)
        heads.addSpacing(18)
        listed = panel(column(heads, self.hands, spacing=4, margin=10))
        listed.setMinimumWidth(460)
        logs = {"Your hand": self.own_log, "The master’s hand": self.masters_log}
        for name, log in logs.items():
            log.setAccessibleName(name)
        both = row(*(column(label(name, "heading"), log, spacing=2) for name, log in logs.items()))
        self.review.setFixedHeight(52)
        self.review.setMinimumWidth(240)
        middle = row(listed, panel(column(self.parting, both, margin=12)), spacing=12)
        middle.setStretch(0, 4)
        middle.setStretch(1, 5)
        banner = panel(column(self.headline, self.detail, spacing=2, margin=18), "felt")
        self.setLayout(page_layout(banner, middle, row(self.copy, STRETCH, self.replay, self.review), grows=1))

    def showEvent(self, event: QShowEvent) -> None:
        self.hands.setFocus()
        self._match = None  # The unit may have changed.
        self._refresh()
        self.hands.scrollTo(self.hands.currentIndex())
        announce(self, self.headline.text())

    def _refresh(self) -> None:
        match = self._profile.matches.of_sitting(self._sitting)
        if match is None or match is self._match:
            return
        self._match = match
        amounts = self._preferences.settings.amounts(BIG_BLIND)
        self.headline.setText(verdict(match, amounts))
        self.detail.setText(_explanation(match, amounts))
        self.copy.setEnabled(not match.has_work_left)
        self.hands.show_hands(match.hands)
        if self.hands.currentRow() == self._costliest:
            gaps = [(own_cost(hand), abs(hand.difference)) for hand in match.hands]
            self._costliest = gaps.index(max(gaps))
            self.hands.setCurrentRow(self._costliest)

    @property
    def _hand(self) -> MatchHand | None:
        return self._match.hands[self.hands.currentRow()] if self._match and self.hands.currentRow() >= 0 else None

    def _show_hand(self) -> None:
        if not (self._match and (hand := self._hand)):
            return
        settings = self._preferences.settings
        own = _last_frame(self._match.seed, hand.number, hand.own, SECOND_PERSON)
        masters = _last_frame(self._match.seed, hand.number, hand.master, _MASTER)
        for log, frame in ((self.own_log, own), (self.masters_log, masters)):
            log.setVisible(frame is not None)
            if frame:
                log.tell(frame, settings)
        if own and masters:
            self.parting.setText(f"Hand {hand.number}. {parting(own, masters, settings.in_big_blinds)}")
        else:
            self.parting.setText(_NOT_KEPT if hand.master else "The master has yet to play this hand.")

    def _copy(self) -> None:
        if match := self._match:
            result = (
                verdict(match, self._preferences.settings.amounts(BIG_BLIND)).replace("You ", "I ").replace("you", "me")
            )
            QApplication.clipboard().setText(f"Rundown duplicate match {match.code}: {result}")
            self.copy.setText("Copied")

    def _replay(self) -> None:
        if hand := self._hand:
            self._hand_store.read(self, partial(_stored_id, self._sitting, hand.number), self._on_found)

    def _on_found(self, hand_id: int | None) -> None:
        if hand_id is None:
            self.parting.setText("That hand has been deleted from your library.")
        else:
            go(self, ToReplay(hand_id))
