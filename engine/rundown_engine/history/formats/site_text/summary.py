"""A hand's summary: the rake, and the cards and wins that only it tells."""

import re
from collections.abc import Sequence
from decimal import Decimal

from rundown_engine.errors import InvalidInputError
from rundown_engine.events import RAKE
from rundown_engine.history.formats.hand_lines import cards_in
from rundown_engine.history.formats.site_text.body import PokerStarsLines
from rundown_engine.history.formats.site_text.money import AMOUNT, amount
from rundown_engine.history.origin import COINPOKER
from rundown_engine.history.recorded.replay import RAKE_WORKED_OUT
from rundown_engine.history.recorded.transcript import ZERO, CashOut, Reveal, Transcript, Win

_TOTAL = re.compile(rf"Total [Pp]ot:? ({AMOUNT})")
_TAKEN = re.compile(rf"\| *(?!(?:Main|Side) pot|STP)([A-Za-z][A-Za-z ]{{0,20}}?):? ({AMOUNT})")
_BOARD = re.compile(r"(?:FIRST )?Board:? \[(?P<cards>[^]]*)\]")
_CARDS = re.compile(r"\b(showed|mucked) \[([^]]*)\]")
_CASHED_OUT = re.compile(rf"cashed out for ({AMOUNT})")
_WON = re.compile(rf"\b(?:won|collected) \(?({AMOUNT})")


def read_summary(body: PokerStarsLines, lines: Sequence[str]) -> None:
    transcript = body.transcript
    totals = next((found for line in lines if (found := _TOTAL.match(line))), None)
    if totals:
        transcript.total_pot = amount(totals[1])
        transcript.fees = {kind.capitalize(): amount(taken) for kind, taken in _TAKEN.findall(totals.string)}
    elif not any(line.startswith("Seat ") for line in lines):
        raise InvalidInputError("it is cut off in its summary")
    won = _seats(transcript, lines)
    if not transcript.wins and not transcript.cash_outs:
        transcript.wins = [Win(name, total) for name, total in won.items()]
    _note_kept_pots(transcript, won)
    paid = sum((win.amount for win in transcript.wins), ZERO)
    if RAKE in transcript.fees:
        transcript.rake = transcript.fees.pop(RAKE)
    elif transcript.total_pot and sum(won.values()) == paid > 0:
        # GGPoker used to state no rake. With the wins told twice, what is left of the pot must be it.
        transcript.rake = max(ZERO, transcript.total_pot - paid - sum(transcript.fees.values()))
        if transcript.rake:
            transcript.remarks.append(RAKE_WORKED_OUT)
    else:
        transcript.states_rake = False
    if board := board_line(lines):
        body.summary_board("", board)


def board_line(lines: Sequence[str]) -> re.Match[str] | None:
    return next(filter(None, map(_BOARD.match, lines)), None)


def _seats(transcript: Transcript, lines: Sequence[str]) -> dict[str, Decimal]:
    """Notes the cards that each seat's line tells, and returns what it says was won."""
    won = {}
    by_start = {start: rest.lstrip() for start, _, rest in (line.partition(":") for line in reversed(lines))}
    for seat in transcript.seats:
        told = by_start.get(f"Seat {seat.number}", "")
        if not told.startswith(seat.name):
            continue
        told = told[len(seat.name) :]
        if "folded" in told and "[" not in told:
            continue
        if cards := _CARDS.search(told):
            entry = Reveal(seat.name, cards_in(cards[2]))
            if cards[1] == "showed":
                transcript.steps.append(entry)
            elif entry.cards:
                transcript.known_cards.append(entry)
        if (sold := _CASHED_OUT.search(told)) and all(each.name != seat.name for each in transcript.cash_outs):
            transcript.cash_outs.append(CashOut(seat.name, amount(sold[1]), None))
        if total := sum(map(amount, _WON.findall(told)), ZERO):
            won[seat.name] = total
    return won


def _note_kept_pots(transcript: Transcript, won: dict[str, Decimal]) -> None:
    """PokerStars has no "collected" line for a pot that went to the house because its winner had cashed out."""
    for place, cash_out in enumerate(transcript.cash_outs):
        if cash_out.instead_of is None and won and transcript.origin.site != COINPOKER:
            collected = sum((win.amount for win in transcript.wins if win.name == cash_out.name), ZERO)
            kept_back = max(ZERO, won.get(cash_out.name, ZERO) - collected)
            if kept_back:
                transcript.wins.append(Win(cash_out.name, kept_back))
            transcript.cash_outs[place] = cash_out._replace(instead_of=kept_back)
