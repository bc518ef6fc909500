"""The career, the rating, duplicate matches and the opponents' past, without a window."""

import random
from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise

import pytest

from rundown_bots.autoplay import BotTurn
from rundown_bots.career.duplicate import dealt_table, masters_hand, match_game, opponents_in
from rundown_bots.career.ladder import FIRST_BANKROLL, HANDS_TO_MOVE_UP, RUNGS
from rundown_bots.career.matches import (
    MATCHES_KEPT_WHOLE,
    SEEDS,
    DuplicateHand,
    Match,
    Matches,
    MatchHand,
    code_of,
    seed_in,
    seed_of_code,
    seed_of_day,
)
from rundown_bots.career.opponents import Opponents, won_from_each
from rundown_bots.career.progress import CAREER, Career, UnratedHand
from rundown_bots.career.rating import FIRST_RATING, LEVEL_ERRORS, level_ratings, ratings
from rundown_bots.career.remembering import remember
from rundown_bots.career.scoring import errors_in
from rundown_bots.coach.review import left_out_of, prizes_of
from rundown_bots.play.cast import BOTS, CHARACTERS, MIXED, cast, level_of
from rundown_bots.play.levels import LEVELS, persona
from rundown_bots.play.tendencies import Tendencies
from rundown_engine.actions import Fold
from rundown_engine.documents import Document
from rundown_engine.errors import IllegalActionError, InvalidInputError, StoreError
from rundown_engine.games import GAMES
from rundown_engine.history.formats.phh import read_hand, write_hand
from rundown_engine.history.origin import Origin, Tourney
from rundown_engine.history.record import HandRecord, Prizes
from rundown_engine.notation import deal
from rundown_engine.table.saved_hand import hand_text
from rundown_engine.table.state import MATCH_HANDS
from rundown_engine.view import as_seen

SOUND = ((0.0, 0.0),) * 60
READY = Career(bankroll=RUNGS[1].bankroll_to_enter, rated_at_rung=HANDS_TO_MOVE_UP, errors=SOUND)


def test_each_table_has_higher_stakes_a_tougher_lineup_and_a_weak_player_or_two():
    def strength(name):
        return list(LEVELS).index(level_of(name))

    for lower, higher in pairwise(RUNGS):
        assert higher.big_blind > lower.big_blind
        assert higher.rating > lower.rating
        assert sum(map(strength, higher.lineup)) > sum(map(strength, lower.lineup))
    for rung in RUNGS:
        assert len(set(rung.lineup)) == rung.table.chairs - 1
        assert len(rung.weak_players) in (1, 2)
        assert max(map(strength, rung.weak_players)) < max(map(strength, rung.regulars))
    assert set(map(level_of, RUNGS[-1].regulars)) == {"master"}


def test_master_would_be_let_in_at_the_top_and_a_beginner_not_at_the_second_table():
    assert level_ratings()["master"] > RUNGS[-1].rating
    assert level_ratings()["beginner"] < RUNGS[1].rating


@pytest.mark.parametrize(
    "lacking",
    [{"bankroll": READY.bankroll - 1}, {"rated_at_rung": HANDS_TO_MOVE_UP - 1}, {"errors": ((1.0, 0.0),) * 60}],
)
def test_moving_up_takes_the_chips_and_good_play(lacking):
    assert (READY.moved_up().rung, READY.moved_up().rated_at_rung) == (1, 0)
    with pytest.raises(IllegalActionError):
        replace(READY, **lacking).moved_up()


def test_a_short_bankroll_moves_down_as_far_as_it_must():
    career = Career(bankroll=RUNGS[3].bankroll_to_stay, rung=3, best_rung=3)
    assert [career.after_hand(net, None).rung for net in (0, -1, -15_000, -19_000)] == [3, 2, 1, 0]
    assert career.after_hand(-1, None).best_rung == 3


def test_moving_down_starts_the_count_of_rated_hands_again():
    career = Career(bankroll=RUNGS[3].bankroll_to_stay, rung=3, best_rung=3, rated_at_rung=50)
    assert [career.after_hand(net, None).rated_at_rung for net in (0, -1)] == [50, 0]


def test_there_are_no_new_chips_until_the_career_is_over_and_the_rating_stays():
    with pytest.raises(IllegalActionError):
        Career(bankroll=200).started_again()
    again = Career(bankroll=199, errors=SOUND).started_again()
    assert (again.bankroll, again.errors, again.restarts) == (FIRST_BANKROLL, SOUND, 1)


