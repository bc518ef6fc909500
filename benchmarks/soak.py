"""Plays through the real window amid seeded random clicks, keys, pauses, resizes and changes of screen.

Usage: python benchmarks/soak.py [HANDS] [SEED]

It sits at listed tables with every house option, in tournaments, in the career and in duplicate matches. It fails on an
exception, a table that stops dealing, chips that do not add up, or a median of more than 300 MB of memory over any 50
hands. It also prints the peak, which a solve from the flop sets for as long as it runs. Study keeps its last solution,
however large, so the soak follows each one with a small one.
"""

import linecache
import logging
import os
import random
import statistics
import sys
import tempfile
import threading
import time
import traceback
from collections import Counter
from dataclasses import replace
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As in the app.

import psutil
from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog

from rundown_bots.career.ladder import RUNGS
from rundown_bots.career.matches import SEEDS
from rundown_bots.career.progress import CAREER
from rundown_bots.play.levels import LEVELS
from rundown_bots.study.plan import StudyPlan
from rundown_desktop.cli.windows import load_quickly
from rundown_desktop.services.library import Library
from rundown_desktop.services.settings import AfterFold
from rundown_desktop.shell.app import application
from rundown_desktop.shell.selftest import press_something
from rundown_desktop.shell.window import PAGES, Window
from rundown_desktop.table import loop
from rundown_desktop.table.director import Prompt
from rundown_desktop.widgets.buttons import GuardedButton
from rundown_engine.games import ONE_BOARD_GAMES, Limit
from rundown_engine.library.ledger import STARTING_BANKROLL
from rundown_engine.table.config import LISTED_KINDS, LISTED_TIME_BANK, listed_table
from rundown_engine.table.structures import TournamentConfig

NAMED_KEYS = "Return Escape Space Tab Backtab Left Right Up Down Home End PageUp PageDown Delete Backspace"
KEYS = [getattr(Qt.Key, f"Key_{name}") for name in (*"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", *NAMED_KEYS.split())]
STUCK_SECONDS = 60
MOST_MEGABYTES = 300
HANDS_A_REPORT = 50
LEAVES_AFTER_HANDS = 25
SMALL_SOLVE = StudyPlan("holdem", Limit.NO, "Kh9h4c2s7d", ranges=("KK,53s", "98s"))
CHIPS = "SELECT chips, (SELECT total(amount) FROM transfers) + (SELECT total(bankroll_change) FROM hands) FROM bankroll"

SITTINGS = "SELECT sitting, count(*), sum(net), sum(bankroll_change) FROM hands GROUP BY 1"


