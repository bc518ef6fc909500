"""The one window: a bar of screens, and the screen in use."""

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget
from shiboken6 import isValid

from rundown_desktop.screens.play.screen import PlayScreen
from rundown_desktop.services.jobs import drop_all_jobs, run_job
from rundown_desktop.services.library import Library
from rundown_desktop.shell.menus import add_menus
from rundown_desktop.shell.preloading import preload
from rundown_desktop.theme import style_sheet
from rundown_desktop.widgets.basics import column, label, panel, row, show_page
from rundown_desktop.widgets.buttons import add_shortcut, key_name
from rundown_desktop.widgets.choices import ChoiceButtons
from rundown_desktop.widgets.fitted_label import FittedLabel
from rundown_desktop.widgets.messages import Message
from rundown_engine.errors import InvalidInputError
from rundown_engine.naming import sentence_case

if TYPE_CHECKING:
    from rundown_bots.study.leads import ChartMoment
    from rundown_bots.study.plan import StudyPlan
    from rundown_desktop.felt.frame import Frame
    from rundown_desktop.screens.help.screen import HelpScreen
    from rundown_desktop.screens.learn.screen import LearnScreen
    from rundown_desktop.screens.review.hands.screen import HandsScreen
    from rundown_desktop.screens.review.progress.screen import ProgressScreen
    from rundown_desktop.screens.settings.screen import SettingsScreen
    from rundown_desktop.screens.tools.odds.screen import OddsScreen
    from rundown_desktop.screens.tools.study.screen import StudyScreen
    from rundown_desktop.services.reviewer import Reviewer
    from rundown_desktop.shell.transfers import Transfers
    from rundown_desktop.widgets.hand_filters import Selection
    from rundown_engine.history.record import HandRecord

SCREENS = ("play", "hands", "progress", "train", "study", "odds", "settings", "help")
# Loaded on another thread while the player looks at the lobby, so that no click has to wait for them.
_PRELOADED = (
    "rundown_desktop.screens.play.host",
    "rundown_desktop.screens.review.hands.screen",
    "rundown_desktop.shell.transfers",
    "rundown_desktop.screens.review.progress.screen",
    "rundown_desktop.screens.play.home_games",
    "rundown_desktop.screens.tools.odds.screen",
    "rundown_desktop.screens.learn.screen",
    "rundown_desktop.screens.tools.study.screen",
    "rundown_desktop.screens.settings.screen",
)
_PRELOAD_AFTER_MS = 150
_TITLE_BAR = QSize(0, 36)


