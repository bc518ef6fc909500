import random
import re
from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rundown_bots.coach.explaining.holding import HalfHolding
from rundown_bots.coach.explaining.pictures import stronger_picture
from rundown_bots.coach.explaining.reasons import as_if_played, explained
from rundown_bots.coach.explaining.starting_traits import traits_of
from rundown_bots.coach.explanation import Cause, Tone
from rundown_bots.coach.grading import grade_of
from rundown_bots.coach.scoring import best_play
from rundown_bots.coach.verdicts import Advice, Grade, GradedDecision, GradedOption
from rundown_engine.cards import DECK, cards_text, parse_cards
from rundown_engine.games import GAMES, HIGH
from rundown_engine.hand_setup import Rake
from rundown_engine.notation import deal
from rundown_engine.view import view_of

# What a sentence may not say, by the play that its verdict speaks for. The words are a reader's, not the code's causes.
FOR_BETTING = r"build the pot|make worse hands pay|takes the pot at once|strong enough to|ahead even when called"
FOR_STAYING = r"needs only|worth the price|pay for this call|win back the price|you have the nuts|can still win"
FOR_FOLDING = (
    r"win only \S+ of the pot|just under|almost never|best hand too seldom|second-best hand|lose a big pot|too often"
    r"|let it go|miss"
)
AGAINST_BETTING = r"is a bluff|called by (better|stronger)|that would call a|tie or outdraw|drives out|cheap"
FORBIDDEN = {
    "fold": f"{FOR_BETTING}|{FOR_STAYING}|cheap|drives out the worse",
    **dict.fromkeys(("check", "call"), f"{FOR_BETTING}|{FOR_FOLDING}"),
    **dict.fromkeys(("bet", "raise"), f"{AGAINST_BETTING}|{FOR_FOLDING}"),
}
shares = st.floats(0, 1)


def view_after(hole, line, game="omaha"):
    hand = deal(game, [1000, 1000], holes=f"{'??' * GAMES[game].hole_size} {hole}").play(line)
    return view_of(hand, 1)


def advice_for(view, equity, *options):
    price = view.to_call / (view.pot + view.to_call)
    ranked = tuple(sorted(options, key=lambda option: -option.ev_bb))
    return explained(Advice(view.street, "BTN", equity, price, 5, view.pot / view.big_blind, ranked, (), ""), view)


def option(action, ev_bb, to=None, **figures):
    return GradedOption(action, to, ev_bb, 0.05, **figures)


@st.composite
def spots(draw):
    """Any cards with any figures, which need not agree with each other as a solve's do."""
    game = draw(st.sampled_from(["omaha", "omaha8", "holdem", "omaha5"]))
    cards, size = random.Random(draw(st.integers(0, 10**6))).sample(DECK, 11), GAMES[game].hole_size
    streets = [cards_text(cards[6:9]), *map(str, cards[9:])][: draw(st.integers(0, 3))]
    faces_a_bet = draw(st.booleans())
    if streets:
        line = f"call check {' check check '.join(streets)} {20 if faces_a_bet else 'check'}"
    else:
        line = "20 60" if faces_a_bet else ""
    view = view_after(cards_text(cards[:size]), line, game)
    values = st.floats(-8, 8)
    options = [option("call" if view.to_call else "check", draw(values))] + [option("fold", 0)] * bool(view.to_call)
    for to in (view.min_to, view.max_to):
        figures = {"all_fold": draw(shares), "share": draw(shares)}
        options.append(option("raise" if view.current_bet else "bet", draw(values), to, **figures))
    advice = advice_for(view, draw(shares), *options)
    played = draw(st.sampled_from([None, *advice.options]))
    return as_if_played(advice, view, played) if played else advice


@settings(max_examples=400, deadline=None)
@given(spots())
def test_a_sentence_never_argues_against_its_verdict(advice):
    played, reason = next((each for each in advice.options if each.played), None), advice.reason
    is_fault = played is not None and grade_of(advice, played).is_fault
    right = advice.best if played is None or is_fault else played
    assert bool(re.search("inaccuracy|mistake|blunder", reason.verdict)) == is_fault
    assert not re.search(FORBIDDEN[right.action], reason.sentence), (reason.verdict, reason.better)
    assert not (is_fault and reason.cause is Cause.CLOSE)
    if found := re.search(r"(\d+)% of the pot on average.*needs (?:only )?(\d+)%", reason.sentence):
        assert (int(found[1]) < int(found[2])) == (right.action == "fold")
    assert reason.sentence.count(". ") == 0 and len(re.findall(r"\d+%", reason.sentence)) <= 2
    assert not re.search(r"\d", reason.verdict + reason.better)
    assert reason.picture.groups or reason.picture.meter


