from dataclasses import replace
from datetime import UTC, datetime
from decimal import Decimal

import pytest

from rundown_engine.errors import InvalidInputError
from rundown_engine.games import GAMES
from rundown_engine.history.formats.files import Pasted, Reader
from rundown_engine.history.formats.summaries import read_summary
from rundown_engine.history.tournament_summary import TournamentSummary
from tests.engine.history.samples import TOURNAMENT, outcomes, record_of

STARS = """PokerStars Tournament #7001, Pot Limit Omaha Hi/Lo
Buy-In: $4.50/$4.50/$1.00 USD
1,204 players
Total Prize Pool: $5418.00 USD
Tournament started 2026/03/01 20:00:00 CET [2026/03/01 14:00:00 ET]

  1: Mina (Chile), still playing
  2: Otto (Korea, Republic of), $1,010.10 (18.643%)
  3: A, (b) [2] (Malta), $700.25 (12.924%)
  4: Zoë (Peru),
  900: A, (b) (Malta),

You finished in 3rd place (eliminated at hand #55).

You made 2 rebuys and 1 addons for a total of USD 27.00.
You collected 5 bounties for a total of USD 1,022.50.
"""
GG = """Tournament #7002, $25 Omaholic Bounty, $10K GTD, PLO-5
Buy-in: $11.5+$2+$11.5
400 Players
Total Prize Pool: $10,000
Tournament started 2026/03/01 20:00:00
12th : Hero, $1,080.1
You finished the tournament in 12th place.
You made 2 re-entries and received a total of $1,080.1.
"""
WINAMAX = """Winamax Poker - Tournament summary : Omaha (KO)(7003) - Late Registration
Player : Hero
Buy-In : 4€ + 5€ + 1€
Rebuy cost : 4.50€ + 0.50€
Your rebuys : 2
Registered players : 80
Levels : Levels : [10-20:0:600:omaha-pot-limit,15-30:0:600:omaha-pot-limit]
Tournament started 2026/03/01 19:00:00 UTC
You finished in 70th place
You won Bounty 2.50€

Winamax Poker - Tournament summary : Omaha (KO)(7003)
Player : Hero
Buy-In : 4€ + 5€ + 1€
Addon cost : 3€ + 0€
Your addons : 1
Registered players : 120
Levels : Levels : [10-20:0:600:omaha-pot-limit,15-30:0:600:omaha-pot-limit]
Tournament started 2026/03/01 19:00:00 UTC
You finished in 2th place
You won 1213.79€ + Bounty 69€
"""
MAIL = """Subject: PokerStars Tournament #7004, No Limit Hold'em

PokerStars Tournament #7004, No Limit Hold'em
Buy-In: €0.45/€0.05 EUR
9 players
Total Prize Pool: €4.05 EUR
Tournament started 2026/03/01 14:00:00 ET

Dear Mina,

You finished the tournament in 2nd place. A EUR 1.20 award has been credited to your Real Money account.
"""
STARTED = datetime(2026, 3, 1, 19, tzinfo=UTC)


def summaries(text, player=""):
    return [read_summary(piece.format, piece.text, player) for _, piece in Reader([Pasted(text)]).pieces()]


def test_pokerstars_tells_every_entry_rebuy_and_bounty():
    expected = TournamentSummary("PokerStars", "7001", GAMES["omaha8"], STARTED, "USD", 10, 1204, "A, (b)")
    money = {"rebuys": 27, "prize": Decimal("700.25"), "bounties": Decimal("1022.50")}
    assert summaries(STARS) == [replace(expected, entries=2, place=3, **money)]


def test_ggpoker_counts_bounties_in_the_prize():
    (summary,) = summaries(GG)
    assert (summary.site, summary.game, summary.player, summary.place) == ("GGPoker", GAMES["omaha5"], "Hero", 12)
    assert (summary.buy_in, summary.entries, summary.prize, summary.bounties) == (25, 3, Decimal("1080.1"), 0)


