"""One hand of PokerStars' in each language."""

import re
from datetime import UTC, datetime
from decimal import Decimal

import pytest

from rundown_engine.cards import cards_text
from rundown_engine.history.formats.stars_languages import LANGUAGES
from tests.engine.history.samples import outcomes, record_of, results
from tests.engine.history.test_import_cases import case

HAND = """{opening}, $4.50+$0.50 USD {game} - {level} IV (500/1000) - 03/04/2026 20:00:00 CET
{table}
{seat} 1: Ada (20000 {chips})
{seat} 2: Ada B (3100 {chips})
{seat} 3: Cy (9000 {chips})
Ada: {ante} 100
Ada B: {ante} 100
Cy: {ante} 100
Ada B: {small} 500
Cy: {big} 1000
*** {hole} ***
{dealt}
Ada: {raises}
Ada B: {calls} 2500
Cy: {calls} 2000
*** FLOP *** [9c 6d 2s]
Cy: {checks}
Ada: {bets} 1500
Cy: {folds}
*** TURN *** [9c 6d 2s] [Kh]
*** RIVER *** [9c 6d 2s Kh] [4c]
*** SHOW DOWN ***
Ada B: {shows} [Qd Qh 8s 7c]
Ada: {shows} [Ad Ac Js 7h]
Ada {wins}
Ada B {finishes}
*** {summary} ***
{total} 9300 | Rake 0
{seat} 3: Cy [2c 2d 3h 5h]
"""
CARDS = "[Ad Ac Js 7h]"
WORDS = {
    "French": "Main PokerStars n°77 : Tournoi n°8|Omaha Pot Limit|Niveau|Table '8 1' 6-max Siège #1 est au bouton."
    f"|Siège|en jetons|met l'ante.|met la petite blind.|met la grosse blind.|CARTES FERMÉES|Distribuées à Ada {CARDS}"
    "|relance. 2 000 à 3 000|suit.|parole.|mise.|passe.|montre|a remporté 9300 du pot"
    "|a terminé le tournoi à la 3e place et a reçu 7,50 $.|SYNTHÈSE|Pot total",
    "German": "PokerStars Hand Nr. 77: Turnier Nr. 8|Omaha Pot Limit|Level|Tisch '8 1' 6-max Platz #1 ist der Button"
    f"|Platz|in Chips|setzt Ante|setzt Small Blind|setzt Big Blind|HOLE CARDS|Ada bekommt: {CARDS}"
    "|erhöht 2.000 auf 3.000|geht mit|checkt|setzt|passt|zeigt|gewinnt 9300 aus dem  Pot"
    "|beendet das Turnier auf Platz 3 und erhält $7.50.|ZUSAMMENFASSUNG|Pot gesamt:",
    "Italian": "Mano PokerStars n° 77: Torneo n° 8|Omaha Pot Limit|Livello|Tavolo '8 1' 6-max Il bottone è al posto 1"
    f"|Posto|chips|versa l'ante|versa il piccolo buio|versa il grande buio|CARTE COPERTE|Distribuite a Ada {CARDS}"
    "|rilancia 2000 fino a 3000|chiama|fa check|punta|folda|mostra|ha raccolto 9300 dal piatto"
    "|ha terminato il torneo al 3° posto e ha ricevuto $7.50|RIASSUNTO|Piatto totale",
    "Portuguese": "Mão PokerStars #77: Torneio #8|Omaha Pot Limit|Nível|Mesa '8 1' 6-max Lugar #1 é o botão|Lugar"
    f"|em fichas, Bounty de $ 2,50|coloca ante|paga o small blind|paga o big blind|CARTAS DA MÃO|Ada recebe {CARDS}"
    "|aumenta 2000 para 3000|iguala|passa|aposta|desiste|mostra|recebeu 9300 do pote"
    "|Acabou o torneio em 3º lugar e recebeu $ 7.50.|SUMÁRIO|Total pote",
    "Russian": "Раздача PokerStars №77: Турнир №8|Омаха Пот-лимит|Уровень|Стол '8 1' 6-max Баттон на месте №1|Место"
    f"|фишек|ставит анте|ставит малый блайнд|ставит большой блайнд|ЗАКРЫТЫЕ КАРТЫ|Карты Ada {CARDS}"
    "|делает рейз 2000 3000|делает колл|делает чек|делает бет|делает фолд|открывает|получил 9300 ( банк)"
    "|занял 3-е место и получил $7.50|ИТОГ|Общий банк",
    "Spanish": 'Mano n.º 77 de PokerStars: Torneo n.º 8|Omaha Pot Limit|Nivel|Mesa "8 1" 6-max'
    " El asiento n.º 1 es el botón|Asiento|en fichas|pone el ante|pone la ciega pequeña|pone la ciega grande"
    f"|CARTAS DE MANO|Repartidas a Ada {CARDS}|sube 2000 a 3000|iguala|pasa|apuesta|se retira|muestra"
    "|se lleva 9300 del bote|terminó el torneo en el 3.º puesto y recibió 7.50 $.|RESUMEN|Bote total",
}


def in_language(language):
    slots = dict.fromkeys(re.findall(r"\{(\w+)\}", HAND))
    return HAND.format(**dict(zip(slots, WORDS[language].split("|"), strict=True)))


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_hand_is_the_same_in_every_language(language):
    record = record_of(in_language(language))
    assert results(record) == {"Ada": 6200, "Ada B": -3100, "Cy": -3100}
    assert (record.id, record.origin.site, record.hand.setup.title) == ("77", "PokerStars", "Pot-Limit Omaha")
    assert (record.names[record.hero], record.names[-1], record.chair_count) == ("Ada", "Ada", 6)
    assert record.played_at == datetime(2026, 4, 3, 18, tzinfo=UTC)
    assert cards_text(record.hand.holes[1]) == "2c2d3h5h"
    tourney = record.origin.tourney
    assert (tourney.id, tourney.buy_in, tourney.currency) == ("8", 5, "USD")
    assert tourney.payouts == (("Ada B", "prize", Decimal("7.50"), 3),)
    assert record.hand == record_of(in_language("Spanish")).hand


def test_a_hand_that_is_in_english_but_for_its_first_line_is_the_english_hand():
    english = case("pokerstars-empty-turn")
    mixed = record_of(english.replace("PokerStars Hand #700000000115:", "Main PokerStars n°700000000115\xa0:"))
    assert (mixed.hand, mixed.origin.key) == (record_of(english).hand, record_of(english).origin.key)


def test_decimal_commas_are_read_and_chat_is_not():
    text = case("pokerstars-spanish")
    varied = re.sub(r"(\d)\.(\d\d)", r"\1,\2", text).replace("Cy: pasa", 'Cy dijo, "Cy: apuesta 1 €"\nCy: pasa')
    assert record_of(varied) == record_of(text)


def test_money_in_words_that_are_not_known_is_never_passed_over():
    (refused,) = outcomes(case("pokerstars-spanish").replace("*** RESUMEN", "Cy cobra 0.50 € por su mano\n*** RESUMEN"))
    assert "'Cy cobra 0.50 € por su mano' is not understood" in refused.reason
