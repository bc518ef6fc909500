"""888poker and its skins. Numbers and card letters follow the player's country, and no rake is stated."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from rundown_engine.cards import RANKS, SUITS, Cards, parse_cards
from rundown_engine.errors import InvalidInputError
from rundown_engine.events import Forced
from rundown_engine.history.currencies import currency_in
from rundown_engine.history.formats import signs
from rundown_engine.history.formats.cut_off import check_every_pot_is_paid
from rundown_engine.history.formats.game_lookup import game_described
from rundown_engine.history.formats.hand_lines import CARDS, Grammar, HandLines, Line
from rundown_engine.history.formats.hand_parts import Numbered, hand_parts, read_numbered
from rundown_engine.history.formats.site_text.money import local_amount, total_of
from rundown_engine.history.formats.text import Part, with_plain_dashes
from rundown_engine.history.formats.times import time_in
from rundown_engine.history.origin import Tourney, origin_at_site
from rundown_engine.history.record import HandRecord
from rundown_engine.history.recorded import gaps
from rundown_engine.history.recorded.transcript import ZERO, Transcript

SITE = "888poker"
_NUMBER = r"Hand History for Game (\d+)"
_STAKES = re.compile(r"(?P<small>[^/]+)/(?P<big>[^/]+?) Blinds (?P<game>.+?)(?: Jackpot table)? - \*\*\*(?P<time>.*)")
_TABLE = re.compile(
    r"(?:Table (?P<table>.*?)|Tournament #(?P<tourney>\d{1,20}) ?(?P<buy_in>.*?)(?: - (?P<part>Table #\d+))?)"
    r"(?: (?P<chairs>\d\d?) Max)?(?: \((?P<money>[\w ]+)\))?"
)
_SUMMARY = re.compile(r"\*\* Summary \*\*")
_SUM = r"\[(?P<amount>[^]+]+)\]"
_RUN = r"(?:(?P<run>First|Second) runout )?"
_LISTED_CARDS = re.compile(r"(?:\*\*|^Dealt to .*|shows|mucks) \[([^]]*)\]", re.MULTILINE)
# Each country's ten, jack, queen, king and ace, and its clubs, diamonds, hearts and spades.
_LETTERS = {
    "English": "T J Q K A c d h s",
    "Dutch": "T B V H A c d h s",
    "Swedish": "T Kn D K E c d h s",
    "German": "T B D K A Kreuz Karo Herz Pik",
    "Spanish": "D J Q K A t d c p",
    "Portuguese": "D J Q K A p o c e",
    "Russian": "T В Д К Т c d h s",
    "Russian, saved as cp1251": "T Â Ä Ê Ò c d h s",
}


def _deck(letters: str) -> dict[str, str]:
    """English ranks are always understood, where the country's own letters do not take their place."""
    words = letters.split()
    ranks = {rank: rank for rank in RANKS} | {"10": "T"} | dict(zip(words[:5], "TJQKA", strict=True))
    suits = dict(zip(words[5:], SUITS, strict=True))
    return {rank + suit: ranks[rank] + suits[suit] for rank in ranks for suit in suits}


_DECKS = [_deck(letters) for letters in _LETTERS.values()]


def split(text: Iterable[str]) -> Iterator[Part]:
    return hand_parts(text, signs.POKER_888.start, _SUMMARY)


def read_part(text: str) -> HandRecord:
    return read_numbered(text, _NUMBER, partial(_read, text))


def check_whole(text: str, record: HandRecord) -> None:
    wins = re.findall(rf"\scollected\s{_SUM}", text.rpartition("Summary")[2])
    check_every_pot_is_paid(record, [local_amount(win) for win in wins])


