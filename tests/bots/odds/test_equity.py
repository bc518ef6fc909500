import itertools
import random
import threading
from dataclasses import replace

import numpy as np
import poker_equity
import pytest

from rundown_bots.odds.all_in import expected_nets
from rundown_bots.odds.equity import equity, pot_shares, sharpening
from rundown_bots.odds.next_cards import next_cards
from rundown_bots.odds.ranking import jobs
from rundown_bots.odds.spot_text import read_spot
from rundown_engine.cards import DECK, cards_text, parse_cards
from rundown_engine.errors import InvalidInputError
from rundown_engine.games import GAMES
from rundown_engine.notation import deal

PEER_NAMES = {
    "omaha": "omaha",
    "omaha8": "omaha_hi_lo",
    "omaha5": "omaha_five",
    "omaha5-8": "omaha_five_hi_lo",
    "omaha6": "omaha_six",
    "holdem": "holdem",
}


def odds(hands, game="omaha", board="", dead="", **options):
    return equity(read_spot(game, hands.split(), board, dead), **options)


def shares(result):
    return [player.equity for player in result.players]


def peer_shares(game, hands, board, dead):
    result = poker_equity.exact_from_text(PEER_NAMES[game], hands, board, dead)
    return [player["equity"] for player in result["players"]]


@pytest.mark.parametrize(
    "hands, wins, ties", [("AsKsQdJd 7h7c8h9c", 580_965, 0), ("AsAhKsKh AdAcKdKc", 193_992, 698_024)]
)
def test_known_exact_counts(hands, wins, ties):
    result = odds(hands)
    first = result.players[0]
    assert (result.exact, result.trials, first.error) == (True, 1_086_008, 0)
    assert (round(first.win * result.trials), round(first.tie * result.trials)) == (wins, ties)


@pytest.mark.parametrize("name", [*PEER_NAMES, "sohe"])
def test_exact_results_are_those_of_poker_equity(name):
    game = GAMES[name]
    rng = random.Random(game.name)
    for players, board_size in [(game.max_players, 0), *itertools.product((2, 3, 5), (3, 3, 4, 5))]:
        deck = rng.sample(DECK, len(DECK))
        holes = [[deck.pop() for _ in range(game.hole_size)] for _ in range(players)]
        board, dead = cards_text(deck[:board_size]), cards_text(deck[5:7])
        if game.is_arranged:  # S5: each half is its own game, with the other half's cards out of the deck.
            pairs, fours = ([cards_text(hole[part]) for hole in holes] for part in (slice(2), slice(2, 6)))
            hands = list(map("/".join, zip(pairs, fours, strict=True)))
            halves = (
                peer_shares("holdem", pairs, board, dead + "".join(fours)),
                peer_shares("omaha", fours, board, dead + "".join(pairs)),
            )
            expected = np.mean(halves, axis=0)
        else:
            hands = list(map(cards_text, holes))
            expected = peer_shares(game.name, hands, board, dead)
        assert shares(equity(read_spot(game.name, hands, board, dead))) == pytest.approx(expected, abs=1e-9)


def test_hi_lo_tells_scoops_halves_and_quarters_apart():
    first, second = odds("As2sKdKc Ah2hQdJc", "omaha8", "3c4d8hKsTs").players
    assert (first.equity, first.win, first.tie, first.quartered) == (0.75, 0, 1, 0)
    assert (second.equity, second.quartered) == (0.25, 1)
    assert [(half.name, half.share, half.tie) for half in second.halves] == [("high", 0, 0), ("low", 0.5, 1)]
    without_a_low = odds("As2sKdKc Ah2hQdJc", "omaha8", "3c4d9hKs9s").players[0]
    assert (without_a_low.equity, without_a_low.win, without_a_low.halves[1].share) == (1, 1, 0)


