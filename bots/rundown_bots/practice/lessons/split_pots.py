"""The games whose pots are played in halves."""

from rundown_bots.practice.drills import showdown, splitting
from rundown_bots.practice.drills.problem import Number, Problem
from rundown_bots.practice.lessons.steps import BUTTON_AGAINST_BLIND, cards_on, count, from_drill, play, scene
from rundown_engine.cards import parse_cards
from rundown_engine.games import GAMES

_HI_LO, _SOHE = GAMES["omaha8"], GAMES["sohe"]


def scoop_and_quarter() -> list[Problem]:
    streets = f"{BUTTON_AGAINST_BLIND} 4d7cKh pot call 8s pot call Qd pot call show show"
    quartered = scene("BTN", "As2hJc9c", streets, game=_HI_LO.name, others={"BB": "Ad2cKsKc"})
    pot = sum(award.amount for award in quartered.hand.awards)
    back = sum(award.amount for award in quartered.hand.awards if award.seat == quartered.seat)
    paid = back - quartered.hand.nets[quartered.seat]
    before_showdown = scene("BTN", "As2hJc9c", streets.removesuffix(" show show"), game=_HI_LO.name)
    return [
        from_drill(
            showdown.pose(*cards_on(_HI_LO, "As2s5dKd QhQc4h3c", "Qs7s6d8s9c")),
            "In Hi/Lo, half the pot goes to the best low: five different ranks of eight or lower, with the ace as "
            "one. It is two and three again, and you may use another two cards than for high.",
            "Winning both halves is a scoop, and the aim of the game. Half of a heads-up pot only gives you your own "
            "chips back.",
        ),
        from_drill(
            showdown.pose(*cards_on(_HI_LO, "As2sKdKh Ad3d4cJc", "5c7h8dKs2h")),
            "Ace-two was the nut low until the river. Read the lows from the top card down.",
            "The two on the board counterfeited yours. A third low card is the backup that saves you from that.",
        ),
        count(
            before_showdown,
            f"You called all the way with the nut low and no high, for {paid:,} chips. The big blind is about to "
            f"show [Ad 2c Ks Kc]: the same low, and a set. The pot is {pot:,}.",
            Number("How many chips do you get back?"),
            back,
            f"{back:,}. You are quartered.",
            f"You held the nuts and lost {paid - back:,} chips. Ace-two is the most played holding in the game, so a "
            "low with no high is often shared. Do not build a big pot with it.",
            within=2,
        ),
        play(
            scene("UTG", "As2s3dKd", game=_HI_LO.name),
            "So choose hands that can win both ways. You are first to act.",
            "raise",
            "Raise. This hand is built to scoop.",
            "It draws to the nut low with a backup, and has a suited ace and a king for the high.",
        ),
        play(
            scene("UTG", "9s8s7d6c", game=_HI_LO.name),
            "A fine rundown in Omaha. But this is Hi/Lo.",
            "fold",
            "Fold. Middle cards play for half at best.",
            "Its lows are the worst there are, and most boards that give it a straight give someone else a low.",
        ),
    ]


def splitting_in_sohe() -> list[Problem]:
    def split(hole: str, intro: str, moral: str) -> Problem:
        return from_drill(splitting.pose(_SOHE, parse_cards(hole), seed=0), intro, moral)

    return [
        from_drill(
            showdown.pose(*cards_on(_SOHE, "AhQcJhTs9s8d KsKd7h6h5c4c", "Kh9h2h3h8c")),
            "SOHE is Hold’em and Omaha at once, on one board. Your first two cards are a Hold’em hand, and the other "
            "four an Omaha hand. Each plays for half the pot, by its own rule.",
            "One heart makes a flush in the Hold’em half, and nothing in the Omaha half.",
        ),
        split(
            "AsAhJdTd9c8c",
            "You split your six cards before any betting, and for good. Click two for Hold’em. Sometimes they fall "
            "apart by themselves.",
            "A big pair is a monster in Hold’em and ordinary in Omaha. With connected cards it is the reverse.",
        ),
        split(
            "AsKs8d8c7h6h",
            "Here there is a choice: a strong ace, or a middling pair.",
            "Judge a split by both halves. Whatever goes to Hold’em, look at what it leaves behind.",
        ),
        split(
            "KsKhQsQh7d2c",
            "Two big pairs. Together they would make a fine Omaha hand, and leave seven-two.",
            "Do not give a half away. Good Hold’em hands are much further ahead than good Omaha hands, so that half "
            "usually gets the best pair.",
        ),
    ]
