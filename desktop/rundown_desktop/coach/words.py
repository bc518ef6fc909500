"""The coach's options and grades as the screen names and colours them."""

from rundown_bots.coach.verdicts import Grade, Option
from rundown_desktop import theme
from rundown_desktop.amounts import Amounts, sign_of
from rundown_engine.cards import SUIT_SYMBOLS, parse_cards
from rundown_engine.naming import rank_text

GRADE_COLOURS = {
    Grade.BEST: theme.GOOD,
    Grade.FINE: "#74b2ff",
    Grade.INACCURACY: theme.ACCENT,
    Grade.MISTAKE: "#f08a4b",
    Grade.BLUNDER: theme.BAD,
}
_DONE = {"fold": "folded", "check": "checked", "call": "called", "bet": "bet", "raise": "raised to", "split": "kept"}


def option_name(option: Option, amounts: Amounts) -> str:
    if option.holdem:
        return _cards(option.holdem)
    if option.to is None:
        return option.action.capitalize()
    return f"{'Bet' if option.action == 'bet' else 'Raise to'} {amounts.text(option.to)}"


def deed(option: Option, amounts: Amounts) -> str:
    """Such as `raised to 35`."""
    what = f"{_cards(option.holdem)} for Hold’em" if option.holdem else amounts.text(option.to) if option.to else ""
    return f"{_DONE[option.action]} {what}".strip()


def worth(option: Option) -> str:
    if option.holdem:
        return f"{option.holdem_share:.0%} · {option.omaha_share:.0%} · {option.share:.1%}"
    if option.action == "fold":
        return "0"
    places = 0 if option.error_bb >= 1.5 else 1
    value, error = round(option.ev_bb, places), max(option.error_bb, 0.1)
    return f"{sign_of(value)}{abs(value):,.{places}f} ± {error:,.{places}f} bb"


def _cards(text: str) -> str:
    # U+FE0E keeps a suit from being drawn as an emoji.
    return " ".join(f"{rank_text(card.rank)}{SUIT_SYMBOLS[card.suit]}\ufe0e" for card in parse_cards(text))
