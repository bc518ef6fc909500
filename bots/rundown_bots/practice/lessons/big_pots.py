"""How strong a hand must be: by the depth of the stacks, the number of players and the river's action."""

from rundown_bots.coach.explanation import Tone
from rundown_bots.odds.equity import equity
from rundown_bots.odds.spot import Spot
from rundown_bots.practice.drills.problem import Number, Problem
from rundown_bots.practice.lessons.steps import (
    BUTTON_AGAINST_BLIND,
    BUTTON_OPENS,
    Scene,
    as_a_guess,
    count,
    holding,
    play,
    scene,
)

_FOUR_WAY = "fold pot call call fold call"
_DEALS = 20_000


def _against_any(at: Scene, opponents: int) -> float:
    spot = Spot(at.hand.setup.game, (at.hole, *[None] * opponents), at.hand.board)
    return equity(spot, trials=_DEALS, seed=0, threads=1).players[0].equity


def stack_to_pot() -> list[Problem]:
    aces, ask = "AsAh7d3c", Number("How many pots fit in your stack?", 20)
    deep = scene("BTN", aces, f"{BUTTON_AGAINST_BLIND} QdTd5s")
    shallow = scene("BTN", aces, f"{BUTTON_OPENS} pot pot call Qd6h2s")
    all_in = shallow.after("pot")
    raised = deep.after("check 50 pot")
    return [
        count(
            deep,
            "Stack to pot is what you have left, divided by the pot. Work it out on every flop: it says how strong "
            "a hand must be to play for everything.",
            ask,
            deep.stack_to_pot,
            f"About {deep.stack_to_pot:.0f}.",
            "That is deep. It takes three pot-sized bets to be all-in, and whoever puts those in beats one pair.",
            within=1.2,
        ),
        play(
            raised,
            "You bet your bare aces, and the big blind check-raises the pot.",
            "fold",
            "Fold. Aces are just one pair.",
            raised.against("a set", "QsQh8c7c"),
            raised.against("a wrap with a flush draw", "KdJd9h8c"),
            "Two bigger bets are still to come. Players who are new to Omaha lose many stacks here.",
        ),
        count(
            shallow,
            "The same aces. This time the big blind 3-bet before the flop, you made it a 4-bet, and they called.",
            ask,
            shallow.stack_to_pot,
            f"About {shallow.stack_to_pot:.0f}.",
            "One bet is left. That was the point of the 4-bet: it leaves no hard decision.",
            within=0.5,
        ),
        play(
            all_in,
            "The big blind moves all-in on a dry flop.",
            "call",
            "Call. At this depth, an overpair is worth all your chips.",
            all_in.against("top pair", "QsJsTh9h"),
            f"A call needs {all_in.price:.0%}.",
            "Near 1, go with an overpair or any good draw. Near 4, look for top two or a pair with a nut draw. Above "
            "10, it takes top set, the nuts or a huge draw.",
        ),
    ]


def multiway() -> list[Problem]:
    aces = scene("MP", "AsAh8d3c", f"{_FOUR_WAY} JcTc6d check")
    alone, crowded = _against_any(aces, 1), _against_any(aces, 3)
    two_pair = scene("BTN", "7s6s5h4h", f"{_FOUR_WAY} Kd7d6c check pot pot")
    small_flush = scene(
        "BTN", "9h8h7s6s", f"{_FOUR_WAY} Kh5h2c check check check check Jd check check check check 3h pot pot fold"
    )
    top_set = scene("BTN", "KsKcQsJd", f"{_FOUR_WAY} Kd8h7h check check check")
    return [
        as_a_guess(
            count(
                aces,
                f"Omaha pots are often multiway. Against one random hand, your aces would have {alone:.0%} on this "
                "flop. But three players have called.",
                Number("What is your share against three random hands?", 100, "%"),
                100 * crowded,
                f"About {crowded:.0%}, and real callers hold better than random.",
                "Twelve cards are out against you. Expect someone to have hit the flop, and give up most bluffs.",
                within=7,
            )
        ),
        play(
            two_pair,
            "You flop bottom two with a straight draw. The raiser bets the pot into three players, and the cut-off "
            "raises the pot.",
            "fold",
            "Fold. Every part of your hand is second best.",
            holding("Top set", "KsKhQc2c", Tone.BAD),
            holding("A wrap with the nut flush draw", "AdTd9h8c", Tone.BAD),
            f"Against these two you have "
            f"{two_pair.share_against('KsKhQc2c', 'AdTd9h8c'):.0%}. A bet into a crowd is strong, and a raise of that "
            "bet is the nuts or close to it.",
        ),
        play(
            top_set,
            "Now you have top set, on a flop full of draws, and all three check to you.",
            "raise",
            "Bet, and make it big.",
            "You have the nuts now, but many turn cards bring a straight or a flush. Draws will call, so charge them. "
            "A slow play gives three players a free card.",
        ),
        play(
            small_flush,
            "It is checked down to the river, which gives you a flush. The big blind bets the pot, and the raiser "
            "raises the pot.",
            "fold",
            "Fold. A small flush is seldom good against a bet and a raise.",
            small_flush.own_hand,
            small_flush.beaten_by("AhTh"),
            "The more players there are, the nearer the nuts the winner is. That is why multiway pots call for suited "
            "aces and high cards before the flop.",
        ),
    ]


def the_river() -> list[Problem]:
    checked = f"{BUTTON_AGAINST_BLIND} Kd9d4s check check 7c check check 2d"
    facing = scene("BTN", "QdJd8s6h", f"{checked} pot")
    thin = scene("BTN", "JdTd8s6h", f"{checked} check")
    raised = scene("BTN", "Ks9c8s7h", f"{BUTTON_AGAINST_BLIND} Kd9d4s check 50 call Qc check check 2d check 100 pot")
    half = scene("BTN", "QdJd8s6h", f"{checked} {facing.hand.round.current_bet // 2}")
    return [
        count(
            facing,
            "On the river there is no draw left. All that counts is how often you are ahead, and the price.",
            Number("How often must a call of this pot-sized bet win?", 100, "%"),
            100 * facing.price,
            f"{facing.price:.0%} of the time.",
            facing.price_as_a_sum,
            f"No bet in pot-limit asks for more. Half the pot asks for {half.price:.0%}.",
            within=2,
        ),
        play(
            facing,
            "You have the second-nut flush. Nobody bet the flop or the turn.",
            "call raise",
            "Do not fold. One bet is not always the nuts.",
            facing.beaten_by("Ad3d"),
            facing.own_hand,
            facing.beats("Td7d", "May bet"),
            "Smaller flushes bet here too, and so do bluffs. A call is never far wrong. In a pot so small that nobody "
            "has shown strength, even a raise gets called by worse.",
        ),
        play(
            thin,
            "Now your flush is only the third best, and the big blind checks for the third time.",
            "raise",
            "Bet. This is thin value.",
            thin.own_hand,
            thin.beats("8d7d", "May call"),
            thin.beats("9s9c", "May call"),
            "Better flushes would mostly have bet by now, and smaller ones, sets and two pair may call. Players who "
            "have learnt to fear the nuts lose a lot by checking such hands.",
        ),
        play(
            raised,
            "You flopped top two. The flush comes on the river, you bet, and the big blind check-raises the pot.",
            "fold",
            "Fold. A river raise is the nuts or a bluff, and seldom a bluff.",
            raised.own_hand,
            raised.beaten_by("AdJd"),
            "No worse hand raises for value, so you have at best a bluff-catcher, and with no diamond you block "
            "nothing. Paying off river raises is among the costliest leaks in Omaha.",
        ),
    ]
