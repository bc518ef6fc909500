"""One copy of the app to a data folder, whatever the folder is called and whatever was left in it."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from rundown_desktop.services.library import Library
from rundown_desktop.shell.app import AlreadyRunningError, application, lock_folder
from rundown_desktop.shell.inbox import Inbox, hand_over
from rundown_desktop.shell.running import RunningApp


def assert_locks(folder):
    lock = lock_folder(folder)
    for _ in range(2):  # The first refusal must not have taken the lock away.
        with pytest.raises(AlreadyRunningError, match="already running"):
            lock_folder(folder)
    lock.unlock()


def test_a_second_copy_is_refused(data_folder):
    assert_locks(data_folder)


@pytest.mark.parametrize(
    "left",
    ["", "\0junk", "4242\nrundown\nanother-machine\n\n\n", pytest.param(f"{os.getpid()}\n\n\n", id="this process")],
)
def test_a_lock_file_that_nobody_holds_is_taken_over(data_folder, left):
    data_folder.mkdir()
    (data_folder / "rundown.lock").write_text(left)
    assert_locks(data_folder)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux allows such a name")
def test_a_folder_whose_name_cannot_be_decoded_works(qtbot, tmp_path):
    folder = tmp_path / os.fsdecode(b"p\xf6ker")
    assert_locks(folder)
    with closing(Library(folder)) as library:
        library.account.refill(5)
        assert library.flush_now()
    inbox = Inbox(folder)
    inbox.open()
    with ThreadPoolExecutor() as threads, qtbot.waitSignal(inbox.received, timeout=30_000) as signal:
        threads.submit(hand_over, folder, [folder / "a.phh"])
    assert (signal.args, list(tmp_path.iterdir())) == ([[folder / "a.phh"]], [folder])


def test_the_window_opens_as_large_as_it_was_closed(qtbot, data_folder, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    application()
    data_folder.mkdir(exist_ok=True)
    sizes = []
    for _ in range(2):
        running = RunningApp(Library(data_folder))
        sizes.append(running.window.height())
        running.window.resize(1024, 700)
        running.window.close()
        running.shut_down()
        running.window.deleteLater()
    assert sizes[0] != sizes[1] == 700


def test_a_window_that_is_shut_down_is_not_left_for_pythons_exit_to_hide(qtbot, data_folder, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    application()
    data_folder.mkdir(exist_ok=True)
    running = RunningApp(Library(data_folder))
    running.shut_down()
    assert running.window.isHidden()
    running.window.deleteLater()
