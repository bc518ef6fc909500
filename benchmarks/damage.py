"""How much of a library survives random damage. Needs Linux or macOS, to kill repairs in a forked process.

Usage: python benchmarks/damage.py [--damages 1000] [--hands 50] [--seed 4] [--time HANDS]
"""

import argparse
import os
import random
import shutil
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter, defaultdict
from contextlib import closing
from itertools import count
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from rundown_engine.errors import NewerStoreError
from rundown_engine.library.store import LIBRARY_FILE, Store
from rundown_engine.progress import Progress
from tests.engine.library import damage

KILLED_SHARE = 0.2


def kill_a_repair(path, rng):
    """At one of its reports, or before one of the renames of its swap. True if it came that far."""
    if pid := os.fork():
        return os.WIFSIGNALED(os.waitpid(pid, 0)[1])
    fraction, rename, renames = rng.uniform(0, 1.5), rng.randrange(6), count()

    def die_if(condition):
        if condition:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(lambda event, _: die_if(event == "os.rename" and next(renames) == rename))
    try:
        damage.opened_as_the_app_does(path, Progress(lambda now: die_if(now.fraction > fraction))).close()
    finally:
        os._exit(0)


def one_damage(original, kind, folder, rng):
    file, path = original.damaged(kind, rng), folder / LIBRARY_FILE
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    path.write_bytes(file)
    tally = Counter(damages=1, kills=rng.random() < KILLED_SHARE and kill_a_repair(path, rng))
    try:
        with closing(damage.opened_as_the_app_does(path)) as store:
            result = original.judge(file, store)
    except NewerStoreError:
        return tally + Counter(refused=1)
    except Exception:
        traceback.print_exc()
        return tally + Counter(tracebacks=1)
    tally.update(result._replace(untold=bool(result.untold), changed=bool(result.changed))._asdict())
    return tally


def shares(folder, arguments):
    damage.make_library(folder / "original", arguments.hands, arguments.seed)
    original, tallies = damage.Original.at(folder / "original"), defaultdict(Counter)
    print(f"{len(original.places)} hands in {len(original.file) // damage.PAGE} pages")
    for number in range(arguments.damages):
        kind, rng = damage.DAMAGES[number % len(damage.DAMAGES)], random.Random(f"{arguments.seed} {number}")
        tally = one_damage(original, kind, folder / "data", rng)
        tallies[kind.__name__.replace("_", " ")].update(tally)
        if faults := [name for name in ("intact_but_lost", "wrong", "untold", "tracebacks") if tally[name]]:
            print(f"Damage {number}, {kind.__name__}: {', '.join(faults)}")
    total = tallies["all"] = sum(tallies.values(), Counter())
    print(f"{'Damage':16}{'Runs':>6}{'Of all hands':>14}{'Of intact records':>19}")
    for name, each in tallies.items():
        of_intact = 1 - each["intact_but_lost"] / each["intact"]
        print(f"{name:16}{each['damages']:6}{each['recovered'] / each['hands']:14.2%}{of_intact:19.3%}")
    print(f"Intact records: {total['intact']:,}, of which lost: {total['intact_but_lost']} (target: 0)")
    print(f"Hands that replay differently: {total['wrong']} (target: 0)")
    print(f"Tracebacks: {total['tracebacks']}; runs with a loss and no notice: {total['untold']} (target: 0 each)")
    print(f"Runs with a note, mark or other value changed unnoticed: {total['changed']}")
    print(f"Repairs killed and begun again: {total['kills']}; refused as from a newer version: {total['refused']}")


def timing(folder, hands):
    path = folder / LIBRARY_FILE
    damage.make_library(path, hands, 1)
    with closing(Store(path)) as store:
        began = time.process_time()
        store.verify()
        print(f"{hands:,} hands, {path.stat().st_size / 1e6:.0f} MB: checked in {time.process_time() - began:.1f} s")
        began = time.process_time()
        store.recover()
        print(f"Repaired in {time.process_time() - began:.1f} s of CPU")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--damages", type=int, default=1000)
    parser.add_argument("--hands", type=int, default=50)
    parser.add_argument("--seed", type=int, default=4)
    parser.add_argument("--time", type=int, metavar="HANDS", help="instead, time a check and a repair of this size")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if arguments.time:
            timing(Path(folder), arguments.time)
        else:
            shares(Path(folder), arguments)


if __name__ == "__main__":
    main()