def test_only_hands_with_a_decision_at_ones_own_table_count_towards_moving_up():
    here, below = UnratedHand("", 0, RUNGS[1].big_blind), UnratedHand("", 0, RUNGS[0].big_blind)
    career = Career(rung=1, best_rung=1, unrated=(here, below, here))
    career = career.with_oldest_rated((0.5,)).with_oldest_rated((0.0,)).with_oldest_rated(())
    assert (career.rated_at_rung, career.errors, career.unrated) == (1, ((0.5,), (0.0,)), ())


@pytest.mark.parametrize("body", ['{"rung": 7, "best_rung": 7}', '{"bankroll": -1}', '{"errors": [[2]]}'])
def test_a_career_that_cannot_be_is_refused(body):
    with pytest.raises(StoreError, match="career"):
        CAREER.read(Document("career", 1, body))


def test_the_rating_moves_in_tens_of_hands_and_its_interval_holds_the_truth():
    rng, held, level = random.Random(1), 0, "casual"
    assert next(ratings([])).points == FIRST_RATING
    assert list(ratings(SOUND[:30]))[-1].points > 1700
    for _ in range(100):
        hands = [[0.5 if rng.random() < 2 * LEVEL_ERRORS[level] else 0 for _ in range(3)] for _ in range(80)]
        first, *_, last = ratings(hands)
        assert last.margin < first.margin / 3
        held += abs(last.points - level_ratings()[level]) <= last.margin
    assert held >= 88


def test_folding_the_nuts_is_the_worst_error_whatever_the_result():
    def last_error(answer):
        hand = deal("omaha", [1000] * 2, holes="AsKsQd7c 9h8h3d3c")
        hand = hand.play(f"call check QsJsTs check check 2d check check 5c check 20 {answer}")
        return errors_in(UnratedHand(hand_text(hand), 0, 10))[-1]

    assert (last_error("fold"), last_error("pot")) == (1, 0)


def test_letting_the_clock_run_out_is_rated_as_the_fold_that_it_causes():
    hand = deal("omaha", [1000] * 2, holes="9h8h3d3c AsAhKsKh").apply(Fold(1, timed_out=True))
    assert errors_in(UnratedHand(hand_text(hand), 1, 10))[0] > 0.5


def test_the_levels_are_rated_far_enough_apart_to_tell():
    assert all(higher - lower >= 100 for lower, higher in pairwise(level_ratings().values()))


def test_a_code_gives_its_seed_back_and_any_one_slip_is_refused():
    for seed in (0, SEEDS - 1, *random.Random(1).sample(range(SEEDS), 20)):
        code = code_of(seed).replace("-", "")
        assert seed_of_code(f" {code.lower()} ") == seed
        for slip in {code[:at] + sign + code[at + 1 :] for at in range(6) for sign in "07GZ"} - {code}:
            with pytest.raises(InvalidInputError, match="no match has that code"):
                seed_of_code(slip)


@pytest.mark.parametrize("text", ["", "ABC", "ABC-DEFGH", "UUU-UUU", "ÄÖÜ-123", "<b>123"])
def test_what_is_no_code_is_told_so(text):
    with pytest.raises(InvalidInputError, match="six letters or digits"):
        seed_of_code(text)


def test_each_date_has_a_match_of_its_own_that_is_the_same_for_everyone():
    assert len({seed_of_day(date(2027, 1, 1) + timedelta(days)) for days in range(365)}) == 365
    seed = seed_of_day(date(2027, 1, 1))
    # Codes that players have passed on must go on dealing the same match.
    assert (code_of(seed), opponents_in(seed), dealt_table(seed, 7).state.deck[:16]) == (
        "TW6-RQ3",
        ["Lena", "Dario", "Jamal", "Hugo", "Pia"],
        "8d4hAsThTd7h7cJh",
    )


def test_a_hand_of_a_match_is_the_same_whatever_came_before_and_whoever_plays():
    game = match_game(5, name=opponents_in(5)[0])
    table = game.table
    while not game.is_over:
        table.deal()
        afresh = dealt_table(5, table.state.hand_number)
        assert (afresh.state.deck, afresh.chairs, afresh.hand.setup) == (
            table.state.deck,
            table.chairs,
            table.hand.setup,
        )
        assert [player.bot for player in afresh.players.values()] == [player.bot for player in table.players.values()]
        table.play_out(lambda table, seat: table.passive_action(seat))
        assert (game.settle(), any(game.prepare_next_hand(0))) == (0, False)
    assert (table.state.hand_number, len(set(table.state.names))) == (MATCH_HANDS, 6)


