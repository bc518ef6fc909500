"""The two rules that Hold'em players get wrong first."""

from math import comb

from rundown_bots.practice.drills import pot_raise, showdown
from rundown_bots.practice.drills.problem import Problem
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


def _what_is_held(at: Scene, intro: str, *lesson: str) -> Problem:
    made = HIGH.best(at.hole, at.hand.board)
    assert made
    right = list(_HANDS).index(category_of(made.strength))
    return choose(at, intro, "What do you hold?", list(_HANDS.values()), right, *lesson)


def two_and_three() -> list[Problem]:
    four_hearts = f"{BUTTON_AGAINST_BLIND} 2h7hJh check check Kh check check 4s pot"
    return [
        _what_is_held(
            scene("BTN", "AhKsQd7c", f"{BUTTON_AGAINST_BLIND} 2h5h9h check check Jh check check 3s check"),
            "Omaha deals you four cards, and has one new rule: your hand is *exactly two* of them with *exactly "
            "three* of the board. Never one, and never three.",
            "Only ace high.",
            "In Hold’em the [Ah] would be the nut flush. Here a flush takes two hearts from your own hand, however "
            "many lie on the board.",
        ),
        _what_is_held(
            scene("BTN", "AdKcTs2h", f"{BUTTON_AGAINST_BLIND} 6s7d8c check check 9h check check Kd check"),
            "Straights follow the same rule. There are four in a row on the board, and you have a ten.",
            "A pair of kings.",
            "The ten needs a partner in your hand: a jack, or one of the six to the nine. Pick your two cards first, "
            "and only then look at the board.",
        ),
        from_drill(
            showdown.pose(*cards_on(OMAHA, "AcQc9c4s 5d5hQdJd", "9s9hKd5c2s")),
            "Now both hands are face up, on a paired board. Find each player’s best two cards.",
            "A full house takes a pair in the hand, or two cards that both match the board. Expect to meet one far "
            "more often than in Hold’em.",
        ),
        play(
            scene("BTN", "Th9s8d5c", four_hearts, others={"BB": "8h6h6c5s"}),
            "Time to play, with the buttons of the real table. The big blind bets the pot on a board of four hearts, "
            "and you have the [Th].",
            "fold",
            "Fold. You do not even have a pair.",
            "One heart is no flush, and any two hearts beat you.",
            then={"call": "show show"},
        ),
        play(
            scene("BTN", "Ah9h9d8c", four_hearts),
            "The same board and the same bet, with other cards.",
            "raise",
            "Raise. Two hearts with the ace are the nuts.",
            f"Four cards hold {comb(4, 2)} two-card hands. That is why winning hands are so much stronger than in "
            "Hold’em, and why a smaller flush may well pay you.",
        ),
    ]


def the_pot_raise() -> list[Problem]:
    return [
        from_drill(
            pot_raise.pose(scene("UTG", "AsKsQdJd").hand),
            "In pot-limit the most that you may raise is the pot, counted *after* your call. So call in your head, "
            "add up everything in the middle, and put that on top of the bet.",
        ),
        from_drill(
            pot_raise.pose(scene("BTN", "AsAhJsTh", "fold fold pot").hand),
            "The cut-off has raised. Try the quick way: *three times the last bet, plus all the other chips* in the "
            "middle.",
        ),
        from_drill(
            pot_raise.pose(scene("BB", "KsKhQsJh", BUTTON_OPENS).hand),
            "From a blind, the chips that you have already bet in this round are not among “the other chips”.",
        ),
        from_drill(
            pot_raise.pose(scene("BTN", "QsQhJsTd", f"{BUTTON_AGAINST_BLIND} Qd9s4s pot").hand),
            "After the flop it works the same way. The big blind has bet the pot.",
            "Pots start small and grow fast: each pot-sized bet that is called triples them.",
        ),
        play(
            scene("BTN", "AsAhKsKh", "fold fold pot"),
            "You have the best starting hand in the game, and the cut-off opens. At the table, *P* fills in the pot "
            "and *R* raises.",
            "raise",
            "Re-raise, and make it the pot.",
            "You cannot move all-in, so a big pot has to be built street by street, starting now. Before the flop, "
            "the pot is the standard size for every raise.",
            must_be_big=True,
        ),
    ]
