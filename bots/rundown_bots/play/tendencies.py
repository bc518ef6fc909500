"""What has been learnt of one player: how their play differs from the balanced strategy.

The difference is a logistic model. In each kind of spot it shifts the odds of folding, raising and each size, for all
holdings and by their strength, and says how far the player follows the balanced pattern at all. Every figure starts at
0 with an uncertainty, and a hand moves it only as far as that hand is evidence.

With so many figures, some fit mere chance. So the model also keeps score of its own forecasts, and is believed only as
far as they have beaten those of the balanced strategy.
"""

from collections.abc import Mapping

import numpy as np

from rundown_bots.odds.arrays import Floats
from rundown_bots.strategy.history import Point
from rundown_bots.strategy.menu import Choice
from rundown_bots.strategy.network import softmax
from rundown_bots.strategy.trained import Play
from rundown_engine.events import Street

FORMAT = "2"
# Stored notes list these in this order, so another list needs another `FORMAT`. A number says how much players vary.
SPOTS = {
    "before the flop": 1.0,
    "unraised": 1.0,
    "against a raise": 0.6,
    "against a re-raise": 0.6,
    "free to bet": 1.0,
    "last to bet": 0.5,
    "ahead of the raiser": 0.6,
    "betting the river": 0.5,
    "facing a bet": 1.0,
    "facing a small bet": 0.6,
    "facing a raise": 0.6,
    "facing a river bet": 0.5,
}
_GROUPS, _GROUP_SIZE = 3, 4
"""The spots come in groups. The first of each applies wherever another of its group does."""
_ROWS = {name: row for row, name in enumerate(SPOTS)}
# What is shifted: folding, any bet or raise, small sizes against large ones, and the medium size.
_ACTIONS = np.array(
    [[1, 0, 0, 0, 0, 0, 0], [0, 0, 1, 1, 1, 1, 1], [0, 0, 1, 0, -1, -1, -1], [0, 0, 0, 1, 0, 0, 0]], dtype=np.float32
)
FOLDING, RAISING = 0, 3
"""The columns that shift these for all holdings alike. The next two shift them by strength."""
_SPREADS = np.outer(list(SPOTS.values()), [*np.outer([0.8, 0.8, 0.9, 0.6], [1, 1.3, 0.7]).ravel(), 0.2]).astype(
    np.float32
)
_SLIPS = 0.05
"""How often a player is taken to act off the strategy. People do so more often than the tables assume."""
_FADING = 0.003
"""The part of a spot's evidence that each decision there forgets, so that a player who changes gear is followed."""
_FIRST_SCORE = 1, 2.5
"""Before any forecast, as `_scores` has it."""
_TRUST = (0.15, 0.85), (0, 1)
"""From the part of the forecasts that came true, to the part of the shifts that is acted on."""
_SMALL_PRICE = 0.24
_LARGEST_SHIFT = 12
_DIGITS = "".join(map(chr, range(40, 91))) + "".join(map(chr, range(97, 123)))
"""For summaries. None needs escaping in TOML or JSON."""


