"""T6: a saved game comes back from any step, and one that cannot be played on is refused when it is read."""

import json
import os
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from rundown_engine.actions import Reply
from rundown_engine.documents import Document
from rundown_engine.errors import StoreError
from rundown_engine.games import GAMES, Limit
from rundown_engine.history.formats.phh import read_hand, write_hand
from rundown_engine.library.hand_rows import played_here
from rundown_engine.table.cash import CashGame
from rundown_engine.table.config import listed_table
from rundown_engine.table.live import resume, save
from rundown_engine.table.players import Player
from rundown_engine.table.saved import SAVED_GAME, UNCHECKED_SAVED_GAME
from rundown_engine.table.structures import TournamentConfig
from rundown_engine.table.tournament import Tournament
from tests.engine.table.helpers import wait
from tests.random_play import random_decision

SAMPLES = Path(__file__).parents[2] / "data" / "documents"
ROUNDS = int(os.environ.get("RUNDOWN_FUZZ_ROUNDS", 700))
BANKROLL = 10**6


def players(count):
    return [Player(f"P{number}", 200 + 20 * number, "nit" if number else None) for number in range(count)]


def cash_game(game_name, seed=1):
    config = listed_table(game_name, Limit.NO, chairs=3, kind="action", time_bank=30)
    return CashGame.seat(config, players(3), [Player("Spare", 0, "nit")], bankroll=BANKROLL, seed=seed)


def step(game, rng):
    """What the app does between two saves."""
    table = game.table
    if not table.in_hand:
        game.prepare_next_hand(BANKROLL)
        if not game.is_over:
            game.table.deal()
        return
    action = table.automatic_action()
    if action is None:
        action = Reply(table.deciding[0], rng.random() < 0.8) if table.offer else random_decision(table.hand, rng)
    if table.act(action).finished:
        game.settle()


def body_of(game):
    return SAVED_GAME.write(save(game)).body


def read(body, version=SAVED_GAME.version):
    return SAVED_GAME.read(Document(SAVED_GAME.name, version, body))


def test_t6_a_game_that_is_killed_at_every_step_plays_as_one_that_never_was():
    seen = Counter()
    for game_name in GAMES:
        steady = cash_game(game_name)
        killed, dice = resume(read(body_of(steady))), (random.Random(game_name), random.Random(game_name))
        while steady.table.state.hand_number < 6:
            step(steady, dice[0])
            step(killed, dice[1])
            hand, offer = steady.table.hand, steady.table.offer
            assert killed.table.hand == hand
            killed = resume(read(body_of(killed)))
            assert (save(killed), killed.table.offer) == (save(steady), offer)
            seen.update([offer, hand.setup.kind_label, ("runs", len(hand.boards) - hand.setup.boards + 1)])
    assert {"straddle", "run it twice", "Straddle", "Double-board bomb pot", ("runs", 2)} <= seen.keys()


def test_a_game_that_0_1_0_saved_in_the_middle_of_a_hand_goes_on():
    body = (SAMPLES / "saved-game-1.jsonl").read_text(encoding="utf-8").splitlines()[0]
    game, rng = resume(read(body, version=1)), random.Random(1)
    assert game.table.hand == read_hand(json.loads(body)["cash"]["table"]["hand"]).hand
    assert resume(read(body_of(game))).table.hand == game.table.hand
    while game.table.in_hand:
        step(game, rng)
    assert sum(game.table.hand.nets) == 0


