"""What the bots make of spots that any good player would agree on, and what they learn."""

import json

import numpy as np
import pytest

from rundown_bots.arena.classic.reads import Read
from rundown_bots.arena.classic.watching import watch
from rundown_bots.odds.icm import bubble_factor
from rundown_bots.play import resolving
from rundown_bots.play.bot import Bot
from rundown_bots.play.learning import learn_from, tendencies_in
from rundown_bots.play.levels import LEVELS, STYLES
from rundown_bots.play.options import BotOption, table_options
from rundown_bots.play.tendencies import Tendencies
from rundown_bots.prize_pool import PrizePool
from rundown_bots.strategy.history import history_at
from rundown_engine.errors import InvalidInputError
from rundown_engine.games import GAMES
from rundown_engine.notation import deal
from rundown_engine.progress import Cancelled, Progress
from rundown_engine.view import as_seen, view_of

TO_THE_RIVER = "30 call Qs9s4d check check 2h check check 7s"


def spot(hole, line, game="omaha", stacks=(1000, 1000), seat=1, **options):
    unknown = "??" * GAMES[game].hole_size + " "
    return view_of(deal(game, stacks, holes=unknown * seat + hole, **options).play(line), seat)


def how_often(view, name="expert", **knowledge):
    bot = Bot(name, 0, **knowledge)
    bot.act(view)
    found = dict.fromkeys(("fold", "call", "raise"), 0)
    for option, chance in zip(bot.weighed, bot.chances(view, history_at(view)[1], bot.weighed), strict=True):
        found["raise" if isinstance(option.answer, int) else option.answer] += chance
    return found


def seen(line, times, holes="2c3c5d6h 2d3d5c8h"):
    known, hand = [Tendencies(), Tendencies()], as_seen(deal("omaha", [1000, 1000], holes=holes).play(line))
    for _ in range(times):
        learn_from(hand, dict(enumerate(known)))
    return known


@pytest.mark.parametrize("name", [*LEVELS, *STYLES])
def test_everybody_mostly_checks_to_the_raiser(name):
    hands = ("Jc8c7d5h", "Th9h4c3c", "QcJd6d6h", "8h7c6c2d")
    leads = [
        how_often(spot(hole, "pot fold fold fold fold call AdKs2h", stacks=[1000] * 6), name)["raise"] for hole in hands
    ]
    assert np.mean(leads) < 0.2


@pytest.mark.parametrize("name", LEVELS)
def test_nobody_folds_the_nuts_or_calls_a_river_pot_bet_with_nothing(name):
    assert how_often(spot("AsKs8d3c", f"{TO_THE_RIVER} pot"), name)["raise"] > 0.9
    assert how_often(spot("Jc6d5h3c", f"{TO_THE_RIVER} pot"), name)["call"] < 0.1


@pytest.mark.parametrize(
    ("line", "gain", "is_acted_on"), [("", 0.03, False), ("", 0.1, True), (TO_THE_RIVER, 0.03, True)]
)
def test_before_the_flop_an_expert_ignores_a_gain_that_chance_would_show(line, gain, is_acted_on):
    view = view_of(deal("omaha", [1000, 1000], holes="Kh9h6d3c Kd9d6c3h").play(line), 0 if line else 1)
    point = history_at(view)[1]
    options = [BotOption("call", 0, 0.5), BotOption(view.max_to, 0, 0.5, gain * point.menu.pot_once_called)]
    _, raises = Bot("expert", 0).chances(view, point, options)
    assert raises > 0.75 if is_acted_on else raises == pytest.approx(0.5)


def test_master_solves_with_the_size_that_was_really_bet():
    tiny, whole = (how_often(spot("QdJc9h3c", f"{TO_THE_RIVER} {size}", seat=1), "master") for size in (10, 60))
    assert tiny["fold"] < 0.05
    bot, view = Bot("master", 0), spot("AsKs8d3c", f"{TO_THE_RIVER} 13")
    bot.act(view)
    assert bot.weighed[-1].answer == view.max_to == 99
    assert whole["fold"] >= tiny["fold"]


