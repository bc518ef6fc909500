"""Pausing, sitting out, running out of time, and the wait after a fold."""

import pytest
from PySide6.QtWidgets import QPushButton

from rundown_bots.play.bot import Bot
from rundown_desktop.felt.composition import PictureKind
from rundown_desktop.felt.frame import beats, opening_frame
from rundown_desktop.felt.motion import hold_time
from rundown_desktop.services.settings import AfterFold, Speed
from rundown_desktop.table.director import Prompt
from rundown_desktop.table.fast_forward import quick_hold_time
from rundown_desktop.table.seating import hand_opening
from rundown_engine.games import GAMES
from rundown_engine.notation import deal
from rundown_engine.table.config import most_chairs
from tests.desktop.test_felt import record_of
from tests.engine.table.helpers import table_of


def buttons(widget, **properties):
    shown = [each for each in widget.findChildren(QPushButton) if each.isVisible()]
    return [each.text() for each in shown if all(each.property(name) == value for name, value in properties.items())]


def test_one_pause_button_opens_every_way_to_step_away(app):
    app.sit([1000] * 3)
    app.wait_for()
    assert not {"Sit out", "Away", "Leave", "Top up"} & set(buttons(app.table))
    assert buttons(app.table, kind="raise") == ["Raise to 35"]
    assert buttons(app.table, kind="primary") == []
    app.click(app.table.pause)
    assert buttons(app.table.pause_panel) == ["Sit out", "Away", "Top up", "Rest of board", "Leave"]
    assert buttons(app.table, kind="primary") == ["Resume"]
    app.click(app.table.pause_panel.sit_out)
    assert (app.director.paused, app.director.prompt) == (False, Prompt.BET)
    assert app.table.absence.message.text() == "You sit out from the next hand."
    app.press("i")
    assert (app.director.table.human.sitting_out, app.table.absence.isVisible()) == (False, False)
    app.press("k")
    app.click(app.table.pause_panel.away)
    app.until(lambda: "You fold" in app.log)


@pytest.mark.parametrize(
    "game, prompt, outcome",
    [("sohe", Prompt.ARRANGE, "Your cards were arranged as dealt"), ("omaha", Prompt.BET, "The table checked for you")],
)
def test_a_time_out_that_leaves_the_hand_live_says_so_and_offers_the_way_back(app, game, prompt, outcome):
    app.sit([1000, 1000], button=1, game_name=game, arrange_seconds=5, decision_seconds=5)
    app.wait_for(prompt)
    app.let_pass(10)
    app.until(lambda: app.table.bets.isVisible() and app.director.table.human.sitting_out)
    banner = app.picture(PictureKind.READOUT)
    assert (banner.first, banner.second) == ("Out of time: you sit out after this hand", outcome)
    assert app.table.absence.message.text() == "Your time ran out. You sit out from the next hand."
    app.click(app.table.absence.come_back)
    assert not app.director.table.human.sitting_out


BADGES = {
    2: "BB BTN",
    3: "SB BB BTN",
    4: "SB BB CO BTN",
    5: "SB BB UTG CO BTN",
    6: "SB BB UTG MP CO BTN",
    7: "SB BB UTG MP HJ CO BTN",
    8: "SB BB UTG UTG+1 MP HJ CO BTN",
    9: "SB BB UTG UTG+1 MP LJ HJ CO BTN",
    10: "SB BB UTG UTG+1 UTG+2 MP LJ HJ CO BTN",
}


@pytest.mark.parametrize("game", GAMES)
def test_o2_s6_the_badges_go_round_from_the_button_at_every_size_of_table(game):
    for chairs in range(2, most_chairs(GAMES[game]) + 1):
        for button in range(chairs):
            table = table_of([1000] * chairs, button, game_name=game)
            table.deal()
            seats = hand_opening(table).seats
            assert [seats[(button + 1 + step) % chairs].position for step in range(chairs)] == BADGES[chairs].split()
            replayed = opening_frame(table.record(), 0).seats
            assert all(seat.position == seats[chair].position for chair, seat in replayed.items())
            assert table.record().positions == tuple(seats[chair].position for chair in table.chairs)


def test_the_longest_hand_is_over_within_four_seconds_of_the_fold_and_shows_its_result():
    raises = "30 50 70 90 call call call call call call call call"
    checks = " ".join(["check"] * 9)
    holes = "AsAh2s3h KsKhQsQh AdAc2d3c JsJhTsTh 9s9h8s8h 7s7h6s6h 5s5h4s4h KdKcQdQc JdJcTdTc 9d9c8d8c"
    line = f"fold {raises} 7d6c4d {checks} 5c {checks} 2c {checks}"
    hand = deal("omaha8", [1000] * 10, holes=holes).play(line)
    while not hand.finished:
        hand = hand.play("show")
    story = list(beats(opening_frame(record_of(hand), 2), hand.log))[2:]
    waited = 0
    for beat in story:
        waited += (hold := quick_hold_time(beat, Speed.NORMAL, waited))
    assert sum(hold_time(beat, Speed.NORMAL) for beat in story) > 20_000
    assert (waited < 4000, hold > 1500) == (True, True)
    assert [quick_hold_time(story[-1], Speed.NORMAL, late) for late in (2100, 3000, 3800, 9000)] == [1200, 900, 400, 1]


@pytest.mark.parametrize(
    "after_fold, keys, solving",
    [(AfterFold.QUICK, "f", False), (AfterFold.QUICK, "fz", True), (AfterFold.WATCH, "f", True)],
)
def test_bots_solve_among_themselves_only_for_a_player_who_watches(app, monkeypatch, after_fold, keys, solving):
    app.library.preferences.change(after_fold=after_fold)
    monkeypatch.setattr("rundown_desktop.table.loop.BOT_THINKING_MS", 0)
    act, solved = Bot.act, []
    app.sit([1000] * 3)
    monkeypatch.setattr(Bot, "act", lambda bot, view: (act(bot, view), "call")[1])
    monkeypatch.setattr("rundown_bots.play.resolving.Resolver.can_solve", lambda *_: solved.append(True))
    for player in app.director.table.players.values():
        player.bot = player.bot and "master"
    app.wait_for()
    app.press(*keys)
    app.until(lambda: app.director.frame.awards)
    assert bool(solved) is solving


def test_news_does_not_hold_up_the_deal_after_a_fold(app):
    app.sit([1000, 300, 300])
    app.director.game.state.buy_ins.update({1: 1000, 2: 1000})
    app.wait_for()
    shown = []
    app.director.beat_shown.connect(shown.append)
    app.press("f")
    app.until(lambda: shown[-1].frame.announcement)
    assert shown[-1].events
    assert shown[-1].frame.announcement == ("P1 tops up to 1,000", "P2 tops up to 1,000")


def test_s6_the_library_names_a_position_as_the_table_did(app):
    table = table_of([1000] * 8, 2, game_name="sohe")
    table.deal()
    badge = hand_opening(table).seats[0].position
    while table.in_hand:
        table.act(table.automatic_action() or table.passive_action(table.deciding[0]))
    app.read(lambda store: store.add_hand("evening", table.record(), 0))
    assert [each.position for each in app.stored()] == [badge] == ["HJ"]
