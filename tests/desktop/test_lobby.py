import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit

from rundown_desktop.felt.composition import PictureKind
from rundown_desktop.services.settings import Speed
from rundown_desktop.table.director import Prompt
from rundown_engine.games import Limit
from rundown_engine.hand_setup import HouseRules
from rundown_engine.library.ledger import STARTING_BANKROLL
from rundown_engine.table.config import TableConfig, listed_table
from rundown_engine.table.options import ActionOptions
from rundown_engine.table.state import Finish
from rundown_engine.table.structures import TournamentConfig


def fill(app, field, text):
    field.selectAll()
    app.qtbot.keyClick(field, Qt.Key.Key_Delete)
    app.qtbot.keyClicks(field, text)


def pick(app, dropdown, text):
    app.qtbot.keyClick(dropdown, Qt.Key.Key_Home)
    for _ in range(dropdown.findText(text, Qt.MatchFlag.MatchStartsWith)):
        app.qtbot.keyClick(dropdown, Qt.Key.Key_Down)


def test_a_listed_table_is_chosen_by_game_limit_stakes_size_and_speed(app):
    listed = app.open_page("listed")
    app.click(listed.games["holdem"])
    assert listed.limit.value is Limit.NO
    for choice, text in (
        (listed.limit, "Fixed"),
        (listed.stakes, "250-500"),
        (listed.size_choice, "Heads-up"),
        (listed.speed, "Fast"),
    ):
        pick(app, choice, text)
    assert not listed.sit.isEnabled()
    app.click(listed.refill)
    fill(app, listed.buy_in.field, "9999")
    assert (listed.sit.isEnabled(), listed.note.text()) == (False, "Enter 10,000 to 75,000")
    fill(app, listed.buy_in.field, "30,000")
    app.click(listed.sit)
    assert app.director.table.config == listed_table("holdem", Limit.FIXED, (250, 500), 2, "fast")
    assert (app.director.table.human.stack, app.window.bar.bankroll.value) == (30_000, "20,000")


def test_a_home_game_takes_every_option_says_why_not_and_is_kept_as_a_preset(app):
    app.open_page("home")
    home, form = app.window.play.home, app.window.play.home.form
    pick(app, form.game, "SOHE")
    pick(app, form.chairs, "9")
    assert not home.start.isEnabled()
    assert "one deck has too few cards" in home.note.text()
    for dropdown, text in (
        (form.chairs, "8"), (form.limit, "Fixed"), (form.odd_chip, "To Omaha"), (form.bet_first, "After"),
        (form.seats[7].bot, "Rex"), (form.bomb_pots, "Each"), (form.bomb_ante, "5"), (form.double_board, "In bomb"),
        (form.run_it_twice, "Always"),
    ):  # fmt: skip
        pick(app, dropdown, text)
    for field, text in (
        (form.small_blind, "1"), (form.big_blind, "2"), (form.ante, "1"), (form.clock, ""), (form.time_bank, "30"),
        (form.timeouts, "3"), (form.arrange_clock, "40.5"), (form.seats[7].stack, "9999999"),
    ):  # fmt: skip
        fill(app, field, text)
    form.button_posts_big.click()
    form.no_cap.click()
    app.click(home.save)
    fill(app, app.dialog.findChild(QLineEdit), "<i>Friday's</i>")
    app.answer("Save")

    app.restart()
    app.open_page("home")
    pick(app, app.window.play.home.presets, "<i>Friday's</i>")
    app.click(app.window.play.home.start)
    table = app.director.table
    options = ActionOptions(bomb_pots="each orbit", bomb_ante=5, double_board="in bomb pots", run_it_twice="always")
    assert table.config == TableConfig(
        "sohe", Limit.FIXED, 8, 1, 2, 1, False, None, 30, 3, 40.5, True, HouseRules(False, True, True), options
    )
    assert (table.players[7].name, table.players[7].stack) == ("Rex", 9_999_999)
    assert app.window.bar.bankroll.value == "25,000"


@pytest.mark.parametrize("page", ["home", "tournaments"])
def test_each_form_offers_a_games_usual_limit(app, page):
    app.open_page(page)
    form = app.window.play.home.form if page == "home" else app.window.play.tournaments
    for game, limit in (("Hold", Limit.NO), ("SOHE", Limit.POT)):
        pick(app, form.game, game)
        assert form.limit.value is limit


