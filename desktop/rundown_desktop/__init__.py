"""What people touch: the window and the command line."""

import rundown_engine  # noqa: F401 - It forwards the names that have moved, in this package too.
