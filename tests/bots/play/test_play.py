import random

import pytest

from rundown_bots.autoplay import BotTurn, hand_in_steps
from rundown_bots.odds.ranking.splits import rank_splits
from rundown_bots.play.bot import Bot
from rundown_bots.play.cast import cast
from rundown_bots.play.effort import CAREFUL, QUICK
from rundown_bots.play.levels import STYLES
from rundown_bots.play.resolving import Resolver
from rundown_bots.strategy.history import history_at
from rundown_engine.actions import Call, Fold
from rundown_engine.cards import parse_cards
from rundown_engine.events import Acted, Street, Verb
from rundown_engine.games import GAMES, ONE_BOARD_GAMES, Limit
from rundown_engine.hand_setup import HouseRules
from rundown_engine.notation import deal
from rundown_engine.view import view_of
from tests.engine.table.helpers import dealt, table_of

TO_THE_RIVER = "30 call {} check check {} check check {}"


def answers(hand, styles=STYLES):
    view = view_of(hand, hand.turn.seat)
    found = {Bot(style, seed).act(view) for style in styles for seed in range(3)}
    return {"raise" if isinstance(answer, int) else answer for answer in found}


def facing_a_river_bet(game, hole, board):
    hand = deal(game, [1000, 1000], limit="pot", holes=f"{'??' * GAMES[game].hole_size} {hole}")
    return hand.play(TO_THE_RIVER.format(*board.split()) + " pot")


def test_the_nuts_raise_and_nothing_folds():
    assert answers(facing_a_river_bet("omaha", "AsKs7d2c", "Qs9s4s Jd 2h")) == {"raise"}
    assert answers(facing_a_river_bet("omaha", "8d6d7c3c", "Qs9s4s Js Kh"), ["nit", "calling-station", "master"]) == {
        "fold"
    }


def test_the_low_half_is_valued():
    hole, board = "As2d9c9h", "3c5d8s Kh Qh"
    assert "fold" not in answers(facing_a_river_bet("omaha8", hole, board))
    assert answers(facing_a_river_bet("omaha", "As2dJc7h", board)) == {"fold"}


def test_position_decides_a_middling_hand_before_the_flop():
    solid, hole = ["tight-aggressive"], "KsTd"
    assert answers(deal("holdem", [1000] * 9, holes="???? ???? " + hole), solid) == {"fold"}
    assert answers(deal("holdem", [1000] * 9, holes="???? " * 8 + hole).play("fold " * 6), solid) == {"raise"}


def test_a_draw_takes_a_good_price_and_refuses_a_bad_one():
    turn = deal("holdem", [5000, 5000], holes="???? 6h5h").play("50 call KhQh9c check check 2s")
    assert "fold" not in answers(turn.play("10"))
    assert answers(turn.play("600"), ["tight-aggressive"]) == {"fold"}


def test_master_folds_a_small_flush_draw_to_six_times_the_pot_with_little_left_to_win():
    turn = deal("holdem", [1000, 1000], holes="???? 6h5h").play("50 call KhQh9c check check 2s 600")
    assert answers(turn, ["master"]) == {"fold"}


@pytest.mark.parametrize(
    "seats, line, in_the_arena, at_the_table, expert",
    [
        (2, "30 90 call Kh9h4c 180", True, True, False),
        (2, "30 call Kh9h4c 60", False, True, False),
        (3, "35 call call Kh9h4c check check", False, False, False),
        (3, "35 call call Kh9h4c check check check 2s 70 call", True, True, False),
        (2, "30 call Kh9h4c check check 2s check check 7d check", True, True, True),
    ],
)
def test_what_master_and_expert_solve(seats, line, in_the_arena, at_the_table, expert):
    view = view_of(deal("omaha", [1000] * seats, holes="???????? " * (seats - 1) + "KsQsJd7h").play(line), seats - 1)
    history, point = history_at(view)
    bots = Bot("master"), Bot("master", effort=CAREFUL), Bot("expert", effort=CAREFUL)
    solves = [bot.resolver(view.seat, (view.hole,), point).can_solve(history, point) for bot in bots]
    assert solves == [in_the_arena, at_the_table, expert]