def test_one_click_gives_every_seat_of_a_home_game_the_same_stack(app):
    app.open_page("home")
    form = app.window.play.home.form
    fill(app, form.seats[0].stack, "2,500")
    form.same_stacks.click()
    assert [seat.stack for seat in form.plan().seats] == [2500] * 6


@pytest.mark.parametrize("bots_do, place", [("fold", 1), ("call", None)])
def test_a_multi_table_tournament_is_saved_continued_played_to_its_end_and_paid(app, monkeypatch, bots_do, place):
    app.without_pauses()
    monkeypatch.setattr("rundown_engine.table.structures.level", lambda number: (300 * number, 600 * number, 0))
    app.bots(lambda _: bots_do)
    config = TournamentConfig("holdem", Limit.NO, entrants=7, chairs=3, pace="turbo")
    app.window.play.host.enter(config, seed=2)
    assert app.table.side.standings.figures["Rank"].text() == "1st of 7"
    app.wait_for()
    app.restart()
    assert app.library.account.bankroll == STARTING_BANKROLL - 500
    app.resume()
    news = set()

    def shove():
        if app.table:
            news.update(app.director.news)
            if app.director.prompt is Prompt.BET:
                app.press("a", "r" if app.table.bets.bet.isVisible() else "c")
            elif app.director.prompt is Prompt.SHOW_OR_MUCK:
                app.press("m")
        return app.window.play.ending

    app.until(shove, seconds=120)
    ending = app.window.play.ending
    told = ending.headline.text(), ending.outcome.text()
    assert ending.isVisible() and "You" in ending.ranking.toPlainText()
    assert ending.trophy.award == ("cup" if place else None)
    bankroll_at_the_end = app.library.account.bankroll
    app.restart()
    results = []
    app.library.read(app.library, lambda store: store.results(), results.extend)
    app.until(lambda: results)
    assert app.library.account.bankroll == bankroll_at_the_end == STARTING_BANKROLL - 500 + results[0].prize
    assert app.library.account.saved_game is None
    if place:
        assert (results[0].place, results[0].prize) == (1, config.prizes[0])
        assert "You are at the final table" in news
        assert told == ("You won the tournament", f"Your prize of {config.prizes[0]:,} is in your bankroll.")


def test_the_standings_give_prizes_and_the_bubble_and_the_ending_leads_to_another_go(app):
    app.window.play.host.enter(TournamentConfig(entrants=5, chairs=5), seed=1)
    app.press("v", "v", "v")
    cells = app.table.side.ranking.toPlainText().split()
    assert [cells.count(text) for text in ("You", "5,000", "1,608", "892")] == [1, 5, 1, 1]
    assert app.table.side.standings.notice.isHidden()
    for player in [each for each in app.director.table.players.values() if each.bot][:2]:
        player.stack = 0
        app.director.game.state.finishes.append(Finish(player.name, 4, 0))
    app.until(lambda: app.picture(PictureKind.READOUT).first.startswith("On the bubble"))
    assert app.table.side.standings.notice.text() == "Bubble: next out wins nothing"
    app.director.leave()
    app.until(lambda: app.window.play.ending)
    assert app.window.play.ending.outcome.text() == "One place short of a prize."
    assert "3\nYou\nout" in app.window.play.ending.ranking.toPlainText()
    app.press(Qt.Key.Key_Return)
    assert (app.window.play.ending, app.library.account.bankroll) == (None, STARTING_BANKROLL - 1000)
    assert app.table.isVisible()


def test_the_form_gives_a_tournament_its_article(app):
    app.open_page("tournaments")
    fill(app, app.window.play.tournaments.entrants, "8")
    assert app.window.play.tournaments.note.text().startswith("An 8-player tournament.")


