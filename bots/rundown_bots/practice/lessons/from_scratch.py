"""For somebody who has never played poker. These lessons use no word that they have not explained."""

from rundown_bots.coach.captioned_cards import CaptionedCards
from rundown_bots.practice.drills import showdown
from rundown_bots.practice.drills.problem import Number, Problem
from rundown_bots.practice.lessons.steps import (
    BUTTON_AGAINST_BLIND,
    BUTTON_OPENS,
    OMAHA,
    cards_on,
    count,
    from_drill,
    play,
    scene,
)
from rundown_engine.cards import parse_cards

HAND_RANKS = tuple(
    CaptionedCards(name, parse_cards(cards))
    for name, cards in (
        ("Straight flush", "9h8h7h6h5h"),
        ("Four of a kind", "QsQhQdQc"),
        ("Full house", "TsThTd6c6s"),
        ("Flush", "KdJd8d5d2d"),
        ("Straight", "8s7d6c5h4s"),
        ("Three of a kind", "7s7h7c"),
        ("Two pair", "JsJd5h5c"),
        ("Pair", "AhAc"),
        ("High card", "Ks"),
    )
)
"""The cards that make each kind of hand, the best first."""


def what_beats_what() -> list[Problem]:
    def who_wins(holes: str, board: str, intro: str, moral: str) -> Problem:
        return from_drill(showdown.pose(*cards_on(OMAHA, holes, board)), intro, moral)

    return [
        who_wins(
            "AsKd8c7c QsQd6h2h",
            "Kh9d4s3cJh",
            "Ranks go from 2 up to 10, then jack, queen, king, ace. Two of one rank are a *pair*. Each player uses two "
            "of their cards and three of the board.",
            "When both have a pair, the higher pair wins. Only hands that are just as good split the pot.",
        ),
        who_wins(
            "KsJc7h2d 9s9c6h2c",
            "Kh9d4s3cJh",
            "Better than one pair are *two pair*, and *three of a kind*. Find what each player has, and then find "
            "both in the list.",
            "Any three of a kind beats any two pair.",
        ),
        who_wins(
            "QsTc7h2d 9s9c6h2c",
            "Kh9d4s3cJh",
            "Five ranks in a row are a *straight*. Their suits do not matter.",
            "Your queen and ten fill the gaps in the board. A straight beats three of a kind.",
        ),
        who_wins(
            "QsTc7d2d 8h5h6c2c",
            "Kh9h4s3cJh",
            "The suits are spades, hearts, diamonds and clubs. Five cards of one suit are a *flush*, in any order.",
            "Even a flush of small cards beats a straight.",
        ),
        who_wins(
            "9s9c7d2d AhQh6c2c",
            "Kh9h4s4cJh",
            "Three of a kind and a pair together are a *full house*.",
            "A full house beats any flush. Only four of a kind and a straight flush are better, and both are rare.",
        ),
    ]


def bets_and_blinds() -> list[Problem]:
    first = scene("UTG", "AsKsQdJd")
    free = scene("BB", "Jc7d4h2s", "fold fold call call fold")
    raised = scene("BB", "KsQsJh9h", BUTTON_OPENS)
    board = f"{BUTTON_AGAINST_BLIND} KsQs8d check check 3h check check 2s"
    missed, flush = scene("BTN", "7h6h5d4c", f"{board} pot"), scene("BTN", "AsJsTh9h", f"{board} check")
    ask, big_blind = Number("How many chips does a call cost you?"), first.hand.setup.big_blind
    to_call = raised.hand.round.price(raised.seat)
    return [
        count(
            first,
            "Before the cards are dealt, two players must bet: the *small blind* (SB) and the *big blind* (BB). Their "
            "chips lie in front of them.\nTo stay in, you match the highest bet on the table. That is a *call*.",
            ask,
            big_blind,
            f"{big_blind}, the size of the big blind.",
            "The blinds sit after the *button* (BTN), the seat with the disc marked D. All three move on one seat "
            "with each hand, so everyone pays in turn.",
            f"Players often count chips in big blinds, or *bb*. Here 3 bb is {3 * big_blind} chips.",
            "UTG, MP and CO name the other seats: under the gun, middle position and cut-off.",
        ),
        play(
            free,
            "Now you are the big blind, with poor cards. Two players have called, so your bet is still the highest. "
            "You may *check*: stay in, and add nothing.",
            "call",
            "Check. It is free.",
            "Never fold when you can check: even poor cards can meet a lucky board. They are not worth more chips, "
            "though, so do not raise.",
        ),
        count(
            raised,
            f"You are the big blind again, and a player has *raised* to {raised.hand.round.current_bet}. The chips "
            "that you have already bet count towards your call.",
            ask,
            to_call,
            f"{to_call} more.",
            f"With your {big_blind}, that matches the {raised.hand.round.current_bet}. A round of betting ends when "
            "everyone has matched the highest bet or folded.",
        ),
        play(
            missed,
            "There are four rounds of betting: one before the board, and one each after the *flop* (three cards), the "
            "*turn* (the fourth) and the *river* (the last).\nThis is the river, and your opponent has bet. The pot "
            "on the table already counts that bet. Can your hand beat anything?",
            "fold",
            "Fold. You have nothing, and no card is to come.",
            missed.own_hand,
            missed.beaten_by("Kd9c"),
            "To *fold* is to give up the hand. You lose what you have put in, and no more. Good players fold most of "
            "their hands.",
        ),
        play(
            flush,
            "The same board, but you have two spades, and your opponent has checked.\nYou may check too, or *bet*. The "
            "small buttons choose how much, from *Min* up to *Pot*, which is all that is in the middle.",
            "raise",
            "Bet. Nobody can beat your flush.",
            flush.own_hand,
            "If a worse hand calls, you win more. If it folds, you take the pot without showing your cards.",
        ),
    ]
