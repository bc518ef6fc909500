"""The lines between a hand's first line and its summary."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from decimal import Decimal

from rundown_engine.cards import Cards, parse_cards
from rundown_engine.events import Forced, Street, Verb
from rundown_engine.games import Limit
from rundown_engine.history.formats.site_text.money import AMOUNT, amount, currency_in
from rundown_engine.history.origin import GGPOKER, Payout, PayoutKind
from rundown_engine.history.recorded.transcript import (
    ZERO,
    Bet,
    CashOut,
    Deal,
    InconsistentError,
    Post,
    Reveal,
    Seated,
    Transcript,
    Win,
)

RUNS = ("FIRST", "SECOND", "THIRD")

_POSTS = {
    "posts the ante": Forced.ANTE,
    "posts ante": Forced.ANTE,
    "posts bomb pot": Forced.ANTE,
    "posts small blind": Forced.SMALL_BLIND,
    "posts big blind": Forced.BIG_BLIND,
    "posts small & big blinds": Forced.BIG_BLIND,
    "posts missed blind": Forced.DEAD_BLIND,
    "posts dead blind": Forced.DEAD_BLIND,
    "posts straddle": Forced.STRADDLE,
    "posts the straddle": Forced.STRADDLE,
    "straddle": Forced.STRADDLE,
}
_CHAT = re.compile(r'.* said, ".*"')
_MORE = r"(?: and .*| \(.*\))?"
_CARDS = r"\[(?P<cards>[^]]*)\]"
_NAME = "(?P<name>.+?)"
_SUM = f"(?P<amount>{AMOUNT})"

Line = re.Match[str]


def cards_in(text: str) -> Cards:
    """Converters write an unknown card as `X` or `**`."""
    return parse_cards(re.sub(r"(?<!\S)(?:[Xx]{1,2}|[*_]{1,2})(?!\S)", "??", text))


class Body:
    def __init__(self, transcript: Transcript) -> None:
        self.transcript = transcript
        self.late_small_blinds: list[int] = []
        """The places among the posts of small blinds that came after the big blind."""
        self.first_board: Cards = ()
        self._payouts: list[Payout] = []
        self._timed_out = ""
        self._run = 0

    def read(self, lines: Iterable[str]) -> None:
        """Lines that tell nothing about cards or chips are passed over. If one did, the sums will not add up."""
        for line in lines:
            if line.endswith('"') and _CHAT.fullmatch(line):
                continue
            for hint, pattern, handle in _LINES:
                if hint in line and (found := pattern.fullmatch(line)):
                    handle(self, found)
                    break
        transcript = self.transcript
        if tourney := transcript.origin.tourney:
            transcript.origin = replace(transcript.origin, tourney=replace(tourney, payouts=tuple(self._payouts)))
        if transcript.limit is Limit.FIXED:
            self._settle_limit_blinds()
        told = list(dict.fromkeys(reveal.name for reveal in transcript.known_cards))
        transcript.hero = told[0] if len(told) == 1 else "Hero" if "Hero" in told else None
        for name, cards in transcript.known_cards:
            if len(cards) != transcript.game.hole_size:
                raise InconsistentError(f"{name} is dealt {len(cards)} cards in {transcript.game.label}")

    def _settle_limit_blinds(self) -> None:
        """PokerStars gives the two bets as the stakes, but converters and GGPoker give the blinds."""
        transcript = self.transcript
        posted = {post.kind: post.amount for post in reversed(transcript.posts)}
        if posted.get(Forced.BIG_BLIND) == transcript.big_bet:
            transcript.big_blind, transcript.big_bet = transcript.big_bet, 2 * transcript.big_bet
        half = (transcript.big_blind / 2).quantize(transcript.big_blind, "ROUND_DOWN")
        transcript.small_blind = posted.get(Forced.SMALL_BLIND, half)

    def _table(self, line: Line) -> None:
        transcript, rest = self.transcript, line["rest"]
        currency = "" if "play money" in rest.lower() else transcript.origin.currency
        transcript.origin = replace(transcript.origin, table=line["table"], currency=currency)
        if size := re.search(r"(\d\d?)-max", rest, re.IGNORECASE):
            transcript.chair_count = int(size[1])
        if button := re.search(r"Seat #(\d\d?) is the button", rest):
            transcript.button = int(button[1])

    def _seat(self, line: Line) -> None:
        self.transcript.seats.append(Seated(int(line["seat"]), line["name"].strip(), amount(line["amount"])))

    def _post(self, line: Line) -> None:
        posts, name, kind, chips = self.transcript.posts, _name(line), _POSTS[line["what"]], amount(line["amount"])
        if kind is Forced.SMALL_BLIND and any(post.kind.is_live for post in posts):
            self.late_small_blinds.append(len(posts))
            kind = Forced.DEAD_BLIND
        elif kind is Forced.STRADDLE and (self.transcript.origin.site == GGPOKER or line["what"] == "straddle"):
            chips -= sum((post.amount for post in posts if post.name == name and post.kind.is_live), ZERO)
        posts.append(Post(name, kind, chips))

    def _dealt(self, line: Line) -> None:
        if cards := cards_in(line["cards"]):
            self.transcript.known_cards.append(Reveal(_name(line), cards))

    def _pass(self, line: Line) -> None:
        name = _name(line)
        verb = Verb.FOLD if line["verb"] == "folds" else Verb.CHECK
        self.transcript.steps.append(Bet(name, verb, timed_out=self._timed_out == name))
        self._timed_out = ""
        if line["cards"]:
            self.transcript.steps.append(Reveal(name, cards_in(line["cards"])))

    def _bet(self, line: Line) -> None:
        verb = Verb(line["verb"] or "raise")
        self.transcript.steps.append(Bet(_name(line), verb, amount(line["amount"])))
        if cap := re.search(rf"reached the ({AMOUNT}) cap", line[0][line.end("amount") :]):
            self.transcript.cap = amount(cap[1])

    def _time_out(self, line: Line) -> None:
        self._timed_out = _name(line)

    def _board(self, line: Line) -> None:
        street, run = Street[line["street"].upper()], RUNS.index(line["run"] or RUNS[0])
        groups = [cards_in(group) for group in re.findall(r"\[([^]]*)\]", line["cards"])]
        cards = tuple(card for group in groups for card in group)
        if street is Street.FLOP and len(cards) != 3:
            raise InconsistentError(f"the flop has {len(cards)} cards")
        if street is not Street.FLOP and (len(cards) == street + 2 or len(groups) > 1):
            earlier, cards = cards[: street + 1], cards[street + 1 :]
            if not run and len(self.first_board) == len(earlier) and set(earlier) != set(self.first_board):
                raise InconsistentError(f"the {street.label.lower()} repeats another board than was dealt")
        if not run:
            self.first_board += cards
        self.transcript.steps.append(Deal(street, cards, run))

    def _showdown(self, line: Line) -> None:
        self._run = RUNS.index(line["run"])

    def _show(self, line: Line) -> None:
        self.transcript.steps.append(Reveal(_name(line), cards_in(line["cards"])))

    def _muck(self, line: Line) -> None:
        self.transcript.steps.append(Reveal(_name(line), ()))

    def _return(self, line: Line) -> None:
        self.transcript.returned.append(Win(_name(line), amount(line["amount"])))

    def _collect(self, line: Line) -> None:
        self.transcript.wins.append(Win(_name(line), amount(line["amount"]), self._run))

    def _drop(self, line: Line) -> None:
        self.transcript.dropped += amount(line["amount"])

    def _cash_out(self, line: Line) -> None:
        self.transcript.cash_outs.append(CashOut(_name(line), amount(line["amount"]), None))

    def _cash_out_risk(self, line: Line) -> None:
        """GGPoker pays the pot as usual, and settles each cash-out beside it."""
        chips = amount(line["amount"])
        paid, given_up = (ZERO, chips) if line["pays"] else (chips, ZERO)
        self.transcript.cash_outs.append(CashOut(_name(line), paid, given_up))

    def _remark(self, line: Line) -> None:
        self.transcript.remarks.append(line[0])

    def _payout(self, line: Line, names: Iterable[str], kind: PayoutKind, sum_: Decimal, place: int = 0) -> None:
        self._remark(line)
        self._payouts += [Payout(name, kind, sum_, place) for name in names]
        tourney = self.transcript.origin.tourney
        if tourney and not tourney.buy_in and not tourney.currency and line["amount"]:  # A freeroll pays in money.
            tourney = replace(tourney, currency=currency_in(line["amount"]))
            self.transcript.origin = replace(self.transcript.origin, tourney=tourney)

    def _finish(self, line: Line) -> None:
        prize = amount((line["amount"] or "0").replace(" .", "."))  # Rupees have a space before their decimals.
        self._payout(line, [_name(line)], PayoutKind.PRIZE, prize, int(line["place"] or 1))

    def _bounty(self, line: Line) -> None:
        self._payout(line, [_name(line)], PayoutKind.BOUNTY, amount(line["amount"]))

    def _split_bounty(self, line: Line) -> None:
        names = [seat.name for seat in self.transcript.seats if f", {seat.name}, " in f", {_name(line)}, "]
        share = (amount(line["amount"]) / max(1, len(names))).quantize(Decimal("0.01"), "ROUND_DOWN")
        self._payout(line, names, PayoutKind.BOUNTY, share)

    def _rebuy(self, line: Line) -> None:
        self._payout(line, [_name(line)], PayoutKind.REBUY, amount(line["amount"]))


def _name(line: Line) -> str:
    return line["name"].strip()


_RULES: list[tuple[str, str, Callable[[Body, Line], None]]] = [
    ("Seat ", rf"Seat (?P<seat>\d\d?): (?P<name>.+) \({_SUM}(?: in chips[^()]*)?\)(?: [a-z].*)?", Body._seat),
    (": ", rf"{_NAME}: (?P<verb>folds|checks)(?: {_CARDS})?(?: \(.*\))?", Body._pass),
    (": ", rf"{_NAME}: (?:(?P<verb>call|bet)s|raises(?: {AMOUNT})? to) {_SUM}{_MORE}", Body._bet),
    (": ", rf"{_NAME}: (?P<what>{'|'.join(_POSTS)}) {_SUM}{_MORE}", Body._post),
    ("***", r"\*\*\* (?:(?P<run>FIRST|SECOND|THIRD) )?(?P<street>FLOP|TURN|RIVER) \*\*\*(?P<cards>.*)", Body._board),
    ("***", r"\*\*\* (?P<run>FIRST|SECOND|THIRD) SHOW ?DOWN \*\*\*", Body._showdown),
    ("Dealt to ", r"Dealt to (?P<name>.+) \[(?P<cards>(?:(?:10|[2-9TJQKA?*X])[cdhs?*X]? ?)*)\]", Body._dealt),
    ("Table ", r"Table (?:ID )?'(?P<table>.*)'(?P<rest>[^']*)", Body._table),
    (": shows ", rf"(?P<name>.+): shows {_CARDS}.*", Body._show),
    (": mucks", rf"{_NAME}: mucks hand", Body._muck),
    ("Uncalled ", rf"Uncalled bet \({_SUM}\) returned to (?P<name>.+)", Body._return),
    (" collected ", rf"(?P<name>.+) collected {_SUM} from (?:the |main |side )*pot(?:[- ]\d+)?", Body._collect),
    (" timed out", rf"{_NAME} has timed out.*", Body._time_out),
    ("Cash Drop", rf"Cash Drop to Pot ?: total {_SUM}", Body._drop),
    (" cashed out ", rf"(?P<name>.+) cashed out the hand for {_SUM}(?: \|.*)?", Body._cash_out),
    (" Cashout", rf"{_NAME}: (?:(?P<pays>Pays) Cashout Risk|Receives Cashout) \({_SUM}\)", Body._cash_out_risk),
    (" insurance", r".+: (?:pay premium|get \w+ compensation) of all-in insurance .*", Body._remark),
    (
        " the tournament",
        rf"{_NAME} (?:wins the tournament|finished the tournament in (?P<place>\d{{1,7}})\w\w place)"
        rf"(?: and receive[ds] (?P<amount>{AMOUNT}(?: \.\d\d)?)(?=[.!]?$| - | [A-Z]{{2,3}}))?.*",
        Body._finish,
    ),
    (" wins ", rf"{_NAME} wins (?:the )?{_SUM} (?:bounty )?for (?:eliminating|splitting the elim).*", Body._bounty),
    (" split the ", rf"{_NAME} split the {_SUM} bounty for eliminating .*", Body._split_bounty),
    (" chips for ", rf"{_NAME} (?:re-buys|takes the add-on) and receives \S+ chips for {_SUM}.*", Body._rebuy),
]
# The first text must be in a line for its pattern to be tried.
_LINES = [(hint, re.compile(pattern), handle) for hint, pattern, handle in _RULES]
