"""What holds on every screen: one gold button, one way back, the same keys and colours, and a fit to the window."""

from collections import Counter, defaultdict
from datetime import date
from functools import partial

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QShortcut
from PySide6.QtWidgets import QApplication, QFrame, QLabel, QPushButton, QWidget

from rundown_bots.career.matches import DuplicateHand, Match, Matches, MatchHand
from rundown_bots.practice.trainer.lines import studied_line
from rundown_bots.study.walk import Walk
from rundown_desktop import theme
from rundown_desktop.shell.selftest import let_run
from rundown_desktop.shell.window import PAGES
from rundown_desktop.widgets.buttons import KeyButton
from rundown_desktop.widgets.destinations import (
    ToDrill,
    ToGameReview,
    ToGuidedHand,
    ToLesson,
    ToPage,
    ToReplay,
    ToTrainer,
)
from rundown_desktop.widgets.page import EmptyPage
from tests.bots.study.test_solved_spots import TURN, WATCH
from tests.desktop.driver import controls_on_show
from tests.desktop.test_replayer import HAND

PLAY_PAGES = ("listed", "career", "tournaments", "duplicate", "home", "opponents")
MATCH = Match("evening", 1, date(2026, 1, 1), (MatchHand(20, DuplicateHand(250), DuplicateHand(0), costs=(120, 0)),))


def screens(app):
    """Opens each in turn, one step in from the lobby, and yields its name."""
    window, go = app.window, app.window.navigator.go
    app.store(HAND)
    app.library.profile.change(matches=Matches((MATCH,)))
    destinations = (ToLesson(), ToDrill("showdown"), ToGuidedHand(), ToReplay(1), ToGameReview("evening"))
    ways = {
        **{name: partial(go, ToPage(name)) for name in PAGES if name != "play"},
        **{f"play's {name}": partial(app.open_page, name) for name in PLAY_PAGES},
        **{type(destination).__name__: partial(go, destination) for destination in destinations},
        "the trainer": lambda: (
            go(ToTrainer(studied_line(Walk.of(TURN, WATCH), {}))) or app.until(window.learn.trainer.choices.isVisible)
        ),
        "choosing a line": lambda: go(ToPage("learn")) or window.learn.turn_to(window.learn.line),
        "match result": lambda: window.play.host.show_match(MATCH.sitting),
        "table": lambda: app.sit([1000] * 3) or app.wait_for(),
    }
    for name, open_it in ways.items():
        while not app.lobby.isVisible():
            window.go_to("play")
        open_it()
        let_run(0.15)
        yield name


def on_show(app, kind):
    return [each for each in app.window.findChildren(kind) if each.isVisible()]


def keys_in_use(app):
    shortcuts = [each for each in app.window.findChildren(QShortcut) if each.isEnabled()]
    usable = [each for each in shortcuts if each.parent().isVisible() and each.parent().isEnabled()]
    return [key.toString() for each in usable for key in each.keys()]  # noqa: SIM118 - It is no dictionary.


def cut_off(app):
    """Words that are wider than their button or label."""
    for each in (*on_show(app, QPushButton), *on_show(app, QLabel)):
        is_one_line = isinstance(each, QPushButton) or not (each.wordWrap() or "<" in each.text())
        lines = each.text().splitlines() if is_one_line else ()
        if any(each.fontMetrics().horizontalAdvance(line) > each.width() + 1 for line in lines):
            yield each.text()


def test_one_gold_button_one_way_back_no_clash_of_keys_and_nothing_cut_off(app):
    faults, keys_by_words = [], defaultdict(set)
    for name in screens(app):
        buttons = on_show(app, KeyButton)
        gold = [each for each in buttons if each.property("kind") == "primary"]
        advised = gold if name == "ToGuidedHand" else []  # The guide's play keeps the table's key.
        for each in buttons:
            if each.key and each.text():
                keys_by_words[each.text()].add(each.key)
        found = {
            "gold buttons": len(gold) > 1 and [each.text() for each in gold],
            "a gold button without Enter": [
                each.text() for each in gold if not (each.key.endswith(("Return", "Enter")) or each in advised)
            ],
            "keys used twice": [key for key, count in Counter(keys_in_use(app)).items() if count > 1],
            "cut off": list(cut_off(app)),
            "too large": app.window.size().toTuple() != (1024, 680) and app.window.size(),
            "no name": [each for each in controls_on_show(app.window) if not (each.accessibleName() or each.text())],
            "Back leads elsewhere": app.window.bar.back.leads_to != "Play",
        }
        app.press(Qt.Key.Key_Escape)
        found["Esc does not go back"] = not app.lobby.isVisible()
        faults += [f"{name}: {what} {which}" for what, which in found.items() if which]
    faults += [f"{words} has the keys {keys}" for words, keys in keys_by_words.items() if len(keys) > 1]
    assert not faults, "\n".join(faults)


def test_type_grows_with_the_window_and_shrinks_again(app):
    sizes = []
    for window in ((1920, 1080), (1024, 680)) * 2:
        app.window.resize(*window)
        let_run(0.05)
        sizes.append(app.lobby.more.font().pixelSize())
    assert sizes == [18, 14] * 2


def test_a_large_window_is_used_from_side_to_side(app):
    app.window.resize(1920, 1080)
    padded = []
    for name in screens(app):
        QApplication.processEvents()
        drawn = [each for each in on_show(app, QWidget) if not each.children() or isinstance(each, KeyButton)]
        drawn += [each for each in on_show(app, QFrame) if each.property("kind") in ("panel", "felt")]
        below = [each for each in drawn if not app.window.bar.isAncestorOf(each) and each.width() < 1900]
        edges = [each.mapTo(app.window, QPoint(x, 0)).x() for each in below for x in (0, each.width())]
        is_empty = on_show(app, EmptyPage)
        if max(edges) - min(edges) < 1700 and not is_empty:
            padded.append(name)
    assert padded == []


@pytest.mark.parametrize("name", [name for name, page in PAGES.items() if page.place == "review"])
def test_an_empty_page_of_review_leads_to_a_game_in_one_key(app, name):
    app.window.go_to(name)
    app.until(lambda: on_show(app, EmptyPage))
    app.press(Qt.Key.Key_Return)
    assert app.lobby.isVisible()


def test_a_match_is_told_in_the_unit_of_the_table(app):
    app.library.profile.change(matches=Matches((MATCH,)))
    for in_big_blinds, gap, won in ((False, "120", "+250"), (True, "12 bb", "+25 bb")):
        app.library.preferences.change(in_big_blinds=in_big_blinds)
        app.window.play.host.show_match(MATCH.sitting)
        page = app.window.play.ending
        assert page.headline.text() == f"The master outplayed you by {gap}"
        assert f"you made {won} " in page.detail.text() and f"you {won}," in page.hands.item(0).text()


def luminance(colour):
    parts = [part / 12.92 if part <= 0.03928 else ((part + 0.055) / 1.055) ** 2.4 for part in QColor(colour).getRgbF()]
    return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2]


@pytest.mark.parametrize("ground", [theme.GROUND, theme.PANEL])
@pytest.mark.parametrize("ink", [theme.TEXT, theme.QUIET, theme.ACCENT, theme.GOOD, theme.BAD])
def test_text_stands_out_from_its_ground(ink, ground):
    assert (luminance(ink) + 0.05) / (luminance(ground) + 0.05) >= 4.5
