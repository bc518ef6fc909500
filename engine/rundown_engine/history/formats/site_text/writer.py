"""Writing one hand as PokerStars would, for trackers and forums."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from decimal import Decimal
from functools import lru_cache
from zoneinfo import ZoneInfo

from rundown_engine.cards import UNKNOWN, Cards, cards_text
from rundown_engine.events import (
    Acted,
    Award,
    BoardDealt,
    CashedOut,
    Dropped,
    Forced,
    Mucked,
    PaidBesidePot,
    Posted,
    Returned,
    Shown,
    Street,
    Verb,
)
from rundown_engine.games import Limit
from rundown_engine.history.formats import signs
from rundown_engine.history.formats.hand_lines import RUNS
from rundown_engine.history.formats.settlement import (
    CannotHoldError,
    number_in_exports,
    paid_awards,
    with_distinct_names,
)
from rundown_engine.history.formats.site_text.header import LIMIT_NAMES, UNKNOWN_BUY_IN, game_name
from rundown_engine.history.formats.site_text.money import written
from rundown_engine.history.formats.zones import EASTERN
from rundown_engine.history.origin import GGPOKER, POKERSTARS, PayoutKind, Tourney, key_of, table_in_exports
from rundown_engine.history.record import HandRecord
from rundown_engine.history.recorded.replay import RAKE_WORKED_OUT
from rundown_engine.naming import made_name, ordinal

NAME = "PokerStars text"

_POSTS = {
    Forced.ANTE: "the ante",
    Forced.DEAD_BLIND: "small blind",
    Forced.SMALL_BLIND: "small blind",
    Forced.BIG_BLIND: "big blind",
    Forced.STRADDLE: "straddle",
}
_ALL_IN = " and is all-in"
_LONGEST_TEXT = 200
_UNDATED = datetime(2000, 1, 1, 12, tzinfo=UTC)


def write_hand(record: HandRecord) -> str:
    return "".join(f"{line}\n" for line in _Writer(with_plain_names(record)).lines())


def with_plain_names(record: HandRecord) -> HandRecord:
    return with_distinct_names(record, _one_line)


@lru_cache(maxsize=1024)
def _one_line(text: str) -> str:
    """Text that cannot pass for a line of this format's own, or for the start of another."""
    line = " ".join("".join(char if char.isprintable() else " " for char in text[:_LONGEST_TEXT]).split())
    line = re.sub(r'(?<=Hand|Game) ?#|\*\*\*|(?<=said), "', " ", line, flags=re.IGNORECASE).strip()
    every_sign = (*signs.READABLE.values(), *signs.UNREADABLE.values())
    if any(any(sign.found_in(f"{line}: ")) for sign in every_sign):
        return re.sub(r"\W+", "_", line)
    return line


def _buy_in(tourney: Tourney) -> str:
    if not tourney.buy_in:
        return UNKNOWN_BUY_IN if tourney.buy_in is None else "Freeroll"
    parts = "+".join(written(part, tourney.currency) for part in (tourney.buy_in, Decimal(0)))
    return f"{parts} {tourney.currency}".strip()


def _payout_lines(tourney: Tourney) -> Iterator[str]:
    for name, kind, amount, place in tourney.payouts:
        name, paid = _one_line(name), written(amount, tourney.currency)
        if kind is PayoutKind.BOUNTY:
            yield f"{name} wins the {paid} bounty for eliminating a player"
        elif kind is PayoutKind.REBUY:
            yield f"{name} re-buys and receives more chips for {paid}"
        else:
            finish = "wins the tournament" if place == 1 else f"finished the tournament in {ordinal(place)} place"
            yield f"{name} {finish} and received {paid}." if amount else f"{name} {finish}"


def _bracketed(cards: Cards) -> str:
    return f"[{cards_text((card for card in cards if card != UNKNOWN), ' ')}]"


