"""Makes starting_hands.json: for each game, weights whose sum over a hand's features is its share of a three-way pot.

A least-squares fit to simulated deals. It takes about a minute.
"""

import json

import numpy as np

from rundown_bots.odds.equity import Decks
from rundown_bots.odds.showdown import pot_share
from rundown_bots.odds.starting_hands import FEATURES, WEIGHTS_FILE, features
from rundown_engine.games import GAMES, Game

BATCHES, DEALS, PLAYERS = 40, 25_000, 3


def fit(game: Game) -> list[float]:
    rng = np.random.default_rng(2026)
    products, sums = np.eye(FEATURES), np.zeros(FEATURES)  # The identity keeps features that never occur at zero.
    for _ in range(BATCHES):
        decks = Decks(DEALS, (), rng)
        holes = [decks.deal(game.hole_size) for _ in range(PLAYERS)]
        boards = decks.complete(())
        for seat, hole in enumerate(holes):
            counts = np.zeros((DEALS, FEATURES))
            np.add.at(counts, (decks.rows, features(hole)), 1)
            products += counts.T @ counts
            sums += counts.T @ pot_share(game, hole, holes[:seat] + holes[seat + 1 :], boards)
    return [round(float(weight), 4) for weight in np.linalg.solve(products, sums)]


if __name__ == "__main__":
    lines = [f'"{name}": {json.dumps(fit(game))}' for name, game in GAMES.items() if not game.is_arranged]
    WEIGHTS_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