def test_the_river_starts_from_the_ranges_that_the_turns_solve_left():
    line = "30 call Kh9h4c check check 2s 60 call 7d check"
    view = view_of(deal("omaha", [1000] * 2, holes="???????? KsQsJd7h").play(line), 1)
    kept, read_by_the_tables = (
        Resolver(1, (view.hole,), QUICK._replace(heads_up_from=first)).solve(*history_at(view)).play.spot.ranges[0]
        for first in (Street.TURN, Street.RIVER)
    )
    assert len(kept.holes) != len(read_by_the_tables.holes) or (kept.holes != read_by_the_tables.holes).any()


def test_hidden_cards_change_no_decision():
    spots = [
        deal("omaha", [1000] * 2, holes=f"{other} JsTs9h8h").play("pot call Qs7s2d 40")
        for other in ("QhQdAsKs", "2c3c4d5d")
    ]
    first, second = (view_of(hand, 1) for hand in spots)
    assert first == second
    assert Bot(seed=1).act(first) == Bot(seed=1).act(second)


def test_s5_all_15_splits_are_tried_for_the_best_combined_share():
    ranked = rank_splits(parse_cards("8hAd5hKc7h8s"), 1, seed=1, deals=20_000)
    shares = {frozenset(split.holdem): split.share for split in ranked}
    assert len(shares) == 15
    assert ranked[0].holdem == parse_cards("AdKc")
    assert shares[frozenset(parse_cards("AdKc"))] > shares[frozenset(parse_cards("8h8s"))] + 0.04


@pytest.mark.parametrize("limit", Limit)
@pytest.mark.parametrize("game", ONE_BOARD_GAMES.values(), ids=ONE_BOARD_GAMES)
def test_bots_play_legally_at_full_tables_and_never_fold_for_free(game, limit, caplog):
    rng = random.Random(f"{game.name} {limit}")
    stacks = [rng.choice([25, 300, 2000]) for _ in range(game.max_players)]
    house = HouseRules(bet_before_arranging=limit is Limit.NO)
    table = table_of(stacks, human=None, game_name=game.name, limit=limit, ante=1, house=house)
    for player in table.players.values():
        player.bot = rng.choice(list(STYLES))
    for _ in range(4):
        bet = 10
        list(hand_in_steps(table))
        for event in table.hand.log:
            if isinstance(event, Acted):
                assert event.verb is not Verb.FOLD or event.to < bet
                bet = max(bet, event.to)
            elif hasattr(event, "street"):
                bet = 0
    assert sum(player.stack for player in table.players.values()) == sum(stacks)
    assert not caplog.records


@pytest.mark.parametrize("fault", [lambda *_: 1 / 0, lambda *_: 10**9, lambda *_: "dance"])
def test_a_bot_that_fails_folds_or_checks_and_is_logged(monkeypatch, caplog, fault):
    monkeypatch.setattr(Bot, "act", fault)
    table = table_of([1000] * 2, human=None)
    dealt(table)
    assert BotTurn(table, 1).answer() == Fold(1)
    table.act(Call(1))
    assert BotTurn(table, 0).answer() == Call(0)
    assert "The bot P1 failed" in caplog.text


def test_the_cast_fills_the_largest_tournament_without_the_players_name():
    names = [name for name, _ in cast(random.Random(1), without="otto")]
    assert len(set(names)) == len(names) >= 99
    assert "Otto" not in names


def test_a_war_of_raises_in_a_crowd_grows_the_tree_only_along_the_real_line():
    def tree_after(war):
        view = view_of(deal("holdem", [5000] * 5, "fixed", holes="AsKs " + "???? " * 4).play(f"{limps} {war}"), 0)
        history, point = history_at(view)
        effort = QUICK._replace(pool=200, holdings=32, rounds=1, multiway_from=Street.FLOP)
        solved = Resolver(0, (view.hole,), effort).solve(history, point)
        assert [option.answer for option in solved.options(history.moves)] == ["fold", "call", view.min_to]
        return solved.play.tree

    limps = "call call call call check Kd8h3c"
    assert len(tree_after("10 20 30 call call").states) < 1.5 * len(tree_after("10 call call call 20").states)
