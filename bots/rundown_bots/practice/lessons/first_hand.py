"""The guided first hand: one arranged deal, and what the guide says wherever the player's choices lead."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from rundown_bots.coach.captioned_cards import CaptionedCards, captioned, five_cards
from rundown_bots.coach.explanation import Tone
from rundown_bots.practice.drills.dealing import dealt
from rundown_bots.practice.drills.problem import Paragraph, seated
from rundown_bots.practice.lessons.steps import OMAHA
from rundown_bots.practice.trainer.attempt import Attempt, deck_for
from rundown_engine.actions import Action, BettingAction, Call, Fold, Raise, Show
from rundown_engine.cards import DECK, parse_cards
from rundown_engine.dealer import dealers_action
from rundown_engine.events import Acted, Street, Verb
from rundown_engine.games import HIGH
from rundown_engine.hand import Hand
from rundown_engine.naming import high_name
from rundown_engine.view import view_of

# The player seems to have a flush on the flop and a straight on the turn, and has neither until the river's flush.
_HOLES = [parse_cards(hole) for hole in ("Kc9d7s5c", "9h8h6s5d", "AhKsQhJh")]
_BOARD = parse_cards("Kd7h2hTc4h")
_BETTOR, OWN_SEAT = 0, 2
_GENTLE_BET = 0.3
"""Of the pot."""


class Tip(NamedTuple):
    title: str
    paragraphs: Sequence[Paragraph]
    advice: str = ""
    """The line above the buttons."""
    suggests_raise: bool = False


class GuidedChoice(NamedTuple):
    text: str
    action: BettingAction


class _GentleAttempt(Attempt):
    """The opponents never raise or fold, so the player reaches the showdown, and with chips for every round."""

    def automatic_action(self, hand: Hand) -> Action | None:
        if hand.turn is None:
            return dealers_action(hand, self.deck) or (Show(hand.to_show[0]) if hand.to_show else None)
        seat = hand.turn.seat
        if seat == _BETTOR and hand.street is Street.FLOP and not hand.turn.call:
            return Raise(seat, _round_share_of_pot(hand, _GENTLE_BET))
        return None if seat == OWN_SEAT else Call(seat)


def attempt(hand: Hand | None = None) -> Attempt:
    """From the deal, or from a later moment of it."""
    record = seated(hand or dealt(OMAHA, _HOLES), OWN_SEAT)
    return _GentleAttempt(record, OWN_SEAT, deck_for(_HOLES, _BOARD, random.Random(0)), ("random",) * len(_HOLES), 0)


def _round_share_of_pot(hand: Hand, share: float) -> int:
    assert hand.turn
    to, grain = view_of(hand, hand.turn.seat).pot_fraction_to(share), hand.setup.big_blind
    return min(hand.turn.max_to or to, max(hand.turn.min_to or to, round(to / grain) * grain))


def choices(hand: Hand) -> tuple[GuidedChoice, GuidedChoice, GuidedChoice]:
    """Fold, check or call, and one size of bet or raise: the pot before the flop, and a small one after it."""
    assert hand.turn
    call, to = hand.turn.call, _round_share_of_pot(hand, _GENTLE_BET) if hand.board else hand.turn.max_to or 0
    return (
        GuidedChoice("Fold", Fold(OWN_SEAT)),
        GuidedChoice(f"Call {call:,}" if call else "Check", Call(OWN_SEAT)),
        GuidedChoice(f"{'Raise to' if call else 'Bet'} {to:,}", Raise(OWN_SEAT, to)),
    )


def tip(hand: Hand, knows_holdem: bool) -> Tip:
    """At the player's turn, or once they have folded or the hand is over."""
    if has_folded(hand):
        return _after_fold(hand)
    if hand.finished:
        return _at_showdown(hand)
    by_street = {Street.PREFLOP: _before_flop, Street.FLOP: _on_flop, Street.TURN: _on_turn, Street.RIVER: _on_river}
    return by_street[hand.street](hand, knows_holdem)


def has_folded(hand: Hand) -> bool:
    return any(isinstance(event, Acted) and event.verb is Verb.FOLD for event in hand.log)


def _hand_of(hand: Hand, seat: int = OWN_SEAT, tone: Tone = Tone.PLAIN) -> CaptionedCards:
    made = HIGH.best(hand.holes[seat], hand.board)
    assert made
    return five_cards(f"{_name(hand, seat)}: {high_name(made.strength)}", made, hand.holes[seat], tone)


