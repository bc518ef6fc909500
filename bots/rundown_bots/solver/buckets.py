"""The later streets in outline, for trees too large to give every holding a strategy on every card.

Cards that do much the same to the ranges share a board, and holdings of like strength share a bucket. A holding
moves from bucket to bucket as often as it really would. What each holding would win if all checked from the next card
on stays exact, blockers included: only what the later betting adds to that comes from the buckets.
"""

from itertools import product
from math import comb
from typing import NamedTuple

import numpy as np

from rundown_bots.odds.arrays import BOARD_SIZE, Bools, Floats, Ints, combinations_of, masks_of
from rundown_bots.odds.ranking.comparisons import comparisons
from rundown_bots.odds.ranking.grid import strength_grid
from rundown_bots.odds.sampling import thinned
from rundown_bots.solver.boards import Boards, Hands, compatible, full_boards, living, unseen_cards
from rundown_bots.solver.native import count_losses, count_wins
from rundown_engine.cards import Cards
from rundown_engine.games import Game

BUCKETS = 32
"""loops.c needs a multiple of this. Split pots get twice as many."""
_RIVALS = 512
_CLUSTERING_ROUNDS = 6
_POINTS_TO_CLUSTER = 3000


class Detail(NamedTuple):
    turns: int
    """How many boards stand for the turn cards, in a solve from the flop."""
    rivers: int
    """And for the river cards after each."""


def bucket_count(game: Game) -> int:
    return BUCKETS * len(game.halves)


def bucketed_boards(
    game: Game,
    board: Cards,
    holes: tuple[Ints, Ints],
    weights: tuple[Floats, Floats],
    detail: Detail,
    rng: np.random.Generator,
) -> list[Boards]:
    # 1. Rank every holding on every run-out, and count the exact shares.
    unseen, to_come = unseen_cards((board,)), BOARD_SIZE - len(board)
    picks = combinations_of(len(unseen), to_come)
    everyone, mass = np.concatenate(holes), np.concatenate(weights).astype(np.float32)
    sides = slice(len(holes[0])), slice(len(holes[0]), None)
    alive = masks_of(unseen[picks])[:, None] & masks_of(everyone) == 0
    strengths = strength_grid(game, everyone, full_boards(board, unseen[picks]))
    wins = sum(
        np.float32(share) * count_wins(own[:, sides[0]], other[:, sides[1]])
        for share, own, other in living(comparisons(game, strengths), alive)
    )
    apart = compatible(*holes)
    edge = (wins / np.float32(2 * comb(len(unseen) - 2 * game.hole_size, to_come)) - 0.5) * apart

    # 2. Put them into buckets, and the cards into groups.
    rivers, shares, by_half, river_shares = _river_buckets(game, everyone, mass, strengths, alive, rng)
    count = bucket_count(game)
    if to_come == 1:
        steps = [_first_step(_clustered(shares, detail.rivers, rng), rivers, alive, count)]
    else:
        pairs = np.zeros((len(unseen), len(unseen)), dtype=np.intp)
        pairs[picks[:, 0], picks[:, 1]] = pairs[picks[:, 1], picks[:, 0]] = np.arange(len(picks))
        after_turn = pairs[~np.eye(len(unseen), dtype=bool)].reshape(len(unseen), -1)
        turn_alive = masks_of(unseen[:, None])[:, None] & masks_of(everyone) == 0
        turns, means = _turn_buckets(shares, by_half, after_turn, turn_alive & (mass > 0), count, rng)
        groups = _clustered(means, detail.turns, rng)
        steps = [_first_step(groups, turns, turn_alive, count)]
        steps.append(
            _second_step(groups, turns, after_turn, rivers, shares, alive * mass, sides, count, detail.rivers, rng)
        )

    # 3. Buckets hold no cards, so a holding enters by its chance of meeting the other range. Correct the shares.
    met = apart @ weights[1], weights[0] @ apart
    chance_apart = float(weights[0] @ met[0])
    entering = [
        steps[0].moves[0][:, side] * (each / chance_apart)[:, None] for side, each in zip(sides, met, strict=True)
    ]
    root = Boards(
        (Hands(len(holes[0]), holes=holes[0]), Hands(len(holes[1]), holes=holes[1])),
        np.ones(1, dtype=np.float32),
        np.array([0, len(steps[0].chances)]),
    )
    first = steps[0]
    levels = [
        root,
        _level((entering[0], entering[1]), first.chances * chance_apart, count),
    ]
    bucket_edges = np.broadcast_to(river_shares - np.float32(0.5), (len(steps[-1].chances), count, count))
    if to_come == 2:
        second = steps[1]
        levels[1].first_boards = second.first_boards
        levels.append(_level((second.moves[0], second.moves[1]), second.chances, count))
        each = second.chances[:, None, None] * second.moves[0] @ bucket_edges @ second.moves[1].transpose(0, 2, 1)
        bucket_edges = np.add.reduceat(each, second.first_boards[:-1])
    levels[-1].hands[0].against = levels[-1].hands[1].against = np.ascontiguousarray(river_shares.T)
    left = (levels[1].chances[:, None, None] * entering[0] @ bucket_edges).transpose(1, 0, 2)
    right = entering[1].transpose(1, 0, 2)
    correction = (edge - left.reshape(len(left), -1) @ right.reshape(len(right), -1).T).astype(np.float32)
    root.hands[0].against, root.hands[1].against = np.ascontiguousarray(correction.T), -correction
    return levels


