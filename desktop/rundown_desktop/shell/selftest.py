"""Plays hands of each game through the real window, then opens the library again and replays them."""

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QEventLoop, QTimer

from rundown_bots.study.plan import StudyPlan
from rundown_desktop.felt.frame import Frame
from rundown_desktop.screens.play.table_screen import TableScreen
from rundown_desktop.services.library import Library
from rundown_desktop.services.settings import Speed
from rundown_desktop.shell.about import AboutDialog
from rundown_desktop.shell.app import application
from rundown_desktop.shell.window import PAGES, Window
from rundown_desktop.table.director import Prompt
from rundown_desktop.widgets.buttons import GuardedButton
from rundown_engine.errors import RundownError
from rundown_engine.games import GAMES
from rundown_engine.library.ledger import STARTING_BANKROLL
from rundown_engine.table.config import listed_table

HANDS_A_GAME = 2
_PATIENCE_SECONDS = 90
_SITE_HAND = """\
PokerStars Hand #1: Omaha Pot Limit ($1/$2 USD) - 2025/01/01 12:00:00 ET
Table 'Selftest' 2-max Seat #1 is the button
Seat 1: Mina ($200 in chips)
Seat 2: Otto ($200 in chips)
Mina: posts small blind $1
Otto: posts big blind $2
*** HOLE CARDS ***
Mina: folds
Uncalled bet ($1) returned to Otto
Otto collected $2 from pot
*** SUMMARY ***
Total pot $2 | Rake $0

"""

T = TypeVar("T")


class SelftestError(RundownError):
    pass


def wait_until(done: Callable[[], object], what: str, meanwhile: Callable[[], object] | None = None) -> None:
    """Run the event loop, as the app would."""
    loop, deadline = QEventLoop(), time.monotonic() + _PATIENCE_SECONDS
    while not done():
        if time.monotonic() > deadline:
            raise SelftestError(f"gave up waiting for {what}")
        if meanwhile:
            meanwhile()
        QTimer.singleShot(3, loop.quit)
        loop.exec()


def let_run(seconds: float) -> None:
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()


def press_something(table: TableScreen) -> None:
    """Play as a beginner would: check or call, arrange from the highest card down, muck, say yes."""
    match table.director.prompt:
        case Prompt.BET:
            table.bets.call.click()
        case Prompt.ARRANGE:
            table.arrange.trays.place(table.arrange.trays.cards)
            table.arrange.confirm.click()
        case Prompt.SHOW_OR_MUCK:
            table.question.buttons["M"].click()
        case Prompt.STRADDLE | Prompt.RUN_IT_TWICE:
            table.question.buttons["Y"].click()
        case _:
            table.director.skip()


def run_selftest(say: Callable[[str], object]) -> int:
    application()
    errors: list[BaseException] = []
    usual_hook, sys.excepthook = sys.excepthook, lambda _kind, error, _traceback: errors.append(error)
    # The guard against a click that was aimed at the button before would make every decision wait.
    usual_guard, GuardedButton.GUARD_SECONDS = GuardedButton.GUARD_SECONDS, 0
    try:
        with tempfile.TemporaryDirectory(prefix="rundown-selftest-") as folder:
            endings = _with_window(Path(folder), lambda window: _play(window, say))
            _with_window(Path(folder), lambda window: _replay(window, endings))
            _with_window(Path(folder), _open_every_screen)
    except RundownError as error:
        errors.append(error)
    finally:
        sys.excepthook, GuardedButton.GUARD_SECONDS = usual_hook, usual_guard
    say(f"Selftest failed: {errors[0]!r}" if errors else f"Selftest passed: {len(endings)} hands saved and replayed.")
    return 1 if errors else 0


def _with_window(folder: Path, use: Callable[[Window], T]) -> T:
    window = Window(Library(folder))
    window.show()
    window.reviewer.stop()  # The replays ask the coach about the same hands.
    try:
        return use(window)
    finally:
        window.shut_down()


def _play(window: Window, say: Callable[[str], object]) -> list[Frame]:
    """Returns the last frame of each hand."""
    window.library.preferences.change(speed=Speed.NONE, sound=False)
    endings: list[Frame] = []
    for seed, game in enumerate(GAMES.values()):
        window.play.host.play(listed_table(game.name, chairs=min(game.max_players, 2 + seed % 5)), seed)
        if window.play.table is None:
            raise SelftestError(f"no table opened for {game.label}")
        _play_table(window, window.play.table, endings)
        say(f"Played {game.label}")
    return endings


def _play_table(window: Window, table: TableScreen, endings: list[Frame]) -> None:
    director, enough = table.director, len(endings) + HANDS_A_GAME

    def note_ending() -> None:
        frame = director.frame
        if frame.awards and not frame.total_pot and not any(frame is known for known in endings):
            endings.append(frame)
            if len(endings) == enough:
                table.pause_panel.leave.click()

    director.changed.connect(note_ending)
    wait_until(lambda: window.play.table is None, "hands to be played", lambda: press_something(table))


def _replay(window: Window, endings: list[Frame]) -> list[Frame]:
    window.go_to("hands")
    hands, replayer = window.hands.list.hands, window.hands.replayer
    wait_until(lambda: len(hands.ids) == len(endings), "the list of hands")
    wait_until(lambda: all(map(hands.summary, range(len(endings)))), "its rows")
    rows = filter(None, map(hands.summary, range(len(endings))))
    if window.library.account.bankroll != STARTING_BANKROLL + sum(hand.net for hand in rows):
        raise SelftestError("the bankroll and the stored hands do not add up")
    for place, ending in enumerate(reversed(endings)):
        replayer.record = None
        window.hands.list.selectRow(place)
        window.hands.list.open_current()
        wait_until(lambda: replayer.record, "a replay")
        while replayer.forward.isEnabled():
            replayer.forward.click()
        if replayer.felt.frame != ending or replayer.grab().isNull():
            raise SelftestError(f"hand {hands.ids[place]} replays differently than it was played")
    return endings


def _open_every_screen(window: Window) -> None:
    """Each loads its own code and files, which an installer could have left out."""
    window.go_to("progress")
    wait_until(lambda: window.progress.results.graph, "the graph of results")
    for name in PAGES:
        window.go_to(name)
        window.grab()
    for name in ("listed", "opponents", *window.play.lobby.ways):
        window.go_to("play")
        window.play.open_page(name)
        window.grab()
    AboutDialog(window).grab()
    _study(window)
    _watch_a_folder(window)


def _watch_a_folder(window: Window) -> None:
    """A site's time needs the zones, which Windows does not have by itself."""
    watcher = window.library.watcher
    wait_until(lambda: watcher.is_loaded, "the list of watched folders")
    with tempfile.TemporaryDirectory(prefix="rundown-selftest-") as folder:
        Path(folder, "hand.txt").write_text(_SITE_HAND, encoding="utf-8")
        watcher.watch(Path(folder))
        wait_until(lambda: watcher.new_hands, "a hand from a watched folder")


def _study(window: Window) -> None:
    """The charts read a trained table, and a solve runs the solver's own compiled loops."""
    study = window.study
    window.go_to("charts")
    wait_until(lambda: not study.is_working, "the charts")
    if study.charts.chart is None:
        raise SelftestError(f"the charts did not open: {study.charts.note.text()}")
    study.open_moment(StudyPlan(board="Kh9h4c2s7d", ranges=("AAKQ,QJT8", "KQJT")))
    wait_until(lambda: not study.is_working, "a solve")
    if not study.solver.has_solution or study.grab().isNull():
        raise SelftestError("a river could not be solved")
