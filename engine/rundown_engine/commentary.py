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
    PaidBesidePot,
    Posted,
    Raked,
    Returned,
    RunTwiceAgreed,
    Shown,
    Verb,
)
from rundown_engine.games import Game
from rundown_engine.naming import SECOND_PERSON, holding_name, listed, made_name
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

    def say(self, event: Event, pot_count: int = 1, board: Cards = (), other_boards: Sequence[Cards] = ()) -> str:
        """An empty string for what needs no words. Given the boards so far, a shown hand is named on each."""
        match event:
            case Posted(seat, kind, amount, all_in):
                return f"{self._does(seat, 'post')} {kind} {self.amount(amount)}{', all-in' if all_in else ''}"
            case HoleDealt(seat, cards):
                known = any(card != UNKNOWN for card in cards)
                return f"{self._does(seat, 'get')} {self.cards(sorted_for_reading(cards))}" if known else ""
            case Arranged(seat, cards, by):
                return self._arranged(seat, cards) + _SPLIT_NOTES[by]
            case Acted():
                return self._acted(event)
            case Returned(seat, amount):
                return f"{self._does(seat, 'take')} back {self.amount(amount)}, uncalled"
            case BoardDealt(street, cards, run, board_count):
                which = f", board {run + 1}:" if run or board_count > 1 else ""
                return f"{street.label}{which} {self.cards(cards)}"
            case RunTwiceAgreed(seat):
                return f"{self._does(seat, 'agree')} to run it twice"
            case Shown(seat, cards):
                name = self._holding(cards, (board, *other_boards))
                return f"{self._does(seat, 'show')} {self._hands(cards)}" + (f": {name}" if name else "")
            case Mucked(seat):
                return self._does(seat, "muck")
            case Raked(by_pot, fee):
                return f"{fee} {self.amount(sum(by_pot))}"
            case Dropped(amount):
                return f"The house adds {self.amount(amount)} to the pot"
            case CashedOut(seat, amount, instead_of):
                got = f" {self.amount(amount)} for cashing out" if amount else " nothing more, having cashed out"
                kept = f"; the house keeps {self.amount(instead_of)}" if instead_of else ""
                return self._does(seat, "get") + got + kept
            case PaidBesidePot(seat, amount, reason):
                verb, word = ("get", "from") if amount > 0 else ("pay", "for")
                return f"{self._does(seat, verb)} {self.amount(abs(amount))} {word} {reason}"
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
        if first.run or first.board_count > 1:
            prize += f", board {first.run + 1}"
        total = self.amount(sum(award.amount for award in awards))
        if len(awards) > 1:
            names = sorted((self.names[award.seat] for award in awards), key=lambda name: name != SECOND_PERSON)
            return f"{listed(names)} share {prize} ({total})"
        verb = "scoop" if first.scoop else "share" if first.shared else "win"
        return f"{self._does(first.seat, verb)} {prize} ({total})"

    def _arranged(self, seat: int, chosen: Cards) -> str:
        if UNKNOWN in chosen:
            return f"{self._does(seat, 'set')} {'two' if len(self.game.hands) == 2 else 'three'} hands"
        if len(chosen) == self.game.hole_size:
            return f"{self._does(seat, 'set')} {self._hands(chosen)}"
        return f"{self._does(seat, 'play')} {self.cards(chosen)} in {self.game.hands[0].label}"

    def _hands(self, hole: Cards) -> str:
        return " / ".join(self.cards(sorted_for_reading(hand)) for hand in self.game.hands_of(hole))

    def _holding(self, cards: Cards, boards: Sequence[Cards]) -> str:
        names = [holding_name(self.game, cards, board, run=run) for run, board in enumerate(boards)]
        if len(set(boards)) == 1:
            return names[0]
        return "; ".join(f"{name} on board {number}" for number, name in enumerate(names, 1) if name)

    def _acted(self, event: Acted) -> str:
        amount = {
            Verb.CALL: f" {self.amount(event.added)}",
            Verb.BET: f" {self.amount(event.to)}",
            Verb.RAISE: f" to {self.amount(event.to)}",
        }.get(event.verb, "")
        sentence = self._does(event.seat, event.verb) + amount
        if event.all_in:
            sentence += ", all-in"
        return f"{sentence}, out of time or away" if event.timed_out else sentence

    def _does(self, seat: int, verb: str) -> str:
        name = self.names[seat]
        return f"{name} {verb}" if name == SECOND_PERSON else f"{name} {verb}s"
