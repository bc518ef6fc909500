"""Which hands to play, from where, and against a raise."""

from rundown_bots.coach.explanation import Tone
from rundown_bots.odds.equity import pot_shares
from rundown_bots.practice.drills import preflop
from rundown_bots.practice.drills.preflop import BIG_BLIND, BUTTON, UNDER_THE_GUN, SpotChart
from rundown_bots.practice.drills.problem import Number, Problem
from rundown_bots.practice.lessons.steps import (
    BUTTON_AGAINST_BLIND,
    BUTTON_OPENS,
    OMAHA,
    cards_on,
    choose,
    count,
    equity_guess,
    holding,
    play,
    scene,
)
from rundown_engine.games import GAMES


def _shares(raisers: tuple[int, ...], seat: int) -> dict[str, float]:
    return SpotChart(preflop.spot_after(OMAHA, raisers, seat)).shares


def starting_hands() -> list[Problem]:
    in_holdem = pot_shares(*cards_on(GAMES["holdem"], "AcAd JsTs", ""))[0]
    return [
        equity_guess(
            "AcAd7h2s JsTs9h8h",
            "",
            "Your equity is your share of the pot on average, if the whole board is dealt with no more betting.\nYou "
            "have the best pair with two useless cards, against four that work together.",
            f"Omaha hands run close: in Hold’em, with two cards each, aces would have {in_holdem:.0%}. So a good hand "
            "here is one whose four cards work together.",
        ),
        play(
            scene("UTG", "QsJsTh9h"),
            "A good hand has three things: *high cards*, cards *close in rank*, and *two of a suit*.\nWhen you are "
            "first to act, raise a good hand and fold the rest.",
            "raise",
            "Raise. A double-suited rundown is a premium hand.",
            holding("Four in a row, for straights", "QsJsTh9h", Tone.GOOD),
            "Any two of them work together, and both spades and hearts can make a flush.",
            "Just calling, a limp, wins no blinds and invites the whole table.",
        ),
        play(
            scene("UTG", "QsQh7d2c"),
            "A high pair, and you are first to act. What do the other two cards add?",
            "fold",
            "Fold. This is two cards playing against four.",
            holding("These work together", "QsQh"),
            holding("These add nothing", "7d2c", Tone.FAINT),
            "It is rainbow, and the seven and the two are danglers. Without a set it has nothing on the flop, and an "
            "overpair seldom wins an Omaha pot.",
        ),
        play(
            scene("UTG", "5s5h3d3c"),
            "Each pair may meet a third card on the board and become a set. But would it be a high one?",
            "fold",
            "Fold. Small pairs make the second-best hand.",
            holding("Your better pair makes a set of fives", "5s5h"),
            holding("Any higher pair makes a better one", "9s9h", Tone.BAD),
            "Their sets are nearly always the lowest: too good to let go, and behind when the pot gets big.",
        ),
        play(
            scene("UTG", "AsKdJsTh"),
            "No pair at all, but four cards of ten or higher, and a second spade with the ace.",
            "raise",
            "Raise. Its straights and its flush are the nuts.",
            f"From this seat the balanced strategy raises only {_shares((), UNDER_THE_GUN)['raise']:.0%} of hands. "
            "Nearly any four cards look playable, and folding most of them is your first edge.",
        ),
    ]


def position() -> list[Problem]:
    early, late = (_shares((), seat)["raise"] for seat in (UNDER_THE_GUN, BUTTON))
    middling = "Kd9d8c5c"
    return [
        play(
            scene("UTG", middling),
            "Position is your place in the order of play. The later you act, the more you know, and the more hands you "
            "can play.\nThis is a middling hand: two suits, but no ace and big gaps. Five players are still to act "
            "after you.",
            "fold",
            "Fold from early position.",
            "Someone behind you will often have better flush draws and higher straights, and will act after you on "
            "every street.",
        ),
        play(
            scene("BTN", middling, "fold fold fold"),
            "The very same cards, but now you are on the button, and everyone before you has folded.",
            "raise",
            "Raise on the button.",
            f"Only the blinds are left, and you will act last. The balanced strategy raises {late:.0%} of hands here, "
            f"against {early:.0%} from the first seat.",
        ),
        choose(
            scene("BTN", middling, f"{BUTTON_AGAINST_BLIND} Qh7s6h check"),
            "The big blind calls, and checks the flop. You are one card short of a straight: a straight draw.",
            "Who can be sure of a free turn card?",
            ("Only you", "Only the big blind", "Both"),
            0,
            "Only you. Your check ends the round.",
            "The nuts change on most turns and rivers, so acting last is worth a great deal. You choose "
            "between a free card and a bigger pot, and you see each new card’s effect before you pay.",
        ),
        play(
            scene("SB", middling, "pot fold fold fold"),
            "Once more the same cards. The first seat has raised, and you are in the small blind, which acts first "
            "from the flop on.",
            "fold",
            "Fold. This is the worst seat, against the strongest range.",
            "You would act first on every street with dominated draws, and the big blind may still re-raise. Half a "
            "blind is no discount for that.",
        ),
    ]


def facing_a_raise() -> list[Problem]:
    defending = scene("BB", "JsTs8d6d", BUTTON_OPENS)
    late, early = (1 - _shares((opener,), BIG_BLIND)["fold"] for opener in (BUTTON, UNDER_THE_GUN))
    three_bet = scene("BTN", "Ts9s8d7d", f"{BUTTON_OPENS} pot")
    return [
        count(
            defending,
            "The button has made the first raise, called an *open*, and you are in the big blind.\nA call pays if you "
            "win often enough. How often is told by the pot odds: your call, divided by the pot once you have called.",
            Number("What share of the pot does a call need?", 100, "%"),
            100 * defending.price,
            f"A call needs {defending.price:.0%}.",
            defending.price_as_a_sum,
            "Nearly any four cards have that much equity. But out of position you must fold many flops, so you need "
            "a hand that hits hard enough to go on.",
            within=3,
        ),
        play(
            defending,
            "You have two suits, and cards close in rank.",
            "call raise",
            "Call or raise. It is much too good to fold.",
            f"The balanced strategy plays {late:.0%} of hands against the button, and {early:.0%} against the first "
            "seat. Fold far more, and the button profits with any cards.",
        ),
        play(
            scene("BB", "Kc8d3h2s", BUTTON_OPENS),
            "The price is the same. Do these cards work together?",
            "fold",
            "Fold. A price is not a reason by itself.",
            "No two of these cards work together. They flop one pair or a weak two pair, and then face three bets.",
        ),
        play(
            scene("BB", "AsAdJsTd", BUTTON_OPENS),
            "Aces, with two suits and connected cards. To raise an open is called a *3-bet*.",
            "raise",
            "3-bet. Make the pot big while you are ahead.",
            "The less that is left to bet, the less position matters. 3-bet good rundowns too, or everyone will know "
            "when you have aces.",
            must_be_big=True,
        ),
        play(
            three_bet,
            "Now you have opened on the button, and the big blind 3-bets. That often means aces. You will act last.",
            "call",
            "Call. A rundown in position loves this spot.",
            three_bet.against("aces", "AcAhKc4h"),
            f"A call needs only {three_bet.price:.0%}. You will know which flops are yours. A 4-bet would let aces "
            "go all-in.",
        ),
    ]
