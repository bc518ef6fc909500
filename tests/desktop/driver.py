"""Uses the app as a player does: by clicks, keys and what is on screen."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QSlider

from rundown_bots.play.bot import Bot
from rundown_bots.practice.drills.problem import seated
from rundown_desktop.felt.composition import PictureKey
from rundown_desktop.services.library import Library
from rundown_desktop.services.settings import Experience, Speed
from rundown_desktop.shell.app import application
from rundown_desktop.shell.window import Window
from rundown_desktop.table.director import Prompt
from rundown_desktop.widgets.messages import Message
from rundown_engine.cards import DECK, parse_cards
from rundown_engine.library.search import Filter, find, summaries
from rundown_engine.table.saved import SavedGame
from rundown_engine.table.state import CashState
from tests.engine.table.helpers import table_of


class App:
    def __init__(self, qtbot, folder, monkeypatch):
        self.qtbot, self.folder, self.monkeypatch = qtbot, folder, monkeypatch
        self.time = 0.0
        application()
        self.launch()
        self.library.preferences.change(speed=Speed.NONE, sound=False, experience=Experience.NOT_ASKED)

    def launch(self):
        self.library = Library(self.folder)
        self.window = Window(self.library)
        self.window.resize(1024, 680)
        self.window.show()
        self.focus(self.window)

    def quit(self):
        for dialog in self.window.findChildren(Message):
            dialog.blockSignals(True)
            dialog.hide()
        self.window.shut_down()
        self.window.deleteLater()

    def restart(self):
        self.quit()
        self.launch()

    def focus(self, window):
        window.activateWindow()
        self.until(lambda: QApplication.activeWindow() is window)

    @property
    def lobby(self):
        return self.window.play.lobby

    def open_page(self, name):
        """From the lobby, as a player would."""
        while not self.lobby.isVisible():
            self.click(self.window.bar.places.buttons["play"])
        self.click((self.lobby.ways | {"listed": self.lobby.more, "opponents": self.lobby.faces})[name])
        return getattr(self.window.play, name)

    @property
    def table(self):
        return self.window.play.table

    @property
    def director(self):
        return self.table.director

    @property
    def dialog(self):
        return next((dialog for dialog in self.window.findChildren(Message) if dialog.isVisible()), None)

    @property
    def log(self):
        return self.table.side.log.toPlainText().replace("\ufe0e", "")

    def picture(self, kind, chair=0, place=0):
        return self.table.felt.pictures().get(PictureKey(kind, chair, place))

    def until(self, condition, seconds=30):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=seconds * 1000)

    def click(self, widget):
        assert widget.isVisible()
        self.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton)

    def press(self, *keys):
        for key in keys:
            self.qtbot.keyClick(QApplication.focusWidget() or self.window, key)

    def pick(self, dropdown, text):
        self.until(lambda: dropdown.findText(text) >= 0)
        dropdown.setCurrentIndex(dropdown.findText(text))
        dropdown.activated.emit(dropdown.currentIndex())

    def answer(self, text):
        self.click(self.dialog.buttons[text])
        self.focus(self.window)

    def stored(self):
        rows = []
        self.library.read(self.library, lambda store: summaries(store, find(store, Filter())), rows.append)
        self.until(lambda: rows)
        return rows[0]

    def read(self, query):
        found = []
        self.library.read(self.library, query, found.append)
        self.until(lambda: found)
        return found[0]

    def store(self, hand, number=1):
        """As if it had just been played from the first seat."""
        hand_id = self.read(lambda store: store.add_hand("evening", replace(seated(hand, 0), id=str(number)), 0))
        self.library.hand_store.hand_stored.emit(hand_id)
        return hand_id

    def bots(self, plan):
        self.monkeypatch.setattr(Bot, "act", lambda _, view: plan(view))

    def sit(self, stacks, button=0, cards="", bots=lambda _: "call", **config):
        """A table whose first hand is known. `cards` go to the seats left of the button in turn, then the board."""
        first = parse_cards(cards)
        deck = first + tuple(card for card in DECK if card not in first)
        self.monkeypatch.setattr("rundown_engine.table.table.shuffled", lambda _: deck)
        self.bots(bots)
        table = table_of(stacks, button, **config)
        table.state.hand_number = 1  # Past the draw for the button.
        table.human.name = "You"
        self.library.account.save_game(SavedGame(CashState(table.state, dict(enumerate(stacks)))))
        self.resume()

    def resume(self):
        if not self.lobby.isVisible():
            self.window.go_to("play")
        self.lobby.refresh()
        assert self.lobby.play.text() == "Continue"
        self.click(self.lobby.play)
        self.director.now = lambda: self.time
        self.director.table.stop_clock()

    def check_down(self, until):
        def step():
            if self.director.prompt is Prompt.BET:
                self.press("c")
            return until()

        self.until(step)

    def without_pauses(self):
        self.monkeypatch.setattr("rundown_desktop.table.loop.hold_time", lambda *_: 0)
        self.monkeypatch.setattr("rundown_desktop.table.loop.BOT_THINKING_MS", 0)

    def wait_for(self, prompt=Prompt.BET):
        self.until(lambda: self.director.prompt is prompt)

    def let_pass(self, seconds):
        """The table's QTimer does the ticking; only the time that it reads is ours."""
        director, end = self.director, self.time + seconds

        def now():
            self.time = min(end, self.time + 2.5)
            return self.time

        director.now, prompt = now, director.prompt
        self.until(lambda: self.time >= end or director.prompt is not prompt)
        director.now = lambda: self.time


def controls_on_show(window):
    """Below the top bar."""
    kinds = (QAbstractButton, QComboBox, QLineEdit, QSlider)
    found = [each for kind in kinds for each in window.findChildren(kind)]
    return [each for each in found if each.isVisible() and not window.bar.isAncestorOf(each)]
