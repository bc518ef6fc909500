"""A bot: the balanced strategy, bent by its level's and style's biases and by what it has learnt of the others."""

from collections.abc import Sequence
from math import log

import numpy as np

from rundown_bots.odds.ranking.splits import best_holdem_pair, rank_splits
from rundown_bots.play.biases import bias_values
from rundown_bots.play.counting import ShowdownValues
from rundown_bots.play.effort import NEVER, QUICK, Effort
from rundown_bots.play.exploiting import against_them
from rundown_bots.play.learning import tendencies_in
from rundown_bots.play.levels import USUAL_LEVEL, persona
from rundown_bots.play.options import BotOption
from rundown_bots.play.range_odds import own_cards
from rundown_bots.play.resolving import Resolver
from rundown_bots.play.tendencies import Tendencies
from rundown_bots.play.three_boards.arranging import arranged
from rundown_bots.play.three_boards.solving import HURRIED, LARGE, USUAL, ThreeBoardSolver
from rundown_bots.play.three_boards.weighing import weigh
from rundown_bots.prize_pool import PrizePool
from rundown_bots.strategy.history import History, Point, history_at
from rundown_engine.cards import UNKNOWN, Cards
from rundown_engine.errors import InvalidInputError
from rundown_engine.events import Street
from rundown_engine.games import GAMES
from rundown_engine.view import Answer, SeatView

_TEMPERATURE = 0.02
"""The share of the pot for which an option is taken e times as often."""
_VALUE_ERRORS = 0.09, 0.02
"""How far below and above an option's value its frequency may put it, as shares of the pot."""
_CHANCE_GAIN = 0.04
"""Before the flop, notes on balanced players show gains of about this share of the pot. Only the rest is acted on."""
_LITTLE_BEHIND = 2
"""The most that is behind after a call, in pots, where a flop is still solved."""
_NOISE = 0.03
"""A rarer option is left out: such frequencies are mostly what training has not yet removed."""