class Tendencies:
    def __init__(self, text: str = "") -> None:
        """From `text` or `summary`. Anything else stands for a stranger."""
        self.shifts = np.zeros(_SPREADS.shape, dtype=np.float32)
        self._evidence = np.zeros_like(self.shifts)
        self._scores = np.ones((_GROUPS, 2), dtype=np.float32)
        """By group: how much difference from balanced play was found, and how much was forecast."""
        self.decisions = 0
        words = text.split()
        if (
            len(words) in (3, 4)
            and words[0] == FORMAT
            and words[1].isascii()
            and words[1].isdigit()
            and len(words[1]) < 10
        ):
            self._read(int(words[1]), words[2], words[3] if len(words) > 3 else "")

    @classmethod
    def shifted(cls, shifts: Mapping[tuple[str, int], float], decisions: int) -> "Tendencies":
        """From shifts by spot and column."""
        made = cls()
        made.decisions = decisions
        for (spot, column), shift in shifts.items():
            made.shifts[_ROWS[spot], column] = shift
        return made

    def text(self) -> str:
        """All that is known, to be kept between hands."""
        if not self.decisions:
            return ""
        exact = np.concatenate([self.shifts, self._evidence, self._scores], axis=None).astype("<f2").tobytes().hex()
        return f"{self.summary()} {exact}"

    def summary(self) -> str:
        """Short enough to keep with every hand, so that the coach knows whom the player faced."""
        if not self.decisions:
            return ""
        middle = len(_DIGITS) // 2
        shifts = self.shifts * np.repeat([self.trust(group) for group in range(_GROUPS)], _GROUP_SIZE)[:, None]
        steps = np.sign(shifts) * np.sqrt(np.abs(shifts) / _LARGEST_SHIFT) * middle
        return f"{FORMAT} {self.decisions} {''.join(_DIGITS[middle + round(step)] for step in steps.ravel().tolist())}"

    def trust(self, group: int) -> float:
        found, forecast = self._scores[group]
        return float(np.interp(found / forecast, *_TRUST))

    def likelihoods(self, point: Point, play: Play, strengths: Floats) -> Floats:
        rows = _rows(point)
        shifts = self.shifts[rows].sum(axis=0) * np.float32(self.trust(rows[0] // _GROUP_SIZE))
        return _shifted(shifts, _balanced(play), _curves(strengths), point)

    def learn(self, point: Point, play: Play, strengths: Floats, choice: Choice, before: Floats, after: Floats) -> None:
        """One step of a Kalman filter. `before` is the range at that point, and `after` the range at the hand's end."""
        rows, balanced, curves = _rows(point), _balanced(play), _curves(strengths)
        chances = _shifted(self.shifts[rows].sum(axis=0), balanced, curves, point)
        if not self.decisions:
            self._scores[:] = _FIRST_SCORE
        usual = softmax(balanced, np.array(point.menu.possible))
        self._keep_score(rows[0] // _GROUP_SIZE, chances @ before, usual @ before, choice)
        # By figure, choice and holding: how a rise in the figure would change the logarithm of the choice's chance.
        slopes = np.concatenate(
            [(_ACTIONS[:, None, :, None] * curves[:, None]).reshape(-1, *chances.shape), balanced[None]]
        )
        slopes -= (slopes * chances).sum(axis=1, keepdims=True)
        surprise = slopes[:, choice] @ after
        if after.max() > 0.99:  # The hand was shown.
            information = (np.square(slopes) * chances).sum(axis=1) @ after
        else:
            information = (np.square((slopes * chances) @ before) / (chances @ before + 1e-6)).sum(axis=1)
            information += 0.5 * np.square(surprise)
        doubts = 1 / (1 / np.square(_SPREADS[rows]) + self._evidence[rows])
        # The figures that apply here share the forecast's error, each in proportion to its variance.
        sharing = 1 + (doubts * information).sum(axis=0) + 0.3 * float((doubts * information).sum())
        self.shifts[rows] = (self.shifts[rows] + doubts * surprise / sharing).clip(-_LARGEST_SHIFT, _LARGEST_SHIFT)
        self._evidence[rows] = (1 - _FADING) * self._evidence[rows] + information / len(rows)
        self.decisions += 1

    def _keep_score(self, group: int, forecast: Floats, usual: Floats, choice: Choice) -> None:
        """On average, what is found is all that was forecast if the model is right, and 0 if the player is balanced."""
        gains = np.log((forecast + 1e-3) / (usual + 1e-3))
        self._scores[group] *= 1 - _FADING
        self._scores[group] += gains[choice] - usual @ gains, (forecast - usual) @ gains + 1e-3

    def _read(self, decisions: int, summary: str, exact: str) -> None:
        middle, size = len(_DIGITS) // 2, _SPREADS.size
        try:
            if exact:
                figures = np.frombuffer(bytes.fromhex(exact), dtype="<f2").astype(np.float32)
            else:
                steps = np.array([_DIGITS.index(digit) / middle - 1 for digit in summary], dtype=np.float32)
                figures = np.concatenate(
                    [steps * np.abs(steps) * _LARGEST_SHIFT, self._evidence, self._scores], axis=None
                )
            shifts, evidence = figures[: 2 * size].reshape(2, *_SPREADS.shape)
            scores = figures[2 * size :].reshape(_GROUPS, 2)
        except ValueError:
            return
        if np.isfinite(figures).all() and evidence.min() >= 0 and scores[:, 1].min() > 0:
            self.shifts, self._evidence, self._scores = shifts.clip(-_LARGEST_SHIFT, _LARGEST_SHIFT), evidence, scores
            self.decisions = decisions


def _shifted(shifts: Floats, balanced: Floats, curves: Floats, point: Point) -> Floats:
    bent = _ACTIONS.T @ shifts[:-1].reshape(len(_ACTIONS), -1) @ curves
    return softmax(max(0, 1 + float(shifts[-1])) * balanced + bent, np.array(point.menu.possible))


def _balanced(play: Play) -> Floats:
    logarithms: Floats = np.log(play.likelihoods(_SLIPS) + np.float32(5e-4))
    return logarithms


def _curves(strengths: Floats) -> Floats:
    """Flat, rising with strength, and high at both ends, which is where bluffs and the nuts are."""
    rising = 4 * strengths - 2
    return np.stack([np.ones_like(rising), rising, rising * rising / 2 - 0.7])


def _rows(point: Point) -> list[int]:
    state, seat = point.state, point.seat
    is_river = state.street is Street.RIVER
    if not state.street:
        spots = {
            "before the flop": True,
            ("unraised", "against a raise", "against a re-raise")[min(2, state.raises)]: True,
        }
    elif point.menu.turn.call:
        spots = {
            "facing a bet": True,
            "facing a small bet": state.price(seat) < _SMALL_PRICE,
            "facing a raise": state.raises > 1,
            "facing a river bet": is_river,
        }
    else:
        behind = [other for other in range(len(state.put_in)) if other != seat and state.round.is_due(other)]
        spots = {
            "free to bet": True,
            "last to bet": not behind,
            "ahead of the raiser": state.leader in behind,
            "betting the river": is_river,
        }
    return [_ROWS[name] for name, applies in spots.items() if applies]


STRANGER = Tendencies()
"""A player of whom nothing is known. It is shared, so never call `learn` on it."""
