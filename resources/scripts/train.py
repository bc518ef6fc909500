"""Trains the strategy's tables by self-play. docs/strategy.md has the commands to use.

python resources/scripts/train.py omaha --steps 20000
python resources/scripts/train.py omaha8 --steps 6000 --start resources/rundown_resources/tables/omaha.npz

A run goes on from the table that it will replace, unless told otherwise. Stop it at any time: the same command goes on
from its checkpoint in build/training, where it also leaves ten snapshots for benchmarks/tables.py.
"""

import argparse
import sys
from pathlib import Path

from rundown_bots.strategy.network import USUAL_WIDTHS
from rundown_bots.strategy.trained import StoredTable, read_table, table_path, write_table
from rundown_bots.training.run import TABLES, TrainingPlan, TrainingState, played_by, train, widened
from rundown_engine.cores import usable_cores
from rundown_engine.errors import RundownError

RUNS = Path(__file__).parents[2] / "build" / "training"
SNAPSHOTS = 10


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError
    return int(text)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("table", choices=TABLES)
    parser.add_argument("--steps", type=positive, default=TrainingPlan.steps)
    parser.add_argument("--workers", type=positive, default=usable_cores(), help="default: every core")
    parser.add_argument("--rate", type=float, default=TrainingPlan.rate, help="the size of the first steps")
    parser.add_argument(
        "--heat", type=float, default=TrainingPlan.first_heat, help="times the usual temperatures, at first"
    )
    parser.add_argument("--seed", type=positive, help="default: one more than the runs that the table has had")
    parser.add_argument("--widths", type=positive, nargs=8, help="of the hidden layers, to make the networks larger")
    origin = parser.add_mutually_exclusive_group()
    origin.add_argument("--start", type=Path, help="another table to start from")
    origin.add_argument("--afresh", action="store_true", help="start from random weights")
    return parser.parse_args()


def main() -> None:
    options = arguments()
    before = None if options.afresh else read_table(options.start or table_path(options.table))
    earlier_runs = before.made_by if before else ()
    seed = options.seed or len(earlier_runs) + 1
    widths = before.network.widths if before else USUAL_WIDTHS
    if options.widths:
        widths = tuple(zip(options.widths[::2], options.widths[1::2], strict=True))
    start = widened(before and before.network, widths, seed)
    plan = TrainingPlan(
        *played_by(options.table), options.steps, seed, options.workers, rate=options.rate, first_heat=options.heat
    )
    folder = RUNS / f"{options.table}-{seed}"

    def table_of(state: TrainingState) -> StoredTable:
        return StoredTable(start.like(state.average), (*earlier_runs, f"{state.seconds / 60:.1f} minutes of {plan}"))

    def report(state: TrainingState) -> None:
        print(
            f"{state.steps:,} of {plan.steps:,} steps, {state.seconds / 60:.1f} minutes of processor time", flush=True
        )
        if state.steps * SNAPSHOTS // plan.steps > (state.steps - plan.steps_a_round) * SNAPSHOTS // plan.steps:
            write_table(folder / "snapshots" / f"{state.steps:07}.npz", table_of(state))

    folder.mkdir(parents=True, exist_ok=True)
    write_table(table_path(options.table), table_of(train(plan, start, folder / "checkpoint.npz", report)))


if __name__ == "__main__":
    try:
        main()
    except RundownError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
