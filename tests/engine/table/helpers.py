from rundown_engine.actions import Call, Fold
from rundown_engine.table.config import TableConfig
from rundown_engine.table.players import Player
from rundown_engine.table.state import TableState
from rundown_engine.table.table import Table


def table_of(stacks, button=None, human=0, seed=1, **config):
    """By default the last chair has the first button, so the first hand's seats are the chairs."""
    config = TableConfig(chairs=len(stacks), **config)
    players = {
        chair: Player(f"P{chair}", stack, None if chair == human else "nit", time_bank=config.time_bank)
        for chair, stack in enumerate(stacks)
    }
    return Table(TableState(config, players, seed, first_button=len(stacks) - 1 if button is None else button))


def run_on(table):
    """Let the table do all that it does by itself."""
    while table.in_hand and (action := table.automatic_action()):
        table.act(action)
    return table.hand


def dealt(table):
    table.deal()
    return run_on(table)


def finish(table, action=Call):
    while not (hand := run_on(table)).finished:
        seat = table.deciding[0]
        table.act(action(seat) if hand.turn else table.passive_action(seat))
    return hand


def fold_round(table):
    """Play one hand, and return the chairs of its button, small blind and big blind."""
    table.deal()
    finish(table, Fold)
    lineup = table.state.lineup
    return lineup.button, lineup.small_blind, lineup.big_blind


def wait(table, start, seconds):
    """Tell the time every half second, as the app does. Returns the action of a clock that ran out."""
    for tick in range(int(seconds * 2) + 1):
        if action := table.tell_time(start + tick / 2):
            return action
    return None