def _read(text: str, lines: list[Numbered]) -> HandRecord:
    if not _SUMMARY.search(text) or len(lines) < 3:
        raise InvalidInputError("it is cut off before its summary")
    transcript = _heading(*(line.text for line in lines[:3]))
    words = {word for listed in _LISTED_CARDS.findall(text) for word in _words(listed)}
    deck = next((deck for deck in _DECKS if deck.keys() >= words), {})
    hand = HandLines(transcript, _GRAMMAR, local_amount, partial(_cards, deck))
    hand.follow(lines[3:])
    gaps.settle_blinds(transcript)
    return hand.record()


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _cards(deck: dict[str, str], text: str) -> Cards:
    return parse_cards("".join(deck.get(word, word) for word in _words(text)))


def _heading(first: str, second: str, third: str) -> Transcript:
    number, stakes, table = re.search(_NUMBER, first), _STAKES.match(with_plain_dashes(second)), _TABLE.fullmatch(third)
    if number is None or stakes is None or table is None:
        raise InvalidInputError(f"its first lines are not as {SITE} writes them")
    game, limit = game_described(stakes["game"])
    played_at, is_real = time_in(stakes["time"]), "Play" not in (table["money"] or "")
    tourney = None
    if table["tourney"]:
        buy_in = table["buy_in"]  # A freeroll has the word for free in the player's language.
        cost = total_of(buy_in) if any(map(str.isdigit, buy_in)) else ZERO
        tourney = Tourney(table["tourney"], cost, currency_in(buy_in) if is_real else "")
    name, currency = table["table"] or table["part"] or "", currency_in(stakes["big"]) if is_real else ""
    origin = origin_at_site(SITE, number[1], played_at, name, currency, tourney)
    blinds = local_amount(stakes["small"]), local_amount(stakes["big"])
    chairs = int(table["chairs"] or 0)
    return Transcript(
        number[1], game, limit, origin, *blinds, played_at=played_at, chair_count=chairs, states_rake=False
    )


def _dead_and_live(hand: HandLines, name: str, line: Line) -> None:
    for kind, chips in ((Forced.DEAD_BLIND, line["dead"]), (Forced.BIG_BLIND, line["live"])):
        if local_amount(chips):
            hand.add_post(name, kind, local_amount(chips))


def _on_a_runout(hand: HandLines, _: str, line: Line) -> None:
    hand.run = int(line["run"] == "Second")
    if not hand.understand(line["rest"]):
        raise InvalidInputError(f"{line.string[:80]!r} is not understood")


_GRAMMAR = Grammar(
    " ",
    [
        ("folds", HandLines.fold),
        ("checks", HandLines.check),
        (f"calls {_SUM}", HandLines.call),
        (f"(?:bets|raises) {_SUM}", HandLines.add_chips),
        (f"posts (?:the )?ante {_SUM}", HandLines.ante),
        (f"posts small blind {_SUM}", HandLines.small_blind),
        (f"posts big blind {_SUM}", HandLines.big_blind),
        (r"posts dead blind \[(?P<dead>[^]+]+)\+(?P<live>[^]+]+)\]", _dead_and_live),
        (f"posts dead blind {_SUM}", HandLines.dead_blind),
        (f"(?:posts straddle|straddles) {_SUM}", HandLines.straddle),
        (f"collected {_SUM}", HandLines.win),
        (f"shows {CARDS}", HandLines.show),
        (f"mucks {CARDS}", HandLines.muck),
        ("did not show his hand", None),
    ],
    [
        (r"Seat (?P<seat>\d\d?): (?P<name>.+) \( (?P<amount>[^()]+) \)", HandLines.seat),
        (r"Seat (?P<seat>\d\d?) is the button", HandLines.button),
        (rf"(?i)\*\* {_RUN}Dealing (?P<street>flop|turn|river)[^*]* \*\*(?P<cards>.*)", HandLines.street),
        (r"\*\* .* \*\*|Total number of players.*|\((?:Hi|Lo): .*|#Game No.*", None),
        (f"Dealt to (?P<name>.+) {CARDS}", HandLines.dealt),
        (r"(?P<run>First|Second) runout (?P<rest>(?!First|Second).+)", _on_a_runout),
    ],
)
