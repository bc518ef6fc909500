"""Judgement: simulated odds and the play built on them. No Qt."""

import rundown_engine  # noqa: F401 - It forwards the names that have moved, in this package too.
