"""What the strategy knows of the betting. Changing any of it needs newly trained tables.

Nothing here names a table size or a stack. A spot is its prices and depths, and what each player has done so far, so
the same tables serve any seats, stacks, antes and straddles, and a real bet keeps its real size.
"""

from bisect import bisect
from math import log, sqrt
from typing import NamedTuple

from rundown_bots.strategy.menu import Menu
from rundown_engine.actions import BettingAction, Call, Raise
from rundown_engine.betting import Turn, with_item
from rundown_engine.betting_state import BettingState
from rundown_engine.games import Limit

Row = tuple[float, ...]
# A seat's record has these for the betting before the flop,
_LIMPED, _RAISED, _CALLED, _RAISE_SIZE, _ENTERED_BEHIND, _PREFLOP_LENGTH = 0, 1, 4, 7, 8, 9
# then its place at the table, and then these for this street and the two before it.
_CHECKED, _BET, _BET_SIZE, _CALLED_BET, _CALLED_SIZE, _RAISED_BET, _STREET_LENGTH = range(7)
_THIS_STREET = _PREFLOP_LENGTH + 5
_NOTHING_YET = (0.0,) * _STREET_LENGTH
_DEPTH_KNOTS = tuple(log(1 + depth) for depth in (0, 0.5, 1, 2, 4, 8, 16, 40, 100))
_LEAST_USUAL_RAISES = {Limit.POT: (0.8, 1), Limit.NO: (0.43, 0.6)}
"""An opening raise and a re-raise, as fractions of the pot."""
PREFLOP_INPUTS = 35 + 4 * (_THIS_STREET + 5)
POSTFLOP_INPUTS = PREFLOP_INPUTS + 4 * 3 * _STREET_LENGTH


