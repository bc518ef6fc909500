"""A hand of poker as a value. Live play, replay and resume all go through `Hand.apply`."""

from collections.abc import Sequence
from enum import StrEnum
from operator import sub
from typing import NamedTuple

from rundown_engine import showdown
from rundown_engine.action_words import action_named
from rundown_engine.actions import (
    Action,
    BettingAction,
    Call,
    DealBoard,
    DealHole,
    Fold,
    Muck,
    Raise,
    Reply,
    RunTwice,
    Show,
    Split,
)
from rundown_engine.arranging import check_choice
from rundown_engine.betting import Round, Turn, from_fields, open_round, with_item
from rundown_engine.cards import UNKNOWN, Cards
from rundown_engine.errors import IllegalActionError
from rundown_engine.events import (
    STREET_BY_BOARD_SIZE,
    Arranged,
    Award,
    BoardDealt,
    Collected,
    Event,
    HoleDealt,
    Mucked,
    Pot,
    Raked,
    RunTwiceAgreed,
    Shown,
    Street,
    boards_in,
)
from rundown_engine.forced_bets import post_forced_bets
from rundown_engine.games import FLOP_SIZE, FULL_BOARD
from rundown_engine.hand_setup import Setup, Straddler
from rundown_engine.middle import Middle
from rundown_engine.pots import form_pots, rake_by_pot, with_more

_BETTING_ACTIONS = (Fold, Call, Raise)  # `isinstance` is quicker with a tuple than with the union.


class Phase(StrEnum):
    """What the hand is waiting for."""

    HOLE_CARDS = "private cards"
    ARRANGING = "splits"
    BETTING = "a bet"
    BOARD = "board cards"
    SHOWDOWN = "hands to be shown"
    FINISHED = "nothing"


# Python 3.11 is slow to look up an enum's member, and every action needs some of these.
_HOLE_CARDS, _ARRANGING, _BETTING, _BOARD, _SHOWDOWN, _FINISHED = Phase


