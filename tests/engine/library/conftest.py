import pytest

from rundown_engine.library import migrations


@pytest.fixture
def add_steps():
    """As a later version would add them to the chain of migrations."""
    before = list(migrations.MIGRATIONS)
    yield migrations.MIGRATIONS.extend
    migrations.MIGRATIONS[:] = before
