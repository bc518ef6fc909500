"""The career, the duplicate match and the opponents' past, in the window."""

import threading
from dataclasses import replace
from datetime import date

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPlainTextEdit

from rundown_bots.career.ladder import FIRST_BANKROLL, HANDS_TO_MOVE_UP, RUNGS
from rundown_bots.career.matches import DuplicateHand, Match, Matches, MatchHand, code_of, seed_of_day
from rundown_bots.career.progress import Career
from rundown_bots.career.rating import PROVISIONAL_HANDS
from rundown_bots.play.cast import BOTS, level_of
from rundown_bots.play.tendencies import Tendencies
from rundown_desktop.amounts import Amounts
from rundown_desktop.felt.composition import PictureKind
from rundown_desktop.screens.play.match_lists import verdict
from rundown_desktop.screens.play.side_panel import PLAYERS
from rundown_desktop.services.settings import AfterFold
from rundown_desktop.shell.selftest import press_something
from rundown_desktop.table.director import Prompt
from rundown_desktop.widgets.choices import ChoiceButtons
from rundown_engine.library.ledger import STARTING_BANKROLL
from rundown_engine.table.config import listed_table
from rundown_engine.table.home import HomeGame, HomeSeat
from rundown_engine.table.structures import TournamentConfig


@pytest.fixture
def app(app, monkeypatch):
    """Quick: no pauses, bots that give up, and a coach who finds no fault."""
    monkeypatch.setattr("rundown_desktop.screens.play.scorer.errors_in", lambda _: (0.0,))
    app.library.preferences.change(after_fold=AfterFold.SKIP)
    app.without_pauses()
    app.bots(lambda view: "fold" if view.to_call else "call")
    return app


def play_until(app, condition):
    app.until(lambda: condition() or (app.table and press_something(app.table)))


def leave(app):
    has_a_page = app.director.recorder.is_career or app.director.recorder.is_match
    app.director.leave()
    app.until(lambda: app.table is None and app.lobby.isVisible() != has_a_page)


def test_career_hands_move_its_own_bankroll_and_are_rated_even_after_a_restart(app, monkeypatch):
    with monkeypatch.context() as no_coach:
        no_coach.setattr("rundown_desktop.screens.play.host.Scorer", lambda *_: None)
        page = app.open_page("career")
        app.click(page.sit)
        assert {player.name for player in app.director.table.players.values()} == {"You", *RUNGS[0].lineup}
        play_until(app, lambda: app.library.profile.career.hands == 3)
        app.restart()
    career, hands = app.library.profile.career, app.stored()
    assert {hand.tags for hand in hands} == {("career",)}
    assert (career.bankroll, len(career.unrated)) == (FIRST_BANKROLL + sum(hand.net for hand in hands), len(hands))
    assert (app.library.account.bankroll, app.library.account.saved_game.chips_at_table) == (STARTING_BANKROLL, 0)
    app.until(lambda: len(app.library.profile.career.errors) == len(hands))
    assert app.library.profile.career.rating.points > career.rating.points
    assert app.open_page("career").sit.text() == "Continue"


def test_a_hand_with_hints_is_not_rated(app):
    app.window.play.host.play_career(0, seed=1)
    app.wait_for()
    app.director.note_hint()
    app.until(lambda: not app.library.profile.value.has_work_left)
    before = app.library.profile.career
    leave(app)
    career = app.library.profile.career
    assert (career.hands, career.unrated, career.errors) == (before.hands + 1, (), before.errors)


def test_moving_up_and_being_sent_down_from_the_table(app):
    ready = Career(RUNGS[1].bankroll_to_enter, rated_at_rung=HANDS_TO_MOVE_UP, errors=((0.0,),) * 60)
    app.library.profile.change(career=ready)
    page = app.open_page("career")
    app.click(page.rungs[1])
    assert not page.sit.isEnabled()
    app.press("u")
    assert "Welcome to the back room" in page.note.text()
    app.library.profile.change(career=replace(app.library.profile.career, bankroll=RUNGS[1].bankroll_to_stay))
    app.bots(lambda view: view.min_to if view.min_to == 2 * view.big_blind else "fold")
    app.press(Qt.Key.Key_Return)
    assert app.director.table.config.stakes_label == "10-20"
    app.until(lambda: app.table is None or (app.director.prompt is Prompt.BET and app.table.bets.fold.click()))
    assert (app.library.profile.career.rung, "you move down" in page.note.text()) == (0, True)