class Hand(NamedTuple):
    """A hand so far. It never changes, and it holds no deck: the dealer's cards come in as actions.

    >>> from rundown_engine.notation import deal
    >>> hand = deal("omaha", stacks=[1000] * 4).play("pot")
    >>> hand.turn.call, hand.turn.min_to, hand.turn.max_to
    (35, 60, 120)
    """

    setup: Setup
    phase: Phase
    turn: Turn | None
    """The betting decision that is due, if one is."""
    round: Round
    middle: Middle
    actions: tuple[Action, ...]
    log: tuple[Event, ...]
    events_from: int

    @classmethod
    def start(cls, setup: Setup) -> "Hand":
        """A hand with its antes and blinds posted, waiting for private cards."""
        first_round, stakes, posted = post_forced_bets(setup)
        nothing: tuple[Cards, ...] = ((),) * len(stakes)
        middle = Middle(nothing, nothing, (), stakes, (), other_boards=((),) * (setup.boards - 1))
        return cls(setup, _HOLE_CARDS, None, first_round, middle, (), posted, 0)

    @property
    def events(self) -> tuple[Event, ...]:
        """What the last action brought about. `log` has everything since the start."""
        return self.log[self.events_from :]

    @property
    def finished(self) -> bool:
        return self.phase is _FINISHED

    @property
    def holes(self) -> tuple[Cards, ...]:
        return self.middle.holes

    @property
    def board(self) -> Cards:
        """The first of `boards`."""
        return self.middle.board

    @property
    def boards(self) -> tuple[Cards, ...]:
        """The game's own, or two on a double board (H3) and once the hand is run twice (H4). A site's may have more."""
        return boards_in(self.log, self.setup.boards)

    @property
    def next_board(self) -> int:
        """Which of `boards` the next `DealBoard` goes to."""
        return self.middle.next_board(side_by_side=self.setup.boards > 1)

    @property
    def can_run_twice(self) -> bool:
        """H4: from the end of the betting until the next board card. The hand does not wait for `RunTwice`."""
        return not self._why_not_twice()

    @property
    def street(self) -> Street:
        return STREET_BY_BOARD_SIZE[len(self.middle.board)]

    @property
    def stacks(self) -> tuple[int, ...]:
        return self.round.stacks

    @property
    def nets(self) -> tuple[int, ...]:
        return tuple(map(sub, self.round.stacks, self.setup.stacks))

    @property
    def awards(self) -> tuple[Award, ...]:
        return tuple(event for event in self.log if isinstance(event, Award))

    @property
    def rake(self) -> int:
        return sum(sum(event.by_pot) for event in self.log if isinstance(event, Raked))

    @property
    def to_arrange(self) -> tuple[int, ...]:
        """The live seats that have yet to arrange their cards. Where that follows the flops, none until then."""
        arranging = self.setup.game.arranging
        if not arranging or (arranging.after_the_flop and not all(self.middle.boards)):
            return ()
        return tuple(seat for seat, live in enumerate(self.round.live) if live and not self.middle.chosen[seat])

    @property
    def to_show(self) -> tuple[int, ...]:
        """Who has yet to show or muck, in the order of P4."""
        return self.middle.to_show or ()

    def playing_cards(self, seat: int) -> Cards:
        """A seat's private cards, in the order in which it arranged them once it has."""
        return self.middle.playing_cards(seat)

    def can_show(self, seat: int) -> bool:
        """False where a recorded hand leaves the seat's cards or its split unknown."""
        return UNKNOWN not in self.holes[seat] + self.middle.chosen[seat]

    def can_muck(self, seat: int) -> bool:
        """P4: only a hand that is beaten by those shown. P5: nobody, once no more betting was possible."""
        middle = self.middle
        if not middle.shown or seat not in self.to_show or self._all_in_showdown:
            return False
        if not self.can_show(seat) or middle.has_unknown_board_card:
            return False
        return not showdown.can_win(seat, middle.holding(self.setup.game, seat), dict(middle.shown), middle.pots)

    def apply(self, action: Action) -> "Hand":
        """The next hand, or an `IllegalActionError` that says which rule was broken."""
        turn = self.turn
        if turn and isinstance(action, _BETTING_ACTIONS) and action.seat == turn.seat:
            return self._bet(turn, action)
        if isinstance(action, DealBoard):
            return self._deal_board(action)
        if isinstance(action, RunTwice):
            return self._run_twice(action)
        if not 0 <= action.seat < len(self.round.stacks):
            raise IllegalActionError(f"there is no p{action.seat + 1} among {len(self.stacks)} players")
        if isinstance(action, DealHole):
            return self._deal_hole(action)
        if isinstance(action, Split):
            return self._split(action)
        if isinstance(action, Show):
            return self._show(action)
        if isinstance(action, Muck):
            return self._muck(action)
        if isinstance(action, Reply):
            raise IllegalActionError("only a table makes offers, so there is nothing to reply to")
        if turn:
            raise IllegalActionError(f"it is p{turn.seat + 1}'s turn, not p{action.seat + 1}'s (O3)", turn.allowed())
        raise self._not_now(f"p{action.seat + 1} cannot act")

    def play(self, text: str) -> "Hand":
        """Apply actions in the short notation, such as `"pot call fold"`.

        A word is `fold`, `check`, `call`, `pot`, an amount to raise to, `show`, `muck`, `twice` (H4), or cards. Cards
        are the next street of the board that is due, or while arranging the next seat's `Split`.
        """
        hand = self
        for word in text.split():
            to_split = hand.to_arrange[0] if hand.phase is _ARRANGING else None
            hand = hand.apply(action_named(word, hand.round, hand.turn, hand.to_show, to_split))
        return hand

    def with_straddle(self, straddler: Straddler) -> "Hand":
        """H1: the hand as if its setup had held the straddle, whose posting is its one new event."""
        if self.actions:
            raise IllegalActionError("a straddle is posted before the deal (H1)")
        hand = Hand.start(self.setup.with_straddle(straddler))
        return hand._replace(events_from=len(hand.log) - 1)

    def with_holes(self, holes: Sequence[Cards]) -> "Hand":
        """The hand after a `DealHole` for each seat in turn, without the hands between."""
        size = self.setup.game.hole_size
        if self.actions or len(holes) != len(self.holes) or set(map(len, holes)) != {size}:
            raise IllegalActionError(f"a deal gives {size} cards each to {len(self.holes)} players who have none")
        self.middle.check_new_cards(sum(holes, ()))
        seats, middle = range(len(holes)), from_fields(Middle, (tuple(holes), *self.middle[1:]))
        actions, log = tuple(map(DealHole, seats, holes)), (*self.log, *map(HoleDealt, seats, holes))
        return Hand(self.setup, self.phase, None, self.round, middle, actions, log, len(log) - 1)._after_the_deal()

    # Each action: check it, record it, then see what the hand waits for next.

    def _deal_hole(self, action: DealHole) -> "Hand":
        if self.phase is not _HOLE_CARDS or self.middle.holes[action.seat]:
            raise IllegalActionError(f"p{action.seat + 1} already has private cards")
        if len(action.cards) != (size := self.setup.game.hole_size):
            raise _miscounted(f"a player's {self.setup.game.label} hand", size, action.cards)
        self.middle.check_new_cards(action.cards)
        holes = with_item(self.middle.holes, action.seat, action.cards)
        middle = from_fields(Middle, (holes, *self.middle[1:]))
        hand = self._record(action, HoleDealt(action.seat, action.cards), self.round, middle)
        return hand._after_the_deal() if all(holes) else hand

    def _split(self, action: Split) -> "Hand":
        seat, game = action.seat, self.setup.game
        if not game.arranging:
            raise IllegalActionError(f"cards are not split in {game.label}")
        if self.middle.chosen[seat]:
            raise IllegalActionError(f"p{seat + 1} has already split, and a split is final (S1, X2)")
        if self.phase is not _ARRANGING or seat not in self.to_arrange:
            raise self._not_now(f"p{seat + 1} cannot split")
        check_choice(game, seat, self.holes[seat], action.cards)
        middle = self.middle._replace(chosen=with_item(self.middle.chosen, seat, action.cards))
        hand = self._record(action, Arranged(seat, action.cards, action.by), self.round, middle)
        if hand.to_arrange:
            return hand
        if middle.board:
            return hand._betting_from(0)
        return hand._between_rounds() if middle.pots else hand._betting_from(self.setup.first_to_act)

    def _bet(self, turn: Turn, action: BettingAction) -> "Hand":
        setup, phase, _, before, middle, actions, log, _ = self
        after, event = before.after(turn, action)
        next_turn = after.turn_from(turn.seat + 1)
        hand = from_fields(Hand, (setup, phase, next_turn, after, middle, (*actions, action), (*log, event), len(log)))
        return hand if next_turn else hand._collect()

    def _deal_board(self, action: DealBoard) -> "Hand":
        # A recorded run-out may come before its hands are shown.
        setup, phase, _, last, middle, _, _, _ = self
        if (phase is not _BOARD and phase is not _SHOWDOWN) or middle.is_dealt_out:
            raise self._not_now("no board card can be dealt")
        run, boards = self.next_board if middle.other_boards else 0, middle.boards
        size = 1 if boards[run] else FLOP_SIZE
        street = STREET_BY_BOARD_SIZE[len(boards[run]) + size]
        if len(action.cards) != size:
            raise _miscounted(f"the {street.label.lower()}", size, action.cards)
        middle.check_new_cards(action.cards)
        middle = middle.with_board(run, boards[run] + action.cards)
        event = BoardDealt(street, action.cards, run, len(boards))
        if middle.to_show is not None:
            return self._record(action, event, last, middle)._showing()
        if run < len(boards) - 1:  # H3: betting waits until every board has this street.
            return self._record(action, event, last, middle)
        opened = open_round(setup, street, last.stacks, last.bets, last.live, last.pot)
        hand = self._record(action, event, opened, middle)
        return hand._waiting_for(_ARRANGING) if setup.game.arranging and hand.to_arrange else hand._betting_from(0)

    def _run_twice(self, action: RunTwice) -> "Hand":
        if reason := self._why_not_twice():
            raise IllegalActionError(f"the hand cannot be run twice: {reason} (H4)")
        agreed = tuple(RunTwiceAgreed(seat) for seat, live in enumerate(self.round.live) if live)
        middle = self.middle._replace(other_boards=(self.board,))
        return self._replace(
            middle=middle, actions=(*self.actions, action), log=self.log + agreed, events_from=len(self.log)
        )

    def _why_not_twice(self) -> str:
        if self.finished:
            return "it is over"
        if reason := self.middle.why_no_second_run(self.setup.game):
            return reason
        last = next(action for action in reversed(self.actions) if not isinstance(action, Show | Muck))
        return "the dealer has begun to run it once" if isinstance(last, DealBoard) else ""

    def _show(self, action: Show) -> "Hand":
        seat = action.seat
        event = Shown(seat, self.playing_cards(seat))
        if self.finished and all(seat != other for other, _ in self.middle.shown):
            # Anyone may show once the hand is over; it changes nothing.
            middle = self.middle._replace(shown=(*self.middle.shown, (seat, ())))
            return self._record(action, event, self.round, middle)
        if seat not in self.to_show:
            raise self._not_now(f"p{seat + 1} cannot show")
        if not self.can_show(seat):
            raise IllegalActionError(f"p{seat + 1} cannot show cards that are unknown")
        shown = (*self.middle.shown, (seat, self.middle.holding(self.setup.game, seat)))
        middle = self.middle.with_showing(_without(self.to_show, seat), shown)
        return self._record(action, event, self.round, middle)._showing()

    def _muck(self, action: Muck) -> "Hand":
        seat = action.seat
        if seat not in self.to_show:
            raise self._not_now(f"p{seat + 1} cannot muck")
        if not (action.forfeit or self.can_muck(seat)):
            raise IllegalActionError(f"p{seat + 1} must show: the hand is all-in (P5) or can still win (P4)")
        # A pot that everyone else has given up stays with its last player.
        pots = tuple(Pot(pot.amount, _without(pot.seats, seat) or pot.seats) for pot in self.middle.pots)
        after = self.round._replace(live=with_item(self.round.live, seat, False))
        middle = self.middle._replace(to_show=_without(self.to_show, seat), pots=pots)
        hand = self._record(action, Mucked(seat), after, middle)
        return hand._pay() if sum(after.live) == 1 else hand._showing()

    # What follows from an action.

    def _after_the_deal(self) -> "Hand":
        if self.to_arrange and not self.setup.house.bet_before_arranging:
            return self._waiting_for(_ARRANGING)
        return self._betting_from(self.setup.first_to_act)

    def _betting_from(self, seat: int) -> "Hand":
        turn = self.round.turn_from(seat)
        return self._waiting_for(_BETTING, turn) if turn else self._collect()

    def _collect(self) -> "Hand":
        setup, phase, _, last, middle, actions, log, events_from = self
        holes, chosen, board, stakes, pots, _, _, other_boards = middle
        stacks, bets, pot = last.stacks, last.bets, last.pot
        if returned := last.unmatched():
            stacks = with_item(stacks, returned.seat, stacks[returned.seat] + returned.amount)
            bets = with_item(bets, returned.seat, bets[returned.seat] - returned.amount)
            pot -= returned.amount
            log += (returned,)
        if any(bets):
            stakes = tuple(map(with_more, stakes, bets))
        formed = form_pots(stakes, stacks, last.live)
        if formed != pots:
            log += (Collected(formed),)
        after = last.with_chips(stacks, (0,) * len(bets), pot)
        middle = from_fields(Middle, (holes, chosen, board, stakes, formed, None, (), other_boards))
        return from_fields(Hand, (setup, phase, None, after, middle, actions, log, events_from))._between_rounds()

    def _between_rounds(self) -> "Hand":
        live, middle = self.round.live, self.middle
        if sum(live) == 1:
            return self._pay()
        if self.to_arrange:
            return self._waiting_for(_ARRANGING)
        # X2: a player who is all-in still arranges on the flops, before any hand is turned up.
        arranging = self.setup.game.arranging
        must_see_flops = arranging and arranging.after_the_flop and not middle.board
        if must_see_flops or (len(middle.board) < FULL_BOARD and self.round.can_go_on):
            return self._waiting_for(_BOARD)
        first = (self.round.aggressor or 0) if len(middle.board) == FULL_BOARD else 0
        order = tuple([seat for seat in (*range(first, len(live)), *range(first)) if live[seat]])
        return self._replace(middle=middle.with_showing(order, middle.shown), phase=_SHOWDOWN)

    def _showing(self) -> "Hand":
        if not self.to_show and not self.middle.is_dealt_out:
            return self._waiting_for(_BOARD)
        # With an unknown card on the board, nobody can say who won.
        undecided = self.to_show or self.middle.has_unknown_board_card
        return self._waiting_for(_SHOWDOWN) if undecided else self._pay()

    def _pay(self) -> "Hand":
        setup, _, _, last, middle, actions, log, events_from = self
        pots = middle.pots
        rake = rake_by_pot(setup.rake, pots) if setup.rake and middle.board else (0,) * len(pots)
        if any(rake):
            log += (Raked(rake),)
        # Hands turned up before the river are ranked only now.
        shown = {seat: holding or middle.holding(setup.game, seat) for seat, holding in middle.shown}
        before_mucks = next(event.pots for event in reversed(log) if isinstance(event, Collected)) if shown else pots
        awards = showdown.settle(setup, pots, before_mucks, rake, shown, 1 + len(middle.other_boards))
        stacks = list(last.stacks)
        for award in awards:
            stacks[award.seat] += award.amount
        after, middle = last.with_chips(tuple(stacks), last.bets, 0), middle.with_showing((), middle.shown)
        return from_fields(Hand, (setup, _FINISHED, None, after, middle, actions, (*log, *awards), events_from))

    def _record(self, action: Action, event: Event, after: Round, middle: Middle) -> "Hand":
        setup, phase, _, _, _, actions, log, _ = self
        return from_fields(Hand, (setup, phase, None, after, middle, (*actions, action), (*log, event), len(log)))

    def _waiting_for(self, phase: Phase, turn: Turn | None = None) -> "Hand":
        return from_fields(Hand, (self.setup, phase, turn, *self[3:]))

    @property
    def _all_in_showdown(self) -> bool:
        # A muck can leave one live player with chips, but it also proves that the showdown was an ordinary one.
        return not self.round.can_go_on and not any(isinstance(event, Mucked) for event in self.log)

    def _not_now(self, refusal: str) -> IllegalActionError:
        if self.finished:
            return IllegalActionError(f"{refusal}: the hand is over")
        if self.turn:
            return IllegalActionError(f"{refusal}: it is p{self.turn.seat + 1}'s turn to act", self.turn.allowed())
        return IllegalActionError(f"{refusal}: the hand is waiting for {self.phase}")


def _miscounted(what: str, expected: int, cards: Cards) -> IllegalActionError:
    return IllegalActionError(f"{what} is {expected} {'card' if expected == 1 else 'cards'}, not {len(cards)}")


def _without(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return tuple([other for other in seats if other != seat])
