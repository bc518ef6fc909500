"""Retakes the pictures in this folder from the real window, playing seeded games in a temporary library.

Usage: python docs/images/retake.py [places|play|learn|trainer|coach|library|review|study|career]...
"""

import os
import random
import sys
import tempfile
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

from rundown_bots.play.bot import Bot
from rundown_bots.play.cast import BOTS
from rundown_bots.play.levels import USUAL_LEVEL
from rundown_desktop.screens.play.table_screen import TableScreen
from rundown_desktop.services.library import Library
from rundown_desktop.services.settings import Experience, Speed
from rundown_desktop.shell.app import application
from rundown_desktop.shell.selftest import let_run, press_something, wait_until
from rundown_desktop.shell.window import Window
from rundown_desktop.table.director import Director, Prompt
from rundown_desktop.widgets.buttons import GuardedButton
from rundown_desktop.widgets.destinations import ToGameReview, ToReplay
from rundown_engine.actions import Muck
from rundown_engine.dealer import dealt_on, shuffled
from rundown_engine.games import GAMES, Limit
from rundown_engine.hand import Hand
from rundown_engine.hand_setup import standard_setup
from rundown_engine.history.record import HandRecord
from rundown_engine.library import marks, reviews
from rundown_engine.library.habits import VPIP
from rundown_engine.library.search import Filter, find
from rundown_engine.library.store import Store
from rundown_engine.notation import deal
from rundown_engine.table.config import listed_table
from rundown_engine.view import action_for, view_of

FOLDER = Path(__file__).parent
NAMES = ("You", "Mina", "Otto", "Vera", "Rex", "Ines")
DRILL_SEED = 3
SEED = 3906  # Its first Omaha hand flops a set and the nut flush draw.


def save(window: Window, name: str) -> None:
    let_run(0.1)  # Nested layouts settle one level a round, and a new page is painted a moment later.
    window.grab().save(str(FOLDER / f"{name}.png"))
    print(f"{name}.png")


def leave(window: Window) -> None:
    if table := window.play.table:
        window.go_to("play")
        window.play.host.continue_game()
        table.director.leave()
        wait_until(lambda: window.play.table is None, "the table to close")


def play_until(window: Window, game: str, spot: Callable[[Director], object]) -> TableScreen:
    leave(window)
    window.play.host.play(listed_table(game), SEED)
    wait_until(lambda: window.play.table, "a table")
    table = window.play.table
    assert table is not None
    wait_until(lambda: spot(table.director), "a spot worth a picture", lambda: press_something(table))
    return table


def acts_on_the_flop(director: Director) -> bool:
    return director.prompt is Prompt.BET and director.view is not None and len(director.view.board) == 3


def retake_places(window: Window) -> None:
    save(window, "welcome")
    assert window.play.welcome
    window.play.welcome.answers[Experience.PLAYS_OMAHA].click()
    let_run(0.3)
    save(window, "lobby")
    window.play.lobby.more.click()
    save(window, "games")
    window.go_to("tools")
    save(window, "tools")


def retake_arranging(window: Window, game: str, name: str) -> None:
    table = play_until(window, game, lambda director: director.prompt is Prompt.ARRANGE)
    wait_until(lambda: len(table.director.to_act) == 1, "the bots to arrange")
    table.arrange.trays.place(table.arrange.trays.cards)
    save(window, name)


def retake_play(window: Window) -> None:
    window.go_to("play")
    window.library.preferences.change(level=USUAL_LEVEL, mixed_levels=False)
    play_until(window, "omaha", acts_on_the_flop).bets.sizes["P"].click()
    save(window, "table")

    retake_arranging(window, "sohe", "arrange")
    retake_arranging(window, "omaha3b", "three-boards")

    play_until(window, "omaha8", lambda director: any(award.half.low for award in director.frame.awards))
    stored: list[int] = []
    window.library.read(window.library, lambda store: store.hand_count(), stored.append)
    wait_until(lambda: stored, "the hand to be stored")
    window.navigator.go(ToReplay(stored[0]))
    wait_until(window.hands.replayer.isVisible, "the replay")
    window.hands.replayer.go_to(len(window.hands.replayer.steps) - 1)
    wait_until(lambda: window.hands.replayer.shares, "the shares")
    wait_until(lambda: window.hands.replayer.coach.grades.review, "the coach")
    save(window, "replay")


