"""What each format looks like where it starts, also those that Rundown can only name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rundown_engine.history.formats.stars_languages import OPENING
from rundown_engine.history.formats.text import DASHES


class Sign(NamedTuple):
    hints: tuple[str, ...]
    """A text that holds none of these is not searched."""
    pattern: str

    @property
    def regex(self) -> re.Pattern[str]:
        return re.compile(self.pattern, re.MULTILINE)

    @property
    def start(self) -> re.Pattern[str]:
        """For `cut`."""
        return re.compile(f"(?P<start>{self.pattern})", re.MULTILINE)

    def found_in(self, text: str) -> Iterator[re.Match[str]]:
        return self.regex.finditer(text) if any(_holds(text, hint) for hint in self.hints) else iter(())


def _holds(text: str, hint: str) -> bool:
    """One character is found many times faster than a word, and a text often lacks one of a hint's."""
    return all(map(text.__contains__, hint)) and hint in text


def _literal(text: str, more: str = "") -> Sign:
    return Sign((text,), re.escape(text) + more)


WINAMAX = Sign(("Winamax Poker ",), rf"Winamax Poker [{DASHES}] (?=[^\n]{{0,300}}HandId)")
POKER_888 = Sign(("Hand History for",), r"\*{4,5} (?!Betfair)\w[\w .-]{0,40} Hand History for Game \d")
PARTYPOKER = Sign(
    ("* Hand History", " starts."),
    r"\*{5} ?Hand History [Ff]or Game \w|^Game #\d+ starts\.(?=\s+(?:#Game No.*\s+)?\*{5} ?Hand)",
)
IPOKER = Sign(
    ("<session", "<root>", "<game "),
    r"(?:<\?xml[^>]{0,80}>\s*)?(?:<session\s[^>]{0,80}sessioncode=|<root>\s*<general>)|<game gamecode=",
)
WINNING = Sign(
    ("Game started at", "Limit)"),
    rf"Game started at: \d|(?:Game )?Hand #\d+ [{DASHES}] (?=[^\n]{{0,120}}?\([\w -]{{0,24}}Limit\) ?[{DASHES}] )",
)
IGNITION = Sign(
    ("Ignition", "Bovada", "Bodog"),
    r"(?:Ignition|Bovada|Bodog)[\w. ]{0,12}? Hand #C?\d+:? +(?=TBL#|Zone|HOLDEM|OMAHA|7CARD)",
)
POKERNOW_HEADING = r'^(?=[^\n]{0,30}\bat\b)(?:"?\w{0,12}"?[,;\t] ?){0,3}"?entry"?(?:[,;\t]|$)'
POKERNOW = Sign(("entry", "ing hand #"), rf'{POKERNOW_HEADING}|^"?-- (?:start|end)ing hand #\d')
# A hand may start in the middle of a line, where the one before it was cut off or files were joined.
POKERSTARS = Sign(
    ("and #", "ame #", "AND #", "AME #", "and#", "ame#"),
    r"(?:PokerStars|POKERSTARS)(?i:[ a-z]{0,16}?(?:Hand|Game)) ?#[0-9]"
    r"|(?:Coin|(?<![ \t]))Poker Hand #\w"
    r"|^[ \t>]*+(?=[^\n#]{0,40}+#)(?:\w[\w.' -]{0,30}? )?(?:Hand|Game) #[\w-]{1,40}:"
    r"[^\n]{0,200}?(?:\d{4}[/.-]\d\d?[/.-]\d\d?|\d\d?[/.-]\d\d?[/.-]\d{4})",
)
TRANSLATED = Sign(("Main P", "Main Z", "Partie ", " Nr.", "Mano ", "Mão ", "Раздача "), rf"^[ \t>]*+{OPENING}")
BETCLIC = _literal("*** HEADER ***", r"(?=[\s>]+(?:Site: Betclic|Game Mode:|Hand ID:))")
UNIBET = Sign(
    ("Unibet Hand #", ": Table "),
    r"Unibet Hand #\d+[ ,]|Game #\d+: Table [^\n]{1,120}? - [\d.,]+/[\d.,]+ - ",
)
KINGSCLUB = Sign(
    (": Limit ", ": No Limit ", ": Pot Limit "), r"^[ \t>]*+#\d+: (?:No |Pot )?Limit [^\n]{1,40} - [\d,.]+/\d"
)
SUMMARY = Sign(
    ("Tournament started", "Stars Tournament #"), r"^[ \t>]*+(?!Target)(?:\w[\w .]{0,30} )?Tournament #\d+, "
)
WINAMAX_SUMMARY = Sign(("Tournament summary",), rf"Winamax Poker [{DASHES}] Tournament summary")
OHH = Sign(('"ohh"',), r'\{\s*+"ohh"\s*+:')
PHH = Sign(
    ("variant", "starting_stacks", "blinds_or_straddles", "actions"),
    r"""^[ \t]*+["']?(?:variant|starting_stacks|blinds_or_straddles|actions)["']?[ \t]*+=""",
)

# By the names of `reading.FORMATS` and `SUMMARY_FORMATS`.
READABLE = {
    "winamax": WINAMAX,
    "888poker": POKER_888,
    "partypoker": PARTYPOKER,
    "ipoker": IPOKER,
    "winning": WINNING,
    "ignition": IGNITION,
    "pokernow": POKERNOW,
    "betclic": BETCLIC,
    "unibet": UNIBET,
    "kingsclub": KINGSCLUB,
    "translated": TRANSLATED,
    "site": POKERSTARS,
    "ohh": OHH,
    "phh": PHH,
    "summary": SUMMARY,
    "winamax summary": WINAMAX_SUMMARY,
}
HOLDS_NO_HANDS = "which holds no hands"
UNREADABLE = {
    "a PokerStars history in a language that Rundown does not read": Sign(
        ("Nr.", "nº", "n°", "Nº", "№", " no "),
        rf"^(?![^\n]*(?:(?:Hand|Game) ?#|{OPENING}))[^\n\"]{{0,20}}PokerStars.{{0,30}}(?:Nr\.|[Nn][º°o.]+ ?\d|№)",
    ),
    "a Full Tilt Poker hand history": Sign(("Tilt",), r"Full ?Tilt ?Poker (?:Game|Hand|Tournament)"),
    "an old Betfair hand history": _literal("***** Betfair Poker Hand History"),
    "an Ongame hand history": _literal("***** History for hand "),
    "a Merge network hand history": _literal("<description type="),
    "a Microgaming hand history": _literal("<Game hhversion="),
    "a Boss Media hand history": _literal("<HISTORY ID="),
    "an Everest Poker hand history": _literal("<SESSION time="),
    "an Absolute Poker hand history": Sign(("Stage #",), r"^Stage #C?\d+(?:: | Tourney)"),
    "a PKR hand history": Sign(("Starting Hand #",), r"^Starting Hand #\d+"),
    "an iPoker hand as a tracker prints it, not the site's XML": Sign(
        ("GAME #",), r"^GAME #\d+(?::| Version:| (?:Texas|Omaha) )"
    ),
    f"a PokerNow ledger, {HOLDS_NO_HANDS}": _literal("player_nickname,player_id,"),
}