def test_a_weak_draw_is_told_by_its_few_outs_to_the_nuts():
    view = view_after("9h8c6s5s", "30 call QsTs7d check check 2c 60")
    reason = advice_for(view, 0.22, option("fold", 0), option("call", -5, played=True)).reason
    assert (reason.verdict, reason.better) == ("Calling was a mistake", "Best was to fold")
    assert reason.sentence.startswith("Only 3 of the 19 cards that help you make the nuts")
    nuts, *others = reason.picture.groups
    assert (nuts.tone, set(parse_cards(nuts.cards))) == (Tone.GOOD, set(parse_cards("6h6d6c")))
    assert sum(len(parse_cards(group.cards)) for group in others) == 16


def test_each_hand_that_is_shown_as_better_does_beat_the_players():
    view = view_after("KdQd8c3h", "30 call Ks9s4s check check Jh check check 9d 60")
    reason = advice_for(view, 0.1, option("fold", 0), option("call", -4, played=True)).reason
    own = HIGH.best(view.hole, view.board).strength
    assert len(reason.picture.groups) == 3
    for group in reason.picture.groups:
        pair = parse_cards(group.cards)
        assert HIGH.best(pair, view.board).strength > own and set(pair).isdisjoint(view.hole + view.board)


@pytest.mark.parametrize(
    "hole, bet, cause, picture",
    [
        ("AsKs8d3c", {"all_fold": 0.5, "share": 1}, Cause.WORSE_HANDS_PAY, "Hands that you beat"),
        ("AsKd8d3c", {"all_fold": 0.7, "share": 0}, Cause.THEY_FOLD, "Your blocker"),
    ],
)
def test_a_bet_is_explained_by_the_part_of_its_value_that_is_larger(hole, bet, cause, picture):
    view = view_after(hole, "30 call Qs9s4d check check 2h check check 7s check")
    check = option("check", 6 * bet["share"], played=True)
    reason = advice_for(view, bet["share"], check, option("bet", check.ev_bb + 2.4, 60, **bet)).reason
    assert (reason.cause, reason.picture.title) == (cause, picture)


@pytest.mark.parametrize(
    "line, danger",
    [("KdAd8d", "on a flush board"), ("KdAcTs", "on a straight board"), ("KdAc8s", "")],
)
def test_a_good_hand_that_should_be_careful_is_told_what_is_wrong_with_the_board(line, danger):
    view = view_after("KsKh3c2h", f"call check {line} check")
    advice = advice_for(view, 0.5, option("check", 2), option("bet", 0, 20, all_fold=0.2, share=0.35))
    assert advice.reason.sentence.startswith(f"With {f'middle set {danger}'.strip()}, keep the pot small")


def test_a_call_that_has_its_price_and_still_loses_is_put_down_to_the_rake():
    view = view_after("KdQd8c3h", "30 call Ks9s4s check check Jh check check 9d 60")
    raked = replace(view, setup=replace(view.setup, rake=Rake(Decimal(10), 100)))
    with_rake, without = (
        advice_for(each, 0.34, option("fold", 0), option("call", -1, played=True)).reason for each in (raked, view)
    )
    assert with_rake.sentence.endswith("the rake turns that into a loss.")
    assert without.sentence.endswith("folding does better against the likely hands.")


def test_a_close_decision_is_told_from_the_side_of_the_play_that_was_made():
    view = view_after("6s6h3c2h", "call check KdJc9s check")
    advice = advice_for(view, 0.3, option("check", 1), option("bet", 1, 20, all_fold=0.5, share=0.1))
    checked, bet = (as_if_played(advice, view, each).reason.sentence for each in advice.options)
    assert checked == "With pocket sixes, a bet is mostly called by better hands, so it has little to gain."
    assert bet == "With pocket sixes, you are behind when called, but a bet takes the pot at once 50% of the time."


def test_a_loss_that_only_the_noise_excuses_is_told_as_unsure_and_never_offered():
    view = view_after("Ks9h3c2h", "call check Kd9c4s 20")
    advice = advice_for(view, 0.1, option("fold", 0), option("call", -2, gap_error_bb=3))
    called = as_if_played(advice, view, advice.options[1]).reason
    assert (advice.reason.verdict, advice.reason.better) == ("Best is to fold", "")
    assert (called.cause, called.better) == (Cause.UNSURE, "Folding is perhaps better")


