"""Why a bot did what it did, from the very figures that it chose by."""

from collections.abc import Sequence

from rundown_bots.coach.wording import big_blinds, rank_words, shown
from rundown_bots.odds.starting_hands import rank_of
from rundown_bots.play.options import BotOption
from rundown_engine.cards import sorted_for_reading
from rundown_engine.draws import describe, describe_by_board
from rundown_engine.games import GAMES
from rundown_engine.view import Answer, SeatView

_RARE = 0.1


def motive(view: SeatView, answer: Answer | None, options: Sequence[BotOption]) -> str:
    """Words to put after the bot's name. Empty for a split, and for a fold that cost no more than a blind."""
    if answer is None or (answer == "fold" and not view.board and view.bets[view.seat] <= view.big_blind):
        return ""
    game = GAMES[view.game]
    cards = shown(view.hole if game.is_arranged else sorted_for_reading(view.hole))
    done = _verb(view, answer, ("folded", "checked", "called", "bet", "raised"))
    if game.boards > 1 and not view.board:
        told = f"{done} before the flops with {shown(sorted_for_reading(view.hole))}."
    elif view.board:
        holding = (
            "; ".join(describe_by_board(game, view.hole, view.boards)).lower()
            if game.boards > 1
            else describe(game, view.hole, view.board)
        )
        told = f"{done} on the {view.street.label.lower()} with {cards}: {holding[:1].lower()}{holding[1:]}."
    else:
        told = f"{done} before the flop with {cards}, in {rank_words(rank_of(game, view.hole))} of hands."
    alike = [
        each for each in options if each.answer == answer or (isinstance(answer, int) and isinstance(each.answer, int))
    ]
    if not alike:
        return told
    frequency = sum(option.frequency for option in alike)
    does = _verb(view, answer, ("folds", "checks", "calls", "bets", "raises"))
    if frequency >= _RARE:
        return f"{told} The balanced strategy {does} it {frequency:.0%} of the time."
    usual, chosen = max(options, key=lambda option: option.frequency), max(alike, key=lambda option: option.chips)
    other = _verb(view, usual.answer, ("fold", "check", "call", "bet", "raise"))
    gain = (chosen.chips + chosen.against_them - usual.chips - usual.against_them) / view.big_blind
    if gain > 0.05 and chosen.against_them > usual.against_them:
        return f"{told} The balanced play is to {other}, but by what it has seen this wins {big_blinds(gain)} more."
    return f"{told} The balanced play is to {other}, so this was its style."


def _verb(view: SeatView, answer: Answer, words: tuple[str, str, str, str, str]) -> str:
    if isinstance(answer, int):
        return words[3 + bool(view.current_bet)]
    return words[0] if answer == "fold" else words[1 + bool(view.to_call)]
