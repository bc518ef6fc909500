"""The live table with its controls."""

from collections.abc import Iterator
from functools import cached_property
from math import ceil

from PySide6.QtCore import QSize, QTimer, Signal
from PySide6.QtGui import QHideEvent, QPaintEvent, QResizeEvent, QShowEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QStackedWidget, QWidget

from rundown_bots.career.ladder import rung_at
from rundown_desktop.felt.composition import Placed
from rundown_desktop.felt.frame import Beat, Frame
from rundown_desktop.felt.live_view import LiveFelt
from rundown_desktop.felt.moments import big_pot
from rundown_desktop.felt.speech import announce, beat_words
from rundown_desktop.felt.sweat import has_only_the_river_to_come, is_sweat
from rundown_desktop.screens.play.absence import AbsenceNotice
from rundown_desktop.screens.play.hud import Hud
from rundown_desktop.screens.play.leaving import question_before_leaving
from rundown_desktop.screens.play.pause_panel import PausePanel
from rundown_desktop.screens.play.side_panel import HAND, SidePanel
from rundown_desktop.screens.play.table_questions import TableQuestions
from rundown_desktop.screens.play.top_up import top_up_dialog
from rundown_desktop.services.account import Account
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.services.profile import ProfileStore
from rundown_desktop.services.sounds import Sounds, sound_of
from rundown_desktop.table.arrange_panel import ArrangePanel
from rundown_desktop.table.bet_panel import BetPanel
from rundown_desktop.table.director import Director, Prompt
from rundown_desktop.table.seating import undealt_words
from rundown_desktop.table.table_talk import TableTalk
from rundown_desktop.widgets.basics import STRETCH, centred, column, row, set_kind
from rundown_desktop.widgets.buttons import KeyButton, add_shortcut
from rundown_desktop.widgets.messages import Message
from rundown_desktop.widgets.page import Page
from rundown_engine.actions import Split
from rundown_engine.cards import Cards, parse_cards
from rundown_engine.library.search import Filter, find
from rundown_engine.naming import spoken
from rundown_engine.table.cash import CashGame

_MARGIN = 10
_FELT_AFTER_MS = 2
_WIDEST_PANEL = 900
_USUAL_SIZE = QSize(1280, 740)
_LARGE_FROM = 1.25


