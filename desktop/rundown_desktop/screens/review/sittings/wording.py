"""How a sitting and its amounts are named."""

from contextlib import suppress
from decimal import Decimal, InvalidOperation

from rundown_desktop import figures
from rundown_desktop.amounts import sign_of
from rundown_engine.games import Limit
from rundown_engine.history.origin import RUNDOWN, TOURNAMENT_CHIPS
from rundown_engine.library.search import HandSummary
from rundown_engine.library.sittings import SittingHand, SittingRow

GOOD_ACCURACY, FAIR_ACCURACY = 92, 80
"""The Beginner and Casual bots, with a fault in one decision of five and of nine, lie between the two."""
_PLAY_WORDS = (
    (97, "You played very well"),
    (GOOD_ACCURACY, "You played well"),
    (FAIR_ACCURACY, "You played unevenly"),
    (0, "You played poorly"),
)
_LUCK_WORTH_A_WORD = 5
"""In big blinds, times the root of the number of hands. It is about three times the error of sampling other deals."""


class SittingUnit:
    """Chips or money. Big blinds where the player prefers them, or the sitting has more than one currency."""

    def __init__(self, sitting: SittingRow, in_big_blinds: bool) -> None:
        self.in_big_blinds, self._purse = in_big_blinds or sitting.purses > 1, sitting.purse
        self.result = sitting.net_bb if self.in_big_blinds else sitting.net

    def of(self, chips: float, hand: SittingHand | HandSummary) -> float:
        return chips / (hand.big_blind if self.in_big_blinds else 10.0**hand.decimals)

    def rounded(self, amount: float) -> float:
        return round(amount, 1 if self.in_big_blinds else 2 if figures.currency_of(self._purse) else 0)

    def text(self, amount: float, *, signed: bool = False) -> str:
        amount = self.rounded(amount)
        if self.in_big_blinds:
            return f"{sign_of(amount) * signed}{abs(amount):,.1f}".removesuffix(".0") + " bb"
        return figures.purse_text(Decimal(f"{amount:.2f}"), self._purse, signed=signed)


def title_of(sitting: SittingRow) -> str:
    limit = next((f"{each.label} " for each in Limit if each == sitting.limit), "")
    game = "Mixed games" if sitting.games > 1 else limit + figures.game_label(sitting.game)
    if sitting.purse == TOURNAMENT_CHIPS:
        place = figures.place_text(sitting.tournament) if sitting.tournament else ""
        return " · ".join(filter(None, [game, "Tournament", place]))
    if sitting.match_code:
        return f"{game} · Duplicate match {sitting.match_code}"
    if sitting.is_career:
        game += " · Career"
    with suppress(InvalidOperation):  # The stakes of a damaged row.
        return game if sitting.stakes_played > 1 else f"{game} · {figures.stakes_label(sitting.stakes, sitting.purse)}"
    return game


def money_result(sitting: SittingRow) -> str:
    """A tournament's prizes less its cost. Empty where they are not known, and for a cash game."""
    entry = sitting.tournament
    return "" if entry is None or entry.net is None else figures.purse_text(entry.net, entry.purse, signed=True)


def subtitle_of(sitting: SittingRow) -> str:
    result = money_result(sitting)
    return " · ".join(filter(None, [title_of(sitting), result and f"net {result}", when_and_where(sitting)]))


def when_and_where(sitting: SittingRow) -> str:
    source = [sitting.source[:24]] if sitting.source not in ("", RUNDOWN) else []
    return " · ".join([figures.moment_text(sitting.started_at), *source, figures.counted(sitting.hands)])


def headline(accuracy: int | None, luck_bb: float | None, hands: int) -> str:
    """It judges the play, whatever the result.

    >>> headline(94, -57, 48), headline(70, 57, 48)
    ('You played well, despite bad luck.', 'You played poorly, but had good luck.')
    >>> headline(70, -57, 48), headline(85, 3, 48)
    ('You played poorly, and had bad luck.', 'You played unevenly. Luck was even.')
    """
    if accuracy is None:
        return "Game review"
    play = next(words for least, words in _PLAY_WORDS if accuracy >= least)
    if luck_bb is None:
        return f"{play}."
    if abs(luck_bb) < _LUCK_WORTH_A_WORD * hands**0.5:
        return f"{play}. Luck was even."
    if accuracy >= GOOD_ACCURACY:
        return f"{play}, {'and had good' if luck_bb > 0 else 'despite bad'} luck."
    return f"{play}, {'but had good' if luck_bb > 0 else 'and had bad'} luck."


def against_usual(accuracy: int | None, usual: int | None) -> str:
    if accuracy is None or usual is None:
        return "100% is no mistake at all"
    if abs(accuracy - usual) < 2:
        return f"About your usual {usual}%"
    return f"{'Up' if accuracy > usual else 'Down'} from your usual {usual}%"
