"""`rundown split`: the 15 ways to split six cards in SOHE."""

import json

import click

from rundown_desktop.cli.options import json_option, seed_option
from rundown_desktop.cli.terminal import columns
from rundown_desktop.odds_figures import percent
from rundown_engine.cards import cards_text, parse_cards
from rundown_engine.dealer import randomness
from rundown_engine.errors import InvalidInputError
from rundown_engine.games import GAMES

_SOHE = GAMES["sohe"]
_MOST_TRIALS = 100_000_000


@click.command()
@click.argument("cards", nargs=-1, required=True, metavar="SIXCARDS")
@click.option("--opponents", type=click.IntRange(1, _SOHE.max_players - 1), default=1, show_default=True)
@click.option(
    "--trials", type=click.IntRange(1, _MOST_TRIALS), default=200_000, show_default=True, help="Deals to simulate."
)
@seed_option
@json_option
def split(cards: tuple[str, ...], opponents: int, trials: int, seed: int | None, as_json: bool) -> None:
    """Rank the 15 ways to split six cards into a Hold'em and an Omaha hand."""
    from rundown_bots.odds.ranking.splits import rank_splits

    hole = parse_cards(" ".join(cards))
    if len(hole) != _SOHE.hole_size:
        raise InvalidInputError(f"a SOHE hand has {_SOHE.hole_size} cards, not {len(hole)}")
    splits = rank_splits(hole, opponents, randomness(seed, "split").getrandbits(63), trials)
    if as_json:
        listed = [
            each._asdict() | {"holdem": cards_text(each.holdem), "omaha": cards_text(each.omaha)} for each in splits
        ]
        click.echo(json.dumps({"splits": listed}))
        return
    rows = [["Hold'em", "Omaha", "Share", "Hold'em half", "Omaha half"]]
    for each in splits:
        shares = (each.share, each.holdem_share, each.omaha_share)
        rows.append([cards_text(each.holdem), cards_text(each.omaha), *(percent(share, 1) for share in shares)])
    click.echo(columns(rows, text_columns=2))
    against = f"{opponents} {'opponent' if opponents == 1 else 'opponents'} with any six cards, sensibly split"
    click.echo(f"{trials:,} simulated deals against {against}; standard error {percent(splits[0].error)}.")
