"""The lines between a hand's first line and its summary."""

import re
from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal

from rundown_engine.cards import Cards
from rundown_engine.events import INSURANCE, Forced, Street, Verb
from rundown_engine.games import Limit
from rundown_engine.history.currencies import currency_in
from rundown_engine.history.formats.hand_lines import CARDS, RUNS, Grammar, HandLines, Line, cards_in, run_in
from rundown_engine.history.formats.hand_parts import Numbered
from rundown_engine.history.formats.site_text.money import AMOUNT, amount
from rundown_engine.history.origin import GGPOKER, PayoutKind, Tourney, origin_at_site
from rundown_engine.history.recorded import gaps
from rundown_engine.history.recorded.transcript import ZERO, Bet, CashOut, Deal, InconsistentError, Transcript

_POSTS = {
    "ante": Forced.ANTE,
    "big blind ante": Forced.ANTE,
    "bomb pot": Forced.ANTE,
    "small blind": Forced.SMALL_BLIND,
    "big blind": Forced.BIG_BLIND,
    "auto big blind": Forced.BIG_BLIND,
    "autobb": Forced.BIG_BLIND,
    "missed big blind": Forced.BIG_BLIND,
    "small & big blinds": Forced.BIG_BLIND,
    "small and big blinds": Forced.BIG_BLIND,
    "missed blind": Forced.DEAD_BLIND,
    "missing small blind": Forced.DEAD_BLIND,
    "small blind (dead)": Forced.DEAD_BLIND,
    "dead blind": Forced.DEAD_BLIND,
    "dead small blind": Forced.DEAD_BLIND,
    "straddle": Forced.STRADDLE,
}
_MORE = r"(?:,? and .*| \(.*\)|,? (?i:all[ -]?in))?\.?"
_ALL_IN = re.compile(r"(?i)all[ -]?in")
_SUM = f"(?P<amount>{AMOUNT})"
_POST = "|".join(map(re.escape, _POSTS))
_RUN = "|".join(RUNS)


