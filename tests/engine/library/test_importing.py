import os
import subprocess
import sys
from contextlib import closing

import pytest

from rundown_engine import processes
from rundown_engine.history.formats.files import Pasted
from rundown_engine.history.formats.reading import FAULT, FORMATS, Unread
from rundown_engine.library import importing, marks, own_names
from rundown_engine.library.importing import import_hands
from rundown_engine.library.ledger import STARTING_BANKROLL
from rundown_engine.library.store import Store
from rundown_engine.progress import Progress
from tests.engine.history.samples import BY_SITE, CAP, CONVERTED, OPEN, PHH, SITES, outcomes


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
    progress = Progress(lambda now: told.append(now.fraction) or len(told) < 2 or now.cancel())
    report = import_hands(store, [Pasted(many(120))], progress)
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


def test_repeats_inside_the_files_are_told_from_hands_that_the_library_had(store):
    first = import_hands(store, [Pasted(many(3)), Pasted(many(2))])
    second = import_hands(store, [Pasted(many(4)), Pasted(many(1))])
    assert [(each.imported, each.repeats, each.already_had) for each in (first, second)] == [(3, 2, 0), (1, 1, 3)]


def test_every_sites_hands_are_stored_read_back_and_known_again(store):
    sources = [Pasted(text) for text in BY_SITE.values()]
    report = import_hands(store, sources)
    assert (counts(report), counts(import_hands(store, sources))) == ((24, 0, 0), (0, 24, 0))
    assert report.rake_worked_out == ["888poker", "Ignition", "Kitchen Club", "iPoker", "partypoker"]
    read = [found.record for text in BY_SITE.values() for found in outcomes(text)]
    assert [store.hand(number) for number in range(1, 25)] == read


@pytest.mark.parametrize("step", ["split", "read_part"])
def test_a_fault_in_one_reader_loses_no_other_file(store, monkeypatch, step):
    monkeypatch.setitem(FORMATS, "ohh", FORMATS["ohh"]._replace(**{step: lambda _: 1 / 0}))
    report = import_hands(store, [Pasted(CAP), Pasted(OPEN), Pasted(PHH)])
    assert counts(report) == (2, 0, 1)
    assert report.skipped[0].reason.startswith(f"{FAULT}: ZeroDivisionError")


LOG = BY_SITE["pokernow"]
ADA, CY = "Ada @ aaaaaaaaa1", "Cy @ ccccccccc3"
FIRST_HAND = "entry,at,order\n" + LOG[LOG.index('"-- ending hand #1') :]
UNPROVEN = "".join(
    line
    for line in LOG.splitlines(keepends=True)
    if "shows a A♠" not in line and "J♠." not in line and "J♦." not in line
)


def owners(store):
    records = [store.hand(number) for (number,) in store.rows("SELECT id FROM hands ORDER BY id")]
    assert [record.hero is not None for record in records] == [
        own for (own,) in store.rows("SELECT is_own FROM hands ORDER BY id")
    ]
    return [None if record.hero is None else record.names[record.hero] for record in records]


@pytest.mark.parametrize("log", [LOG, UNPROVEN], ids=["shown", "everyone else showed other cards"])
def test_a_log_whose_cards_prove_its_owner_asks_nothing(store, log):
    assert (import_hands(store, [Pasted(log)]).questions, owners(store)) == ([], [ADA] * 3)


@pytest.mark.parametrize("answer", [ADA, "Ada", "aaaaaaaaa1", "Ada @ an-old-id", "Old name @ aaaaaaaaa1"])
def test_a_log_that_does_not_tell_is_asked_about_once(store, answer):
    (question,) = import_hands(store, [Pasted(FIRST_HAND)]).questions
    assert (question.file, question.hands, question.candidates[::2]) == ("pasted text", 1, [ADA, CY])
    marks.bookmark(store, [1], True)
    assert (owners(store), own_names.remember(store, answer), owners(store)) == ([None], 1, [ADA])
    assert store.rows("SELECT hole, bookmarked FROM hands") == [("Th9h", 1)]
    next_week = import_hands(store, [Pasted(FIRST_HAND.replace("05-09", "05-16"))])
    assert (next_week.questions, owners(store)) == ([], [ADA, ADA])


def test_a_wrong_answer_can_be_taken_back_and_never_outweighs_shown_cards(store):
    own_names.remember(store, "Cy")
    import_hands(store, [Pasted(FIRST_HAND), Pasted(LOG.replace("05-09", "05-16"))])
    assert owners(store) == [CY, ADA, ADA, ADA]
    assert (own_names.forget(store, "Cy"), owners(store)) == (1, [None, ADA, ADA, ADA])


def test_a_longer_copy_of_a_log_gives_its_earlier_hands_their_owner(store):
    import_hands(store, [Pasted(FIRST_HAND)])
    import_hands(store, [Pasted(LOG)])
    assert owners(store) == [ADA] * 3


KILLED_IN_THE_SECOND_BATCH = """
import os, sys
from pathlib import Path
from rundown_engine.library import importing, storing
from rundown_engine.library.store import Store

put_away, batches = storing.put_away, []
def put_away_and_die(connection, hands):
    batches.append(put_away(connection, hands))
    return batches[0] if len(batches) == 1 else os._exit(9)
storing.put_away = put_away_and_die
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


def test_a_text_that_the_library_has_is_not_read_again(store, monkeypatch):
    keys = import_hands(store, [Pasted(SITES)]).keys
    monkeypatch.setattr(Unread, "read", lambda _: 1 / 0)
    monkeypatch.setattr(importing, "read_together", lambda pieces: pieces and 1 / 0)
    assert import_hands(store, [Pasted(SITES)]).keys == keys
