"""Leaving a game by any route, and what the lobby offers afterwards."""

import pytest
from PySide6.QtCore import Qt

from rundown_engine.table.config import listed_table
from rundown_engine.table.structures import TournamentConfig


def buttons_that_leave(app):
    """Opens the page of each in turn."""
    app.window.go_to("play")
    yield from (app.lobby.leave, app.lobby.games["sohe"])
    for page, button in (("listed", "sit"), ("career", "sit"), ("duplicate", "today"), ("home", "start")):
        yield getattr(app.open_page(page), button)
    page = app.open_page("tournaments")
    yield page.start if page.start.isVisible() else page.start_another
    app.resume()
    app.press("k")
    yield app.table.pause_panel.leave


def answers_on_every_route(app, loss):
    game, answers = app.library.account.saved_game.state.id, set()
    for button in buttons_that_leave(app):
        app.click(button)
        assert loss in app.dialog.text.text()
        answers.add(tuple((name, each.key, each.property("kind")) for name, each in app.dialog.buttons.items()))
        app.answer("Stay")
    assert (app.library.account.saved_game.state.id, app.director.table.human.leaving) == (game, False)
    return answers


def test_every_route_asks_the_same_before_a_hand_is_lost(app):
    app.sit([1000] * 3)
    app.wait_for()
    app.restart()
    answers = answers_on_every_route(app, "You are in a hand of Pot-Limit Omaha.")
    assert answers == {(("Leave", "Y", ""), ("Stay", "Return", "primary"))}


def test_every_route_asks_the_same_before_a_tournament_is_given_up(app):
    app.window.play.host.enter(TournamentConfig(), seed=1)
    answers = answers_on_every_route(app, "The buy-in of 500 is not paid back.")
    assert answers == {(("Give up", "Y", ""), ("Stay", "Return", "primary"))}


def test_the_questions_keys_stay_and_leave(app):
    app.sit([1000] * 3)
    app.wait_for()
    for key, leaves in ((Qt.Key.Key_Return, False), (Qt.Key.Key_Escape, False), ("y", True)):
        app.press("q")
        app.focus(app.dialog)
        app.press("q", key)
        app.focus(app.window)
        assert (app.dialog, app.director.table.human.leaving) == (None, leaves)


def test_a_player_who_has_folded_is_not_asked(app):
    app.sit([1000] * 3)
    app.wait_for()
    app.press("f", Qt.Key.Key_Escape)
    app.restart()
    app.click(app.lobby.games["sohe"])
    app.until(lambda: app.table and app.director.table.config.game_name == "sohe")
    assert app.library.preferences.settings.table.game_name == "sohe"


@pytest.mark.parametrize(("starts_another", "returns_before"), [(False, 0), (True, 0), (True, 1)])
def test_a_game_that_is_being_left_may_end_as_its_table_comes_back_into_view(app, starts_another, returns_before):
    """The event loop runs only while the table is hidden, so it is each return that takes the game on."""
    app.sit([1000] * 2, button=0)
    app.wait_for()
    play, left = app.window.play, app.table
    app.director.leave()
    play.turn_to(play.lobby)
    for _ in range(returns_before):
        play.host.continue_game()
        play.turn_to(play.lobby)

    def ends_on_return():
        play.host.play(listed_table("sohe")) if starts_another else play.host.continue_game()
        return play.table is not left or play.turn_to(play.lobby)

    app.until(ends_on_return)
    if starts_another:
        assert (app.director.table.config.game_name, app.director.table.human.leaving) == ("sohe", False)
    else:
        assert play.table is None


def test_the_banner_tells_of_the_sitting_just_left_and_its_review_comes_first(app):
    app.library.preferences.change(table=listed_table("omaha3b"))
    app.sit([1000] * 2, game_name="omaha8")
    app.wait_for()
    app.press("q")
    app.answer("Leave")
    lobby, banner = app.lobby, app.lobby.banner
    app.until(lobby.review.isVisible)
    assert (banner.kicker.text(), banner.headline.text()) == ("Your last sitting: \u22125", "Pot-Limit Omaha Hi/Lo")
    assert banner.detail.text().startswith("Play now: Pot-Limit Three-Board Omaha")
    assert (lobby.play.isVisible(), lobby.play_instead.isVisible()) == (False, True)
    app.press(Qt.Key.Key_Return)
    assert app.window.sittings.game_review.isVisible()
    app.press(Qt.Key.Key_Escape)
    assert (lobby.play.isVisible(), banner.headline.text()) == (True, "Pot-Limit Three-Board Omaha")
