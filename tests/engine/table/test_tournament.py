import random
from math import ceil

import pytest

from rundown_engine.actions import Call, Fold, Raise
from rundown_engine.errors import InvalidInputError
from rundown_engine.events import Posted
from rundown_engine.games import GAMES, Limit
from rundown_engine.naming import ordinal
from rundown_engine.notation import deal
from rundown_engine.table.live import resume, save
from rundown_engine.table.planner import first_seating, plan_moves
from rundown_engine.table.players import Player
from rundown_engine.table.saved import SAVED_GAME
from rundown_engine.table.structures import PACES, PAYOUTS, TournamentConfig, level
from rundown_engine.table.tournament import Tournament
from tests.engine.table.helpers import dealt, finish, run_on


def tournament(seed=1, **config):
    config = TournamentConfig(**config)
    return Tournament.seat(config, [Player(f"P{n}", 0, "nit" if n else None) for n in range(config.entrants)], seed)


def assert_even(tables, chairs):
    sizes = [len(taken) for taken in tables.values() if taken]
    assert max(sizes) - min(sizes) <= 1
    assert len(sizes) == ceil(sum(sizes) / chairs)
    assert all(len(set(taken)) == len(taken) and set(taken) <= set(range(chairs)) for taken in tables.values())


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_m2_every_field_is_seated_evenly_in_seats_that_exist_until_one_player_is_left(game):
    rng = random.Random(game.name)
    for entrants in range(2, 101):
        chairs = game.max_players if entrants % 2 else rng.randint(3, game.max_players)
        config = TournamentConfig(
            game.name, entrants=entrants, chairs=chairs, buy_in=rng.randint(1, 999), payout=rng.choice(list(PAYOUTS))
        )
        assert sum(config.prizes) == entrants * config.buy_in
        assert config.prizes == sorted(config.prizes, reverse=True)
        assert len(config.prizes) < entrants
        tables = {}
        for spot in first_seating(entrants, chairs):
            tables.setdefault(spot.table, {})[spot.chair] = 1
        while (left := sum(map(len, tables.values()))) > 1:
            assert_even(tables, chairs)
            assert sum(sum(table.values()) for table in tables.values()) == entrants
            for _ in range(min(left - 1, rng.randint(1, 3))):
                loser, winner = rng.sample([(table, chair) for table in tables.values() for chair in table], 2)
                winner[0][winner[1]] += loser[0].pop(loser[1])
            for source, target in plan_moves({number: list(table) for number, table in tables.items()}, chairs):
                tables[target.table][target.chair] = tables[source.table].pop(source.chair)


def test_m2_sohe_seats_seven_at_most():
    with pytest.raises(InvalidInputError, match="2 to 7"):
        TournamentConfig("sohe", chairs=8)


def test_m1_blinds_and_antes_rise_and_pots_are_not_raked():
    levels = [level(number) for number in range(1, 40)]
    assert levels == sorted(set(levels))
    assert (levels[0].ante, levels[3]) == (0, (75, 150, 15))
    game = tournament(pace="turbo")
    for _ in range(PACES["turbo"].hands_a_level):
        assert game.prepare_next_hand().others == ()
        assert dealt(game.table).setup.rake is None
        finish(game.table, Fold)
        game.settle()
    assert game.prepare_next_hand().others == ("Level 2: blinds 40-80",)


def test_m3_an_absent_player_is_dealt_in_and_pays_the_blinds():
    game = tournament(entrants=3)
    table, paid = game.table, 0
    table.sit_out(table.human_chair)
    for _ in range(3):
        hand = dealt(table)
        assert table.human_seat not in table.deciding
        paid += sum(event.amount for event in hand.log if isinstance(event, Posted) and event.seat == table.human_seat)
        finish(table)
    assert (paid, table.human.owes_big_blind) == (75, False)


def knock_out(game, stacks):
    """Everyone is all-in, and the last seat wins."""
    table = game.table
    table.deal()
    holes = " ".join(["2c7d", "2d7h", "2h7s", "AsAh"])
    hand = deal("holdem", stacks, holes=holes).play(f"{stacks[2]} call call call show show show show KsQd9h 4c 3d")
    table.hand = hand
    for seat, stack in enumerate(hand.stacks):
        table.player_in(seat).stack = stack
    game.settle()
    by_name = {finish.name: (finish.place, finish.prize) for finish in game.state.finishes}
    return [by_name[name] for name in table.state.names]


