"""What the bots make of spots that any good player would agree on."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rundown_bots.arena.classic.bot import ClassicBot
from rundown_bots.arena.classic.reading import Reading
from rundown_bots.arena.classic.reads import Read, Tendency
from rundown_bots.arena.classic.replies import CALL, FOLD, PUSH, by_place
from rundown_bots.arena.classic.story import story_of
from rundown_bots.arena.classic.valuation import Valuation
from rundown_bots.arena.classic.watching import watch
from rundown_engine.cards import ACE, parse_cards
from rundown_engine.games import GAMES
from rundown_engine.notation import deal
from rundown_engine.view import view_of


def spot(hole, line, game="omaha", stacks=(1000, 1000), seat=1, **options):
    unknown = "??" * GAMES[game].hole_size + " "
    return view_of(deal(game, stacks, holes=unknown * seat + hole, **options).play(line), seat)


def values(view, amounts=(), reads=()):
    runs = [Valuation(Reading(view, np.random.default_rng(seed), reads)).values(amounts) for seed in range(4)]
    return {same[0].answer: np.mean([value.chips for value in same]) for same in zip(*runs, strict=True)}


def share(view):
    return Valuation(Reading(view, np.random.default_rng(0), pool_size=3000)).values([])[-1].share


def how_often(wanted, view, **knowledge):
    answers = [ClassicBot(seed, **knowledge).act(view) for seed in range(20)]
    return np.mean([wanted == ("raise" if isinstance(answer, int) else answer) for answer in answers])


def seen(line, times):
    """Notes on both seats, after the same heads-up hand many times."""
    reads, hand = [Read(), Read()], deal("omaha", [1000, 1000], holes="2c3c4d7h 2d3d4c7s").play(line)
    for _ in range(times):
        watch(hand, reads)
    return reads


@given(st.integers(0, 200), st.floats(0, 1), st.floats(0, 1), st.booleans())
def test_a_range_parts_in_the_given_shares(stay, pushing, bluffs, river):
    push = round(stay * pushing) / 200
    parts = by_place(Tendency(stay / 200, push, bluffs), river)
    assert parts.min() >= 0
    assert parts.sum(axis=0) == pytest.approx(1, abs=1e-5)
    assert parts[[FOLD, CALL, PUSH]].mean(axis=1) == pytest.approx([1 - stay / 200, stay / 200 - push, push], abs=0.01)


def test_the_story_agrees_with_the_engine():
    view = spot("AsKs7d2c", "pot call pot call call Qs9s4d 100", stacks=(300, 1000, 90), ante=2)
    story = story_of(view)[1]
    assert (story.stacks, story.bets, story.live, story.pot) == (view.stacks, view.bets, view.live, view.pot)


def test_a_larger_bet_and_a_raise_each_say_more():
    hole, flop = "KsQd7h6c", "30 call Kd9c4h"
    small, large = (share(spot(hole, f"{flop} {bet}")) for bet in (15, 60))
    assert share(spot(hole, f"{flop} check")) > small > large > share(spot(hole, f"{flop} check 40 pot"))


def test_a_huge_all_in_before_the_flop_gets_more_credit_than_a_raise():
    raised, shoved = (share(spot("KsJd", f"30 {to}", "holdem")) for to in (100, 1000))
    assert shoved < raised - 0.04


def test_a_fourth_bet_is_read_as_aces():
    def aces(line):
        reading = Reading(spot("9s8s7d6d", line, stacks=[1000] * 6, seat=5), np.random.default_rng(0))
        return reading.weights[2] @ ((reading.holes >> 2 == ACE).sum(axis=1) > 1)

    assert aces("pot fold fold pot fold fold pot") > 0.45 > 0.2 > aces("pot fold fold")


def test_the_nut_draw_is_worth_more_than_a_small_one():
    line = "30 call Ks9s2d 60"
    assert values(spot("As5s7d6c", line))["call"] > values(spot("Ah5s7s6c", line))["call"] + 10


def test_deep_stacks_help_a_draw_to_the_nuts():
    line = "30 call Ks9s2d check check 3c 60"
    short, deep = (values(spot("As8s7d7c", line, stacks=(stack, stack)))["call"] for stack in (90, 2000))
    assert deep > short + 2


def test_the_blocker_makes_the_better_bluff():
    line = "30 call Ks9s2s check check 3d check check 7h check"
    with_ace, without = (values(spot(hole, line), [60]) for hole in ("As8c6d4h", "Ad8c6d4h"))
    assert with_ace[60] - with_ace["call"] > without[60] - without["call"]


def test_a_side_pot_is_valued_apart_from_the_main_pot():
    """With the nuts, a call wins all that it matches, and no more."""
    view = spot(
        "AsKs7d2c",
        "call call check Qs9s4s check check check Jd check check check 3s 500 call",
        seat=2,
        stacks=(1000, 1000, 110),
        limit="no",
    )
    assert values(view)["call"] == pytest.approx(30 + 2 * 100)


def test_hi_lo_plays_to_scoop_and_counts_the_quarter():
    line = "call call check 3c5d8s pot call call Kh pot call call Qh 100 300"
    scoop, low, poor_low = (spot(hole, line, "omaha8", [1000] * 3, 2) for hole in ("As2dKcKd", "As2d9c9h", "7s6d9c9h"))
    assert share(scoop) > 0.8 > 0.5 > share(low)
    assert (how_often("raise", scoop), how_often("fold", low), how_often("fold", poor_low)) == (1, 0, 1)


def test_it_mixes_its_play():
    assert (
        0
        < how_often("raise", spot("KsQd7h6c", "30 call Kd9c4h check"))
        + how_often("raise", spot("8s7d6h5c", "30 call Kd9c4h check"))
        < 2
    )


def test_the_expert_learns_whom_to_bluff():
    view = spot("6s5d3h2h", "30 call KdJc9h check check 8c check check Qs check")
    folder = seen("30 call KdJc9h check check 8c check check Qs check 40 fold", 40)
    caller = seen("30 call KdJc9h check check 8c check check Qs check 40 call show show", 40)
    assert how_often("raise", view, reads=folder) == 1
    assert how_often("raise", view, reads=caller) == 0


def test_the_expert_learns_whom_to_call():
    view = spot("Ks6d5h2h", "30 call KdJc9h check check 8c check check 3s pot")
    bluffer = seen("30 call KdJc9h check check 8c check check Qs pot call show show", 40)
    timid = seen("30 call KdJc9h check check 8c check check Qs check check show show", 40)
    assert how_often("fold", view, reads=bluffer) == 0
    assert how_often("fold", view, reads=timid) == 1


def test_cards_that_were_not_shown_teach_nothing():
    notes = []
    for hole in ("2c3c4d7h", "AsTs4d7h"):
        reads = [Read(), Read()]
        watch(
            deal("omaha", [1000] * 2, holes=hole).play("30 call KdJc9h check check 8c check check Qs pot fold"), reads
        )
        notes.append(reads[0].counts)
    assert notes[0] == notes[1] != {}


@pytest.mark.parametrize("text", ["{", "[1]", '{"bet": [0, 1, 1]}', '{"bet": "abc"}', '{"bet": [NaN, 1, 1]}'])
def test_damaged_notes_are_taken_anew(text):
    assert Read(text).counts == {}


def test_it_splits_for_both_halves():
    view = view_of(deal("sohe", [1000] * 2, holes="8hAd5hKc7h8s"), 0)
    assert set(ClassicBot(1).split(view)) == set(parse_cards("AdKc"))
