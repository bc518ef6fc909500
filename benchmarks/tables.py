"""Scores a trained table on fixed spots that training never sees. docs/strategy.md says what the figures mean.

python benchmarks/tables.py omaha
python benchmarks/tables.py omaha build/training/omaha-3/snapshots/* --only rivers charts

With files, such as the snapshots of a run, it prints a column for each: the learning curve. Scores are kept in
build/table-scores by the table's checksum, so only new files take time.
"""

import argparse
import json
import os
import shutil
import tempfile
import zlib
from pathlib import Path

import numpy as np
from table_scores import after_the_flop, before_the_flop, calls

from rundown_bots.strategy.preflop import table_setup
from rundown_bots.strategy.trained import HEADS_UP, TWO_BOARDS, read_table, table_path
from rundown_bots.training.run import TABLES, played_by
from rundown_engine.games import GAMES
from rundown_engine.processes import worker_pool

KEPT = Path(__file__).parents[1] / "build" / "table-scores"
SOLVES = {
    "flops": [(1, False)],
    "turns": [(2, False)],
    "rivers": [(3, False)],
    "multiway": [(1, True), (2, True), (3, True)],
}
PARTS = (*SOLVES, "reply", "charts", "calls")


def measured(table, path, part, seed):
    """By name, the figures. It runs in a process of its own, since the tables are cached."""
    name, boards, seats = played_by(table)
    game = GAMES[name]
    sizes = [2] if seats else [6] if table_path(table + HEADS_UP).exists() else [2, 6]
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(path, Path(folder, f"{TWO_BOARDS if boards > 1 else name}.npz"))
        os.environ["RUNDOWN_TABLES"] = folder
        if part in SOLVES:
            found = after_the_flop.scores(game, boards, sizes[0] if len(sizes) == 1 else 0, SOLVES[part], seed)
            return {f"{name} (% of the pot)": [100 * float(each) for each in spots] for name, spots in found.items()}
        if boards > 1:
            return {}
        if part == "calls":
            found = {} if seats else calls.surprises(game, read_table(path).network, seed)
            return {f"a call of {line} beats its value by (bb)": figures for line, figures in found.items()}
        if part == "reply":
            reply = before_the_flop.BestReply(game, seed)
            return {
                f"best reply before the flop, {size} seats (bb/100)": [reply.gain(table_setup(game, size, 100))]
                for size in sizes
            }
        faults = before_the_flop.chart_faults(game, [(size, stack) for size in sizes for stack in (20, 100)], seed)
        names = "hands that take a worse action (%)", "suited hands worth less than unsuited (%)"
        return {name: [100 * float(share)] for name, share in zip(names, faults, strict=True)}


def scores(table, path, part, seed):
    sources = sorted(Path(__file__).with_name("table_scores").glob("*.py"))
    checksum = zlib.crc32(b"".join(each.read_bytes() for each in (path, *sources)))
    kept = KEPT / f"{table}-{part}-{seed}-{checksum}.json"
    if not kept.exists():
        with worker_pool(1) as pool:
            found = pool.submit(measured, table, path, part, seed).result()
        KEPT.mkdir(parents=True, exist_ok=True)
        kept.write_text(json.dumps(found))
    return json.loads(kept.read_text())


def cell(figures):
    error = f" ± {2 * np.std(figures) / (len(figures) - 1) ** 0.5:.2f}" if len(figures) > 1 else ""
    return f"{np.mean(figures):.2f}{error}"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("table", choices=TABLES)
    parser.add_argument("files", nargs="*", type=Path, help="default: the table that ships")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--seed", type=int, default=0, help="other spots; choose settings with those, and report 0")
    options = parser.parse_args()
    paths = options.files or [table_path(options.table)]
    print(f"{'':50}", *(f"{f'{path.parent.name}/{path.stem}'[-14:]:>14}" for path in paths))
    for part in options.only:
        columns = [scores(options.table, path, part, options.seed) for path in paths]
        for name in columns[0]:
            print(f"{name:50}", *(f"{cell(column[name]):>14}" for column in columns), flush=True)


if __name__ == "__main__":
    main()
