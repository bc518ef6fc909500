"""Watched folders, with the clock in the test's hands."""

import os
import shutil
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from rundown_engine.documents import Document
from rundown_engine.errors import NewerStoreError
from rundown_engine.history.formats.files import Pasted
from rundown_engine.history.formats.reading import Unread
from rundown_engine.library import listing, marks, own_names, storing, tournaments, watching
from rundown_engine.library.importing import import_hands
from rundown_engine.library.stats import Scope
from rundown_engine.library.store import Store
from rundown_engine.library.watching import AT_REST_AFTER_SECONDS, PAUSED_AFTER_SECONDS, FolderWatch
from tests.engine.history.samples import BY_SITE, CAP, CONVERTED, OPEN, PHH, SIDE_POT, SITES, outcomes, site_hand
from tests.engine.history.test_summaries import WINAMAX

LOG = BY_SITE["pokernow"]
UNOWNED_LOG = "entry,at,order\n" + LOG[LOG.index('"-- ending hand #1') :]


class Site:
    """A folder that a site writes to, and a Rundown that watches it."""

    def __init__(self, store, folder):
        self.store, self.folder, self.now = store, folder, 1_800_000_000
        folder.mkdir()
        self.restart()

    def restart(self):
        self.watch = FolderWatch(self.store)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        self.now += 1
        os.utime(path, (self.now, self.now))
        return path

    def look(self, after=0):
        """The numbers of hands that were new, and that were read."""
        self.now += after
        new = read = 0
        while self.watch.look([str(self.folder)], self.now):
            report = self.watch.bring_in(self.store, self.now)
            new, read = new + report.imported, read + len(report.keys)
        return new, read

    def rest(self):
        self.look()
        return self.look(AT_REST_AFTER_SECONDS)

    @property
    def status(self):
        return self.watch.statuses(own_names.own_names(self.store))[str(self.folder)]

    @property
    def records(self):
        return [self.store.hand(number) for (number,) in self.store.rows("SELECT id FROM hands ORDER BY id")]


@pytest.fixture
def site(store, tmp_path):
    store.rows("PRAGMA synchronous = OFF")
    return Site(store, tmp_path / "history")


def records_in(text):
    return [found.record for found in outcomes(text)]


def delete_all(store):
    marks.set_deleted(store, [number for (number,) in store.rows("SELECT id FROM hands")], True)
    marks.purge(store)


TEXTS = BY_SITE | {"pokerstars": f"{SIDE_POT}\n\n{CAP}\n", "ohh": OPEN}


