"""The parts of a spot, from what a player types: ranges, sizes, stacks and prizes."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from rundown_bots.odds.arrays import BOARD_SIZE, Floats, Ints
from rundown_bots.odds.range_text import read_range
from rundown_bots.odds.ranking.grid import strength_grid
from rundown_bots.odds.sampling import thinned
from rundown_bots.prize_pool import PrizePool
from rundown_bots.solver.boards import full_boards, unseen_cards
from rundown_bots.solver.spot import MOST_CHIPS, MOST_HOLDINGS, ORDINALS, WeightedHands, check_board, check_players
from rundown_bots.solver.tree import ALL_IN, Sizes
from rundown_engine.cards import Cards
from rundown_engine.errors import InvalidInputError, check_whole_number
from rundown_engine.events import Street
from rundown_engine.games import Game

ALWAYS_WHOLE = 1326
"""A range of no more holdings than Hold'em has is never sampled, unless a smaller sample is asked for."""
SAMPLE_SIZES = {3: 1000, 4: 600, 5: 1000}
"""By the cards on the board. The turn's is smaller because each of its holdings has a strategy on every river."""
_CANDIDATES = 30_000
_RUN_OUTS = 24
_MOST_IN_A_FIELD = 1000


def typed_ranges(
    game: Game,
    texts: Sequence[str],
    board: Cards,
    holdings: int | None = None,
    seed: int = 0,
    saved: Mapping[str, str] | None = None,
    dead: Cards = (),
) -> tuple[WeightedHands, ...]:
    """`dead` are cards that nobody holds, such as a second board's."""
    check_board(board)
    check_players(game, len(texts))
    if holdings is not None:
        check_whole_number("the size of a sample", holdings, 1, MOST_HOLDINGS)
    ranges = []
    for place, (name, text) in enumerate(zip(ORDINALS, texts, strict=False)):
        try:
            whole = read_range(
                game, text, board, dead=dead, most=_CANDIDATES, seed=len(texts) * seed + place, saved=saved
            )
        except InvalidInputError as error:
            raise InvalidInputError(f"the {name} range: {error}") from None
        rng = np.random.default_rng([seed % 2**64, place])
        ranges.append(sampled(game, board, WeightedHands(whole.holes, whole.weights, whole.is_sample), holdings, rng))
    return tuple(ranges)


def typed_sizes(text: str, name: str) -> tuple[float, ...]:
    """
    >>> typed_sizes("33%, 100 All-in", "--bets")
    (0.33, 1.0, inf)
    """
    words = re.sub(r"all[- ]?in", "all-in", text.lower()).replace(",", " ").replace("%", " ").split()
    percents = [float(word) if re.fullmatch(r"\d{0,6}\.?\d{1,6}", word) else 0 for word in words if word != "all-in"]
    if not all(0 < percent <= 10**6 for percent in percents):
        raise InvalidInputError(f"{name} takes percents of the pot above 0 or all-in, such as 50,100, and not {text!r}")
    return (*[percent / 100 for percent in percents], *[ALL_IN] * ("all-in" in words))


def typed_special_sizes(
    texts: Sequence[str], usual: Sizes, players: int
) -> dict[tuple[Street | None, int | None], Sizes]:
    """
    >>> typed_special_sizes(["river=75", "turn:1=33/60"], Sizes(), 2)[Street.TURN, 1][:2]
    ((0.33,), (0.6,))
    """
    found = {}
    for text in texts:
        parts = re.fullmatch(r"\s*(flop|turn|river)?\s*:?\s*([0-9])?\s*=([^/]*)(?:/(.*))?", text.lower())
        if not (parts and (parts[1] or parts[2]) and int(parts[2] or 0) < players):
            raise InvalidInputError(
                f"--sizes takes a street, a player from 0 to {players - 1} or both, and then the sizes,"
                f" such as river=75 or turn:1=33/60, and not {text!r}"
            )
        raises = usual.raises if parts[4] is None else typed_sizes(parts[4], "--sizes")
        where = (Street[parts[1].upper()] if parts[1] else None, int(parts[2]) if parts[2] else None)
        found[where] = usual._replace(bets=typed_sizes(parts[3], "--sizes"), raises=raises)
    return found


def typed_stacks(text: str, players: int) -> list[int]:
    stacks = _whole_numbers(text, "--stack")
    if len(stacks) not in (1, players):
        raise InvalidInputError(f"--stack takes one number, or one for each of the {players} ranges, not {len(stacks)}")
    return stacks * (players // len(stacks))


def typed_prizes(prizes: str | None, other_stacks: str | None) -> PrizePool | None:
    if prizes is None:
        if other_stacks is not None:
            raise InvalidInputError("--other-stacks matters only with --prizes")
        return None
    others = [] if other_stacks is None else _whole_numbers(other_stacks, "--other-stacks")
    amounts = _whole_numbers(prizes, "--prizes")
    if amounts != sorted(amounts, reverse=True) or not amounts[0]:
        raise InvalidInputError("--prizes go from the first place down, and none is larger than the one before")
    return PrizePool(amounts, [stack for stack in others if stack])


def _whole_numbers(text: str, name: str) -> list[int]:
    words = text.replace(",", " ").split()
    # A leading zero, as in 1,000, shows that a comma was meant to mark thousands.
    is_plain = all(re.fullmatch(r"0|[1-9][0-9]{0,12}", word) and int(word) <= MOST_CHIPS for word in words)
    if not (is_plain and 0 < len(words) <= _MOST_IN_A_FIELD):
        raise InvalidInputError(
            f"{name} takes up to {_MOST_IN_A_FIELD} whole numbers from 0 to {MOST_CHIPS}, with commas only between"
            f" them, and not {text[:60]!r}"
        )
    return [int(word) for word in words]


def sampled(
    game: Game, board: Cards, whole: WeightedHands, holdings: int | None, rng: np.random.Generator
) -> WeightedHands:
    """The range itself if it is small. Else even steps through it in order of strength, so each kind gets its share."""
    if len(whole.holes) <= (holdings or ALWAYS_WHOLE):
        return whole
    order = np.argsort(_strengths(game, board, whole.holes, rng), kind="stable")
    picks, chances = thinned(whole.weights[order], holdings or SAMPLE_SIZES[len(board)], rng)
    weights = whole.weights[order[picks]] / chances
    return WeightedHands(whole.holes[order[picks]], weights / weights.max(), is_sample=True)


def _strengths(game: Game, board: Cards, holes: Ints, rng: np.random.Generator) -> Floats:
    to_come, unseen = BOARD_SIZE - len(board), rng.permutation(unseen_cards((board,)))
    run_outs = unseen[: _RUN_OUTS * to_come].reshape(_RUN_OUTS if to_come else 1, to_come)
    grid = strength_grid(game, holes, full_boards(board, run_outs)).astype(np.float32)
    by_half = grid.mean(axis=1) / (grid.max(axis=(1, 2))[:, None] + 1)
    # The second half is sorted in coarse bands, and the first within each.
    strengths: Floats = by_half[0] + np.ceil(8 * by_half[1:]).sum(axis=0)
    return strengths