def test_a_solve_is_the_same_whatever_was_solved_before():
    first, second = spot("AsKs8d3c", TO_THE_RIVER, seat=0), spot("AsKs8d3c", f"{TO_THE_RIVER} check 60", seat=0)
    Bot("master", 0).act(first)
    (after_the_first := Bot("master", 0)).act(second)
    resolving._solved.clear()
    (alone := Bot("master", 0)).act(second)
    assert alone.weighed == after_the_first.weighed


def test_an_expert_with_no_evidence_plays_the_balanced_strategy():
    view = spot("KdJc6d3c", "30 call Qs9s4d check")
    checks = table_options(view, history_at(view)[1])[0].frequency
    assert how_often(view, reads=[Tendencies(), Tendencies()])["call"] == pytest.approx(checks, abs=0.02)


def test_an_expert_calls_one_who_was_seen_to_bluff_and_folds_to_one_who_never_did():
    view = spot("QdJc8d3h", f"{TO_THE_RIVER} pot")
    bluffer = seen(f"{TO_THE_RIVER} pot call show show", 25, "Jd3c5d6h 2d3d5c8h")
    honest = seen(f"{TO_THE_RIVER} pot call show show", 25, "AsKs5d6h 2d3d5c8h")
    assert how_often(view, reads=bluffer)["fold"] < 0.05
    assert how_often(view, reads=honest)["fold"] > 0.95


def test_an_expert_bluffs_one_who_folds_and_not_one_who_calls():
    view = spot("Jc6d5h3c", f"{TO_THE_RIVER} check")
    assert how_often(view, reads=seen(f"{TO_THE_RIVER} check 40 fold", 30))["raise"] > 0.9
    assert (
        how_often(view, reads=seen(f"{TO_THE_RIVER} check 40 call show show", 30, "Jd4c5d6h 2d3d5c8h"))["raise"] < 0.1
    )


def test_one_hand_moves_the_notes_little_and_many_move_them_far():
    once, often = (np.abs(seen("30 fold", times)[0].shifts).max() for times in (1, 40))
    assert 0 < once < 0.6 < 1 < often


def test_notes_are_believed_only_as_far_as_their_forecasts_held():
    steady = seen("30 fold", 12)[0]
    ordinary, called = Tendencies(), "30 call Qs9s4d check 60 fold"
    for line in (called, "30 fold", called, "30 90 fold", called, "30 fold", called) * 3:
        learn_from(as_seen(deal("omaha", [1000, 1000]).play(line)), {0: ordinary})
    assert ordinary.trust(0) < 0.4 < 0.9 < steady.trust(0)


def test_calling_all_in_is_worth_its_share_of_the_pot_less_the_call():
    def call(hole):
        bot = Bot("strong", 0)
        bot.act(spot(hole, "pot pot pot call Qs9s4s 540", stacks=[810] * 2))
        return bot.weighed[1]

    royal_draw, nothing = call("AsKsJsTs"), call("7c6d3h2c")
    assert 0.7 * 1620 - 540 < royal_draw.chips < 1620 - 540
    assert (royal_draw.frequency, nothing.frequency) == (pytest.approx(1), 0)
    assert -540 < nothing.chips < 0.2 * 1620 - 540


def test_a_solve_that_nobody_waits_for_is_given_up():
    class CancelledSoon(Progress):
        times_asked = 0

        @property
        def is_cancelled(self):
            self.times_asked += 1
            return self.times_asked > 3

    progress, view = CancelledSoon(), spot("AsKs8d2c", f"{TO_THE_RIVER} 47")
    with pytest.raises(Cancelled), progress.as_current():
        Bot("master", 0).act(view)
    assert progress.times_asked < 10
    assert how_often(view, "master")["raise"] > 0.9


def test_cards_that_were_not_shown_teach_nothing():
    line = f"{TO_THE_RIVER} pot fold"
    assert seen(line, 2, "AsKs5d6h 2d3d5c8h")[0].text() == seen(line, 2, "2c3c5d6h KdKh5c8h")[0].text()