def test_a_career_has_no_refill_and_starts_again_only_when_broke(app):
    app.library.profile.change(career=Career(bankroll=300))
    page = app.open_page("career")
    app.click(page.sit)
    app.press("u")
    assert (app.director.table.human.stack, list(app.dialog.buttons)) == (300, ["OK"])
    app.answer("OK")
    leave(app)
    app.until(lambda: not app.library.profile.value.has_work_left)
    app.library.profile.change(career=Career(bankroll=150, hands=9))
    assert (page.sit.text(), "broke after 9 hands" in page.note.text()) == ("Start again", True)
    app.click(page.sit)
    assert app.library.profile.career.bankroll == FIRST_BANKROLL


def test_todays_match_goes_on_after_leaving_and_a_restart_and_ends_hand_by_hand_against_master(app):
    def match():
        return next(iter(app.library.profile.matches.played), None)

    ties = tuple(MatchHand(number, DuplicateHand(0), DuplicateHand(0), costs=(0, 0)) for number in range(1, 13))
    app.library.profile.change(matches=Matches((Match("begun", seed_of_day(date.today()), date.today(), ties),)))
    app.click(app.open_page("duplicate").today)
    app.wait_for()
    leave(app)
    assert app.window.play.duplicate.today.text() == "Go on"
    app.click(app.window.play.duplicate.today)
    app.wait_for()
    app.restart()
    app.resume()
    play_until(app, lambda: app.window.play.ending)
    app.until(lambda: not match().has_work_left)

    page, hands = app.window.play.ending, app.stored()
    assert (match().seed, [hand.number for hand in match().hands]) == (seed_of_day(date.today()), [*range(1, 21)])
    assert (match().net, len(hands)) == (sum(hand.net for hand in hands), 8)
    assert (app.library.account.bankroll, app.library.profile.opponents.by_name) == (STARTING_BANKROLL, {})
    assert ("master" in page.headline.text().lower(), page.hands.count()) == (True, 20)
    page.hands.setCurrentRow(max(row for row, hand in enumerate(match().hands) if hand.position == "UTG"))
    assert page.parting.text() == f"Hand {page.hands.currentRow() + 1}. Before the flop: You call 10. Master folds."
    assert "Master folds" in page.masters_log.toPlainText()
    app.press("l")
    app.until(app.window.hands.replayer.isVisible)
    assert app.read(lambda store: store.hand(app.window.hands.replayer.hand_id)).id == str(page.hands.currentRow() + 1)
    for shown in (page, app.window.play.duplicate, app.lobby):
        app.press(Qt.Key.Key_Escape)
        assert shown.isVisible()


@pytest.mark.parametrize(
    ("won", "costs", "words"),
    [
        (900, (120, 0), "The master outplayed you by 120"),
        (-900, (0, 40), "You outplayed the master by 40"),
        (900, (5, 0), "You played as well as the master"),
        (900, None, "This match was not graded"),
    ],
)
def test_a_match_goes_by_what_the_faults_cost_whatever_the_cards_did(won, costs, words):
    hand = MatchHand(20, DuplicateHand(won), DuplicateHand(0), costs=costs)
    assert verdict(Match("s", 1, date.today(), (hand,)), Amounts(10)) == words
    partly_graded = Match("s", 1, date.today(), (replace(hand, number=19, costs=()), hand))
    assert verdict(partly_graded, Amounts(10)) == "This match was not graded"


@pytest.mark.parametrize(("hands", "is_provisional"), [(1, True), (PROVISIONAL_HANDS, False)])
def test_the_one_rating_is_provisional_until_it_means_something(app, hands, is_provisional):
    app.click(app.window.bar.rating)
    page = app.window.play.career
    assert (page.isVisible(), page.rating.text(), app.window.bar.rating.value) == (True, "Unrated", "Unrated")
    app.library.profile.change(career=Career(errors=((0.0, 0.05),) * hands))
    shown = f"{app.library.profile.career.rating.points:,}" + "?" * is_provisional
    assert page.rating.text() == app.window.bar.rating.value == shown
    assert page.sureness.text().startswith("Provisional" if is_provisional else "Give or take")
    assert ["“?”" in each.toolTip() for each in (page.rating, app.window.bar.rating)] == [is_provisional] * 2


def test_a_match_is_of_the_chosen_game_and_enter_opens_one_from_the_list(app):
    played = Match("old", 5, date(2026, 1, 1), (MatchHand(20, DuplicateHand(0), DuplicateHand(0)),))
    app.library.profile.change(matches=Matches((played,)))
    page = app.open_page("duplicate")
    page.matches.setFocus()
    app.press(Qt.Key.Key_Return)
    assert app.window.play.ending.isVisible()
    app.press(Qt.Key.Key_Escape)
    app.pick(page.game, "Three-Board Omaha")
    app.click(page.today)
    assert (app.director.table.config.game_name, app.director.game.state.is_match) == ("omaha3b", True)


