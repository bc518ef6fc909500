"""Amounts as sites write them: `$1,492.66`, `Rs. 1`, `0,50 €`."""

import re
from decimal import Decimal
from functools import lru_cache

from rundown_engine.errors import InvalidInputError
from rundown_engine.history.currencies import CURRENCY_SIGN, symbol_of

AMOUNT = (
    rf"(?:(?:[A-Z]{{0,3}}|Mex|Can){CURRENCY_SIGN} ?|Rs\. ?)?"
    rf"[0-9](?:[0-9.,]{{0,24}}[0-9])?(?: ?{CURRENCY_SIGN}(?![0-9]))?"
)

_MOST_DIGITS = 12  # Leaves room for the sum of a buy-in's parts.
_DIGITS = re.compile(r"[0-9][0-9.,]*")
_POINT = re.compile(r"([0-9]+|[1-9][0-9]{0,2}(,[0-9]{2,3})*,[0-9]{3})(\.[0-9]+)?")
_COMMA = re.compile(r"([0-9]+|[0-9]{1,3}(\.[0-9]{3})+),[0-9]{1,2}")
_LOCAL = re.compile(
    r"[^0-9+-]{0,5}?(?P<whole>[0-9]+|[1-9][0-9]{0,2}(?:[.,'’\s][0-9]{3})+)(?:[.,](?P<part>[0-9]{1,2}))?"
    r"(?P<multiple>[kKMB]\b)?[^0-9.,]{0,8}\.?"
)
_MULTIPLES = {"k": 10**3, "K": 10**3, "M": 10**6, "B": 10**9}


@lru_cache(maxsize=4096)
def amount(text: str) -> Decimal:
    """A comma before three digits parts thousands; before one or two it is the decimal mark.

    >>> amount("$1,492.66"), amount("Rs. 1"), amount("0,50 €")
    (Decimal('1492.66'), Decimal('1'), Decimal('0.50'))
    """
    digits = found[0] if (found := _DIGITS.search(text)) else ""
    if len(digits.partition(".")[0].replace(",", "")) > _MOST_DIGITS:
        raise InvalidInputError(f"it has an amount of more than {_MOST_DIGITS} digits")
    if _POINT.fullmatch(digits):
        return Decimal(digits.replace(",", ""))
    if _COMMA.fullmatch(digits):
        return Decimal(digits.replace(".", "").replace(",", "."))
    raise InvalidInputError(f"{text!r} is not an amount")


@lru_cache(maxsize=4096)
def local_amount(text: str) -> Decimal:
    """For sites that write numbers as the player's country does. Only a mark before one or two digits is decimal.

    >>> [str(local_amount(text)) for text in ("$ 3.243", "15 788,50 $", "14,384.51kr", "1.5K")]
    ['3243', '15788.50', '14384.51', '1500.0']
    """
    found = _LOCAL.fullmatch(text.strip())
    if found is None:
        raise InvalidInputError(f"{text.strip()[:40]!r} is not an amount")
    whole = re.sub(r"\D", "", found["whole"])
    return amount(f"{whole}.{found['part']}" if found["part"] else whole) * _MULTIPLES.get(found["multiple"], 1)


def total_of(buy_in: str) -> Decimal | None:
    """The sum of a buy-in's parts, or None where it is a ticket or the like.

    >>> total_of("4,57 $ + 0,43 $"), total_of("Ticket only")
    (Decimal('5.00'), None)
    """
    try:
        return sum(map(local_amount, buy_in.split("+")), Decimal(0))
    except InvalidInputError:
        return None


def written(value: Decimal, currency: str) -> str:
    """As PokerStars writes it: no thousands mark, and no cents where there are none."""
    return symbol_of(currency) + (str(int(value)) if value == int(value) else f"{value:f}")
