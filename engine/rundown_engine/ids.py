"""Names that nothing else has. The standard library's `uuid` would delay the first window."""

import os


def new_id() -> str:
    return os.urandom(16).hex()