def test_the_result_follows_the_costliest_hand_as_grades_come_until_another_is_chosen(app):
    def grade(*costs):
        hands = (MatchHand(18 + n, DuplicateHand(0), DuplicateHand(0), costs=(c, 0)) for n, c in enumerate(costs))
        app.library.profile.change(matches=Matches((Match("s", 5, date.today(), tuple(hands)),)))

    grade(0, 0, 0)
    app.window.play.host.show_match("s")
    listed = app.window.play.ending.hands
    grade(0, 50, 0)
    assert listed.currentRow() == 1
    listed.setCurrentRow(0)
    grade(0, 50, 90)
    assert listed.currentRow() == 0


def test_a_code_deals_its_match_and_a_wrong_one_says_so(app):
    page = app.open_page("duplicate")
    page.code.setFocus()
    app.qtbot.keyClicks(page.code, "not")
    app.press(Qt.Key.Key_Return)
    assert (app.table, "six letters" in page.problem.text()) == (None, True)
    page.code.setText(code_of(77).lower())
    app.press(Qt.Key.Key_Return)
    assert (app.director.table.state.seed, app.table.pause_panel.top_up.isEnabled()) == (77, False)


def sit_with(app, *names):
    seats = (HomeSeat(), *(HomeSeat(bot=name) for name in names))
    app.window.play.host.host_home_game(HomeGame(replace(listed_table(), chairs=len(seats)), seats), seed=1)


def test_characters_keep_their_level_their_own_memory_and_their_figures_between_sittings(app):
    def past(name):
        return app.library.profile.opponents.of(name)

    app.library.preferences.change(hud=True)
    sit_with(app, "Ines")
    play_until(app, lambda: past("Ines").hands >= 4)
    leave(app)
    met, won = past("Ines").hands, sum(hand.net for hand in app.stored()) / 10
    app.restart()
    assert (past("Ines").hands, past("Ines").won_bb) == (met, won)

    sit_with(app, "Ines", "Gus")
    assert [player.bot for player in app.director.table.players.values()] == [None, BOTS["Ines"], BOTS["Gus"]]
    play_until(app, lambda: past("Gus").memory)
    app.wait_for()
    assert Tendencies(past("Ines").memory).decisions > Tendencies(past("Gus").memory).decisions
    for chair, name in enumerate(("Ines", "Gus"), 1):
        app.until(lambda c=chair, n=name: dict(app.picture(PictureKind.HUD, c).cells)["#"] == str(past(n).hands))


def test_a_note_and_a_tag_last_and_a_style_is_told_only_when_asked(app):
    sit_with(app, "Kiki")
    app.wait_for()
    app.table.side.show_tab(PLAYERS)
    card = app.table.side.players.card
    assert (card.level.text(), card.description.isVisible()) == ("Beginner", False)
    app.click(card.reveal)
    assert card.description.text().startswith("Wild")
    app.press("e")
    assert app.director.paused
    app.dialog.findChild(QPlainTextEdit).setPlainText("<b>Pots</b> any river ♠")
    app.click(app.dialog.findChild(ChoiceButtons).buttons["green"])
    app.answer("Done")
    assert (app.director.paused, app.picture(PictureKind.COLOUR_TAG, 1).colour) == (False, "green")
    app.restart()
    page = app.open_page("opponents")
    app.click(page.portraits["Kiki"])
    assert (page.card.note.text(), page.card.face.accessibleName()) == ("<b>Pots</b> any river ♠", "Kiki, tagged green")


def test_a_tournament_can_mix_levels_and_its_hands_keep_the_prizes_and_the_other_stacks(app):
    app.pick(app.open_page("tournaments").level, "Mixed levels")
    config = TournamentConfig(entrants=8, chairs=4)
    app.window.play.host.enter(config, seed=1)
    everyone = [player for table in app.director.game.tables.values() for player in table.players.values()]
    assert len({level_of(player.name) for player in everyone if player.bot}) >= 4
    play_until(app, lambda: app.library.profile.opponents.by_name)
    assert app.read(lambda store: store.hand(1)).prize_pool == (tuple(config.prizes), (5000,) * 4)


def test_the_window_goes_on_while_the_bots_take_notes(app, monkeypatch):
    began, may_end = threading.Event(), threading.Event()

    def slow_notes(_, notes):
        began.set()
        may_end.wait(30)
        return notes

    monkeypatch.setattr("rundown_desktop.table.note_taker.notes_after", slow_notes)
    sit_with(app, "Gus")
    play_until(app, began.is_set)
    assert (len(app.stored()), app.director.table.state.hand_number) == (1, 1)
    may_end.set()
    play_until(app, lambda: app.director.table.state.hand_number > 1)
