"""Who is dealt in, who has the button and who posts what (O1, O2, O4, O6, O7, S6, H2)."""

import random
from collections.abc import Collection, Mapping

from rundown_engine.cards import Card
from rundown_engine.dealer import shuffled
from rundown_engine.table.config import TableConfig
from rundown_engine.table.players import Player
from rundown_engine.table.state import Lineup


def draw_for_button(chairs: Collection[int], rng: random.Random) -> dict[int, Card]:
    """O1: a card for each chair. The highest takes the button; cards already sort spades, hearts, diamonds, clubs."""
    return dict(zip(sorted(chairs), shuffled(rng), strict=False))


def clockwise(chairs: Collection[int], after: int) -> list[int]:
    """The chairs in order from the one left of `after`, which comes last if it is among them."""
    return sorted(chairs, key=lambda chair: (chair <= after, chair))


def next_lineup(
    config: TableConfig, ready: Mapping[int, Player], last: Lineup | None, first_button: int
) -> Lineup | None:
    """The next hand's line-up from the players who want cards, or None if they are too few."""
    if len(ready) < 2:
        return None
    ring = [chair for chair, player in ready.items() if player.in_the_ring]
    if len(ring) < 2:  # No game is running that a newcomer could gain from joining at a good moment.
        ring = list(ready)
    button = clockwise(ring, last.button if last else first_button - 1)[0]
    small = clockwise(ring, button)[0]
    behind = clockwise(ready, small)
    behind = behind[: behind.index(button)]  # Whoever sits between the button and the small blind must wait.
    if not behind:
        return _heads_up(config, button, small, last)
    big, *others = behind
    others = [chair for chair in others if chair in ring or not ready[chair].owes_big_blind or ready[chair].will_post]
    return Lineup(_dealt_in(config, [small, big, *others, button]), small, big)


def bomb_pot_lineup(config: TableConfig, ready: Collection[int], last_button: int) -> Lineup | None:
    """H2: bomb pots have a button of their own, which moves on one player with each. The blinds are only in name."""
    if len(ready) < 2:
        return None
    chairs = _dealt_in(config, clockwise(ready, clockwise(ready, last_button)[0]))
    return Lineup(chairs, chairs[0], chairs[1])


def _dealt_in(config: TableConfig, chairs: list[int]) -> tuple[int, ...]:
    """S6: with one player too many, the cut-off sits out."""
    return (*chairs[:-2], chairs[-1]) if len(chairs) > config.game.max_players else tuple(chairs)


def _heads_up(config: TableConfig, button: int, other: int, last: Lineup | None) -> Lineup:
    small, big = (other, button) if config.button_posts_big_blind else (button, other)
    if last and big == last.big_blind:  # O4: nobody posts the big blind twice running.
        button, other, small, big = other, button, big, small
    return Lineup((other, button), small, big)


def note_missed_blinds(absent: Mapping[int, Player], last: Lineup, now: Lineup) -> None:
    """O7: charge the players whom a blind has just passed over."""
    for chair, player in absent.items():
        if _passed(chair, last.big_blind, now.big_blind):
            player.owes_big_blind = True
        elif player.owes_big_blind and not player.is_new and _passed(chair, last.small_blind, now.small_blind):
            player.owes_small_blind = True


def _passed(chair: int, start: int, end: int) -> bool:
    return chair not in (start, end) and clockwise((chair, end), start)[0] == chair
