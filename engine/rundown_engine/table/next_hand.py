"""Who plays the next hand and what they must put in (O6, O7, H1 to H3)."""

from collections.abc import Mapping

from rundown_engine.hand_setup import Setup, standard_setup
from rundown_engine.table.blinds import bomb_pot_lineup, next_lineup, note_missed_blinds
from rundown_engine.table.options import BombPots, When
from rundown_engine.table.players import Player
from rundown_engine.table.state import Lineup, TableState


def seat_next_hand(state: TableState) -> Setup | None:
    """Move the state's line-up on, and return the hand's setup. None if fewer than two players want cards."""
    ready = {
        chair: player
        for chair, player in state.players.items()
        if player.stack and not (player.sitting_out and state.missed_blinds_count)
    }
    bomb_pots = state.config.options.bomb_pots
    orbit_is_over = state.hands_since_bomb_pot >= len(ready)
    if bomb_pots is BombPots.EVERY_HAND or (bomb_pots is BombPots.EACH_ORBIT and orbit_is_over):
        return _seat_bomb_pot(state, ready)
    last = state.lineup_before_bomb_pot or state.lineup
    lineup = next_lineup(state.config, ready, last, state.first_button)
    if lineup is None:
        return None
    setup = _setup_with_blinds(state, lineup)
    absent = _note_who_plays(state, lineup, ready)
    if last and state.missed_blinds_count:
        note_missed_blinds(absent, last, lineup)
    state.lineup, state.lineup_before_bomb_pot = lineup, None
    state.hands_since_bomb_pot += 1
    return setup


def _seat_bomb_pot(state: TableState, ready: Mapping[int, Player]) -> Setup | None:
    """H2: the blinds stand still, and what a player owes for them is neither paid nor added to."""
    config = state.config
    last_button = state.first_button - 1 if state.last_bomb_button is None else state.last_bomb_button
    lineup = bomb_pot_lineup(config, ready, last_button)
    if lineup is None:
        return None
    if config.options.bomb_pots is BombPots.EVERY_HAND:
        _note_who_plays(state, lineup, ready)  # There are no blinds to wait for.
    for chair in lineup.chairs:
        ready[chair].away = ready[chair].sitting_out
    state.lineup_before_bomb_pot = state.lineup_before_bomb_pot or state.lineup
    state.lineup, state.last_bomb_button, state.hands_since_bomb_pot = lineup, lineup.button, 0
    return standard_setup(
        config.game,
        config.limit,
        tuple(ready[chair].stack for chair in lineup.chairs),
        config.small_blind,
        config.big_blind,
        raked=config.raked,
        house=config.house,
        bomb_ante=config.options.bomb_ante * config.big_blind,
        boards=config.options.boards(bomb_pot=True),
    )


def _setup_with_blinds(state: TableState, lineup: Lineup) -> Setup:
    config, options = state.config, state.config.options
    players = [state.players[chair] for chair in lineup.chairs]
    # Debts fall due only in a running game, and not from a player who is in a blind anyway.
    running = sum(player.in_the_ring for player in players) >= 2
    posting = [running and seat >= 2 and player.owes_big_blind for seat, player in enumerate(players)]
    setup = standard_setup(
        config.game,
        config.limit,
        tuple(player.stack for player in players),
        config.small_blind,
        config.big_blind,
        ante=config.ante,
        raked=config.raked,
        button_posts_big_blind=config.button_posts_big_blind,
        posts=tuple(config.big_blind if posts else 0 for posts in posting),
        dead_blinds=tuple(
            config.small_blind if posts and player.owes_small_blind else 0
            for posts, player in zip(posting, players, strict=True)
        ),
        house=config.house,
        boards=options.boards(bomb_pot=False),
    )
    if options.straddle is When.ALWAYS and not setup.why_no_straddle(options.straddler):
        return setup.with_straddle(options.straddler)
    return setup


def _note_who_plays(state: TableState, lineup: Lineup, ready: Mapping[int, Player]) -> dict[int, Player]:
    """Clear the debts of those who are dealt in, and return those who are absent."""
    absent = {}
    for chair, player in state.players.items():
        if chair in lineup.chairs:
            player.in_the_ring = True
            player.is_new = player.owes_big_blind = player.owes_small_blind = False
            player.away = player.sitting_out  # M3: only a tournament deals in a player who sits out.
        elif not (chair in ready and player.in_the_ring):  # S6: the cut-off who sits out misses nothing.
            player.in_the_ring = False
            absent[chair] = player
    return absent
