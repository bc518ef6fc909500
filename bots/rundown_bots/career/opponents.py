"""What has passed between the player and each character, as it is stored."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from rundown_bots.play.cast import BOTS
from rundown_engine.documents import DocumentKind

LONGEST_NOTE = 2000


@dataclass(frozen=True, slots=True)
class Opponent:
    hands: int = 0
    """The hands that both were dealt into, outside duplicate matches."""
    won_bb: float = 0
    """The big blinds that the player has won from this opponent."""
    memory: str = field(default="", repr=False)
    """What they have seen of the player's play, in the form of `Player.notes`."""
    impression: str = ""
    """The strongest tendency in `memory`, in words."""
    note: str = ""
    colour: str = ""
    is_style_shown: bool = False


@dataclass(frozen=True, slots=True)
class Opponents:
    by_name: dict[str, Opponent] = field(default_factory=dict)

    def of(self, name: str) -> Opponent:
        return self.by_name.get(name, Opponent())

    def changed(self, changes: Mapping[str, Mapping[str, Any]]) -> "Opponents":
        """`changes` has new values of fields, by the opponent's name."""
        return Opponents(self.by_name | {name: replace(self.of(name), **fields) for name, fields in changes.items()})

    def after_hand(self, names: Sequence[str], nets_bb: Sequence[float], own_seat: int) -> "Opponents":
        won = won_from_each(nets_bb, own_seat)
        return self.changed(
            {
                name: {"hands": self.of(name).hands + 1, "won_bb": round(self.of(name).won_bb + won[seat], 2)}
                for seat, name in enumerate(names)
                if seat != own_seat
            }
        )

    def without_extras(self) -> "Opponents":
        """The namesakes who fill a large tournament are forgotten after it, unless the player has marked them."""
        return Opponents(
            {name: each for name, each in self.by_name.items() if name in BOTS or each.note or each.colour}
        )


def won_from_each(nets: Sequence[float], own_seat: int) -> list[float]:
    """By seat. A win comes from the losers, and a loss goes to the winners, each by their share.

    >>> won_from_each([30, -10, -50, 30], 0), won_from_each([30, -10, -50, 30], 2)
    ([0, 5.0, 25.0, 0], [-25.0, 0, 0, -25.0])
    """
    own = nets[own_seat]
    other_side = sum(net for net in nets if net * own < 0)
    return [own * net / other_side if net * own < 0 else 0 for net in nets]


OPPONENTS = DocumentKind("opponents", 1, Opponents)
