"""Playing a PHH hand's action lines through the engine, leniently where nothing is in doubt."""

import re
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from rundown_engine.actions import Call, DealBoard, DealHole, Fold, Muck, Raise, RunTwice, Show, Split, SplitBy
from rundown_engine.betting import from_fields
from rundown_engine.cards import UNKNOWN, Cards, cards_text, parse_cards
from rundown_engine.errors import IllegalActionError, InvalidInputError, RundownError
from rundown_engine.games import FLOP_SIZE
from rundown_engine.hand import Hand, Phase
from rundown_engine.history.formats.phh.fields import Fields

_PLAYER = re.compile(r"p([1-9][0-9]?)")
_AMOUNT = re.compile(r"[0-9]{1,20}(\.[0-9]{1,20})?")
AS_DEALT = "-"
_MOST_PLAYERS = 10
_ARRANGING = Phase.ARRANGING


class Line(NamedTuple):
    verb: str
    seat: int
    argument: str


_PASSES: dict[Line | None, Fold | Call] = {
    Line(verb, seat, ""): action(seat) for verb, action in (("f", Fold), ("cc", Call)) for seat in range(_MOST_PLAYERS)
}


def action_lines(fields: Fields) -> list[Line | None]:
    """One for each item of `actions`; None for a comment."""
    lines: list[Line | None] = []
    players = len(fields.require("starting_stacks", list))
    whole, heads = _usual_lines(min(players, _MOST_PLAYERS))
    for text in fields.actions:
        line = whole.get(text)
        if line is None:
            head, _, argument = text.rpartition(" ")
            try:
                is_usual = head in heads and (argument.isalnum() or not argument.strip("?"))
                line = from_fields(Line, (*heads[head], argument)) if argument and is_usual else _line(text, players)
            except InvalidInputError as error:
                raise InvalidInputError(f"action {len(lines) + 1} {text[:60]!r}: {error}") from error
        lines.append(line)
    return lines


@cache
def _usual_lines(players: int) -> tuple[dict[str, Line], dict[str, tuple[str, int]]]:
    """Lines as programs write them, whole or up to their last word, so that most need only be looked up."""
    seats = range(players)
    whole = {f"p{seat + 1} {verb}": Line(verb, seat, "") for seat in seats for verb in ("f", "cc")}
    heads = {f"p{seat + 1} {verb}": (verb, seat) for seat in seats for verb in ("cbr", "sm", "sp")}
    return whole, heads | {f"d dh p{seat + 1}": ("dh", seat) for seat in seats} | {"d db": ("db", -1)}


def amount_in(line: Line) -> Decimal:
    if not _AMOUNT.fullmatch(line.argument):
        raise InvalidInputError(f"{line.argument[:40]!r} is not an amount")
    return Decimal(line.argument)


