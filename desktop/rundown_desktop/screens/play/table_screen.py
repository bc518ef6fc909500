"""The live table with its controls."""

from functools import cached_property, partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QStackedWidget, QWidget

from rundown_desktop.felt.frame import Beat, Frame
from rundown_desktop.felt.view import FeltView
from rundown_desktop.screens.play.hud import Hud
from rundown_desktop.screens.play.side_panel import SidePanel
from rundown_desktop.screens.play.top_up import top_up_dialog
from rundown_desktop.services.library import Library
from rundown_desktop.services.sounds import Sounds, sound_of
from rundown_desktop.table.arrange_panel import ArrangePanel
from rundown_desktop.table.bet_panel import BetPanel
from rundown_desktop.table.director import Director, Prompt
from rundown_desktop.table.question_panel import Answer, QuestionPanel
from rundown_desktop.widgets.basics import STRETCH, column, row
from rundown_desktop.widgets.buttons import KeyButton, add_shortcut
from rundown_desktop.widgets.messages import Message
from rundown_engine.actions import Muck, Show, Split
from rundown_engine.cards import Cards, parse_cards
from rundown_engine.table.cash import CashGame

_MARGIN = 10


def _while_waiting(frame: Frame) -> str:
    if not frame.story:
        return ""
    if any(seat.shown for seat in frame.seats.values()):
        return "Showdown"
    return "Waiting for the other players" if frame.seats[frame.own_chair].stack else "You are all-in"


