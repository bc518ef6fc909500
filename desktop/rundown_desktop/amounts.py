"""Amounts as the player reads and types them: in chips or in big blinds."""

import re
from dataclasses import dataclass
from decimal import Decimal

from rundown_engine.history.currencies import symbol_of

_CHIPS = re.compile(r"[0-9]{1,15}|[0-9]{1,3}([, ][0-9]{3}){1,4}")
_MONEY = re.compile(r"[0-9]{1,12}(\.[0-9]{0,6})?|\.[0-9]{1,6}")
_BIG_BLINDS = re.compile(rf"({_MONEY.pattern}) ?(bb)?")


def sign_of(amount: float | Decimal) -> str:
    return "+" if amount > 0 else "−" if amount < 0 else ""


def money_text(value: Decimal, currency: str = "") -> str:
    """Whole amounts have no decimals, and others at least two."""
    places = 0 if value == int(value) else max(2, -int(value.normalize().as_tuple().exponent))
    number = f"{value:,.{places}f}"
    return symbol + number if (symbol := symbol_of(currency)) else f"{number} {currency}".strip()


@dataclass(frozen=True, slots=True)
class Amounts:
    big_blind: int = 1
    in_big_blinds: bool = False
    decimals: int = 0
    """2 where a chip is a cent."""
    currency: str = ""

    def text(self, chips: int) -> str:
        if not self.in_big_blinds:
            return money_text(Decimal(chips).scaleb(-self.decimals), self.currency)
        return f"{chips / self.big_blind:,.2f}".rstrip("0").rstrip(".") + " bb"

    def signed(self, chips: int) -> str:
        return sign_of(chips) + self.text(abs(chips))

    def editable(self, chips: int) -> str:
        """Text that `parse` turns back into exactly these chips."""
        if not self.in_big_blinds:
            return f"{Decimal(chips).scaleb(-self.decimals):f}"
        return f"{chips / self.big_blind:.{min(6, len(str(self.big_blind)))}f}".rstrip("0").rstrip(".")

    def parse(self, text: str) -> int | None:
        """None for what is no amount. `1,5` is refused, since it may mean one and a half or fifteen."""
        text = text.strip().lower()
        if self.decimals and not self.in_big_blinds:
            chips = Decimal(text).scaleb(self.decimals) if _MONEY.fullmatch(text) else None
            return int(chips) if chips is not None and chips == int(chips) else None
        if not self.in_big_blinds:
            return int(re.sub("[, ]", "", text)) if _CHIPS.fullmatch(text) else None
        found = _BIG_BLINDS.fullmatch(text)
        return round(Decimal(found[1]) * self.big_blind) if found else None
