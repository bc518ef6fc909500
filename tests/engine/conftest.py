from contextlib import closing

import pytest

from rundown_engine.library.store import Store


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "library" / "rundown.sqlite3")) as opened:
        yield opened