def test_m4_who_began_with_more_chips_finishes_higher_and_equal_stacks_share():
    config = {"game_name": "holdem", "entrants": 4, "buy_in": 100}
    assert TournamentConfig(**config).prizes == [258, 142]
    assert knock_out(tournament(**config), [200, 100, 300, 900]) == [(3, 0), (4, 0), (2, 142), (1, 258)]
    assert knock_out(tournament(**config), [300, 100, 300, 900]) == [(2, 71), (4, 0), (2, 71), (1, 258)]


def play_wildly(table, rng, careful=None):
    if table.deal():
        while not (hand := run_on(table)).finished:
            seat, turn = table.deciding[0], hand.turn
            if not turn or seat == careful:
                table.act(table.passive_action(seat))
            else:
                table.act(Raise(seat, turn.max_to) if turn.can_raise and rng.random() < 0.4 else Call(seat))
    return table


@pytest.mark.parametrize("name", GAMES)
def test_a_whole_tournament_conserves_chips_through_moves_restarts_and_late_tables(name):
    rng = random.Random(name)
    game = tournament(
        game_name=name, limit=Limit.NO, entrants=23, chairs=rng.randint(3, min(7, GAMES[name].max_players)), pace="deep"
    )
    lent, news = {}, []
    while True:
        news += game.prepare_next_hand().others
        if game.is_over:
            break
        assert_even({number: list(table.players) for number, table in game.tables.items()}, game.state.config.chairs)
        for number in game.tables.keys() - lent.keys() - {game.state.own_table}:
            lent[number] = play_wildly(game.lend_table(number), rng)
        table = game.table
        table.go_away(table.human_chair)
        play_wildly(table, rng)
        game.settle()
        for number in [number for number in lent if rng.random() < 0.7]:
            game.take_back(number, lent.pop(number))
        assert sum(game.stacks) == 23 * PACES["deep"].stack
        assert len(game.stacks) + len(game.state.finishes) in (23, 24)  # The winner is in both.
        game = resume(SAVED_GAME.read(SAVED_GAME.write(save(game))))
    places = sorted(finish.place for finish in game.state.finishes)
    assert sum(finish.prize for finish in game.state.finishes) == sum(game.state.config.prizes[places[0] - 1 :])
    assert "You are at the final table" in news


def test_giving_up_takes_the_last_place_that_is_left():
    game = tournament(entrants=9, chairs=5)
    game.table.leave(game.table.human_chair)
    game.prepare_next_hand()
    assert (game.state.result.place, game.state.result.prize) == (9, 0)


def test_ordinals():
    assert " ".join(map(ordinal, (1, 2, 3, 4, 11, 12, 13, 21, 100))) == "1st 2nd 3rd 4th 11th 12th 13th 21st 100th"


def test_the_standings_the_bubble_and_the_money_are_known_during_play():
    game, news = tournament(limit=Limit.NO, entrants=9, chairs=9, buy_in=100), []
    game.table.human.stack = 10**6
    prizes = game.state.config.prizes
    while not game.is_over:
        news += game.prepare_next_hand().others
        standings, left = game.standings, len(game.stacks)
        assert [place.stack for place in standings] == sorted(game.stacks, reverse=True) + [0] * (9 - left)
        assert [(place.place, place.prize) for place in standings if place.is_human] == [(1, prizes[0])]
        assert (game.is_on_the_bubble, game.prize_locked_up) == (left == 4, prizes[left - 1] if left <= 3 else 0)
        table = game.table
        victim = next(player for player in table.players.values() if player.bot and player.stack)
        table.deal()
        while not (hand := run_on(table)).finished:
            seat = table.deciding[0]
            if hand.turn and table.player_in(seat) in (victim, table.human):
                table.act(Raise(seat, hand.turn.max_to) if hand.turn.can_raise else Call(seat))
            else:
                table.act(table.passive_action(seat))
        game.settle()
    assert [line for line in news if "bubble" in line or "money" in line] == [
        "On the bubble: 4 players are left, and 3 are paid",
        f"In the money: everyone left wins at least {prizes[2]}",
    ]
    assert [(place.place, place.prize) for place in game.standings[:3]] == list(enumerate(prizes, 1))


def test_a_tournament_takes_the_article_that_its_number_is_spoken_with():
    with_an = [count for count in range(2, 101) if TournamentConfig(entrants=count).kind_with_article.startswith("An ")]
    assert with_an == [8, 11, 18, *range(80, 90)]
