"""X1 to X6. tests/cases/three-boards.phhs has the worked cases, and test_properties.py plays random hands."""

import json
from dataclasses import replace

import pytest

from rundown_engine.actions import Call, Show, Split, SplitBy
from rundown_engine.cards import UNKNOWN, cards_text, parse_cards
from rundown_engine.commentary import Commentator
from rundown_engine.documents import Document
from rundown_engine.errors import IllegalActionError, InvalidInputError
from rundown_engine.events import Shown
from rundown_engine.hand import Phase
from rundown_engine.history.formats.phh import read_hand, write_hand
from rundown_engine.history.formats.writing import without_unseen_cards
from rundown_engine.library import stat_flags as flags
from rundown_engine.library.seat_flags import stat_flags_of
from rundown_engine.notation import deal
from rundown_engine.table.config import LISTED_KINDS, TableConfig, listed_table
from rundown_engine.table.live import resume
from rundown_engine.table.options import ActionOptions, DoubleBoard, When
from rundown_engine.table.saved import SAVED_GAME, SavedGame
from rundown_engine.table.state import CashState
from rundown_engine.table.structures import TournamentConfig
from rundown_engine.view import view_of
from tests.engine.table.helpers import dealt, run_on, table_of, wait

FIRST = "AsAh2c3c KsKh2d3d QsQh2h3h"
SECOND = "JsJh4c5c TsTh4d5d 9s9h4h5h"
HOLES = [hole.replace(" ", "") for hole in (FIRST, SECOND)]
FLOPS = "Ad7c8s Kd7d8h Qd7h8d"
TURNS, RIVERS = "Kc Qc Ac", "Jd Jc Td"


def at_the_flops(stacks=(100, 100), betting="call check", **options):
    return deal("omaha3b", stacks, holes=" ".join(HOLES), **options).play(f"{betting} {FLOPS}")


def test_x1_betting_comes_first_and_arranging_follows_all_three_flops():
    hand = deal("omaha3b", [100, 100], holes=" ".join(HOLES))
    assert (hand.phase, hand.to_arrange) == (Phase.BETTING, ())
    hand = hand.play("call check Ad7c8s Kd7d8h")
    with pytest.raises(IllegalActionError, match="waiting for board cards"):
        hand.apply(Split(0, hand.holes[0]))
    hand = hand.play("Qd7h8d")
    assert (hand.phase, hand.to_arrange) == (Phase.ARRANGING, (0, 1))
    assert hand.play(" ".join(HOLES)).turn.seat == 0


def test_x2_an_all_in_player_arranges_before_any_hand_is_turned_up_or_any_turn_dealt():
    hand = at_the_flops([30, 30], "pot call")
    for too_early in (lambda: hand.apply(Show(0)), lambda: hand.play(HOLES[0]).apply(Show(0))):
        with pytest.raises(IllegalActionError, match="waiting for splits"):
            too_early()
    hand = hand.play(" ".join(HOLES))
    assert (hand.to_show, hand.can_run_twice) == ((0, 1), False)
    assert hand.play(f"show show {TURNS} {RIVERS}").nets == (30, -30)


@pytest.mark.parametrize(
    ("cards", "fault"),
    [(HOLES[0][:-2] + "As", "As is used twice"), (HOLES[0][:-2] + "6s", "p1 was not dealt 6s"), ("AsAh", "that is 2")],
)
def test_x2_an_arrangement_is_every_card_once(cards, fault):
    with pytest.raises(IllegalActionError, match=fault):
        at_the_flops().play(cards)


def test_x2_an_arrangement_is_final_and_secret():
    order = parse_cards(HOLES[0])[::-1]
    hand = at_the_flops().apply(Split(0, order))
    with pytest.raises(IllegalActionError, match="final"):
        hand.apply(Split(0, hand.holes[0]))
    own, other = view_of(hand, 0), view_of(hand, 1)
    assert (own.hole, own.has_arranged, len(own.boards)) == (order, True, 3)
    assert (other.log[-1].cards, other.has_arranged) == ((UNKNOWN,) * 12, False)


def test_x5_each_board_is_settled_with_only_its_own_four_cards():
    misplaced = "KsKh2c3cAsAh2d3dQsQh2h3h"
    hand = at_the_flops().play(f"{misplaced} {HOLES[1]} check check {TURNS} check check {RIVERS} check check show show")
    assert [(award.run, award.seat, award.amount) for award in hand.awards] == [(0, 0, 7), (1, 0, 7), (2, 0, 6)]
    assert [cards_text(award.made.cards[:2]) for award in hand.awards] == ["KsKh", "AsAh", "QsQh"]
    assert all(award.scoop for award in hand.awards)
    shown = next(event for event in hand.log if isinstance(event, Shown))
    assert Commentator(hand.setup.game, ["Al", "Bo"]).say(shown, 1, hand.board, hand.boards[1:]) == (
        "Al shows Ks Kh 3c 2c / As Ah 3d 2d / Qs Qh 3h 2h: "
        "three kings on board 1; pair of aces on board 2; three queens on board 3"
    )


def test_statistics_count_the_boards_won_and_the_scoops():
    def counted(first):
        hand = at_the_flops([10, 10], "call").play(f"{first} {HOLES[1]} show show {TURNS} {RIVERS}")
        traits = stat_flags_of(hand).traits
        return [
            [(each & mask).bit_count() for mask in (flags.WON_BOARD, flags.CONTESTED_BOARD, flags.SCOOPED)]
            for each in traits
        ]

    assert counted(HOLES[0]) == [[3, 3, 1], [0, 3, 0]]
    assert counted("AsAhQsQhKsKh2d3d2c3c2h3h") == [[2, 3, 0], [1, 3, 0]]