class _Writer:
    def __init__(self, record: HandRecord) -> None:
        self.record, self.log = record, record.hand.log
        self.awards, self.pots = paid_awards(record, NAME)
        self.names = record.names
        self.runs = 1 + max((event.run for event in self.log if isinstance(event, BoardDealt)), default=0)
        if self.runs > len(RUNS):
            raise CannotHoldError(f"{NAME} cannot hold more than {len(RUNS)} boards; PHH can")
        self.boards: list[Cards] = [()] * self.runs
        self.folded: dict[int, Street] = {}
        self.shown = {event.seat: event.cards for event in self.log if isinstance(event, Shown)}
        self.cashed_out: dict[int, int] = {}
        for event in self.log:
            if isinstance(event, CashedOut):
                so_far = self.cashed_out.get(event.seat, self._won(event.seat))
                self.cashed_out[event.seat] = so_far + event.amount - event.instead_of

    def _sum(self, chips: int) -> str:
        return written(self.record.value(chips), self.record.origin.currency)

    def _won(self, seat: int) -> int:
        return sum(award.amount for award in self.awards if award.seat == seat)

    def lines(self) -> Iterator[str]:
        record = self.record
        yield self._header()
        play_money = "" if record.origin.currency or record.origin.tourney else "(Play Money) "
        table = _one_line(table_in_exports(record.origin))
        yield f"Table '{table}' {record.chair_count}-max {play_money}Seat #{record.chairs[-1] + 1} is the button"
        seats = [(*seat, "") for seat in zip(record.chairs, self.names, record.hand.setup.stacks, strict=True)]
        seats += [(chair, name, stack, " out of hand") for chair, name, stack in record.onlookers]
        for chair, name, stack, note in sorted(seats):
            yield f"Seat {chair + 1}: {name} ({self._sum(stack)} in chips){note}"
        yield from self._posts()
        yield "*** HOLE CARDS ***"
        if record.hero is not None and UNKNOWN not in record.hand.holes[record.hero]:
            yield f"Dealt to {self.names[record.hero]} {_bracketed(record.hand.holes[record.hero])}"
        yield from self._betting()
        yield from self._showdown()
        yield from self._remarks()
        yield from self._summary()

    def _remarks(self) -> Iterator[str]:
        """The site's own lines where they are in this format's words, and otherwise the same facts in them."""
        record, tourney = self.record, self.record.origin.tourney
        in_these_words = record.as_recorded and record.origin.site in (POKERSTARS, GGPOKER)
        remarks = record.as_recorded.remarks if record.as_recorded and in_these_words else ()
        if own := [remark for remark in remarks if remark != RAKE_WORKED_OUT]:
            yield from map(_one_line, own)
        elif tourney:
            yield from _payout_lines(tourney)

    def _header(self) -> str:
        record, setup, tourney = self.record, self.record.hand.setup, self.record.origin.tourney
        game = f"{game_name(setup.game)} {LIMIT_NAMES[setup.limit]}"
        fixed = setup.limit is Limit.FIXED
        stakes = "/".join(
            map(self._sum, (setup.min_bet, setup.big_bet) if fixed else (record.small_blind, setup.big_blind))
        )
        if record.as_recorded and record.as_recorded.cap:
            stakes += f" - {self._sum(record.as_recorded.cap)} Cap - "
        if tourney:
            number = tourney.id if tourney.id.isdecimal() else str(key_of(tourney.id))[:10]
            described = f"Tournament #{number}, {_buy_in(tourney)} {game} - Level I ({stakes})"
        else:
            described = f" {game} ({f'{stakes} {record.origin.currency}'.strip()})"
        time = (record.played_at or _UNDATED).astimezone(ZoneInfo(EASTERN))
        return f"PokerStars Hand #{number_in_exports(record, POKERSTARS)}: {described} - {time:%Y/%m/%d %H:%M:%S} ET"

    def _posts(self) -> Iterator[str]:
        """A dead small blind is told by coming after the big blind, or in one line with the player's own."""
        posts = [event for event in self.log if isinstance(event, Posted)]
        dead = {post.seat: post for post in posts if post.kind is Forced.DEAD_BLIND}
        for post in sorted(posts, key=lambda post: post.kind is Forced.DEAD_BLIND):
            what, amount, all_in = _POSTS[post.kind], post.amount, post.all_in
            if post.kind is Forced.BIG_BLIND and post.seat in dead and amount == self.record.hand.setup.big_blind:
                owed = dead.pop(post.seat)
                what, amount, all_in = "small & big blinds", amount + owed.amount, all_in or owed.all_in
            elif post.kind is Forced.DEAD_BLIND and post.seat not in dead:
                continue
            yield f"{self.names[post.seat]}: posts {what} {self._sum(amount)}{_ALL_IN if all_in else ''}"
        yield from (f"Cash Drop to Pot : total {self._sum(e.amount)}" for e in self.log if isinstance(e, Dropped))

    def _betting(self) -> Iterator[str]:
        setup = self.record.hand.setup
        current, street = max(*setup.blinds, *setup.posts), Street.PREFLOP
        deals = [event for event in self.log if isinstance(event, BoardDealt)]
        parting = min((deal.street for deal in deals if deal.run), default=Street.RIVER + 1)
        for event in self.log:
            if isinstance(event, Acted):
                if event.timed_out:
                    yield f"{self.names[event.seat]} has timed out"
                yield f"{self.names[event.seat]}: {self._act(event, current)}{_ALL_IN if event.all_in else ''}"
                current = max(current, event.to)
                if event.verb is Verb.FOLD:
                    self.folded[event.seat] = street
            elif isinstance(event, Returned):
                yield f"Uncalled bet ({self._sum(event.amount)}) returned to {self.names[event.seat]}"
            elif isinstance(event, BoardDealt):
                current, street = 0, event.street
                before = (self.boards[event.run] or self.boards[0])[: 0 if street is Street.FLOP else street + 1]
                self.boards[event.run] = before + event.cards
                run = f"{RUNS[event.run]} " if street >= parting else ""
                cards = " ".join(_bracketed(cards) for cards in (before, event.cards) if cards)
                yield f"*** {run}{street.name} *** {cards}"

    def _act(self, event: Acted, current: int) -> str:
        if event.verb is Verb.RAISE:
            return f"raises {self._sum(event.to - current)} to {self._sum(event.to)}"
        return f"{event.verb}s {self._sum(event.added)}" if event.added else f"{event.verb}s"

    def _hand_name(self, seat: int, run: int = 0) -> str:
        cards, board, halves = self.shown[seat], self.boards[run], self.record.hand.setup.game.halves
        if UNKNOWN in cards + board or not board:
            return ""
        names = [(half, made_name(half, made)) for half in halves if (made := half.best(cards, board))]
        if len(halves) == 1:
            return "".join(name for _, name in names)
        return "; ".join(f"{'LO' if half.low else 'HI'}: {name}" for half, name in names)

    def _showdown(self) -> Iterator[str]:
        contested = len(self.names) - len(self.folded) > 1
        for run in range(self.runs):
            if contested:
                yield f"*** {RUNS[run]} SHOW DOWN ***" if self.runs > 1 else "*** SHOW DOWN ***"
                yield from self._shows(run)
            for award in self.awards:
                if award.run == run and award.seat not in self.cashed_out:
                    yield f"{self.names[award.seat]} collected {self._sum(award.amount)} from {self._pot_name(award)}"
        if not contested:
            yield from self._shows(0)
        for seat, amount in self.cashed_out.items():
            yield f"{self.names[seat]} cashed out the hand for {self._sum(amount)}"
        for event in self.log:
            if isinstance(event, PaidBesidePot):
                paid = f"{'receives' if event.amount > 0 else 'pays'} {self._sum(abs(event.amount))}"
                yield f"{self.names[event.seat]} {paid} beside the pot for {_one_line(event.reason) or 'a side bet'}"

    def _shows(self, run: int) -> Iterator[str]:
        for event in self.log:
            if isinstance(event, Shown):
                name = self._hand_name(event.seat, run)
                yield f"{self.names[event.seat]}: shows {_bracketed(event.cards)}" + (f" ({name})" if name else "")
            elif isinstance(event, Mucked) and not run:
                yield f"{self.names[event.seat]}: mucks hand"

    def _pot_name(self, award: Award) -> str:
        if len(self.pots) == 1 or not award.pot:
            return "pot" if len(self.pots) == 1 else "main pot"
        return "side pot" if len(self.pots) == 2 else f"side pot-{award.pot}"

    def _summary(self) -> Iterator[str]:
        record = self.record
        yield "*** SUMMARY ***"
        paid = [sum(award.amount for award in self.awards if award.pot == pot) for pot in range(len(self.pots))]
        sides = [f"Side pot{f'-{pot}' if len(paid) > 2 else ''} {self._sum(paid[pot])}." for pot in range(1, len(paid))]
        pots = f" Main pot {self._sum(paid[0])}. {' '.join(sides)}" if sides else ""
        taken = {"Rake": record.value(sum(self.pots) - sum(paid)) - sum(record.fees.values()), **record.fees}
        fees = "".join(f" | {_one_line(kind)} {written(fee, record.origin.currency)}" for kind, fee in taken.items())
        yield f"Total pot {self._sum(sum(self.pots))}{pots}{fees}"
        if self.runs > 1:
            times = "twice" if self.runs == 2 else "three times"
            yield "Hand was run with two boards" if record.hand.setup.boards > 1 else f"Hand was run {times}"
            yield from (f"{run} Board {_bracketed(board)}" for run, board in zip(RUNS, self.boards, strict=False))
        elif self.boards[0]:
            yield f"Board {_bracketed(self.boards[0])}"
        positions = record.hand.setup.positions
        for chair, seat in sorted((chair, seat) for seat, chair in enumerate(record.chairs)):
            role = {"BTN": " (button)", "SB": " (small blind)", "BB": " (big blind)"}.get(positions[seat], "")
            yield f"Seat {chair + 1}: {self.names[seat]}{role} {self._outcome(seat)}"

    def _outcome(self, seat: int) -> str:
        won, hole = self._won(seat), self.record.hand.holes[seat]
        unseen = seat not in self.shown and set(hole) != {UNKNOWN}
        mucked = f"mucked {_bracketed(hole)}" if unseen else "mucked"
        and_cards = f", {mucked}" if unseen and seat != self.record.hero else ""
        if seat in self.folded:
            street = self.folded[seat]
            return (f"folded on the {street.label}" if street else "folded before Flop") + and_cards
        if seat not in self.shown:
            return f"collected ({self._sum(won)}){and_cards}" if won else mucked
        name = self._hand_name(seat) if self.runs == 1 else ""
        told = f"showed {_bracketed(self.shown[seat])} and {f'won ({self._sum(won)})' if won else 'lost'}"
        note = " (pot not awarded as player cashed out)" if won else " (cashed out)"
        return told + (f" with {name}" if name else "") + (note if seat in self.cashed_out else "")
