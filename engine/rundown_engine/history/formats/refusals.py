"""Saying what a text is that cannot be read: its site, its language and its game, as far as they show."""

import re
from collections.abc import Mapping
from functools import cache

from rundown_engine.history.formats.signs import HOLDS_NO_HANDS

READABLE = (
    "Rundown reads PokerStars, GGPoker, Winamax, 888poker, partypoker, iPoker, Winning, Ignition, Bovada, PokerNow, "
    "CoinPoker, Betclic, Unibet, KingsClub, Open Hand History and PHH files"
)
_LOOKED_AT = 4000
_HEADING_LINES = 4

# Formats that do not give their site's name. The first that fits counts.
_BY_SHAPE = {
    "the Cake network": r"^Hand#[A-Z0-9]+ - ",
    "Entraction": r"^Game # \d+ - ",
    "Everleaf": r"\*{5} Hand history for game #",
    "Seals With Clubs": r"^Site: *Seals",
    "Poker Mavens": r"^Hand #\d+-\d+ - ",
    "Microgaming": r"^\*\* (?:Game ID|Hand #) ?\d|<Game [^>]*(?:unicodetablename|betlimit)=",
    "the Merge network": r"<game id=\"[\d-]+\" starttime=|^Merge Game #",
    "Everest Poker": r"<HAND time=|<SESSION ",
    "Boss Media": r"<ACTION TYPE=\"HAND_",
    "PKR": r"^Table #\d+ - .*\n+(?:Starting Hand|Start time)",
    "888poker": r"^\*{5} (?:Cassava )?Tournament Summary",
    "Ongame": r"^Start hand: |^Players in round: ",
    "Unibet": r"^Game #\d+: Table ",
    "iPoker": r"<(?:sessioncode|gametype|tournamentname|ipoints)>|<action [^>]*\bsum=",
    "the Winning network": r"^Player .* received a card",
    "Ignition or Bovada": r"Card dealt to a spot",
    "the Annual Computer Poker Competition": r"^(?:MATCH)?STATE:\d+:",
}
_ROOMS = (
    *("PokerStars", "Full Tilt", "GGPoker", "Natural8", "Winamax", "partypoker", "bwin", "888poker", "Cassava"),
    *("Pacific Poker", "Ignition", "Bovada", "Bodog", "CoinPoker", "PokerNow", "Unibet", "Betclic", "Betfair"),
    *("Americas Cardroom", "BetOnline", "Tiger Gaming", "WPT Global", "ClubGG", "PPPoker", "PokerBros", "Upoker"),
    *("X-Poker", "Suprema", "PokerMaster", "Pokerrrr", "Run It Once", "KingsClub", "Global Poker", "WSOP", "Sky Poker"),
    *("Replay Poker", "Zynga", "PokerBaazi", "Adda52", "Pokerdom", "PokerKing", "SwC Poker", "Everleaf", "Partouche"),
    *(
        "Everest",
        "Carbon Poker",
        "Absolute Poker",
        "UltimateBet",
        "Ongame",
        "iPoker",
        "Microgaming",
        "Cryptologic",
    ),
    *("Paradise Poker", "PokerTH", "PokerTracker", "Holdem Manager", "Hand2Note", "PokerSnowie"),
)
_SOME_ROOM = r"^\W*(\w[\w .'-]{1,30}?)[ -]+(?:Hand|Game) ?(?:#|History|ID|No)"
# The words for folding, checking and the blinds, of which any hand has several.
_LANGUAGES = {
    "French": r"se couche|passe\b|parole|\bsuit\b|relance|(?:petite|grosse) blind",
    "German": r"\bpasst|checkt|geht mit|erhöht|\bsetzt",
    "Spanish": r"se retira|no va\b|\bpasa\b|iguala|ciega|apuesta",
    "Portuguese": r"desiste|\bpassa\b|\bpaga\b|aumenta|aposta",
    "Italian": r"\blascia|\bchiama|rilancia|\bpunta\b|\bbuio\b",
    "Dutch": r"\bfoldt|\bcallt|verhoogt|\bplaatst|\bzet\b",
    "Swedish": r"lägger sig|\bsynar|\bhöjer|checkar|mörk",
    "Danish or Norwegian": r"\bfolder\b|tjekker|sjekker|kaster seg|\bcaller\b|\bhøyner",
    "Finnish": r"luovuttaa|kippaa|sökö|maksaa|korottaa",
    "Polish": r"pasuje|czeka\b|sprawdza|przebija|w ciemno",
    "Hungarian": r"\bdob(?:ja)?\b|passzol|megad|\bemel|(?:kis|nagy)vak",
    "Romanian": r"renunţă|renunță|verifică|pluseaz|blindul",
    "Russian": r"(?i:фолд|\bпас\b|\bчек\b|колл|рейз|блайнд|сбрасыва|уравнива)",
    "Japanese": r"フォールド|チェック|コール|ブラインド",
    "Chinese": r"[弃棄][牌]|[过過让讓]牌|跟注|加注|盲注",
    "Korean": r"폴드|체크|레이즈|블라인드",
}
_OTHER_GAME = (
    r"(?i)\b(?:(?:[57]|five|seven)[ -]?cards? (?:stud|draw)|stud(?: hi/lo| h/l)?|razz|badugi|badacey|badeucey"
    r"|(?:2-7 |a-5 )?(?:triple|single) draw|short ?deck|six plus|6\+ ?hold.?em|courchevel|pineapple|open[ -]face)\b"
)
_SUMMARY = r"(?im)tournament summary|^Buy-?in:.*\n(?s:.*)(?:finished|prize ?pool)"
_KINDS = {"a web page": r"(?i)<html|<!doctype html", "XML": r"\A\s*<", "JSON": r'\A\s*(?:\[\s*)?\{\s*"'}


