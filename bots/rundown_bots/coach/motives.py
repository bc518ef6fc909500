"""Why a bot did what it did, from the very figures that it chose by."""

from collections.abc import Callable, Sequence

from rundown_bots.coach.wording import big_blinds, rank_words, shown
from rundown_bots.odds.starting_hands import rank_of
from rundown_bots.play.options import BotOption
from rundown_engine.cards import sorted_for_reading
from rundown_engine.draws import describe, describe_by_board
from rundown_engine.events import Acted, Verb
from rundown_engine.games import GAMES
from rundown_engine.view import Answer, SeatView

_RARE, _USUAL = 0.1, 0.8


def holding(views: Sequence[SeatView]) -> str:
    """Words to put after the bot's name, from its decisions in one hand."""
    first, last, game = views[0], views[-1], GAMES[views[0].game]
    cards = shown(last.hole if last.has_arranged else sorted_for_reading(last.hole))
    if first.board or game.boards > 1:
        return f"held {cards}."
    return f"held {cards}, in {rank_words(rank_of(game, first.hole))} of hands."


def motive(
    view: SeatView, answer: Answer | None, options: Sequence[BotOption], amount: Callable[[int], str] = "{:,}".format
) -> str:
    """What it faced, what it did and why. Empty for a split, and for a fold that cost no more than a blind."""
    if answer is None or (answer == "fold" and not view.board and view.bets[view.seat] <= view.big_blind):
        return ""
    done = _verb(view, answer, ("folded", "checked", "called", "bet", "raised to"))
    size = f" {amount(answer)}" if isinstance(answer, int) else ""
    told = f"{_moment(view)}: facing {_faced(view, amount)}, it {done}{size}"
    alike = [
        each for each in options if each.answer == answer or (isinstance(answer, int) and isinstance(each.answer, int))
    ]
    if not alike:
        return f"{told}."
    frequency = sum(option.frequency for option in alike)
    if frequency >= _USUAL:
        return f"{told}, as is usual."
    if frequency >= _RARE:
        return f"{told}. Balanced play does that {frequency:.0%} of the time."
    usual, chosen = max(options, key=lambda option: option.frequency), max(alike, key=lambda option: option.chips)
    other = _verb(view, usual.answer, ("fold", "check", "call", "bet", "raise"))
    gain = (chosen.chips + chosen.against_them - usual.chips - usual.against_them) / view.big_blind
    if gain > 0.05 and chosen.against_them > usual.against_them:
        return f"{told}. Balanced play would {other}, but against these opponents it expected {big_blinds(gain)} more."
    return f"{told}. Balanced play would {other}, but this bot has habits of its own."


def _moment(view: SeatView) -> str:
    game = GAMES[view.game]
    if not view.board:
        return "Before the flops" if game.boards > 1 else "Before the flop"
    if game.boards > 1:
        made = "; ".join(describe_by_board(game, view.hole, view.boards)).lower()
    else:
        made = describe(game, view.hole, view.board)
    return f"{view.street.label} ({made[:1].lower()}{made[1:]})"


def _faced(view: SeatView, amount: Callable[[int], str]) -> str:
    if not view.current_bet:
        return "no bet"
    bets = [event for event in view.log if isinstance(event, Acted) and event.verb in (Verb.BET, Verb.RAISE)]
    if not bets:
        return "no raise"
    return f"{'a bet of' if bets[-1].verb is Verb.BET else 'a raise to'} {amount(view.current_bet)}"


def _verb(view: SeatView, answer: Answer, words: tuple[str, str, str, str, str]) -> str:
    if isinstance(answer, int):
        return words[3 + bool(view.current_bet)]
    return words[0] if answer == "fold" else words[1 + bool(view.to_call)]
