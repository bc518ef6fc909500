"""Currencies by their codes and symbols. Amounts add up only within one, so two are never taken for each other."""

import re
from functools import lru_cache

PLAY_MONEY = "XPM"
"""Open Hand History's code for chips."""
CURRENCY_SIGN = "[$£¥￥฿\u20a0-\u20bf\ufffd]"
"""A pattern. The range is Unicode's currency symbols, and the last is what a file's bad conversion leaves of one."""

# The first symbol of each is the one that Rundown writes.
_SYMBOLS = {
    "USD": "$ US$ U$ U$S T$",
    "EUR": "€ ˆ",  # The second is cp1251's euro sign, where a file has no Russian to tell it from cp1252.
    "GBP": "£",
    "INR": "₹ Rs. Rs ₨",
    "CNY": "¥ ￥ CN¥ 元",
    "USDT": "₮",
    "BRL": "R$",
    "CAD": "C$ CA$ CAN$ Can$ CDN$",
    "TWD": "NT$",
    "HKD": "HK$",
    "AUD": "A$ AU$",
    "NZD": "NZ$",
    "SGD": "S$ SG$",
    "MXN": "MX$ Mex$",
    "ARS": "AR$",
    "CLP": "CL$",
    "COP": "CO$ COL$",
    "JPY": "JP¥ 円",
    "KRW": "₩",
    "RUB": "₽ руб. руб р.",
    "UAH": "₴ грн",
    "TRY": "₺",
    "PHP": "₱",
    "VND": "₫",
    "ILS": "₪",
    "KZT": "₸",
    "NGN": "₦",
    "BTC": "₿",
}
# For these Rundown writes the code. Four countries have a `kr`, which therefore stays as it is.
_WORDS = {"zł": "PLN", "Kč": "CZK", "Ft": "HUF", "lei": "RON", "лв": "BGN", "RM": "MYR", "฿": "THB", "kr": "kr"}
_SMALL_UNITS = ("mBTC", "μBTC", "uBTC", "mETH", "mLTC", "mBCH")
_NOT_MONEY = {"", PLAY_MONEY, "PPC", "PLAY", "CHIP", "CHIPS", "T$", "XXX"}
_WORDS_OF_STAKES = {"CAP", "ANTE", "BB", "SB", "NL", "PL", "FL", "KO", "FREE"}
_LONGEST_CODE = 8

_CODE_OF = {symbol: code for code, symbols in _SYMBOLS.items() for symbol in symbols.split()} | _WORDS
_SPELLINGS = {unit.upper(): unit for unit in _SMALL_UNITS} | {word.upper(): code for word, code in _WORDS.items()}
_CODE = re.compile(rf"(?<![^\W\d])({'|'.join(_SMALL_UNITS)}|[A-Z]{{2,4}})s?\.?$|^([A-Z]{{3}}) ?\d")
_KNOWN_SYMBOL = "|".join(map(re.escape, sorted(_CODE_OF, key=len, reverse=True)))
_SYMBOL = re.compile(rf"(?<![^\W\d])(?:{_KNOWN_SYMBOL})(?![^\W\d])|(?:\b[A-Z]{{1,3}})?(?!\ufffd){CURRENCY_SIGN}")


def symbol_of(currency: str) -> str:
    """What stands before an amount; empty for a currency that goes by its code."""
    return _SYMBOLS.get(currency, "").partition(" ")[0]


def currency_named(name: str) -> str:
    """From a field that holds only a code or a symbol; empty for chips.

    >>> [currency_named(name) for name in ("usd", "R$", "MBTC", "XPM")]
    ['USD', 'BRL', 'mBTC', '']
    """
    code = name.strip().upper()[:_LONGEST_CODE]
    if code in _NOT_MONEY:
        return ""
    return _CODE_OF.get(name.strip()) or _SPELLINGS.get(code, code)


@lru_cache(maxsize=1024)
def currency_in(text: str) -> str:
    """By the code beside its amounts, or else their symbol; empty for chips. An unknown symbol stands for itself.

    >>> [currency_in(text) for text in ("$1/$2 CAD", "HK$5", "0,50 zł", "RD$5", "10/20")]
    ['CAD', 'HKD', 'PLN', 'RD$', '']
    """
    if (code := _CODE.search(text.strip())) and (name := code[1] or code[2]) not in _WORDS_OF_STAKES:
        return currency_named(name)
    if symbol := _SYMBOL.search(text):
        return _CODE_OF.get(symbol[0]) or (symbol[0][:3] if len(symbol[0]) == 4 else symbol[0])  # As in `CAD$`.
    return ""