def why_no_hand(text: str) -> str:
    """For a file in which no format was found.

    >>> why_no_hand("Game # 7 - 7 Card Stud Fixed Limit EUR 1/2").partition(";")[0]
    'seems to be from Entraction, and to be 7 Card Stud, which Rundown does not play'
    """
    text = text[:_LOOKED_AT]
    if not text.strip():
        return "holds no hand: it is empty"
    site = _first_fitting(_BY_SHAPE, text) or _room_named(text)
    if re.search(_SUMMARY, text):
        return f"is a tournament summary{f' from {site}' if site else ''}, {HOLDS_NO_HANDS}"
    seen = [f"from {site}"] if site else []
    if seen := seen + _language_and_game(text):
        return f"seems to be {', and to be '.join(seen)}; {READABLE}"
    kind = _first_fitting(_KINDS, text) or "text"
    return f"holds no hand; it is {kind} that starts {text.strip().splitlines()[0][:50]!r}. {READABLE}"


def with_what_was_seen(reason: str, text: str, site: str = "") -> str:
    """A reader that fails on another language or game may only be able to say that a line is missing."""
    seen = ([f"from {site}"] if site else []) + _language_and_game(text[:_LOOKED_AT])
    if "does not play" in reason:
        seen = [each for each in seen if "does not play" not in each]
    unsaid = [each for each in seen if each.partition(" ")[2] not in reason]
    return f"{reason} ({', '.join(unsaid)})" if unsaid else reason


def _language_and_game(text: str) -> list[str]:
    seen = [f"in {language}"] if (language := _language(text)) else []
    heading = "\n".join(line for line in text.strip().splitlines()[:_HEADING_LINES] if not line.startswith("Seat"))
    if game := re.search(_OTHER_GAME, heading):
        seen.append(f"{game[0]}, which Rundown does not play")
    return seen


def _language(text: str) -> str:
    """Empty for English, which is ruled out first: a name may happen to be a word of another language."""
    if re.search(r'(?i)\b(?:folds|checks|calls)\b|<action |"action', text):
        return ""
    counts = {language: len(re.findall(words, text)) for language, words in _LANGUAGES.items()}
    language = max(counts, key=counts.__getitem__)
    return language if counts[language] > 1 else ""


def _first_fitting(patterns: Mapping[str, str], text: str) -> str:
    return next((name for name, pattern in patterns.items() if re.search(pattern, text, re.MULTILINE)), "")


def _room_named(text: str) -> str:
    if found := _known_rooms().search(text):
        return _ROOMS[(found.lastindex or 1) - 1]
    return found[1] if (found := re.search(_SOME_ROOM, text, re.MULTILINE | re.IGNORECASE)) else ""


@cache
def _known_rooms() -> re.Pattern[str]:
    """People space the names as they like: `Poker Stars`, `PartyPoker`, `FullTiltPoker`."""
    spellings = (" ?".join(map(re.escape, room.replace(" ", ""))) for room in _ROOMS)
    return re.compile(rf"\b(?:{'|'.join(f'({spelling})' for spelling in spellings)})(?:\b|poker)", re.IGNORECASE)
