"""A PHH hand's fields, checked and turned into the engine's values."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import cache
from typing import Any, TypeVar

from rundown_engine.errors import InvalidInputError
from rundown_engine.games import GAMES, Game, Limit
from rundown_engine.hand_setup import RAKE_CAP_IN_BIG_BLINDS, HouseRules, Rake, Setup
from rundown_engine.history.currencies import currency_named
from rundown_engine.history.formats.limits import LARGEST_AMOUNT, MOST_DECIMALS
from rundown_engine.history.formats.phh.numbers import number
from rundown_engine.history.record import BOTTOMLESS_STACK

FORMAT_VERSION = 1
LIMIT_CODES = {Limit.POT: "P", Limit.NO: "N", Limit.FIXED: "F"}

_WHOLE_CHIP, _LARGEST_WHOLE = Decimal(1), int(LARGEST_AMOUNT)
_INFINITY = Decimal("inf")
_VARIANTS = {letter + game.phh_code: (game, limit) for limit, letter in LIMIT_CODES.items() for game in GAMES.values()}
_OTHER_GAMES = {
    "NS": "short-deck Hold'em",
    "F7S": "seven-card stud",
    "F7S/8": "seven-card stud Hi/Lo",
    "FR": "razz",
    "N2L1D": "deuce-to-seven single draw",
    "F2L3D": "deuce-to-seven triple draw",
    "FB": "badugi",
}
_STAKE_FIELDS = (
    "antes",
    "blinds_or_straddles",
    "starting_stacks",
    "min_bet",
    "small_bet",
    "big_bet",
    "_rake_cap",
    "_small_blind",
)
_AMOUNT_FIELDS = {*_STAKE_FIELDS, "finishing_stacks", "winnings"}
_DECIMAL_BET = re.compile(r"^\s*p\d+\s+cbr\s+(\d{1,20}\.\d{1,20})")
_KIND_NAMES = {bool: "true or false", int: "a whole number", str: "text", list: "a list"}

_house_rules = cache(HouseRules)

T = TypeVar("T")


class Fields:
    """One hand's TOML table, read with its decimals exact."""

    def __init__(self, table: Mapping[str, Any], *, as_in_0_1: bool = False) -> None:
        """`as_in_0_1` reads a missing `ante_trimming_status` as version 0.1.0 did; see `reader.split`."""
        self.table, self._as_in_0_1 = table, as_in_0_1
        if self.get("_format", int, 1) > FORMAT_VERSION:
            raise InvalidInputError("it was written by a newer version of Rundown")
        self.game, self.limit = _variant(self.require("variant", str))
        if self.game.boards > 1 and (refused := table.keys() & {"_boards", "_runs"}):
            raise InvalidInputError(f"{self.game.label} has its own three boards, so it takes no {min(refused)} (X6)")
        self.require("actions", list)
        self.actions = self.items("actions", str)
        self.currency = currency_named(str(table.get("currency") or table.get("currency_symbol") or ""))
        self.unit = self._unit()

    def get(self, name: str, kind: type[T], default: T) -> T:
        value = self.table.get(name, default)
        if type(value) is not kind:
            raise InvalidInputError(f"{name} must be {_KIND_NAMES[kind]}")
        return value

    def require(self, name: str, kind: type[T]) -> T:
        value = self.table.get(name)
        return value if type(value) is kind else self.get(name, kind, self._present(name))

    def items(self, name: str, kind: type[T]) -> list[T]:
        if name not in self.table:
            return []
        values = self.require(name, list)
        if not {kind}.issuperset(map(type, values)):
            raise InvalidInputError(f"every item of {name} must be {_KIND_NAMES[kind]}")
        return values

    def one_or_two(self, name: str) -> int:
        if (count := self.get(name, int, 1)) not in (1, 2):
            raise InvalidInputError(f"{name} must be 1 or 2")
        return count

    def per_player(self, name: str) -> list[Any]:
        """A list with an item a player, or an empty one if the field is absent."""
        if name not in self.table:
            return []
        values, count = self.require(name, list), len(self.require("starting_stacks", list))
        if len(values) != count:
            raise InvalidInputError(f"{name} has {len(values)} items for {count} players")
        return values

    def chips(self, value: object, name: str) -> int:
        if type(value) is int and self.unit is _WHOLE_CHIP and -_LARGEST_WHOLE < value < _LARGEST_WHOLE:
            return value
        chips = number(value, name) / self.unit
        if chips != int(chips):
            raise InvalidInputError(f"{name} has more decimals than the rest of the hand: {value}")
        return int(chips)

    def _are_chips(self, values: list[Any]) -> bool:
        """Whether they need no converting, as is usual."""
        is_whole = self.unit is _WHOLE_CHIP and set(map(type, values)) == {int}
        return is_whole and min(values) > -_LARGEST_WHOLE and max(values) < _LARGEST_WHOLE

    def _stacks(self) -> tuple[int, ...]:
        stacks = self.require("starting_stacks", list)
        if self._are_chips(stacks):
            return tuple(stacks)
        return tuple(
            BOTTOMLESS_STACK
            if isinstance(stack, Decimal) and stack == _INFINITY
            else self.chips(stack, "starting_stacks")
            for stack in stacks
        )

    def setup(self) -> Setup:
        stacks = self._stacks()
        self._present("blinds_or_straddles")
        antes, blinds = self._forced("antes"), self._forced("blinds_or_straddles")
        trimming = self.table.get("ante_trimming_status", None if self._as_in_0_1 or not any(antes) else False)
        if trimming is True and len(antes) > 1:
            antes = tuple(min(ante, sorted(antes)[-2]) for ante in antes)
        if self.limit is Limit.FIXED:
            min_bet, big_bet = self._amount("small_bet"), self._amount("big_bet")
        else:
            min_bet = self._amount("min_bet")
            big_bet = 2 * min_bet
        posts: tuple[int, ...] = ()
        if blinds and min(blinds) < 0:  # As in PokerKit, a post out of turn is negative.
            posts, blinds = tuple([max(-blind, 0) for blind in blinds]), tuple([max(blind, 0) for blind in blinds])
        house = _house_rules(
            cap_raises=self.get("_cap_raises", bool, True),
            odd_chip_to_omaha=self.get("_odd_chip_to_omaha", bool, False),
            bet_before_arranging=self.get("_bet_before_arranging", bool, False),
            short_ante_wins_all_antes=trimming is False and not self.get("_ante_side_pots", bool, False),
        )
        return Setup(
            self.game,
            self.limit,
            stacks,
            antes,
            blinds=blinds,
            min_bet=min_bet,
            big_bet=big_bet,
            posts=posts,
            dead_blinds=tuple([self.chips(value, "_dead_blinds") for value in self.per_player("_dead_blinds")]),
            rake=self._rake(max(blinds[:2], default=0) or min_bet) if "_rake_percent" in self.table else None,
            house=house,
            bomb_pot=self.get("_bomb_pot", bool, False),
            boards=self.one_or_two("_boards"),
            table_small_blind=self.chips(self.table.get("_small_blind", 0), "_small_blind"),
        )

    def _amount(self, name: str) -> int:
        return self.chips(self._present(name), name)

    def _present(self, name: str) -> Any:
        if name not in self.table:
            raise InvalidInputError(f"{name} is missing")
        return self.table[name]

    def _forced(self, name: str) -> tuple[int, ...]:
        values = self.per_player(name)
        amounts = tuple(values if self._are_chips(values) else [self.chips(value, name) for value in values])
        return amounts[::-1] if len(amounts) == 2 else amounts  # Heads-up, PHH lists the button first.

    def _rake(self, big_blind: int) -> Rake:
        cap = self.table.get("_rake_cap")
        chips = RAKE_CAP_IN_BIG_BLINDS * big_blind if cap is None else self.chips(cap, "_rake_cap")
        return Rake(number(self.table["_rake_percent"], "_rake_percent"), chips)

    def _unit(self) -> Decimal:
        """One chip where nothing is money or has decimals, else a cent or what finer unit the hand uses."""
        places = [-int(value.normalize().as_tuple().exponent) for value in self._decimals()]
        if not (places or self.currency):
            return _WHOLE_CHIP
        return Decimal(10) ** -min(MOST_DECIMALS, max([2, *places]))

    def _decimals(self) -> Iterator[Decimal]:
        for name in self.table.keys() & _AMOUNT_FIELDS:
            field = self.table[name]
            values = field if isinstance(field, list) else [field]
            for value in values if Decimal in map(type, values) else ():
                if type(value) is not Decimal or value == _INFINITY:
                    continue
                if number(value, name) != int(value) or name in _STAKE_FIELDS:
                    yield value
        if "." in "".join(self.actions):
            yield from (Decimal(bet[1]) for line in self.actions if (bet := _DECIMAL_BET.match(line)))


def _variant(code: str) -> tuple[Game, Limit]:
    if code in _VARIANTS:
        return _VARIANTS[code]
    if code in _OTHER_GAMES:
        raise InvalidInputError(f"variant {code} is {_OTHER_GAMES[code]}, which Rundown does not play")
    games = ", ".join(game.phh_code for game in GAMES.values())
    raise InvalidInputError(f"variant {code!r} is not known: it is P, N or F followed by one of {games}")