def test_notes_and_their_summary_read_back():
    known = seen("30 pot call Qs9s4d pot fold", 10)[0]
    assert Tendencies(known.text()).shifts == pytest.approx(known.shifts, abs=0.005)
    view = spot("KdJc6d3c", "30")
    exact, brief = (how_often(view, reads=[notes, Tendencies()]) for notes in (known, Tendencies(known.summary())))
    assert brief == pytest.approx(exact, abs=0.1)
    assert Tendencies(known.text()).trust(0) == pytest.approx(known.trust(0), abs=0.01)
    assert Tendencies(known.summary()).decisions == 20


@pytest.mark.parametrize(
    "text", ["2", "2 x y", "2 5 abc", "2 5 abc zz", "2 ² abc", "{", "[1]", "1 x", "2 5 a " + "ff" * 636]
)
def test_unreadable_notes_stand_for_a_stranger(text):
    known = tendencies_in(text)
    assert (known.decisions, known.shifts.any()) == (0, False)


def test_the_notes_of_the_first_release_still_count():
    reads = [Read(), Read()]
    hand = deal("omaha", [1000, 1000], holes="2c3c5d6h 2d3d5c8h").play(f"{TO_THE_RIVER} check 40 call show show")
    for _ in range(40):
        watch(hand, reads)
    view = spot("Jc6d5h3c", f"{TO_THE_RIVER} check")
    assert how_often(view, reads=[json.dumps(read.counts) for read in reads])["raise"] < 0.5 < how_often(view)["raise"]


def test_a_summary_of_the_first_release_gives_what_it_gave_in_the_second():
    known = tendencies_in("1 2 " + " ".join(map(str, range(1, 19))))
    assert known.summary() == "2 15 ENNX" + "N" * 51 + "R" + "N" * 48 + "GNNY" + "N" * 48


def test_the_bubble_makes_a_call_dearer():
    assert bubble_factor(PrizePool([100]), [500, 500, 500], 0, 1) == 1
    assert bubble_factor(PrizePool([50, 30, 20]), [1000] * 4, 0, 1) == pytest.approx(1.88, abs=0.15)


def test_the_stacks_at_other_tables_count_towards_the_bubble():
    here, prizes = [1000] * 2, [50, 30, 20]
    assert bubble_factor(PrizePool(prizes, [1000] * 2), here, 0, 1) == pytest.approx(
        bubble_factor(PrizePool(prizes), here * 2, 0, 1)
    )


@pytest.mark.parametrize(("level", "adapts"), [("expert", True), ("master", False), ("strong", False)])
def test_only_an_expert_uses_its_notes(level, adapts):
    view, caller = spot("Jc6d5h3c", f"{TO_THE_RIVER} check"), seen(f"{TO_THE_RIVER} check 40 call show show", 40)
    assert (how_often(view, level, reads=caller) != how_often(view, level)) == adapts


@pytest.mark.parametrize("name", ["", "wizard", "nit:expert", "expert:wizard", "classic"])
def test_an_unknown_bot_is_refused_with_the_choices(name):
    with pytest.raises(InvalidInputError, match="beginner, casual, strong, expert"):
        Bot(name)


def test_the_bubble_folds_a_hand_that_chips_would_call_with():
    view = spot("AdQc", "150 fold fold", "holdem", [150] * 4)
    assert how_often(view)["call"] > 0.9
    assert how_often(view, prize_pool=PrizePool([34, 33, 33]))["call"] < 0.1


def test_on_two_boards_a_hand_that_hits_both_is_worth_more_than_one_that_hits_the_first():
    def value(hole):
        bot = Bot("master", 0)
        bot.act(spot(hole, "Ks8d2c Qh7h3s pot", bomb_ante=30, boards=2))
        return max(option.chips for option in bot.weighed)

    assert value("KdKcQdQc") > value("KdKc9c5d") + 30 > value("JcTc9c5d") + 60