class Bot:
    """Has `act`, `split` and `arrange`, as a user's bot does. It sees the view, and what earlier hands showed."""

    def __init__(
        self,
        name: str = USUAL_LEVEL,
        seed: int | None = None,
        reads: Sequence[Tendencies | str] = (),
        prize_pool: PrizePool | None = None,
        effort: Effort = QUICK,
        *,
        may_solve: bool = True,
    ) -> None:
        self._may_solve = may_solve
        self.level, self.style = persona(name)
        self.rng = np.random.default_rng(seed and seed % 2**128)
        self._reads, self._prizes, self._effort = reads if self.level.learns else (), prize_pool, effort
        self.weighed: list[BotOption] = []
        """The options that its last decision was chosen from."""

    def act(self, view: SeatView) -> Answer:
        if UNKNOWN in view.hole:
            raise InvalidInputError("a bot cannot play cards that are not known")
        if GAMES[view.game].boards > 1:
            return self._on_three_boards(view)
        history, point = history_at(view, self._prizes)
        options = self._balanced(view, history, point)
        if self._reads:
            known = {seat: tendencies_in(read) for seat, read in enumerate(self._reads) if view.live[seat]}
            options = against_them(view, history, point, options, known)
        self.weighed = options
        chances = self.chances(view, point, options)
        return _rounded(
            view, options[int(self.rng.choice(len(options), p=chances))].answer, bool(view.board) and self._rounds_bets
        )

    def _on_three_boards(self, view: SeatView) -> Answer:
        """Every level plays from the same solves, and differs in how it bends them. Round bets would need new ones."""
        size = HURRIED if not self._may_solve else USUAL if self._effort.holdings <= QUICK.holdings else LARGE
        history, point = history_at(view)
        solver = ThreeBoardSolver(size, prizes=self._prizes)
        self.weighed = weigh(view, history, point, solver, sees_blockers=self.level.bets_with_blockers).options
        return self.weighed[int(self.rng.choice(len(self.weighed), p=self.chances(view, point, self.weighed)))].answer

    def split(self, view: SeatView) -> Cards:
        if not self.level.splits_well:
            return best_holdem_pair(view.hole)
        return rank_splits(view.hole, view.opponents, int(self.rng.integers(1 << 63)))[0].holdem

    def arrange(self, view: SeatView) -> Cards:
        return arranged(view, self.level.arranging, int(self.rng.integers(1 << 63)))

    def chances(self, view: SeatView, point: Point, options: list[BotOption]) -> list[float]:
        """The probability with which it takes each option."""
        pot, biases = point.menu.pot_once_called, self.level.biases.plus(self.style.biases)
        extras = np.array([each.against_them / pot for each in options])
        if not view.board:
            extras -= extras.clip(-_CHANCE_GAIN, _CHANCE_GAIN)
        if any(biases):
            extras += bias_values(biases, view, point, options)
        chances = np.array([option.frequency for option in options])
        if extras.any() or self.level.sloppiness > 1:
            worth = (_worth(options, pot) + extras) / (_TEMPERATURE * self.level.sloppiness)
            chances = np.exp(worth - worth.max())
            # The sizes share one action's chance, or a sloppy bot would bet more for having more of them.
            sizes = [isinstance(option.answer, int) for option in options]
            if any(sizes):
                sharp = np.power(chances[sizes], self.level.sloppiness).sum() ** (1 / self.level.sloppiness)
                chances[sizes] *= sharp / (chances[sizes].sum() + 1e-300)
        chances *= chances >= _NOISE * chances.sum()
        return list(chances / chances.sum())

    def resolver(self, seat: int, own: tuple[Cards, ...], point: Point) -> Resolver | None:
        """None where it does not solve."""
        if self.level.solves_from is None or not self._may_solve:
            return None
        heads_up_from = max(self._effort.heads_up_from, self.level.solves_from)
        if self.level.solves_from == point.state.street == Street.FLOP and _stack_is_at_stake(point):
            heads_up_from = Street.FLOP
        multiway_from = self._effort.multiway_from if self.level.solves_multiway else NEVER
        effort = self._effort._replace(heads_up_from=heads_up_from, multiway_from=multiway_from)
        prizes = self._prizes if point.state.street or self.level.solves_multiway else None
        return Resolver(seat, own, effort, prizes=prizes)

    @property
    def _rounds_bets(self) -> bool:
        return self.level.solves_from is None

    def _balanced(self, view: SeatView, history: History, point: Point) -> list[BotOption]:
        resolver = self.resolver(view.seat, (own_cards(view),), point)
        if resolver and resolver.can_solve(history, point):
            return resolver.solve(history, point).options(history.moves)
        return ShowdownValues(view, history, point, self._effort.pool, self._prizes).options()


def _stack_is_at_stake(point: Point) -> bool:
    """Against a bet with little behind, the tables are least reliable and a solve is small. An all-in is counted."""
    behind = point.state.most_to(point.seat) - point.menu.current_bet
    return point.menu.turn.call > 0 and 0 < behind <= _LITTLE_BEHIND * point.menu.pot_once_called


def _worth(options: list[BotOption], pot: int) -> list[float]:
    """How far each option is behind, in pots: by its frequency where it is close, and else by its value."""
    usual = sum([option.frequency * option.chips for option in options])
    lowest, highest = _VALUE_ERRORS
    worth = []
    for option in options:
        behind = min(0, (option.chips - usual) / pot)
        by_frequency = _TEMPERATURE * log(option.frequency + 1e-30)
        worth.append(
            max(behind - lowest, by_frequency if option.frequency > _NOISE else min(by_frequency, behind + highest))
        )
    return worth


def _rounded(view: SeatView, answer: Answer, wanted: bool) -> Answer:
    """People bet in round amounts."""
    if not (wanted and isinstance(answer, int) and view.min_to and view.max_to) or answer == view.max_to:
        return answer
    step = max(1, view.big_blind // 2)
    return max(view.min_to, min(view.max_to, round(answer / step) * step))
