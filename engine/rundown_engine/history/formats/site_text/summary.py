"""A hand's summary: the rake, and the cards and wins that only it tells."""

import re
from collections.abc import Sequence
from decimal import Decimal

from rundown_engine.errors import InvalidInputError
from rundown_engine.events import RAKE, Street
from rundown_engine.history.formats.site_text.body import Body, cards_in
from rundown_engine.history.formats.site_text.money import AMOUNT, amount
from rundown_engine.history.recorded.transcript import ZERO, Deal, InconsistentError, Reveal, Transcript, Win

_TOTAL = re.compile(rf"Total pot ({AMOUNT})")
_TAKEN = re.compile(rf"\| *([A-Za-z][A-Za-z ]{{0,20}}?) ({AMOUNT})")
_BOARD = re.compile(r"(?:FIRST )?Board \[([^]]*)\]")
_CARDS = re.compile(r"\b(showed|mucked) \[([^]]*)\]")
_WON = re.compile(rf"\b(?:won|collected) \(?({AMOUNT})")
_STREETS = {Street.FLOP: (0, 3), Street.TURN: (3, 4), Street.RIVER: (4, 5)}


def read_summary(body: Body, lines: Sequence[str]) -> None:
    transcript = body.transcript
    totals = next((line for line in lines if _TOTAL.match(line)), None)
    if totals is None:
        raise InvalidInputError("it is cut off in its summary")
    transcript.total_pot = amount(_TOTAL.findall(totals)[0])
    transcript.fees = {kind.capitalize(): amount(taken) for kind, taken in _TAKEN.findall(totals)}
    won = _seats(transcript, lines)
    _wins(transcript, won)
    if RAKE in transcript.fees:
        transcript.rake = transcript.fees.pop(RAKE)
    elif sum(won.values()) == sum(win.amount for win in transcript.wins) > 0:
        # GGPoker used to state no rake. With the wins told twice, what is left of the pot must be it.
        transcript.rake = max(ZERO, transcript.total_pot - sum(won.values()) - sum(transcript.fees.values()))
    if boards := [found[1] for line in lines if (found := _BOARD.match(line))]:
        _board(body, boards[0])


def _seats(transcript: Transcript, lines: Sequence[str]) -> dict[str, Decimal]:
    """Notes the cards that each seat's line tells, and returns what it says was won."""
    won = {}
    for seat in transcript.seats:
        start = re.compile(rf"Seat {seat.number}: *")
        told = next((line[found.end() :] for line in lines if (found := start.match(line))), "")
        if not told.startswith(seat.name):
            continue
        told = told[len(seat.name) :]
        if cards := _CARDS.search(told):
            entry = Reveal(seat.name, cards_in(cards[2]))
            if cards[1] == "showed":
                transcript.steps.append(entry)
            elif entry.cards:
                transcript.known_cards.append(entry)
        if total := sum(map(amount, _WON.findall(told)), ZERO):
            won[seat.name] = total
    return won


def _wins(transcript: Transcript, won: dict[str, Decimal]) -> None:
    """PokerStars has no "collected" line for a pot that went to the house because its winner had cashed out."""
    if not transcript.wins and not transcript.cash_outs:
        transcript.wins = [Win(name, total) for name, total in won.items()]
    for place, cash_out in enumerate(transcript.cash_outs):
        if cash_out.instead_of is None and won:
            collected = sum((win.amount for win in transcript.wins if win.name == cash_out.name), ZERO)
            kept_back = max(ZERO, won.get(cash_out.name, ZERO) - collected)
            transcript.wins += [Win(cash_out.name, kept_back)] * bool(kept_back)
            transcript.cash_outs[place] = cash_out._replace(instead_of=kept_back)


def _board(body: Body, text: str) -> None:
    board, dealt = cards_in(text), body.first_board
    shared = min(len(board), len(dealt))
    if set(board[:shared]) != set(dealt[:shared]):
        raise InconsistentError("its summary gives another board than was dealt")
    steps = body.transcript.steps
    if len(board) == 5 and len({step.name for step in steps if isinstance(step, Reveal)}) > 1:
        # Converters leave out the streets after an all-in.
        steps += [Deal(street, board[start:end]) for street, (start, end) in _STREETS.items() if start >= len(dealt)]
