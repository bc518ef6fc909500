"""A bot: a chart while the pot is small before the flop, and simulated values everywhere else."""

from collections.abc import Sequence
from math import exp

import numpy as np

from rundown_bots.arena.classic import chart, habits, tuning
from rundown_bots.arena.classic.reading import Reading, playing_cards, starting_range
from rundown_bots.arena.classic.reads import STRANGER, Read
from rundown_bots.arena.classic.showdowns import Outlook
from rundown_bots.arena.classic.story import Story, StoryMove, story_of
from rundown_bots.arena.classic.styles import USUAL_LEVEL, persona
from rundown_bots.arena.classic.valuation import Valuation, Value, sized, sizes
from rundown_bots.odds.icm import bubble_factor
from rundown_bots.odds.splits import best_holdem_pair, rank_splits
from rundown_bots.odds.starting_hands import rank_of
from rundown_bots.play.overrated_hands import overconfidence, preflop_appeal
from rundown_bots.prize_pool import PrizePool
from rundown_engine.cards import Cards
from rundown_engine.events import Verb
from rundown_engine.games import Limit
from rundown_engine.view import Answer, SeatView


class ClassicBot:
    """Has `act` and `split`, as a user's own bot does. It sees the view, and what earlier hands showed of each seat."""

    def __init__(
        self,
        name: str = USUAL_LEVEL,
        seed: int | None = None,
        reads: Sequence[Read] = (),
        standing: PrizePool | None = None,
    ) -> None:
        self.level, self.style = persona(name)
        self.rng = np.random.default_rng(seed)
        self._reads, self._standing = reads if self.level.learns else (), standing
        self.weighed: list[Value] = []
        """What its last decision was made from. Empty where that was the chart."""

    def act(self, view: SeatView) -> Answer:
        self.weighed = []
        if not view.board:
            moves, story = story_of(view)
            if not is_big_decision(view, story):
                return self._by_the_chart(view, moves, story)
        return self._by_value(view)

    def split(self, view: SeatView) -> Cards:
        if not self.level.splits_well:
            return best_holdem_pair(view.hole)
        return rank_splits(view.hole, view.opponents, int(self.rng.integers(1 << 63)))[0].holdem

    # While the pot is small.

    def _by_the_chart(self, view: SeatView, moves: list[StoryMove], story: Story) -> Answer:
        level, style, seat = self.level, self.style, view.seat
        top = rank_of(story.game, playing_cards(view))
        # Hands near a border go either way, so that no action rules them out.
        luck = tuning.CHART_MIXING * float(self.rng.normal())
        top = _scaled(top, exp(luck - level.tempted * tuning.GLAMOUR * preflop_appeal(view.hole)))

        raiser = None
        if self._reads and story.aggressor is not None:
            raiser = float(starting_range(moves, story.aggressor, self._reads[story.aggressor]).sum())
        stay, push = chart.widths(story, seat, raiser)
        if not story.raises and view.to_call:
            stay, push = (_towards(tuning.USUAL_OPEN_WIDTH, width, level.minds_position) for width in (stay, push))
        # Loose players come in with anything, but even they notice a re-raise.
        whim = tuning.STYLE_BY_RAISES[min(story.raises, len(tuning.STYLE_BY_RAISES) - 1)]
        push = _scaled(push, style.raising**whim * self._theft(story, seat))
        stay = _scaled(stay, style.looseness**whim / self._bubble_factor(story, seat) ** bool(story.raises))
        if top < push and view.min_to:
            small = view.limit is Limit.NO and not story.raises and Verb.CALL not in story.last
            return sized(view, tuning.NO_LIMIT_OPEN_POT_FRACTION if small else 1)
        return "call" if top < max(stay, push) or not view.to_call else "fold"

    def _theft(self, story: Story, seat: int) -> float:
        """Raise more into those who fold more than most."""
        if not (self._reads and story.can_raise(seat)):
            return 1
        raised, ratio = story.after(seat, story.raise_to(seat, 1)), 1.0
        for other in raised.behind(seat):
            stays = habits.habits(raised, other)[0]
            ratio *= (tuning.THEFT_BASE - self._reads[other].frequency(stays)) / (tuning.THEFT_BASE - stays.usual)
        return min(tuning.MOST_THEFT, max(1, float(ratio**tuning.THEFT)))

    # Everywhere else.

    def _by_value(self, view: SeatView) -> Answer:
        reading = Reading(view, self.rng, self._reads, self.level.trust)
        story, factor = reading.story, self._bubble_factor(reading.story, view.seat)
        hope = self.level.tempted and self.level.tempted * overconfidence(story.game, reading.hole, view.board)
        caution = (factor - 1) / (factor + 1) / max(1, story.most_to(view.seat) + story.put_in[view.seat])
        self.weighed = Valuation(reading, Outlook(self.level.foresight, hope, caution)).values(sizes(view))

        appeal = {value.answer: value.chips + self._leaning(reading, value) for value in self.weighed}
        bets = [answer for answer in appeal if isinstance(answer, int)]
        stake = min(view.pot, 2 * max([view.to_call] + [to - view.bets[view.seat] for to in bets]))
        temperature = tuning.MIXING * stake + 1e-9
        # The size is drawn first, or having more sizes would make betting likelier.
        choices = [answer for answer in appeal if answer not in bets] + self._drawn(bets, appeal, temperature)
        return self._drawn(choices, appeal, temperature)[0]

    def _leaning(self, reading: Reading, value: Value) -> float:
        """What the bot adds to a value: its style, and care not to be run over."""
        view, story = reading.view, reading.story
        if value.answer == "fold":
            return 0
        defence = 0.0
        if view.to_call and view.board:
            needed = STRANGER.tendency(story, view.seat).stay
            defence = tuning.DEFENCE * view.to_call * max(-1, min(1, 4 * (needed - reading.own_place)))
        if isinstance(value.answer, str):
            return defence + self.style.stickiness * view.to_call
        risked = min(value.answer, story.most_to(view.seat)) - view.bets[view.seat]
        return defence + self.style.boldness * min(risked, view.pot)

    def _drawn(self, answers: Sequence[Answer], appeal: dict[Answer, float], temperature: float) -> list[Answer]:
        """One of them, if any: the best, or one that is nearly as good."""
        noise = self.rng.gumbel(size=len(answers)) * temperature
        return [answers[int(np.argmax([appeal[answer] for answer in answers] + noise))]] if answers else []

    def _bubble_factor(self, story: Story, seat: int) -> float:
        if not self._standing:
            return 1
        stacks = [stack + paid for stack, paid in zip(story.stacks, story.put_in, strict=True)]
        rival = max(story.rivals(seat), key=lambda other: (other == story.aggressor, stacks[other]))
        return float(bubble_factor(self._standing, stacks, seat, rival) ** self.level.foresight)


def is_big_decision(view: SeatView, story: Story) -> bool:
    """Whether enough of the stack is at stake before the flop that the chart, made for deep stacks, will not do."""
    deepest = story.most_to(view.seat)
    return deepest <= tuning.SHORT_STACK * view.big_blind or view.current_bet >= tuning.BIG_DECISION * deepest


def _scaled(width: float, odds: float) -> float:
    """The width whose odds are this many times as large."""
    return width * odds / (1 - width + width * odds)


def _towards(usual: float, width: float, part: float) -> float:
    return usual + part * (width - usual)
