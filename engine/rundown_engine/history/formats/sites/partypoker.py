"""partypoker and its skins, in the old form that ends with the wins and in the one with a summary of balances.

Every amount is the chips added, and the wins hold a bet that nobody called.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal

from rundown_engine.errors import InvalidInputError
from rundown_engine.events import Forced
from rundown_engine.games import Limit
from rundown_engine.history.currencies import CURRENCY_SIGN, currency_in
from rundown_engine.history.formats.cut_off import check_every_pot_is_paid
from rundown_engine.history.formats.game_lookup import game_described
from rundown_engine.history.formats.hand_lines import CARDS, Grammar, HandLines, Line
from rundown_engine.history.formats.hand_parts import Numbered, hand_parts, read_numbered
from rundown_engine.history.formats.site_text.money import local_amount, total_of
from rundown_engine.history.formats.text import Part, with_plain_dashes, with_plain_spaces
from rundown_engine.history.formats.times import time_in
from rundown_engine.history.origin import PayoutKind, Tourney, key_of, origin_at_site
from rundown_engine.history.record import HandRecord
from rundown_engine.history.recorded import gaps
from rundown_engine.history.recorded.rounding import with_exact_bets
from rundown_engine.history.recorded.transcript import ZERO, CashOut, Post, Transcript

SITE = "partypoker"
_NUMBER = r"History [Ff]or Game (\w+)"
_START = re.compile(r"(?P<start>\*{5} ?Hand History [Ff]or Game \w)")
_OPENING = re.compile(r"\*{5} ?Hand History [Ff]or Game (?P<number>\w{1,40}) ?\*{5}(?: \((?P<site>[\w .]{1,30})\))?")
_HEADER = re.compile(r"(?P<described>.*?\S) *- *(?P<time>(?:[^\W\d]+,? ?){2}\d\d?,? \d\d?:\d\d.*)")
_NOT_THE_GAME = re.compile(
    r"Trny.*|\S*\d[\d.,]* (?:[A-Z]{3} )?Buy-in.*|\((?:[^()]*Tournament|Buyin)[^()]*\)"
    r"|^(?:[A-Z]{1,3}\$)?[^A-Za-z]*\d\S*(?: +(?!NLH|PLO)[A-Z]{3}\b)?"
)
_TABLE = re.compile(r"Table (?P<table>.*?) *\( ?(?P<money>Real|Play) +Money ?\)(?: *-- *Seat (?P<button>\d\d?) .*)?")
_END = re.compile(r"\*\* Summary \*\*|^[^:\n]+ wins +\S* ?\d", re.MULTILINE)
_NUMBER_IN_TEXT = rf"(?:[A-Z]{{0,3}}{CURRENCY_SIGN} ?)?\d(?:[\d.,']*\d)?[KMB]?"
_AMOUNT = rf"(?P<amount>{_NUMBER_IN_TEXT})(?: ?[A-Z]{{3}}| ?{CURRENCY_SIGN}| chips?)?"
_SUM = rf" *(?:[\[(] *)?{_AMOUNT}(?: *[\])])?\.?"
_WIN = re.compile(rf"^[^:\n]+ wins(?: Lo| Hi)? *[\[(]? *(?P<amount>{_NUMBER_IN_TEXT})", re.MULTILINE)


def split(text: Iterable[str]) -> Iterator[Part]:
    return hand_parts(text, _START, _END)


def read_part(text: str) -> HandRecord:
    return read_numbered(text, _NUMBER, _read)


def check_whole(text: str, record: HandRecord) -> None:
    """Both forms end with the amounts won, and the last may have lost digits."""
    text = with_plain_spaces(text)
    if "** Summary **" in text:
        last = text.rstrip().rpartition("\n")[2]
        lacks_result = " balance " in last and not re.search(r", (?:net|lost|did|sit)", last)
        if lacks_result and ("collected" in last or "Cashout" in text):  # After a cash-out the sums cannot tell.
            raise InvalidInputError("it is cut off in its summary")
        return
    wins = list(_WIN.finditer(text))
    if wins and text[wins[-1].end() :].rstrip() in ("", ".", ",") and _lacks_its_ending(wins[-1], text):
        raise InvalidInputError("it is cut off in the amount of a win")
    check_every_pot_is_paid(record, [local_amount(win["amount"]) for win in wins])


def _lacks_its_ending(win: Line, text: str) -> bool:
    """Only the oldest hands end at an amount. They have no unit after any bet, and two decimals or none."""
    has_units = re.search(r"\d [A-Z]{3}\]", text) is not None
    return has_units or "(" in win[0] or re.search(r"[.,]\d$", win["amount"]) is not None or " side pot" in text


class _PartypokerLines(HandLines):
    def __init__(self, transcript: Transcript) -> None:
        super().__init__(transcript, _GRAMMAR, local_amount)
        self.ante_size, self.has_small_blind = ZERO, True
        self.all_in: set[str] = set()
        self.totals: dict[str, Decimal] = {}
        """What the summary says that each player put in."""

    def goes_all_in(self, name: str, line: Line) -> None:
        self.all_in.add(name)
        if line["amount"] and local_amount(line["amount"]):
            self.add_chips(name, line)

    def level(self, _: str, line: Line) -> None:
        """A later line gives the new level, where it has risen since the first."""
        self.transcript.small_blind, self.transcript.big_blind = local_amount(line["small"]), local_amount(line["big"])
        self.ante_size = local_amount(line["ante"] or "0")

    def players(self, _: str, line: Line) -> None:
        self.transcript.chair_count = int(line["chairs"] or 0)

    def no_small_blind(self, *_: object) -> None:
        self.has_small_blind = False

    def run_on(self, _: str, line: Line) -> None:
        """The Mac client leaves out a line end."""
        self.understand(line["rest"][:200].replace("is sitting out", ""))

    def finish(self, name: str, line: Line) -> None:
        self.add_payout(name, PayoutKind.PRIZE, local_amount(line["amount"] or "0"), int(line["place"]))

    def cash_out(self, name: str, line: Line) -> None:
        self.transcript.cash_outs.append(CashOut(name, local_amount(line["amount"]), None))

    def pots(self, _: str, line: Line) -> None:
        self.transcript.states_rake = True
        if rake := re.search(rf"Rake: *({_NUMBER_IN_TEXT})", line.string):
            self.transcript.rake += local_amount(rake[1])

    def balance(self, name: str, line: Line) -> None:
        transcript = self.transcript
        collected = re.search(rf"collected ({_NUMBER_IN_TEXT})", line["result"])
        if total := re.search(rf"(?:bet|lost) ({_NUMBER_IN_TEXT})", line["result"]):
            self.totals[name] = local_amount(total[1])
        if line["cashed"] and collected:
            transcript.cash_outs = [each for each in transcript.cash_outs if each.name != name]
            transcript.cash_outs.append(CashOut(name, local_amount(collected[1]), None))
        elif collected:
            transcript.wins = [win for win in transcript.wins if win.name != name]
            self.add_win(name, local_amount(collected[1]))
        if line["cards"]:
            self.show(name, line)


def _read(lines: list[Numbered]) -> HandRecord:
    texts = [line.text for line in lines]
    if not _END.search("\n".join(texts)):
        raise InvalidInputError("it is cut off before its result")
    header = next(
        (found for text in texts[1:12] if ":" in text and (found := _HEADER.match(with_plain_dashes(text)))), None
    )
    table = next((found for text in texts[1:13] if (found := _TABLE.match(text))), None)
    opening = _OPENING.match(texts[0])
    if opening is None or header is None or table is None:
        raise InvalidInputError(f"its first lines are not as {SITE} writes them")
    first_seat = next((text.rpartition("(")[2] for text in texts if re.match(r"[Ss]eat ?\d+:", text)), "")
    transcript = _heading(opening, header, table, currency_in(first_seat.partition(")")[0]))
    hand = _PartypokerLines(transcript)
    if stakes := re.search(_LEVEL, header["described"]) or re.match(_STAKES, header["described"]):
        hand.level("", stakes)
    hand.follow(lines[texts.index(table.string) + 1 :])
    if transcript.cash_outs and sum(" balance " in text for text in texts) < len({bet.name for bet in transcript.bets}):
        raise InvalidInputError("it is cut off in its summary")  # The sums cannot tell, as the house may keep a pot.
    if transcript.origin.tourney and not any(post.kind.is_live for post in transcript.posts):
        _post_unwritten(hand)
    gaps.settle_blinds(transcript)
    gaps.seat_newcomers(transcript)
    if not transcript.origin.tourney:
        _correct_stacks(hand)
    elif any(gaps.put_in(transcript, name) != total for name, total in hand.totals.items()):
        hand.transcript = with_exact_bets(transcript, hand.totals, hand.all_in)
    return hand.record(_without_stated_rake)


def _heading(opening: Line, header: Line, table: Line, currency: str) -> Transcript:
    number, described, played_at = opening["number"], header["described"], time_in(header["time"])
    words = _NOT_THE_GAME.sub("", described)
    game, limit = game_described(words if re.search(r"\b[NPF]L\b|Limit", words) else f"{words} Limit")
    tourney = None
    if re.search("Trny|Tourney|Buy-in", described):
        numbered = re.search(r"(?:Trny: ?|Tournament #)(\d+)", described) or re.search(r"\((\d+)\)", table["table"])
        cost = re.search(r"Buyin ([^()]+)|(\S*\d \w{0,4}Buy-in(?: +\+ \S+)?|\S*\d [A-Z]{3} Buy-in)", described)
        buy_in = re.sub("Buy-in", "", cost[1] or cost[2]) if cost else ""
        tourney = Tourney(numbered[1] if numbered else table["table"], total_of(buy_in), currency_in(buy_in))
    site, currency = opening["site"] or SITE, currency if table["money"] == "Real" else ""
    origin = origin_at_site(
        SITE if site.startswith("Party") else site, number, played_at, table["table"], currency, tourney
    )
    if opening["site"]:  # A tracker prints other sites' hands in this form, and gives them all one number.
        origin = replace(origin, key=key_of(site, number, header["time"], table["table"]))
    transcript = Transcript(number, game, limit, origin, ZERO, ZERO, played_at=played_at)
    transcript.button = int(table["button"]) if table["button"] else None
    transcript.states_rake, transcript.wins_hold_uncalled = False, True
    return transcript


def _post_unwritten(hand: _PartypokerLines) -> None:
    """Old tournaments give only the level. The blinds sit after the button."""
    transcript = hand.transcript
    seats = sorted(
        (seat for seat in transcript.seats if seat.stack),
        key=lambda seat: (seat.number <= (transcript.button or 0), seat),
    )
    left: dict[str, Decimal] = {
        seat.name: seat.stack - gaps.put_in(replace(transcript, steps=[]), seat.name) for seat in seats
    }
    owed = [(seat.name, Forced.ANTE, hand.ante_size) for seat in seats if not transcript.posts]
    small, big = transcript.small_blind, transcript.big_blind
    if transcript.limit is Limit.FIXED:
        small, big = small // 2, small
    blinds = [(Forced.SMALL_BLIND, small), (Forced.BIG_BLIND, big)]
    payers = seats[::-1] if len(seats) == 2 else seats
    owed += [
        (seat.name, *blind) for seat, blind in zip(payers, blinds if hand.has_small_blind else blinds[1:], strict=False)
    ]
    for name, kind, size in owed:
        if (chips := min(size, left[name])) > 0:
            left[name] -= chips
            transcript.posts.append(Post(name, kind, chips))


def _correct_stacks(hand: _PartypokerLines) -> None:
    """A seat's line may be from before a top-up, and a lost connection could put a player all-in with chips left."""
    transcript = hand.transcript
    for seat in transcript.seats:
        chips = gaps.put_in(transcript, seat.name)
        if chips > seat.stack or (chips and seat.name in hand.all_in):
            gaps.set_stack(transcript, seat.name, chips)


