"""The nuts, draws to them, and the cards that keep them from others."""

from rundown_bots.coach.captioned_cards import captioned
from rundown_bots.coach.explanation import Tone
from rundown_bots.practice.drills import outs
from rundown_bots.practice.drills.problem import Number, Problem
from rundown_bots.practice.lessons.steps import (
    BUTTON_AGAINST_BLIND,
    OMAHA,
    Scene,
    cards_on,
    choose,
    count,
    equity_guess,
    from_drill,
    holding,
    play,
    scene,
)
from rundown_engine.cards import parse_cards
from rundown_engine.games import HIGH

_STRAIGHT_OUTS = Number("How many cards give you a straight?", 24, "outs")


def _strongest(at: Scene, pairs: list[str]) -> int:
    """The place of the best of these two-card hands."""
    made = [HIGH.best(parse_cards(pair), at.hand.board) for pair in pairs]
    return made.index(max(each for each in made if each))


def nut_draws() -> list[Problem]:
    river = scene("BTN", "KhKd6c5c", f"{BUTTON_AGAINST_BLIND} Ks9s4d check 50 call 7c check 120 call 8h check")
    small_draw = scene("BTN", "7s6s6d5d", "fold pot call call fold fold KsJs2h pot call")
    crushed = small_draw.share_against("KhKd9c8c", "AsQsTh9h")
    nut_draw = scene("BTN", "AsQsJdTd", f"{BUTTON_AGAINST_BLIND} Ks9s2h 50")
    return [
        choose(
            river,
            "The nuts are the best hand that the board allows. On every street, name them before you look at your "
            "own cards. You flopped top set, and the river has given you a straight.",
            "Which two cards are the nuts now?",
            ("K-K", "6-5", "10-6", "J-10"),
            _strongest(river, ["KhKd", "6c5c", "Td6d", "JdTd"]),
            "Jack-ten. Your straight is only the third best.",
            river.beaten_by("JdTd", "The nuts"),
            river.beaten_by("Td6d", "Second"),
            river.own_hand,
            "You had the nuts on the flop, and they changed. In Omaha, a player who wants to play for all the chips "
            "has the best straight.",
        ),
        equity_guess(
            "8s7s6d5d AsQsKdJh",
            "Ks9s2h",
            "So it matters what you draw to. You have a flush draw, but look at the other hand.",
            "Your flush draw is dominated. Each spade that gives you a flush gives your opponent a higher one.",
        ),
        from_drill(
            outs.pose(*cards_on(OMAHA, "AsQs7d7c KhKd4c4h", "Ks9s2d3h")),
            "Your outs are the unseen cards that put you ahead. Even the nut flush draw has fewer than it seems, when "
            "a set is out. Count with care.",
            "A set has a redraw: any card that pairs the board beats your flush.",
        ),
        play(
            small_draw,
            "Three players saw the flop. The raiser bets the pot, the cut-off calls, and you have a small flush draw.",
            "fold",
            "Fold. You may be drawing dead.",
            holding("A set of kings", "KhKd9c8c", Tone.BAD),
            holding("A higher flush draw", "AsQsTh9h", Tone.BAD),
            f"Against these two you have {crushed:.0%}, and the call needs "
            f"{small_draw.price:.0%}. When you do hit, only a better flush will put in more chips.",
        ),
        play(
            nut_draw,
            "Now you have the nut flush draw and straight draws, and the big blind bets into you.",
            "call raise",
            "Never fold this. Calling and raising are both good.",
            nut_draw.against("top set", "KhKd6c5c"),
            nut_draw.against("top two", "Kh9d6c5c"),
            "Draw to the nuts, and let others draw to second best.",
        ),
    ]


