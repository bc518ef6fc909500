"""`rundown export`: write stored hands to a file."""

import io
import json
import sys
from pathlib import Path
from typing import Any

import click

from rundown_desktop.cli.stored import filter_from, open_store, with_filters
from rundown_desktop.cli.terminal import progress_line
from rundown_desktop.figures import counted, export_notes
from rundown_desktop.services.complaints import BAD_INPUT, complain, printable
from rundown_engine.cores import usable_cores
from rundown_engine.errors import RundownError
from rundown_engine.history.formats.writing import EXPORT_FORMATS
from rundown_engine.library.exporting import Export
from rundown_engine.library.search import find


@click.command()
@click.option("--format", "format_name", required=True, type=click.Choice(list(EXPORT_FORMATS), case_sensitive=False))
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="The file; - prints the hands.")
@click.option("--all-cards", is_flag=True, help="Also write the opponents' cards that were never shown.")
@click.option("--hand", "numbers", type=int, multiple=True, help="A hand by its number in the list. May be repeated.")
@click.option("--cards", metavar="RANGE", help="The player's cards, such as AA or KK:xxyy.")
@with_filters
@click.option("--json", "as_json", is_flag=True, help="Print the report as one line of JSON.")
def export(
    format_name: str,
    output: Path,
    all_cards: bool,
    numbers: tuple[int, ...],
    cards: str | None,
    as_json: bool,
    **filters: Any,
) -> int:
    """Write every stored hand, or those that the filters pick, oldest first."""
    wanted, test, prints_hands = filter_from(**filters), None, str(output) == "-"
    if prints_hands and as_json:
        raise click.UsageError("--json and -o - would both print; name a file")
    if cards:
        from rundown_desktop.services.card_filter import card_test  # Only a range needs numpy.

        test = card_test(cards, wanted.game)
    with open_store() as store, progress_line("Exporting") as progress:
        ids = find(store, wanted, descending=False, cards=test)
        if missing := set(numbers).difference(ids):
            raise RundownError(f"hand {min(missing)} is not in the library, or not among those that the filters pick")
        if not ids:
            raise RundownError(
                "no stored hand fits the filters" if store.hand_count() else "the library holds no hands"
            )
        job = Export(list(dict.fromkeys(numbers)) or ids, format_name, all_cards, usable_cores())
        if prints_hands and isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        report = (
            job.write(store, sys.stdout, lone=len(job.ids) == 1) if prints_hands else job.save(store, output, progress)
        )
    for reason, count in report.left_out.items():
        complain(f"{counted(count)} left out: {reason}")
    for note in export_notes(report):
        complain(note)
    if as_json:
        left_out = [{"reason": reason, "hands": count} for reason, count in report.left_out.items()]
        click.echo(json.dumps({"exported": report.exported, "left_out": left_out, "renamed": report.renamed}))
    elif report.exported and not prints_hands:
        click.echo(printable(f"Exported {counted(report.exported)} to {output}."))
    return BAD_INPUT if report.left_out else 0