class Playback:
    def __init__(self, fields: Fields) -> None:
        self.fields = fields
        self.hand = Hand.start(fields.setup())
        self.timeouts = fields.items("_timeouts", int)
        self.split_by = fields.per_player("_split_by")
        self.runs = fields.one_or_two("_runs")
        if self.runs > 1 and self.hand.setup.boards > 1:
            raise InvalidInputError("a double board is not run twice (H4), so _boards and _runs cannot both be 2")
        self.lines = action_lines(fields)
        self._part_dealt: dict[int, Cards] = {}
        self._reveals = [line for line in self.lines if line and line.verb in ("sm", "sp")]

    def run(self, *, infer_showdown: bool) -> Hand:
        number = self._deal_all_at_once()
        rest = enumerate(self.lines[number:], number + 1)
        try:
            for number, line in rest:
                if line in _PASSES and self.hand.turn and not self.timeouts:  # Most lines are folds, checks and calls.
                    self.hand = self.hand.apply(_PASSES[line])
                elif line:
                    self._play(line, number)
                if line and self.runs > 1:
                    self._run_twice_if_due()
        except RundownError as error:
            place = f"action {number} {self.fields.actions[number - 1][:60]!r}"
            if not isinstance(error, IllegalActionError):
                raise InvalidInputError(f"{place}: {error}") from error
            turn = self.hand.turn
            allowed = turn.allowed(lambda chips: str(chips * self.fields.unit)) if turn else ""
            raise IllegalActionError(f"{place}: {error.reason}", allowed) from error
        if infer_showdown and not self.hand.finished:
            self._show_known_hands()
            self._muck_hidden_shows()
        return self.hand

    def _deal_all_at_once(self) -> int:
        """Where the lines start with everyone's cards in order, as is usual. Returns how many lines that took."""
        seats = range(len(self.hand.holes))
        deals = [line for seat, line in zip(seats, self.lines, strict=False) if line and line[:2] == ("dh", seat)]
        try:
            holes = [parse_cards(line.argument) for line in deals]
            if self._reveals:
                holes = [
                    self._as_later_shown(seat, hole) if UNKNOWN in hole else hole for seat, hole in enumerate(holes)
                ]
            self.hand = self.hand.with_holes(holes)
        except RundownError:  # Line by line, they are either read leniently or get an error that names one.
            return 0
        self._run_twice_if_due()
        return len(holes)

    def _play(self, line: Line, number: int) -> None:
        verb, seat, argument = line
        timed_out = number in self.timeouts
        if verb == "dh":
            self._deal_hole(line, number)
            return
        if verb == "sp":
            self.hand = self.hand.apply(Split(seat, parse_cards(argument), self._split_by(seat)))
            return
        if self.hand.phase is _ARRANGING:
            self._split_unknown_hands()
            self._run_twice_if_due()
        if verb == "f":
            self.hand = self.hand.apply(Fold(seat, timed_out))
        elif verb == "cc":
            if self.hand.turn or not self._is_needless_check(seat):
                self.hand = self.hand.apply(Call(seat, timed_out))
        elif verb == "cbr":
            is_whole = argument.isascii() and argument.isdigit() and len(argument) < 20
            to = self.fields.chips(int(argument) if is_whole else amount_in(line), "the bet")
            self.hand = self.hand.apply(Raise(seat, to))
        elif verb == "db":
            self._deal_board(line, number)
        else:
            self._show_or_muck(line)

    def _deal_hole(self, line: Line, number: int) -> None:
        """Cards may come a few at a time, and the engine gets them once they are all there."""
        seat, new = line.seat, parse_cards(line.argument)
        cards = self._part_dealt.pop(seat, ()) + new
        if len(cards) < self.fields.game.hole_size and not self.hand.holes[seat]:
            later = [each for each in self.lines[number:] if each]
            stops_in_the_deal = len(new) == 1 and all(each.verb == "dh" for each in later)
            if stops_in_the_deal or any((each.verb, each.seat) == ("dh", seat) for each in later):
                self._part_dealt[seat] = cards
                return
        self.hand = self.hand.apply(DealHole(seat, self._as_later_shown(seat, cards) if UNKNOWN in cards else cards))

    def _deal_board(self, line: Line, number: int) -> None:
        """The cards of a flop may come one at a time."""
        cards = self._part_dealt.pop(line.seat, ()) + parse_cards(line.argument)
        middle = self.hand.middle
        if len(cards) < FLOP_SIZE and not middle.is_dealt_out and not middle.boards[self.hand.next_board]:
            following = next(filter(None, self.lines[number:]), None)
            if following and following.verb == "db":
                self._part_dealt[line.seat] = cards
                return
        if middle.is_dealt_out and self.runs > len(middle.boards):
            raise IllegalActionError("the hand cannot be run twice: the deck is too short, or betting went on (H4)")
        if middle.to_show:
            self._show_known_hands()
        self.hand = self.hand.apply(DealBoard(cards))

    def _run_twice_if_due(self) -> None:
        """No line says so: `_runs` takes effect as soon as the betting is over."""
        if self.runs > 1 and self.hand.can_run_twice:
            self.hand = self.hand.apply(RunTwice())

    def _is_needless_check(self, seat: int) -> bool:
        hand = self.hand
        live = [other for other, is_live in enumerate(hand.round.live) if is_live]
        put_in = [stake.dead + stake.bet for stake in hand.middle.stakes]
        with_chips = [other for other in live if put_in[other] < hand.setup.stacks[other]]
        return len(live) > 1 and with_chips == [seat]

    def _split_by(self, seat: int) -> SplitBy:
        how = self.split_by[seat] if self.split_by else SplitBy.CHOICE
        if how not in list(SplitBy):
            raise InvalidInputError(f"_split_by holds {', '.join(SplitBy)}, not {how!r}")
        return SplitBy(how)

    def _split_unknown_hands(self) -> None:
        for seat in self.hand.to_arrange:
            if UNKNOWN in self.hand.holes[seat]:
                self.hand = self.hand.apply(Split(seat, (UNKNOWN,) * self.fields.game.cards_chosen))

    def _shows_of(self, seat: int) -> list[str]:
        return [line.argument for line in self._reveals if line[:2] == ("sm", seat)]

    def _as_later_shown(self, seat: int, dealt: Cards) -> Cards:
        """Cards that were dealt as `??`, filled in from the player's `sm` lines, and then their `sp`."""
        cards = list(dealt)
        splits = [line.argument for line in self._reveals if line[:2] == ("sp", seat)]
        for shown in self._shows_of(seat) + splits:
            for card in parse_cards(shown.removeprefix(AS_DEALT)):
                if card not in cards and UNKNOWN in cards:
                    cards[cards.index(UNKNOWN)] = card
        return tuple(cards)

    def _show_or_muck(self, line: Line) -> None:
        hand, seat = self.hand, line.seat
        given = parse_cards(line.argument.removeprefix(AS_DEALT))
        if given == hand.holes[seat] and seat in hand.to_show and hand.can_show(seat):
            self.hand = hand.apply(Show(seat))
            return
        cards = [card for card in given if card != UNKNOWN]
        if len(set(cards)) != len(cards) or not set(cards) <= set(hand.holes[seat]):
            raise IllegalActionError(f"p{seat + 1} was dealt {cards_text(hand.holes[seat])}, not {cards_text(cards)}")
        if any(seat == other for other, _ in hand.middle.shown):
            return
        if not line.argument:
            if not hand.finished:
                self.hand = hand.apply(Muck(seat, forfeit=not hand.can_muck(seat)))
        elif hand.finished:
            if line.argument == AS_DEALT or len(cards) == len(hand.holes[seat]):
                self.hand = hand.apply(Show(seat))
        elif hand.can_show(seat) or seat not in hand.to_show:
            self.hand = hand.apply(Show(seat))

    def _show_known_hands(self) -> None:
        """Missing `sm` lines mean that known hands were shown."""
        for seat in self.hand.to_show:
            if self.hand.can_show(seat) and "" not in self._shows_of(seat):
                self.hand = self.hand.apply(Show(seat))

    def _muck_hidden_shows(self) -> None:
        """A player who "showed" unknown cards kept them hidden, and loses to a hand that was really shown."""
        hand = self.hand
        if hand.middle.is_dealt_out and hand.middle.shown:
            for seat in hand.to_show:
                if UNKNOWN in hand.holes[seat] and self._shows_of(seat):
                    self.hand = self.hand.apply(Muck(seat, forfeit=True))


def _line(text: str, players: int) -> Line | None:
    words = text.partition("#")[0].split()
    return Line(*_parts(words, players)) if words else None


def _parts(words: list[str], players: int) -> tuple[str, int, str]:
    """An action's verb, seat and argument."""
    match words:
        case ["d", "db", *cards] if cards:
            return "db", -1, "".join(cards)
        case ["d", "dh", player, *cards] if cards:
            return "dh", _seat(player, players), "".join(cards)
        case [player, "f" | "cc" as verb]:
            return verb, _seat(player, players), ""
        case [player, "cbr", amount]:
            return "cbr", _seat(player, players), amount
        case [player, "sm" | "sp" as verb, *cards]:
            return verb, _seat(player, players), "".join(cards)
    raise InvalidInputError("this is no action; they are d dh, d db, f, cc, cbr, sp and sm")


def _seat(player: str, players: int) -> int:
    found = _PLAYER.fullmatch(player)
    if not found or int(found[1]) > players:
        raise InvalidInputError(f"{player[:20]!r} is not one of the players p1 to p{players}")
    return int(found[1]) - 1
