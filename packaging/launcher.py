"""Where the frozen app starts."""

import multiprocessing

# A worker process is this same program, which must turn into the worker before it reads its arguments.
multiprocessing.freeze_support()

from rundown_desktop.cli.main import main  # noqa: E402

main()
