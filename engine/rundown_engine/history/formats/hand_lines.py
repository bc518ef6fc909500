"""Turning a hand's lines into a transcript, by a site's grammar."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Any

from rundown_engine.cards import UNKNOWN, Cards, parse_cards
from rundown_engine.errors import InvalidInputError
from rundown_engine.events import Forced, Street, Verb
from rundown_engine.history.currencies import CURRENCY_SIGN
from rundown_engine.history.formats.hand_parts import Numbered
from rundown_engine.history.formats.limits import check_actions
from rundown_engine.history.origin import Payout, PayoutKind
from rundown_engine.history.record import HandRecord
from rundown_engine.history.recorded import gaps
from rundown_engine.history.recorded.replay import replay
from rundown_engine.history.recorded.seating import MOST_CHAIRS
from rundown_engine.history.recorded.transcript import (
    ZERO,
    Bet,
    Deal,
    InconsistentError,
    Post,
    Reveal,
    Seated,
    SidePayment,
    Transcript,
    Win,
)

RUNS = ("FIRST", "SECOND", "THIRD")
CARDS = r"\[(?P<cards>[^]]*)\]"

Line = re.Match[str]
Rule = tuple[str, Callable[[Any, str, Line], None] | None]
"""A pattern, and what to do with the player's name and the match. None passes the line over."""

_LONGEST_NAME = 80
_LINES_OF_A_USUAL_HAND = 100
_UNKNOWN_CARDS = {"X", "x", "XX", "Xx", "xX", "xx", "*", "**", "_", "__"}
_CHAT = re.compile(r'.* said, ".*"')
_SUM_OF_MONEY = re.compile(rf"{CURRENCY_SIGN} ?\d|\d ?{CURRENCY_SIGN}")
_MONEY = re.compile(
    rf"{_SUM_OF_MONEY.pattern}|[\[(] ?\d|(?i:\b(?:posts?|bets?|calls?|raises?|all.?in|ante|blind)\b.*\d)"
)
_BESIDE_THE_POT = re.compile(r"(?i)insur|cash(?:e[ds])?.?out|compensation|bounty")


class Grammar:
    """A site's lines: those that start with a player's name and `after_name`, and the others. The first rule counts."""

    def __init__(self, after_name: str, of_players: Sequence[Rule], of_table: Sequence[Rule]) -> None:
        self._after_name, self._of_players, self._of_table = after_name, of_players, of_table

    # Compiled on first use, since most imports are of one site.

    @cached_property
    def after_name(self) -> re.Pattern[str]:
        return re.compile(self._after_name)

    @cached_property
    def of_players(self) -> list[tuple[re.Pattern[str], Any]]:
        return [(re.compile(f"(?:{self._after_name})(?:{pattern})"), handle) for pattern, handle in self._of_players]

    @cached_property
    def of_table(self) -> list[tuple[re.Pattern[str], Any]]:
        return [(re.compile(pattern), handle) for pattern, handle in self._of_table]


