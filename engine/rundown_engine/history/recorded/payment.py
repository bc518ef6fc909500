"""Paying a recorded hand as the site did, with each win given its pot, half and board."""

from collections.abc import Sequence
from dataclasses import replace
from operator import add
from typing import NamedTuple

from rundown_engine import showdown
from rundown_engine.events import Award, CashedOut, Event, Mucked, PaidBesidePot, Pot, Raked
from rundown_engine.games import HIGH
from rundown_engine.hand_setup import Setup
from rundown_engine.history.recorded.cash_outs import ChipCashOut, stated_cash_outs, with_kept_pots
from rundown_engine.history.recorded.ledger import Ledger
from rundown_engine.history.recorded.sums import ChipWin, in_proportion, totals, unstated_rake, wins_in_chips
from rundown_engine.history.recorded.transcript import InconsistentError


class Payment(NamedTuple):
    events: list[Event]
    gains: list[int]
    gains_by_the_rules: list[int]


def pay(ledger: Ledger, setup: Setup) -> Payment:
    transcript, players = ledger.transcript, len(ledger.names)
    fees = {kind: ledger.chips(fee) for kind, fee in transcript.fees.items() if fee}
    rake = ledger.chips(transcript.rake) if transcript.states_rake else unstated_rake(ledger, sum(fees.values()))
    house = rake + sum(fees.values())
    splash = 0 if transcript.wins_hold_drop else ledger.chips(transcript.dropped)
    amounts = [pot.amount for pot in ledger.pots]
    amounts[0] -= splash
    wins, unpaid = wins_in_chips(ledger, house, sum(amounts))
    hands, even_rake = _hands_shown(ledger, setup), in_proportion(house, amounts)
    cash_outs = stated_cash_outs(ledger)
    if unpaid:
        due = totals(_by_the_rules(ledger, setup, hands, amounts, even_rake), players)
        wins, cash_outs = with_kept_pots(ledger, wins, due, unpaid, house)
    _check_showdown(ledger, {win.seat for win in wins})
    expected = _by_the_rules(ledger, setup, hands, amounts, even_rake)
    awards = _matched(expected, wins) or _as_listed(ledger, setup, wins)
    by_pot = [amount - sum(award.amount for award in awards if award.pot == pot) for pot, amount in enumerate(amounts)]
    if expected and by_pot != even_rake and min(by_pot) >= 0:  # The site decides which pot pays the rake.
        expected = _by_the_rules(ledger, setup, hands, amounts, by_pot)

    events: list[Event] = []
    by_pot[0] -= house - rake
    if any(by_pot):
        events.append(Raked(tuple(by_pot)))
    events += [Raked((fee, *[0] * (len(amounts) - 1)), kind) for kind, fee in fees.items()]
    later_events, beside = _beside_the_pot(ledger, cash_outs, totals(awards, players))
    if splash:
        awards, expected = _with_splash(awards, splash), _with_splash(expected, splash)
    gains, by_the_rules = (list(map(add, totals(each, players), beside)) for each in (awards, expected or awards))
    return Payment([*events, *awards, *later_events], gains, by_the_rules)


def _beside_the_pot(ledger: Ledger, cash_outs: list[ChipCashOut], won: list[int]) -> tuple[list[Event], list[int]]:
    """Cash-outs and side payments, and what they come to for each seat."""
    events: list[Event] = []
    changes = [0] * len(won)
    for seat, amount, instead_of in cash_outs:
        given_up = won[seat] + changes[seat] if instead_of is None else instead_of
        events.append(CashedOut(seat, amount, given_up))
        changes[seat] += amount - given_up
    for payment in ledger.transcript.side_payments:
        seat, amount = ledger.names.index(payment.name), ledger.chips(payment.amount)
        events.append(PaidBesidePot(seat, amount, payment.reason))
        changes[seat] += amount
    return events, changes


def _with_splash(awards: Sequence[Award], splash: int) -> list[Award]:
    """The winners of the main pot share it as they share that pot."""
    main_pot = min((award.pot for award in awards), default=0)
    shares = iter(in_proportion(splash, [award.amount for award in awards if award.pot == main_pot]))
    return [replace(each, amount=each.amount + next(shares)) if each.pot == main_pot else each for each in awards]