def test_winamax_adds_up_a_block_for_each_entry():
    expected = TournamentSummary("Winamax", "7003", GAMES["omaha"], STARTED, "EUR", 10, 120, "Hero")
    money = {"rebuys": 13, "prize": Decimal("1213.79"), "bounties": Decimal("71.50")}
    assert summaries(WINAMAX) == summaries(WINAMAX + WINAMAX) == [replace(expected, entries=2, place=2, **money)]


def test_a_mail_tells_the_prize_in_a_sentence():
    (summary,) = summaries(MAIL)
    assert (summary.player, summary.place, summary.prize, summary.currency) == ("Mina", 2, Decimal("1.20"), "EUR")


def test_a_list_that_names_nobody_is_read_for_the_player_of_the_hands():
    text = STARS.partition("You finished")[0]
    assert [(each.player, each.place, each.prize) for each in summaries(text)] == [("", None, None)]
    assert [(each.place, each.prize) for each in summaries(text, "Otto")] == [(2, Decimal("1010.10"))]
    assert [(each.place, each.prize) for each in summaries(text, "Zoë")] == [(4, 0)]
    assert [(each.place, each.prize) for each in summaries(text, "Mina")] == [(None, None)]


@pytest.mark.parametrize(
    "text, prize",
    [
        (STARS.replace("$700.25 (12.924%)", "$11.00 Step 2 Ticket"), 11),
        (STARS.replace("$700.25 (12.924%)", "Sunday ticket"), None),
        (STARS.replace("$700.25 (12.924%)", "(qualified for the target tournament)"), None),
        (
            STARS.replace("$700.25 (12.924%)", "(qualified for the target tournament)").replace(
                "Tournament started", "Target Tournament #9\nBuy-In: $100/$9 USD\nTournament started"
            ),
            109,
        ),
        (GG.replace("$1,080.1", "$50 Entry$7"), 57),
        (GG.replace("$1,080.1", "0 chips"), 0),
        (GG.replace("$1,080.1", "C$5"), 5),
        (WINAMAX.replace("1213.79€", "Ticket 50€"), 50),
        (WINAMAX.replace("1213.79€", "Ticket Stage 2"), None),
    ],
    ids=range(9),
)
def test_a_ticket_counts_at_its_price_where_that_is_given(text, prize):
    assert [summary.prize for summary in summaries(text)] == [prize]


@pytest.mark.parametrize("buy_in", ["Freeroll", "Buy-In: 100 FPP"])
def test_a_tournament_that_costs_no_money_is_in_the_currency_of_its_prizes(buy_in):
    (summary,) = summaries(STARS.replace("Buy-In: $4.50/$4.50/$1.00 USD", buy_in))
    assert (summary.buy_in, summary.currency, summary.prize) == (0, "USD", Decimal("700.25"))


def test_a_summary_belongs_to_the_sitting_of_its_hands():
    origin = record_of(TOURNAMENT).origin
    assert summaries(STARS.replace("7001", origin.tourney.id))[0].sitting == origin.sitting


def test_summaries_and_hands_may_share_a_file():
    pieces = [piece for _, piece in Reader([Pasted(f"{STARS}\n{TOURNAMENT}\n\n{GG}\n{WINAMAX}")]).pieces()]
    assert [piece.format for piece in pieces] == ["summary", "site", "summary", "winamax summary"]
    assert outcomes(GG)[0].reason == "is a tournament summary, which holds no hands"


@pytest.mark.parametrize(
    "text, reason",
    [
        (STARS.replace("Pot Limit Omaha Hi/Lo", "Limit Razz"), "tournament 7001: it is Limit Razz"),
        (STARS.replace("$4.50/$4.50", "=804.50/=804.50"), "is not an amount"),
        (GG.partition("12th")[0], "tournament 7002: its summary is cut off"),
        (WINAMAX.partition("Tournament started")[0], "tournament 7003: its summary is cut off"),
    ],
    ids=range(4),
)
def test_a_summary_that_cannot_be_counted_says_why(text, reason):
    with pytest.raises(InvalidInputError, match=reason):
        summaries(text)