def test_s5_six_cards_are_never_pooled():
    first, _ = odds("AsAh/7c2d3d8h KsKh/QsQhJdTd", "sohe", "AdQc5s9h9c").players
    assert [(half.name, half.share) for half in first.halves] == [("holdem", 1), ("omaha", 0)]


def test_a_random_sohe_hand_is_split_sensibly_and_a_blind_split_is_worse():
    sensible, blind = (odds(f"AdKc/8h8s7h5h {rival}", "sohe", trials=30_000, seed=1) for rival in ("random", "*/*"))
    assert shares(sensible)[0] < shares(blind)[0] - 0.03


def test_weighted_ranges_with_card_removal_match_the_sum_over_their_pairs():
    board = parse_cards("Ad7c2hTs")
    spot = read_spot("holdem", ["AA@90,AKs@30,77@10", "AK,TT@50"], cards_text(board))
    total = weighted = 0
    for (one, own), (other, theirs) in itertools.product(
        *(zip(r.holes.tolist(), r.weights, strict=True) for r in spot.holdings)
    ):
        if len({*one, *other, *board}) == 8:
            total += own * theirs
            weighted += own * theirs * pot_shares(spot.game, [tuple(one), tuple(other)], board)[0]
    assert shares(equity(spot, exact=True))[0] == pytest.approx(weighted / total)
    sampled = equity(spot, trials=200_000, seed=1).players[0]
    assert sampled.equity == pytest.approx(weighted / total, abs=4 * sampled.error)


@pytest.mark.parametrize("hands, game", [("AA,KQ " * 3, "holdem"), ("10% " * 6, "omaha"), ("40% " * 9, "omaha")])
def test_no_seat_is_favoured(hands, game):
    players = odds(hands, game, trials=8000, seed=1).players
    assert all(abs(player.equity - 1 / len(players)) < 4 * player.error < 0.09 for player in players)


def test_crowded_dealing_gives_what_counting_gives(monkeypatch):
    spot = read_spot("holdem", ["AA,KQs", "AK,77", "AQ@20,AA"], "2c7dJh3s")
    exact = shares(equity(spot, exact=True))
    monkeypatch.setattr(jobs, "_FEWEST_TRIAL_SUCCESSES", 10**9)
    assert jobs.Sampler(spot).is_crowded
    for player, share in zip(equity(spot, trials=60_000, seed=1).players, exact, strict=True):
        assert abs(player.equity - share) < 4 * player.error < 0.012


def test_the_standard_error_is_honest():
    spot = read_spot("omaha8", ["As2s3dKd", "JhTh9c8c"])
    truth = shares(equity(spot))[0]
    runs = [equity(spot, trials=2000, seed=seed).players[0] for seed in range(400)]
    assert np.std([(run.equity - truth) / run.error for run in runs]) == pytest.approx(1, abs=0.12)


@pytest.mark.parametrize("hands, trials", [("AsKsQdJd random", 700_001), ("AA@30,KK 20%", 400_000), ("10% " * 6, 3000)])
def test_a_seed_gives_the_same_answer_at_any_thread_count(hands, trials):
    one, *others = (odds(hands, trials=trials, seed=7, threads=threads) for threads in (1, 2, 5))
    assert all((other.players, other.trials) == (one.players, trials) for other in others)
    assert odds(hands, trials=trials, seed=8).players != one.players


def test_a_run_can_be_cancelled_and_leaves_no_thread():
    cancel = threading.Event()
    cancel.set()
    result = odds("AsKsQdJd random", trials=10**10, cancel=cancel, threads=2)
    assert 0 < result.progress < 1e-4
    assert not any(thread.name.startswith("simulation") for thread in threading.enumerate())


def test_an_exact_count_says_so_only_once_it_is_whole():
    *partial, whole = sharpening(read_spot("holdem", ["AA", "KsKh"]), exact=True)
    assert partial
    assert not any(step.exact for step in partial)
    assert (whole.exact, whole.trials) == (True, 6 * 1_712_304)