def retake_learn(window: Window) -> None:
    window.go_to("learn")
    train = window.learn
    train.open_first_hand(knows_holdem=False)
    guided = train.first_hand
    wait_until(lambda: guided.dealer and guided.dealer.question, "the first decision")
    guided.buttons.buttons["R"].click()
    wait_until(lambda: guided.dealer and guided.dealer.frame.board and guided.dealer.question, "the flop")
    save(window, "first-hand")
    guided.skip.click()
    window.go_to("learn")
    save(window, "learn")

    wait_until(lambda: train.scores.is_loaded, "the scores")
    train.scores.change(train.scores.value.with_game("showdown", "omaha8"))
    train.drill.rng.seed(DRILL_SEED)
    train.open_drill("showdown")
    wait_until(lambda: train.drill.problem, "a problem")
    for key in "21":
        train.drill.buttons.buttons[key].click()
    save(window, "drill")


def retake_trainer(window: Window) -> None:
    window.go_to("learn")
    learn = window.learn
    learn.trainer.rng.seed(DRILL_SEED)
    learn.open(learn.line)
    learn.line.train.click()
    wait_until(learn.trainer.choices.isVisible, "the first hand")
    learn.trainer.choices.buttons["C"].click()
    wait_until(lambda: learn.trainer.grades.decisions and learn.trainer.choices.isVisible(), "the next decision")
    save(window, "trainer")
    learn.turn_to(learn.home)


def retake_coach(window: Window) -> None:
    hand = deal("omaha", [1000] * 6, holes="???????? " * 5 + "Kh9s8s7h")
    hand = hand.play("fold fold pot call fold fold QsQd4s 40 call 2c pot call Jh pot fold")
    record = HandRecord("1", hand, ("Rex", "Ines", "Vera", "Otto", "Mina", "You"), tuple(range(6)), 6, 5)
    stored: list[int] = []
    window.library.read(window.library, lambda store: store.add_hand("coach", record, 0), stored.append)
    wait_until(lambda: stored, "the hand to be stored")
    window.navigator.go(ToReplay(stored[0]))
    replayer = window.hands.replayer
    grades = replayer.coach.grades
    wait_until(lambda: replayer.hand_id == stored[0] and grades.review and not grades.is_sharpening, "the review")
    replayer.go_to(list(replayer.coach.by_step)[2])
    save(window, "coach")

    window.go_to("odds")
    wait_until(window.odds.stop.isVisible, "the simulation")
    wait_until(window.odds.stop.isHidden, "its end")
    save(window, "odds")


def played_by_bots(count: int, seed: int = SEED) -> Iterator[HandRecord]:
    """A record long enough for a graph, with a bot in the player's place."""
    rng, setup = random.Random(seed), standard_setup(GAMES["omaha"], Limit.POT, (1000,) * 6, 5, 10)
    start = datetime.now(UTC) - timedelta(days=1)
    for number in range(count):
        deck, hand = shuffled(rng), Hand.start(setup)
        hero = -number % 6
        names = tuple(NAMES[(seat - hero) % 6] for seat in range(6))
        bots = [Bot(BOTS.get(name, "casual:tight-aggressive"), rng.getrandbits(32)) for name in names]
        while not (hand := dealt_on(hand, deck)).finished:
            seat = hand.turn.seat if hand.turn else hand.to_show[0]
            hand = hand.apply(action_for(seat, bots[seat].act(view_of(hand, seat))) if hand.turn else Muck(seat))
        yield HandRecord(str(number), hand, names, tuple(range(6)), 6, hero, start + timedelta(minutes=number))


