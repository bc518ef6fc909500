"""Seating the player with bots."""

from rundown_bots.career.ladder import Rung
from rundown_bots.play.cast import BOTS, bot_of, cast, name_beside
from rundown_desktop.services.settings import Settings
from rundown_engine.dealer import randomness
from rundown_engine.table.cash import CashGame
from rundown_engine.table.config import USUAL_BUY_IN_BIG_BLINDS, TableConfig
from rundown_engine.table.home import HomeGame
from rundown_engine.table.players import Player
from rundown_engine.table.structures import TournamentConfig
from rundown_engine.table.tournament import Tournament

_RESERVES = 5


def _bots(settings: Settings, seed: int | None, stack: int = 0) -> list[Player]:
    bots = cast(randomness(seed, "cast"), without=settings.name, level=settings.table_level)
    return [Player(name, stack, bot) for name, bot in bots]


def _character(name: str, settings: Settings, stack: int = 0) -> Player:
    return Player(name_beside(name, settings.name), stack, BOTS.get(name) or bot_of(name, settings.level))


def career_game(rung: Rung, bankroll: int, settings: Settings, seed: int | None = None) -> CashGame:
    """The same five opponents every time, in new seats."""
    names = randomness(seed, "cast").sample(rung.lineup, len(rung.lineup))
    game = CashGame.seat(
        rung.table_with_clock_of(settings.table),
        [
            Player(settings.name, min(rung.buy_in, bankroll)),
            *(_character(name, settings, rung.buy_in) for name in names),
        ],
        bankroll=bankroll,
        auto_rebuy=settings.auto_rebuy,
        seed=seed,
        auto_top_up=settings.auto_top_up,
    )
    game.state.is_career = True
    return game


def listed_game(config: TableConfig, buy_in: int, settings: Settings, bankroll: int, seed: int | None) -> CashGame:
    bots = _bots(settings, seed, USUAL_BUY_IN_BIG_BLINDS * config.big_blind)
    players, reserves = [Player(settings.name, buy_in), *bots[: config.chairs - 1]], bots[config.chairs - 1 :]
    return CashGame.seat(
        config,
        players,
        reserves[:_RESERVES],
        bankroll=bankroll,
        auto_rebuy=settings.auto_rebuy,
        seed=seed,
        auto_top_up=settings.auto_top_up,
    )


def home_game(plan: HomeGame, settings: Settings, seed: int | None = None) -> CashGame:
    """The host chose who plays, so a bot that busts rebuys and is never replaced."""
    own, *others = plan.seats
    asked = {name_beside(seat.bot, settings.name) for seat in others}
    unasked = (bot for bot in _bots(settings, seed) if bot.name not in asked)
    players = [Player(settings.name, own.stack)]
    for seat in others:
        bot = _character(seat.bot, settings) if seat.bot else next(unasked)
        players.append(Player(bot.name, seat.stack, bot.bot))
    return CashGame.seat(
        plan.table, players, bankroll=None, auto_rebuy=settings.auto_rebuy, seed=seed, auto_top_up=settings.auto_top_up
    )


def tournament(config: TournamentConfig, settings: Settings, seed: int | None = None) -> Tournament:
    return Tournament.seat(config, [Player(settings.name, 0), *_bots(settings, seed)[: config.entrants - 1]], seed)
