from PySide6.QtCore import Qt

from rundown_desktop.table.director import Prompt
from rundown_engine.cards import parse_cards
from rundown_engine.history.record import HandRecord
from rundown_engine.notation import deal

HAND = deal("omaha", [1000, 1000], holes="QhQd3c3d AsKs8d5c").play(
    "30 call Qs9s4d check check 2h check check 7s 60 fold"
)


def open_replay(app):
    record = HandRecord("1", HAND, ("<b>Ann", "You"), (0, 1), 2, hero=1)
    app.library.read(lambda store: store.add_hand("s", record, 0), int)
    app.window.go_to("hands")
    app.until(lambda: app.window.hands.list.hands.ids)
    app.press(Qt.Key.Key_Return)
    replayer = app.window.hands.replayer
    app.until(lambda: replayer.side.coach.review and all(mark.isVisible() for mark in replayer.side.coach.marks))
    return replayer, replayer.side.coach


def test_the_replayer_grades_each_decision_and_keeps_hidden_cards_apart(app):
    replayer, coach = open_replay(app)
    assert [mark.text() for mark in coach.marks] == ["P", "F", "T", "R"]
    app.click(coach.marks[-1])
    view = coach.view
    assert (view.heading.text(), view.grade.text()) == ("River: you folded", "Blunder")
    assert view.tiles.tiles[:2] == [("100%", "equity v. range"), ("33%", "needed to call")]
    assert view.options.bars[-1].label == "Fold (played)"
    assert view.likely[0][0].text() == "<B>ANN LIKELY HOLDS"
    assert "queens" not in coach.held.text()
    bars = view.options.bars
    app.press("a")
    assert "set of queens" in coach.held.text()
    assert view.options.bars == bars
    app.press(Qt.Key.Key_Right)
    assert replayer.log.isVisible()


def test_keys_go_to_the_next_decision_and_the_next_mistake(app):
    replayer, coach = open_replay(app)
    visited = []
    for _ in coach.marks:
        app.press("d")
        visited.append(replayer.step)
    assert sorted(visited) == list(coach.by_step)
    app.press(Qt.Key.Key_Home, "m")
    assert coach.by_step[replayer.step].grade.is_fault


def test_only_a_hand_played_with_the_coach_on_show_is_tagged(app):
    app.sit([1000, 1000], bots=lambda view: "fold" if view.to_call else "call")
    app.wait_for()
    app.press("r")
    app.until(lambda: app.director.table.state.hand_number == 4 and app.director.prompt is Prompt.BET)
    app.press("v", "v")
    coach = app.table.side.coach
    app.until(coach.view.isVisible)
    assert [bar.label for bar in coach.view.options.bars].count("Fold") == 1
    app.restart()
    app.resume()
    app.wait_for()
    app.press("f")
    app.until(lambda: len(app.stored()) >= 3)
    assert [list(hand.tags) for hand in sorted(app.stored(), key=lambda hand: hand.id)[:3]] == [[], [], ["hints"]]


def test_a_bot_gives_its_reasons_only_once_the_hand_is_over(app):
    app.sit([1000, 1000], button=1, cards="2c3c7d8d AsAhKsKh", bots=lambda view: view.max_to)
    app.wait_for()
    app.press("v", "v")
    coach = app.table.side.coach
    app.until(coach.view.isVisible)
    assert not coach.bots.text()
    app.press("f")
    app.until(coach.bots.text)
    assert "raised before the flop" in coach.bots.text()


def test_suggest_picks_the_best_split(app):
    app.sit([1000, 1000], button=1, cards="8hAd5hKc7h8s", game_name="sohe")
    app.wait_for(Prompt.ARRANGE)
    app.press("s")
    app.until(lambda: app.table.arrange.trays.pair)
    assert app.table.arrange.trays.pair == parse_cards("AdKc")
    assert app.director.table.state.hinted


def test_the_lobby_sets_the_level_of_the_bots(app):
    app.lobby.level.setFocus()
    app.press(Qt.Key.Key_Down)
    app.restart()
    app.press("p")
    assert {player.bot.split(":")[0] for player in app.director.table.players.values() if player.bot} == {"expert"}
