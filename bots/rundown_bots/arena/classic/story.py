"""The engine's betting state, with what the tuned model remembers of each seat's last action."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rundown_engine.betting import open_round, with_item
from rundown_engine.betting_state import BettingState
from rundown_engine.events import Acted, Event, Street, Verb
from rundown_engine.games import Game, Limit
from rundown_engine.hand_setup import Setup, standard_setup
from rundown_engine.view import SeatView, setup_of


class Story(NamedTuple):
    game: Game
    limit: Limit
    big_blind: int
    stacks: tuple[int, ...]
    bets: tuple[int, ...]
    put_in: tuple[int, ...]
    """Over the whole hand, without antes."""
    live: tuple[bool, ...]
    due: tuple[bool, ...]
    """Who has yet to answer the current bet."""
    last: tuple[Verb | None, ...]
    """Each seat's latest action. The flop wipes it, and checking to the last bettor does not hide a call."""
    levels: tuple[int, ...]
    """How many raises this round had seen once each seat last acted."""
    antes: int = 0
    street: Street = Street.PREFLOP
    raises: int = 0
    """This round's bets and raises. A blind is neither."""
    aggressor: int | None = None
    leader: int | None = None
    """The aggressor of the round before."""
    behind_opener: int = 0
    """How many were still to act after this round's first bet or raise."""
    state: BettingState | None = None
    """The engine's own, which decides every call and raise. The chips above are copies of its figures."""

    @classmethod
    def start(
        cls, game: Game, limit: Limit, big_blind: int, stacks: Sequence[int], setup: Setup | None = None
    ) -> "Story":
        zeros, everyone = (0,) * len(stacks), (True,) * len(stacks)
        state = BettingState.start(setup or standard_setup(game, limit, tuple(stacks), big_blind // 2, big_blind))
        story = cls(game, limit, big_blind, zeros, zeros, zeros, everyone, everyone, (None,) * len(stacks), zeros)
        return story._following(state, story.last, zeros, 0)

    @property
    def betting(self) -> BettingState:
        if self.state:
            return self.state
        # A story that was made field by field has only its chips to go by.
        before = tuple([stack + paid for stack, paid in zip(self.stacks, self.put_in, strict=True)])
        setup = standard_setup(self.game, self.limit, before, self.big_blind // 2, self.big_blind)
        chips = open_round(setup, self.street, self.stacks, self.bets, self.live, self.pot)
        current = max(chips.current_bet, *self.bets)
        acted_at = tuple([-1 if due else current for due in self.due])
        chips = chips._replace(current_bet=current, full_level=current, acted_at=acted_at, aggressor=self.aggressor)
        chips = chips._replace(full_bets=chips.full_bets + self.raises)
        return BettingState(setup, self.street, chips, self.put_in, 0, self.raises, self.leader)

    @property
    def pot(self) -> int:
        return self.antes + sum(self.put_in)

    def rivals(self, seat: int) -> list[int]:
        return [other for other, live in enumerate(self.live) if live and other != seat]

    def behind(self, seat: int) -> list[int]:
        """The others who have yet to answer, in the order in which they will."""
        count = len(self.due)
        return [other % count for other in range(seat + 1, seat + count) if self.due[other % count]]

    def to_call(self, seat: int) -> int:
        return self.betting.round.price(seat)

    def price(self, seat: int) -> float:
        return self.betting.price(seat)

    def most_to(self, seat: int) -> int:
        return self.betting.most_to(seat)

    def can_raise(self, seat: int) -> bool:
        turn = self.betting.round.turn_of(seat)
        return turn is not None and turn.can_raise

    def raise_to(self, seat: int, pot_fraction: float) -> int:
        """The legal raise nearest to this size, and no more than can be matched. A call where there is no raise."""
        chips = self.betting.round
        turn = chips.turn_of(seat)
        if turn is None or turn.min_to is None or turn.max_to is None:
            return self.bets[seat] + self.to_call(seat)
        wanted = chips.current_bet + round(pot_fraction * (self.pot + turn.call))
        return max(turn.min_to, min(wanted, turn.max_to, self.most_to(seat)))

    def size_of(self, seat: int, to: int) -> float:
        """A bet or raise as a fraction of the pot after calling, counting only what somebody could match."""
        return max(0, min(to, self.most_to(seat)) - self.betting.round.current_bet) / max(
            1, self.pot + self.to_call(seat)
        )

    def after_folding(self, seat: int) -> "Story":
        return self._following(
            self.betting.after_recorded(seat, Verb.FOLD, 0), self.last, self.levels, self.behind_opener
        )

    def after_calling(self, seat: int) -> "Story":
        return self.after(seat, self.bets[seat] + self.to_call(seat))

    def after(self, seat: int, to: int, *, raising: bool = True) -> "Story":
        """A check, call, bet or raise that brings the seat's bet to this."""
        added, current = to - self.bets[seat], self.betting.round.current_bet
        behind_opener = self.behind_opener
        verb = Verb.CALL if added or (self.last[seat] is Verb.CALL and self.leader is not None) else Verb.CHECK
        if raising and to > current:
            behind_opener = behind_opener if self.raises else sum(self.due) - self.due[seat]
            verb = Verb.RAISE if current else Verb.BET
        state = self.betting.after_recorded(seat, verb, added)
        levels = with_item(self.levels, seat, state.raises)
        return self._following(state, with_item(self.last, seat, verb), levels, behind_opener)

    def told(self, event: Event) -> "Story":
        if isinstance(event, Acted):
            if event.verb is Verb.FOLD:
                return self.after_folding(event.seat)
            return self.after(
                event.seat, self.bets[event.seat] + event.added, raising=event.verb in (Verb.BET, Verb.RAISE)
            )
        state, last, levels = self.betting.after_event(event), self.last, self.levels
        if state is self.state:
            return self
        if state.street is not self.street:
            levels = (0,) * len(levels)
            last = (None,) * len(last) if state.street is Street.FLOP else last
        return self._following(state, last, levels, self.behind_opener)

    def _following(
        self, state: BettingState, last: tuple[Verb | None, ...], levels: tuple[int, ...], behind_opener: int
    ) -> "Story":
        chips = state.round
        return Story(
            *self[:3],
            chips.stacks,
            chips.bets,
            state.put_in,
            chips.live,
            tuple(map(chips.is_due, range(len(last)))),
            last,
            levels,
            state.dead_chips,
            state.street,
            state.raises,
            chips.aggressor,
            state.leader,
            behind_opener,
            state,
        )


class StoryMove(NamedTuple):
    """An action, and the story just before it."""

    story: Story
    seat: int
    verb: Verb
    size: float
    """Of a bet or raise, as a fraction of the pot."""

    @property
    def is_push(self) -> bool:
        return self.verb in (Verb.BET, Verb.RAISE)


def follow(story: Story, log: Iterable[Event]) -> tuple[list[StoryMove], Story]:
    moves = []
    for event in log:
        if isinstance(event, Acted):
            size = story.size_of(event.seat, story.bets[event.seat] + event.added)
            moves.append(StoryMove(story, event.seat, event.verb, size))
        story = story.told(event)
    return moves, story


def story_of(view: SeatView) -> tuple[list[StoryMove], Story]:
    """The actions so far, and where they have led."""
    setup = setup_of(view)
    return follow(Story.start(setup.game, view.limit, view.big_blind, setup.stacks, setup), view.log)
