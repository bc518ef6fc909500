"""Three-Board Omaha: arranging, and betting with a board locked up."""

from rundown_bots.practice.drills import arranging
from rundown_bots.practice.drills.problem import Problem
from rundown_bots.practice.lessons.steps import Scene, from_drill, play
from rundown_engine.cards import parse_cards
from rundown_engine.games import GAMES

_GAME = GAMES["omaha3b"]


def _arrange(hole: str, flops: str, intro: str, moral: str) -> Problem:
    problem = arranging.pose(_GAME, parse_cards(hole), tuple(map(parse_cards, flops.split())), seed=0)
    return from_drill(problem, intro, moral)


def _scene(hands: str, flops: str, betting: str) -> Scene:
    hand = arranging.on_the_flops(_GAME, parse_cards(hands), tuple(map(parse_cards, flops.split())))
    return Scene(hand.play(f"{hands.replace(' ', '')} {betting}"), seat=1)


def three_boards() -> list[Problem]:
    return [
        _arrange(
            "AsAhKsKhQsQh7s6s9h8h5c4c",
            "Ad7c2s Kd8c3h Qc9d4h",
            "You have twelve cards and there are three flops. Give each board four cards, for good. Each is then an "
            "Omaha hand that plays for a third of the pot. Start with what fits each flop best.",
            "Your opponent picks from twelve cards too, so sets and nut draws are everyday hands here, and two pair "
            "is seldom enough.",
        ),
        _arrange(
            "KsKdAhAcQdJdTs9s6h5h3c2c",
            "KhKc4s As8d2d Jh7c6c",
            "Four kings have the first board locked up. What do they need beside them?",
            "Nothing: give them the two cards that the other boards miss least. A board cannot be won twice, so "
            "every useful card belongs where it can still change the result.",
        ),
        _arrange(
            "AhKhQsQdJsTs9c8c5d4d3s2c",
            "Qh7h2h QcJd4s 7s6d5c",
            "Your queens make a set on the first board and on the second. They can play on only one.",
            "Do not fill the boards one after another. Ask what each board would be left with: the first has a flush "
            "without the queens.",
        ),
        play(
            _scene("KsKd3c2c AsQs9h8h JdTd7d6d", "KhKc4h Ts7s2h 9d8c3d", "check"),
            "You cannot lose the first board, and you have big draws on the other two. It is checked to you.",
            "raise",
            "Bet. You are freerolling.",
            "A third of the pot is yours whatever comes, so a called bet risks little. Win one draw and you take two "
            "thirds, and win both and you scoop.",
        ),
        play(
            _scene("Ks9h4c3c JsTh6h2c 8h7h5s3s", "Kd9d2d JdTc8c Ad8s7c", "pot"),
            "Two pair on every board, and your opponent bets the pot.",
            "fold",
            "Fold. Three fair hands are how you get scooped.",
            "Against twelve cards, each of these is behind more often than not, and none draws to the nuts. To go on "
            "you want one board that you can count on.",
        ),
    ]
