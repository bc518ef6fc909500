"""The one window: the top bar, and the screen in use."""

from collections.abc import Callable
from functools import cached_property, partial
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QMainWindow, QScrollArea, QWidget
from shiboken6 import isValid

from rundown_desktop.screens.play.screen import PlayScreen
from rundown_desktop.services.jobs import drop_all_jobs, run_job
from rundown_desktop.services.library import Library
from rundown_desktop.shell.menus import add_menus
from rundown_desktop.shell.preloading import AT_THE_START, BY_PLACE, TRANSFERS, preload
from rundown_desktop.shell.top_bar import PLACES, TopBar
from rundown_desktop.theme import style_sheet
from rundown_desktop.widgets import destinations as to
from rundown_desktop.widgets.basics import STRETCH, column, row
from rundown_desktop.widgets.buttons import KeyButton, add_shortcut
from rundown_desktop.widgets.choices import ChoiceButtons
from rundown_desktop.widgets.messages import Message
from rundown_desktop.widgets.navigation import Navigator, Pages
from rundown_desktop.widgets.rating_tip import rating_tip
from rundown_engine.errors import InvalidInputError
from rundown_engine.library.ledger import STARTING_BANKROLL
from rundown_engine.naming import sentence_case

if TYPE_CHECKING:
    from rundown_bots.study.plan import StudyPlan
    from rundown_desktop.screens.help.screen import HelpScreen
    from rundown_desktop.screens.learn.screen import LearnScreen
    from rundown_desktop.screens.review.hands.screen import HandsScreen
    from rundown_desktop.screens.review.progress.screen import ProgressScreen
    from rundown_desktop.screens.review.sittings.screen import SittingsScreen
    from rundown_desktop.screens.settings.screen import SettingsScreen
    from rundown_desktop.screens.tools.arranging.screen import ArrangeScreen
    from rundown_desktop.screens.tools.front import ToolsFront
    from rundown_desktop.screens.tools.odds.screen import OddsScreen
    from rundown_desktop.screens.tools.study.screen import StudyScreen
    from rundown_desktop.services.reviewer import Reviewer
    from rundown_desktop.shell.transfers import Transfers


class _Page(NamedTuple):
    place: str
    screen: str
    """The attribute of the window that holds it."""
    title: str