def test_x6_four_players_a_double_board_and_running_it_twice_are_refused():
    for refused, words in (
        (lambda: deal("omaha3b", [100] * 4), "2 to 3 players, not 4"),
        (lambda: deal("omaha3b", [100] * 2, boards=2), "no double board"),
        (lambda: TableConfig("omaha3b", chairs=4), "seats 2 to 3 players, not 4"),
        (lambda: TournamentConfig("omaha3b", chairs=4), "seats 2 to 3"),
        (lambda: TableConfig("omaha3b", chairs=3, options=ActionOptions(run_it_twice=When.ASK)), "not run twice"),
        (lambda: TableConfig("omaha3b", chairs=3, options=ActionOptions(double_board=DoubleBoard.EVERY_HAND)), "no d"),
    ):
        with pytest.raises(InvalidInputError, match=words):
            refused()


def test_x6_a_bomb_pot_goes_antes_deal_flops_arranging_betting():
    hand = at_the_flops(betting="", bomb_ante=20)
    assert (hand.phase, hand.setup.kind_label) == (Phase.ARRANGING, "Bomb pot")
    assert hand.play(" ".join(HOLES)).turn.max_to == 40


def test_x3_x6_listed_tables_and_tournaments_have_three_seats_and_a_minute_to_arrange():
    tables = [listed_table("omaha3b", kind=kind) for kind in LISTED_KINDS]
    tables.append(TournamentConfig("omaha3b", chairs=3).table_at(1))
    assert {(table.chairs, table.arrange_seconds) for table in tables} == {(3, 60)}
    assert tables[1].options.labels == ["Optional straddle", "Bomb pot each orbit"]


def arranging(game_name="omaha3b"):
    table = table_of([1000] * 3, human=0, game_name=game_name)
    dealt(table)
    while table.hand.phase is not Phase.ARRANGING:
        table.act(table.automatic_action() or Call(table.deciding[0]))
    return table


def saved(table):
    return SAVED_GAME.write(SavedGame(CashState(table.snapshot(), {})))


def test_x4_placed_cards_stay_even_after_a_restart_and_that_is_no_time_out():
    table = arranging()
    hole = table.hand.holes[0]
    table.pick((UNKNOWN,) * 5 + hole[:1] + (UNKNOWN,) * 6)
    assert wait(table, 0, 41) is None
    table = resume(SAVED_GAME.read(saved(table))).table
    assert table.state.clock.left == 20
    action = wait(table, 0, 30)
    assert action == Split(0, (*hole[1:6], hole[0], *hole[6:]), SplitBy.PICKED)
    table.act(action)
    assert not table.human.sitting_out


def test_x4_with_no_card_placed_it_is_the_order_dealt_and_a_time_out():
    table = arranging()
    table.pick((UNKNOWN,) * 12)
    action = wait(table, 0, 62)
    assert action == Split(0, table.hand.holes[0], SplitBy.DEFAULT)
    assert table.act(action).round.live[0]
    assert table.human.sitting_out


def test_x4_a_player_who_leaves_is_arranged_at_once_with_what_they_placed():
    table = arranging()
    hole = table.hand.holes[0]
    table.pick(hole[-1:])
    table.leave(0)
    table.leave(1)
    assert run_on(table).middle.chosen == ((hole[-1], *hole[:-1]), table.hand.holes[1], ())


def test_a_split_that_version_2_saved_is_read():
    table = arranging("sohe")
    table.act(Split(1, table.hand.holes[1][4:]))
    fields = json.loads(saved(table).body)
    hand = json.loads(fields["cash"]["table"]["hand"])
    hand["actions"][-1][1]["pair"] = hand["actions"][-1][1].pop("cards")
    fields["cash"]["table"]["hand"] = json.dumps(hand, separators=(",", ":"))
    assert resume(SAVED_GAME.read(Document(SAVED_GAME.name, 2, json.dumps(fields)))).table.hand == table.hand


def phh(*actions, extra=""):
    fields = "antes = [0, 0]\nblinds_or_straddles = [5, 10]\nmin_bet = 10\nstarting_stacks = [10, 10]\n"
    return f'variant = "PO3B"\n{fields}{extra}\nactions = {json.dumps(actions)}'


@pytest.mark.parametrize("field", ["_boards = 1", "_boards = 2", "_boards = 3", "_runs = 2"])
def test_a_hand_file_may_not_ask_for_other_boards(field):
    with pytest.raises(InvalidInputError, match=f"takes no {field.split()[0]}"):
        read_hand(phh(extra=field))


def test_in_a_hand_file_sp_tells_cards_that_were_dealt_face_down():
    boards = [f"d db {cards}" for cards in f"{FLOPS} {TURNS} {RIVERS}".split()]
    splits = [f"p{seat} sp {hole}" for seat, hole in enumerate(HOLES, 1)]
    text = phh(f"d dh p1 {'??' * 12}", f"d dh p2 {HOLES[1]}", "p2 cc", *boards[:3], *splits, *boards[3:])
    assert read_hand(text).hand.nets == (10, -10)


def test_an_export_hides_the_arrangement_of_a_hand_that_was_not_shown():
    table = arranging()
    for seat in range(3):
        table.act(Split(seat, table.hand.holes[seat][::-1]))
    table.hand = table.hand.play("10 fold")
    table.act(table.passive_action(2))
    text = write_hand(without_unseen_cards(replace(table.record(), hero=0)))
    assert read_hand(text).hand.middle.chosen == (table.hand.holes[0][::-1], (UNKNOWN,) * 12, (UNKNOWN,) * 12)
