"""Trains the strategy's tables by self-play. docs/strategy.md has the commands to use.

python resources/scripts/train.py omaha --steps 20000
python resources/scripts/train.py omaha8 --steps 6000 --start resources/rundown_resources/tables/omaha.npz

A run goes on from the table that it will replace, unless told otherwise. Stop it at any time: the same command goes on
from its checkpoint in build/training, where it also leaves ten snapshots for benchmarks/tables.py.
"""

import argparse
import os
import sys
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # The matrices are too small for more threads to pay.

from rundown_bots.loops import self_play
from rundown_bots.strategy.network import USUAL_WIDTHS
from rundown_bots.strategy.trained import StoredTable, read_table, table_path, write_table
from rundown_bots.training.run import TABLES, Run, TrainingPlan, played_by, widened
from rundown_engine.errors import RundownError

RUNS = Path(__file__).parents[2] / "build" / "training"
SNAPSHOTS, STEPS_A_CHECKPOINT = 10, 200
OWN_AGREEMENTS = {"holdem": 0.5}


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError
    return int(text)


def layers(text: str) -> tuple[int, ...]:
    return tuple(map(positive, text.split(",")))


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("table", choices=TABLES)
    parser.add_argument("--steps", type=positive, default=TrainingPlan.steps)
    parser.add_argument(
        "--pool", type=int, choices=range(self_play.POOL_STEP, 641, self_play.POOL_STEP), default=TrainingPlan.pool
    )
    parser.add_argument("--rate", type=float, default=TrainingPlan.rate, help="the size of the first steps")
    parser.add_argument(
        "--heat", type=float, default=TrainingPlan.first_heat, help="times the usual temperatures, at first"
    )
    parser.add_argument("--agreement", type=float, help="how strongly values are held to frequencies before the flop")
    parser.add_argument("--seed", type=positive, help="default: one more than the runs that the table has had")
    parser.add_argument("--widths", type=layers, nargs=4, help="of each network's hidden layers, as in 384,320,320")
    origin = parser.add_mutually_exclusive_group()
    origin.add_argument("--start", type=Path, help="another table to start from")
    origin.add_argument("--afresh", action="store_true", help="start from random weights")
    options = parser.parse_args()
    if options.agreement is None:
        options.agreement = OWN_AGREEMENTS.get(options.table, TrainingPlan.preflop.agreement)
    return options


def main() -> None:
    options = arguments()
    before = None if options.afresh else read_table(options.start or table_path(options.table))
    earlier_runs = before.made_by if before else ()
    seed = options.seed or len(earlier_runs) + 1
    widths = before.network.widths if before else USUAL_WIDTHS
    plan = TrainingPlan(
        *played_by(options.table),
        options.steps,
        seed,
        rate=options.rate,
        preflop=TrainingPlan.preflop._replace(agreement=options.agreement),
        first_heat=options.heat,
        pool=options.pool,
    )
    run = Run(plan, widened(before and before.network, tuple(options.widths or widths), seed))
    checkpoint = RUNS / f"{options.table}-{seed}" / "checkpoint.npz"
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    if checkpoint.exists():
        run.restore(checkpoint)

    def table() -> StoredTable:
        return StoredTable(run.result, (*earlier_runs, f"{run.seconds / 60:.1f} minutes of {plan}"))

    while run.steps < plan.steps:
        snapshots_made = run.steps * SNAPSHOTS // plan.steps
        run.go_on(STEPS_A_CHECKPOINT)
        run.save(checkpoint)
        print(f"{run.steps:,} of {plan.steps:,} steps, {run.seconds / 60:.1f} minutes of processor time", flush=True)
        if run.steps * SNAPSHOTS // plan.steps > snapshots_made:
            write_table(checkpoint.with_name("snapshots") / f"{run.steps:07}.npz", table())
    write_table(table_path(options.table), table())


if __name__ == "__main__":
    try:
        main()
    except RundownError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
