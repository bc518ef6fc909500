"""Checking that a recorded hand's money adds up, and giving each win its pot, half and board."""

from collections.abc import Sequence
from dataclasses import replace
from operator import add, ge
from typing import NamedTuple

from rundown_engine import showdown
from rundown_engine.events import RAKE, Award, CashedOut, Event, Mucked, PaidBesidePot, Pot, Raked
from rundown_engine.games import HIGH
from rundown_engine.hand_setup import Setup
from rundown_engine.history.recorded.ledger import Ledger
from rundown_engine.history.recorded.transcript import InconsistentError

# Shares of the pot. No site's rate is above the first, but a fee can take more of a small pot.
_USUAL_RAKE, _MOST_RAKE = 0.12, 0.25


class Take(NamedTuple):
    seat: int
    amount: int
    run: int


class Sale(NamedTuple):
    """A cash-out in chips."""

    seat: int
    amount: int
    instead_of: int | None


class Payment(NamedTuple):
    events: list[Event]
    gains: list[int]
    gains_by_the_rules: list[int]


def pay(ledger: Ledger, setup: Setup) -> Payment:
    transcript = ledger.transcript
    fees = {kind: ledger.chips(fee) for kind, fee in transcript.fees.items()}
    rake = ledger.chips(transcript.rake) if transcript.states_rake else _unstated_rake(ledger, sum(fees.values()))
    taken = {RAKE: rake} | fees
    house = sum(taken.values())
    splash = 0 if transcript.wins_hold_drop else ledger.chips(transcript.dropped)
    amounts = [pot.amount for pot in ledger.pots]
    amounts[0] -= splash
    takes, unpaid = _takes(ledger, house, sum(amounts))
    hands = _hands_shown(ledger, setup)
    sales = [
        Sale(ledger.names.index(name), ledger.chips(amount), None if instead_of is None else ledger.chips(instead_of))
        for name, amount, instead_of in transcript.cash_outs
    ]
    if unpaid:
        due = _by_the_rules(ledger, setup, hands, amounts, _in_proportion(house, amounts))
        takes, sales = _with_pots_sold(ledger, takes, sales, _totals(due, len(ledger.names)), unpaid, house)
    _check_showdown(ledger, {take.seat for take in takes})
    expected = _by_the_rules(ledger, setup, hands, amounts, _in_proportion(house, amounts))
    awards = _matched(expected, takes) or _as_listed(ledger, setup, takes)
    by_pot = [amount - sum(award.amount for award in awards if award.pot == pot) for pot, amount in enumerate(amounts)]
    if expected and min(by_pot) >= 0:
        expected = _by_the_rules(ledger, setup, hands, amounts, by_pot)  # The site decides which pot is raked.

    events: list[Event] = []
    by_pot[0] -= house - taken[RAKE]
    if any(by_pot):
        events.append(Raked(tuple(by_pot)))
    sides = (0,) * (len(amounts) - 1)
    events += [Raked((fee, *sides), kind) for kind, fee in taken.items() if fee and kind != RAKE]
    won, count = _totals(awards, len(ledger.names)), len(ledger.names)
    if splash:
        awards, expected = _with_splash(awards, splash), _with_splash(expected, splash)
    events += awards
    beside = [0] * count
    for seat, amount, instead_of in sales:
        given_up = won[seat] + beside[seat] if instead_of is None else instead_of
        events.append(CashedOut(seat, amount, given_up))
        beside[seat] += amount - given_up
    for name, sum_, reason in transcript.side_payments:
        events.append(PaidBesidePot(ledger.names.index(name), ledger.chips(sum_), reason))
        beside[ledger.names.index(name)] += ledger.chips(sum_)
    gains = list(map(add, _totals(awards, count), beside))
    return Payment(events, gains, list(map(add, _totals(expected or awards, count), beside)))


def _with_splash(awards: Sequence[Award], splash: int) -> list[Award]:
    """The winners of the main pot share it as they share that pot."""
    main_pot = min((award.pot for award in awards), default=0)
    shares = iter(_in_proportion(splash, [award.amount for award in awards if award.pot == main_pot]))
    return [replace(each, amount=each.amount + next(shares)) if each.pot == main_pot else each for each in awards]


def _with_pots_sold(
    ledger: Ledger, takes: list[Take], sales: list[Sale], due: list[int], unpaid: int, house: int
) -> tuple[list[Take], list[Sale]]:
    """The house keeps the pots of players who cashed out, so no line pays them. `due` is what the cards give each."""
    won = _totals(takes, len(due))
    sellers = {sale.seat for sale in sales if sale.instead_of is None}
    if ledger.transcript.hides_cash_outs and any(due) and ledger.ran_out:
        # Wins may be off by the odd chips, and by which of several pots was raked.
        slack = len(takes) + (house if len(ledger.pots) > 1 else 0)
        off = {seat: abs(won[seat] - due[seat]) for seat in ledger.shown if won[seat] and seat not in sellers}
        hidden = [seat for seat in off if off[seat] > slack]
        if all(won[seat] <= sum(due) for seat in hidden):
            sales = sales + [Sale(seat, won[seat], None) for seat in hidden]
            sellers.update(hidden)
    kept = unpaid + sum(won[seat] for seat in sellers)
    winners = [seat for seat in sellers if due[seat]] if any(due) else [seat for seat in sellers if won[seat] <= 0]
    if kept < 0 or bool(kept) != bool(winners) or (len(winners) > 1 and not any(due)):
        raise _unbalanced(ledger, sum(won), house, unpaid)
    shares = zip(winners, _in_proportion(kept, [due[seat] for seat in winners]), strict=False)
    return [take for take in takes if take.seat not in sellers] + [Take(*share, 0) for share in shares], sales