class Window(QMainWindow):
    """Screens other than Play load when they are first opened, so that the window comes up quickly."""

    replaced = Signal(object)
    """With the window that has taken this one's place, after a backup was restored."""

    def __init__(self, library: Library) -> None:
        super().__init__()
        self.library = library
        # Without a parent the garbage collector could delete it on another thread, which hangs or crashes Qt.
        library.setParent(self)
        self._may_lose_writes = False
        self._transfers: Transfers | None = None
        self._save_notice: Message | None = None
        self.setWindowTitle("Rundown")
        self.setMinimumSize(1024, 680)
        self.resize((self.screen().availableSize() - _TITLE_BAR).boundedTo(QSize(1280, 800)))

        self.tabs = ChoiceButtons("screen", {name: name.capitalize() for name in SCREENS}, kind="tab")
        self.status, self.bankroll, self.unsaved = FittedLabel(), label(), label("Not saved", "warning")
        self.unsaved.hide()
        bar = row(label("Rundown", "brand"), 20, self.tabs, self.status, 12, self.unsaved, self.bankroll)
        bar.setContentsMargins(20, 0, 20, 0)
        bar.setStretch(3, 1)
        self.play = PlayScreen(library.preferences, library.account, library.profile, library.hand_store)
        self._screens = QStackedWidget()
        self._screens.addWidget(self.play)
        central = QWidget()
        central.setLayout(column(panel(bar, "bar"), self._screens, spacing=0))
        self.setCentralWidget(central)
        add_menus(self)
        self.setAcceptDrops(True)
        self.setStyleSheet(style_sheet())
        self._screens.setFocus()

        self.tabs.chosen.connect(lambda: self.go_to(self.tabs.value))
        for number, name in enumerate(SCREENS, 1):
            add_shortcut(self, f"Ctrl+{number}", partial(self.go_to, name))
            self.tabs.buttons[name].setToolTip(key_name(f"Ctrl+{number}"))
        self.play.replay_requested.connect(partial(self._replay, came_from="play"))
        self.play.lobby.review_requested.connect(self._review_sitting)
        self.play.course_wanted.connect(self.open_lesson)
        self.play.status_changed.connect(self._show_status)
        library.account.refilled.connect(self._show_status)
        library.write_failed.connect(self._on_write_failed)
        library.all_written.connect(self._on_all_written)
        library.hand_store.opponent_wanted.connect(self.show_opponent)
        library.notice.connect(self.tell)
        self._show_status()
        QTimer.singleShot(_PRELOAD_AFTER_MS, self, lambda: preload(self, _PRELOADED, lambda: self.reviewer))

    @cached_property
    def reviewer(self) -> "Reviewer":
        from rundown_desktop.services.reviewer import Reviewer

        return Reviewer(self.library.hand_store, self._table_is_running, self)

    def _table_is_running(self) -> bool:
        practising = "train" in vars(self) and self.train.is_practising
        return practising or bool(self.play.table and not self.play.table.director.paused)

    @cached_property
    def hands(self) -> "HandsScreen":
        from rundown_desktop.screens.review.hands.screen import HandsScreen

        screen = HandsScreen(self.library.preferences, self.library.hand_store)
        screen.screen_requested.connect(self.go_to)
        screen.import_requested.connect(lambda: self.transfers().choose_way_in())
        screen.export_requested.connect(lambda chosen, listed: self.transfers().export(chosen, listed))
        screen.odds_requested.connect(self.show_odds)
        screen.study_requested.connect(self.study_moment)
        screen.again_requested.connect(self.play_again)
        return screen

    @cached_property
    def progress(self) -> "ProgressScreen":
        from rundown_desktop.screens.review.progress.screen import ProgressScreen

        screen = ProgressScreen(self.library.preferences, self.library.profile, self.library.hand_store, self.reviewer)
        screen.replay_requested.connect(partial(self._replay, came_from="progress"))
        screen.hands_requested.connect(self._list_hands)
        screen.lesson_requested.connect(self.open_lesson)
        screen.drill_requested.connect(self.open_drill)
        return screen

    @cached_property
    def train(self) -> "LearnScreen":
        from rundown_desktop.screens.learn.screen import LearnScreen

        screen = LearnScreen(self.library.preferences, self.library.hand_store, self.library.documents, self.reviewer)
        screen.replay_requested.connect(self._replay_mistake)
        screen.replay_wanted.connect(self._replay_puzzle)
        return screen

    @cached_property
    def study(self) -> "StudyScreen":
        from rundown_desktop.screens.tools.study.screen import StudyScreen

        screen = StudyScreen(self.library.preferences, self.library.documents)
        screen.back.clicked.connect(lambda: self._show_screen("hands"))
        return screen

    @cached_property
    def odds(self) -> "OddsScreen":
        from rundown_desktop.screens.tools.odds.screen import OddsScreen

        screen = OddsScreen(self.library.preferences, self.library.documents)
        screen.back.clicked.connect(lambda: self._show_screen("hands"))
        return screen

    @cached_property
    def settings(self) -> "SettingsScreen":
        from rundown_desktop.screens.settings.screen import SettingsScreen

        return SettingsScreen(
            self.library.preferences, self.library.hand_store, self.library.watcher, self.library.folder
        )

    @cached_property
    def help(self) -> "HelpScreen":
        from rundown_desktop.screens.help.screen import HelpScreen

        return HelpScreen(self.library.preferences)

    def transfers(self) -> "Transfers":
        """Import, export and backups. The game is paused, since no clock may run behind their dialogs."""
        from rundown_desktop.shell.transfers import Transfers

        self.play.pause()
        if self._transfers is None:
            self._transfers = Transfers(self, self.library)
            self._transfers.imported.connect(self._show_imported)
            self._transfers.opened.connect(lambda ids: self._replay(ids[0], walk=ids))
            self._transfers.restored.connect(self._open_afresh)
        return self._transfers

    def open_files(self, paths: list[Path]) -> None:
        """For files that the system hands to the app."""
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()
        self.activateWindow()
        self.transfers().open_files(paths)

    def _show_imported(self) -> None:
        self.library.hand_store.hands_changed.emit()
        self.hands.browser.show_newly_added()
        self.go_to("hands")

    def _open_afresh(self, news: str) -> None:
        """Every screen holds something of the old library, so a new window takes over."""
        self.shut_down()
        successor = Window(Library(self.library.folder))
        successor.restoreGeometry(self.saveGeometry())
        successor.show()
        self.hide()
        self.replaced.emit(successor)
        successor.tell("\n\n".join([news, *successor.library.opening_notices]))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.source() is None and (event.mimeData().hasUrls() or event.mimeData().hasText()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)  # A move would let the file manager delete the files.
        event.accept()
        self.transfers().take(event.mimeData())

    def go_to(self, name: str) -> None:
        self._show_screen(name)
        if name == "hands":
            self.hands.show_list()

    def open_lesson(self, key: str = "") -> None:
        """An empty key opens the course."""
        self.go_to("train")
        self.train.open_lesson(key)

    def open_drill(self, key: str, game: str = "") -> None:
        self.go_to("train")
        self.train.open_drill(key, game)

    def show_opponent(self, source: str, name: str) -> None:
        """Without a name, the search among all opponents."""
        from rundown_engine.library.opponents import Person

        came_from = self.tabs.value
        way_back = "Back to the replay" if came_from == "hands" else "Back"
        person = Person(source, name) if name else None
        self.progress.show_opponent(person, way_back, partial(self._show_screen, came_from))
        QTimer.singleShot(1, self, partial(self.go_to, "progress"))  # Building it and painting it each take long.

    def _list_hands(self, selection: "Selection") -> None:
        self.hands.browser.show_selection(selection)
        self.go_to("hands")

    def show_odds(self, frame: "Frame") -> None:
        """Open a moment of a replay on the Odds screen."""
        from rundown_desktop.screens.tools.odds.from_replay import question_at

        self.odds.ask(question_at(frame), from_replay=True)
        self.go_to("odds")

    def study_moment(self, record: "HandRecord", seat: int, events_seen: int) -> None:
        """Open a moment of a replay on the Study screen, with the ranges that its actions suggest."""
        from rundown_bots.study.leads import moment_of

        def show(moment: "StudyPlan | ChartMoment") -> None:
            self.study.open_moment(moment)
            QTimer.singleShot(1, self, partial(self.go_to, "study"))  # Building it and painting it each take long.

        def refuse(error: BaseException) -> None:
            self.tell(f"{sentence_case(str(error))}.", "This spot cannot be studied")

        run_job(self, partial(moment_of, record.hand, seat, events_seen), show, refuse)

    def play_again(self, record: "HandRecord", seat: int, events_seen: int) -> None:
        """Take over a seat against the bots. For a moment of a replay, `events_seen` is `len(frame.story)`."""
        from rundown_bots.practice.drills.takeover import take_over

        try:
            scenario = take_over(record, seat, events_seen, self.library.preferences.settings.level)
        except InvalidInputError as error:
            self.tell(f"{sentence_case(str(error))}.", "This spot cannot be played again")
            return
        self.go_to("train")
        self.train.practise(scenario, "Play it again", "Back to the replay", partial(self._show_screen, "hands"))

    def _show_screen(self, name: str) -> None:
        self.tabs.choose(name)
        self._screens.setFocus()
        show_page(self._screens, getattr(self, name))

    def show_about(self) -> None:
        from rundown_desktop.shell.about import AboutDialog

        self.play.pause()
        AboutDialog(self).open()

    def tell(self, text: str, title: str = "About your library") -> Message:
        self.play.pause()
        message = Message(self, title, text)
        message.open()
        return message

    def _replay(self, hand_id: int, *, came_from: str = "", walk: list[int] | None = None) -> None:
        self.hands.replay(hand_id, came_from=came_from, walk=walk)  # First, so that the hand is read before the list.
        self._show_screen("hands")

    def _review_sitting(self, sitting: str) -> None:
        self.go_to("train")
        self.train.review_sitting(sitting)

    def _replay_mistake(self, hand_id: int, decisions: list[tuple[int, int]]) -> None:
        self.hands.replay_decisions(hand_id, dict(decisions), self._back_to_the_sitting)
        self._show_screen("hands")

    def _replay_puzzle(self, hand_id: int, place: int) -> None:
        self.hands.replay_decisions(hand_id, {hand_id: place}, partial(self.go_to, "train"), "To the puzzle")
        self._show_screen("hands")

    def _back_to_the_sitting(self) -> None:
        self.train.show_sitting()
        self.go_to("train")

    def _show_status(self) -> None:
        self.status.set_text(self.play.status)
        table = self.play.table
        if table and table.director.recorder.is_career:
            self.bankroll.setText(f"Career bankroll {table.director.recorder.bankroll:,}")
        else:
            self.bankroll.setText(f"Bankroll {self.library.account.chips_off_table:,}")

    def _on_write_failed(self, cause: str) -> None:
        """Only the first failure opens a dialog. A warning then stays in the bar until all is saved."""
        self.unsaved.setToolTip(cause)
        if self.unsaved.isHidden():
            self.unsaved.show()
            self.play.pause()
            text = f"{cause}\n\nAll that was stored is safe. The rest is held, and saved as soon as that is possible."
            answers = {"Not now": None, "Try again": self._try_again}
            self._save_notice = Message(self, "Rundown could not save", text, answers)
            self._save_notice.open()

    def _on_all_written(self) -> None:
        self.unsaved.hide()
        notice, self._save_notice = self._save_notice, None
        if notice and isValid(notice):  # One that the player has closed is deleted.
            notice.close()

    def _try_again(self) -> None:
        self.unsaved.hide()
        self.library.retry()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.play.pause()
        if self._may_lose_writes or self.library.flush_now():
            return
        event.ignore()
        text = "Your latest hands or settings could not be saved. All that was stored before is safe."
        Message(self, "Quit without saving?", text, {"Quit": self._close_anyway, "Stay": None}).open()

    def _close_anyway(self) -> None:
        self._may_lose_writes = True
        self.close()

    def shut_down(self) -> None:
        self.play.pause()
        self.library.close()
        drop_all_jobs()
