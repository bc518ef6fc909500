"""Hands written as a letter for each action, so that the same spots serve any table."""

from functools import lru_cache

from rundown_bots.strategy.history import History, Move, history_of
from rundown_bots.strategy.menu import Choice
from rundown_engine.forced_bets import post_forced_bets

CHOICES = {"f": Choice.FOLD, "c": Choice.CALL, "s": Choice.SMALL, "m": Choice.MEDIUM, "p": Choice.POT}


def started(setup):
    return history_of(setup, post_forced_bets(setup)[2])


def next_point(history):
    turn = history.situation.state.turn
    return turn and history.point(turn)


def after(history, action):
    point = next_point(history)
    event = point.state.round.after(point.menu.turn, action)[1]
    choice = point.menu.choice_of_raise(action.to) if hasattr(action, "to") else Choice(event.verb.value != "fold")
    situation = point.situation.after(point.menu.turn, action)
    return History((*history.moves, Move(point, choice, event)), situation, history.boards)


def on_next_street(history, boards):
    return History(history.moves, _on_next_street(history.situation), boards)


@lru_cache(maxsize=1)
def _on_next_street(situation):
    return situation.on_street(situation.state.on_next_street())


def along(setup, line, boards=()):
    """A slash deals the next cards of `boards`. A size that is not open becomes the largest that is."""
    history = started(setup)
    for letter in line:
        if letter == "/":
            cards = history.situation.state.street + 3
            history = on_next_street(history, tuple(board[:cards] for board in boards))
        else:
            menu, choice = next_point(history).menu, CHOICES[letter]
            history = after(history, menu.action(choice if menu.possible[choice] else max(menu.amounts)))
    return history
