"""Seating the player with bots."""

from rundown_bots.play.styles import cast
from rundown_desktop.settings import Settings
from rundown_engine.dealer import randomness
from rundown_engine.table.cash import CashGame
from rundown_engine.table.config import USUAL_BUY_IN_BIG_BLINDS, TableConfig
from rundown_engine.table.players import Player


def listed_game(config: TableConfig, buy_in: int, settings: Settings, bankroll: int, seed: int | None) -> CashGame:
    stack = USUAL_BUY_IN_BIG_BLINDS * config.big_blind
    bots = [Player(name, stack, style) for name, style in cast(randomness(seed, "cast"), without=settings.name)]
    seated, reserves = bots[: config.chairs - 1], bots[config.chairs - 1 :]
    players = [Player(settings.name, buy_in), *seated]
    return CashGame.seat(config, players, reserves, bankroll=bankroll, auto_rebuy=settings.auto_rebuy, seed=seed)
