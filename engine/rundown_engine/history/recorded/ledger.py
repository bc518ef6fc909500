"""Following a recorded hand's chips and cards up to the showdown, as the events that our table would show."""

from collections.abc import Sequence
from decimal import Decimal
from operator import attrgetter

from rundown_engine.cards import UNKNOWN, Cards, cards_text
from rundown_engine.events import (
    Acted,
    BoardDealt,
    Collected,
    Dropped,
    Event,
    Forced,
    HoleDealt,
    Mucked,
    Posted,
    Pot,
    Returned,
    Shown,
    Verb,
)
from rundown_engine.history.recorded.boards import CARDS_BEFORE, Dealing
from rundown_engine.history.recorded.seating import private_cards
from rundown_engine.history.recorded.transcript import Bet, Deal, InconsistentError, Post, Reveal, Seated, Transcript
from rundown_engine.pots import Stake, form_pots


class Ledger:
    """Without `returns`, a bet that nobody matched stays in the pot."""

    def __init__(self, transcript: Transcript, players: Sequence[Seated], unit: Decimal, *, returns: bool) -> None:
        self.transcript, self.unit, self._returns = transcript, unit, returns
        self.names = tuple(player.name for player in players)
        self.starts = tuple(self.chips(player.stack) for player in players)
        self.big_blind, self.cap = self.chips(transcript.big_blind), self.chips(transcript.cap)
        self.holes = private_cards(transcript, self.names)
        self.stacks = list(self.starts)
        self.live = [True] * len(players)
        self.returned = [0] * len(players)
        self.stakes = [Stake(0, 0, False)] * len(players)
        self.pots: tuple[Pot, ...] = ()
        self.boards: list[Cards] = [()]
        self.shown: list[int] = []
        self.log: list[Event] = []
        self.after_awards: list[Event] = []
        """Cards that were shown for no pot."""
        self.ran_out = False
        """Whether cards were dealt after the betting had ended."""
        self.dealing = Dealing(transcript)
        self._bets = [0] * len(players)
        self._have_acted: set[int] = set()
        self._seen: set[int] = set()

    def chips(self, amount: Decimal) -> int:
        return int(amount / self.unit)

    def text(self, chips: int) -> str:
        return f"{chips * self.unit:,f}"

    def follow(self) -> None:
        transcript = self.transcript
        for post in self._with_antes_matched(transcript.posts) if self._returns else transcript.posts:
            self._post(post)
        if transcript.dropped:
            self.log.append(Dropped(self.chips(transcript.dropped)))
        for seat, hole in enumerate(self.holes):
            self._see(hole)
            self.log.append(HoleDealt(seat, hole))
        for step in self.dealing.during_betting:
            if isinstance(step, Bet):
                if self.dealing.untold and self._round_is_over():
                    self._next_round(self.dealing.next_untold(self.boards[0]))
                self._bet(step)
            elif isinstance(step, Deal) and not step.run:
                while untold := self.dealing.next_untold(self.boards[0], before=step.street):
                    self._next_round(untold)
                self._next_round(step)
            elif isinstance(step, Deal):
                self._deal(step)
        self._close_round()
        self._run_out()

    def _with_antes_matched(self, posts: list[Post]) -> list[Post]:
        """Where the antes put all the others all-in, the part of the largest that nobody matched goes back."""
        antes = sorted((post for post in posts if post.kind is Forced.ANTE), key=attrgetter("amount"))
        if len(antes) != len(self.names) or antes[-2].amount == antes[-1].amount:
            return posts
        *others, largest = antes
        seat = self.names.index(largest.name)
        if self.chips(largest.amount) > self.starts[seat] or any(
            self.chips(post.amount) != self.starts[self.names.index(post.name)] for post in others
        ):
            return posts
        self.returned[seat] += self.chips(largest.amount - others[-1].amount)
        return [post._replace(amount=others[-1].amount) if post is largest else post for post in posts]

    def _round_is_over(self) -> bool:
        able = [seat for seat, live in enumerate(self.live) if live and self._behind(seat)]
        return len(able) > 1 and all(seat in self._have_acted and self._bets[seat] == max(self._bets) for seat in able)

    def _next_round(self, deal: Deal | None) -> None:
        if deal:
            self._close_round()
            self._deal(deal)
            self._have_acted.clear()

    def _take(self, seat: int, chips: int) -> None:
        if chips > self.stacks[seat]:
            left = self.text(self.stacks[seat])
            raise InconsistentError(f"{self.names[seat]} puts in {self.text(chips)} with only {left} left")
        self.stacks[seat] -= chips

    def _post(self, post: Post) -> None:
        seat, chips = self.names.index(post.name), self.chips(post.amount)
        dead = max(0, chips - self.big_blind) if post.kind is Forced.BIG_BLIND else 0
        for kind, amount in ((Forced.DEAD_BLIND, dead), (post.kind, chips - dead)):
            if not amount:
                continue
            self._take(seat, amount)
            self.log.append(Posted(seat, kind, amount, not self.stacks[seat]))
            if kind.is_live:
                self._bets[seat] += amount
            else:
                self.stakes[seat] = Stake(self.stakes[seat].dead + amount, 0, not self.stacks[seat])

    def _behind(self, seat: int) -> int:
        """What a seat could still bet."""
        stack = self.stacks[seat]
        return max(0, min(stack, self.cap - (self.starts[seat] - stack))) if self.cap else stack

    def _bet(self, step: Bet) -> None:
        seat, verb, name = self.names.index(step.name), step.verb, step.name
        if not self.live[seat]:
            if verb is Verb.FOLD:
                return
            raise InconsistentError(f"{name} acts after folding, or after leaving a bet unanswered")
        if len(self.boards) != self.dealing.side_by_side and self.boards[0]:
            raise InconsistentError("there is betting on a second run of the board")
        bet, current = self._bets[seat], max(self._bets)
        added = self.chips(step.amount) - (bet if verb is Verb.RAISE else 0)
        # After a short big blind, the price may still be a full one.
        prices = (current, current if self.boards[0] else max(current, self.big_blind))
        is_short = 0 <= added >= self._behind(seat) and bet + added < prices[1]
        if verb is Verb.FOLD:
            if sum(self.live) == 1:
                return  # Everyone else has folded first, so the pot is already won.
            self.live[seat] = False
        elif verb in (Verb.BET, Verb.RAISE) and bet + added > current and not (current and bet + added in prices):
            verb = Verb.RAISE if current else Verb.BET
        elif bet + added in prices or is_short:
            verb = Verb.CALL if added else Verb.CHECK
        else:
            raise InconsistentError(f"{name} puts in {self.text(bet + added)} in all, facing {self.text(current)}")
        self._have_acted.add(seat)
        self._take(seat, added)
        self._bets[seat] += added
        self.log.append(Acted(seat, verb, added, bet + added, added > 0 and not self.stacks[seat], step.timed_out))

    def _close_round(self) -> None:
        bets = self._bets
        if self.pots and not any(bets):
            return
        highest_live = max(bet for bet, live in zip(bets, self.live, strict=True) if live)
        for seat, bet in enumerate(bets):
            # Someone who leaves the table may have no line for their fold.
            if self.live[seat] and bet < highest_live and self._behind(seat):
                self.fold_unasked(seat)
        second, top = sorted(bets)[-2:]
        if top > second and self._returns:
            seat = bets.index(top)
            bets[seat] = second
            self.stacks[seat] += top - second
            self.returned[seat] += top - second
            self.log.append(Returned(seat, top - second))
        self.stakes = [stake._replace(bet=stake.bet + bet) for stake, bet in zip(self.stakes, bets, strict=True)]
        self._bets = [0] * len(bets)
        main, *sides = form_pots(self.stakes, [self._behind(seat) for seat in range(len(bets))], self.live)
        self.pots = (Pot(main.amount + self.chips(self.transcript.dropped), main.seats), *sides)
        self.log.append(Collected(self.pots))

    def fold_unasked(self, seat: int) -> None:
        self.live[seat] = False
        self.log.append(Acted(seat, Verb.FOLD, 0, self._bets[seat], False))

    def _see(self, cards: Cards) -> None:
        for card in cards:
            if card in self._seen and card != UNKNOWN:
                raise InconsistentError(f"{card} is dealt twice")
            self._seen.add(card)

    def _deal(self, step: Deal) -> None:
        street, cards, run = step
        size = CARDS_BEFORE[street]
        if len(cards) != (1 if size else 3) or UNKNOWN in cards:
            raise InconsistentError(f"the {street.label.lower()} is given as [{cards_text(cards, ' ')}]")
        if run == len(self.boards) and len(self.boards[0]) >= size:
            if self.boards[0][size : size + len(cards)] == cards:
                return  # A street that the runs share.
            self.boards.append(self.boards[0][:size])
        if run >= len(self.boards) or len(self.boards[run]) != size:
            raise InconsistentError(f"the {street.label.lower()} is dealt out of order")
        self._see(cards)
        self.boards[run] += cards
        self.log.append(BoardDealt(street, cards, run, self.dealing.board_count(street)))

    def _run_out(self) -> None:
        """Sites list the hands of an all-in after the river, but the table turned them up first (P5)."""
        told: dict[int, Cards] = {}
        for step in self.transcript.steps:
            if isinstance(step, Reveal):
                seat = self.names.index(step.name)
                told[seat] = max(told.get(seat, ()), tuple(card for card in step.cards if card != UNKNOWN), key=len)
        size, contested = self.transcript.game.hole_size, sum(self.live) > 1
        deals = self.dealing.after_betting(self.boards[0], contested=contested)
        self.ran_out = bool(deals)
        showdown: list[Event] = []
        for seat, cards in told.items():
            event = Shown(seat, (*cards, *[UNKNOWN] * (size - len(cards))))
            if not (contested and self.live[seat]):
                self.after_awards += [event] if cards else []
            elif len(cards) == size:
                self.shown.append(seat)
                (self.log if deals else showdown).append(event)
            else:
                showdown += [event, Mucked(seat)] if cards else [Mucked(seat)]
        for deal in deals:
            self._deal(deal)
        self.log += showdown
        if len({len(board) for board in self.boards}) > 1:
            raise InconsistentError("its boards are not dealt equally far")