class PokerStarsLines(HandLines):
    def __init__(self, transcript: Transcript) -> None:
        super().__init__(transcript, _GRAMMAR, amount, cards_in)
        self.all_in: set[str] = set()
        """The players whom a line marks so."""
        self.auto_blinds: dict[str, Decimal] = {}
        """CoinPoker's big blinds from players who have just sat down."""
        self.whole_board: Cards = ()
        """From the summary, for a street whose own line leaves its card out."""
        self._showdowns = 0
        self._told_again: list[Bet] = []
        """The betting of a street that is written once more for its second board."""

    def read(self, lines: Iterable[Numbered]) -> None:
        self.follow(lines)
        transcript = self.transcript
        if transcript.limit is Limit.FIXED:
            self._settle_limit_blinds()
        gaps.settle_game(transcript)
        for name, cards in transcript.known_cards:
            if len(cards) != transcript.game.hole_size:
                raise InconsistentError(f"{name} is dealt {len(cards)} cards in {transcript.game.label}")

    def add_deal(self, street: Street, cards: Cards, run: int | None = None) -> None:
        steps = self.transcript.steps
        same = [place for place, step in enumerate(steps) if isinstance(step, Deal) and step.street is street]
        self._told_again = [step for step in steps[same[-1] :] if isinstance(step, Bet)] if same else []
        board = self.whole_board[: street + 2]
        is_short = len(cards) < len(board) == street + 2 and (street is Street.FLOP or len(cards) != 1)
        if is_short and not (run or same) and set(cards) <= set(board):
            cards = board
        super().add_deal(street, cards, run)

    def add_bet(self, name: str, verb: Verb, chips: Decimal = ZERO) -> None:
        if self._told_again and self._told_again[0][:3] == (name, verb, chips):
            del self._told_again[0]
        else:
            super().add_bet(name, verb, chips)

    def _settle_limit_blinds(self) -> None:
        """PokerStars gives the two bets as the stakes, but converters and GGPoker give the blinds."""
        transcript = self.transcript
        posted = {post.kind: post.amount for post in reversed(transcript.posts)}
        if posted.get(Forced.BIG_BLIND) == transcript.big_bet:
            transcript.big_blind, transcript.big_bet = transcript.big_bet, 2 * transcript.big_bet
        half = (transcript.big_blind / 2).quantize(transcript.big_blind, "ROUND_DOWN")
        transcript.small_blind = posted.get(Forced.SMALL_BLIND, half)

    def _table(self, _: str, line: Line) -> None:
        transcript, rest = self.transcript, line["rest"]
        currency = "" if "play money" in rest.lower() else transcript.origin.currency
        transcript.origin = replace(transcript.origin, table=line["table"], currency=currency)
        if size := re.search(r"(\d\d?)-max", rest, re.IGNORECASE):
            transcript.chair_count = int(size[1])
        if button := re.search(r"Seat #?(\d\d?) is the button", rest):
            transcript.button = int(button[1])

    def _tournament_table(self, _: str, line: Line) -> None:
        transcript = self.transcript
        tourney = transcript.origin.tourney or Tourney(line["id"])
        transcript.origin = origin_at_site(transcript.origin.site, transcript.id, transcript.played_at, tourney=tourney)
        self._table("", line)

    def _post(self, name: str, line: Line) -> None:
        kind = _POSTS[line["what"].lower()]
        self._note_all_in(name, line)
        if line["what"].lower().startswith("auto"):
            self.auto_blinds[name] = amount(line["amount"])
        if kind is Forced.STRADDLE and self.transcript.origin.site == GGPOKER:
            self._straddle_to(name, line)
        else:
            self.add_post(name, kind, amount(line["amount"]))

    def _note_all_in(self, name: str, line: Line) -> None:
        if line.end("amount") < line.end() and _ALL_IN.search(line.string, line.end("amount")):
            self.all_in.add(name)

    def _straddle_to(self, name: str, line: Line) -> None:
        self.add_post(name, Forced.STRADDLE, amount(line["amount"]) - gaps.live_posts(self.transcript, name))

    def _pass(self, name: str, line: Line) -> None:
        self.add_bet(name, Verb(line["verb"].lower()))
        if line["cards"]:
            self.show(name, line)

    def _bet(self, name: str, line: Line) -> None:
        self.add_bet(name, Verb((line["verb"] or "raise").lower()), amount(line["amount"]))
        self._note_all_in(name, line)
        if line.string.endswith("cap") and (cap := re.search(rf"reached the ({AMOUNT}) cap", line.string)):
            self.transcript.cap = amount(cap[1])

    def _uncalled(self, name: str, line: Line) -> None:
        is_double = any(isinstance(step, Deal) and step.run for step in self.transcript.steps)
        if not (is_double and (name, amount(line["amount"]), 0) in self.transcript.returned):
            self.uncalled(name, line)

    def _showdown(self, _: str, line: Line) -> None:
        run = run_in(line)
        self.run, self._showdowns = self._showdowns if run is None else run, self._showdowns + 1

    def _splash(self, name: str, line: Line) -> None:
        """CoinPoker counts it in the pot, but in no win."""
        self.drop(name, line)
        self.transcript.wins_hold_drop = False

    def _side_payment(self, name: str, line: Line) -> None:
        sign = -1 if line["pays"] else 1
        self.add_side_payment(name, sign * amount(line["amount"]), line.groupdict().get("reason", INSURANCE))

    def _cash_out(self, name: str, line: Line) -> None:
        self.transcript.cash_outs.append(CashOut(name, amount(line["amount"]), None))

    def _cash_out_risk(self, name: str, line: Line) -> None:
        """GGPoker pays the pot as usual, and settles each cash-out beside it."""
        chips = amount(line["amount"])
        paid, given_up = (ZERO, chips) if line["pays"] else (chips, ZERO)
        self.transcript.cash_outs.append(CashOut(name, paid, given_up))

    def _payout(self, line: Line, names: Iterable[str], kind: PayoutKind, sum_: Decimal, place: int = 0) -> None:
        self.remark("", line)
        for name in names:
            self.add_payout(name, kind, sum_, place)
        tourney = self.transcript.origin.tourney
        if tourney and not tourney.buy_in and not tourney.currency and line["amount"]:  # A freeroll pays in money.
            tourney = replace(tourney, currency=currency_in(line["amount"]))
            self.transcript.origin = replace(self.transcript.origin, tourney=tourney)

    def _finish(self, name: str, line: Line) -> None:
        if line["ticket"] and not line["amount"]:  # With no price for it, the result must stay unknown.
            self.remark(name, line)
            return
        prize = amount((line["amount"] or "0").replace(" .", "."))  # Rupees have a space before their decimals.
        self._payout(line, [name], PayoutKind.PRIZE, prize, int(line["place"] or 1))

    def _bounty(self, name: str, line: Line) -> None:
        self._payout(line, [name], PayoutKind.BOUNTY, amount(line["amount"]))

    def _split_bounty(self, listed: str, line: Line) -> None:
        names = [seat.name for seat in self.transcript.seats if f", {seat.name}, " in f", {listed}, "]
        share = (amount(line["amount"]) / max(1, len(names))).quantize(Decimal("0.01"), "ROUND_DOWN")
        self._payout(line, names, PayoutKind.BOUNTY, share)

    def _rebuy(self, name: str, line: Line) -> None:
        self._payout(line, [name], PayoutKind.REBUY, amount(line["amount"]))