def _unstated_rake(ledger: Ledger, fees: int) -> int:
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


def _takes(ledger: Ledger, house: int, pot: int) -> tuple[list[Take], int]:
    """The wins, and how much of the pot they and the house leave unpaid.

    Uncalled bets are counted our way: files leave them out, leave them in the pot, or return too much.
    """
    transcript, names = ledger.transcript, ledger.names
    takes = [Take(names.index(name), ledger.chips(amount), run) for name, amount, run in transcript.wins]
    returned = sum(ledger.returned)
    stated = [0] * len(names)
    for name, amount, _ in transcript.returned:
        stated[names.index(name)] += ledger.chips(amount)
    paid = sum(take.amount for take in takes)
    is_in_wins = paid + house == pot + returned or (transcript.wins_hold_uncalled and transcript.cash_outs)
    if not any(stated) and not is_in_wins:
        stated = ledger.returned
    unpaid = pot + returned - sum(stated) - paid - house
    if unpaid and not (transcript.cash_outs or transcript.hides_cash_outs):
        raise _unbalanced(ledger, paid, house, unpaid)
    _check_total(ledger, {pot, pot + returned, pot + returned - sum(stated)}, house)
    for seat, (theirs, ours) in enumerate(zip(stated, ledger.returned, strict=True)):
        if theirs != ours:
            own = [take for take in takes if take.seat == seat] or [Take(seat, 0, 0)]
            largest = max(own, key=lambda take: take.amount)
            own = [take for take in own if take.amount == ours - theirs][:1] or [largest]
            takes = [take for take in takes if take is not own[0]]
            takes.append(own[0]._replace(amount=own[0].amount + theirs - ours))
    sellers = {names.index(cash_out.name) for cash_out in transcript.cash_outs} if unpaid else set()
    if any(take.amount < 0 and take.seat not in sellers for take in takes):
        raise InconsistentError("a bet that nobody called goes to another player")
    return [take for take in takes if take.amount], unpaid


def _unbalanced(ledger: Ledger, paid: int, house: int, unpaid: int) -> InconsistentError:
    sums = map(ledger.text, (paid + house + unpaid, paid, house))
    return InconsistentError("the players put in {}, but {} is paid out and {} raked".format(*sums))


def _check_total(ledger: Ledger, pots: set[int], house: int) -> None:
    """Trackers give the total after the rake, and some converters give one board's share of it."""
    if ledger.transcript.total_pot is not None:
        total, dropped = ledger.chips(ledger.transcript.total_pot), ledger.chips(ledger.transcript.dropped)
        if pots.isdisjoint({total, total + house, total + dropped, total - dropped, total * len(ledger.boards)}):
            raise InconsistentError(f"the pot is given as {ledger.text(total)}, but holds {ledger.text(min(pots))}")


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


def _in_proportion(amount: int, weights: Sequence[int]) -> list[int]:
    rest = [amount * weight // max(1, sum(weights)) for weight in weights[1:]]
    return [amount - sum(rest), *rest]


def _totals(awards: Sequence[Award | Take], players: int) -> list[int]:
    return [sum(award.amount for award in awards if award.seat == seat) for seat in range(players)]


def _hands_shown(ledger: Ledger, setup: Setup) -> dict[int, showdown.Holding] | None:
    """None where several are shown, but the board is not whole."""
    if len(ledger.shown) > 1 and any(len(board) != 5 for board in ledger.boards):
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


def _matched(expected: Sequence[Award], takes: Sequence[Take]) -> list[Award]:
    """Our awards with the site's amounts. Empty where the site pays other players."""
    seats = {take.seat for take in takes}
    if seats != {award.seat for award in expected if award.amount}:
        return []
    amounts: dict[int, int] = {}
    for seat in seats:
        places = [place for place, award in enumerate(expected) if award.seat == seat]
        places.sort(key=lambda place: -expected[place].amount)
        paid = sorted((take.amount for take in takes if take.seat == seat), reverse=True)
        if len(paid) != len(places):
            paid = _in_proportion(sum(paid), [expected[place].amount for place in places])
        amounts |= dict(zip(places, paid, strict=True))
    return [replace(award, amount=amounts[place]) for place, award in enumerate(expected) if amounts.get(place)]


def _as_listed(ledger: Ledger, setup: Setup, takes: Sequence[Take]) -> list[Award]:
    """Each win comes from the last pot that its player is in, and that has not run dry."""
    left = [pot.amount for pot in ledger.pots]
    boards = len(ledger.boards) if sum(ledger.live) > 1 else 1
    awards = []
    for seat, amount, run in takes:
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
