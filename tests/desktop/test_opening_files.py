"""Files that the system hands to the app: by a command line, from a second copy, or by a macOS event."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from rundown_desktop.cli.commands import run_command
from rundown_desktop.shell.inbox import Inbox, hand_over
from rundown_engine.library.store import LIBRARY_FILE, Store

HAND = (Path(__file__).parents[2] / "docs" / "examples" / "side-pot.phh").read_text(encoding="utf-8")
RUNDOWN = [sys.executable, "-m", "rundown_desktop"]
WITH_A_MACOS_EVENT = """
import sys
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtCore import QTimer
from rundown_desktop.shell.app import application, run
app = application()
QTimer.singleShot(0, lambda: [app.sendEvent(app, QFileOpenEvent(name)) for name in sys.argv[1:]])
run()
"""


@pytest.fixture
def hand_file(tmp_path):
    def write(name, *heroes):
        path = tmp_path / name
        hands = [f'{HAND}players = ["{hero}", "b", "c"]\n' for hero in heroes]
        tables = (f"[{number}]\n{hand}" for number, hand in enumerate(hands, 1))
        path.write_text("".join(tables if name.endswith("s") else hands), encoding="utf-8")
        return path

    return write


@pytest.fixture
def start():
    started = []
    yield lambda *command: started.append(subprocess.Popen(list(map(str, command))))
    for process in started:
        process.kill()
        process.wait()


def replaying(app, hero):
    app.until(lambda: app.window.hands.replayer.isVisible() and app.window.hands.replayer.record.names[0] == hero)
    return app.window.hands.replayer


def stored_heroes(folder):
    if not (folder / "inbox").exists():  # The app has not finished opening its library.
        return []
    with closing(Store(folder / LIBRARY_FILE, repairs=False)) as store:
        return [name for (name,) in store.rows("SELECT name FROM seats WHERE seat = 0 ORDER BY hand_id")]


def test_a_file_opens_in_the_replayer_and_next_goes_through_it_in_its_own_order(app, hand_file):
    app.window.open_files([hand_file("known.phh", "Bo")])
    replaying(app, "Bo")
    app.window.open_files([hand_file("both.phhs", "Al", "Bo")])
    app.click(replaying(app, "Al").heading.later)
    assert not replaying(app, "Bo").heading.later.isEnabled()
    assert (len(app.stored()), app.dialog) == (2, None)


def test_opening_a_file_pauses_the_game(app, hand_file):
    app.sit([1000, 1000])
    app.wait_for()
    app.window.open_files([hand_file("one.phh", "Al")])
    replaying(app, "Al")
    assert app.director.paused


def test_a_bad_hand_is_named_and_the_good_one_still_opens(app, hand_file):
    path = hand_file("two.phhs", "Al", "Bo")
    path.write_text(path.read_text().replace("p3 cbr 30", "p3 cbr 300", 1))
    app.window.open_files([path])
    replaying(app, "Bo")
    assert "Skipped" in app.dialog.text.text()


def test_a_file_that_does_not_exist_is_named(capsys):
    assert run_command(["missing.phh"]) == 2
    assert "'missing.phh' does not exist" in capsys.readouterr().err


def test_a_second_copy_passes_its_file_to_the_first_and_ends(qtbot, start, hand_file, data_folder):
    start(*RUNDOWN, hand_file("first.phh", "Al"))
    qtbot.waitUntil(lambda: stored_heroes(data_folder) == ["Al"], timeout=60_000)
    second = hand_file("señor b.phh", "Bo")
    assert subprocess.call([*RUNDOWN, second.name], cwd=second.parent, timeout=60) == 0
    qtbot.waitUntil(lambda: stored_heroes(data_folder) == ["Al", "Bo"], timeout=60_000)


def test_macos_events_open_hand_files_only(qtbot, start, hand_file, data_folder):
    start(sys.executable, "-c", WITH_A_MACOS_EVENT, hand_file("word.txt", "Al"), hand_file("hand.phh", "Bo"))
    qtbot.waitUntil(lambda: bool(stored_heroes(data_folder)), timeout=60_000)
    assert stored_heroes(data_folder) == ["Bo"]


def test_files_sent_while_the_first_copy_starts_are_not_missed(qtbot, tmp_path):
    inbox = Inbox(tmp_path)
    with ThreadPoolExecutor() as threads:
        sent = threads.submit(hand_over, tmp_path, [tmp_path / "a.phh"])
        qtbot.waitUntil(lambda: any(tmp_path.rglob("*.open")))
        with qtbot.waitSignal(inbox.received) as signal:
            inbox.open()
    assert (sent.result(), signal.args) == (True, [[tmp_path / "a.phh"]])


def test_files_that_nobody_takes_do_not_open_at_a_later_start(qtbot, tmp_path):
    assert not hand_over(tmp_path, [tmp_path / "a.phh"], patience=0)
    inbox = Inbox(tmp_path)
    with qtbot.assertNotEmitted(inbox.received):
        inbox.open()
