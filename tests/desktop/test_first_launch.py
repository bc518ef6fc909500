"""The first launch's question, and the lobby that follows it."""

import pytest
from PySide6.QtCore import Qt

from rundown_bots.practice.drills.scores import SCORES
from rundown_desktop.screens.play.game_tiles import GAME_LOOKS
from rundown_desktop.services.settings import SETTINGS, Experience, Settings
from rundown_desktop.widgets.buttons import GuardedButton
from rundown_engine.documents import Document
from rundown_engine.games import GAMES, Limit
from rundown_engine.table.config import listed_table
from rundown_engine.table.structures import TournamentConfig
from tests.desktop.driver import App, controls_on_show
from tests.desktop.test_replayer import HAND


@pytest.fixture
def new(qtbot, data_folder, monkeypatch):
    monkeypatch.setattr(GuardedButton, "GUARD_SECONDS", 0)
    driver = App(qtbot, data_folder, monkeypatch)
    driver.library.preferences.change(experience=None)
    driver.restart()
    yield driver
    driver.quit()


def has_a_decision(app):
    return any(button.isVisible() and button.text() == "Fold" for button in app.window.findChildren(GuardedButton))


@pytest.mark.parametrize(
    ("answer", "level", "clock"),
    [
        (Experience.NEW, "beginner", None),
        (Experience.KNOWS_HOLDEM, "casual", None),
        (Experience.PLAYS_OMAHA, "mixed", 37.5),
    ],
)
def test_one_question_sets_gentle_defaults_and_a_decision_is_two_clicks_away(new, answer, level, clock):
    assert len(controls_on_show(new.window)) == 3
    new.click(new.window.play.welcome.answers[answer])
    if answer is Experience.PLAYS_OMAHA:
        new.click(new.lobby.play)
    new.until(lambda: has_a_decision(new))
    new.restart()
    settings = new.library.preferences.settings
    assert (settings.experience, settings.table_level, new.lobby.isVisible()) == (answer, level, True)
    for table in (settings.table, settings.tournament, settings.home_game.table):
        assert table.decision_seconds == clock


@pytest.mark.parametrize("stored", ["hand", "scores", "old settings"])
def test_somebody_with_stored_data_is_not_asked_and_keeps_their_settings(new, stored):
    if stored == "hand":
        new.store(HAND)
    else:
        document = SCORES.write(SCORES.shape()) if stored == "scores" else Document(SETTINGS.name, 1, "{}")
        new.read(lambda store: store.put(document))
    new.restart()
    settings = new.library.preferences.settings
    assert (new.lobby.isVisible(), settings.table, settings.level) == (True, Settings().table, Settings().level)


def test_the_lobby_never_has_more_than_twelve_controls(app):
    counts = [len(controls_on_show(app.window))]
    app.click(app.lobby.play)
    app.wait_for()
    app.click(app.window.bar.back)
    counts.append(len(controls_on_show(app.window)))
    app.click(app.lobby.leave)
    app.answer("Leave")
    app.until(app.lobby.review.isVisible)
    assert [*counts, len(controls_on_show(app.window))] == [11, 12, 12]


def test_a_tile_deals_its_game_at_the_stakes_and_the_clock_last_chosen(app):
    app.library.preferences.change(table=listed_table("holdem", stakes=(10, 20), speed="fast"))
    app.click(app.lobby.games["omaha8"])
    assert app.director.table.config == listed_table("omaha8", Limit.POT, (10, 20), speed="fast")
    app.wait_for()
    table = app.table
    app.press(Qt.Key.Key_Escape, "2")
    assert (app.table, table.isVisible()) == (table, True)
    app.press(Qt.Key.Key_Escape, "1")
    app.answer("Stay")
    assert (app.table, app.library.preferences.settings.table.game_name) == (table, "omaha8")
    assert set(GAME_LOOKS) == set(GAMES)


def test_the_banner_tells_of_one_game_in_its_words_and_its_cards(app):
    def told():
        banner = app.lobby.banner
        return banner.kicker.text(), banner.headline.text(), len(banner.picture.args[0])

    app.library.preferences.change(table=listed_table("sohe"))
    assert told()[1:] == ("Pot-Limit SOHE", 6)
    app.window.play.host.enter(TournamentConfig("holdem", Limit.NO))
    app.click(app.window.bar.back)
    assert told() == ("Your tournament", "No-Limit Hold’em", 2)
    app.open_page("career")
    assert not app.lobby.banner.isVisible()


def test_a_click_on_the_bankroll_refills_it(app):
    app.click(app.window.bar.bankroll)
    app.qtbot.keyClick(app.dialog, Qt.Key.Key_Return)
    assert app.window.bar.bankroll.value == "50,000"