class _Step(NamedTuple):
    moves: list[Floats]
    """By board, earlier hand and bucket: the chance of that move. One array for both players, or one for each."""
    chances: Floats
    first_boards: Ints


def _level(moves: tuple[Floats, Floats], chances: Floats, count: int) -> Boards:
    first, second = (Hands(count, into=np.ascontiguousarray(each, dtype=np.float32)) for each in moves)
    return Boards((first, second), chances.astype(np.float32), np.zeros(len(chances) + 1, dtype=np.int32))


def _river_buckets(
    game: Game, holes: Ints, mass: Floats, strengths: Ints, alive: Bools, rng: np.random.Generator
) -> tuple[Ints, Floats, list[Floats], Floats]:
    """By run-out and holding: its bucket, its rough share, and its rank in each half. Then each bucket's shares."""
    bands = BUCKETS if len(game.halves) == 1 else round(bucket_count(game) ** 0.5)
    buckets = np.zeros(strengths.shape[1:], dtype=np.uint8)
    # A holding is ranked only against those that it can meet. Else an ace-high flush with a low second card would seem
    # to lose to one with a high second card, though both need the same ace.
    rivals = thinned(mass, _RIVALS, rng)[0]
    apart = compatible(holes, holes[rivals])
    by_half = []
    for half, ranks in zip(game.halves, strengths, strict=True):
        theirs = ranks[:, rivals] * alive[:, rivals]
        met = (theirs > 0).astype(np.float32) @ apart.T.astype(np.float32)
        percentile = (1 - count_losses(ranks, theirs, apart) / (met + np.float32(1e-3))) * (alive & (ranks > 0))
        # The bands are narrower at the top, where the large pots are decided. Band 0 of a low is for no low.
        bent = 0.55 * percentile + 0.45 * percentile * percentile * percentile
        band = (bands - half.low) * bent + half.low * (ranks > 0)
        buckets = buckets * np.uint8(bands) + np.minimum(band, bands - 1).astype(np.uint8)
        by_half.append((percentile + 1) / 2 * (alive & (ranks > 0)) if half.low else percentile)
    shares = sum(by_half[1:], by_half[0]) / len(by_half)
    if game.halves[-1].low:
        shares = np.where(by_half[1].any(axis=1, keepdims=True), shares, by_half[0])
    grid = np.array(list(product(range(bands), repeat=len(game.halves)))).T
    against = sum(
        share * ((own[:, None] > other) + (own[:, None] == other) / 2) for share, own, other in comparisons(game, grid)
    )
    return buckets, shares, by_half, np.asarray(against, dtype=np.float32)


