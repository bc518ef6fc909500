"""Lines, boards and hand numbers, as people type them."""

import pytest

from rundown_engine.errors import InvalidInputError
from rundown_engine.history.formats.files import Pasted
from rundown_engine.library.importing import import_hands
from rundown_engine.library.search import Filter, find, summaries
from tests.engine.history.samples import SITES
from tests.engine.library.test_figure_counts import add

HANDS = (
    "30 fold call AhKh2c check 20 call 2d check 50 fold",
    "30 fold call 7s8s9s check check Ad check 50 150 fold",
    "call 40 fold 130 call TcTd3h 100 call Ks 100 fold",
    "fold fold",
)


@pytest.fixture
def four(store):
    for actions in HANDS:
        add(store, actions)
    return store


@pytest.mark.parametrize(
    "lines, ids",
    [
        (["raise / bet / bet", "R,B,B", "open / bet", "Flop: bet", "pre-flop raises flop bets"], [1]),
        (["raise", "turn: bet", "raise / any / b"], [1, 2]),
        (["r/x/b", "turn bet-fold", "raise; check; bf", "flop check"], [2]),
        (["limp-raise", "call 3bet / call", "limp 3-bet/*/fold", "call"], [3]),
        (["fold"], [4]),
        (["limp / call", "3-bet", "river: any"], []),
    ],
)
def test_a_line_finds_the_hands_that_began_so(four, lines, ids):
    assert [sorted(find(four, Filter(line=line))) for line in lines] == [ids] * len(lines)


@pytest.mark.parametrize(
    "boards, ids",
    [
        (["AK2", "2 k a", "Ah", "K♥ xh", "ace high", "A-high two tone", "AhKh2c2d", "any / 2"], [1]),
        (["monotone", "connected", "9-high unpaired", "987/A", "/ Ad"], [2]),
        (["paired", "10 10", "TTx / K", "rainbow", "10-high"], [3]),
        (["disconnected"], [1, 3]),
        (["trips", "low", "AA", "AK2 / 2 / 3"], []),
    ],
)
def test_a_board_is_found_by_its_cards_in_any_order_and_by_its_kind(four, boards, ids):
    assert [sorted(find(four, Filter(board=board))) for board in boards] == [ids] * len(boards)


@pytest.mark.parametrize(
    "field, text, cause",
    [
        ("line", "raise / jam", "'jam' is no action"),
        ("line", "bet / bet", "write raise, or flop: bet"),
        ("line", "raise bet bet", "write raise, or flop: bet"),
        ("line", "flop: bet bet", "put a / between streets"),
        ("line", "fold / check", "nothing follows a fold"),
        ("line", "turn: bet flop: bet", "comes twice, or too late"),
        ("line", "r/b/b/b/b", "four streets"),
        ("line", "flop: limp", "before the flop"),
        ("line", " / ", "names no action"),
        ("line", "r" * 201, "at most 200"),
        ("board", "wet", "'wet' is not cards"),
        ("board", "Ah Ah", "Ah twice"),
        ("board", "AKQJT9", "three cards, a turn and a river"),
        ("board", "AK / QJ", "three cards, a turn and a river"),
        ("board", "[]", "names no card"),
    ],
)
def test_a_bad_line_or_board_is_told_why(field, text, cause):
    with pytest.raises(InvalidInputError, match=cause):
        Filter(**{field: text})


def test_a_hand_is_found_by_the_lists_number_or_the_sites_with_or_without_a_hash(store):
    import_hands(store, [Pasted(SITES)])
    (imported,) = summaries(store, [3])
    for words in ("3", "#3", "# 3", "Hand 3", imported.number, f"#{imported.number}", f"Hand #{imported.number}:"):
        assert find(store, Filter(words=words)) == [3]
    played_here = add(store, "fold fold")  # The list shows its table's number, which is one less than its id.
    assert played_here in find(store, Filter(words=f"#{played_here - 1}"))
    assert find(store, Filter(words=f"#{played_here}")) == find(store, Filter(words="#" + "9" * 30)) == []
