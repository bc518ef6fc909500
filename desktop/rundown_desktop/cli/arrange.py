"""`rundown arrange`: the best ways to arrange twelve cards in Three-Board Omaha."""

import json
import time

import click

from rundown_desktop.cli.options import json_option, seed_option
from rundown_desktop.cli.terminal import columns, progress_line
from rundown_desktop.odds_figures import arranging_text, percent
from rundown_engine.cards import cards_text, parse_cards
from rundown_engine.dealer import randomness
from rundown_engine.games import GAMES

_GAME = GAMES["omaha3b"]


@click.command()
@click.argument("cards", nargs=-1, required=True, metavar="TWELVECARDS")
@click.option("--flops", nargs=_GAME.boards, required=True, metavar="FLOP FLOP FLOP", help="The first board's first.")
@click.option("--opponents", type=click.IntRange(1, _GAME.max_players - 1), default=1, show_default=True)
@click.option("--top", type=click.IntRange(min=1), default=10, show_default=True, help="How many to list.")
@click.option("--trials", type=click.IntRange(min=1), help="Deals to simulate.  [default: 4,000]")
@seed_option
@json_option
def arrange(
    cards: tuple[str, ...],
    flops: tuple[str, ...],
    opponents: int,
    top: int,
    trials: int | None,
    seed: int | None,
    as_json: bool,
) -> None:
    """Rank the 34,650 ways to arrange twelve cards on three flops."""
    from rundown_bots.odds.ranking.grid import warm_up
    from rundown_bots.odds.three_boards.arrangements import USUAL_DEALS, Arrangements

    hole, boards = parse_cards(" ".join(cards)), tuple(map(parse_cards, flops))
    warm_up(_GAME)
    began = time.perf_counter()
    with progress_line() as progress, progress.as_current():
        ranked = Arrangements(
            hole, boards, opponents, randomness(seed, "arrange").getrandbits(63), trials or USUAL_DEALS
        )
    best = ranked.best(top)
    seconds = time.perf_counter() - began
    if as_json:
        listed = [
            {"hands": list(map(cards_text, each.hands)), "shares": each.shares, "share": each.share} for each in best
        ]
        click.echo(json.dumps({"seconds": seconds, "trials": ranked.deals, "arrangements": listed}))
        return
    rows = [
        [*(f"On {cards_text(board)}" for board in boards), "Share", *(f"Board {n + 1}" for n in range(len(boards)))]
    ]
    for each in best:
        rows.append([*map(cards_text, each.hands), *(percent(share, 1) for share in (each.share, *each.shares))])
    click.echo(columns(rows, text_columns=len(boards)))
    click.echo(click.wrap_text(arranging_text(ranked.deals, opponents)))
