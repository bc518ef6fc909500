from dataclasses import replace

import pytest
from PySide6.QtCore import Qt

from rundown_desktop.felt.composition import Kind
from rundown_desktop.odds_figures import percent
from rundown_desktop.screens.hands.steps import replay_steps
from rundown_desktop.screens.odds.from_replay import Question, question_at
from rundown_engine.cards import parse_cards
from rundown_engine.history.record import HandRecord
from rundown_engine.notation import deal


@pytest.fixture
def odds(app):
    app.click(app.window.tabs.buttons["odds"])
    app.click(app.window.odds.clear)
    return app.window.odds


def settled(app):
    app.until(lambda: not app.window.odds.is_working)
    return [row.equity.text() for row in app.window.odds.rows]


def pick(app, cards):
    for card in parse_cards(cards):
        app.click(app.window.odds.deck[card])


def steps_of(hand, hero=0):
    count = len(hand.stacks)
    return replay_steps(HandRecord("1", hand, ("Ann", "Bo", "Cy")[:count], tuple(range(count)), count, hero))


def test_picked_cards_fill_the_hands_and_then_the_board(app, odds):
    pick(app, "AsKsQdJd 7h7c8h9c")
    assert settled(app) == ["53.50%", "46.50%"]
    assert odds.status.text() == "Exact: all 1,086,008 deals counted."
    pick(app, "2s7s")
    settled(app)
    assert "Pick the rest of the flop" in odds.status.text()
    pick(app, "Td3c")
    settled(app)
    cells = {str(cell.card): cell for cell in odds.next_cards.cells}
    assert (cells["4s"].equity, cells["2d"].equity, cells["As"].equity) == (1, 0, None)
    assert cells["4s"].change > 0 > cells["2d"].change
    app.click(cells["4s"])
    assert settled(app) == ["100.00%", "0.00%"]
    pick(app, "Jd")
    settled(app)
    assert (odds.rows[0].field.text(), odds.status.text()[:28]) == ("AsKsQd", "Pick 1 more card for hand 1,")


def test_a_typed_range_sharpens_with_its_error_and_can_be_stopped(app, odds):
    app.qtbot.keyClicks(odds.rows[0].field, "AA")
    app.until(lambda: odds.rows[0].result.error)
    assert odds.rows[0].size_note.text() == "6,961 hands, 2.6% of all"
    assert odds.rows[0].result.equity == pytest.approx(0.65, abs=0.02)
    app.click(odds.stop)
    shown = odds.status.text()
    app.qtbot.wait(300)
    assert odds.status.text() == shown
    assert shown.startswith("Stopped.")


def test_bad_input_marks_its_field_and_shows_no_figures(app, odds):
    app.qtbot.keyClicks(odds.rows[1].field, "AA:<b>")
    assert settled(app) == ["–", "–"]
    assert odds.status.text() == "Hand 2: at position 4, '<' is not expected."
    assert [row.field.property("kind") == "invalid" for row in odds.rows] == [False, True]


@pytest.mark.parametrize(
    "question, figures",
    [
        (
            Question("omaha8", [("", "Ah2hQdJc"), ("", "As2sKdKc")], "3c4d8hKsTs"),
            {"Scoop": "0.0%", "Split": "100.0%", "High": "0.0%", "Low": "50.0%", "Quartered": "100.0%"},
        ),
        (
            Question("sohe", [("", "AsAh/7c2d3d8h"), ("", "KsKh/QsQhJdTd")], "AdQc5s9h9c"),
            {"Scoop": "0.0%", "Split": "100.0%", "Hold’em": "100.0%", "Omaha": "0.0%", "Quartered": "0.0%"},
        ),
    ],
)
def test_split_games_show_each_half(app, odds, question, figures):
    odds.ask(question)
    settled(app)
    assert odds.rows[0].result.figures == figures


def test_hands_are_added_up_to_the_decks_limit_and_removed_down_to_two(app, odds):
    odds.ask(Question("sohe", [("", "")] * 2))
    pick(app, "AsKs2c")
    assert odds.rows[0].field.text() == "AsKs/2c"
    for _ in range(9):
        app.click(odds.add_hand)
    assert len(odds.rows) == 7
    while odds.rows[0].remove.isVisible():
        app.click(odds.rows[0].remove)
    assert [row.name for row in odds.rows] == ["Hand 1", "Hand 2"]


def test_a_replays_spot_holds_only_what_was_seen(app):
    hand = deal("omaha", [500] * 3, holes="AsKsQdJd 7h7c8h9c 2c2d2h3s").play("fold call check 2s7sTd 20 fold")
    steps = steps_of(hand, hero=1)
    expected = Question("omaha", [("Bo", "9c8h7h7c"), ("Ann", "")], "2s7sTd")
    assert question_at(steps[-1].frame) == expected
    assert question_at(steps_of(hand, hero=2)[-1].frame).dead == "2c2d2h3s"
    app.window.show_odds(steps[-1].frame)
    app.until(lambda: app.window.odds.rows[0].result.equity > 0.6)
    assert app.window.odds.rows[0].name == "Hand 1 · Bo"
    app.press(Qt.Key.Key_Escape)
    assert app.window.tabs.value == "hands"


def test_sohe_cards_that_are_not_split_yet_are_split_sensibly():
    frame = steps_of(deal("sohe", [500] * 2, holes="8hAd5hKc7h8s"))[0].frame
    assert question_at(replace(frame, own_chair=0)).hands[0] == ("Ann", "(AdKc8s8h7h5h)")


def test_an_all_in_shows_each_share_street_by_street(app):
    app.sit([10, 10], button=0, cards="AsKsQdJd 7h7c8h9c 2s7sTd 3c 4s")
    seen = []
    app.wait_for()
    app.click(app.table.bets.call)

    def note():
        shares = [app.picture(Kind.SHARE, chair) for chair in (1, 0)]
        if all(shares) and (texts := [each.text for each in shares]) not in seen:
            seen.append(texts)
        return len(app.table.felt.frame.board) == 5

    app.until(note)
    assert seen[0] == ["53%", "47%"]
    assert len(seen) == 3
    assert app.picture(Kind.SHARE, 0) is None


def test_a_percentage_is_never_rounded_to_certainty():
    assert [percent(each, 0) for each in (0, 0.002, 0.5, 0.998, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]
