"""A sitting's game review. It fills in as the coach works."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from rundown_desktop import figures
from rundown_desktop.coach.prizes_bar import PrizesBar
from rundown_desktop.coach.wrapping import wrapping
from rundown_desktop.screens.review.sittings import wording
from rundown_desktop.screens.review.sittings.accuracy_ring import AccuracyRing
from rundown_desktop.screens.review.sittings.key_hands import KeyHandTile, story_of, story_without_a_hand
from rundown_desktop.screens.review.sittings.leak_strip import LeakStrip
from rundown_desktop.screens.review.sittings.luck import SittingLuck
from rundown_desktop.screens.review.sittings.reading import GameReview, KeyKind, read_game_review
from rundown_desktop.screens.review.sittings.result_split import ResultSplit
from rundown_desktop.screens.review.sittings.solving_bar import SolvingBar
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.services.reviewer import Reviewer
from rundown_desktop.widgets.basics import column, row
from rundown_desktop.widgets.buttons import gold_button, large_button
from rundown_desktop.widgets.destinations import ToHands, ToPage, ToReplay
from rundown_desktop.widgets.hand_filters import Selection
from rundown_desktop.widgets.navigation import go
from rundown_desktop.widgets.page import EmptyPage, Page, page_layout
from rundown_engine.library.search import Filter


class GameReviewPage(Page):
    mistakes_requested = Signal(object)

    def __init__(self, preferences: Preferences, hand_store: HandStore, reviewer: Reviewer) -> None:
        super().__init__("Game review")
        self._preferences, self._hand_store, self._sitting = preferences, hand_store, ""
        self.review: GameReview | None = None
        self.luck = SittingLuck(hand_store, self)
        self.headline, self.subtitle = wrapping("title"), wrapping("quiet")
        self.all_hands = large_button("Hands", "H", self._list_hands)
        self.mistakes = large_button("Mistakes", "M", self._list_mistakes)
        self.start = gold_button("Key hands", self._step_through)
        self.start.setMinimumWidth(0)
        self.solving, self.ring, self.split = SolvingBar(reviewer), AccuracyRing(), ResultSplit()
        self.tiles, self.leak = {kind: KeyHandTile(kind) for kind in KeyKind}, LeakStrip()
        self.prizes = PrizesBar(hand_store)
        self.empty = EmptyPage(
            "cards",
            "Nothing to review",
            "This sitting has no finished hand of yours. Play a few, and the coach will go through them with you.",
            gold_button("Go and play", lambda: go(self, ToPage("play"))),
        )
        self._lay_out()
        for kind, tile in self.tiles.items():
            tile.clicked.connect(partial(self._step_through, first=kind))
        self.split.hand_chosen.connect(lambda hand_id: go(self, ToReplay(hand_id)))
        for signal in (reviewer.changed, hand_store.hands_changed):
            signal.connect(self._refresh)
        self.luck.counted.connect(lambda: self._show(self.review))

    def _lay_out(self) -> None:
        heading = row(column(self.headline, self.subtitle, spacing=0), self.all_hands, self.mistakes, self.start)
        heading.setStretch(0, 1)
        figures, tiles = row(self.ring, self.split, spacing=12), row(*self.tiles.values(), spacing=12)
        figures.setStretch(0, 2)
        figures.setStretch(1, 8)
        self.split.setMinimumHeight(176)
        state = row(self.solving, self.prizes, spacing=24)
        state.setStretch(0, 1)
        body = column(heading, state, figures, tiles, self.leak, spacing=12)
        body.setStretch(2, 1)
        body.setStretch(3, 1)
        self._body = QWidget()
        self._body.setLayout(body)
        for part in (self._body, self.empty):
            part.hide()
        self.setLayout(page_layout(column(self._body, self.empty)))

    def open(self, sitting: str) -> None:
        if sitting != self._sitting:
            self._sitting, self.review = sitting, None
            self.luck.forget()
            for part in (self._body, self.empty):
                part.hide()
        self.solving.start(sitting)
        self.prizes.show_sitting(sitting)
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if self.isVisible() and self._sitting:
            self._hand_store.read(self, partial(read_game_review, sitting=self._sitting), self._show, key="review")

    def _show(self, review: GameReview | None) -> None:
        self.review = review
        self.empty.setVisible(review is None)
        self._body.setVisible(review is not None)
        if review is None:
            return
        settings, lucks, hands = self._preferences.settings, self.luck.by_hand, review.hands
        self.luck.count([hand.id for hand in hands])
        unit = wording.SittingUnit(review.sitting, settings.in_big_blinds)
        luck_bb = sum(lucks[hand.id] / hand.big_blind for hand in hands) if self.luck.is_done else None
        self.headline.setText(wording.headline(review.accuracy if review.is_graded else None, luck_bb, len(hands)))
        self.subtitle.setText(wording.subtitle_of(review.sitting))
        self.mistakes.setText(figures.counted(review.mistakes, "mistake"))
        self.mistakes.setVisible(review.mistakes > 0)
        self.solving.show_hands(hands)
        is_final = all(hand.is_final for hand in hands)
        remark = wording.against_usual(review.accuracy, review.usual_accuracy) if is_final else "A first look, so far"
        self.ring.show_accuracy(review.accuracy, remark)
        self.split.show_split(review, unit, lucks, knows_every_hand=self.luck.knows_every_hand)
        for kind, tile in self.tiles.items():
            if key := review.key_hands.get(kind):
                story = story_of(kind, key, unit, lucks.get(key.hand.id))
            else:
                story = story_without_a_hand(kind, is_graded=review.is_graded, has_decisions=review.sitting.weight > 0)
            tile.show_story(story, settings)
        self.leak.show_finding(
            review.leak,
            is_graded=review.is_graded and review.sitting.weight > 0,
            counts_all_hands=review.leak_counts_all_hands,
        )

    def _step_through(self, *_: object, first: KeyKind | None = None) -> None:
        """The biggest pot opens at the deal. A hand that is two key hands opens as the one that was clicked."""
        if self.review is None:
            return
        keys = self.review.key_hands
        first = first or next(iter(keys))
        walk = list(dict.fromkeys(key.hand.id for key in keys.values()))
        places = {}
        for kind in [*reversed(keys), first]:
            hand, decision = keys[kind].hand, keys[kind].decision
            places[hand.id] = decision.place if decision and kind is not KeyKind.POT else 0
        go(self, ToReplay(keys[first].hand.id, walk, places, asks_first=True))

    def _list_mistakes(self) -> None:
        if self.review:
            self.mistakes_requested.emit(self.review.sitting)

    def _list_hands(self) -> None:
        go(self, ToHands(Selection(self.subtitle.text(), Filter(sitting=self._sitting), {})))
