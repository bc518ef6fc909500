"""`rundown solve`: the balanced strategy of two ranges from a flop, turn or river."""

import json
import secrets
import sys
import time
from decimal import Decimal
from math import isfinite
from typing import TYPE_CHECKING, Any

import click

from rundown_desktop.cli.equity import saved_ranges_for
from rundown_desktop.cli.options import game_option, json_option, limit_option, seed_option, threads_option
from rundown_desktop.cli.terminal import columns, progress_line
from rundown_engine.cards import DECK, cards_text, parse_cards
from rundown_engine.cores import usable_cores
from rundown_engine.errors import InvalidInputError
from rundown_engine.events import STREET_BY_BOARD_SIZE, Street
from rundown_engine.games import GAMES, Limit
from rundown_engine.hand_setup import Rake

if TYPE_CHECKING:
    from rundown_bots.solver.solution import Solution

_USUAL_TARGETS = {Street.FLOP: 2, Street.TURN: 1, Street.RIVER: 0.5}
_PLAYERS = ("First", "Second")


@click.command()
@click.argument("ranges", nargs=2, metavar="RANGE RANGE")
@click.option("--board", required=True, help="Three, four or five cards.")
@click.option("--pot", type=click.IntRange(min=1), required=True)
@click.option("--stack", type=click.IntRange(min=0), required=True, help="What each has behind.")
@game_option
@limit_option
@click.option("--bets", default="50,100", show_default=True, help="In percent of the pot.")
@click.option("--raises", default="100", show_default=True, help="In percent of the pot once called.")
@click.option(
    "--big-blind", type=click.IntRange(min=1), help="The smallest bet.  [default: 1; in fixed-limit, from --bets]"
)
@click.option("--rake", type=click.FloatRange(0, 100), default=0, metavar="PERCENT")
@click.option("--rake-cap", type=click.IntRange(min=0), help="The most chips that the rake takes.")
@click.option(
    "--until",
    type=click.FloatRange(0, min_open=True),
    metavar="PERCENT",
    help="The exploitability to stop at.  [default: 2 on a flop, 1 on a turn, 0.5 on a river]",
)
@click.option("--holdings", type=click.IntRange(min=1), help="The size of a large range's sample.")
@click.option("--exact/--buckets", default=None, help="For the later streets.  [default: exact where that is quick]")
@threads_option
@seed_option
@click.option("--full", is_flag=True, help="Give every holding's strategy.")
@json_option
def solve(
    ranges: tuple[str, str],
    board: str,
    pot: int,
    stack: int,
    game: str,
    limit: str | None,
    bets: str,
    raises: str,
    big_blind: int | None,
    rake: float,
    rake_cap: int | None,
    until: float | None,
    holdings: int | None,
    exact: bool | None,
    threads: int | None,
    seed: int | None,
    full: bool,
    as_json: bool,
) -> None:
    """Solve a spot between two players. The first RANGE acts first."""
    from rundown_bots.odds.ranking.grid import warm_up
    from rundown_bots.solver.solving import Solver
    from rundown_bots.solver.spot import Spot, check_board, opening
    from rundown_bots.solver.tree import Sizes
    from rundown_bots.solver.typed import typed_ranges

    rules, cards, seed = GAMES[game], parse_cards(board), secrets.randbelow(10**9) if seed is None else seed
    check_board(cards)
    if not isfinite(rake + (until or 0)):
        raise InvalidInputError("--rake and --until are numbers of percent")
    betting, street = Limit(limit or rules.default_limit), STREET_BY_BOARD_SIZE[len(cards)]
    sizes = Sizes(_fractions(bets, "--bets"), _fractions(raises, "--raises"))
    if big_blind is None and betting is Limit.FIXED and sizes.bets:
        big_blind = round(sizes.bets[0] * pot / (1 if street is Street.FLOP else 2))
    taken = Rake(Decimal(str(rake)), pot + 2 * stack if rake_cap is None else rake_cap) if rake else None
    start = opening(rules, betting, cards, pot, stack, big_blind=max(1, big_blind or 1), rake=taken)
    spot = Spot(start, (cards,), typed_ranges(rules, ranges, cards, holdings, seed, saved_ranges_for(ranges)), sizes)
    warm_up(rules)

    began, target = time.perf_counter(), (until or _USUAL_TARGETS[street]) / 100
    solver = Solver(spot, exact=exact, seed=seed % 2**64)
    if not as_json or sys.stderr.isatty():
        click.echo(f"Solving with about {max(1, solver.bytes_needed >> 20):,} MB of memory.", err=as_json)
    with progress_line() as progress:
        solution = solver.solve(
            target,
            threads=threads or usable_cores(),
            on_progress=lambda now: progress.report(
                0, f"Round {now.rounds:,}: exploitable for {now.exploitability:.2%} of the pot"
            ),
        )
    seconds = time.perf_counter() - began
    if as_json:
        click.echo(
            json.dumps({"seconds": seconds, "seed": seed, "bytes": solver.bytes_needed} | _fields(solution, full))
        )
        return
    click.echo(_report(solution, full))
    within = f", within {solution.within}" if solution.within else ""
    click.echo(f"Exploitable for {solution.exploitability:.2%} of the pot{within}. {seconds:.2f} s, seed {seed}.")
    if solution.exploitability > target:
        click.echo(f"It stopped short of the target, after {solution.rounds:,} rounds.")


