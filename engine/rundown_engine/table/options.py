"""The house options for more action: straddles, bomb pots, double boards and running it twice (H1 to H4)."""

from dataclasses import dataclass, replace
from enum import StrEnum

from rundown_engine.errors import InvalidInputError
from rundown_engine.games import Game
from rundown_engine.hand_setup import Straddler

BOMB_ANTES_IN_BIG_BLINDS = range(1, 11)


class When(StrEnum):
    NEVER = "never"
    ASK = "ask"
    ALWAYS = "always"


class BombPots(StrEnum):
    NEVER = "never"
    EACH_ORBIT = "each orbit"
    EVERY_HAND = "every hand"


class DoubleBoard(StrEnum):
    NEVER = "never"
    IN_BOMB_POTS = "in bomb pots"
    EVERY_HAND = "every hand"


class Offer(StrEnum):
    """A yes-or-no question that the table puts to players, who answer with a `Reply`."""

    STRADDLE = "straddle"
    RUN_IT_TWICE = "run it twice"


@dataclass(frozen=True, slots=True)
class ActionOptions:
    """All are off unless chosen.

    >>> ActionOptions(straddle=When.ASK, bomb_pots=BombPots.EACH_ORBIT, double_board=DoubleBoard.IN_BOMB_POTS).labels
    ['Optional straddle', 'Double-board bomb pot each orbit']
    """

    straddle: When = When.NEVER
    straddler: Straddler = Straddler.UNDER_THE_GUN
    bomb_pots: BombPots = BombPots.NEVER
    bomb_ante: int = 2
    """In big blinds. It takes the place of the table's usual ante."""
    double_board: DoubleBoard = DoubleBoard.NEVER
    run_it_twice: When = When.NEVER

    def __post_init__(self) -> None:
        # Plain strings, as from a script or a combo box, become the members that they name.
        kinds = {"straddle": When, "straddler": Straddler, "bomb_pots": BombPots, "double_board": DoubleBoard}
        for name, kind in (kinds | {"run_it_twice": When}).items():
            if (value := getattr(self, name)) not in list(kind):
                raise InvalidInputError(f"{name.replace('_', ' ')} is one of {', '.join(kind)}; not {value!r}")
            object.__setattr__(self, name, kind(value))
        if self.bomb_ante not in BOMB_ANTES_IN_BIG_BLINDS:
            raise InvalidInputError(f"a bomb pot's ante is 1 to {BOMB_ANTES_IN_BIG_BLINDS[-1]} big blinds (H2)")
        if self.double_board is DoubleBoard.IN_BOMB_POTS and self.bomb_pots is BombPots.NEVER:
            raise InvalidInputError("a double board in bomb pots needs bomb pots (H3)")

    def for_game(self, game: Game) -> "ActionOptions":
        """X6: a game with boards of its own has no double board, and is not run twice."""
        return self if game.boards == 1 else replace(self, double_board=DoubleBoard.NEVER, run_it_twice=When.NEVER)

    def boards(self, *, bomb_pot: bool) -> int:
        doubled = self.double_board is DoubleBoard.EVERY_HAND or (bomb_pot and self.double_board != DoubleBoard.NEVER)
        return 2 if doubled else 1

    @property
    def labels(self) -> list[str]:
        """A few words for each option that is on."""
        labels = []
        if self.straddle is not When.NEVER:
            kind = "button straddle" if self.straddler is Straddler.BUTTON else "straddle"
            labels.append(f"{'Optional' if self.straddle is When.ASK else 'Compulsory'} {kind}")
        if self.bomb_pots is not BombPots.NEVER:
            kind = "Double-board bomb pot" if self.double_board is DoubleBoard.IN_BOMB_POTS else "Bomb pot"
            labels.append(f"{kind} {self.bomb_pots}")
        if self.double_board is DoubleBoard.EVERY_HAND:
            labels.append("Double board")
        if self.run_it_twice is not When.NEVER:
            labels.append("Run it twice if all agree" if self.run_it_twice is When.ASK else "Always run it twice")
        return labels
