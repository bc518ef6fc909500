"""A hand's events as sentences, for the command line, the hand log and the table's read-out (P6)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rundown_engine.actions import SplitBy
from rundown_engine.cards import UNKNOWN, Cards, cards_text, sorted_for_reading
from rundown_engine.events import (
    Acted,
    Arranged,
    Award,
    BoardDealt,
    CashedOut,
    Collected,
    Dropped,
    Event,
    HoleDealt,
    Mucked,
    Posted,
    Raked,
    Returned,
    Shown,
    Verb,
)
from rundown_engine.games import Game
from rundown_engine.naming import SECOND_PERSON, holding_name, made_name
from rundown_engine.pots import pot_name

_SPLIT_NOTES = {
    SplitBy.CHOICE: "",
    SplitBy.PICKED: " (picked, out of time)",
    SplitBy.DEFAULT: " (by default, as dealt)",
}


@dataclass(frozen=True, slots=True)
class Commentator:
    game: Game
    names: Sequence[str]
    amount: Callable[[int], str] = "{:,}".format
    cards: Callable[[Cards], str] = lambda cards: cards_text(cards, " ")

    def say(self, event: Event, pot_count: int = 1, board: Cards = ()) -> str:
        """An empty string for what needs no words. Given the board so far, a shown hand is named."""
        match event:
            case Posted(seat, kind, amount, all_in):
                return f"{self._does(seat, 'post')} {kind} {self.amount(amount)}" + ", all-in" * all_in
            case HoleDealt(seat, cards):
                known = any(card != UNKNOWN for card in cards)
                return f"{self._does(seat, 'get')} {self.cards(sorted_for_reading(cards))}" if known else ""
            case Arranged(seat, pair, by):
                if UNKNOWN in pair:
                    return f"{self._does(seat, 'set')} two hands{_SPLIT_NOTES[by]}"
                return f"{self._does(seat, 'play')} {self.cards(pair)} in Hold’em{_SPLIT_NOTES[by]}"
            case Acted():
                return self._acted(event)
            case Returned(seat, amount):
                return f"{self._does(seat, 'take')} back {self.amount(amount)}, uncalled"
            case BoardDealt(street, cards, run):
                return f"{street.label}{f', board {run + 1}:' * bool(run)} {self.cards(cards)}"
            case Shown(seat, cards):
                hands = (half.cards_of(cards) for half in self.game.halves) if self.game.is_arranged else [cards]
                shown = " / ".join(self.cards(sorted_for_reading(hand)) for hand in hands)
                name = holding_name(self.game, cards, board)
                return f"{self._does(seat, 'show')} {shown}" + f": {name}" * bool(name)
            case Mucked(seat):
                return self._does(seat, "muck")
            case Raked(by_pot, fee):
                return f"{fee} {self.amount(sum(by_pot))}"
            case Dropped(amount):
                return f"The house adds {self.amount(amount)} to the pot"
            case CashedOut(seat, amount, instead_of):
                got = f" {self.amount(amount)} for cashing out" if amount else " nothing more, having cashed out"
                return self._does(seat, "get") + got + f"; the house keeps {self.amount(instead_of)}" * bool(instead_of)
            case Award():
                with_hand = (
                    f": {made_name(event.half, event.made)}, {self.cards(event.made.cards)}" if event.made else ""
                )
                return self.headline([event], pot_count) + with_hand
            case Collected():
                return ""

    def headline(self, awards: Sequence[Award], pot_count: int) -> str:
        """Who takes one half of one pot, such as `Mina scoops the main pot, high (240)`."""
        first = awards[0]
        prize = pot_name(first.pot, pot_count)
        if not prize[-1].isdigit():
            prize = f"the {prize}"
        if first.made and len(self.game.halves) > 1:
            prize += f", {first.half.label}"
        if first.run:
            prize += f", board {first.run + 1}"
        total = self.amount(sum(award.amount for award in awards))
        if len(awards) > 1:
            names = [self.names[award.seat] for award in awards]
            return f"{', '.join(names[:-1])} and {names[-1]} share {prize} ({total})"
        verb = "scoop" if first.scoop else "share" if first.shared else "win"
        return f"{self._does(first.seat, verb)} {prize} ({total})"

    def _acted(self, event: Acted) -> str:
        amount = {
            Verb.CALL: f" {self.amount(event.added)}",
            Verb.BET: f" {self.amount(event.to)}",
            Verb.RAISE: f" to {self.amount(event.to)}",
        }.get(event.verb, "")
        return (
            self._does(event.seat, event.verb) + amount + ", all-in" * event.all_in + ", out of time" * event.timed_out
        )

    def _does(self, seat: int, verb: str) -> str:
        name = self.names[seat]
        return f"{name} {verb}" + "s" * (name != SECOND_PERSON)
