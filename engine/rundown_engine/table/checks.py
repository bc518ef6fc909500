"""Whether a stored game can be played on. Each check raises an `InvalidInputError` that says what is wrong."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import msgspec

from rundown_engine.cards import DECK, UNKNOWN, Cards, parse_cards
from rundown_engine.errors import InvalidInputError
from rundown_engine.table.state import CashState, TableState, TournamentState
from rundown_engine.table.structures import PACES

if TYPE_CHECKING:
    from rundown_engine.hand import Hand

_LARGEST_NUMBER = 10**13
_LAST_LEVEL = 70  # Its big blind is far more than all the chips of the largest field.
_YEARS = range(1900, 9000)
_ANY_SIZE, _ANY_SIGN = ("seed", "told_at"), ("net",)


def check_game(state: CashState | TournamentState) -> None:
    _check_numbers(state)
    tables = [state.table] if isinstance(state, CashState) else list(state.tables.values())
    for table in tables:
        _check_table(table)
    humans = sum(player.bot is None for table in tables for player in table.players.values())
    _require(humans == 1, "the player sits in more than one chair")
    if isinstance(state, CashState):
        _require(len(state.table.players) >= 2, "the player has no opponent")
        _require(all(player.bot for player in state.reserves), "a player who waits for a chair is not a bot")
        _require(all(state.buy_ins.values()), "a chair has a buy-in of nothing")
        _require(not state.is_match or state.table.seed is not None, "it is a duplicate match without a seed")
    else:
        _check_tournament(state)


def _require(is_true: object, fault: str) -> None:
    if not is_true:
        raise InvalidInputError(fault)


def _check_numbers(value: object) -> None:
    for name, number in _numbers(msgspec.to_builtins(value), ""):
        least = -_LARGEST_NUMBER if name in _ANY_SIGN else 0
        _require(name in _ANY_SIZE or least <= number <= _LARGEST_NUMBER, f"its {name} is out of range")


def _numbers(value: object, name: str) -> Iterator[tuple[str, float]]:
    """Each number with the name of the field that it is in."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _numbers(item, key if isinstance(key, str) else name)
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _numbers(item, name)
    elif isinstance(value, int | float):
        yield name, value


def _check_table(table: TableState) -> None:
    chairs = set(range(table.config.chairs))
    _require(table.players.keys() <= chairs, "a player sits in a chair that does not exist")
    _require(all(player.bot != "" for player in table.players.values()), "a bot has no level")
    for lineup in filter(None, (table.lineup, table.lineup_before_bomb_pot)):
        _require({*lineup.chairs} <= chairs, "a hand was dealt to a chair that does not exist")
        _require(
            2 <= len({*lineup.chairs}) == len(lineup.chairs), "a hand was not dealt to two or more chairs, once each"
        )
    _require(table.clock is None or table.clock.allowed, "its clock allows no time")
    _require(table.started_at is None or table.started_at.year in _YEARS, "its date is out of range")
    parse_cards(table.picked)
    deck = parse_cards(table.deck)
    _require(sorted(deck) == list(DECK) or not (deck or table.hand), "its deck does not hold each card once")
    if table.hand:
        from rundown_engine.table.saved_hand import hand_from  # Imported only if needed, to keep start-up quick.

        _check_hand(table, hand_from(table.hand), deck)


def _check_hand(table: TableState, hand: "Hand", deck: Cards) -> None:
    setup, chairs = hand.setup, table.lineup.chairs if table.lineup else ()
    _check_numbers(setup)
    _require(not hand.finished, "its hand in progress is over")
    _require(setup.game == table.config.game, "its hand is of another game")
    _require(len(chairs) == len(table.names) == len(setup.stacks), "its hand is for another number of players")
    _require({*chairs} <= table.players.keys(), "a player in its hand has no chair")
    _require(setup.stacks == tuple(table.players[chair].stack for chair in chairs), "its hand has other stacks")
    _require(not any(map(min, setup.blinds, setup.posts)), "a player in its hand has posted twice")
    size = setup.game.hole_size
    board = set().union(*hand.boards)
    holes_fit = all(hole == deck[seat * size :][:size] for seat, hole in enumerate(hand.holes) if hole)
    _require(holes_fit and board == {*deck[len(chairs) * size :][: len(board)]}, "its hand was not dealt from its deck")
    _require(all(UNKNOWN not in chosen for chosen in hand.middle.chosen), "a split in its hand is not known")


def _check_tournament(state: TournamentState) -> None:
    config, first_level = state.config, state.config.table_at(1)
    _require(state.hands_played < _LAST_LEVEL * PACES[config.pace].hands_a_level, "its level is out of range")
    for number, table in state.tables.items():
        is_alike = (table.config.game_name, table.config.chairs) == (first_level.game_name, first_level.chairs)
        _require(is_alike and not table.missed_blinds_count, f"table {number} is not one of its tables")
        _require(number == state.own_table or not table.hand, f"table {number} is in the middle of a hand")
    players = [player for table in state.tables.values() for player in table.players.values()]
    _require(len(players) <= config.entrants, "it has more players than entrants")
    _require(not any(player.bot and player.leaving for player in players), "a bot is leaving it")
    out = {finish.name for finish in state.finishes}
    _require(all(player.stack or player.name in out for player in players), "a player with no chips has no place")
    if state.result is None:
        still_in = [player for player in players if player.stack]
        _require(len(still_in) >= 2 and any(player.bot is None for player in still_in), "it is over, but has no result")