def test_next_cards_average_to_the_equity_and_skip_what_a_range_must_hold():
    spot = read_spot("omaha", ["JsTs9h8h", "AhAdKcQc"], "Qs7s2d")
    after = dict(next_cards(spot))
    assert len(after) == 41
    assert np.mean([shares(each)[0] for each in after.values()]) == pytest.approx(shares(equity(spot))[0])
    assert not list(next_cards(replace(spot, board=())))
    cards = {str(card) for card, _ in next_cards(read_spot("holdem", ["KsKh", "As*"], "2c3d9h"))}
    assert (len(cards), "As" in cards) == (46, False)


@pytest.mark.parametrize(
    "hands, options, message",
    [
        ("AsKsQdJd AsKh2d3d", {}, "As is used twice"),
        ("AsKsQdJd random", {"board": "2c3cJd"}, "Jd is used twice"),
        ("AsKsQd random", {}, r"hand 1: a hand of Omaha has 4 cards, not 3; AsKsQd\* leaves"),
        ("random AsKsQdJd2c", {}, "hand 2: a hand of Omaha has 4 cards, not 5"),
        ("random", {}, "at least two hands"),
        ("random " * 11, {}, "at most 10 Omaha players, not 11"),
        ("random " * 8, {"game": "sohe"}, "at most 7"),
        ("random " * 10, {"dead": "2c2d2h2s3c3d3h3s"}, "cannot serve 10 players with 8 cards dead"),
        ("random random", {"board": "2c3c"}, "3, 4 or 5 cards, not 2"),
        ("random random", {"board": "2c3cZz"}, "the board: 'Zz' is not a card"),
        ("random random", {"board": "2c3c??"}, "every card must be known"),
        ("AA!A random", {}, "hand 1: the range is empty"),
        ("AsAhAd2c AA", {}, "hand 2 cannot be dealt"),
        ("AA AA AA", {}, "cannot be dealt together"),
        ("AA AA AA", {"game": "holdem", "exact": True}, "cannot be dealt together"),
        ("random random", {"exact": True}, "too many to count"),
        ("random random", {"exact": True, "trials": 5}, "not both"),
        ("random random", {"trials": 0}, "trials is a whole number from 1"),
        ("random random", {"threads": 10**6}, "threads is a whole number from 1"),
        ("random random", {"trials": 10**10 + 1}, "from 1 to 10,000,000,000"),
        ("AsKsQdJdTh9h random", {"game": "sohe"}, "as in AsKs/QdJdTh9h"),
        ("AsKsQd/JdTh9h random", {"game": "sohe"}, "the Hold'em hand has 2 cards, not 3"),
        ("AA/KK) random", {"game": "sohe"}, "at position 6"),
    ],
)
def test_bad_input_names_its_cause(hands, options, message):
    with pytest.raises(InvalidInputError, match=message):
        odds(hands, **options)


def test_cards_may_be_typed_in_any_usual_way():
    for text in ("as,ks,qd,10d", "A♠ K♠ Q♦ 10♦", "ASKSQDTD", "AsKs, QdTd"):
        assert read_spot("omaha", [text, "Random"]).holdings == (parse_cards("AsKsQdTd"), None)
    assert len(read_spot("holdem", ["AsKs,AhKh", "*"]).holdings[0]) == 2


def test_an_all_in_is_settled_at_its_equity_pot_by_pot():
    start = deal("holdem", [100, 300, 300], holes="AsAh KsKh QsQh").play("call call check 2c7d9h check check check 3c")
    hand = start.play("90 290 call show show show Qd")
    # Of 42 rivers, two kings and two queens beat the aces; only the queens beat the kings.
    assert hand.nets == (-100, -300, 400)
    assert expected_nets(hand) == pytest.approx((300 * 38 / 42 - 100, (600 + 400 * 40) / 42 - 300, 1400 / 42 - 300))
    assert expected_nets(start.play("90 fold fold")) is None
    assert expected_nets(start.play("check check check Qd 90 call fold")) is None