def _without_stated_rake(transcript: Transcript) -> Iterator[Transcript]:
    """A summary may leave out the rake, or a jackpot's fee."""
    if transcript.states_rake and not transcript.rake and not transcript.cash_outs:
        yield replace(transcript, states_rake=False)


_LEVEL = r"(?:Blinds|Stakes)(?:-Antes)?\((?P<small>[\d.,KM ]+)/(?P<big>[\d.,KM ]+)(?:-(?P<ante>[\d.,KM$ ]+))?\)"
_STAKES = rf"(?P<small>{_NUMBER_IN_TEXT})/(?P<big>{_NUMBER_IN_TEXT})(?P<ante>)"
_GRAMMAR = Grammar(
    " +",
    [
        (r"folds\.?", _PartypokerLines.fold),
        (r"checks\.?", _PartypokerLines.check),
        (f"calls{_SUM}", _PartypokerLines.call),
        (rf"(?:bets|raises){_SUM}(?: to \S+)?", _PartypokerLines.add_chips),
        (rf"is all-[Ii]n(?:{_SUM}|\.)?", _PartypokerLines.goes_all_in),
        (f"posts ante(?: of)?{_SUM}", _PartypokerLines.ante),
        (f"posts small blind{_SUM}", _PartypokerLines.small_blind),
        (rf"posts big blind(?: \+ dead)?{_SUM}", _PartypokerLines.big_blind),
        (f"(?:posts straddle|straddles){_SUM}", _PartypokerLines.straddle),
        (rf"wins(?: Lo| Hi)?{_SUM}(?: +from .*| +with .*)?", _PartypokerLines.win),
        (f"shows *{CARDS}.*", _PartypokerLines.show),
        (f"doesn't show *{CARDS}.*", _PartypokerLines.muck),
        (rf"(?P<cashed>Cashed out +)?balance (?P<result>[^[]*)(?:{CARDS}.*)?", _PartypokerLines.balance),
        (r"(?:did|could) not respond in time.*", _PartypokerLines.time_out),
        (
            r"does not show cards\.?|is sitting out\.?|has (?:left|joined) the table\.?"
            r"|shows ?\w.* for low\.",
            None,
        ),
        (r"is sitting out(?P<rest>.+)", _PartypokerLines.run_on),
        (f"Cashout Amount is{_SUM}", _PartypokerLines.cash_out),
        (r"Cash-out Premium.*|probabil.*|has been (?:re|dis)connected.*", None),
    ],
    [
        (rf"[Ss]eat ?(?P<seat>\d\d?): (?P<name>.+?) \( *{_AMOUNT} *\)(?: - .*)?", _PartypokerLines.seat),
        (r"Seat (?P<seat>\d\d?) is the button", _PartypokerLines.button),
        (r"Total number of players *: *\d+(?:/(?P<chairs>\d\d?))?", _PartypokerLines.players),
        (
            r"(?i)\*\* Dealing (?:(?P<run>first|second) )?(?P<street>flop|turn|river)[^*]* \*\*(?P<cards>.*)",
            _PartypokerLines.street,
        ),
        (
            r"\*\* .* \*\*|#Game No.*|Game #\d+ starts\.|Trny:.*|Creating (?:Main|Side) Pot.*"
            r"|Board:.*|Your time bank.*",
            None,
        ),
        (f"Dealt to (?P<name>.+?) {CARDS}", _PartypokerLines.dealt),
        (_LEVEL, _PartypokerLines.level),
        (r"(?:Main|Side) Pot[ #\d]*:.*|Rake:.*", _PartypokerLines.pots),
        (r"There is no Small Blind in this hand.*", _PartypokerLines.no_small_blind),
        (
            rf"Player (?P<name>.+?) finished in (?P<place>\d{{1,7}})(?: place)?"
            rf"(?: and received (?P<amount>{_NUMBER_IN_TEXT}))?.*",
            _PartypokerLines.finish,
        ),
        (r"[^:]+: .*", None),  # Chat.
    ],
)
