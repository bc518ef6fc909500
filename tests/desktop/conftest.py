import pytest

from rundown_desktop.widgets.buttons import GuardedButton
from tests.desktop.driver import App


@pytest.fixture
def app(qtbot, data_folder, monkeypatch):
    """The real window on an empty library. The click guard is off, except in its own test."""
    monkeypatch.setattr(GuardedButton, "GUARD_SECONDS", 0)
    driver = App(qtbot, data_folder, monkeypatch)
    yield driver
    driver.quit()