def _turn_buckets(
    shares: Floats, by_half: list[Floats], after_turn: Ints, counted: Bools, count: int, rng: np.random.Generator
) -> tuple[Ints, Floats]:
    """By turn card and holding, its bucket and its mean share. High powers of the share tell draws from made hands."""
    rivers_of = np.zeros((len(after_turn), len(shares)), dtype=np.float32)
    np.put_along_axis(rivers_of, after_turn, 1 / after_turn.shape[1], axis=1)
    parts: list[Floats] = [rivers_of @ shares]
    power = np.square(shares)
    parts.append(rivers_of @ np.square(power, out=power))
    power += np.float32(0.01)
    parts.append(rivers_of @ np.square(np.square(power, out=power), out=power))
    parts += [rivers_of @ half for half in by_half if len(by_half) > 1]
    points = np.stack(parts, axis=2)
    usable = points[counted]
    centres = _centres(usable[rng.integers(len(usable), size=_POINTS_TO_CLUSTER)], count, rng)
    return _nearest(points.reshape(-1, len(parts)), centres).reshape(counted.shape), points[:, :, 0]


def _first_step(groups: Ints, buckets: Ints, alive: Bools, count: int) -> _Step:
    sizes, hands = np.bincount(groups), buckets.shape[1]
    places = (groups[:, None] * hands + np.arange(hands)) * count + buckets
    moves = np.bincount(places[alive], minlength=len(sizes) * hands * count).reshape(len(sizes), hands, count)
    moves = moves / (sizes[:, None, None] * alive.mean())
    return _Step([moves.astype(np.float32)], (sizes / sizes.sum()).astype(np.float32), np.zeros(0, dtype=np.int32))


def _second_step(
    groups: Ints,
    turns: Ints,
    after_turn: Ints,
    rivers: Ints,
    shares: Floats,
    mass: Floats,
    sides: tuple[slice, slice],
    count: int,
    boards: int,
    rng: np.random.Generator,
) -> _Step:
    moves: list[list[Floats]] = [[], []]
    chances = []
    for group in range(groups.max() + 1):
        cards = np.flatnonzero(groups == group)
        # Run-outs are alike where they do the same to each turn bucket.
        members = [np.eye(count, dtype=np.float32)[turns[card]] for card in cards]
        gains = [
            (shares[after_turn[card]] - shares[after_turn[card]].mean(axis=0)) @ each
            for card, each in zip(cards, members, strict=True)
        ]
        labels = _clustered(np.concatenate(gains), boards, rng)
        sizes = np.bincount(labels)
        chances.append((sizes / sizes.sum()).astype(np.float32))
        totals = np.zeros((len(sides), len(sizes) * count * count))
        for card, kinds in zip(cards, labels.reshape(len(cards), -1), strict=True):  # All at once takes much memory.
            places = (kinds[:, None] * count + turns[card]) * count + rivers[after_turn[card]]
            weights = mass[after_turn[card]]
            for total, side in zip(totals, sides, strict=True):
                total += np.bincount(places[:, side].ravel(), weights[:, side].ravel(), len(total))
        for found, total in zip(moves, totals.reshape(len(sides), len(sizes), count, count), strict=True):
            found.append(
                (total / (total.sum(axis=(0, 2))[:, None] + 1e-30) / chances[-1][:, None, None]).astype(np.float32)
            )
    return _Step([np.concatenate(each) for each in moves], np.concatenate(chances), np.cumsum([0, *map(len, chances)]))


def _clustered(points: Floats, count: int, rng: np.random.Generator) -> Ints:
    """A group's number for each point, with no number left out."""
    if count >= len(points):
        return np.arange(len(points))
    return np.unique(_nearest(points, _centres(points, count, rng)), return_inverse=True)[1]


def _centres(points: Floats, count: int, rng: np.random.Generator) -> Floats:
    """k-means, started from points that lie far apart."""
    centres = np.empty((count, points.shape[1]), dtype=np.float32)
    distances = np.full(len(points), 1e9)
    for place in range(count):
        centres[place] = points[
            min(len(points) - 1, int(np.searchsorted(distances.cumsum(), rng.random() * distances.sum())))
        ]
        distances = np.minimum(distances, np.square(points - centres[place]).sum(axis=1))
    for _ in range(_CLUSTERING_ROUNDS):
        members = (_nearest(points, centres) == np.arange(count)[:, None]).astype(np.float32)
        sizes = members.sum(axis=1, keepdims=True)
        centres = np.where(sizes > 0, members @ points / sizes.clip(min=1), centres)
    return centres


def _nearest(points: Floats, centres: Floats) -> Ints:
    places: Ints = (points @ (-2 * centres.T) + np.square(centres).sum(axis=1)).argmin(axis=1)
    return places
