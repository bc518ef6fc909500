"""Checking that a recorded hand's wins, uncalled bets and rake add up to what the players put in."""

from collections.abc import Sequence
from operator import ge
from typing import NamedTuple

from rundown_engine.events import Award
from rundown_engine.history.recorded.ledger import Ledger
from rundown_engine.history.recorded.transcript import InconsistentError

# Shares of the pot. No site's rate is above the first, but a fee can take more of a small pot.
_USUAL_RAKE, _MOST_RAKE = 0.12, 0.25


class ChipWin(NamedTuple):
    seat: int
    amount: int
    run: int


def unstated_rake(ledger: Ledger, fees: int) -> int:
    """What the wins leave of the pot. Where no site would take that much it is 0, and the sums will not add up."""
    transcript = ledger.transcript
    if transcript.origin.tourney:
        return 0
    pot, uncalled = sum(pot.amount for pot in ledger.pots), sum(ledger.returned)
    paid = sum(ledger.chips(win.amount) for win in transcript.wins)
    won = [sum(ledger.chips(win.amount) for win in transcript.wins if win.name == name) for name in ledger.names]
    rakes = [pot - paid - fees]
    if transcript.returned:
        rakes = [pot + uncalled - sum(ledger.chips(bet.amount) for bet in transcript.returned) - paid - fees]
    elif all(map(ge, won, ledger.returned)):
        rakes.insert(0 if transcript.wins_hold_uncalled else 1, pot + uncalled - paid - fees)
    if 0 in rakes and not ledger.boards[0]:
        return 0  # No flop, no drop.
    return next((rake for most in (_USUAL_RAKE, _MOST_RAKE) for rake in rakes if 0 <= rake <= most * pot), 0)


def wins_in_chips(ledger: Ledger, house: int, pot: int) -> tuple[list[ChipWin], int]:
    """The wins, and how much of the pot they and the house leave unpaid.

    Uncalled bets are counted our way: files leave them out, leave them in the pot, or return too much.
    """
    transcript, names = ledger.transcript, ledger.names
    wins = [ChipWin(names.index(name), ledger.chips(amount), run) for name, amount, run in transcript.wins]
    returned = sum(ledger.returned)
    stated = [0] * len(names)
    for name, amount, _ in transcript.returned:
        stated[names.index(name)] += ledger.chips(amount)
    paid = sum(win.amount for win in wins)
    is_in_wins = paid + house == pot + returned or (transcript.wins_hold_uncalled and transcript.cash_outs)
    if not any(stated) and not is_in_wins:
        stated = ledger.returned
    unpaid = pot + returned - sum(stated) - paid - house
    if unpaid and not (transcript.cash_outs or transcript.hides_cash_outs):
        raise unbalanced(ledger, paid, house, unpaid)
    _check_total(ledger, {pot, pot + returned, pot + returned - sum(stated)}, house)
    for seat, (theirs, ours) in enumerate(zip(stated, ledger.returned, strict=True)):
        if theirs != ours:
            own = [win for win in wins if win.seat == seat] or [ChipWin(seat, 0, 0)]
            largest = max(own, key=lambda win: win.amount)
            own = [win for win in own if win.amount == ours - theirs][:1] or [largest]
            wins = [win for win in wins if win is not own[0]]
            wins.append(own[0]._replace(amount=own[0].amount + theirs - ours))
    sellers = {names.index(cash_out.name) for cash_out in transcript.cash_outs} if unpaid else set()
    if any(win.amount < 0 and win.seat not in sellers for win in wins):
        raise InconsistentError("a bet that nobody called goes to another player")
    return [win for win in wins if win.amount], unpaid


def unbalanced(ledger: Ledger, paid: int, house: int, unpaid: int) -> InconsistentError:
    sums = map(ledger.text, (paid + house + unpaid, paid, house))
    return InconsistentError("the players put in {}, but {} is paid out and {} raked".format(*sums))


def _check_total(ledger: Ledger, pots: set[int], house: int) -> None:
    """Trackers give the total after the rake, and some converters give one board's share of it."""
    if ledger.transcript.total_pot is not None:
        total, dropped = ledger.chips(ledger.transcript.total_pot), ledger.chips(ledger.transcript.dropped)
        if pots.isdisjoint({total, total + house, total + dropped, total - dropped, total * len(ledger.boards)}):
            raise InconsistentError(f"the pot is given as {ledger.text(total)}, but holds {ledger.text(min(pots))}")


def in_proportion(amount: int, weights: Sequence[int]) -> list[int]:
    rest = [amount * weight // max(1, sum(weights)) for weight in weights[1:]]
    return [amount - sum(rest), *rest]


def totals(awards: Sequence[Award | ChipWin], players: int) -> list[int]:
    by_seat = [0] * players
    for award in awards:
        by_seat[award.seat] += award.amount
    return by_seat