class Soak(logging.Handler):
    def __init__(self, window, seed):
        super().__init__(logging.ERROR)
        self.window, self.rng = window, random.Random(seed)
        self.hands, self.done, self.faults = 0, Counter(), []
        self.kinds, self.kind, self.megabytes = Counter(), "", []
        self.most_memory = 0
        window.library.hand_store.hand_stored.connect(self.count_hand)
        threading.Thread(target=self.watch_memory, daemon=True).start()

    def count_hand(self, _):
        self.hands += 1
        self.kinds[self.kind] += 1

    def watch_memory(self):
        process = psutil.Process()
        while True:
            self.megabytes.append(process.memory_info().rss / 1e6)
            time.sleep(0.05)

    def check_memory(self):
        samples, self.megabytes = self.megabytes, []
        usual = statistics.median(samples)
        print(f"{self.hands:,} hands: {usual:.0f} MB, peak {max(samples):.0f} MB", flush=True)
        self.most_memory = max(self.most_memory, usual)

    def note_game(self):
        """The meddling starts games too, so the kind is read off the table."""
        saved = self.window.library.account.saved_game
        if saved and saved.cash and not (saved.cash.is_career or saved.cash.is_match):
            self.kind = "house options" if saved.table.config.options.labels else "classic"
        elif saved:
            self.kind = "tournament" if saved.tournament else "career" if saved.cash.is_career else "duplicate"

    def emit(self, record):
        self.faults.append(self.format(record))

    def breathe(self, milliseconds=1):
        loop = QEventLoop()
        QTimer.singleShot(milliseconds, loop.quit)
        loop.exec()

    def meddle(self):
        """One random thing. File dialogs and menus are closed unused, so that nothing is written elsewhere."""
        rng, window = self.rng, self.window
        top = QApplication.activePopupWidget() or QApplication.activeModalWidget() or window
        if isinstance(top, QFileDialog) or top.inherits("QMenu"):
            top.close()
            return
        what = rng.choices(("button", "click", "key", "screen", "resize", "wait"), (8, 3, 10, 1, 0.5, 1))[0]
        self.done[what] += 1
        buttons = [each for each in top.findChildren(QAbstractButton) if each.isVisible()] if what == "button" else []
        if buttons or what == "click":
            anywhere = QPoint(rng.randrange(top.width()), rng.randrange(top.height()))
            point = (button := rng.choice(buttons)).mapTo(top, button.rect().center()) if buttons else anywhere
            click = QTest.mouseDClick if rng.random() < 0.1 else QTest.mouseClick
            click(top.windowHandle(), Qt.MouseButton.LeftButton, pos=point)
        elif what == "key":
            QTest.keyClick(top.windowHandle(), rng.choice(KEYS))
        elif what == "screen" and top is window:
            window.go_to(rng.choice(list(PAGES)))
        elif what == "resize":
            window.resize(rng.randint(1024, 1500), rng.randint(680, 950))
        self.breathe(60 if what == "wait" else 1)

    def play(self):
        """One step towards the next hand, from wherever the meddling has left things."""
        rng, window = self.rng, self.window
        self.note_game()
        if top := QApplication.activePopupWidget() or QApplication.activeModalWidget():
            top.close()
        elif not window.play.isVisible():
            window.go_to("play")
        elif not (table := window.play.table) and not window.library.account.saved_game:
            self.sit_down()
        elif not table or not table.isVisible() or table.director.paused:
            window.play.host.continue_game()
        elif table.director.prompt is Prompt.REBUY:
            table.director.leave()
        elif table.director.table.human.sitting_out and not table.director.table.human.leaving:
            table.pause_panel.sit_out.click()
        elif table.director.prompt is Prompt.BET:
            choice = rng.choices((table.bets.fold, table.bets.call, table.bets.bet), (5, 4, 1))[0]
            (choice if choice.isVisible() else table.bets.call).click()
        else:
            press_something(table)
        self.breathe(0)

    def sit_down(self):
        rng, host = self.rng, self.window.play.host
        library = self.window.library
        library.preferences.change(
            level=rng.choice(list(LEVELS)),
            mixed_levels=rng.random() < 0.2,
            after_fold=rng.choice(list(AfterFold)),
            lights_playing_cards=rng.random() < 0.5,
        )
        game, limit, seed = rng.choice(list(ONE_BOARD_GAMES)), rng.choice(list(Limit)), rng.getrandbits(32)
        kinds = ["tournament", "classic", "house options", "career", "duplicate"]
        kind = min(rng.sample(kinds, len(kinds)), key=self.kinds.__getitem__)
        if kind == "career":
            self.enter_career(seed)
        elif kind == "duplicate":
            unfinished = [match.seed for match in library.profile.matches.played if not match.is_finished]
            host.play_match(unfinished[0] if unfinished else rng.randrange(SEEDS))
        elif kind == "tournament":
            host.enter(TournamentConfig(game, limit, entrants=rng.choice((3, 6, 9)), chairs=6, pace="turbo"), seed)
        else:
            house = "classic" if kind == "classic" else rng.choice([name for name in LISTED_KINDS if name != "classic"])
            chairs, bank = rng.choice((2, 6, 6)), rng.choice((0, LISTED_TIME_BANK))
            host.play(listed_table(game, limit, chairs=chairs, kind=house, time_bank=bank), seed)

    def enter_career(self, seed):
        """Random play would never earn a higher table, so it is often put at one, with little to spare."""
        library = self.window.library
        if self.rng.random() < 0.6 and not library.account.saved_game:
            rung = self.rng.randrange(len(RUNGS))
            chips = RUNGS[rung].bankroll_to_stay + RUNGS[rung].buy_in
            library.profile.change(
                career=replace(library.profile.career, rung=rung, best_rung=len(RUNGS) - 1, bankroll=chips)
            )
        if library.profile.career.is_broke:
            library.profile.change(career=library.profile.career.started_again())
        self.window.play.host.play_career(library.profile.career.rung, seed)

    def replace_the_solution(self):
        study = vars(self.window).get("study")
        if solver := study and vars(study).get("solver"):
            is_large = solver.has_solution and solver.solution.walk.plan.board != SMALL_SOLVE.board
            if is_large or solver.is_working:
                self.done["solution replaced"] += 1
                solver.solve(SMALL_SOLVE)

    def check_past(self):
        """What is stored is what is shown, and no match hand has touched the player's own bankroll."""
        library, found = self.window.library, []
        believed, matches = library.profile.career, library.profile.matches.played
        library.read(library, lambda store: (store.document(CAREER.name), store.rows(SITTINGS)), found.append)
        while not found:
            self.breathe()
        document, sittings = found[0][0], {sitting: figures for sitting, *figures in found[0][1]}
        if document and CAREER.read(document) != believed:
            self.faults.append("the career on screen is not the one in the library")
        for match in matches:
            if match.hands and sittings[match.sitting] != [len(match.hands), match.net, 0]:
                self.faults.append(f"match {match.code} differs from its hands, {sittings[match.sitting]}")

    def check_chips(self):
        rows, library = [], self.window.library
        believed = library.account.bankroll
        library.read(library, lambda store: store.rows(CHIPS)[0], rows.append)
        while not rows:
            self.breathe()
        if not believed == rows[0][0] == STARTING_BANKROLL + rows[0][1]:
            self.faults.append(f"the bankroll is {believed} on screen, and {rows[0]} in the library")

    def run(self, hands):
        while self.hands < hands and not self.faults:
            self.window.activateWindow()
            for _ in range(self.rng.choice((0, 0, 0, 1, 3, 8)) if self.rng.random() < 0.97 else 80):
                self.meddle()
            self.replace_the_solution()
            before, deadline = self.hands, time.monotonic() + STUCK_SECONDS
            meddles_at = self.rng.randrange(60)
            while self.hands == before and not self.faults:
                self.play() if (meddles_at := meddles_at - 1) else self.meddle()
                if time.monotonic() > deadline:
                    self.faults.append(f"no hand has ended for {STUCK_SECONDS} s")
            if self.rng.random() < 1 / LEAVES_AFTER_HANDS and self.window.play.table:
                self.window.play.table.director.leave()
            if self.hands // HANDS_A_REPORT > before // HANDS_A_REPORT:
                self.check_chips()
                self.check_past()
                self.check_memory()
        self.check_chips()
        self.check_past()
        if self.most_memory > MOST_MEGABYTES:
            self.faults.append(f"memory stayed at {self.most_memory:.0f} MB")


def main(hands=5000, seed=1):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    load_quickly()
    linecache.clearcache()  # The sources that PySide has read so far. The app stops it before it reads any.
    application()
    GuardedButton.GUARD_SECONDS = loop.BOT_THINKING_MS = 0
    loop.hold_time = lambda *_: 0
    with tempfile.TemporaryDirectory() as data:
        window = Window(Library(Path(data)))
        window.show()
        soak = Soak(window, seed)
        logging.getLogger().addHandler(soak)
        sys.excepthook = lambda *error: soak.faults.append("".join(traceback.format_exception(*error)))
        try:
            soak.run(hands)
        except Exception:
            soak.faults.append(traceback.format_exc())
        window.shut_down()
    print(f"{soak.hands:,} hands: {dict(soak.kinds)}")
    print(f"{soak.done.total():,} random events: {dict(soak.done)}", *soak.faults, sep="\n")
    return bool(soak.faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
