"""Omaha's own two rules, which Hold'em players get wrong first."""

from math import comb

from rundown_bots.practice.drills import pot_raise, showdown
from rundown_bots.practice.drills.problem import Paragraph, Problem
from rundown_bots.practice.lessons.steps import (
    BUTTON_AGAINST_BLIND,
    BUTTON_OPENS,
    OMAHA,
    Scene,
    cards_on,
    choose,
    from_drill,
    play,
    scene,
)
from rundown_engine.games import HIGH
from rundown_engine.ranking import Category, category_of

_HANDS = {
    Category.HIGH_CARD: "No pair",
    Category.PAIR: "A pair",
    Category.STRAIGHT: "A straight",
    Category.FLUSH: "A flush",
}


def _what_is_held(at: Scene, intro: str, headline: str, *reasons: Paragraph) -> Problem:
    made = HIGH.best(at.hole, at.hand.board)
    assert made
    right = list(_HANDS).index(category_of(made.strength))
    return choose(at, intro, "What do you hold?", list(_HANDS.values()), right, headline, at.own_hand, *reasons)


def two_and_three() -> list[Problem]:
    four_hearts = f"{BUTTON_AGAINST_BLIND} 2h7hJh check check Kh check check 4s pot"
    one_heart = scene("BTN", "Th9s8d5c", four_hearts, others={"BB": "8h6h6c5s"})
    two_hearts = scene("BTN", "Ah9h9d8c", four_hearts)
    return [
        _what_is_held(
            scene("BTN", "AhKsQd7c", f"{BUTTON_AGAINST_BLIND} 2h5h9h check check Jh check check 3s check"),
            "Your hand is *exactly two* of your four cards with *exactly three* of the board. Never one of yours, "
            "and never three.",
            "No pair, and no flush: only ace high.",
            "A flush takes two hearts from your own hand, however many lie on the board. You have only the [Ah].",
        ),
        _what_is_held(
            scene("BTN", "AdKcTs2h", f"{BUTTON_AGAINST_BLIND} 6s7d8c check check 9h check check Kd check"),
            "Straights follow the same rule. There are four in a row on the board, and you have a ten.",
            "A pair of kings, and no straight.",
            "6-7-8-9-10 would take four cards of the board and only one of yours. The ten needs a partner in your "
            "hand: a jack, a nine, an eight, a seven or a six.",
        ),
        from_drill(
            showdown.pose(*cards_on(OMAHA, "AcQc9c4s 5d5hQdJd", "9s9hKd5c2s")),
            "Now both hands are face up, and the board has a pair. Find each player’s best two cards.",
            "With a pair on the board, a full house takes two cards that both match the board. One is not enough.",
        ),
        play(
            one_heart,
            f"Time to play. Your opponent bets {one_heart.hand.round.current_bet} on a board of four hearts, and you "
            "have the [Th]. The pot on the table already counts that bet.",
            "fold",
            "Fold. You do not even have a pair.",
            "One heart is no flush, and any two hearts beat you.",
            one_heart.own_hand,
            one_heart.beaten_by("8h6h"),
            then={"call": "show show"},
        ),
        play(
            two_hearts,
            "The same board and the same bet, with other cards.",
            "raise",
            "Raise. Nobody can beat this flush.",
            two_hearts.own_hand,
            "The best hand that the board allows is called *the nuts*.",
            f"You can pick two of four cards in {comb(4, 2)} ways, so strong hands are common in Omaha. A smaller "
            "flush may well pay you.",
        ),
    ]


def the_pot_raise() -> list[Problem]:
    return [
        from_drill(
            pot_raise.pose(scene("UTG", "AsKsQdJd").hand),
            "Omaha is played pot-limit: you may raise by at most the pot, counted *after* your call.\nSay the pot is "
            "30, and the bet to call is 20. Your call makes the pot 50. So you may raise by 50, to 70.\nNow try it "
            "with the chips on this table.",
        ),
        from_drill(
            pot_raise.pose(scene("BTN", "AsAhJsTh", "fold fold pot").hand),
            "The cut-off (CO), on your right, has raised.\nThere is a quick way: *three times the last bet, plus all "
            "the other chips* on the table. Here those are the two blinds.",
        ),
        from_drill(
            pot_raise.pose(scene("BB", "KsKhQsJh", BUTTON_OPENS).hand),
            "Again: *three times the last bet, plus all the other chips*.\nBut now you are the big blind. Leave out "
            "the chips that you have bet yourself in this round.",
        ),
        from_drill(
            pot_raise.pose(scene("BTN", "QsQhJsTd", f"{BUTTON_AGAINST_BLIND} Qd9s4s pot").hand),
            "After the flop it works the same way: *three times the last bet, plus all the other chips*.\nThe pot on "
            "the table already counts that bet, so take it off to find the other chips.",
            "Pots start small and grow fast: each pot-sized bet that is called triples them.",
        ),
        play(
            scene("BTN", "AsAhKsKh", "fold fold pot"),
            "You have the best starting hand in the game, and the cut-off raises. At the table there is no sum "
            "to do: the *Pot* button fills in the amount.",
            "raise",
            "Re-raise, and make it the pot.",
            "You cannot bet all your chips at once, so a big pot has to be built round by round, starting now. Before "
            "the flop, the pot is the standard size for every raise.",
            must_be_big=True,
        ),
    ]
