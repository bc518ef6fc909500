"""What the live table says or asks while the player has no bet to make."""

from collections.abc import Callable
from functools import partial

from rundown_desktop.amounts import Amounts
from rundown_desktop.felt.frame import Frame
from rundown_desktop.felt.sweat import is_sweat
from rundown_desktop.screens.play.absence import absence_words
from rundown_desktop.table.director import Director, Prompt
from rundown_desktop.table.question_panel import Answer, QuestionPanel
from rundown_engine.actions import Muck, Reply, Show
from rundown_engine.hand_setup import STRADDLE_IN_BIG_BLINDS
from rundown_engine.table.players import Player


class TableQuestions(QuestionPanel):
    def __init__(self, director: Director, top_up: Callable[[], object]) -> None:
        super().__init__()
        self._director, self._top_up = director, top_up

    def refresh(self, amounts: Amounts) -> None:
        director = self._director
        human, seat = director.table.human, director.table.human_seat
        next_hand = Answer("Next hand", "Return", director.skip, "primary")
        if human.leaving:
            self.ask("Finishing the hand…")
        elif director.prompt is Prompt.REBUY:
            self.ask("You are out of chips.", Answer("Rebuy", "B", self._top_up, "primary"))
        elif director.prompt is Prompt.TOP_UP:
            self.ask(
                f"You have only {amounts.text(human.stack)} left. Top up to bring more chips to the table.",
                Answer("Play on", "Space", director.skip),
                Answer("Top up", "Return", self._top_up, "primary"),
            )
        elif seat is not None and director.prompt not in (Prompt.NOTHING, Prompt.ARRANGE):
            self._ask_about_the_hand(seat, amounts)
        elif human.sitting_out and not director.plays_a_last_hand:
            self._ask_to_come_back(amounts)
        elif director.is_fast_forwarding and not director.frame.is_paid_out:
            self.ask("", Answer("Watch this hand", "Z", director.watch), next_hand)
        elif not director.is_live and director.frame.story:
            self.ask("" if seat is not None else _why_no_cards(human), next_hand)
        elif is_sweat(director.frame):
            self.ask("", Answer("Skip to the result", "Space", director.skip))
        else:
            self.ask(_while_waiting(director.frame), quiet=True)

    def _ask_about_the_hand(self, seat: int, amounts: Amounts) -> None:
        director = self._director
        yes, no = (partial(director.act, Reply(seat, accepts)) for accepts in (True, False))
        if director.prompt is Prompt.STRADDLE:
            price = amounts.text(STRADDLE_IN_BIG_BLINDS * director.frame.big_blind)
            self.ask(
                f"Straddle? You post {price} before the deal, and act last before the flop.",
                Answer("No straddle", "N", no),
                Answer(f"Straddle {price}", "Y", yes),
            )
        elif director.prompt is Prompt.RUN_IT_TWICE:
            self.ask(
                "Run it twice? The rest of the board is dealt two times, each for half of the pot.",
                Answer("Run it once", "N", no),
                Answer("Run it twice", "Y", yes),
            )
        else:
            self.ask(
                "Your hand is beaten, and you need not show it. Giving it up unseen is called mucking.",
                Answer("Show", "S", partial(director.act, Show(seat))),
                Answer("Don’t show", "M", partial(director.act, Muck(seat)), "primary"),
            )

    def _ask_to_come_back(self, amounts: Amounts) -> None:
        director, config, human = self._director, self._director.table.config, self._director.table.human
        post = partial(director.come_back, post=True)
        if not human.owes_big_blind:
            self.ask(absence_words(human), Answer("I’m back", "I", post, "primary"))
            return
        owed = config.big_blind + (config.small_blind if human.owes_small_blind else 0)
        self.ask(
            "You sat out through the blinds. Post them to play sooner, or wait for the big blind.",
            Answer("Wait for the big blind", "B", partial(director.come_back, post=False)),
            Answer(f"I’m back, post {amounts.text(owed)}", "I", post, "primary"),
        )


def _while_waiting(frame: Frame) -> str:
    if not frame.story:
        return ""
    if any(seat.shown for seat in frame.seats.values()):
        return "Showdown"
    return "Waiting for the other players" if frame.seats[frame.own_chair].stack else "You are all-in"


def _why_no_cards(human: Player) -> str:
    if human.in_the_ring:
        return "One deck serves seven players, so the cut-off sits out this hand."
    return "You are dealt in shortly." if human.will_post else "You are dealt in when the big blind reaches you."
