"""The order in which a recorded hand's boards are dealt, however its file lists them."""

from itertools import pairwise

from rundown_engine.cards import Cards
from rundown_engine.events import Street
from rundown_engine.history.recorded.transcript import Bet, Deal, InconsistentError, Step, Transcript

CARDS_BEFORE = {Street.FLOP: 0, Street.TURN: 3, Street.RIVER: 4}


def streets_of(board: Cards, run: int = 0) -> list[Deal]:
    """Those that the board holds in full."""
    return [
        Deal(street, board[start : street + 2], run)
        for street, start in CARDS_BEFORE.items()
        if len(board) >= street + 2
    ]


class Dealing:
    def __init__(self, transcript: Transcript) -> None:
        steps = transcript.steps
        deals = [step for step in steps if isinstance(step, Deal)]
        first = {deal.street: deal.cards for deal in deals if not deal.run}
        others = [deal for deal in deals if deal.run and deal.cards != first.get(deal.street)]
        self.untold = [deal for deal in streets_of(transcript.board) if deal.street not in first]
        """The streets that only the summary gives."""
        self._runs = 1 + max((deal.run for deal in others), default=0)
        self._parting = min((deal.street for deal in others), default=None)
        is_double = self._runs == 2 and self._parting is Street.FLOP and _is_double_board(steps)
        self.side_by_side = 2 if is_double else 1
        """How many boards each street is dealt to before it is bet on."""
        if is_double and first.keys() != {deal.street for deal in others}:
            raise InconsistentError("its boards are not dealt equally far")
        if is_double:
            steps = _interleaved(steps, others)
        last_bet = max((place for place, step in enumerate(steps) if isinstance(step, Bet)), default=-1)
        self.during_betting = steps[: last_bet + 1]
        self._later = [step for step in steps[last_bet + 1 :] if isinstance(step, Deal)]

    def board_count(self, street: Street) -> int:
        return self._runs if self._parting and street >= self._parting else 1

    def next_untold(self, board: Cards, before: int = Street.RIVER + 1) -> Deal | None:
        due = (deal for deal in self.untold if CARDS_BEFORE[deal.street] == len(board) and deal.street < before)
        return next(due, None)

    def after_betting(self, board: Cards, *, contested: bool) -> list[Deal]:
        """Converters leave out the streets after an all-in."""
        untold = [deal for deal in self.untold if CARDS_BEFORE[deal.street] >= len(board)]
        deals = self._later + untold if contested or self._later else []
        if self.side_by_side > 1:
            return sorted(deals, key=lambda deal: (deal.street, deal.run))
        return sorted(deals, key=lambda deal: (deal.run, deal.street))


def _is_double_board(steps: list[Step]) -> bool:
    """For a hand with two flops. Two runs part only after the last bet, and are dealt one after the other."""
    deals = [(place, step) for place, step in enumerate(steps) if isinstance(step, Deal)]
    last_bet = max((place for place, step in enumerate(steps) if isinstance(step, Bet)), default=len(steps))
    return last_bet > deals[0][0] or any(first.run > second.run for (_, first), (_, second) in pairwise(deals))


def _interleaved(steps: list[Step], second_board: list[Deal]) -> list[Step]:
    ordered: list[Step] = []
    for step in steps:
        if not isinstance(step, Deal):
            ordered.append(step)
        elif not step.run:
            ordered += [step, *(deal for deal in second_board if deal.street is step.street)]
    return ordered
