"""Dealing a duplicate match, to the player and to master."""

from rundown_bots.autoplay import BotTurn
from rundown_bots.career.matches import BIG_BLIND, game_of
from rundown_bots.play.cast import BOTS, MIXED, cast, name_beside
from rundown_engine.dealer import randomness
from rundown_engine.hand import Hand
from rundown_engine.naming import SECOND_PERSON
from rundown_engine.table.cash import CashGame
from rundown_engine.table.config import UNTIMED, USUAL_BUY_IN_BIG_BLINDS, TableConfig, listed_table
from rundown_engine.table.players import Player
from rundown_engine.table.table import Table

MASTER = "master"


def table_of(seed: int) -> TableConfig:
    """The usual listed table of the match's game, with no clock."""
    return listed_table(game_of(seed).name, stakes=(BIG_BLIND // 2, BIG_BLIND), speed=UNTIMED)


def opponents_in(seed: int) -> list[str]:
    return [name for name, _ in cast(randomness(seed, "cast"), level=MIXED)[: table_of(seed).chairs - 1]]


def match_game(seed: int, hands_played: int = 0, name: str = SECOND_PERSON) -> CashGame:
    """Ready for its next hand, which depends on nothing but the seed and its number."""
    stack = USUAL_BUY_IN_BIG_BLINDS * BIG_BLIND
    bots = [Player(name_beside(each, name), stack, BOTS[each]) for each in opponents_in(seed)]
    game = CashGame.seat(table_of(seed), [Player(name, stack), *bots], bankroll=None, seed=seed)
    game.state.is_match = True
    state = game.table.state
    game.table.draw_for_button()
    state.first_button = (state.first_button + hands_played) % table_of(seed).chairs
    state.hand_number, state.missed_blinds_count = hands_played, False
    return game


def dealt_table(seed: int, number: int, name: str = SECOND_PERSON) -> Table:
    """The table as it stands when the hand of this number begins."""
    table = match_game(seed, number - 1, name).table
    table.deal()
    return table


def masters_hand(seed: int, number: int) -> tuple[Hand, int]:
    """The hand with master in the player's seat, and master's result.

    The seat stays marked as a person's, so that the opponents think as long, and so act alike, as they did there.
    """
    table = dealt_table(seed, number)
    own = table.chairs.index(table.human_chair)
    hand = table.play_out(lambda _, seat: BotTurn(table, seat, bot=MASTER if seat == own else None).answer())
    return hand, hand.nets[own]
