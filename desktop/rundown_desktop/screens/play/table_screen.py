"""The live table with its controls."""

from functools import cached_property, partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QStackedWidget, QWidget

from rundown_desktop.felt.frame import Beat
from rundown_desktop.felt.speech import announce, beat_words
from rundown_desktop.felt.view import FeltView
from rundown_desktop.screens.play.hud import Hud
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
from rundown_desktop.widgets.basics import STRETCH, column, row
from rundown_desktop.widgets.buttons import KeyButton, add_shortcut
from rundown_desktop.widgets.messages import Message
from rundown_engine.actions import Split
from rundown_engine.cards import Cards, parse_cards
from rundown_engine.library.search import Filter, find
from rundown_engine.naming import spoken
from rundown_engine.table.cash import CashGame

_MARGIN = 10


class TableScreen(QWidget):
    replay_requested = Signal(int)
    lobby_requested = Signal()

    def __init__(
        self,
        director: Director,
        preferences: Preferences,
        account: Account,
        profile: ProfileStore,
        hand_store: HandStore,
        sounds: Sounds,
    ) -> None:
        super().__init__()
        self.director, self._preferences, self._account, self._sounds = director, preferences, account, sounds
        director.setParent(self)
        self._stored_hand: int | None = None
        self._last_hand: int | None = None
        self._paused_by_hiding = False
        self._warned = False

        self.hud = Hud(preferences, profile, hand_store, director.game.state.id, self, director.table.config.game_name)
        self.felt, self.side = FeltView(), SidePanel(director, self.hud, preferences, profile, hand_store)
        self.felt.extras, self.felt.seats_are_clickable = self.hud.pictures, True
        self.bets, self.question = BetPanel(), TableQuestions(director, self._top_up, self._to_lobby)
        self.replay = KeyButton("Last hand", "L", self._replay_last_hand)
        self.undealt = KeyButton("Undealt", "X", self._show_undealt)
        self.pause = KeyButton("Pause", "Esc", lambda: director.set_paused(not director.paused))
        self.top_up = KeyButton("Top up", "U", self._top_up)
        self.sit_out = KeyButton("Sit out", "O", self._toggle_sitting_out)
        self.away = KeyButton("Away", "W", self._go_away)
        self.leave = KeyButton("Leave", "Q", self._leave)
        self._lay_out()
        if director.table.config.game.is_arranged:
            self.felt.resized.connect(self._place_arrange_panel)
        add_shortcut(self, "Space", self._on_space)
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
        self.undealt.setAccessibleName("show the cards that would have come")
        self.undealt.setToolTip("Show the cards that would have come in the last hand")
        if director.table.state.hand_number:
            sitting = Filter(sitting=director.game.state.id)
            hand_store.read(self, lambda store: max(find(store, sitting), default=None), self._on_earlier_hand_found)

    def _lay_out(self) -> None:
        controls = column(spacing=6)
        for buttons in ((self.replay, self.undealt), (self.sit_out, self.away, self.top_up), (self.pause, self.leave)):
            controls.addLayout(row(*buttons, spacing=6))
            for button in buttons:
                button.setFixedHeight(42)
                button.setProperty("tight", True)
                button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._choices = QStackedWidget()
        self._choices.addWidget(self.question)
        self._choices.addWidget(self.bets)
        self._choices.setFixedSize(self.bets.width(), 108)
        table = column(self.felt, row(STRETCH, self._choices, STRETCH))
        both = row(table, column(self.side, controls), margin=_MARGIN)
        both.setStretch(0, 1)
        self.setLayout(both)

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
        self.sit_out.setText("Deal in" if human.sitting_out else "Sit out")
        requested = isinstance(director.game, CashGame) and director.game.state.top_up_to
        self.top_up.setText("Chips due" if requested else "Top up")
        is_match = director.recorder.is_match  # A match has no clock and fixed stacks, so these controls do not apply.
        self.top_up.setEnabled(isinstance(director.game, CashGame) and not (human.leaving or is_match))
        self.sit_out.setEnabled(not (human.leaving or is_match))
        self.away.setEnabled(not (human.away or is_match))
        self.leave.setEnabled(not human.leaving)
        self.undealt.setEnabled(director.undealt is not None)
        self.bets.bet_sizes = settings.bet_sizes

        view, my_turn = director.view, director.prompt is Prompt.BET
        if view and (my_turn or director.is_due) and not (director.paused or human.away):
            self.question.ask("")
            self.bets.offer(view, director.table.state.hand_number, settings.amounts(view.big_blind), my_turn=my_turn)
            self._choices.setCurrentWidget(self.bets)
        else:
            self.bets.withdraw()
            self.question.refresh(director.frame.amounts(settings.in_big_blinds))
            self._choices.setCurrentWidget(self.question)

    def _on_space(self) -> None:
        if self.director.paused:
            self.director.set_paused(False)
        else:
            self.director.skip()

    def _show_beat(self, beat: Beat) -> None:
        self.felt.show_beat(beat, self._preferences.settings)
        self._sounds.play(sound_of(beat))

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
        self._warned = False
        if view and director.prompt is Prompt.ARRANGE:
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
        if clock and clock.is_low and not self._warned and self.director.prompt in (Prompt.BET, Prompt.ARRANGE):
            self._warned = True
            announce(self.felt, "Your time is running out")
            self._sounds.play("hurry")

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

    def _toggle_sitting_out(self) -> None:
        if self.director.table.human.sitting_out:
            self.director.come_back(post=self.director.table.human.will_post)
        else:
            self.director.rearrange(partial(self.director.table.sit_out, self.director.table.human_chair))

    def _go_away(self) -> None:
        self.director.rearrange(partial(self.director.table.go_away, self.director.table.human_chair))

    def _top_up(self) -> None:
        if isinstance(game := self.director.game, CashGame):
            self._open(top_up_dialog(self, self.director, game, self._preferences, self._account))

    def _leave(self) -> None:
        if not isinstance(self.director.game, CashGame):
            text = "Leaving gives up your chips. To stop for now and keep them, go to the lobby or just quit."
            answers = {"Give up": self.director.leave, "Save and go to the lobby": self._to_lobby, "Stay": None}
            self._open(Message(self, "Leave the tournament?", text, answers))
            return
        if not self.director.is_live or self.director.frame.awards:
            self.director.leave()
            return
        text = "You are still in this hand. It is finished at once: you check where that is free, and fold to a bet."
        answers = {"Stay": None, "Leave": self.director.leave}
        if self.director.recorder.is_match:
            text += " It counts, and you can take the match up again from the next one."
            answers = {"Save and go to the lobby": self._to_lobby, **answers}
        self._open(Message(self, "Leave the table?", text, answers))

    def _to_lobby(self) -> None:
        self.director.set_paused(True)
        self.lobby_requested.emit()

    def _open(self, dialog: Message) -> None:
        self.director.pause_until(dialog.finished)
        dialog.open()

    def _place_arrange_panel(self) -> None:
        self.arrange.lie_over(self.felt, self.director.table.config.chairs, self.height() - _MARGIN)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.bets.picker.field.isVisible():
            self.bets.picker.roll(event)

    def hideEvent(self, event: QHideEvent) -> None:
        """Looking at another screen costs no time. A minimised window plays on, and alerts the taskbar."""
        if not event.spontaneous() and not self.director.paused:
            self._paused_by_hiding = True
            self.director.set_paused(True)

    def showEvent(self, event: QShowEvent) -> None:
        if self._paused_by_hiding:
            self._paused_by_hiding = False
            self.director.set_paused(False)
