import pytest

from tests.engine.history.samples import CAP, outcomes, site_hand


@pytest.mark.parametrize(
    "text, named",
    [
        ("Hand#1A2B3C - Oak 12 -- CASH -- $1/$2 NL Holdem -- 2010/01/02\nAl: folds", ["Cake"]),
        ('Game # 12 - Omaha Pot Limit EUR 1/2 - Table "Oak"\nAl Fold', ["Entraction"]),
        ("Everleaf Gaming Game #12\n***** Hand history for game #12 *****\nBlinds 1/2 Razz", ["Everleaf", "Razz"]),
        ("Hand #12-3 - 2021-01-02 20:00:00\nGame: PL Omaha (20 - 200) - Blinds 1/2\nSite: Oak", ["Poker Mavens"]),
        ("** Game ID 12 starting - 2012-01-02 20:00:00\n** Oak [Omaha] (1|2 PL - Cash Game)", ["Microgaming"]),
        ("Poker Stars $1/$2 Pot Limit Omaha - 6 players\nHero (BTN): $200", ["PokerStars"]),
        ("***** Cassava Tournament Summary *****\nTournament ID: 5", ["tournament summary from 888poker"]),
        ("Stage #12 Tourney ID 5 Holdem No Limit 20\nTable: 1", ["Absolute Poker"]),
        ("GAME #12 Omaha PL  Tournament 2019-01-02 20:00:00/GMT\nTable Size 6", ["iPoker"]),
        ("Lakeside: mano 5\nAl: passa\nBo: chiama 2\nCy: rilancia 4\nAl: lascia", ["Italian"]),
        ("PokerStars ハンド#5\nAl: フォールド\nBo: チェック", ["PokerStars", "Japanese"]),
        ("Full Tilt Poker Game #1: Table Oak - $1/$2 - Limit Stud H/L", ["Full Tilt", "Stud H/L"]),
        (
            CAP.partition("***")[0] + "*** KORTIT ***\nOtto: luovuttaa\nMina: maksaa $1\nHero: korottaa $2",
            ["Finnish"],
        ),
        (site_hand("888poker", 3).replace("Summary", "Sum"), ["from 888poker"]),
        ('[{"cards": ["As"]}]', ["JSON"]),
        ("Shopping list\neggs", ["Shopping list"]),
        (" \n", ["empty"]),
    ],
)
def test_a_refusal_names_what_it_saw(text, named):
    (refused,) = outcomes(text)
    reason = refused.reason.partition("Rundown reads")[0]
    assert all(name in reason for name in named), reason


def test_a_players_name_is_no_language_or_game():
    (refused,) = outcomes(CAP.replace("Otto", "passe Razz").replace("$39.50 from", "$39.60 from"))
    assert "French" not in refused.reason and "Razz" not in refused.reason
