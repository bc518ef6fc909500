"""Which card is in which place while the player arranges, and what a click or a drop does to that."""

from rundown_engine.cards import UNKNOWN, Card, Cards
from rundown_engine.games import Game


class Placing:
    """`placed` is in the order of a `Split`, with `UNKNOWN` in the empty places.

    The cards that are not placed are loose. In SOHE the four that stay loose are the Omaha hand.
    """

    def __init__(self, game: Game, placed: Cards = ()) -> None:
        self._size = game.cards_chosen
        every_hand = map(self._places_of, [(half.first_card, half.last_card) for half in game.hands])
        self.hands = [places for places in every_hand if places]
        """The places of each hand that the player fills."""
        self.placed = self._padded(placed)
        self.active = 0
        """The hand that a clicked card goes to."""
        self._earlier: list[tuple[Cards, int]] = []
        self._move_on()

    def _places_of(self, span: tuple[int, int | None]) -> range:
        return range(self._size)[span[0] : span[1]]

    def _padded(self, placed: Cards) -> Cards:
        return (*placed, *[UNKNOWN] * self._size)[: self._size]

    @property
    def is_whole(self) -> bool:
        return UNKNOWN not in self.placed

    @property
    def count(self) -> int:
        return self._size - self.placed.count(UNKNOWN)

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def hand_of(self, card: Card) -> int | None:
        holding = (number for number, places in enumerate(self.hands) if card in [self.placed[at] for at in places])
        return next(holding, None)

    def gap_in(self, hand: int) -> int | None:
        return next((place for place in self.hands[hand] if self.placed[place] == UNKNOWN), None)

    def set(self, placed: Cards) -> None:
        if (placed := self._padded(placed)) != self.placed:
            self._earlier.append((self.placed, self.active))
            self.placed = placed
            self._move_on()

    def undo(self) -> None:
        if self._earlier:
            self.placed, self.active = self._earlier.pop()

    def put(self, card: Card, place: int) -> None:
        """A card that is already there goes to where this one came from."""
        placed = [self.placed[place] if each == card else each for each in self.placed]
        placed[place] = card
        self.set(tuple(placed))

    def take_back(self, card: Card) -> None:
        hand = self.hand_of(card)
        self.set(tuple([UNKNOWN if each == card else each for each in self.placed]))
        self.active = self.active if hand is None else hand

    def click(self, card: Card, loose: Cards) -> None:
        """A loose card goes to the active hand, and a placed one comes back. Two clicks on different hands swap."""
        hand, gap = self.hand_of(card), self.gap_in(self.active)
        if hand is None and gap is None:  # A third card for SOHE's pair takes the place of the one picked first.
            self.set((*self.placed[1:], card))
        elif hand is None and gap is not None:
            self.put(card, gap)
        elif gap is not None and hand != self.active and len(loose) == 1:
            swapped = [loose[0] if each == card else each for each in self.placed]
            swapped[gap] = card
            self.set(tuple(swapped))
        else:
            self.take_back(card)

    def step(self, by: int) -> None:
        """Make the next hand with a gap the active one, upwards or downwards."""
        order = [(self.active + by * distance) % len(self.hands) for distance in range(1, len(self.hands) + 1)]
        self.active = next((hand for hand in order if self.gap_in(hand) is not None), self.active)

    def _move_on(self) -> None:
        if not self.count:
            self.active = 0
        elif self.gap_in(self.active) is None:
            self.step(1)