class TableScreen(QWidget):
    replay_requested = Signal(int)
    lobby_requested = Signal()

    def __init__(self, director: Director, library: Library, sounds: Sounds) -> None:
        super().__init__()
        self.director, self._library, self._sounds = director, library, sounds
        director.setParent(self)
        self._stored_hand: int | None = None
        self._last_hand: int | None = None
        self._paused_by_hiding = False
        self._warned = False

        self.hud = Hud(library, director.game.state.id, self)
        self.felt, self.side = FeltView(), SidePanel(director, self.hud, library)
        self.felt.extras = self.hud.pictures
        self.bets, self.question = BetPanel(), QuestionPanel()
        self.replay = KeyButton("Last hand", "L", self._replay_last_hand)
        self.pause = KeyButton("Pause", "Esc", lambda: director.set_paused(not director.paused))
        self.top_up = KeyButton("Top up", "U", self._top_up)
        self.sit_out = KeyButton("Sit out", "O", self._toggle_sitting_out)
        self.away = KeyButton("Away", "W", self._go_away)
        self.leave = KeyButton("Leave", "Q", self._leave)
        self._lay_out()
        if director.table.config.game.is_arranged:
            self.felt.resized.connect(self._place_arrange_panel)
        add_shortcut(self, "Space", self._on_space)
        add_shortcut(self, "D", lambda: library.change_settings(hud=not library.settings.hud))

        self.bets.chosen.connect(director.act)
        director.beat_shown.connect(self._show_beat)
        director.changed.connect(self.refresh)
        director.prompted.connect(self._on_prompt)
        director.ticked.connect(self._show_clock)
        director.standing_changed.connect(self._offer_replay)
        self.hud.changed.connect(self.refresh)
        library.hand_stored.connect(self._on_hand_stored)
        library.settings_changed.connect(self.refresh)
        self.replay.setEnabled(False)
        self.replay.setAccessibleName("replay the last hand")

    def _lay_out(self) -> None:
        controls = QGridLayout()
        controls.setSpacing(6)
        for place, button in enumerate((self.replay, self.pause, self.sit_out, self.away, self.top_up, self.leave)):
            button.setFixedHeight(42)
            controls.addWidget(button, *divmod(place, 2))
            controls.setColumnStretch(place % 2, 1)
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
        panel.trays.changed.connect(lambda: self.director.pick(panel.trays.pair))
        return panel

    @property
    def _is_arranging(self) -> bool:
        return self.director.prompt is Prompt.ARRANGE and not self.director.paused

    def refresh(self) -> None:
        director, settings = self.director, self._library.settings
        self.felt.hides_own_seat = self._is_arranging
        self.felt.show_frame(director.frame, settings, director.to_act)
        self.side.refresh(settings)
        self._show_clock()
        human = director.table.human
        self.pause.setText("Resume" if director.paused else "Pause")
        self.sit_out.setText("Deal me in" if human.sitting_out else "Sit out")
        requested = isinstance(director.game, CashGame) and director.game.state.top_up_to
        self.top_up.setText("Top-up due" if requested else "Top up")
        self.top_up.setEnabled(isinstance(director.game, CashGame) and not human.leaving)
        for button in (self.sit_out, self.leave):
            button.setEnabled(not human.leaving)
        self.away.setEnabled(not human.away)

        view, my_turn = director.view, director.prompt is Prompt.BET
        if view and (my_turn or director.is_due) and not (director.paused or human.away):
            self.question.ask("")
            self.bets.offer(view, director.table.state.hand_number, settings.amounts(view.big_blind), my_turn=my_turn)
            self._choices.setCurrentWidget(self.bets)
        else:
            self.bets.withdraw()
            self._ask()
            self._choices.setCurrentWidget(self.question)

    def _ask(self) -> None:
        director, ask = self.director, self.question.ask
        human, seat = director.table.human, director.table.human_seat
        if director.paused:
            ask(
                "Paused. The clock is stopped, and the game is saved.",
                Answer("Back to the lobby", "B", self._to_lobby),
                Answer("Resume", "Space", partial(director.set_paused, False), "primary"),
            )
        elif human.leaving:
            ask("You leave once this hand is paid.")
        elif director.prompt is Prompt.SHOW_OR_MUCK and seat is not None:
            muck, show = partial(director.act, Muck(seat)), partial(director.act, Show(seat))
            ask(
                "Your hand is beaten. Mucked cards stay unseen.",
                Answer("Show", "S", show),
                Answer("Muck", "M", muck, "primary"),
            )
        elif director.prompt is Prompt.REBUY:
            ask("You are out of chips.", Answer("Rebuy", "B", self._top_up, "primary"))
        elif human.sitting_out:
            self._ask_to_come_back()
        elif not director.is_live and director.frame.story:
            ask("" if seat is not None else self._why_no_cards(), Answer("Next hand", "Space", director.skip))
        else:
            ask(_while_waiting(director.frame), quiet=True)

    def _why_no_cards(self) -> str:
        human = self.director.table.human
        if human.in_the_ring:
            return "One deck serves seven players, so the cut-off sits out this hand."
        return "You are dealt in shortly." if human.will_post else "You are dealt in when the big blind reaches you."

    def _ask_to_come_back(self) -> None:
        director, config, human = self.director, self.director.table.config, self.director.table.human
        if not human.owes_big_blind:
            cause = "Your time ran out. " if human.timeouts else ""
            state = (
                "You are away"
                if human.away
                else "You sit out from the next hand"
                if human.in_the_ring
                else "You are sitting out"
            )
            self.question.ask(
                f"{cause}{state}.", Answer("I’m back", "I", partial(self._come_back, post=True), "primary")
            )
            return
        owed = config.big_blind + config.small_blind * human.owes_small_blind
        price = self._library.settings.amounts(director.frame.big_blind).text(owed)
        self.question.ask(
            "You sat out through the blinds. Post them to play sooner, or wait for the big blind.",
            Answer("Wait for the big blind", "B", partial(self._come_back, post=False)),
            Answer(f"I’m back, post {price}", "I", partial(self._come_back, post=True), "primary"),
        )

    def _on_space(self) -> None:
        if self.director.paused:
            self.director.set_paused(False)
        else:
            self.director.skip()

    def _show_beat(self, beat: Beat) -> None:
        self.felt.show_beat(beat, self._library.settings)
        self._sounds.play(sound_of(beat))

    def _on_prompt(self) -> None:
        director, view = self.director, self.director.view
        self._warned = False
        if view and director.prompt is Prompt.ARRANGE:
            self.arrange.deal(view.hole, parse_cards(director.table.state.picked))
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
        self.felt.show_clock(None if arranging else clock)
        if self.director.table.config.game.is_arranged:
            self.arrange.setVisible(arranging)
        if arranging:
            self.arrange.refresh(self.director.frame, clock, self._library.settings)
        if clock and clock.is_low and not self._warned and self.director.prompt is not Prompt.SHOW_OR_MUCK:
            self._warned = True
            self._sounds.play("hurry")

    def _confirm_split(self, pair: Cards) -> None:
        if (seat := self.director.table.human_seat) is not None:
            self.director.act(Split(seat, pair))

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
            self._come_back(post=self.director.table.human.will_post)
        else:
            self.director.rearrange(partial(self.director.table.sit_out, self.director.table.human_chair))

    def _go_away(self) -> None:
        self.director.rearrange(partial(self.director.table.go_away, self.director.table.human_chair))

    def _come_back(self, *, post: bool) -> None:
        self.director.rearrange(partial(self.director.table.come_back, self.director.table.human_chair, post=post))

    def _top_up(self) -> None:
        if isinstance(game := self.director.game, CashGame):
            self._open(top_up_dialog(self, self.director, game, self._library))

    def _leave(self) -> None:
        if not isinstance(self.director.game, CashGame):
            text = "Leaving gives up your chips. To stop for now and keep them, go to the lobby or just quit."
            answers = {"Give up": self.director.leave, "Save and go to the lobby": self._to_lobby, "Stay": None}
            self._open(Message(self, "Leave the tournament?", text, answers))
            return
        if not self.director.is_live:
            self.director.leave()
            return
        text = "You are still in this hand. The table will check for you where that is free, and fold to a bet."
        self._open(Message(self, "Leave the table?", text, {"Stay": None, "Leave": self.director.leave}))

    def _to_lobby(self) -> None:
        self.director.set_paused(True)
        self.lobby_requested.emit()

    def _open(self, dialog: Message) -> None:
        """No clock runs behind a dialog."""
        if not self.director.paused:
            self.director.set_paused(True)
            dialog.finished.connect(lambda: self.director.set_paused(False))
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