class Situation(NamedTuple):
    state: BettingState
    records: tuple[Row, ...]
    """By seat."""
    last_size: float = 0
    """Of the bet or raise that stands, as a fraction of the pot."""

    @classmethod
    def start(cls, state: BettingState) -> "Situation":
        """Once the blinds are posted."""
        setup = state.setup
        count, first, largest = len(setup.stacks), setup.first_to_act, max(*setup.blinds, 1)
        records = []
        for seat, blind in enumerate(setup.blinds):
            behind = (first - 1 - seat) % count
            place = (0 < blind < largest, blind == largest, seat == count - 1, behind / 5, 2 / (1 + behind))
            records.append((0.0,) * _PREFLOP_LENGTH + place)
        situation = cls(state, tuple(records))
        return situation.on_street(state) if state.street else situation

    def after(self, turn: Turn, action: BettingAction) -> "Situation":
        return self.after_acting(turn.seat, type(action), self.state.after(turn, action))

    def after_acting(self, seat: int, kind: type[BettingAction], state: BettingState) -> "Situation":
        """`state` is the betting once the seat has acted."""
        before, size = self.state, self.last_size
        if kind is not Call and kind is not Raise:
            return Situation(state, self.records, size)
        chips, record = before.round, list(self.records[seat])
        if kind is Raise:
            to = min(state.round.current_bet, before.most_to(seat))
            size = min(4.0, max(0, to - chips.current_bet) / max(1, chips.pot + chips.price(seat)))
        paid = state.put_in[seat] > before.put_in[seat]
        if before.street:
            now = _THIS_STREET
            if kind is Raise:
                record[now + (_RAISED_BET if before.raises else _BET)] += 1
                record[now + _BET_SIZE] = sqrt(size)
            elif paid:
                record[now + _CALLED_BET] += 1
                record[now + _CALLED_SIZE] = sqrt(size)
            else:
                record[now + _CHECKED] = 1
        elif paid:
            if not any(record[:_RAISE_SIZE]):
                record[_ENTERED_BEHIND] = min(3, sum([any(other[:_RAISE_SIZE]) for other in self.records])) / 2
            if kind is Raise:
                record[_RAISED + min(2, before.raises)], record[_RAISE_SIZE] = 1, sqrt(size)
            else:
                record[_CALLED + min(2, before.raises - 1) if before.raises else _LIMPED] = 1
        return Situation(state, with_item(self.records, seat, tuple(record)), size)

    def on_street(self, state: BettingState) -> "Situation":
        """`state` is the betting at the start of the next street."""
        kept = _THIS_STREET + 2 * _STREET_LENGTH
        records = [
            record[:_THIS_STREET] + _NOTHING_YET + (record[_THIS_STREET:kept] or _NOTHING_YET * 2)
            for record in self.records
        ]
        return Situation(state, tuple(records))

    def with_usual_raises(self) -> "Situation":
        """As if no raise before the flop had been smaller than those that the strategy makes. The prices stay.

        Training met smaller ones only as slips, made with nearly any hand. People make them with their best.
        """
        state, found = self.state, self
        opening, again = _LEAST_USUAL_RAISES.get(state.round.limit, (0, 0))
        for seat, record in enumerate(self.records):
            least = again if any(record[_RAISED + 1 : _CALLED]) else opening
            if 0 < record[_RAISE_SIZE] ** 2 < least and state.most_to(seat) > state.round.bets[seat]:
                records = with_item(found.records, seat, with_item(record, _RAISE_SIZE, sqrt(least)))
                is_standing = not state.street and state.round.aggressor == seat
                found = Situation(state, records, least if is_standing else found.last_size)
        return found

    def value_unit(self, menu: Menu) -> float:
        """The chips that a value of 1 stands for: the pot, and somewhat more where the stacks are deep."""
        pot, seat = menu.pot_once_called, menu.turn.seat
        behind = max(0, self.state.most_to(seat) - menu.current_bet)
        return float(pot * (1 + behind / pot) ** 0.25)

    def inputs(self, menu: Menu) -> list[float]:
        state, turn, pot = self.state, menu.turn, menu.pot_once_called
        setup, chips, seat = state.setup, state.round, turn.seat
        blind, count = max(*setup.blinds, setup.big_blind), len(chips.live)
        rivals = [other for other in range(count) if chips.live[other] and other != seat]
        # The two who have shown the most strength are described in full, and the rest together.
        rivals.sort(
            key=lambda other: (other == chips.aggressor, other == state.leader, state.put_in[other], other),
            reverse=True,
        )
        depth = log(1 + max(0, state.most_to(seat) - chips.current_bet) / pot)
        price = state.price(seat)
        rake = setup.rake
        rake_now = min(rake.cap / pot, float(rake.percent) / 100) if rake else 0
        inputs = [
            *_depth_ramps(depth),
            *[len(rivals) > number for number in (1, 2, 3)],
            len(rivals) / 5,
            sum([chips.is_due(other) for other in rivals]) / 3,
            count == 2,
            count / 6,
            seat > max(rivals, default=0),
            3 * price,
            sqrt(2 * price),
            turn.call > 0,
            turn.can_raise,
            *[state.raises > number for number in (0, 1, 2)],
            state.leader == seat,
            state.leader is None,
            log(1 + pot / blind) / 3,
            min(1.0, chips.full_raise / pot),
            chips.limit is Limit.NO,
            chips.limit is Limit.FIXED,
            20 * rake_now,
            20 * min(rake.cap / (4 * pot), rake_now) if rake else 0,
            min(2.0, state.dead_chips / blind / 2),
            blind > setup.big_blind,
            not any(setup.blinds),
            sqrt(self.last_size),
        ]
        rows = [self._described(other, seat, pot) for other in (seat, *rivals)]
        nobody = (0.0,) * len(rows[0])
        rest = [sum(column) / 2 for column in zip(*rows[3:], strict=True)] if len(rows) > 3 else nobody
        for row in (rows[0], rows[1] if rivals else nobody, rows[2] if len(rows) > 2 else nobody, rest):
            inputs += row
        return inputs

    def _described(self, seat: int, actor: int, pot: int) -> Row:
        chips = self.state.round
        stack = chips.stacks[seat]
        now = (
            seat > actor,
            chips.is_due(seat),
            not stack,
            log(1 + stack / pot) / 3,
            2 * min(1, chips.bets[seat] / pot),
        )
        return self.records[seat] + now


def _depth_ramps(depth: float) -> list[float]:
    """As `ramps` gives them, but without numpy, which is slow for one number."""
    passed = bisect(_DEPTH_KNOTS, depth) - 1
    rows = len(_DEPTH_KNOTS) - 1
    if passed == rows:
        return [1.0] * rows
    low, high = _DEPTH_KNOTS[passed : passed + 2]
    return [1.0] * passed + [(depth - low) / (high - low)] + [0.0] * (rows - passed - 1)
