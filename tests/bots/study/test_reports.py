from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from rundown_bots.study.board_sets import ALL_FLOPS, CARD_KINDS, FLOP_KINDS, weighted_flops
from rundown_bots.study.plan import StudyPlan
from rundown_bots.study.reports import BoardFigures, Report, ReportedLine, by_kind
from rundown_bots.study.streets import SolveRequest
from rundown_bots.study.walk import Walk
from rundown_engine.cards import DECK, parse_cards
from rundown_engine.games import Limit
from rundown_engine.progress import Progress

REQUEST = SolveRequest(0)
TURN = StudyPlan("holdem", Limit.NO, "Kh9h4c2s", 1000, (1000, 1000), ranges=("KK,QJs", "9s8s"), bets=(100,))


def test_fifty_flops_have_each_kind_as_often_as_all_flops():
    flops, every = weighted_flops(50), list(combinations(reversed(DECK), 3))
    assert (len(flops), len(weighted_flops(ALL_FLOPS))) == (50, ALL_FLOPS)
    for kind_of in FLOP_KINDS.values():
        for kind, count in Counter(map(kind_of, every)).items():
            share = sum(weight for flop, weight in flops.items() if kind_of(flop) == kind)
            assert share == pytest.approx(count / len(every), abs=1e-4)


@pytest.mark.parametrize(
    ("board", "kinds"),
    [
        ("Kh9h4cAh", ["Overcard", "Makes a flush", "No new straight", "Ace"]),
        ("Kh9h4cTc", ["In between", "Brings a flush draw", "New straights", "Jack or ten"]),
        ("Ah9h4c2s4s", ["Pairs the board", "No help to a flush", "No new straight", "Nine or lower"]),
    ],
)
def test_a_card_is_named_by_what_it_does_to_the_board(board, kinds):
    assert [kind_of(parse_cards(board)) for kind_of in CARD_KINDS.values()] == kinds


def test_a_report_equals_each_boards_own_solve_and_goes_on_where_it_stopped():
    turn = Walk.of(TURN, REQUEST)
    river = turn.dealt(parse_cards("7d"), REQUEST).after(1000)
    line, boards = ReportedLine.at(river, {}), [parse_cards(TURN.board + card) for card in ("7d", "8s", "Td")]
    assert len(line.boards(50)) == 48
    assert line.key == ReportedLine.at(turn.dealt(parse_cards("3d"), REQUEST).after(1000), {}).key
    assert line.key != ReportedLine.at(river.back(), {}).key
    [first] = line.filled(Report(), boards[:1])
    assert (first.player, first.boards["Kh9h4c2s7d"].frequencies) == (
        "IP",
        river.street.plays((1000,)).mix().frequencies,
    )
    _, last = line.filled(first, boards)
    assert last.boards["Kh9h4c2s8s"] == BoardFigures()
    assert last.boards["Kh9h4c2sTd"].frequencies[0] > 0.95
    progress = Progress()
    progress.cancel()
    with progress.as_current():
        assert not list(line.filled(Report(), boards))


def test_a_report_over_flops_is_the_same_from_any_flop():
    first, second = (
        ReportedLine.at(Walk.of(replace(TURN, board=board, bets=()), REQUEST).after("check"), {})
        for board in ("Kh9h4c", "7d5d2c")
    )
    [report] = first.filled(Report(), [parse_cards("9d9h8d")])
    assert (first.key, report.player) == (second.key, "IP")
    assert report.boards["9d9h8d"].equity > 0.9


def test_a_board_counts_by_its_weight_and_by_how_often_the_line_comes_up():
    figures = {"AsKs2s": BoardFigures((1, 0), 0.4, 1, 0.5), "AsKh2d": BoardFigures((0, 1), 0.6, 3, 1)}
    boards = {parse_cards("AsKs2s"): 0.2, parse_cards("AsKh2d"): 0.3, parse_cards("7s7h2d"): 0.5}
    [aces] = by_kind(Report(boards=figures), boards, FLOP_KINDS["High card"])
    assert (*aces.figures.frequencies, aces.figures.value) == pytest.approx((0.25, 0.75, 2.5))