# The first page of each place is its front page, and Review's pages are its tabs.
PAGES = {
    "play": _Page("play", "play", "Play"),
    "learn": _Page("learn", "learn", "Learn"),
    "sittings": _Page("review", "sittings", "Sittings"),
    "hands": _Page("review", "hands", "Hands"),
    "progress": _Page("review", "progress", "Progress"),
    "leaks": _Page("review", "progress", "Leaks"),
    "opponents": _Page("review", "progress", "Opponents"),
    "tools": _Page("tools", "tools", "Tools"),
    "charts": _Page("tools", "study", "Charts"),
    "solver": _Page("tools", "study", "Solver"),
    "odds": _Page("tools", "odds", "Odds"),
    "arrange": _Page("tools", "arrange", "Arrange"),
    "settings": _Page("settings", "settings", "Settings"),
    "help": _Page("help", "help", "Help"),
}
_PRELOAD_AFTER_MS, _BUILD_EVERY_MS = 150, 20
_BUILT_AHEAD = {"review": ("hands", "progress", "progress.opponents"), "tools": ("odds", "study", "study.solver")}
"""By place, the pages that would hold the window too long if one click both built them and showed them."""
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
        self._places_visited: set[str] = set()
        self._transfers: Transfers | None = None
        self._save_notice: Message | None = None
        self.setWindowTitle("Rundown")
        self.setMinimumSize(1024, 680)
        self.resize((self.screen().availableSize() - _TITLE_BAR).boundedTo(QSize(1280, 800)))

        self.bar = TopBar()
        self.play = PlayScreen(library.preferences, library.account, library.profile, library.hand_store)
        self.play.setWindowTitle("Play")
        self._screens = Pages()
        self._screens.addWidget(self.play)
        self._page_of: dict[QWidget | None, str] = {self.play: "play"}
        """The page that each screen last showed."""
        self._body = column(self.bar, self._screens, spacing=0)
        central = QWidget()
        central.setLayout(self._body)
        self.setCentralWidget(central)
        self.navigator = Navigator(self, self._screens, self._open)
        add_menus(self)
        self.setAcceptDrops(True)
        self.setStyleSheet(style_sheet(has_large_type=True))
        self._screens.setFocus()

        self.navigator.moved.connect(self._show_position)
        self.bar.back.clicked.connect(self.navigator.back)
        self.bar.places.chosen.connect(lambda: self.go_to(self.bar.places.value))
        for number, place in enumerate(PLACES, 1):
            add_shortcut(self, f"Ctrl+{number}", partial(self.go_to, place))
        self.bar.help.clicked.connect(lambda: self.look_aside("help"))
        self.bar.settings.clicked.connect(lambda: self.look_aside("settings"))
        self.bar.rating.clicked.connect(self._open_career)
        self.bar.bankroll.clicked.connect(self._offer_refill)
        self.play.status_changed.connect(self._show_status)
        library.account.refilled.connect(self._show_status)
        library.profile.changed.connect(self._show_status)
        library.write_failed.connect(self._on_write_failed)
        library.all_written.connect(self._on_all_written)
        library.notice.connect(self.tell)
        self._show_status()
        QTimer.singleShot(_PRELOAD_AFTER_MS, self, lambda: preload(self, AT_THE_START, self._on_preloaded))

    def _on_preloaded(self) -> None:
        self._build_ahead("reviewer")
        # When Qt first returns a widget of its own making, PySide builds every class that it could be. That would
        # otherwise fall on the first table.
        QTimer.singleShot(_BUILD_EVERY_MS, self, lambda: QScrollArea().viewport())

    @cached_property
    def reviewer(self) -> "Reviewer":
        from rundown_desktop.services.reviewer import Reviewer

        return Reviewer(self.library.hand_store, self._table_is_running, self)

    def _table_is_running(self) -> bool:
        practising = "learn" in vars(self) and self.learn.is_practising
        return practising or bool(self.play.table and not self.play.table.director.paused)

    @cached_property
    def sittings(self) -> "SittingsScreen":
        from rundown_desktop.screens.review.sittings.screen import SittingsScreen

        return SittingsScreen(self.library.preferences, self.library.hand_store, self.reviewer)

    @cached_property
    def hands(self) -> "HandsScreen":
        from rundown_desktop.screens.review.hands.screen import HandsScreen

        screen = HandsScreen(self.library.preferences, self.library.hand_store)
        screen.export_requested.connect(lambda chosen, listed: self.transfers().export(chosen, listed))
        return screen

    @cached_property
    def progress(self) -> "ProgressScreen":
        from rundown_desktop.screens.review.progress.screen import ProgressScreen

        library = self.library
        return ProgressScreen(
            library.preferences, library.profile, library.hand_store, self.reviewer, library.documents
        )

    @cached_property
    def learn(self) -> "LearnScreen":
        from rundown_desktop.screens.learn.screen import LearnScreen

        return LearnScreen(self.library.preferences, self.library.hand_store, self.library.documents, self.reviewer)

    @cached_property
    def review_tabs(self) -> ChoiceButtons:
        names = {name: page.title for name, page in PAGES.items() if page.place == "review"}
        tabs = ChoiceButtons("review", names, kind="tab", spacing=0)
        tabs.chosen.connect(lambda: self.go_to(tabs.value))
        return tabs

    @cached_property
    def _review_bar(self) -> QWidget:
        bring_in = KeyButton("Import hands", action=partial(self.navigator.go, to.ToImport()), kind="small")
        bar = QWidget()
        bar.setLayout(line := row(self.review_tabs, STRETCH, bring_in))
        line.setContentsMargins(12, 2, 12, 0)
        self._body.insertWidget(1, bar)
        return bar

    @cached_property
    def tools(self) -> "ToolsFront":
        from rundown_desktop.screens.tools.front import ToolsFront

        return ToolsFront(self.library.preferences)

    @cached_property
    def arrange(self) -> "ArrangeScreen":
        from rundown_desktop.screens.tools.arranging.screen import ArrangeScreen

        return ArrangeScreen(self.library.preferences)

    @cached_property
    def study(self) -> "StudyScreen":
        from rundown_desktop.screens.tools.study.screen import StudyScreen

        library = self.library
        return StudyScreen(library.preferences, library.documents, library.hand_store, library.folder / "solutions")

    @cached_property
    def odds(self) -> "OddsScreen":
        from rundown_desktop.screens.tools.odds.screen import OddsScreen

        return OddsScreen(self.library.preferences, self.library.documents)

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
            self._transfers.opened.connect(lambda ids: self.navigator.go(to.ToReplay(ids[0], ids)))
            self._transfers.restored.connect(self._open_afresh)
        return self._transfers

    def with_transfers(self, action: Callable[["Transfers"], object]) -> None:
        """For a key that works anywhere, and so also before the file formats have been loaded."""
        preload(self, [TRANSFERS], lambda: action(self.transfers()))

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
        self._close_library()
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
            preload(self, [TRANSFERS])

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)  # A move would let the file manager delete the files.
        event.accept()
        self.transfers().take(event.mimeData())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and not event.isAutoRepeat():
            self.navigator.back()
        else:
            super().keyPressEvent(event)

    @property
    def page(self) -> str:
        """The key in `PAGES` of what is on show."""
        return self._page_of[self._screens.currentWidget()]

    def go_to(self, name: str) -> None:
        """Start afresh at a place or a page. Play and Learn stay as they were left, until they are chosen again."""
        if name == "review":
            name = self.review_tabs.value
        with self.navigator.afresh():
            screen = getattr(self, PAGES[name].screen)
            if screen.isVisible() and isinstance(screen, Pages) and screen.front:
                screen.turn_to(screen.front)
            self._open_page(name)

    def look_aside(self, name: str) -> None:
        """Open the help or the settings, or close them again."""
        if self.page == name:
            self.navigator.back()
        else:
            self.navigator.go(to.ToPage(name))
        self._show_position()

    def _open(self, destination: to.Destination) -> None:
        match destination:
            case to.ToPage(name):
                self._open_page(name)
            case to.ToReplay():
                self.hands.replay(destination)  # First, so that the hand is read before the list.
                self._show("hands")
            case to.ToGameReview(sitting):
                self._show("sittings")
                self.sittings.show_game_review(sitting)
            case to.ToPuzzles(mistakes):
                self._show("learn")
                self.learn.solve(list(mistakes))
            case to.ToHands(selection):
                self.hands.browser.show_selection(selection)
                self._open_page("hands")
            case to.ToOpponent(source, name):
                from rundown_engine.library.opponents import Person

                self.progress.show_opponent(Person(source, name))
                self._show("opponents")
            case to.ToImport():
                self.transfers().choose_way_in()
            case to.ToExport():
                self.transfers().export_all()
            case to.ToBackup():
                self.transfers().back_up()
            case to.ToRestore():
                self.transfers().restore()
            case to.ToHandRankings():
                self.help.turn_to("hands")
                self._show("help")
            case to.ToAbout():
                self.show_about()
            case to.ToLesson(key):
                self._show("learn")
                self.learn.open_lesson(key)
            case to.ToDrill(key, game):
                self._show("learn")
                self.learn.open_drill(key, game)
            case to.ToTrainer(scenario):
                self._show("learn")
                self.learn.train(scenario)
            case to.ToLeakDrill(key, game, examples):
                self._show("learn")
                self.learn.drill_leak(key, game, examples)
            case to.ToGuidedHand(knows_holdem):
                self._show("learn")
                self.learn.open_first_hand(knows_holdem)
            case to.ToGentleGame():
                self._show("play")
                self.play.play_gently()
            case to.ToPlayAgain():
                self._play_again(destination)
            case to.ToStudy():
                self._study(destination)
            case to.ToOdds(frame):
                from rundown_desktop.screens.tools.odds.from_replay import question_at

                self.odds.ask(question_at(frame))
                self._show("odds")

    def _open_page(self, name: str) -> None:
        if PAGES[name].screen == "progress":
            self.progress.show_tab("results" if name == "progress" else name)
        elif PAGES[name].screen == "study":
            self.study.show_part(name)
        self._show(name)
        if name == "hands":
            self.hands.show_list()
        elif name == "sittings":
            self.sittings.show_list()

    def _show(self, name: str) -> None:
        screen = getattr(self, PAGES[name].screen)
        self._page_of[screen] = name
        screen.setWindowTitle(PAGES[name].title)
        self._screens.turn_to(screen)
        if (place := PAGES[name].place) in BY_PLACE and place not in self._places_visited:
            self._places_visited.add(place)
            build = partial(self._build_ahead, *_BUILT_AHEAD.get(place, ()))
            QTimer.singleShot(_PRELOAD_AFTER_MS, self, partial(preload, self, BY_PLACE[place], build))

    def _build_ahead(self, *pages: str) -> None:
        """One in each turn of the event loop."""
        if pages:
            attrgetter(pages[0])(self)
            QTimer.singleShot(_BUILD_EVERY_MS, self, partial(self._build_ahead, *pages[1:]))

    def _show_position(self) -> None:
        place, way_back = PAGES[self.page].place, self.navigator.way_back
        self.bar.show_position(place, way_back)
        has_tabs = place == "review" and not way_back
        if has_tabs:
            self.review_tabs.choose(self.page)
        if has_tabs or "_review_bar" in vars(self):
            self._review_bar.setVisible(has_tabs)
        self._show_status()

    def _study(self, wanted: to.ToStudy) -> None:
        from rundown_bots.coach.review import prizes_of
        from rundown_bots.study.leads import ChartMoment, moment_of

        def show(moment: "StudyPlan | ChartMoment") -> None:
            self.study.open_moment(moment)
            page = to.ToPage("charts" if isinstance(moment, ChartMoment) else "solver")
            QTimer.singleShot(1, self, partial(self.navigator.go, page))  # Building it and painting it each take long.

        def refuse(error: BaseException) -> None:
            self.tell(f"{sentence_case(str(error))}.", "This spot cannot be studied")

        prizes = prizes_of(wanted.record)
        run_job(self, partial(moment_of, wanted.record.hand, wanted.seat, wanted.events_seen, prizes), show, refuse)

    def _play_again(self, wanted: to.ToPlayAgain) -> None:
        from rundown_bots.practice.trainer.lines import with_other_boards
        from rundown_bots.practice.trainer.takeover import take_over

        try:
            scenario = take_over(
                wanted.record, wanted.seat, wanted.events_seen, self.library.preferences.settings.level
            )
        except InvalidInputError as error:
            self.tell(f"{sentence_case(str(error))}.", "This spot cannot be played again")
            return
        self._show("learn")
        self.learn.train(with_other_boards(scenario, wanted.record, wanted.seat, wanted.events_seen))

    def _open_career(self) -> None:
        with self.navigator.step():
            self._show("play")
            self.play.open_page("career")

    def _offer_refill(self) -> None:
        self.play.pause()
        text = "These are play chips for cash tables and tournaments, and more are free. The career has its own."
        refill = partial(self.library.account.refill, STARTING_BANKROLL)
        Message(self, "Your bankroll", text, {"Close": None, f"Refill +{STARTING_BANKROLL:,}": refill}).open()

    def show_about(self) -> None:
        from rundown_desktop.shell.about import AboutDialog

        self.play.pause()
        AboutDialog(self).open()

    def tell(self, text: str, title: str = "About your library") -> Message:
        self.play.pause()
        message = Message(self, title, text)
        message.open()
        return message

    def _show_status(self) -> None:
        table = self.play.table
        self.bar.status.set_text(self.play.status if table and table.isVisible() else "")
        self.bar.bankroll.show_value(
            f"{self.library.account.chips_off_table:,}", "Your play chips. Click to refill them."
        )
        career = self.library.profile.career
        self.bar.rating.show_value(career.rating_text, rating_tip(career))

    def _on_write_failed(self, cause: str) -> None:
        """Only the first failure opens a dialog. A warning then stays in the bar until all is saved."""
        self.bar.unsaved.setToolTip(cause)
        if self.bar.unsaved.isHidden():
            self.bar.unsaved.show()
            self.play.pause()
            text = f"{cause}\n\nAll that was stored is safe. The rest is held, and saved as soon as that is possible."
            answers = {"Not now": None, "Try again": self._try_again}
            self._save_notice = Message(self, "Rundown could not save", text, answers)
            self._save_notice.open()

    def _on_all_written(self) -> None:
        self.bar.unsaved.hide()
        notice, self._save_notice = self._save_notice, None
        if notice and isValid(notice):  # One that the player has closed is deleted.
            notice.close()

    def _try_again(self) -> None:
        self.bar.unsaved.hide()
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
        self.hide()  # Left for Python's exit to hide, a half-deleted page would crash PySide.
        self._close_library()

    def _close_library(self) -> None:
        self.play.pause()
        self.library.close()
        drop_all_jobs()