def retake_library(window: Window) -> None:
    def fill(store: Store) -> None:
        with store.transaction():
            for record in played_by_bots(300):
                store.add_hand("evening", record, 0)
        best = find(store, Filter(least_pot=25))[1]
        marks.bookmark(store, [best], True)
        marks.annotate(store, best, ["big pot"], "Look at the turn again")

    window.library.hand_store.mark(fill)
    window.library.flush_now()
    window.library.hand_store.hands_changed.emit()
    window.go_to("hands")
    browser = window.hands.browser
    wait_until(lambda: (browser.total or 0) >= 300, "the list")
    pot = browser.filters.fields["pot"]
    pot.choose(Filter(least_pot=25))
    pot.chosen.emit()
    wait_until(browser.clear.isVisible, "the filter")
    save(window, "hands")
    window.go_to("progress")
    wait_until(lambda: window.progress.results.stats and window.progress.results.stats.overall.luck_bb, "the all-ins")
    save(window, "progress")

    window.go_to("opponents")
    opponents = window.progress.opponents
    wait_until(lambda: opponents.sheet.person, "an opponent")
    save(window, "opponent")

    window.go_to("leaks")
    window.reviewer.ask_for(Filter())
    waiting = [1]
    while waiting[-1]:  # For the first looks alone: solving every hand would take hours.
        window.library.read(window.library, lambda store: reviews.totals(store, Filter()).waiting, waiting.append)
        let_run(1)
    window.reviewer.stop()
    window.progress.refresh()
    leaks = window.progress.leaks
    wait_until(lambda: len(leaks.found.rows + leaks.unproven.rows) > 2, "the leaks")
    let_run(2)
    save(window, "leaks")

    window.go_to("progress")
    link = window.progress.results.habits.rows[VPIP].link
    assert link is not None
    link.click()
    wait_until(lambda: window.progress.figure.found, "the figure's splits")
    save(window, "figure")


def retake_review(window: Window) -> None:
    window.library.hand_store.mark(lambda store: [store.add_hand("review", each, 0) for each in played_by_bots(48, 7)])
    window.library.flush_now()
    window.go_to("sittings")
    window.navigator.go(ToGameReview("review"))
    page = window.sittings.game_review
    while not (page.review and page.luck.is_done and page.review.is_graded):
        let_run(1)
    save(window, "game-review")
    window.reviewer.stop()


def retake_study(window: Window) -> None:
    def settle() -> None:
        let_run(0.5)
        wait_until(lambda: not window.study.is_working, "Study")

    window.go_to("charts")
    charts = window.study.charts
    settle()
    charts.go(("fold", "fold", "raise"))
    settle()
    save(window, "charts")
    charts.go(("fold", "fold", "fold", "raise", "fold", "call"))
    settle()
    charts.to_flop.click()
    solver = window.study.solver
    solver.form.board.setText("Ks8h4h")
    settle()
    solver.form.solve.click()
    settle()
    solver.solution.tiles.tiles[0].click()
    settle()
    save(window, "solution")


def let_a_bot_play(window: Window, bot: Bot, until: Callable[[], object]) -> None:
    def decide() -> None:
        if (table := window.play.table) and table.director.prompt is Prompt.BET and (view := table.director.view):
            table.director.act(action_for(view.seat, bot.act(view)))
        elif table:
            press_something(table)

    wait_until(until, "the hands to be played", decide)


def retake_career(window: Window) -> None:
    library, bot = window.library, Bot("casual:tight-aggressive", SEED)
    leave(window)
    window.go_to("play")
    window.play.host.play_career(0, SEED)
    for hands in range(10, 41, 10):
        let_a_bot_play(window, bot, lambda hands=hands: library.profile.career.hands >= hands)
    leave(window)
    wait_until(lambda: not library.profile.value.has_work_left, "the rating")
    window.play.open_page("career")
    save(window, "career")
    window.play.open_page("opponents")
    let_run(0.5)
    save(window, "opponents")

    window.play.host.play_match(SEED)
    let_a_bot_play(window, bot, lambda: window.play.ending)
    wait_until(lambda: not library.profile.value.has_work_left, "master")
    save(window, "duplicate")


PARTS = (
    retake_places,
    retake_play,
    retake_learn,
    retake_trainer,
    retake_coach,
    retake_library,
    retake_review,
    retake_study,
    retake_career,
)


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application()
    GuardedButton.GUARD_SECONDS = 0
    with tempfile.TemporaryDirectory() as data:
        window = Window(Library(Path(data)))
        window.library.preferences.change(speed=Speed.NONE, sound=False)
        window.resize(1280, 800)
        window.show()
        try:
            for part in PARTS:
                if not sys.argv[1:] or part.__name__.removeprefix("retake_") in sys.argv:
                    part(window)
        finally:
            window.shut_down()


if __name__ == "__main__":
    main()