class HandLines:
    """Fills in a transcript line by line. The methods that take a name and a line are for a grammar's rules."""

    def __init__(
        self,
        transcript: Transcript,
        grammar: Grammar,
        amount: Callable[[str], Decimal],
        cards: Callable[[str], Cards] = parse_cards,
    ) -> None:
        self.transcript, self._grammar, self.amount, self.cards = transcript, grammar, amount, cards
        self.late_small_blinds: list[int] = []
        """The places among the posts of small blinds that may be dead or live."""
        self.first_board: Cards = ()
        self.run = 0
        """The board that wins are now told for."""
        self.summary_wins: list[Win] = []
        """Where a summary tells the wins a second time, or alone."""
        self.knows_its_phrases = True
        """If not, any line with money that is not understood may be a cash-out or a bounty."""
        self._names: list[str] = []
        self._payouts: list[Payout] = []
        self._not_understood: list[Numbered] = []
        self._timed_out = ""

    def follow(self, lines: Iterable[Numbered]) -> None:
        transcript = self.transcript
        for count, line in enumerate(lines):
            if not self.understand(line.text) and any(map(str.isdigit, line.text)):
                self._not_understood.append(line)
            if count >= _LINES_OF_A_USUAL_HAND:
                check_actions(len(transcript.steps) + len(transcript.posts) + len(transcript.known_cards))

    def understand(self, text: str) -> bool:
        """Names come first, so that one which looks like a line's own words stays a name."""
        if text.endswith('"') and _CHAT.fullmatch(text):
            return True
        if self.transcript.posts or self.transcript.steps or not text.startswith("Seat "):
            for name in self._names:
                if text.startswith(name) and self._understand_player(text, name):
                    return True
        for pattern, handle in self._grammar.of_table:
            if found := pattern.fullmatch(text):
                if handle:
                    handle(self, found["name"].strip() if "name" in pattern.groupindex else "", found)
                return True
        names = self._names + [text[: gap.start()] for gap in self._grammar.after_name.finditer(text, 0, _LONGEST_NAME)]
        return any(
            text.startswith(name) and self._could_be(name) and self._understand_player(text, name) for name in names
        )

    def _could_be(self, name: str) -> bool:
        """Whether the start of a line may be a player, with a seat or without. Chat has a colon."""
        return name in self._names or (bool(name) and ":" not in name and not self._starts_with_player(name))

    def _starts_with_player(self, text: str) -> bool:
        return any(text.startswith(name) and self._grammar.after_name.match(text, len(name)) for name in self._names)

    def _understand_player(self, text: str, name: str) -> bool:
        for pattern, handle in self._grammar.of_players:
            if found := pattern.fullmatch(text, len(name)):
                if handle:
                    handle(self, name, found)
                return True
        return False

    def record(self, other_readings: Callable[[Transcript], Iterable[Transcript]] = lambda _: ()) -> HandRecord:
        """A line that is not understood does no harm where the chips add up without it, if the sums can tell."""
        transcript = self.transcript
        if tourney := transcript.origin.tourney:
            transcript.origin = replace(transcript.origin, tourney=replace(tourney, payouts=tuple(self._payouts)))
        gaps.settle_game(transcript)
        own = [line for line in self._not_understood if self._starts_with_player(line.text)]
        with_money = [line for line in own if _MONEY.search(line.text)]
        if with_money and not (transcript.states_rake or transcript.total_pot or tourney):
            raise _not_understood(with_money[0], "it may move chips")
        if beside := next(filter(self._may_pay_beside_the_pot, own), None):
            raise _not_understood(beside, "it may be money that is paid beside the pot")
        try:
            return replay(self._readings(other_readings))
        except InconsistentError as error:
            if suspects := with_money or own or [line for line in self._not_understood if _MONEY.search(line.text)]:
                raise _not_understood(suspects[0], f"without it {error.cause}") from error
            raise

    def _may_pay_beside_the_pot(self, line: Numbered) -> bool:
        """The sums cannot show such money. Of a tournament's, only the user's own bounties and prizes matter."""
        name = next(filter(line.text.startswith, self._names))
        told = line.text.removeprefix(name)
        if not _SUM_OF_MONEY.search(told):
            return False
        if self.transcript.origin.tourney:
            return name == self.transcript.hero and not self.knows_its_phrases
        return not self.knows_its_phrases or bool(_BESIDE_THE_POT.search(told))

    def _readings(self, others: Callable[[Transcript], Iterable[Transcript]]) -> Iterator[Transcript]:
        readings = [self.transcript]
        if self.late_small_blinds:
            live = gaps.with_live_small_blinds(self.transcript, self.late_small_blinds)
            readings.insert(0 if self._is_only_out_of_order() else 1, live)
        yield from readings
        for reading in readings:
            yield from others(reading)

    def _is_only_out_of_order(self) -> bool:
        """Whether the one small blind was written after the big blind, by the player who sits before it."""
        posts, order = self.transcript.posts, [seat.name for seat in sorted(self.transcript.seats)]
        small, big = posts[self.late_small_blinds[0]], next((post for post in posts if post.kind.is_live), None)
        if big is None or big.name not in order or any(post.kind is Forced.SMALL_BLIND for post in posts):
            return False
        return order[order.index(big.name) - 1] == small.name and not gaps.live_posts(self.transcript, small.name)

    def add_seat(self, number: int, name: str, stack: Decimal) -> None:
        self.transcript.seats.append(Seated(number, name, stack))
        if len(self._names) <= MOST_CHAIRS:
            self._names = sorted([*self._names, name], key=len, reverse=True)

    def name_in_seat(self, number: int) -> str:
        return next((seat.name for seat in self.transcript.seats if seat.number == number), "")

    def add_post(self, name: str, kind: Forced, chips: Decimal) -> None:
        """A small blind after another blind is dead at most sites."""
        posts = self.transcript.posts
        if kind is Forced.SMALL_BLIND and any(post.kind.is_live for post in posts):
            self.late_small_blinds.append(len(posts))
            kind = Forced.DEAD_BLIND
        posts.append(Post(name, kind, chips))

    def add_bet(self, name: str, verb: Verb, chips: Decimal = ZERO) -> None:
        self.transcript.steps.append(Bet(name, verb, chips, self._timed_out == name and not chips))
        self._timed_out = ""

    def add_deal(self, street: Street, cards: Cards, run: int | None = None) -> None:
        """`cards` may repeat the earlier streets. A street that comes again unnumbered is the next board's."""
        if run is None:
            run = sum(isinstance(step, Deal) and step.street is street for step in self.transcript.steps)
        if street is Street.FLOP and len(cards) != 3:
            raise InconsistentError(f"the flop has {len(cards)} cards")
        if street is not Street.FLOP and len(cards) > street + 1:
            earlier, cards = cards[: street + 1], cards[street + 1 :]
            if not run:
                self._check_board(earlier, f"the {street.label.lower()} repeats")
                self.first_board += earlier[len(self.first_board) :]
        if not run:
            self.first_board += cards
            self.transcript.board = self.first_board
        self.transcript.steps.append(Deal(street, cards, run))

    def _check_board(self, board: Cards, told_by: str) -> None:
        shared = min(len(board), len(self.first_board))
        if set(board[:shared]) != set(self.first_board[:shared]):
            raise InconsistentError(f"{told_by} another board than was dealt")

    def add_win(self, name: str, chips: Decimal, run: int | None = None) -> None:
        if chips:
            self.transcript.wins.append(Win(name, chips, self.run if run is None else run))

    def add_side_payment(self, name: str, amount: Decimal, reason: str) -> None:
        if amount:
            self.transcript.side_payments.append(SidePayment(name, amount, reason))

    def add_payout(self, name: str, kind: PayoutKind, amount: Decimal, place: int = 0) -> None:
        self._payouts.append(Payout(name, kind, amount, place))

    def seat(self, name: str, line: Line) -> None:
        self.add_seat(int(line["seat"]), name, self.amount(line["amount"] or "0"))

    def button(self, _: str, line: Line) -> None:
        self.transcript.button = int(line["seat"])

    def ante(self, name: str, line: Line) -> None:
        self.add_post(name, Forced.ANTE, self.amount(line["amount"]))

    def small_blind(self, name: str, line: Line) -> None:
        self.add_post(name, Forced.SMALL_BLIND, self.amount(line["amount"]))

    def big_blind(self, name: str, line: Line) -> None:
        self.add_post(name, Forced.BIG_BLIND, self.amount(line["amount"]))

    def dead_blind(self, name: str, line: Line) -> None:
        self.add_post(name, Forced.DEAD_BLIND, self.amount(line["amount"]))

    def straddle(self, name: str, line: Line) -> None:
        self.add_post(name, Forced.STRADDLE, self.amount(line["amount"]))

    def extra_post(self, name: str, line: Line) -> None:
        """A post out of turn, whose size tells whether it is a small blind, a big one, or both."""
        chips = self.amount(line["amount"])
        blinds = [post.amount for post in self.transcript.posts if post.kind is Forced.BIG_BLIND]
        if chips:
            is_small = chips < (blinds[0] if blinds else self.transcript.big_blind)
            self.add_post(name, Forced.SMALL_BLIND if is_small else Forced.BIG_BLIND, chips)

    def dealt(self, name: str, line: Line) -> None:
        """Where a converter deals several players their cards, only the name Hero tells whose history it is."""
        if not self.transcript.posts and len(self.cards(line["cards"])) == 1:
            return  # The draw for the button.
        self.known(name, line)
        told = {known.name for known in self.transcript.known_cards if set(known.cards) != {UNKNOWN}}
        self.transcript.hero = told.pop() if len(told) == 1 else "Hero" if "Hero" in told else None

    def known(self, name: str, line: Line) -> None:
        if cards := self.cards(line["cards"]):
            self.transcript.known_cards.append(Reveal(name, cards))

    def fold(self, name: str, _: Line) -> None:
        self.add_bet(name, Verb.FOLD)

    def check(self, name: str, _: Line) -> None:
        self.add_bet(name, Verb.CHECK)

    def call(self, name: str, line: Line) -> None:
        self.add_bet(name, Verb.CALL, self.amount(line["amount"]))

    def add_chips(self, name: str, line: Line) -> None:
        """A bet, a raise or an all-in, given as the chips added."""
        self.add_bet(name, Verb.BET, self.amount(line["amount"]))

    def raise_to(self, name: str, line: Line) -> None:
        self.add_bet(name, Verb.RAISE, self.amount(line["amount"]))

    def time_out(self, name: str, _: Line) -> None:
        self._timed_out = name

    def street(self, _: str, line: Line) -> None:
        groups = re.findall(r"\[([^]]*)\]", line["cards"])
        cards = tuple(card for group in groups for card in self.cards(group))
        self.add_deal(Street[line["street"].upper()], cards, run_in(line))

    def summary_board(self, _: str, line: Line) -> None:
        board = self.cards(line["cards"])
        self._check_board(board, "its summary gives")
        self.transcript.board = self.first_board + board[len(self.first_board) :]

    def show(self, name: str, line: Line) -> None:
        self.transcript.steps.append(Reveal(name, self.cards(line["cards"])))

    def muck(self, name: str, line: Line) -> None:
        if line.groupdict().get("cards"):
            self.known(name, line)
        self.transcript.steps.append(Reveal(name, ()))

    def uncalled(self, name: str, line: Line) -> None:
        self.transcript.returned.append(Win(name, self.amount(line["amount"])))

    def win(self, name: str, line: Line) -> None:
        self.add_win(name, self.amount(line["amount"]), run_in(line))

    def drop(self, _: str, line: Line) -> None:
        self.transcript.dropped += self.amount(line["amount"])

    def remark(self, _: str, line: Line) -> None:
        self.transcript.remarks.append(line.string)


@lru_cache(maxsize=4096)
def cards_in(text: str) -> Cards:
    """For sites and converters that write an unknown card as `X` or `**`."""
    return parse_cards("".join("??" if word in _UNKNOWN_CARDS else word for word in text.split()))


def run_in(line: Line) -> int | None:
    """Which board a line's group `run` names, by a word or a digit."""
    run = line["run"] if "run" in line.re.groupindex else None
    if not run:
        return None
    return int(run) - 1 if run.isdecimal() else RUNS.index(run.upper())


def _not_understood(line: Numbered, consequence: str) -> InvalidInputError:
    return InvalidInputError(f"{line.text[:80]!r} is not understood (at line {line.number}), and {consequence}")