@pytest.mark.parametrize(
    ("name", "encoding"), [*((name, "utf-8") for name in TEXTS), ("winning", "utf-16"), ("ipoker", "utf-16-be")]
)
def test_a_growing_file_never_gives_a_wrong_hand_or_a_fault_and_in_the_end_gives_all(site, name, encoding):
    data, right = TEXTS[name].encode(encoding), records_in(TEXTS[name])
    for size in range(1, len(data), len(data) // 30 | 1):
        site.write("table.txt", data[:size])
        site.look()
        assert not site.status.skipped
        assert all(record in right for record in site.records), data[:size]
    assert len(site.records) >= (0 if name == "pokernow" else len(right) - 1)
    site.write("table.txt", data)
    site.rest()
    assert (site.records, site.status.skipped, site.status.unfinished) == (right, [], 0)


def test_a_whole_hand_comes_in_at_once_and_is_read_only_once(site):
    site.write("table.txt", f"{CAP}\n\n")
    assert site.look() == (1, 1)
    site.write("table.txt", f"{CAP}\n\n{SIDE_POT}\n\n")
    assert (site.look(), site.rest()) == ((1, 1), (0, 0))


@pytest.mark.parametrize("text", [CAP, PHH, LOG], ids=["pokerstars", "phh", "pokernow"])
def test_a_last_hand_with_no_mark_of_its_end_waits_for_a_pause(site, text):
    site.write("table.txt", text)
    assert site.look() == (0, 0)
    assert site.look(PAUSED_AFTER_SECONDS)[0] == len(outcomes(text))


def test_where_the_sums_cannot_tell_that_a_hand_is_whole_it_waits_until_the_file_is_at_rest(site):
    site.write("table.txt", site_hand("888poker", 1))
    assert (site.look(PAUSED_AFTER_SECONDS), site.status.unfinished) == ((0, 0), 1)
    site.restart()
    assert (site.look(AT_REST_AFTER_SECONDS), site.status.unfinished) == ((1, 1), 0)


def test_a_hand_that_stays_cut_off_is_reported_and_the_report_is_withdrawn_if_it_goes_on(site):
    site.write("table.txt", CAP[:300])
    site.look(AT_REST_AFTER_SECONDS - 1)
    assert not site.status.skipped
    site.look(1)
    assert "cut off" in site.status.skipped[0].reason
    site.write("table.txt", f"{CAP}\n\n")
    assert (site.look(), site.status.skipped) == ((1, 1), [])


def test_a_hand_that_was_taken_too_early_is_completed_and_keeps_its_marks(site):
    start = site_hand("888poker", 1).replace("396,50", "390")
    site.write("table.txt", start)
    site.rest()
    marks.bookmark(site.store, [1], True)
    site.write("table.txt", f"{start}\nHero collected [ $ 6,50 ]\n\n")
    assert (site.look(), site.store.rows("SELECT net, bookmarked FROM hands")) == ((0, 1), [(21650, 1)])
    assert import_hands(site.store, [Pasted(start)]).completed == 0


def test_ipoker_writes_its_heading_anew_which_reads_no_hand_again_but_brings_the_prize(site):
    session = "<session" + BY_SITE["ipoker"].rpartition("<session")[2]
    playing = session.replace("<place>2</place>", "<place>N/A</place><gamecount>1</gamecount>")
    site.write("session.xml", playing)
    assert site.look() == (1, 1)
    site.write("session.xml", playing.replace("<gamecount>1", "<gamecount>2"))
    assert site.look() == (0, 0)
    site.write("session.xml", session)
    assert (site.look(), site.store.rows("SELECT amount, place FROM payouts")) == ((0, 1), [("30", 2)])


def test_a_log_that_grows_at_its_top_gives_its_new_hands(site):
    site.write("log.csv", UNOWNED_LOG)
    site.rest()
    assert len(site.status.questions) == 1
    site.write("log.csv", LOG)
    site.rest()
    assert (site.records, site.status.questions) == (records_in(LOG), [])


def test_a_log_that_ends_within_its_oldest_row_does_not_give_that_hand_a_second_identity(store):
    cut = LOG[: LOG.index("2024-05-09T20:00:01.250Z") + 12]
    assert "cut off" in import_hands(store, [Pasted(cut)]).skipped[0].reason
    assert (import_hands(store, [Pasted(LOG)]).imported, store.hand_count()) == (1, 3)


def test_a_question_stays_over_a_restart_until_it_is_answered(site):
    path = site.write("log.csv", UNOWNED_LOG)
    site.rest()
    site.restart()
    site.look()
    (question,) = site.status.questions
    assert (question.file, question.hands, site.status.noticed_at > 0) == (str(path), 1, True)
    own_names.remember(site.store, question.candidates[0])
    assert (site.status.questions, site.records[0].hero is None) == ([], False)


def test_unchanged_files_are_not_opened_at_the_next_start(site):
    site.write("a.txt", SITES)
    site.write("bad.txt", "shopping list")
    site.rest()
    site.restart()
    assert not site.watch.look([str(site.folder)], site.now + 10**6)
    assert (site.status.files, len(site.status.skipped)) == (2, 1)


def test_a_new_subfolder_and_a_zip_come_in_and_what_is_hidden_or_downloading_does_not(site, tmp_path):
    with zipfile.ZipFile(tmp_path / "hands.zip", "w") as archive:
        archive.writestr("in/a.txt", SIDE_POT)
        archive.writestr("in/b.txt", CAP[:300])
    data = (tmp_path / "hands.zip").read_bytes()
    for name in (".hidden/a.txt", "a.txt.crdownload", "Thumbs.db"):
        site.write(name, f"{CAP}\n\n")
    site.write("empty.txt", "")
    site.write("2026/12/hands.zip", data[:-30])
    assert (site.look(PAUSED_AFTER_SECONDS), site.status.skipped) == ((0, 0), [])
    path = site.write("2026/12/hands.zip", data)
    assert site.look() == (1, 1)
    assert ([skip.file for skip in site.status.skipped], site.status.files) == ([f"{path}/in/b.txt"], 1)


@pytest.mark.parametrize(
    "then", [f"{CONVERTED}\n\n", f"{CONVERTED}\n\n{CAP}\n\n{SIDE_POT}\n\n"], ids=["shorter", "longer"]
)
def test_a_replaced_file_gives_its_new_hands_and_not_the_deleted_ones(site, then):
    site.write("table.txt", f"{CAP}\n\n{SIDE_POT}\n\n")
    site.rest()
    delete_all(site.store)
    site.write("table.txt", "")
    site.look()
    site.write("table.txt", then)
    assert (site.look(), site.records) == ((1, 1), records_in(CONVERTED))


def test_a_moved_file_brings_back_no_deleted_hand_and_no_old_news(site):
    path = site.write("table.txt", f"{CAP[:300]}\n\n{SIDE_POT}\n\n")
    site.rest()
    noticed_at = site.status.noticed_at
    delete_all(site.store)
    (site.folder / "archive").mkdir()
    moved = path.rename(site.folder / "archive" / "old.txt")
    assert (site.look(5), site.status.noticed_at) == ((0, 0), noticed_at)
    assert [skip.file for skip in site.status.skipped] == [str(moved)]
    site.watch.forget(site.store, str(site.folder))
    assert site.look() == (1, 1)


@pytest.mark.parametrize("leaves_a_folder", [False, True])
def test_a_disk_that_is_unplugged_goes_on_where_it_left_off(site, tmp_path, leaves_a_folder):
    site.write("a.txt", CAP)
    site.rest()
    site.folder.rename(tmp_path / "away")
    if leaves_a_folder:
        site.folder.mkdir()
    site.look()
    assert (site.status.is_missing, site.status.files) == (not leaves_a_folder, 0)
    site.restart()
    shutil.copytree(tmp_path / "away", site.folder, dirs_exist_ok=True)
    site.write("b.txt", f"{SIDE_POT}\n\n")
    assert (site.look(), site.status.is_missing) == ((1, 1), False)


def test_a_skip_is_news_once_and_a_file_that_holds_no_hands_never(site):
    site.write("ledger.csv", "player_nickname,player_id,net\nAda,a1,5\n")
    site.rest()
    assert (len(site.status.skipped), site.status.noticed_at) == (1, 0)
    site.write("table.txt", f"{CAP[:300]}\n\n{SIDE_POT}\n\n")
    site.look()
    noticed_at = site.now
    site.write("table.txt", f"{CAP[:300]}\n\n{SIDE_POT}\n\n{CONVERTED}\n\n")
    site.rest()
    assert (len(site.status.skipped), site.status.noticed_at) == (2, noticed_at)


def test_a_file_that_is_locked_for_a_while_is_read_when_it_is_free(site, monkeypatch):
    def locked(*_):
        raise PermissionError(13, "It is in use")

    site.write("table.txt", CAP)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", locked)
        site.look()
        assert not site.status.skipped
        site.look(AT_REST_AFTER_SECONDS)
        assert site.status.skipped[0].reason == "cannot be read: It is in use"
    assert (site.look(AT_REST_AFTER_SECONDS), site.status.skipped) == ((1, 1), [])


@pytest.mark.parametrize("hours", [-5, 5])
def test_a_disk_whose_clock_is_wrong_is_judged_by_the_changes_that_are_seen(site, hours):
    for text in (f"{CAP}\n\n", f"{CAP}\n\n{SIDE_POT[:300]}"):
        os.utime(site.write("table.txt", text), (site.now + 3600 * hours,) * 2)
        site.look()
    assert not site.status.skipped
    site.look(AT_REST_AFTER_SECONDS)
    assert len(site.status.skipped) == 1


def test_a_file_that_grows_between_the_look_and_the_reading_is_not_at_rest(site):
    site.write("table.txt", f"{CAP}\n\n")
    assert site.watch.look([str(site.folder)], site.now + 1000)
    site.write("table.txt", f"{CAP}\n\n{SIDE_POT[:300]}")
    report = site.watch.bring_in(site.store, site.now)
    assert (report.imported, report.skipped) == (1, [])


def test_after_a_kill_between_the_hands_and_the_note_of_them_nothing_is_lost_or_doubled(site, monkeypatch):
    site.write("table.txt", SITES + "\n\n")
    for module, step in ((storing, "put_away"), (watching, "note_read")):
        with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
            patch.setattr(module, step, lambda *_: 1 / 0)
            site.look()
        site.restart()
    assert (site.look(), site.records) == ((0, 7), records_in(SITES))


def test_a_large_folder_comes_in_rounds_with_the_oldest_file_first(site, monkeypatch):
    monkeypatch.setattr(watching, "_MOST_FILES", 2)
    for name, text in (("c", CAP), ("b", SIDE_POT), ("a", CONVERTED)):
        site.write(name, f"{text}\n\n")
    site.watch.look([str(site.folder)], site.now)
    site.watch.bring_in(site.store, site.now)
    assert (site.records, site.status.to_read, site.watch.has_work) == (records_in(f"{CAP}\n\n{SIDE_POT}"), 1, True)


def test_a_folder_that_is_no_longer_watched_leaves_nothing_but_its_hands(site):
    site.write("table.txt", CAP)
    site.rest()
    assert site.watch.look([], site.now)
    site.watch.bring_in(site.store, site.now)
    assert (site.store.rows("SELECT * FROM documents"), site.store.hand_count()) == ([], 1)


def test_a_damaged_note_reads_its_files_again_and_a_newer_one_is_left_alone(site):
    site.write("table.txt", CAP)
    site.rest()
    ((name,),) = site.store.rows("SELECT name FROM documents")
    site.store.put(Document(name, 1, "{"))
    site.restart()
    assert site.look() == (0, 1)
    site.store.put(Document(name, 2, "{}"))
    with pytest.raises(NewerStoreError):
        site.restart()


def test_the_library_itself_is_left_out_and_too_many_files_are_refused(tmp_path, monkeypatch):
    (tmp_path / "a.txt").write_text(CAP, encoding="utf-8")
    (tmp_path / "library").mkdir()
    with closing(Store(tmp_path / "library" / "rundown.sqlite3")) as store:
        watch = FolderWatch(store)
    watch.look([str(tmp_path)], 0)
    assert watch.statuses(())[str(tmp_path)].files == 1
    monkeypatch.setattr(listing, "MOST_FILES", 0)
    assert not watch.look([str(tmp_path)], 0)
    assert "more than 0 files" in watch.statuses(())[str(tmp_path)].problem


def test_a_name_that_is_not_utf_8_is_remembered_like_any_other(site):
    try:
        site.write(os.fsdecode(b"caf\xe9.txt"), f"{CAP[:300]}\n\n{SIDE_POT}\n\n")
    except (OSError, UnicodeError):
        pytest.skip("this system has no such names")
    site.rest()
    site.restart()
    assert not site.watch.look([str(site.folder)], site.now)
    assert site.status.skipped[0].file.endswith("caf\\udce9.txt")


def test_what_an_earlier_release_skipped_gets_one_more_try_and_deleted_hands_stay_deleted(site, monkeypatch):
    site.write("table.txt", f"{CAP}\n\n{SIDE_POT}\n\n")
    with monkeypatch.context() as earlier:
        earlier.setattr(watching, "READERS_VERSION", 0)
        earlier.setattr(
            Unread,
            "read",
            lambda self, read=Unread.read: (
                read(self._replace(text=self.text[:300])) if CAP[:40] in self.text else read(self)
            ),
        )
        site.rest()
    assert (site.store.hand_count(), len(site.status.skipped)) == (1, 1)
    delete_all(site.store)
    site.restart()
    assert (site.look(), site.look(), site.status.skipped) == ((1, 1), (0, 0), [])


def test_a_summary_comes_in_and_again_when_the_site_adds_an_entry(site):
    for text, cost in ((WINAMAX.partition("\n\n")[0], 20), (WINAMAX, 33)):
        site.write("summary.txt", text)
        site.rest()
        assert ([entry.cost for entry in tournaments.entries(site.store, Scope())], site.status.skipped) == ([cost], [])
