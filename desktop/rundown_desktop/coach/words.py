"""The coach's options and grades as the screen names and colours them."""

import re

from rundown_bots.coach.verdicts import Advice, Grade, GradedOption, Source
from rundown_bots.coach.wording import is_excused_by_habits
from rundown_desktop import theme
from rundown_desktop.amounts import Amounts, sign_of
from rundown_desktop.coach.play_buttons import Facing
from rundown_engine.cards import SUIT_SYMBOLS, parse_cards
from rundown_engine.naming import rank_text

GRADE_COLOURS = {
    Grade.BEST: theme.GOOD,
    Grade.FINE: theme.BLUE,
    Grade.INACCURACY: theme.ACCENT,
    Grade.MISTAKE: "#f08a4b",
    Grade.BLUNDER: "#f0706a",
}
_SOURCES = {Source.TABLES: "the trained tables", Source.SOLVE: "a solve"}
_HOW_SURE = {
    Source.TABLES: "The trained tables know this kind of spot, not this very one, so only a wide gap is sure.",
    Source.SOLVE: "This spot was solved for samples of the ranges that the actions suggest.",
    Source.SIMULATION: "Each choice is valued on simulated deals, against hands that are arranged sensibly.",
}
_IN_BIG_BLINDS = re.compile(r"(\d[\d,]*(?:\.\d+)?) bb\b")
_CALLING = re.compile(r"\b(call|[Cc]alling)\b(?! all-in)")
_DONE = {
    "fold": "folded",
    "check": "checked",
    "call": "called",
    "bet": "bet",
    "raise": "raised to",
    "split": "kept",
    "arrange": "set",
}


def option_name(option: GradedOption, facing: Facing) -> str:
    """As on the table's buttons."""
    if option.sets_hands:
        return arrangement_name(option)
    amounts = facing.amounts
    if option.action == "call" and facing.to_call:
        return f"{'All-in' if facing.is_call_all_in else 'Call'} {amounts.text(facing.to_call)}"
    if option.to is None:
        return option.action.capitalize()
    verb = "All-in" if option.to == facing.bet + facing.stack else "Bet" if option.action == "bet" else "Raise to"
    return f"{verb} {amounts.text(option.to)}"


def arrangement_name(option: GradedOption) -> str:
    """Of three hands there is room only for the ranks."""
    return " / ".join(hand[::2] for hand in option.hands) if option.hands else _cards(option.holdem)


def with_all_in(verdict: str, facing: Facing) -> str:
    """A call for the whole stack is on a button that says "All-in"."""
    return _CALLING.sub(r"\1 all-in", verdict) if facing.is_call_all_in else verdict


def in_own_unit(text: str, amounts: Amounts) -> str:
    """A review is stored with its amounts in big blinds.

    >>> in_own_unit("Folding is worth about 8.4 bb more.", Amounts(10))
    'Folding is worth about 84 more.'
    """
    if amounts.in_big_blinds:
        return text
    return _IN_BIG_BLINDS.sub(lambda found: size_of(float(found[1].replace(",", "")), amounts), text)


def verb_in_past_tense(option: GradedOption) -> str:
    return _DONE[option.action].removesuffix(" to")


def action_in_past_tense(option: GradedOption, amounts: Amounts) -> str:
    """Such as `raised to 35`."""
    what = f"{_cards(option.holdem)} for Hold’em" if option.holdem else amounts.text(option.to) if option.to else ""
    what = arrangement_name(option) if option.hands else what
    return f"{_DONE[option.action]} {what}".strip()


def amount_of(big_blinds: float, amounts: Amounts) -> str:
    """An estimate, with its sign, in the player's unit and no finer than that can show."""
    if amounts.in_big_blinds:
        rounded = round(big_blinds, 1 if abs(big_blinds) < 100 else 0)
        return f"{sign_of(rounded)}{abs(rounded):,g} bb"
    return amounts.signed(round(big_blinds * amounts.big_blind))


def size_of(big_blinds: float, amounts: Amounts) -> str:
    """As `amount_of`, for a cost or an error, which has no sign."""
    return amount_of(big_blinds, amounts).removeprefix("+")


def caveat(advice: Advice, *, is_sharpening: bool) -> str:
    """Empty for a grade that is as sure as the coach can make it."""
    if is_sharpening and not advice.best.sets_hands:
        return "First look. Solving it now…"
    is_unsolved = advice.street and advice.source is Source.TABLES
    source = advice.reason.caveat or ("First look, from the trained tables." if is_unsolved else "")
    return " ".join([source, *advice.left_out]).strip()


def split_shares(option: GradedOption) -> tuple[str, ...]:
    shares = option.shares or (option.holdem_share, option.omaha_share)
    return *(f"{share:.0%}" for share in shares), f"{option.share:.1%}"


def worth(option: GradedOption, amounts: Amounts) -> str:
    if option.action == "fold":
        return "0"
    least_error = 0.1 if amounts.in_big_blinds else 1 / amounts.big_blind
    error = size_of(max(option.error_bb, least_error), amounts)
    return f"{amount_of(option.ev_bb, amounts).removesuffix(' bb')} ± {error}"


def worth_against_them(option: GradedOption, amounts: Amounts) -> str:
    return "0" if option.action == "fold" else amount_of(option.against_them_bb or 0, amounts)


def speaking_view(advice: Advice) -> str:
    """The advice that uses the opponents' habits is shown only if it changes the grade of the play that was made."""
    if advice.source is Source.SIMULATION:
        return "From simulated deals"
    played = next((option for option in advice.options if option.played), None)
    if played and is_excused_by_habits(advice, played):
        return f"Graded by {advice.decisions_seen:,} decisions seen"
    return f"Balanced play, by {_SOURCES[advice.source]}"


def how_sure(advice: Advice) -> str:
    if advice.source is Source.SIMULATION:
        return _HOW_SURE[advice.source]
    second_view = (
        f"“V. them” is the worth against these opponents, from up to {advice.decisions_seen:,} decisions seen of each."
        if advice.best_against_them
        else "Too little is known of these opponents to say what works best against them."
    )
    columns = "“Often” is how often the balanced strategy plays it with this hand, and ± is a standard error."
    return f"{columns} {_HOW_SURE[advice.source]} {second_view}"


def _cards(text: str) -> str:
    # U+FE0E keeps a suit from being drawn as an emoji.
    return " ".join(f"{rank_text(card.rank)}{SUIT_SYMBOLS[card.suit]}\ufe0e" for card in parse_cards(text))
