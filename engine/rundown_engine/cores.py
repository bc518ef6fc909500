"""How much work can run at once."""

import os

MOST_THREADS = 1024


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def keep_numpy_to_one_thread() -> None:
    """Call before numpy loads. Its threads would change the last digits of sums, and so what a seed gives."""
    for name in ("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[name] = "1"
