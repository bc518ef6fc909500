"""One stretch of a match, played in one process. Bots meet as strangers at its start and learn as it goes on."""

import random
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any

import numpy as np

from rundown_bots.arena.classic.pool import ranked_holdings
from rundown_bots.arena.classic.reads import Read
from rundown_bots.arena.classic.watching import watch
from rundown_bots.arena.entrants import CLASSIC, Entrant, OwnBot, SeatedBot, cause
from rundown_bots.arena.luck import card_luck
from rundown_bots.odds.all_in import expected_nets
from rundown_bots.odds.ranking.grid import warm_up
from rundown_bots.play.bot import Bot
from rundown_bots.play.learning import learn_from, summaries
from rundown_bots.play.tendencies import Tendencies
from rundown_bots.strategy.pools import starting_pool
from rundown_engine.actions import Action, Muck, Split
from rundown_engine.cards import Cards, cards_text, parse_cards
from rundown_engine.dealer import dealt_on, randomness, shuffled
from rundown_engine.errors import InvalidInputError, RundownError, check_whole_number, member_named
from rundown_engine.events import Acted, BoardDealt, Verb
from rundown_engine.games import Limit, game_named
from rundown_engine.hand import Hand, Phase
from rundown_engine.hand_setup import Setup, standard_setup
from rundown_engine.view import SeatView, action_for, as_seen, view_of

SMALL_BLIND, BIG_BLIND = 5, 10
DEEPEST_STACK = 100_000


@dataclass(frozen=True, slots=True)
class Terms:
    bots: tuple[str, ...]
    game: str = "omaha"
    limit: Limit | None = None
    stack: int = 100
    """In big blinds."""
    seed: int = 0
    keeps_hands: bool = False
    boards: int = 1
    bomb_ante: int = 0
    """In big blinds. Above 0, every hand is a bomb pot."""
    less_luck: bool = False
    """Takes the luck of the board cards out, and gives a seat the same random numbers in each hand of a set."""

    def __post_init__(self) -> None:
        check_whole_number("a stack in big blinds", self.stack, 1, DEEPEST_STACK)
        check_whole_number("a bomb pot's ante in big blinds", self.bomb_ante, 0, DEEPEST_STACK)
        if CLASSIC in self.bots and (game := game_named(self.game)).boards > 1:
            raise InvalidInputError(f"{CLASSIC} plays as expert did in 0.1.0, which had no {game.label}")

    @property
    def setup(self) -> Setup:
        game, stacks = game_named(self.game), (self.stack * BIG_BLIND,) * len(self.bots)
        limit, ante = member_named(Limit, self.limit or game.default_limit, "a limit"), self.bomb_ante * BIG_BLIND
        return standard_setup(game, limit, stacks, SMALL_BLIND, BIG_BLIND, bomb_ante=ante, boards=self.boards)


@dataclass(slots=True)
class BotTally:
    """Of one bot."""

    nets: list[float] = field(default_factory=list)
    """In chips, for each set: one deal, played once from every seat."""
    entered: int = 0
    raised: int = 0
    decisions: int = 0
    seconds: float = 0


@dataclass(frozen=True, slots=True)
class ArenaHand:
    bots: tuple[int, ...]
    """Which entrant sat in each seat."""
    actions: tuple[Action, ...]
    habits: tuple[str, ...]


def play_block(terms: Terms, sets: range, on_set: Callable[[], None]) -> tuple[list[BotTally], list[ArenaHand]]:
    # A user's bot may print, and may draw from either library's shared generator.
    with redirect_stdout(sys.stderr):
        seed = randomness(terms.seed, f"block {sets.start}").getrandbits(32)
        random.seed(seed)
        np.random.seed(seed)
        block = _Block(terms)
        for number in sets:
            block.play_set(number)
            on_set()
    return block.tallies, block.played


