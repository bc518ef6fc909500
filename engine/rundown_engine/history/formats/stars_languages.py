"""What PokerStars writes in other languages than English: a table of phrases for each.

Every phrase is a pattern. Seats, streets and the summary have the same shape in every language, and need none.
"""

from typing import NamedTuple


class Language(NamedTuple):
    opening: str
    """How a hand's first line starts, up to its number."""
    summary: str
    """The heading of a hand's summary."""
    header: dict[str, str]
    """The English for words of the first line."""
    actions: dict[str, str]
    """For each English line, what follows the player's name. Words after the phrase are passed over."""


NUMBER_MARK = r"(?:#|№|[Nn]\.? ?[°ºo]\.?|Nr\.) ?"

FOLD, CHECK, CALL, BET, RAISE = ": folds", ": checks", ": calls {sum}", ": bets {sum}", ": raises to {sum}"
ANTE, BOTH_BLINDS = ": posts the ante {sum}", ": posts small & big blinds {sum}"
SMALL_BLIND, BIG_BLIND = ": posts small blind {sum}", ": posts big blind {sum}"
SHOW, MUCK, TIME_OUT = ": shows {cards}", ": mucks hand", " has timed out"
PRIZE = " finished the tournament in {place}th place and received {sum}"
FINISH = " finished the tournament in {place}th place"
FIRST_PRIZE, FIRST_PLACE = " wins the tournament and receives {sum}", " wins the tournament"
BOUNTY = " wins {sum} for eliminating a player"
WIN = " collected {sum} from pot"

