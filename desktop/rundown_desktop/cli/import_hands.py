"""`rundown import`: bring hand histories into the library."""

import json
from pathlib import Path

import click

from rundown_desktop.cli.reporting import BAD_INPUT, complain
from rundown_desktop.cli.stored import open_store, progress
from rundown_desktop.figures import counted
from rundown_engine.cores import usable_cores
from rundown_engine.library import importing


@click.command("import")
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print the report as one line of JSON.")
def import_hands(paths: tuple[Path, ...], as_json: bool) -> int:
    """Add the hands in files, folders and zips: PokerStars, GGPoker, Open Hand History or PHH."""
    with open_store() as store, progress("Importing") as go_on:
        report = importing.import_hands(store, paths, go_on, cores=usable_cores())
    for skipped in report.skipped:
        complain(str(skipped))
    if as_json:
        counts = {"imported": report.imported, "duplicates": report.duplicates}
        click.echo(json.dumps(counts | {"skipped": [skipped._asdict() for skipped in report.skipped]}))
    else:
        known, skips = report.duplicates, len(report.skipped)
        click.echo(f"Imported {counted(report.imported)}; {known:,} already in the library; {skips:,} skipped.")
    return BAD_INPUT if report.skipped else 0
