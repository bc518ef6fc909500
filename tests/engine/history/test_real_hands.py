from decimal import Decimal

import pytest

from rundown_desktop.screens.hands.steps import replay_steps
from rundown_engine.history.formats.files import Pasted, Reader
from rundown_engine.history.formats.reading import Found, Refused
from rundown_engine.history.formats.writing import EXPORT_FORMATS
from rundown_engine.library.importing import import_hands
from tests.engine.history.real_hands import FOLDER, listed, needs_real_hands
from tests.engine.history.samples import results

pytestmark = needs_real_hands
SUPPORTED = [FOLDER / name for name in ("ggpoker", "ohh", "phh", "pokerstars")]


@pytest.fixture(scope="module")
def outcomes():
    return [(name[len(str(FOLDER)) + 1 :].replace("\\", "/"), outcome) for name, outcome in Reader(SUPPORTED)]


@pytest.fixture(scope="module")
def records(outcomes):
    return {(name, found.record.id): found.record for name, found in outcomes if isinstance(found, Found)}


def test_every_hand_gives_its_result_to_the_cent(records):
    for hand in listed("expected.jsonl"):
        record = records[hand["file"], hand["id"]]
        assert results(record) == {name: Decimal(net) for name, net in hand["net"].items() if Decimal(net)}, hand
        assert record.rake == Decimal(hand["rake"]), hand


def test_each_unimportable_hand_is_refused_by_its_number(outcomes):
    for hand in listed("not-importable.jsonl"):
        if not hand["why"].startswith("repeat"):
            reasons = [each.reason for name, each in outcomes if name == hand["file"] and isinstance(each, Refused)]
            assert any(str(hand["id"]) in reason for reason in reasons), (hand, reasons)


def test_other_games_and_sites_are_never_read_as_ours():
    outcomes = list(Reader([FOLDER / "unsupported"]))
    assert all(isinstance(outcome, Refused) and "holds no hand;" not in outcome.reason for _, outcome in outcomes)
    assert len({name for name, _ in outcomes}) == len(list((FOLDER / "unsupported").iterdir()))


@pytest.mark.parametrize("format_name", EXPORT_FORMATS)
def test_an_export_gives_the_same_results_and_is_known_again(records, format_name):
    for key, record in records.items():
        ((_, found),) = Reader([Pasted(EXPORT_FORMATS[format_name].write(record))])
        assert isinstance(found, Found), (key, found)
        assert (results(found.record), found.record.origin.key) == (results(record), record.origin.key), key


def test_every_replay_ends_with_the_recorded_stacks_and_an_empty_pot(records):
    for key, record in records.items():
        frame = replay_steps(record)[-1].frame
        assert tuple(frame.seats[chair].stack for chair in record.chairs) == record.hand.stacks, key
        assert not any(frame.pots), key


def test_importing_again_adds_nothing(store):
    first, second = (import_hands(store, [FOLDER / "ggpoker", FOLDER / "phh"]) for _ in range(2))
    assert (second.imported, second.duplicates) == (0, first.imported + first.duplicates)
    assert store.hand_count() == first.imported > 0