def test_listed_tables_offer_house_rules_a_time_bank_no_clock_and_top_ups(app):
    listed = app.open_page("listed")
    pick(app, listed.kind, "Action")
    listed.time_bank.click()
    listed.auto_top_up.click()
    app.restart()
    listed = app.open_page("listed")
    assert app.library.preferences.settings.table == listed_table(kind="action", time_bank=30)
    pick(app, listed.size_choice, "Heads-up")
    pick(app, listed.speed, "No clock")
    assert listed.rules.text().endswith("No straddle heads-up or in fixed-limit")
    assert app.window.minimumSizeHint().height() <= 680
    app.click(listed.sit)
    assert (app.director.table.config.decision_seconds, app.director.game.state.auto_top_up) == (None, True)


def test_a_saved_tournament_is_not_given_up_without_asking(app):
    app.window.play.host.enter(TournamentConfig())
    app.restart()
    app.click(app.open_page("listed").sit)
    app.answer("Stay")
    app.press(Qt.Key.Key_Escape)
    assert (app.table, app.lobby.play.text()) == (None, "Continue")


def test_the_tournament_page_offers_to_go_on_with_the_one_in_progress(app):
    page = app.open_page("tournaments")
    assert (page.go_on.isVisible(), page.start_another.isVisible()) == (False, False)
    app.press(Qt.Key.Key_Return)
    table = app.table
    app.open_page("tournaments")
    assert (page.start.isVisible(), page.start_another.isVisible()) == (False, True)
    app.press(Qt.Key.Key_Return)
    assert (app.table, table.isVisible(), app.dialog) == (table, True, None)


@pytest.mark.parametrize(("speed", "words"), [("fast", "12\xa0seconds to act"), ("untimed", "no clock")])
def test_the_clock_is_told_where_a_seat_is_offered_and_only_a_timed_table_speaks_of_it(app, speed, words):
    app.library.preferences.change(table=listed_table(speed=speed))
    assert words in app.lobby.banner.detail.text() and words in app.lobby.terms.text()
    career = app.open_page("career")
    assert career.clock.text().lower() == words
    app.click(career.sit)
    for note in (app.table.pause_panel.note, app.table.side.coach.waiting):
        assert ("clock" in note.text()) == (speed == "fast")


def test_back_names_where_it_leads_only_if_that_can_be_read(app):
    back = app.window.bar.back
    for title, words in (("Your first hand", "Your first hand"), ("Button against big blind", "Back")):
        back.lead_to(title)
        assert (back.words, back.toolTip()) == (words, f"Back to {title}")


def test_settings_last(app):
    app.window.go_to("settings")
    screen = app.window.settings
    fill(app, screen.name, "  Sam  ")
    for field, value in (("four_colours", False), ("speed", Speed.FAST), ("sound", True), ("in_big_blinds", True)):
        app.click(screen.choices[field].buttons[value])
    app.click(screen.choices["felt"].buttons["wine"])
    app.click(screen.choices["card_back"].buttons["black"])
    app.qtbot.keyClick(screen.volume, Qt.Key.Key_Left)
    app.restart()
    settings = app.library.preferences.settings
    assert (settings.felt, settings.card_back, settings.volume) == ("wine", "black", 95)
    assert (settings.name, settings.four_colours, settings.speed, settings.sound, settings.in_big_blinds) == (
        "Sam", False, Speed.FAST, True, True,
    )  # fmt: skip


def test_help_has_the_rules_the_traps_and_the_keys(app):
    app.press(Qt.Key.Key_F1)
    for page, words in (
        ("rules", "Pot-limit"),
        ("hands", "One heart makes no flush"),
        ("keys", "Replay the last hand"),
    ):
        app.click(app.window.help.pages.buttons[page])
        assert words in app.window.help.text.toPlainText()
        assert "{" not in app.window.help.text.toPlainText()


def test_every_control_has_a_name(app):
    for page in ("career", "duplicate", "opponents", "home", "tournaments"):
        app.open_page(page)
    app.sit([1000] * 3)
    app.wait_for()
    for screen in ("hands", "settings", "help"):
        app.window.go_to(screen)
    controls = [widget for kind in (QAbstractButton, QComboBox, QLineEdit) for widget in app.window.findChildren(kind)]
    qts_own = ("QTableCornerButton", "QLineEditIconButton", "qt_menubar_ext_button")
    controls = [each for each in controls if {each.metaObject().className(), each.objectName()}.isdisjoint(qts_own)]
    assert len(controls) > 100
    for widget in controls:
        assert widget.accessibleName() or widget.text()