@pytest.mark.parametrize("loss, also", [(0.01, "Betting is fine too"), (0.2, "")])
def test_another_play_is_offered_only_where_the_sentence_calls_it_close(loss, also):
    view = view_after("6s6h3c2h", "call check KdJc9s check")
    reason = advice_for(view, 0.3, option("check", 1), option("bet", 1 - loss, 20, share=0.1)).reason
    assert (reason.better, reason.cause is Cause.CLOSE) == (also, bool(also))


def test_the_hands_that_beat_a_pair_include_the_strongest_that_the_board_allows():
    view = view_after("8s8d3c4c", "30 call AcTd2h check check 6h check check Kh 60")
    reason = advice_for(view, 0.05, option("fold", 0), option("call", -5, played=True)).reason
    assert [group.label for group in reason.picture.groups] == ["A better pair", "A straight", "A flush"]


@pytest.mark.parametrize(
    "hole, label, cards",
    [("TsTh9d3c", "Little help to the others", "3c"), ("KhTh8h5h", "Only two of a suit", "KhTh8h5h")],
)
def test_a_starting_hands_picture_blames_the_right_cards(hole, label, cards):
    reason = advice_for(view_after(hole, ""), 0.3, option("fold", 0), option("call", -2, played=True)).reason
    assert [group.cards for group in reason.picture.groups if group.label.startswith(label)] == [cards]


def test_a_thin_bet_is_told_by_its_share_when_called():
    view = view_after("Ks9h3c2h", "call check Kd9c4s check")
    reason = advice_for(view, 0.52, option("check", 2), option("bet", 0, 20, all_fold=0.3, share=0.53)).reason
    assert (reason.cause, "just 53% when a bet is called" in reason.sentence) == (Cause.TOO_THIN, True)


@pytest.mark.parametrize("gain, is_praised", [(0.01, False), (1, True)])
def test_a_play_that_is_told_as_close_is_never_the_best_play(gain, is_praised):
    view = view_after("Ks9h3c2h", "call check Kd9c4s check")
    advice = advice_for(view, 0.7, option("check", 2), option("bet", 2 + gain, 20, share=0.6, played=True))
    assert bool(best_play([GradedDecision(0, advice, 0, Grade.BEST, None)])) == is_praised


@pytest.mark.parametrize(("equity", "cause"), [(0.32, Cause.LATER_LOSSES), (0.15, Cause.PRICE_MISSED)])
def test_a_call_that_loses_far_more_than_it_misses_the_price_by_is_blamed_on_the_later_bets(equity, cause):
    view = view_after("Ks9d4c2h", "call check Kd8s7s 20")
    advice = advice_for(view, equity, option("fold", 0), option("call", -1.5, played=True))
    assert advice.reason.cause is cause


@pytest.mark.parametrize("hole, label", [("6s4d", "A better kicker"), ("9c4d", "Better two pair")])
def test_a_hand_that_wins_by_its_kicker_is_named_so(hole, label):
    view = view_after(hole, "call check QhQsKh check check 9s check check 7c 20", "holdem")
    assert stronger_picture(HalfHolding(GAMES["holdem"].halves[0], view.hole, view.board, "")).groups[0].label == label


@pytest.mark.parametrize(
    "game, hole, idle", [("omaha", "KsQsTc7h", "7h"), ("omaha", "9h9d6h5h", None), ("omaha8", "Ts9d6h5h", None)]
)
def test_a_card_that_makes_a_pair_a_flush_or_a_low_is_not_called_idle(game, hole, idle):
    groups = {trait.label: cards_text(trait.cards) for trait in traits_of(GAMES[game], parse_cards(hole))}
    assert groups.get("Little help to the others") == idle


@pytest.mark.parametrize("rest, keeps_them_in", [("check", True), ("check check 7c check", False)])
def test_a_check_that_ends_the_hand_keeps_nobody_in(rest, keeps_them_in):
    view = view_after("QdQc8d3h", f"call check Qs9s4d check check 2h {rest}")
    advice = advice_for(view, 0.9, option("check", 2), option("bet", 1.999, 20, all_fold=0.3, share=0.8))
    assert advice.reason.cause is Cause.CLOSE
    assert ("keeps" in advice.reason.sentence) is keeps_them_in


def test_a_call_that_pays_without_its_price_is_put_down_to_those_still_to_act():
    hand = deal("omaha", [1000] * 3, holes="???????? 9d8s8d7d ????????")
    view = view_of(hand.play("call call check 9sTs7c check check check 3s check check check Jh 10"), 1)
    advice = advice_for(view, 0.11, option("call", 0.01), option("fold", 0))
    assert advice.reason.sentence.endswith("those still to act may fold.")
