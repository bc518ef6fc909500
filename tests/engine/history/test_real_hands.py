import os
from decimal import Decimal
from heapq import nlargest
from itertools import groupby
from pathlib import Path

import pytest

from rundown_desktop.screens.review.hands.steps import replay_steps
from rundown_engine.history.formats.files import Pasted, Reader
from rundown_engine.history.formats.reading import Found, Refused
from rundown_engine.history.formats.settlement import CannotHoldError
from rundown_engine.history.formats.writing import EXPORT_FORMATS
from rundown_engine.library.importing import import_hands
from tests.engine.history.real_hands import FOLDER, SITES, listed, needs_real_hands
from tests.engine.history.samples import results

pytestmark = needs_real_hands
HANDS_A_FILE = int(os.environ.get("RUNDOWN_HANDS_A_FILE", 8))
SUPPORTED = [FOLDER / name for name in ("ggpoker", "ohh", "phh", "pokerstars")]


@pytest.fixture(scope="module")
def outcomes():
    folders = SUPPORTED + sorted(path for path in SITES.iterdir() if path.is_dir())
    return [("/".join(Path(name).parts[-2:]), outcome) for name, outcome in Reader(folders)]


@pytest.fixture(scope="module")
def records(outcomes):
    return {(name, found.record.id): found.record for name, found in outcomes if isinstance(found, Found)}


def test_every_hand_gives_its_result_to_the_cent(records):
    for hand in listed("expected.jsonl") + listed("expected.jsonl", SITES):
        record = records[hand["file"], hand["id"]]
        assert results(record) == {name: Decimal(net) for name, net in hand["net"].items() if Decimal(net)}, hand
        assert record.rake == Decimal(hand["rake"]), hand


def test_each_unimportable_hand_is_refused_by_its_number(outcomes):
    for hand in listed("not-importable.jsonl"):
        if not hand["why"].startswith("repeat"):
            reasons = [each.reason for name, each in outcomes if name == hand["file"] and isinstance(each, Refused)]
            assert any(str(hand["id"]) in reason for reason in reasons), (hand, reasons)


def test_other_games_and_sites_are_never_read_as_ours():
    files = [path for path in (FOLDER / "unsupported").iterdir() if "partypoker" not in path.name]
    outcomes = list(Reader(files))
    assert all(isinstance(outcome, Refused) and "holds no hand;" not in outcome.reason for _, outcome in outcomes)
    assert len({name for name, _ in outcomes}) == len(files)


def some_of_each_file(records):
    """The long files hold mostly plain hands, so only their largest pots are taken."""
    for _, of_file in groupby(records.items(), key=lambda item: item[0][0]):
        yield from nlargest(
            HANDS_A_FILE, of_file, key=lambda item: max(item[1].hand.nets) / item[1].hand.setup.big_blind
        )


@pytest.mark.parametrize("format_name", EXPORT_FORMATS)
def test_an_export_gives_the_same_results_and_is_known_again(records, format_name):
    for key, record in some_of_each_file(records):
        try:
            ((_, found),) = Reader([Pasted(EXPORT_FORMATS[format_name].write(record))])
        except CannotHoldError:
            assert format_name == "ohh" and record.hero is None and record.hand.setup.game.hole_size > 4
            continue
        assert isinstance(found, Found), (key, found)
        assert (results(found.record), found.record.origin.key) == (results(record), record.origin.key), key


def test_every_replay_ends_with_the_recorded_stacks_and_an_empty_pot(records):
    for key, record in some_of_each_file(records):
        frame = replay_steps(record)[-1].frame
        assert tuple(frame.seats[chair].stack for chair in record.chairs) == record.hand.stacks, key
        assert not any(frame.pots), key


def test_importing_again_adds_nothing(store):
    first, second = (import_hands(store, [FOLDER / "ggpoker", FOLDER / "phh"]) for _ in range(2))
    assert (second.imported, second.duplicates) == (0, first.imported + first.duplicates)
    assert store.hand_count() == first.imported > 0