def test_playing_and_resuming_loads_no_file_format_and_no_sql():
    program = """
import sys
import rundown_engine.betting_state, rundown_engine.commentary, rundown_engine.notation, rundown_engine.view
from rundown_engine.table import cash, config, home, live, players, saved
seated = [players.Player("Me", 500), players.Player("Bot", 500, "nit")]
game = cash.CashGame.seat(config.listed_table(chairs=2), seated, bankroll=500)
game.table.deal()
game.table.act(game.table.automatic_action())
game = live.resume(saved.SAVED_GAME.read(saved.SAVED_GAME.write(live.save(game))))
assert game.table.play_out(lambda table, seat: table.passive_action(seat)).finished
print([name for name in sys.modules if {"history", "library", "sqlite3", "tomllib"} & set(name.split("."))])
"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout == "[]\n"


def in_mid_hand(game, steps=7):
    rng = random.Random(2)
    for _ in range(steps):
        step(game, rng)
    assert game.table.in_hand
    return game


@pytest.mark.parametrize(
    "field, change, cause",
    [
        ("deck", lambda deck: deck[:-2] + deck[:2], "each card once"),
        ("deck", lambda deck: deck[:40], "each card once"),
        ("deck", lambda deck: deck[2:] + deck[:2], "not dealt from its deck"),
        ("lineup", lambda lineup: lineup | {"chairs": [0, 1, 7]}, "chair that does not exist"),
        ("lineup", lambda _: None, "another number of players"),
        ("players", lambda seated: {"0": seated["0"], "1": seated["1"]}, "has no chair"),
        ("players", lambda seated: seated | {"9": seated["1"]}, "chair that does not exist"),
        ("players", lambda seated: seated | {"1": seated["1"] | {"stack": -5}}, "stack is out of range"),
        ("players", lambda seated: seated | {"1": seated["1"] | {"bot": None}}, "more than one chair"),
        ("hand", lambda hand: hand[:-9], "not as Rundown saves one"),
        ("hand", lambda _: "variant = 3", "variant must be text"),
    ],
)
def test_a_game_that_cannot_be_played_on_is_refused_with_the_cause_and_still_tells_its_chips(field, change, cause):
    fields = json.loads(body_of(in_mid_hand(cash_game("omaha"))))
    table = fields["cash"]["table"]
    table[field] = change(table[field])
    with pytest.raises(StoreError, match=cause):
        read(json.dumps(fields))
    assert UNCHECKED_SAVED_GAME.read(Document(SAVED_GAME.name, 2, json.dumps(fields))).chips_at_table >= 200


JUNK = [None, True, False, 0, 1, 2, 3, 9, -1, 10**12, 10**30, 0.5, "", "??", "AsAs", "sohe", "fixed", "NaN", [], {}]


def places_in(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places_in(value[key])


def mutated(body, rng):
    fields = json.loads(body)
    holder, key = rng.choice(list(places_in(fields)))
    hands = [(holder, key) for holder, key in places_in(fields) if key == "hand" and holder[key].startswith("{")]
    if hands and rng.random() < 0.3:
        holder, key = hands[0]
        holder[key] = mutated(holder[key], rng)
    elif (roll := rng.random()) < 0.15:
        del holder[key]
    elif roll < 0.3:
        other, other_key = rng.choice(list(places_in(fields)))
        holder[key] = json.loads(json.dumps(other[other_key]))
    elif roll < 0.4 and isinstance(holder, dict):
        holder[rng.choice("0125")] = holder.pop(key)
    else:
        alike = [each for each in JUNK if type(each) is type(holder[key])]
        holder[key] = rng.choice(alike if alike and roll < 0.85 else JUNK)
    return json.dumps(fields)


def play_on_and_leave(saved, rng):
    game = resume(saved)
    assert saved.summary
    if game.table.in_hand and (action := game.table.automatic_action() or wait(game.table, 0, 60)):
        game.table.act(action)
    for _ in range(30):
        step(game, rng)
        table = game.table
        if table.hand and table.hand.finished and table.human_seat is not None:
            record = table.record()
            assert played_here("sitting", record, 0, tournament=False)
            assert read_hand(write_hand(record)).nets == record.nets
    game.table.leave(game.table.human_chair)
    if game.table.in_hand:
        game.table.play_out(lambda table, seat: table.passive_action(seat))
        game.settle()
    game.prepare_next_hand(BANKROLL)
    assert game.is_over


def test_a_damaged_game_is_either_refused_or_can_be_played_on_and_left():
    tournament = Tournament.seat(TournamentConfig("holdem", Limit.NO, entrants=5, chairs=3), players(5), seed=1)
    bodies = [body_of(tournament), body_of(in_mid_hand(tournament, 5)), body_of(cash_game("holdem"))]
    bodies += [body_of(in_mid_hand(cash_game("sohe"), steps)) for steps in (1, 6, 12)]
    bodies += (SAMPLES / "saved-game-2.jsonl").read_text(encoding="utf-8").splitlines()
    rng, refused = random.Random(4), 0
    for _ in range(ROUNDS):
        body = mutated(rng.choice(bodies), rng)
        try:
            try:
                saved = read(body)
            except StoreError:
                refused += 1
                continue
            play_on_and_leave(saved, rng)
        except Exception as error:
            error.add_note(body)
            raise
    assert ROUNDS // 5 < refused < ROUNDS * 4 // 5
