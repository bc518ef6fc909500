"""Beside the table: how the career or the duplicate match stands.

Chips are read only between hands, since the table is ahead of what the player has seen.
"""

from rundown_bots.career.ladder import RUNGS, rung_at
from rundown_bots.career.matches import code_of
from rundown_bots.career.progress import Career
from rundown_desktop.screens.play.standings import FigureList
from rundown_desktop.services.profile import ProfileStore
from rundown_desktop.table.director import Director
from rundown_desktop.widgets.rating_tip import rating_tip
from rundown_engine.table.state import MATCH_HANDS


class CareerFigures(FigureList):
    def __init__(self, director: Director, profile: ProfileStore) -> None:
        super().__init__("Table", "Career chips", "Rating")
        self._profile, self._rung = profile, rung_at(director.table.config.big_blind)
        self._read_chips()
        director.standing_changed.connect(self._read_chips)
        profile.changed.connect(self._refresh)

    def _read_chips(self) -> None:
        self._between_hands = self._profile.career
        self._refresh()

    def _refresh(self) -> None:
        now = self._profile.career
        if now.hands == self._between_hands.hands:
            self._between_hands = now  # The coach has rated a hand.
        career = self._between_hands
        texts = RUNGS[self._rung].name, f"{career.bankroll:,}", career.rating_text
        self.show_figures(texts, _notice(career, self._rung))
        self.figures["Rating"].setToolTip(rating_tip(career))


def _notice(career: Career, place: int) -> str:
    rung = RUNGS[place]
    if career.can_move_up and career.next_rung:
        return f"{career.next_rung.name} is open to you. Leave (Q) to move up."
    if place and career.bankroll < rung.bankroll_to_stay + rung.buy_in:
        return f"Under {rung.bankroll_to_stay:,} you move down"
    return ""


class MatchFigures(FigureList):
    def __init__(self, director: Director) -> None:
        super().__init__("Duplicate", "Hand")
        self._table = director.table.state
        self._refresh()
        director.standing_changed.connect(self._refresh)

    def _refresh(self) -> None:
        self.show_figures((code_of(self._table.seed or 0), f"{max(1, self._table.hand_number)} of {MATCH_HANDS}"))