LANGUAGES = {
    "French": Language(
        "Main (?:Zoom )?PokerStars|Partie PokerStars|PokerStars Partie",
        "SYNTHÈSE|RÉSUMÉ",
        {"Tournament": "Tournoi", "Level": "Niveau"},
        {
            FOLD: "passe|se couche",
            CHECK: "parole|checke",
            CALL: r"suit\.? {sum}",
            BET: r"mise\.? {sum}",
            RAISE: r"relance\.? (?:de )?{other} à {sum}",
            ANTE: r"met l['’]ante\.? {sum}",
            BOTH_BLINDS: r"met (?:la|les) petite (?:et|&) (?:la )?grosse blinds?\.? {sum}",
            SMALL_BLIND: r"met la petite blind\.? {sum}",
            BIG_BLIND: r"met la grosse blind\.? {sum}",
            SHOW: "montre {cards}",
            MUCK: "cache",
            TIME_OUT: "a dépassé",
            PRIZE: r"a (?:terminé|fini) le tournoi\D+{place}\D+(?:reçu|remporté?e?|gagné?e?) {sum}",
            FINISH: r"a (?:terminé|fini) le tournoi\D+{place}",
            FIRST_PRIZE: "(?:remporte|gagne) le tournoi et (?:reçoit|remporte) {sum}",
            FIRST_PLACE: "(?:remporte|gagne) le tournoi",
            BOUNTY: r"(?:remporte|gagne)\D{{1,20}}?{sum} .*élimin",
            WIN: r"(?:a remporté|remporte) {sum}(?:\.?$| .*pot)",
        },
    ),
    "German": Language(
        "PokerStars (?:Zoom[ -])?(?:Hand|Spiel)(?= Nr)",
        "ZUSAMMENFASSUNG",
        {"Tournament": "Turnier"},
        {
            FOLD: "passt",
            CHECK: "checkt|schiebt",
            CALL: "geht mit {sum}",
            BET: "setzt {sum}",
            RAISE: "erhöht (?:(?:um )?{other} )?auf {sum}",
            ANTE: "setzt (?:das )?Ante {sum}",
            BOTH_BLINDS: "setzt Small (?:und|&) Big Blinds? {sum}",
            SMALL_BLIND: "setzt (?:den )?Small Blind {sum}",
            BIG_BLIND: "setzt (?:den )?Big Blind {sum}",
            SHOW: "zeigt {cards}",
            PRIZE: r"(?:beendet|hat) das Turnier\D+{place}\D+(?:erhält|erhielt|gewinnt) {sum}",
            FINISH: r"(?:beendet|hat) das Turnier\D+{place}",
            FIRST_PRIZE: "gewinnt das Turnier und erhält {sum}",
            FIRST_PLACE: "gewinnt das Turnier",
            BOUNTY: r"gewinnt\D{{1,20}}?{sum} .*Elimin",
            WIN: "gewinnt {sum} aus dem .*[Pp]ot",
        },
    ),
    "Italian": Language(
        "Mano (?:Zoom )?PokerStars",
        "RIASSUNTO",
        {"Tournament": "Torneo", "Level": "Livello"},
        {
            FOLD: "folda|passa",
            CHECK: "fa check",
            CALL: "chiama {sum}",
            BET: "punta {sum}",
            RAISE: "rilancia (?:di )?{other} (?:fino )?a {sum}",
            ANTE: "versa l['’]ante {sum}",
            BOTH_BLINDS: "versa il piccolo e il grande buio {sum}",
            SMALL_BLIND: "versa il piccolo buio {sum}",
            BIG_BLIND: "versa il grande buio {sum}",
            SHOW: "mostra {cards}",
            MUCK: "scarta",
            PRIZE: r"ha (?:terminato|concluso) il torneo\D+{place}\D+ricev\w+ {sum}",
            FINISH: r"ha (?:terminato|concluso) il torneo\D+{place}",
            FIRST_PRIZE: r"(?:vince|ha vinto) il torneo\D+ricev\w+ {sum}",
            FIRST_PLACE: "(?:vince|ha vinto) il torneo",
            BOUNTY: r"(?:vince|ha vinto)\D{{1,20}}?{sum} .*elimin",
            WIN: "ha raccolto {sum} dal ",
        },
    ),
    "Portuguese": Language(
        "Mão (?:Zoom )?(?:d[ao] )?PokerStars|PokerStars (?:Zoom )?Mão",
        "SUMÁRIO|RESUMO",
        {"Tournament": "Torneio", "Level": "Nível"},
        {
            FOLD: "desiste",
            CHECK: "passa",
            CALL: "(?:iguala|paga) {sum}",
            BET: "aposta {sum}",
            RAISE: "aumenta {other} para {sum}",
            ANTE: "(?:coloca|paga) (?:o )?ante {sum}",
            BOTH_BLINDS: "paga (?:os? )?small (?:blind )?(?:e|&) (?:o )?big blinds? {sum}",
            SMALL_BLIND: "paga o small blind {sum}",
            BIG_BLIND: "paga o big blind {sum}",
            SHOW: "mostra {cards}",
            MUCK: "esconde",
            TIME_OUT: "gastou o tempo",
            PRIZE: r"(?:terminou|[Aa]cabou) o torneio em {place}\D+recebeu {sum}",
            FINISH: "(?:terminou|[Aa]cabou) o torneio em {place}",
            FIRST_PRIZE: "ganh(?:ou|a) o torneio e recebeu? {sum}",
            FIRST_PLACE: "ganh(?:ou|a) o torneio",
            BOUNTY: r"ganh(?:ou|a)\D{{1,20}}?{sum} .*elimin",
            WIN: "recebeu {sum} d[oe] ",
        },
    ),
    "Russian": Language(
        "Раздача (?:Zoom )?PokerStars",
        "ИТОГ",
        {
            "Tournament": "Турнир",
            "Level": "Уровень",
            "Hold'em": "Холдем",
            "5 Card": "5-карточная",
            "6 Card": "6-карточная",
            "Omaha": "Омаха",
            "Hi/Lo": "Хай[ /-]Лоу?",
            "No Limit": r"Безлимит\w*",
            "Pot Limit": r"Пот[ -]лимит\w*",
            "Limit": r"Лимит\w*",
            "ET": "ВВ",
        },
        {
            FOLD: "делает фолд",
            CHECK: "делает чек",
            CALL: "делает колл {sum}",
            BET: "делает бет {sum}",
            RAISE: "делает рейз {unspaced} (?:до )?{sum}",
            ANTE: "ставит анте {sum}",
            BOTH_BLINDS: "ставит малый и большой блайнды? {sum}",
            SMALL_BLIND: "ставит малый блайнд {sum}",
            BIG_BLIND: "ставит большой блайнд {sum}",
            SHOW: "открывает {cards}",
            MUCK: "сбрасывает",
            PRIZE: r"(?:за[кв]\w+|занял)\D+{place}\D+получ\w+ {sum}",
            FINISH: r"(?:за[кв]\w+ турнир|занял)\D+{place}",
            FIRST_PRIZE: r"(?:выигр|побе)\w+ (?:в )?турнир\D+получ\w+ {sum}",
            FIRST_PLACE: r"(?:выигр|побе)\w+ (?:в )?турнир",
            WIN: "получил {sum} .*банк",
        },
    ),
    "Spanish": Language(
        "Mano(?: de(?: Zoom de)? PokerStars)?",
        "RESUMEN",
        {"Tournament": "Torneo", "Level": "Nivel"},
        {
            FOLD: "se retira",
            CHECK: "pasa",
            CALL: "iguala {sum}",
            BET: "apuesta {sum}",
            RAISE: "sube {other} (?:a|hasta) {sum}",
            ANTE: "pone (?:(?:el )?ante|la apuesta inicial)(?: de)? {sum}",
            BOTH_BLINDS: "pone las? ciegas? pequeña y (?:la )?(?:ciega )?grande {sum}",
            SMALL_BLIND: "pone la ciega pequeña {sum}",
            BIG_BLIND: "pone la ciega grande {sum}",
            SHOW: "muestra {cards}",
            MUCK: "descarta",
            TIME_OUT: "ha agotado su tiempo",
            PRIZE: r"(?:ha )?(?:termin|acab|finaliz)\w+ el torneo\D+{place}\D+recib\w+ {sum}",
            FINISH: r"(?:ha )?(?:termin|acab|finaliz)\w+ el torneo\D+{place}",
            FIRST_PRIZE: r"(?:ha )?gan\w+ el torneo\D+recib\w+ {sum}",
            FIRST_PLACE: r"(?:ha )?gan\w+ el torneo",
            BOUNTY: r"(?:gana|se lleva)\D{{1,20}}?{sum} .*elimin",
            WIN: "se lleva {sum} del ",
        },
    ),
}
OPENING = (
    rf"(?=[^\n]{{0,60}}PokerStars)(?:{'|'.join(language.opening for language in LANGUAGES.values())})"
    rf"(?: Zoom)? {NUMBER_MARK}(?=\d)"
)
"""Of a hand in any of them."""
