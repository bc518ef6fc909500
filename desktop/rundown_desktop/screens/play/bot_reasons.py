"""Under the coach's advice, and closed until asked for: why each bot played the last hand as it did."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from rundown_bots.autoplay import BotTurn
from rundown_desktop.coach.glossary import CoachText
from rundown_desktop.coach.markup import marked_up, with_terms
from rundown_desktop.coach.wrapping import take_any_width
from rundown_desktop.services.jobs import run_job
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.basics import STRETCH, column, row
from rundown_desktop.widgets.buttons import KeyButton


class _BotsHand(NamedTuple):
    name: str
    holding: str
    decisions: list[str]


class BotReasons(QWidget):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        self._explained: Sequence[BotTurn] = ()
        self.toggle, self.text = KeyButton(action=self._show_or_hide, kind="legend"), CoachText()
        self.toggle.setCheckable(True)
        take_any_width(self.text)
        self.setLayout(column(row(self.toggle, STRETCH), self.text, spacing=4))
        self._show_or_hide()
        self.hide()

    def explain(self, turns: Sequence[BotTurn]) -> None:
        if turns and turns is not self._explained:
            self._explained = turns
            amounts = self._preferences.settings.amounts(turns[0].view.big_blind)
            run_job(self, partial(_by_bot, turns, amounts.text), self._show_hands, key="reasons")

    def _show_or_hide(self) -> None:
        is_open = self.toggle.isChecked()
        self.toggle.setText(f"How the bots played the last hand  {'↑' if is_open else '↓'}")
        self.text.setVisible(is_open)

    def _show_hands(self, hands: list[_BotsHand]) -> None:
        settings, html = self._preferences.settings, ""
        for hand in hands:
            html += f"<p style='margin: 10px 0 0 0'><b>{escape(hand.name)}</b> {marked_up(hand.holding, settings)}</p>"
            html += "".join(
                f"<p style='margin: 4px 0 0 12px'>{with_terms(each, settings)}</p>" for each in hand.decisions
            )
        self.text.show_html(html, settings)
        self.setVisible(bool(hands))


def _by_bot(turns: Sequence[BotTurn], amount: Callable[[int], str]) -> list[_BotsHand]:
    from rundown_bots.coach.motives import holding, motive

    hands = []
    for name in dict.fromkeys(turn.name for turn in turns):
        own = [turn for turn in turns if turn.name == name and turn.answered is not None]
        if told := [words for turn in own if (words := motive(turn.view, turn.answered, turn.weighed, amount))]:
            hands.append(_BotsHand(name, holding([turn.view for turn in own]), told))
    return hands