class _Block:
    def __init__(self, terms: Terms) -> None:
        self._terms, self._setup = terms, terms.setup
        self._entrants = [Entrant(name) for name in terms.bots]
        self._known = [Tendencies() for _ in terms.bots]
        self._classic_reads = [Read() for _ in terms.bots]
        # Tendencies are learnt only of players whom another bot exploits, or whose hands are saved.
        learners = {bot for bot, entrant in enumerate(self._entrants) if entrant.uses_tendencies}
        self._studied = {bot for bot in range(len(terms.bots)) if terms.keeps_hands or learners - {bot}}
        self.tallies = [BotTally() for _ in terms.bots]
        self.played: list[ArenaHand] = []
        warm_up(self._setup.game)
        if self._setup.game.boards == 1:
            ranked_holdings(self._setup.game)
            starting_pool(self._setup.game, self._setup.boards).described(((),) * self._setup.boards)

    def play_set(self, number: int) -> None:
        count, rng = len(self._entrants), randomness(self._terms.seed, f"set {number}")
        deck = shuffled(rng)
        # Who sits next to whom changes from set to set, so that nobody always has position on the weakest.
        ring = rng.sample(range(count), count)
        for tally in self.tallies:
            tally.nets.append(0)
        for turn in range(count):
            bots = tuple(ring[turn:] + ring[:turn])
            if self._terms.less_luck:
                rng = randomness(self._terms.seed, f"seats {number}")
            hand = self._play_hand(bots, deck, rng, number * count + turn + 1)
            self._count(hand, bots)
            if self._terms.less_luck:
                for bot, luck in zip(bots, card_luck(hand, rng.getrandbits(32)), strict=True):
                    self.tallies[bot].nets[-1] -= luck

    def _play_hand(self, bots: tuple[int, ...], deck: Cards, rng: random.Random, number: int) -> Hand:
        known, reads = [self._known[bot] for bot in bots], [self._classic_reads[bot] for bot in bots]
        entrants = [self._entrants[bot] for bot in bots]
        players = [entrant.seated(rng.getrandbits(63), known, reads) for entrant in entrants]
        hand = dealt_on(Hand.start(self._setup), deck)
        while not hand.finished:
            if hand.phase is Phase.SHOWDOWN:
                hand = hand.apply(Muck(hand.to_show[0]))
            else:
                seat = hand.turn.seat if hand.turn else hand.to_arrange[0]
                hand = self._decide(hand, seat, bots[seat], players[seat], number)
            hand = dealt_on(hand, deck)
        if self._terms.keeps_hands:
            self.played.append(ArenaHand(bots, hand.actions, summaries(known)))
        seen = as_seen(hand)
        if self._studied:
            learn_from(seen, {seat: known[seat] for seat, bot in enumerate(bots) if bot in self._studied})
        if any(entrant.is_classic for entrant in entrants):
            watch(seen, reads)
        return hand

    def _decide(self, hand: Hand, seat: int, bot: int, player: SeatedBot, number: int) -> Hand:
        view, name, tally = view_of(hand, seat), self._entrants[bot].name, self.tallies[bot]
        began = time.perf_counter()
        try:
            answer = player.act(view) if hand.turn else _choice_of(player, view)
        except (Exception, SystemExit) as error:
            raise InvalidInputError(f"{name} failed {_spot(view, number)}: {cause(error, name)}") from None
        tally.seconds += time.perf_counter() - began
        tally.decisions += 1
        try:
            if not hand.turn:
                return hand.apply(Split(seat, _cards_in(answer)))
            is_amount = isinstance(answer, Integral) and not isinstance(answer, bool)
            return hand.apply(action_for(seat, int(answer) if is_amount else answer))  # type: ignore[call-overload]
        except RundownError as error:
            raise InvalidInputError(f"{name} answered {answer!r} {_spot(view, number)}: {error}") from None

    def _count(self, hand: Hand, bots: tuple[int, ...]) -> None:
        verbs: list[set[Verb]] = [set() for _ in bots]
        for event in hand.log:
            if isinstance(event, BoardDealt):
                break
            if isinstance(event, Acted):
                verbs[event.seat].add(event.verb)
        for bot, net, done in zip(bots, expected_nets(hand) or hand.nets, verbs, strict=True):
            tally = self.tallies[bot]
            tally.nets[-1] += net
            tally.entered += bool(done & {Verb.CALL, Verb.RAISE})
            tally.raised += Verb.RAISE in done


def _choice_of(player: SeatedBot, view: SeatView) -> object:
    return (
        player.arrange(view)
        if game_named(view.game).boards > 1 and isinstance(player, Bot | OwnBot)
        else player.split(view)
    )


def _cards_in(answer: Any) -> Cards:
    try:
        return parse_cards(answer if isinstance(answer, str) else "".join(map(str, answer)))
    except TypeError:
        raise InvalidInputError("a split is two of its cards, and an arrangement all twelve") from None


def _spot(view: SeatView, number: int) -> str:
    board = f"on {' / '.join(map(cards_text, view.boards))}" if view.board else "before the flop"
    return (
        f"in hand {number}, holding {cards_text(view.hole)} in the {view.position} {board}, with {view.to_call} to call"
    )
