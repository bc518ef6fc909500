"""Why a bot did what it did, from the very figures that it chose by."""

from collections.abc import Sequence

from rundown_bots.classic.reading import playing_cards
from rundown_bots.classic.valuation import Value
from rundown_bots.coach.drills.problem import shown
from rundown_bots.coach.wording import big_blinds, rank_words
from rundown_bots.odds.starting_hands import rank_of
from rundown_engine.cards import sorted_for_reading
from rundown_engine.draws import describe
from rundown_engine.games import GAMES
from rundown_engine.view import Answer, SeatView


def motive(view: SeatView, answer: Answer | None, weighed: Sequence[Value]) -> str:
    """It follows the bot's name. Empty for a split, and for a fold that cost nothing more than a blind."""
    if answer is None or (answer == "fold" and not view.board and view.bets[view.seat] <= view.big_blind):
        return ""
    game, hole = GAMES[view.game], playing_cards(view)
    cards = shown(hole if game.is_arranged else sorted_for_reading(hole))
    street = f"on the {view.street.label.lower()}" if view.board else "before the flop"
    done = f"{_verb(view, answer, ('folded', 'checked', 'called', 'bet', 'raised'))} {street}"
    chosen = next((value for value in weighed if value.answer == answer), None)
    if chosen is None:
        top = rank_of(game, hole)
        return f"{done} with {cards}, in {rank_words(top)} of hands, by its chart for the {view.position}."
    holding = describe(game, hole, view.board)
    told = f"{done} with {cards}: {holding[:1].lower()}{holding[1:]}."
    if isinstance(answer, int):
        told += f" It expected {chosen.all_fold:.0%} folds, and {chosen.share:.0%} of the pot if called."
    else:
        told += f" It gave itself {next(value.share for value in weighed if value.answer == 'call'):.0%} of the pot."
    others = [
        value
        for value in weighed
        if value is not chosen and not (isinstance(answer, int) and isinstance(value.answer, int))
    ]
    if not others:
        return told
    rival = max(others, key=lambda value: value.chips)
    other = _verb(view, rival.answer, ("folding", "checking", "calling", "betting", "raising"))
    margin = (chosen.chips - rival.chips) / view.big_blind
    if margin >= 0.05:
        return f"{told} That beat {other} by {big_blinds(margin)}."
    return f"{told} {other.capitalize()} was worth as much or more, so this was its style, or mixing it up."


def _verb(view: SeatView, answer: Answer, words: tuple[str, str, str, str, str]) -> str:
    if isinstance(answer, int):
        return words[3 + bool(view.current_bet)]
    return words[0] if answer == "fold" else words[1 + bool(view.to_call)]
