"""Cash-outs. The house pays an all-in player a fixed sum and keeps what their cards win, so no line pays that pot."""

from typing import NamedTuple

from rundown_engine.history.recorded.ledger import Ledger
from rundown_engine.history.recorded.sums import ChipWin, in_proportion, totals, unbalanced


class ChipCashOut(NamedTuple):
    seat: int
    amount: int
    instead_of: int | None
    """As in `CashOut`."""


def stated_cash_outs(ledger: Ledger) -> list[ChipCashOut]:
    return [
        ChipCashOut(
            ledger.names.index(name), ledger.chips(amount), None if given_up is None else ledger.chips(given_up)
        )
        for name, amount, given_up in ledger.transcript.cash_outs
    ]


def with_kept_pots(
    ledger: Ledger, wins: list[ChipWin], due: list[int], unpaid: int, house: int
) -> tuple[list[ChipWin], list[ChipCashOut]]:
    """Gives the `unpaid` part of the pot to those who cashed out, and takes it from them again in their cash-outs.

    `due` is what each seat wins by the cards, and all zeros where the cards are not known.
    """
    won, cash_outs = totals(wins, len(due)), stated_cash_outs(ledger)
    cash_outs += _written_as_wins(ledger, won, due, house, {each.seat for each in cash_outs})
    paid = {each.seat: each.amount for each in cash_outs if each.instead_of is None}
    # A line that pays such a player is the cash-out over again, unless its amount shows it to be another pot.
    other_pots = {seat: won[seat] if 0 < won[seat] != amount else 0 for seat, amount in paid.items()}
    kept = unpaid + sum(won[seat] - other_pots[seat] for seat in paid)
    owed = {seat: due[seat] - other_pots[seat] for seat in paid if due[seat] > other_pots[seat] or not any(due)}
    if kept < 0 or (kept and not owed) or (len(owed) > 1 and not any(due)):
        raise unbalanced(ledger, sum(won), house, unpaid)
    shares = dict(zip(owed, in_proportion(kept, list(owed.values())), strict=False))
    wins = [win for win in wins if other_pots.get(win.seat) != 0]
    wins += [ChipWin(seat, share, 0) for seat, share in shares.items() if share]
    return wins, [
        each._replace(instead_of=shares.get(each.seat, 0)) if each.instead_of is None else each for each in cash_outs
    ]


def _written_as_wins(ledger: Ledger, won: list[int], due: list[int], house: int, stated: set[int]) -> list[ChipCashOut]:
    """After an all-in, a win that the cards do not give is a cash-out, at a site that writes them so."""
    if not (ledger.transcript.hides_cash_outs and ledger.ran_out and any(due)):
        return []
    # Wins may be off by the odd chips, and by which of several pots was raked.
    slack = len(won) + (house if len(ledger.pots) > 1 else 0)
    return [
        ChipCashOut(seat, won[seat], None)
        for seat in ledger.shown
        if seat not in stated and 0 < won[seat] <= sum(due) and abs(won[seat] - due[seat]) > slack
    ]