def _check_showdown(ledger: Ledger, winners: set[int]) -> None:
    if folded := [seat for seat in winners if not ledger.live[seat]]:
        raise InconsistentError(f"{ledger.names[folded[0]]} wins after folding")
    if not winners and any(pot.amount for pot in ledger.pots):  # A lone big blind takes its chips back.
        raise InconsistentError("nobody wins the pot")
    live = [seat for seat, is_live in enumerate(ledger.live) if is_live]
    if len(live) > 1 and any(len(board) < 5 for board in ledger.boards):
        losers = [seat for seat in live if seat not in winners]
        if len(winners) > 1 or any(seat in ledger.shown or not ledger.stacks[seat] for seat in losers):
            raise InconsistentError("it has a showdown but not a whole board")
        for seat in losers:
            ledger.fold_unasked(seat)
    elif len(live) > 1:
        mucked = {event.seat for event in ledger.log if isinstance(event, Mucked)}
        ledger.log = [event for event in ledger.log if not (isinstance(event, Mucked) and event.seat in winners)]
        ledger.log += [Mucked(seat) for seat in live if seat not in {*ledger.shown, *mucked, *winners}]


def _hands_shown(ledger: Ledger, setup: Setup) -> dict[int, showdown.Holding] | None:
    """None where several are shown but the board is not whole, or one is shown and there is no board."""
    cards_needed = 5 if len(ledger.shown) > 1 else 3
    if ledger.shown and any(len(board) < cards_needed for board in ledger.boards):
        return None
    return {
        seat: tuple(half.best(ledger.holes[seat], board) for board in ledger.boards for half in setup.game.halves)
        for seat in ledger.shown
    }


def _by_the_rules(
    ledger: Ledger, setup: Setup, hands: dict[int, showdown.Holding] | None, amounts: list[int], rake: list[int]
) -> list[Award]:
    """Empty where the hands that decide a pot are not known."""
    if hands is None:
        return []
    winners = {win.name for win in ledger.transcript.wins}
    pots = []
    for pot, amount in zip(ledger.pots, amounts, strict=True):
        live = [seat for seat in pot.seats if ledger.live[seat]]
        seats = [seat for seat in live if seat in ledger.shown or ledger.names[seat] in winners] or live
        if not seats or (len(seats) > 1 and not set(seats) <= set(ledger.shown)):
            return []
        pots.append(Pot(amount, tuple(seats)))
    return showdown.settle(setup, pots, ledger.pots, rake, hands, len(ledger.boards))


def _matched(expected: Sequence[Award], wins: Sequence[ChipWin]) -> list[Award]:
    """Our awards with the site's amounts. Empty where the site pays other players."""
    seats = {win.seat for win in wins}
    if seats != {award.seat for award in expected if award.amount}:
        return []
    amounts: dict[int, int] = {}
    for seat in seats:
        places = [place for place, award in enumerate(expected) if award.seat == seat]
        places.sort(key=lambda place: -expected[place].amount)
        paid = sorted((win.amount for win in wins if win.seat == seat), reverse=True)
        if len(paid) != len(places):
            paid = in_proportion(sum(paid), [expected[place].amount for place in places])
        amounts |= dict(zip(places, paid, strict=True))
    return [replace(award, amount=amounts[place]) for place, award in enumerate(expected) if amounts.get(place)]


def _as_listed(ledger: Ledger, setup: Setup, wins: Sequence[ChipWin]) -> list[Award]:
    """Each win comes from the last pot that its player is in, and that has not run dry."""
    left = [pot.amount for pot in ledger.pots]
    boards = len(ledger.boards) if sum(ledger.live) > 1 else 1
    awards = []
    for seat, amount, run in wins:
        run = min(run, boards - 1)
        pots = [index for index, pot in enumerate(ledger.pots) if seat in pot.seats and left[index] >= amount]
        pot = max(pots, default=0)
        left[pot] -= amount
        one_half = seat in ledger.shown and len(setup.game.halves) == 1
        made = setup.game.halves[0].best(ledger.holes[seat], ledger.boards[run]) if one_half else None
        awards.append(
            Award(pot, setup.game.halves[0] if made else HIGH, seat, amount, made, run=run, board_count=boards)
        )
    return sorted(awards, key=lambda award: (award.run, -award.pot))