class TableScreen(Page):
    replay_requested = Signal(int)

    def __init__(
        self,
        director: Director,
        preferences: Preferences,
        account: Account,
        profile: ProfileStore,
        hand_store: HandStore,
        sounds: Sounds,
    ) -> None:
        super().__init__("Table")
        self.director, self._preferences, self._account, self._sounds = director, preferences, account, sounds
        director.setParent(self)
        self._stored_hand: int | None = None
        self._last_hand: int | None = None
        self._paused_by_hiding = False
        self._warned_at: int | None = None

        self.hud = Hud(preferences, profile, hand_store, director.game.state.id, self, director.table.config.game_name)
        self.felt = LiveFelt(rung_at(director.table.config.big_blind) if director.recorder.is_career else None)
        self.side = SidePanel(director, self.hud, preferences, profile, hand_store)
        self._talk = TableTalk(director.game.state.id)
        self.felt.extras, self.felt.seats_are_clickable = self._more_pictures, True
        self.bets, self.question = BetPanel(), TableQuestions(director, self._top_up)
        self.absence = AbsenceNotice(director)
        self.replay = KeyButton("Last hand", "L", self._replay_last_hand)
        self.pause = KeyButton("Pause", "K", lambda: director.set_paused(not director.paused))
        self.pause_panel = PausePanel(
            self,
            director,
            top_up=self._top_up,
            show_undealt=self._show_undealt,
            leave=self._leave,
        )
        self._lay_out()
        # Building the screen and first painting the felt would together hold the window too long.
        self.felt.setUpdatesEnabled(False)
        if director.table.config.game.is_arranged:
            self.felt.resized.connect(self._place_arrange_panel)
        add_shortcut(self, "Space", self._on_space)
        self._enter = add_shortcut(self, "Return", self._press_gold)
        add_shortcut(self, "D", lambda: preferences.change(hud=not preferences.settings.hud))

        self.bets.chosen.connect(director.act)
        director.beat_shown.connect(self._show_beat)
        self.felt.seat_clicked.connect(self.side.show_player)
        director.beat_skipped.connect(self._say_result)
        director.changed.connect(self.refresh)
        director.prompted.connect(self._on_prompt)
        director.ticked.connect(self._show_clock)
        director.standing_changed.connect(self._offer_replay)
        self.hud.changed.connect(self.refresh)
        hand_store.hand_stored.connect(self._on_hand_stored)
        preferences.changed.connect(self.refresh)
        profile.opponent_marked.connect(self.refresh)
        self.replay.setEnabled(False)
        self.replay.setAccessibleName("replay the last hand")
        if director.table.state.hand_number:
            sitting = Filter(sitting=director.game.state.id)
            hand_store.read(self, lambda store: max(find(store, sitting), default=None), self._on_earlier_hand_found)

    def _lay_out(self) -> None:
        for button in (self.replay, self.pause):
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            button.setFixedHeight(48)
        self._choices, self._betting = QStackedWidget(), QWidget()
        self._betting.setLayout(row(STRETCH, self.bets, STRETCH, spacing=0))
        for page in (self.question, self._betting, self.pause_panel):
            self._choices.addWidget(page)
        self._choices.setFixedHeight(self.bets.height())
        table = column(self.felt, centred(self._choices, _WIDEST_PANEL, margin=0))
        both = row(table, column(self.side, self.absence, row(self.replay, self.pause)), margin=_MARGIN)
        both.setStretch(0, 1)
        self.setLayout(both)

    def _more_pictures(self, frame: Frame) -> Iterator[Placed]:
        yield from self.hud.pictures(frame)
        yield from self.absence.pictures(frame)

    @cached_property
    def arrange(self) -> ArrangePanel:
        """Only a split game ever asks for it."""
        panel = ArrangePanel(self)
        panel.suggested.connect(self.director.note_hint)
        panel.confirmed.connect(self._confirm_split)
        panel.trays.changed.connect(lambda: self.director.pick(panel.trays.placed))
        return panel

    @property
    def _is_arranging(self) -> bool:
        return self.director.prompt is Prompt.ARRANGE and not self.director.paused

    def refresh(self) -> None:
        director, settings = self.director, self._preferences.settings
        self.hud.watch(player.name for player in director.table.players.values())
        self.felt.hides_own_seat = self._is_arranging
        self.felt.show_frame(director.frame, settings, director.to_act)
        self.side.refresh(settings)
        self._show_clock()
        human = director.table.human
        self.pause.setText("Resume" if director.paused else "Pause")
        set_kind(self.pause, "primary" if director.paused else "")
        self.pause_panel.refresh()
        self.absence.refresh()
        self.bets.bet_sizes = settings.bet_sizes

        view, my_turn = director.view, director.prompt is Prompt.BET
        if director.paused:
            self.bets.withdraw()
            self.question.ask("")
            self._choices.setCurrentWidget(self.pause_panel)
        elif view and (my_turn or director.is_due) and not human.away:
            self.question.ask("")
            self.bets.offer(view, director.table.state.hand_number, settings.amounts(view.big_blind), my_turn=my_turn)
            self._choices.setCurrentWidget(self._betting)
        else:
            self.bets.withdraw()
            self.question.refresh(director.frame.amounts(settings.in_big_blinds))
            self._choices.setCurrentWidget(self.question)
        # At other times Enter is the bet field's, the arranging panel's or the gold button's own.
        self._enter.setEnabled(self._gold is not None and self._gold.key != "Return")

    @property
    def _gold(self) -> KeyButton | None:
        return self.pause if self.director.paused else self.question.gold

    def _press_gold(self) -> None:
        if self._gold:
            self._gold.click()

    def _on_space(self) -> None:
        if self.director.paused:
            self.director.set_paused(False)
        else:
            self.director.skip()

    def _show_beat(self, beat: Beat) -> None:
        settings, table, moment = self._preferences.settings, self.director.table, self.director.moment
        was_sweat = self.felt.frame is not None and is_sweat(self.felt.frame)
        self.felt.show_beat(beat, settings)
        if beat.frame.is_paid_out:
            reaction = self._talk.react(beat.frame, table.state.hand_number, big_pot(table.config))
            self.felt.show_ending(moment, reaction if settings.table_talk else None)
        self._sounds.play((moment and moment.sound) or sound_of(beat))
        if has_only_the_river_to_come(beat.frame) or (is_sweat(beat.frame) and not was_sweat):
            self._sounds.play("heartbeat")

    def _say_result(self, skipped: Beat) -> None:
        if skipped.frame.awards:
            announce(self.felt, beat_words(skipped, self._preferences.settings))

    def _show_undealt(self) -> None:
        if ending := self.director.undealt:
            self.director.show_undealt()
            self.side.show_tab(HAND)
            announce(self.felt, undealt_words(ending, spoken))

    def _on_prompt(self) -> None:
        director, view = self.director, self.director.view
        self._warned_at = None
        if view and director.prompt is Prompt.ARRANGE:
            self.arrange.time_out_sits_out = director.table.human.timeouts + 1 >= director.table.config.timeout_limit
            self.arrange.deal(director.frame, parse_cards(director.table.state.picked))
        ahead = (
            view and director.prompt is Prompt.BET and self.bets.take_pre_action(view, director.table.state.hand_number)
        )
        if ahead:
            director.act(ahead)
        else:
            self._sounds.play("turn")
            QApplication.alert(self)

    def _show_clock(self) -> None:
        clock = self.director.table.state.clock if self.director.prompt is not Prompt.NOTHING else None
        arranging = self._is_arranging
        self.felt.show_clock(None if arranging else clock, held=self.director.clock_is_held)
        if self.director.table.config.game.is_arranged:
            self.arrange.setVisible(arranging)
        if arranging:
            self._place_arrange_panel()
            self.arrange.refresh(self.director.frame, clock, self._preferences.settings)
        if clock and clock.is_low and self.director.prompt in (Prompt.BET, Prompt.ARRANGE):
            self._warn(ceil(clock.left + clock.bank_left))

    def _warn(self, seconds: int) -> None:
        """An alarm once, and then a tick each second."""
        if self._warned_at is None:
            announce(self.felt, "Your time is running out")
        if seconds != self._warned_at:
            self._sounds.play("hurry" if self._warned_at is None else "tick")
        self._warned_at = seconds

    def _confirm_split(self, chosen: Cards) -> None:
        if (seat := self.director.table.human_seat) is not None:
            self.director.act(Split(seat, chosen))

    def _on_earlier_hand_found(self, hand_id: int | None) -> None:
        """A continued game has a last hand from before."""
        if self._stored_hand is None:
            self._stored_hand = hand_id
            self._offer_replay()

    def _on_hand_stored(self, hand_id: int) -> None:
        self._stored_hand = hand_id
        if self.director.table.in_hand:
            self._offer_replay()

    def _offer_replay(self) -> None:
        """Not before the result has been shown, or the replay would spoil a run-out."""
        if self._last_hand != self._stored_hand:
            self.hud.hand_ended()
        self._last_hand = self._stored_hand
        self.replay.setEnabled(self._last_hand is not None)

    def _replay_last_hand(self) -> None:
        if hand_id := self._last_hand if self.director.is_live else self._stored_hand:
            self.replay_requested.emit(hand_id)

    def _top_up(self) -> None:
        if isinstance(game := self.director.game, CashGame):
            self._open(top_up_dialog(self, self.director, game, self._preferences, self._account))

    def _leave(self) -> None:
        director = self.director
        if question := question_before_leaving(
            self, director.game, director.leave, is_in_a_hand=director.has_a_hand_to_lose
        ):
            self._open(question)
        else:
            director.leave()

    def _open(self, dialog: Message) -> None:
        self.director.pause_until(dialog.finished)
        dialog.open()

    def _place_arrange_panel(self) -> None:
        self.arrange.lie_over(self.felt, self.director.table.config.chairs, self.height() - _MARGIN)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The felt scales by itself. In a large window, what lies around it grows too."""
        super().resizeEvent(event)
        growth = min(self.width() / _USUAL_SIZE.width(), self.height() / _USUAL_SIZE.height())
        self.side.grow(self.width())
        self.bets.set_large(growth >= _LARGE_FROM)
        self._choices.setFixedHeight(self.bets.height())

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.bets.picker.field.isVisible():
            self.bets.picker.roll(event)

    def hideEvent(self, event: QHideEvent) -> None:
        """Looking at another screen costs no time. A minimised window plays on, and alerts the taskbar."""
        if not event.spontaneous() and not self.director.paused:
            self._paused_by_hiding = True
            self.director.set_paused(True)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.felt.updatesEnabled():
            QTimer.singleShot(_FELT_AFTER_MS, self, lambda: self.felt.setUpdatesEnabled(True))

    def showEvent(self, event: QShowEvent) -> None:
        if self._paused_by_hiding:
            self._paused_by_hiding = False
            self.director.set_paused(False)
