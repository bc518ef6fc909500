"""Every term and what it means, from the first rules of poker on. Cards are written as in the coach's sentences."""

from typing import NamedTuple


class Term(NamedTuple):
    name: str
    meaning: str
    spellings: tuple[str, ...] = ()
    """Its other forms in a sentence. A plural in -s needs no mention."""
    is_linked: bool = True
    """False for words so common that links on them would bury the rest."""


_BASICS = (
    Term("Board", "The five cards that are dealt face up in the middle, for everyone to use.", is_linked=False),
    Term("Flop", "The first three cards of the board. To flop a hand is to make it with them.", is_linked=False),
    Term("Turn", "The fourth card of the board.", is_linked=False),
    Term("River", "The fifth and last card of the board.", is_linked=False),
    Term("Street", "A round of betting: before the flop, on the flop, on the turn or on the river."),
    Term("Pot", "All the chips that have been bet in this hand. The winner takes them.", is_linked=False),
    Term("Stack", "The chips that a player has left to bet.", is_linked=False),
    Term(
        "Blinds",
        "The two bets that start the pot before anyone sees a card. The player after the button puts in the small "
        "blind (SB), and the next one the big blind (BB).",
        ("small blind", "big blind"),
        is_linked=False,
    ),
    Term(
        "Button",
        "The seat with the disc marked D, or BTN. It acts last from the flop on, and moves one seat with each hand.",
        ("dealer",),
        is_linked=False,
    ),
    Term("Check", "To stay in without betting. You may only when there is nothing to call.", is_linked=False),
    Term("Bet", "To be the first to put chips in during a round. The others must match them or fold.", is_linked=False),
    Term("Call", "To match the highest bet, and so stay in the hand.", is_linked=False),
    Term("Raise", "To make the highest bet higher still. A re-raise raises a raise.", ("re-raise",), is_linked=False),
    Term("Fold", "To give up the hand, and the chips that you have put in.", is_linked=False),
    Term("All-in", "With all your chips in the pot. You stay in to the end, and bet no more."),
    Term("Showdown", "After the last round of betting, those who are still in show their cards, and the best wins."),
    Term("Suit", "Spades, hearts, diamonds or clubs. No suit beats another.", is_linked=False),
    Term("Straight", "Five ranks in a row, such as [9c 8d 7h 6s 5c]. It beats three of a kind.", is_linked=False),
    Term("Flush", "Five cards of one suit, such as [Kh Jh 8h 4h 2h]. It beats a straight.", is_linked=False),
    Term("Full house", "Three of a kind and a pair, such as [9c 9d 9h 4s 4c]. It beats a flush.", is_linked=False),
    Term("Draw", "A hand that is one card short of a straight or a flush.", is_linked=False),
    Term(
        "Hold’em",
        "The best-known poker game. Each player has two cards and may use both, one or neither with the board.",
        ("Hold'em",),
        is_linked=False,
    ),
)
_HANDS = (
    Term(
        "Nuts",
        "The best hand that anyone could hold on the board as it stands. Each Omaha player has six two-card hands or "
        "more, so in a big pot someone often has it. The second nuts is the next best.",
        ("nut", "second-nut", "third-nut"),
    ),
    Term(
        "Two and three",
        "An Omaha hand is exactly two private cards and exactly three of the board. One heart never makes a flush.",
        ("two-and-three",),
    ),
    Term(
        "Set",
        "Three of a kind from a pair in your hand. Top set uses the board’s highest card. Middle set and bottom set "
        "can be up against a higher one, with almost no way to win.",
        ("top set", "middle set", "bottom set"),
    ),
    Term("Trips", "Three of a kind from a pair on the board and one card of yours. Weaker than a set.", ("trip",)),
    Term("Quads", "Four of a kind."),
    Term(
        "Underfull",
        "A full house whose three of a kind is not the highest that the board allows. [4s 4d] on [Kh Kc 4h] is one: "
        "it loses to a king that pairs its kicker.",
    ),
    Term("Overpair", "A pair in your hand above every card of the board. In Omaha it is seldom best in a big pot."),
    Term("Underpair", "A pair in your hand below every card of the board."),
    Term("Pocket pair", "A pair among your private cards."),
    Term(
        "Top pair",
        "One of your cards pairs the board’s highest. Middle pair and bottom pair use its lower cards.",
        ("middle pair", "bottom pair"),
    ),
    Term("Top two", "Two pair with the board’s two highest cards. Bottom two uses its two lowest.", ("bottom two",)),
    Term("Kicker", "The side card that decides between two hands with the same pair or trips."),
    Term("The board plays", "In Hold’em, the five shared cards are your best hand. In Omaha that cannot happen."),
    Term(
        "Blocker",
        "A card of yours that an opponent needs for a strong hand. With the [As] on a board of three spades, nobody "
        "else has the nut flush, which makes yours a good hand to bluff with.",
        ("blocks",),
    ),
    Term("Bare", "With nothing to go with it: bare aces have no draw, and a bare ace has no second card of its suit."),
)
_DRAWS = (
    Term("Outs", "The unseen cards that complete your draw or put you ahead. Nut outs are those that make the nuts."),
    Term(
        "Wrap",
        "A straight draw with nine outs or more, from three or four cards around the board’s. [Qs Jh Td] on "
        "[9c 8d 2h] has 13 outs, and [Js Th 7d 6c] there has 20.",
    ),
    Term(
        "Open-ender",
        "A straight draw that two ranks complete, for at most eight outs. A double gutshot has as many.",
        ("open-ended", "double gutshot"),
    ),
    Term(
        "Straight draw",
        "A hand that one more card can make a straight. From the fewest outs up: a gutshot, an open-ender and a wrap.",
    ),
    Term("Gutshot", "A straight draw that one rank completes, for at most four outs."),
    Term("Flush draw", "Two cards of a suit in your hand and two on the board. Hold’em allows one and three too."),
    Term("Backdoor", "A draw that needs both the turn and the river."),
    Term("Redraw", "A draw to something better beside a hand that is already made, such as a set beside a straight."),
    Term("Drawing dead", "With no card left that can win you the pot."),
    Term("Dry board", "One that offers few draws, such as [Qd 6h 2s]. A wet board offers many.", ("dry flop",)),
    Term("Dead cards", "Cards that are known to be out of the deck, such as a hand that was folded face up."),
    Term("Freeroll", "You tie with an opponent now, and only you can improve."),
    Term(
        "Dominated",
        "Drawing to the same kind of hand as an opponent, but a lower one, so that your outs cost you chips.",
        ("dominates",),
    ),
)
_STARTING_HANDS = (
    Term(
        "Rundown",
        "Four cards in a row or nearly so, such as [Js Th 9s 8h]. It flops straights and wraps. High ones are far "
        "better than low ones, and a gap hurts least at the bottom.",
    ),
    Term(
        "Double-suited",
        "With two cards in each of two suits, so that it can make two flushes. Single-suited hands can make one, and "
        "a triple-suited hand of six cards three.",
        ("single-suited", "triple-suited"),
    ),
    Term("Rainbow", "All of different suits. A rainbow hand makes no flush, and a rainbow flop has no flush draw."),
    Term("Suited", "With two cards of one suit. Offsuit is without.", ("offsuit",), is_linked=False),
    Term("Dangler", "A card that works with none of the others, like the two in [Ks Qh Jd 2c]."),
    Term("Broadway", "A ten or higher. Also the straight from ten to ace."),
    Term("Connectors", "Cards next to each other in rank. A gap is a rank that is missing between them."),
)
_SPLIT_POTS = (
    Term(
        "Low",
        "In Hi/Lo, five different ranks of eight or lower, with the ace as one. Lows compare from the top card down, "
        "and the lowest takes half the pot. If nobody has one, the high hand takes all.",
        is_linked=False,
    ),
    Term("Wheel", "5-4-3-2-A: the best low, and a straight for high."),
    Term("Scoop", "To win the whole of a pot that is played in halves.", ("scooped",)),
    Term(
        "Quartered",
        "Sharing one half of the pot and losing the other, which leaves you a quarter. Heads-up that is half of what "
        "you put in. It happens most with the nut low and no high.",
    ),
    Term(
        "Counterfeited",
        "The board pairs one of your low cards, so that your low gets worse or is gone. A backup guards against it.",
        ("counterfeit",),
    ),
    Term("Backup", "In Hi/Lo, a third low card, which keeps your low when the board pairs one of the other two."),
    Term("SOHE", "Six cards, split before the betting into a Hold’em hand and an Omaha hand. Each plays for half."),
)
_BETTING = (
    Term("Pot-limit", "The largest raise is the size of the pot once you have called. To pot is to bet that much."),
    Term(
        "Open",
        "To make the first raise before the flop. You are first in when nobody has called or raised before you.",
        is_linked=False,
    ),
    Term("Limp", "To just call the big blind.", ("limper",)),
    Term(
        "3-bet",
        "The first re-raise before the flop. The next is a 4-bet. 3B in a player’s figures.",
        ("4-bet", "three-bet", "four-bet"),
    ),
    Term(
        "Continuation bet",
        "A bet on the flop by the last player to raise before it. CB in a player’s figures.",
        ("c-bet",),
    ),
    Term("Check-raise", "To check, and then raise when someone bets.", ("check-raised",)),
    Term(
        "Value bet",
        "A bet that wants a call from worse hands. It is thin when only a little over half of the calls are worse.",
        ("thin value", "for value"),
    ),
    Term("Bluff", "A bet that wants better hands to fold. A semi-bluff has a draw to fall back on.", ("semi-bluff",)),
    Term("Slow play", "To check or call with a very strong hand, so as to hide it."),
    Term("Bluff-catcher", "A hand that beats every bluff and no value bet."),
    Term(
        "Position",
        "Your place in the order of play. In position you act last after the flop. Six seats are UTG (under the gun, "
        "first to act), MP (middle), CO (cut-off), BTN (button), SB and BB (the blinds). A fuller table adds LJ "
        "(lojack) and HJ (hijack) before the cut-off.",
        ("under the gun", "cut-off"),
    ),
    Term("Heads-up", "With two players."),
    Term("Multiway", "With three or more players in the pot."),
    Term("Ante", "Chips that everyone puts in before the deal, and that count toward no bet.", is_linked=False),
    Term("Straddle", "A third blind of two big blinds, whose player acts last before the flop."),
    Term("Bomb pot", "A hand in which everyone antes and the betting starts on the flop."),
    Term("Double board", "Two boards, each for half the pot."),
    Term("Run it twice", "After an all-in, to deal the rest of the board two times, each for half the pot."),
    Term("Side pot", "The chips that an all-in player could not match, and so cannot win."),
    Term("Muck", "To give up a hand without showing it."),
    Term("Rake", "The house’s cut of a pot. It makes close calls before the flop into folds."),
    Term("Buy-in", "The chips that you sit down with, or what a tournament costs. To rebuy is to pay it again."),
    Term("Time bank", "Spare seconds that run once your clock for a decision is used up."),
    Term("In the money", "Among the places of a tournament that win a prize."),
    Term("Bubble", "The stage of a tournament at which the next player out is the last to win nothing."),
    Term(
        "ICM",
        "The independent chip model, which turns tournament stacks into shares of the prizes. Chips lost cost more "
        "than chips won gain, so close all-ins become folds.",
    ),
)
_FIGURES = (
    Term("Equity", "Your share of the pot on average, if all the cards were dealt with no more betting."),
    Term(
        "Pot odds",
        "The equity that a call needs: the call, divided by the pot once you have called. A pot-sized bet asks for a "
        "third, and half the pot for a quarter.",
        ("a call needs", "price"),
    ),
    Term("Implied odds", "What a draw stands to win on later streets when it hits. Only nut draws can count on them."),
    Term(
        "Stack to pot",
        "The smaller stack, divided by the pot; also SPR. Near 1, a good pair is enough to go all-in. Above 10 it "
        "takes the nuts or a huge draw.",
        ("SPR",),
    ),
    Term(
        "Range", "All the hands that a player could have, each as likely as their actions make it.", ("likely hands",)
    ),
    Term(
        "Balanced play",
        "A strategy that gives no opponent an easy way to beat it. It sometimes mixes: the same hand takes two plays, "
        "each part of the time, and then both are right.",
        ("balanced strategy",),
    ),
    Term(
        "Solve",
        "Working out the balanced play for one spot, with its own board, ranges and bet sizes.",
        ("solver",),
    ),
    Term(
        "Exploitability",
        "How much a perfect opponent could still win from a solve’s strategy, as a share of the pot.",
    ),
    Term("Lock", "To fix how one player acts in a solve, and so find the best answer to that play.", is_linked=False),
    Term("Bucket", "Hands of about the same strength, which a solve plays alike on later streets to save time."),
    Term(
        "Trained tables",
        "The balanced play that Rundown learnt ahead of time by playing itself. It answers for any spot at once, less "
        "exactly than a solve.",
    ),
    Term(
        "Against them",
        "The coach’s second view: what a play is worth against these very opponents, going by the decisions that "
        "they were seen to make. A play that is best in either view is never a mistake.",
        ("decisions seen", "against this opposition"),
    ),
    Term(
        "Worth",
        "What a play wins on average from this moment on, so a fold is 0; also expected value or EV. The figure "
        "after ± is its standard error: two plays within about twice that cannot be told apart.",
        is_linked=False,
    ),
    Term(
        "Grades",
        "Best and fine are right. Inaccuracy, mistake and blunder give up ever more, measured against the pot.",
        is_linked=False,
    ),
    Term(
        "bb",
        "Big blinds: at blinds of 5-10, 3 bb is 30 chips. bb/100 is the big blinds won in 100 hands.",
        is_linked=False,
    ),
    Term("All-in adjusted", "Results with each all-in counted at its equity, whichever cards then came."),
    Term("VPIP", "How often a player chooses to put chips in before the flop. VP at the table."),
    Term("PFR", "How often a player raises before the flop. PF at the table."),
    Term(
        "Aggression", "How much a player bets and raises after the flop, rather than calls. AG at the table.", (), False
    ),
    Term("WTSD", "How often a player who sees the flop goes to showdown, or SD. WS is how often they then win."),
    Term("Leak", "A mistake that you make again and again."),
)

TERMS = {
    term.name: term
    for term in sorted(
        (*_BASICS, *_HANDS, *_DRAWS, *_STARTING_HANDS, *_SPLIT_POTS, *_BETTING, *_FIGURES),
        key=lambda term: term.name.casefold(),
    )
}
