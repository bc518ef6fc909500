"""What has been seen of one player, and what it makes of the usual frequencies."""

import json
from math import exp, isfinite, log
from typing import NamedTuple

from rundown_bots.classic import habits, tuning
from rundown_bots.classic.habits import Habit
from rundown_bots.classic.story import Story
from rundown_engine.events import Street

_BET_SIZE = Habit(tuning.USUAL_BET_SIZE / tuning.LARGEST_SIZE, ("size",))


class Tendency(NamedTuple):
    """Shares of the range that a seat holds at that moment."""

    stay: float
    push: float
    bluffs: float
    """The share of the pushes that come from outside the best hands."""
    patience: float = tuning.PATIENCE["first"]
    """The share of the best hands that do not push, but lie in wait."""


class Read:
    """Under each heading: the chances that a player had, how many they took, and how many a stranger would have."""

    def __init__(self, text: str = "") -> None:
        self._counts = _parsed(text)

    def text(self) -> str:
        return json.dumps({key: [round(n, 2) for n in row] for key, row in self._counts.items()}, separators=(",", ":"))

    def note(self, habit: Habit, taken: float) -> None:
        for heading in habit.headings:
            chances, seen, usual = self._counts.get(heading, (0, 0, 0))
            kept = 1 - 1 / tuning.MEMORY  # Old hands fade, so a player who changes gear is followed.
            self._counts[heading] = (chances * kept + 1, seen * kept + taken, usual * kept + habit.usual)

    def note_size(self, size: float) -> None:
        self.note(_BET_SIZE, min(1, size / tuning.LARGEST_SIZE))

    def frequency(self, habit: Habit) -> float:
        shift = self.shift(habit)
        return _chance(_logit(habit.usual) + shift) if shift else habit.usual

    def shift(self, habit: Habit) -> float:
        """In log-odds. Each heading moves that of the broader one before it, the further the more it was seen."""
        shift, doubt = 0.0, tuning.CHANCES_TO_HALF_BELIEVE
        for heading in habit.headings:
            if counts := self._counts.get(heading):
                chances, seen, usual = counts
                start = _logit(usual / chances)
                shift = _logit((seen + doubt * _chance(start + shift)) / (chances + doubt)) - start
        return shift

    def tendency(self, story: Story, seat: int, size: float | None = None) -> Tendency:
        """With `size`, `push` is the share of the range that a bet of just that size stands for."""
        stays, pushes = habits.habits(story, seat)
        stay = self.frequency(stays)
        push = stay * self.frequency(pushes)
        if not push:
            return Tendency(stay, 0, 0)
        if size is not None and size > tuning.HUGE_SIZE:
            push = _chance(_logit(push) - log(size / tuning.HUGE_SIZE))
        if story.street is Street.PREFLOP:
            return Tendency(stay, push, tuning.PREFLOP_BLUFFS, tuning.PATIENCE["pre-flop"])
        bluffing = self.bluffing(story, seat, size or self.bet_size, push / (stays.usual * pushes.usual))
        if size is not None and not story.raises:
            push = _chance(_logit(push) + tuning.SIZE_TELL * (self.bet_size - min(size, tuning.LARGEST_SIZE)))
        return Tendency(stay, push, self.frequency(bluffing), habits.patience(story, seat))

    @property
    def strangeness(self) -> float:
        """1 for a player who was never seen, falling towards 0."""
        return exp(-self._counts.get("bet", (0,))[0] / tuning.CHANCES_TO_KNOW)

    @property
    def bet_size(self) -> float:
        return self.frequency(_BET_SIZE) * tuning.LARGEST_SIZE

    @staticmethod
    def bluffing(story: Story, seat: int, size: float, eagerness: float) -> Habit:
        size = min(size, story.size_of(seat, story.raise_to(seat, size)))
        return bluffing_of(story.street, size, story.raises, eagerness)


def bluffing_of(street: Street, size: float, raises: int, eagerness: float) -> Habit:
    """Good hands come no more often to one who bets more often, so `eagerness` tells much about the bluffs."""
    usual = habits.bluffs_in(street, size, raises)
    if eagerness < 1:
        usual *= eagerness**tuning.TIMID_BLUFFING
    else:
        usual += (1 - usual) * tuning.EAGER_BLUFFING * (1 - 1 / eagerness)
    return Habit(usual, habits.bluff_headings(size))


def _logit(chance: float) -> float:
    chance = min(0.998, max(0.002, chance))
    return log(chance / (1 - chance))


def _chance(logit: float) -> float:
    return 1 / (1 + exp(-logit))


def _parsed(text: str) -> dict[str, tuple[float, float, float]]:
    """Notes that cannot be read are taken anew."""
    try:
        counts = {key: (float(n), float(seen), float(usual)) for key, (n, seen, usual) in json.loads(text).items()}
    except (ValueError, TypeError, AttributeError):
        return {}
    return {key: row for key, row in counts.items() if row[0] > 0 and all(map(isfinite, row))}


STRANGER = Read()
"""Nothing is ever noted on this one."""