def test_whoever_plays_as_master_did_meets_the_same_opponents_and_ties():
    for number in (1, 2, 3):
        masters, net = masters_hand(11, number)
        table = dealt_table(11, number, "Zoë")

        def decide(table, seat, masters=masters):
            if seat == table.human_seat:
                return masters.actions[len(table.hand.actions)]
            return BotTurn(table, seat, memory="").answer()

        assert (table.play_out(decide).log, table.hand.nets[table.human_seat]) == (masters.log, net)


def test_old_matches_keep_their_results_without_the_play():
    matches, hand = Matches(), MatchHand(1, DuplicateHand(30, "own"), DuplicateHand(-5, "master's"))
    for number in range(MATCHES_KEPT_WHOLE + 1):
        matches = matches.with_match(Match(str(number), number, date(2027, 1, 1), (hand,)))
    assert [(match.difference, match.hands[0].own.text) for match in matches.played[:2]] == [(35, ""), (35, "own")]


@pytest.mark.parametrize("level", [*LEVELS, MIXED])
def test_a_character_has_one_level_and_style_at_any_table(level):
    for seed in range(10):
        seated = cast(random.Random(seed), without="Yuna", level=level)
        assert len(dict(seated)) == len(seated) >= 99
        assert all(bot == BOTS[name.split()[0]] and persona(bot) for name, bot in seated)
        assert len({level_of(name) for name, _ in seated[:5]}) == (4 if level == MIXED else 1)


def test_the_usual_table_has_no_maniac_and_one_calling_station_at_most():
    for seed in range(30):
        styles = [CHARACTERS[name] for name, _ in cast(random.Random(seed))[:5]]
        assert "maniac" not in styles
        assert styles.count("calling-station") <= 1


def test_results_against_opponents_add_up_to_the_players_own():
    nets = [-1, 0, 61.5, -40, -20.5]
    assert [sum(won_from_each(nets, seat)) for seat in range(5)] == pytest.approx(nets)
    opponents = Opponents().after_hand("ABCDE", nets, 2).after_hand("CD", [-10, 10], 0)
    assert [(opponents.of(name).hands, opponents.of(name).won_bb) for name in "BCD"] == [(1, 0), (0, 0), (2, 30)]


def test_a_character_knows_what_they_saw_and_not_what_others_saw():
    seen = as_seen(deal("omaha", [1000] * 3).play("pot fold fold"))
    first = remember(seen, 2, {"Ines": ""})
    second = remember(seen, 2, {"Ines": first["Ines"].text, "Zara": ""})
    assert [Tendencies(second[name].text).decisions for name in ("Ines", "Zara")] == [2, 1]

    table = dealt_table(1, 1)
    table.human.notes = "the table's"
    other = (table.human_seat + 1) % 6
    assert BotTurn(table, other, memory="their own").notes[table.human_seat] == "their own"


def test_a_player_who_raises_every_hand_is_noticed():
    seen, memory = as_seen(deal("omaha", [1000] * 6).play("pot fold fold fold fold fold")), ""
    for _ in range(30):
        memory, impression = remember(seen, 2, {"Ines": memory})["Ines"]
    assert impression in ("you play too many hands", "you raise a lot before the flop")


def test_a_tournament_hands_prizes_are_stored_and_reach_the_coach():
    hand = deal("omaha", [1000] * 2, holes="AsKsQd7c 9h8h3d3c").play("fold")
    bare = HandRecord("1", hand, ("A", "B"), (0, 1), 2, 1, origin=Origin(tourney=Tourney("7")))
    text = write_hand(replace(bare, prize_pool=Prizes((700, 300), (50, 2500))))
    assert (prizes_of(read_hand(text)), left_out_of(read_hand(text))) == (((700, 300), (50, 2500)), ())
    assert "Prizes are not counted" in left_out_of(read_hand(write_hand(bare)))[0]
    for wrong in ("-700", '"700"', "7e2"):
        with pytest.raises(InvalidInputError, match="_prizes"):
            read_hand(text.replace("700", wrong))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_match_of_any_game_has_a_code_of_its_own_that_deals_that_game(game):
    seed = seed_of_code(code_of(seed_in(game.name, 123456)))
    setup = dealt_table(seed, 1).current_hand.setup
    assert (seed % SEEDS, setup.game, setup.limit) == (123456, game, game.default_limit)
    assert len(setup.stacks) == min(6, game.max_players)
