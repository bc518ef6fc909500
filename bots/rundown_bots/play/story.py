"""The betting of a hand as everyone saw it, light enough to be played forward in a bot's head."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rundown_engine.betting import FIXED_LIMIT_CAP, with_item
from rundown_engine.events import Acted, BoardDealt, Dropped, Event, Posted, Returned, Street, Verb
from rundown_engine.games import GAMES, Game, Limit
from rundown_engine.view import SeatView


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

    @classmethod
    def start(cls, game: Game, limit: Limit, big_blind: int, stacks: Sequence[int]) -> "Story":
        zeros, everyone = (0,) * len(stacks), (True,) * len(stacks)
        return cls(
            game, limit, big_blind, tuple(stacks), zeros, zeros, everyone, everyone, (None,) * len(stacks), zeros
        )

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
        return min(self.stacks[seat], max(self.bets) - self.bets[seat])

    def price(self, seat: int) -> float:
        """The call as a share of the pot that it plays for: a short stack cannot win what it does not match."""
        call = self.to_call(seat)
        matched = self.put_in[seat] + call
        return call / (self.antes + call + sum([min(amount, matched) for amount in self.put_in])) if call else 0

    def most_to(self, seat: int) -> int:
        """The largest bet that the seat could make and somebody could match."""
        deepest = max([self.stacks[other] + self.bets[other] for other in self.rivals(seat)], default=0)
        return min(self.stacks[seat] + self.bets[seat], deepest)

    def can_raise(self, seat: int) -> bool:
        capped = self.limit is Limit.FIXED and self.raises + (self.street is Street.PREFLOP) >= FIXED_LIMIT_CAP
        return not capped and self.most_to(seat) > max(self.bets)

    def raise_to(self, seat: int, pot_fraction: float) -> int:
        if self.limit is Limit.FIXED:
            step = self.big_blind * (2 if self.street >= Street.TURN else 1)
        else:
            step = max(self.big_blind, round(pot_fraction * (self.pot + self.to_call(seat))))
        return min(self.most_to(seat), max(self.bets) + step)

    def size_of(self, seat: int, to: int) -> float:
        """A bet or raise as a fraction of the pot after calling, counting only what somebody could match."""
        return max(0, min(to, self.most_to(seat)) - max(self.bets)) / max(1, self.pot + self.to_call(seat))

    def after_folding(self, seat: int) -> "Story":
        return self._replace(live=with_item(self.live, seat, False), due=with_item(self.due, seat, False))

    def after_calling(self, seat: int) -> "Story":
        return self.after(seat, self.bets[seat] + self.to_call(seat))

    def after(self, seat: int, to: int, *, raising: bool = True) -> "Story":
        """A check, call, bet or raise that brings the seat's bet to this."""
        added, current = to - self.bets[seat], max(self.bets)
        stacks = with_item(self.stacks, seat, self.stacks[seat] - added)
        due, raises, aggressor, behind_opener = self.due, self.raises, self.aggressor, self.behind_opener
        verb = Verb.CALL if added or (self.last[seat] is Verb.CALL and self.leader is not None) else Verb.CHECK
        if raising and to > current:
            behind_opener = behind_opener if raises else sum(due) - due[seat]
            due = tuple([live and stack > 0 for live, stack in zip(self.live, stacks, strict=True)])
            verb, raises, aggressor = Verb.RAISE if current else Verb.BET, raises + 1, seat
        return Story(
            *self[:3],
            stacks,
            with_item(self.bets, seat, to),
            with_item(self.put_in, seat, self.put_in[seat] + added),
            self.live,
            with_item(due, seat, False),
            with_item(self.last, seat, verb),
            with_item(self.levels, seat, raises),
            self.antes,
            self.street,
            raises,
            aggressor,
            self.leader,
            behind_opener,
        )

    def told(self, event: Event) -> "Story":
        match event:
            case Acted(seat, Verb.FOLD):
                return self.after_folding(seat)
            case Acted(seat, verb, added):
                return self.after(seat, self.bets[seat] + added, raising=verb in (Verb.BET, Verb.RAISE))
            case Posted(seat, kind, amount):
                story = self._paid(seat, amount, as_bet=kind.is_live)
                return story._replace(due=with_item(story.due, seat, story.stacks[seat] > 0))
            case Returned(seat, amount):
                return self._paid(seat, -amount, as_bet=True)
            case Dropped(amount):
                return self._replace(antes=self.antes + amount)
            case BoardDealt():
                zeros = (0,) * len(self.bets)
                due = tuple([live and stack > 0 for live, stack in zip(self.live, self.stacks, strict=True)])
                story = self._replace(street=event.street, bets=zeros, levels=zeros, due=due)
                last = (None,) * len(zeros) if event.street is Street.FLOP else self.last
                return story._replace(last=last, raises=0, aggressor=None, leader=self.aggressor)
        return self

    def _paid(self, seat: int, amount: int, *, as_bet: bool) -> "Story":
        story = self._replace(stacks=with_item(self.stacks, seat, self.stacks[seat] - amount))
        if not as_bet:
            return story._replace(antes=self.antes + amount)
        bets, put_in = (with_item(chips, seat, chips[seat] + amount) for chips in (self.bets, self.put_in))
        return story._replace(bets=bets, put_in=put_in)


class Move(NamedTuple):
    """An action, and the story just before it."""

    story: Story
    seat: int
    verb: Verb
    size: float
    """Of a bet or raise, as a fraction of the pot."""

    @property
    def is_push(self) -> bool:
        return self.verb in (Verb.BET, Verb.RAISE)


def follow(story: Story, log: Iterable[Event]) -> tuple[list[Move], Story]:
    moves = []
    for event in log:
        if isinstance(event, Acted):
            size = story.size_of(event.seat, story.bets[event.seat] + event.added)
            moves.append(Move(story, event.seat, event.verb, size))
        story = story.told(event)
    return moves, story


def story_of(view: SeatView) -> tuple[list[Move], Story]:
    """The actions so far, and where they have led."""
    stacks = list(view.stacks)
    for seat, amount in _payments(view.log):
        stacks[seat] += amount
    return follow(Story.start(GAMES[view.game], view.limit, view.big_blind, stacks), view.log)


def _payments(log: Iterable[Event]) -> Iterator[tuple[int, int]]:
    for event in log:
        if isinstance(event, Acted):
            yield event.seat, event.added
        elif isinstance(event, Posted | Returned):
            yield event.seat, event.amount if isinstance(event, Posted) else -event.amount