def wraps() -> list[Problem]:
    flop = f"{BUTTON_AGAINST_BLIND} 9c8d2h"
    plain, above, below, around = (
        scene("BTN", hole, f"{flop} check") for hole in ("JsTh4s4d", "AsQsJhTd", "Ks7s6h5d", "JsTh7s6h")
    )
    facing = scene("BTN", "AsQsJhTd", f"{flop} pot")
    return [
        count(
            plain,
            "Start with a plain straight draw: your jack and ten, with the board’s nine and eight. Find the ranks that "
            "complete it. Each has four cards.",
            _STRAIGHT_OUTS,
            plain.straight_draw.outs,
            f"{plain.straight_draw.outs} outs: the queens and the sevens.",
            *plain.straight_outs,
            "That is the best straight draw in Hold’em, and a weak one in Omaha.",
        ),
        count(
            above,
            "Add a queen. Now three of your cards lie next to the board’s, and any two of them may play. Go through "
            "the ranks one by one, and leave out the cards that you hold.",
            _STRAIGHT_OUTS,
            above.straight_draw.outs,
            f"{above.straight_draw.outs} outs. This is a wrap.",
            *above.straight_outs,
            f"Any seven, ten, jack or queen does it, and all {above.straight_draw.nut_outs} make the nuts.",
        ),
        count(
            below,
            "The same shape from below also has outs in four ranks. This time count only those after which nobody "
            "can have a higher straight.",
            Number("How many cards give you the nut straight?", 24, "outs"),
            below.straight_draw.nut_outs,
            f"Only {below.straight_draw.nut_outs} of its {below.straight_draw.outs} outs make the nuts: the fives.",
            *below.straight_outs,
            f"Against the wrap from above, it has {below.share_against('AhQdJhTd'):.0%}. Cards above the board make "
            "good wraps, and cards below it make expensive ones.",
        ),
        count(
            around,
            "Two cards above the board and two below it make the biggest wrap of four cards.",
            _STRAIGHT_OUTS,
            around.straight_draw.outs,
            f"{around.straight_draw.outs} outs, and {around.straight_draw.nut_outs} of them to the nuts.",
            *around.straight_outs,
            f"With no pair at all, it has {around.share_against('AsAdKc3c'):.0%} against bare aces.",
        ),
        play(
            facing,
            "You have the nut wrap again, and the big blind bets the pot.",
            "call raise",
            "Go on, with a call or a raise.",
            facing.against("top two", "9s8sKh3d"),
            f"A call needs {facing.price:.0%}. "
            "Take more care where the flop has a flush draw that you lack: some of your outs then make a flush too.",
        ),
    ]


def blockers() -> list[Problem]:
    flush_board = f"{BUTTON_AGAINST_BLIND} Ks9s4d check 50 call 7c check pot call 2s check"
    straight_board = scene("BTN", "JsJh4s3h", f"{BUTTON_AGAINST_BLIND} 9c8d7h check")
    jacks, tens = straight_board.unseen("J"), straight_board.unseen("T")
    jack_tens = len(jacks) * len(tens)
    lone_ace = scene("BTN", "AsQdJhTd", f"{BUTTON_AGAINST_BLIND} Ks9s4s check")
    no_spade = scene("BB", "9d8d7h6c", f"{BUTTON_AGAINST_BLIND} Ks9s4s check pot")
    blocker = holding("The nut flush needs your blocker", "As", Tone.GOOD)
    return [
        choose(
            lone_ace,
            "A blocker is a card of yours that an opponent would need. You have the [As] and no other spade.",
            "Who can have the nut flush?",
            ("You", "The big blind", "Nobody"),
            2,
            "Nobody, and only you know it.",
            blocker,
            lone_ace.beaten_by("QsJs", "The best that is left"),
            "You have no flush, but you hold the card that the best one needs. Whatever flush the big blind has, "
            "they must fear yours.",
        ),
        play(
            scene("BTN", "AsQdJhTd", flush_board),
            "This time you bet a wrap twice and missed. The river brings a third spade, and you have ace high.",
            "raise",
            "Bet, and bet big. This is the hand to bluff with.",
            blocker,
            "A check almost never wins. A bet tells the same story as the nut flush, and cannot run into it.",
            "Save it for players who can fold. Against one who calls with any flush, a blocker is worth nothing.",
            must_be_big=True,
        ),
        count(
            straight_board,
            f"Pairs block straights. Jack-ten is the nuts here, and a full deck holds {4 * 4} ways to make it. But "
            "you have two of the jacks.",
            Number("How many jack-tens are left?", 16),
            jack_tens,
            f"{jack_tens}: two jacks, each with four tens.",
            holding("Your blockers", "JsJh", Tone.GOOD),
            captioned("The jacks that are left", jacks),
            captioned("The tens", tens),
            "The nuts are about half as likely as usual. On a straight board, this is the hand to bluff with.",
        ),
        play(
            no_spade,
            "The flush board again, from the big blind. You have middle pair and no spade, and face a pot-sized bet.",
            "fold",
            "Fold. You have no hand, no draw and no blocker.",
            captioned("Any two of these make a flush", no_spade.unseen(suit="s"), Tone.BAD),
            "With no spade in your hand, every flush is still out there. Bluffs need a reason, and so do calls.",
        ),
    ]