def _fractions(text: str, option: str) -> tuple[float, ...]:
    try:
        percents = [float(word.removesuffix("%")) for word in text.replace(",", " ").split()]
    except ValueError:
        percents = [0]
    if not all(0 < percent <= 10**6 for percent in percents):
        raise InvalidInputError(f"{option} takes percents of the pot above 0, such as 50,100, and not {text!r}")
    return tuple(percent / 100 for percent in percents)


def _holding_texts(solution: "Solution") -> list[list[str]]:
    texts = [[cards_text(DECK[card] for card in hole) for hole in each.holes.tolist()] for each in solution.spot.ranges]
    return [[f"{text[:4]}/{text[4:]}" for text in each] for each in texts] if solution.spot.game.is_arranged else texts


def _fields(solution: "Solution", full: bool) -> dict[str, Any]:
    nodes = []
    for decision in map(solution.decision, solution.lines()):
        node = {"line": decision.line, "player": decision.player, "actions": decision.actions}
        nodes.append(
            node
            | {"frequencies": decision.frequencies.tolist()}
            | ({"strategy": decision.strategy.tolist()} if full else {})
        )
    fields = {
        "exploitability": solution.exploitability,
        "within": solution.within,
        "rounds": solution.rounds,
        "values": solution.values,
        "nodes": nodes,
    }
    if full:
        fields["holdings"] = [
            [{"cards": cards, "weight": weight} for cards, weight in zip(texts, each.weights.tolist(), strict=True)]
            for texts, each in zip(_holding_texts(solution), solution.spot.ranges, strict=True)
        ]
    return fields


def _report(solution: "Solution", full: bool) -> str:
    rows, details = [["After", "Player", "Plays"]], []
    texts = _holding_texts(solution)
    for decision in map(solution.decision, solution.lines()):
        line, verb = " ".join(map(str, decision.line)) or "-", "raise to" if "call" in decision.actions else "bet"
        names = [action if isinstance(action, str) else f"{verb} {action:,}" for action in decision.actions]
        plays = ", ".join(f"{name} {share:.0%}" for name, share in zip(names, decision.frequencies, strict=True))
        rows.append([line, _PLAYERS[decision.player], plays])
        if full:
            by_holding = zip(texts[decision.player], decision.strategy.T.tolist(), strict=True)
            table = [[text, *(f"{share:.0%}" for share in shares)] for text, shares in by_holding]
            details.append(columns([[f"{_PLAYERS[decision.player]} after {line}", *names], *table]))
    first, second = solution.values
    values = f"Of the pot, the first player gets {first:,.2f} and the second {second:,.2f}."
    return "\n\n".join([*details, columns(rows, 3), values]) if rows[1:] else values
