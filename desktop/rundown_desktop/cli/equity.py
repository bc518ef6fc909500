"""`rundown equity`: each hand's share of the pot."""

import json
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from rundown_desktop.cli.options import game_option, json_option, seed_option, threads_option
from rundown_desktop.cli.terminal import columns, progress_line
from rundown_desktop.odds_figures import error_text, figures, headings, method_text, percent, sample_text
from rundown_engine.games import GAMES

if TYPE_CHECKING:
    from rundown_bots.odds.breakdown import Breakdown, KindShare

_LONGEST_LABEL = 40


@click.command()
@click.argument("hands", nargs=-1, required=True, metavar="HAND HAND...")
@game_option
@click.option("--board", default="", help="Three, four or five cards.")
@click.option("--second-board", help="The other board of a double board, or the second of omaha3b.")
@click.option("--third-board", help="The third board of omaha3b.")
@click.option("--boards", type=click.IntRange(1, 2), help="2 for a double board before the flop.")
@click.option("--dead", default="", help="Cards that are out of play.")
@click.option("--trials", type=click.IntRange(min=1), help="Simulate this many deals.")
@click.option("--exact", is_flag=True, help="Count every deal. Done anyway where that is cheap.")
@click.option("--breakdown", "with_breakdown", is_flag=True, help="Also list the kinds of hands that each holds.")
@threads_option
@seed_option
@json_option
def equity(
    hands: tuple[str, ...],
    game: str,
    board: str,
    dead: str,
    trials: int | None,
    exact: bool,
    threads: int | None,
    seed: int | None,
    as_json: bool,
    second_board: str | None = None,
    third_board: str | None = None,
    boards: int | None = None,
    with_breakdown: bool = False,
) -> None:
    """Show each hand's share of the pot.

    A HAND is cards (AsKsQdJd), the word random, or a range (AA, 15%, 'AxAyxy,KQJT'). In SOHE it is AsKs/QdJdTh9h,
    and in omaha3b three hands of four joined in the same way, or random.
    With a board, a range may name kinds of hands ('30%:(set+,nfd,wrap)'). '#NAME' is a range saved in the app.
    """
    from rundown_bots.odds.equity import sharpening
    from rundown_bots.odds.spot_breakdown import breakdown_of
    from rundown_bots.odds.spot_text import read_spot

    if boards and GAMES[game].boards > 1:
        raise click.UsageError(f"{GAMES[game].label} always has three boards, so it takes no --boards")
    if boards == 1 and second_board is not None:
        raise click.UsageError("--second-board makes two boards, so it cannot go with --boards 1")
    if boards == 2 and second_board is None:
        second_board = ""
    spot = read_spot(game, hands, board, dead, saved_ranges_for(hands), second_board, third_board)
    steps = sharpening(spot, trials=trials, exact=exact, seed=seed, threads=threads)
    with progress_line() as progress, closing(steps):
        for odds in steps:
            progress.report(odds.progress)
    breakdowns = [breakdown_of(spot, seat) for seat in range(len(hands))] if with_breakdown else []
    if as_json:
        players = [{"hand": text, **asdict(player)} for text, player in zip(hands, odds.players, strict=True)]
        for fields, found in zip(players, breakdowns, strict=False):
            fields["breakdown"] = asdict(found)
        click.echo(
            json.dumps({"trials": odds.trials, "exact": odds.exact, "seconds": odds.seconds, "players": players})
        )
        return
    labels = [text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 3] + "..." for text in hands]
    rows = [["Hand", "Equity", "", *headings(spot.game, len(spot.boards))]]
    for label, player in zip(labels, odds.players, strict=True):
        rows.append([label, percent(player.equity), error_text(player), *map(percent, figures(player))])
    if odds.exact:
        rows = [cells[:2] + cells[3:] for cells in rows]
    click.echo(f"{columns(rows)}\n{method_text(odds, spot.has_sampled_range)}.")
    for label, found in zip(labels, breakdowns, strict=False):
        click.echo(f"\n{columns([[label, 'Share', 'Hands'], *_breakdown_rows(found)])}\n{sample_text(found)}.")


def saved_ranges_for(texts: Iterable[str]) -> dict[str, str]:
    """The ranges saved in the app, by name. The library is opened only if one of the texts calls for one."""
    if not any("#" in text for text in texts):
        return {}
    from rundown_bots.odds.notation.saved_ranges import SAVED_RANGES
    from rundown_desktop.cli.stored import open_store

    with open_store() as store:
        document = store.document(SAVED_RANGES.name)
    return SAVED_RANGES.read(document).texts if document else {}


def _breakdown_rows(found: "Breakdown") -> Iterator[list[str]]:
    def rows_of(shares: "Iterable[KindShare]", depth: int) -> Iterator[list[str]]:
        for share in shares:
            yield ["  " * depth + share.name, percent(share.share, 1), f"{share.count:,}"]
            yield from rows_of(share.children, depth + 1)

    for section in found.sections:
        yield [section.title, "", ""]
        yield from rows_of(section.shares, 1)
