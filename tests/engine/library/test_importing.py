import os
import subprocess
import sys
from contextlib import closing

import pytest

from rundown_engine import processes
from rundown_engine.history.formats.files import Pasted
from rundown_engine.library import importing, marks
from rundown_engine.library.database import STARTING_BANKROLL
from rundown_engine.library.importing import import_hands
from rundown_engine.library.store import Store
from tests.engine.history.samples import CAP, CONVERTED, OPEN, PHH, SITES


def many(count):
    return "\n\n".join(CONVERTED.replace("#1005", f"#{number}") for number in range(1, count + 1))


def counts(report):
    return report.imported, report.duplicates, len(report.skipped)


def test_importing_again_adds_nothing_and_the_bankroll_is_untouched(store):
    sources = [Pasted(text) for text in (SITES, OPEN, PHH)]
    assert counts(import_hands(store, sources)) == (9, 0, 0)
    assert counts(import_hands(store, sources * 2)) == (0, 18, 0)
    assert (store.hand_count(), store.bankroll()) == (9, STARTING_BANKROLL)


def test_a_hand_is_known_by_its_site_and_number_or_else_by_its_content(store):
    def is_new(text):
        return import_hands(store, [Pasted(text)]).imported

    assert [
        is_new(text) for text in (CAP, CAP.replace("Otto", "Anon"), CAP.replace("PokerStars Game", "Poker Hand"))
    ] == [1, 0, 1]
    assert [is_new(text) for text in (PHH, f"# A copy\n[7]\n{PHH}", PHH.replace("500", "501"))] == [1, 0, 1]


def test_a_skipped_hand_has_its_file_line_and_reason(store, tmp_path):
    (tmp_path / "a.txt").write_text(f"{CAP}\n\n{CONVERTED[:300]}")
    (tmp_path / "b.phh").write_text(
        'variant = "NT"\nblinds_or_straddles = [1, 2]\nmin_bet = 2\nstarting_stacks = [9, 9]\nactions = []'
    )
    report = import_hands(store, [tmp_path / "a.txt", tmp_path / "b.phh", tmp_path / "missing"])
    first, second, third = report.skipped
    assert first == (str(tmp_path / "a.txt"), CAP.count("\n") + 3, "hand 1005: it is cut off before its summary")
    assert "cut off" in second.reason and "cannot be read" in third.reason and report.imported == 1


def test_a_cancelled_import_keeps_what_came_in_and_the_next_adds_the_rest(store):
    told = []
    report = import_hands(store, [Pasted(many(120))], lambda fraction: told.append(fraction) or len(told) < 2)
    assert (report.cancelled, report.imported, store.hand_count()) == (True, 100, 100)
    assert counts(import_hands(store, [Pasted(many(120))])) == (20, 100, 0)


@pytest.mark.parametrize("processes_start", [True, False])
def test_several_cores_give_the_same_hands_in_the_same_order(store, monkeypatch, processes_start):
    monkeypatch.setattr(importing, "_LOTS_WORTH_PROCESSES", 1)
    if not processes_start:
        monkeypatch.setattr(processes.ProcessPoolExecutor, "submit", lambda *_: os.close(-1))
    report = import_hands(store, [Pasted(many(600).replace("#77: Hold'em", "#77: Razz"))], cores=2)
    assert [skipped.reason[:19] for skipped in report.skipped] == ["hand 77: it is Razz"]
    numbers = [int(number) for (number,) in store.rows("SELECT number FROM hands ORDER BY id")]
    assert numbers == [number for number in range(1, 601) if number != 77]


def test_a_deleted_hand_can_be_imported_again(store):
    import_hands(store, [Pasted(many(2))])
    marks.set_deleted(store, [1], True)
    marks.purge(store)
    marks.set_deleted(store, [2], True)
    assert counts(import_hands(store, [Pasted(many(2))])) == (2, 0, 0)


KILLED_IN_THE_SECOND_BATCH = """
import os, sys
from pathlib import Path
from rundown_engine.history import filing, importing
from rundown_engine.history.store import Store

put_away, batches = filing.put_away, []
def put_away_and_die(connection, hands):
    batches.append(put_away(connection, hands))
    return batches[0] if len(batches) == 1 else os._exit(9)
filing.put_away = put_away_and_die
importing.import_hands(Store(Path(sys.argv[1])), [Path(sys.argv[2])])
"""


def test_a_kill_in_the_middle_leaves_a_sound_library(tmp_path):
    batch, library, hands = importing._HANDS_A_TRANSACTION, tmp_path / "library", tmp_path / "hands"
    hands.write_text(many(batch + 30))
    assert subprocess.run([sys.executable, "-c", KILLED_IN_THE_SECOND_BATCH, library, hands]).returncode == 9
    with closing(Store(library)) as store:
        assert (store.kept_aside, store.rows("PRAGMA integrity_check")) == (None, [("ok",)])
        assert counts(import_hands(store, [hands])) == (30, batch, 0)
        assert store.rows("SELECT count(*) FROM seats") == [(3 * (batch + 30),)]