_GRAMMAR = Grammar(
    r" *: *| +",
    [
        (rf"(?i:(?P<verb>fold|check)s)(?: {CARDS})?(?: \(.*\))?\.?", PokerStarsLines._pass),
        (rf"(?i:(?P<verb>call|bet)s|raises(?: {AMOUNT})? to) {_SUM}{_MORE}", PokerStarsLines._bet),
        (rf"(?i:(?:posts (?:the |an? )?|(?=AUTOBB))(?P<what>{_POST})(?: of)?) {_SUM}{_MORE}", PokerStarsLines._post),
        (
            rf"(?:collected|wins) \(?{_SUM}\)? from (?i:(?:the |main |side[ -])*pot)(?:[- ]#?\d+)?\.?",
            PokerStarsLines.win,
        ),
        (rf"shows {CARDS}.*", PokerStarsLines.show),
        (rf"mucks(?: hand)?(?: {CARDS})?", PokerStarsLines.muck),
        (r"doesn't show hand|is sitting out|sits out|(?:joins|leaves) the table.*|is (?:dis)?connected", None),
        (r"has timed out.*", PokerStarsLines.time_out),
        (rf"(?i:straddles?) {_SUM}{_MORE}", PokerStarsLines._straddle_to),
        (rf"(?i:antes|posts) {_SUM} \(?ante\)?{_MORE}", PokerStarsLines.ante),
        (rf"(?:ALLIN|raises(?=.*all-in)) {_SUM}(?: and is all-in)?", PokerStarsLines.add_chips),
        (rf"(?:Bet|Raise) & Muck {AMOUNT} to {_SUM}{_MORE}", PokerStarsLines.raise_to),
        (rf"Bet & Muck {_SUM}{_MORE}", PokerStarsLines.add_chips),
        (r"(?:Bet|Raise) & Muck folds", PokerStarsLines.fold),
        (rf"RETURN {_SUM}", PokerStarsLines._uncalled),
        (rf"cashed out the hand for {_SUM}(?: \|.*)?", PokerStarsLines._cash_out),
        (rf"(?:(?P<pays>Pays) Cashout Risk|Receives Cashout) \({_SUM}\)", PokerStarsLines._cash_out_risk),
        (r"get an all-in insurance .*", None),
        (
            rf"(?:(?P<pays>pay) premium|get (?:\w+ )?compensation) of all-in insurance \({_SUM}\)",
            PokerStarsLines._side_payment,
        ),
        (rf"(?:(?P<pays>pays)|receives) {_SUM} beside the pot for (?P<reason>.+)", PokerStarsLines._side_payment),
        (
            r"(?:wins the tournament|finished the tournament in (?P<place>\d{1,7})\w\w place)"
            rf"(?=(?P<ticket>(?i:.*\b(?:ticket|entry|seat)\b))?)(?: and receive[ds] (?:an? )?['\"]?"
            rf"(?P<amount>{AMOUNT}(?: \.\d\d)?)(?=[.!]?$| - | [A-Z]{{2,3}}| .*[Tt]icket))?.*",
            PokerStarsLines._finish,
        ),
        (rf"wins (?:the )?{_SUM} (?:bounty )?for (?:eliminating|splitting the elim).*", PokerStarsLines._bounty),
        (rf"(?:re-buys|takes the add-on) and receives \S+ chips for {_SUM}.*", PokerStarsLines._rebuy),
    ],
    [
        (rf"Seat (?P<seat>\d\d?): (?P<name>.+) \( ?{_SUM}(?: in chips[^()]*| )?\)(?: [a-z].*)?", PokerStarsLines.seat),
        (
            rf"\*\*\* ?(?i:(?:(?P<run>{_RUN}) )?(?P<street>FLOP|TURN|RIVER)) ?\*\*\*(?P<cards>.*)",
            PokerStarsLines.street,
        ),
        (rf"\*\*\* ?(?i:(?:(?P<run>{_RUN}) )?SHOW ?DOWN) ?\*\*\*", PokerStarsLines._showdown),
        (r"Dealt to (?P<name>.+) \[(?P<cards>(?: ?(?:10|[2-9TJQKA?*X])[cdhs?*X]?,? ?)*)\]", PokerStarsLines.dealt),
        (r"\*\*\* [A-Z -]+ \*\*\*|Dealt to .*", None),
        (r"Table (?:ID )?'(?P<table>.*)'(?P<rest>[^']*)", PokerStarsLines._table),
        (r"Tournament '(?P<table>.*)' '(?P<id>[\w-]{1,40})'(?P<rest>[^']*)", PokerStarsLines._tournament_table),
        (rf"Uncalled bet (?:of )?\(?{_SUM}\)? returned to (?P<name>.+)", PokerStarsLines._uncalled),
        (rf"(?:Cash Drop to Pot ?: total|STP added:) {_SUM}", PokerStarsLines.drop),
        (rf"(?:MEGA )?SPLASH dropped {_SUM}", PokerStarsLines._splash),
        (rf"(?P<name>.+?) split the {_SUM} bounty for eliminating .*", PokerStarsLines._split_bounty),
    ],
)