def _name(hand: Hand, seat: int) -> str:
    return seated(hand, OWN_SEAT).names[seat]


def _before_flop(hand: Hand, knows_holdem: bool) -> Tip:
    if knows_holdem:
        return Tip(
            "Four cards, and two must play",
            [
                "The blinds, the streets and the ranks of hands are those of Hold’em. Two things differ.",
                "Your hand is *exactly two* of your four cards with *exactly three* of the board.",
                "And you may raise by *at most the pot*, so nobody can move all-in now.",
            ],
            "High cards that work together: raise.",
            suggests_raise=True,
        )
    return Tip(
        "These four cards are yours",
        [
            "Only you can see them. Five more will come face up in the middle: the *board*. The best five-card hand "
            "wins the *pot*, which is all the chips that are bet.",
            "Two players had to bet blind, to start the pot. Now you choose:",
            f"*Fold* gives up the hand.\n*Call* matches the highest bet, {hand.round.current_bet}.\n"
            "*Raise* makes everyone pay more to stay.",
        ],
        "An ace, king, queen and jack are the highest cards. Raise!",
        suggests_raise=True,
    )


def _on_flop(hand: Hand, knows_holdem: bool) -> Tip:
    bet = f"{_name(hand, _BETTOR)} has bet {hand.round.current_bet}."
    if knows_holdem:
        return Tip(
            "Five hearts, and no flush",
            [
                "You hold three hearts and the board has two. But only two of yours may play.",
                _hand_of(hand),
                f"So you have top pair and the nut flush draw. {bet}",
            ],
            "Call, and see the turn. A raise is good too.",
        )
    return Tip(
        "Two of yours, three of the board",
        [
            "These three cards are the *flop*. Your hand is always *exactly two* of your cards with *exactly three* of "
            "the board. The best are picked for you, and lit up.",
            _hand_of(hand),
            "Two of one rank are a *pair*. Five of one suit, a *flush*, would be far better. For that, a third heart "
            "must come on the board.",
            bet,
        ],
        "A good pair, with a chance of a flush: call.",
    )


def _on_turn(hand: Hand, knows_holdem: bool) -> Tip:
    seen = hand.holes[OWN_SEAT] + hand.board
    hearts = [card for card in DECK if card.suit == _BOARD[-1].suit and card not in seen]
    lead = "" if knows_holdem else "This fourth card is the *turn*. Five ranks in a row are a *straight*, but "
    return Tip(
        "Not a straight",
        [
            f"{lead}A-K-Q-J-10 would take three of your cards, and only two may play.",
            _hand_of(hand),
            captioned("Any of these would give you a flush", hearts, Tone.GOOD),
        ],
        "Check, and see the river for free." if knows_holdem else "Nobody has bet, so you can stay in for free: check.",
    )


def _on_river(hand: Hand, knows_holdem: bool) -> Tip:
    lead = "" if knows_holdem else "The last card, the *river*, is a heart. "
    return Tip(
        "Now it is a flush",
        [
            f"{lead}Two hearts of yours and three of the board make five.",
            _hand_of(hand, tone=Tone.GOOD),
            "It is the nuts. With four cards each, somebody often has the second-best hand, and will pay you."
            if knows_holdem
            else "With the ace, it is the best hand that anyone can have on this board. Players call that *the nuts*.",
        ],
        "Nobody can beat you. Bet, so that worse hands pay.",
        suggests_raise=True,
    )


def _at_showdown(hand: Hand) -> Tip:
    won = sum(award.amount for award in hand.awards if award.seat == OWN_SEAT)
    return Tip(
        f"You win the pot of {won:,}",
        [
            "Everyone shows all four cards, and plays the best two with three of the board. A flush beats two pair, "
            "and the higher flush wins.",
            _hand_of(hand, tone=Tone.GOOD),
            _hand_of(hand, 1),
            _hand_of(hand, 0),
        ],
        "That is a whole hand of Omaha.",
    )


def _after_fold(hand: Hand) -> Tip:
    if hand.street in (Street.PREFLOP, Street.FLOP):
        why = "That is right with poor cards, and you will do it often. These are too good to give up."
    else:
        why = "Nobody had bet, so you could have stayed in for free. Never fold when you can check."
    return Tip("You folded", ["A fold gives up the hand, and any chips that you have put in.", why])
