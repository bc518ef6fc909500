"""Trains the strategy's tables by self-play. docs/strategy.md has the commands that made those which ship.

python resources/scripts/train.py omaha --steps 20000
python resources/scripts/train.py omaha8 --steps 6000 --start resources/rundown_resources/tables/omaha.npz

Stop it at any time: the same command goes on from its checkpoint in build/training.
"""

import argparse
import sys
import time
from pathlib import Path

from rundown_bots.strategy.trained import read_weights, table_path, write_weights
from rundown_bots.training.run import TABLES, TrainingPlan, TrainingState, played_by, train
from rundown_engine.cores import usable_cores
from rundown_engine.errors import RundownError

CHECKPOINTS = Path(__file__).parents[2] / "build" / "training"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("table", choices=TABLES)
    parser.add_argument("--steps", type=int, default=TrainingPlan.steps)
    parser.add_argument("--seed", type=int, default=TrainingPlan.seed)
    parser.add_argument("--workers", type=int, default=usable_cores(), help="default: every core")
    parser.add_argument("--rate", type=float, default=TrainingPlan.rate)
    parser.add_argument("--temperature", type=float, default=TrainingPlan.first_temperature, help="at the start")
    parser.add_argument("--start", type=Path, help="a table to start from, in place of random weights")
    options = parser.parse_args()
    game, boards, seats = played_by(options.table)
    plan = TrainingPlan(
        game, boards, options.steps, options.seed, options.workers, options.rate, options.temperature, seats=seats
    )
    began = time.monotonic()

    def report(progress: TrainingState) -> None:
        print(f"{progress.steps:,} of {plan.steps:,} steps, {(time.monotonic() - began) / 60:.0f} minutes", flush=True)

    CHECKPOINTS.mkdir(parents=True, exist_ok=True)
    start = read_weights(options.start) if options.start else None
    weights = train(plan, CHECKPOINTS / f"{options.table}-{plan.seed}.npz", start, report)
    write_weights(table_path(options.table), weights, repr(plan))


if __name__ == "__main__":
    try:
        main()
    except RundownError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
