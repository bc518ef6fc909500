"""The value of folding, calling and each bet, allowing for folds and raises in reply."""

from collections.abc import Iterable
from math import prod
from typing import NamedTuple

import numpy as np

from rundown_bots.arena.classic import tuning
from rundown_bots.arena.classic.reading import Reading
from rundown_bots.arena.classic.replies import CALL, FOLD, PUSH, reply_chances
from rundown_bots.arena.classic.showdowns import PotOutcomes, Rival
from rundown_bots.arena.classic.story import Story
from rundown_bots.odds.arrays import Floats
from rundown_engine.events import Street
from rundown_engine.games import Limit
from rundown_engine.view import Answer, SeatView

_Ranges = dict[int, Floats]


class Value(NamedTuple):
    answer: Answer
    chips: float
    """From this moment on, so a fold is 0."""
    share: float = 0
    """Of the pot, against the hands that would check or call."""
    all_fold: float = 0
    raised: float = 0
    """The chance of a bet or raise in reply."""


def sizes(view: SeatView) -> list[int]:
    """The bets or raises that are worth weighing, smallest first."""
    if view.min_to is None or view.max_to is None:
        return []
    fractions = tuning.RAISE_SIZES if view.current_bet else tuning.BET_SIZES
    amounts = [sized(view, fraction) for fraction in fractions]
    if view.limit is Limit.NO and view.max_to <= view.pot_fraction_to(tuning.LARGEST_SHOVE):
        amounts.append(view.max_to)
    return sorted(set(amounts))


def sized(view: SeatView, pot_fraction: float) -> int:
    """A legal bet or raise near this fraction of the pot."""
    to = view.pot_fraction_to(pot_fraction)
    if pot_fraction < 1:
        to -= to % max(1, view.big_blind // 2)  # People bet in round amounts.
    if to - view.bets[view.seat] > tuning.COMMITTED_STACK_FRACTION * view.stack:
        to = view.stack + view.bets[view.seat]
    return max(view.min_to or 0, min(view.max_to or 0, to))


class Valuation:
    def __init__(self, reading: Reading) -> None:
        self._reading, self._seat = reading, reading.view.seat
        self._showdowns = PotOutcomes(reading)
        low, high = tuning.NEVER_FOLDED_WORTH[reading.view.street]
        worth = reading.worth * (tuning.SPLIT_POT_WORTH if len(reading.game.halves) > 1 else 1)
        self._never_folded = ((worth - low) / (high - low)).clip(0, 1)

    def values(self, amounts: Iterable[int]) -> list[Value]:
        """A fold where there is a bet to call, the check or call, then each amount."""
        view, story = self._reading.view, self._reading.story
        ranges = {seat: self._reading.weights[seat] for seat in story.rivals(self._seat)}
        called = story.after(self._seat, story.bets[self._seat] + view.to_call, raising=False)
        calling = self._after_acting("call", called, ranges, may_push=True)
        if view.to_call and not story.raises and calling.chips > 0:
            # A limp counts on being raised and on being paid off later, and real opponents oblige less often.
            calling = calling._replace(chips=calling.chips * (1 - tuning.LIMP_DOUBT))
        return [
            *[Value("fold", 0)] * bool(view.to_call),
            calling,
            *[self._betting(to, ranges) for to in amounts],
        ]

    def _betting(self, to: int, ranges: _Ranges) -> Value:
        """A bet that needs folds leans hardest on the picture of the opponent, so it is marked down the most."""
        story, seat = self._reading.story, self._seat
        value = self._after_acting(to, story.after(seat, to), ranges, may_push=True)
        at_risk = (min(to, story.most_to(seat)) - story.bets[seat]) * (1 - value.share)
        return value._replace(
            chips=value.chips - tuning.BETTING_DOUBT[story.raises > (story.street is Street.PREFLOP)] * at_risk
        )

    def _after_acting(self, answer: Answer, story: Story, ranges: _Ranges, *, may_push: bool) -> Value:
        # 1. Each rival who is due parts their range into folds, calls and pushes.
        rivals, pushes, folds = [], [], []
        for seat, weights in ranges.items():
            if not story.due[seat]:
                rivals.append(Rival(seat, 1, self._showdowns.sums(weights)))
                folds.append(0.0)
                continue
            parts = self._parts(story, seat, weights, may_push)
            fold, call, push = (parts @ self._reading.free).tolist()
            total = fold + call + push + 1e-12
            rivals.append(Rival(seat, call / (fold + call + 1e-12), self._showdowns.sums(parts[CALL])))
            folds.append(fold / total)
            if push > tuning.NEGLIGIBLE_CHANCE * total:
                pushes.append((push / total, seat, parts[PUSH]))

        # 2. If nobody pushes, the round is over.
        quiet = self._showdowns.worth(story, rivals)
        pushed = 1 - prod([1 - chance for chance, _, _ in pushes])
        if not pushes:
            return Value(answer, quiet.chips, quiet.share, prod(folds))

        # 3. Otherwise the seat answers as well as it can. The likeliest to push stand for all.
        likeliest = sorted(pushes, key=lambda push: -push[0])[: tuning.MOST_PUSHERS]
        answered = sum([chance * self._pushed(story, ranges, seat, part) for chance, seat, part in likeliest])
        answered /= sum([chance for chance, _, _ in likeliest])
        return Value(answer, (1 - pushed) * quiet.chips + pushed * answered, quiet.share, prod(folds), pushed)

    def _parts(self, story: Story, seat: int, weights: Floats, may_push: bool) -> Floats:
        tendency = self._reading.reads[seat].tendency(story, seat)
        if not may_push:
            tendency = tendency._replace(push=0, bluffs=0)
        parts = weights * reply_chances(weights, tendency, story.street is Street.RIVER)
        kept = parts[FOLD] * self._never_folded
        parts[FOLD] -= kept
        parts[CALL] += kept
        return parts

    def _pushed(self, story: Story, ranges: _Ranges, rival: int, holdings: Floats) -> float:
        seat = self._seat
        folding = self._reading.story.put_in[seat] - story.put_in[seat]
        size = 1 if max(story.bets) else self._reading.reads[rival].bet_size
        story, ranges = story.after(rival, story.raise_to(rival, size)), ranges | {rival: holdings + np.float32(1e-12)}
        calling = self._after_acting("call", story.after_calling(seat), ranges, may_push=False)
        best = max(folding, calling.chips)
        if calling.share > tuning.RERAISING_SHARE and story.can_raise(seat):
            to = story.raise_to(seat, 1)
            best = max(best, self._after_acting(to, story.after(seat, to), ranges, may_push=False).chips)
        return best
