"""Tournaments: the form, the levels and prizes that it gives, and past results."""

from collections.abc import Iterable
from html import escape

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTextBrowser

from rundown_desktop import theme
from rundown_desktop.screens.play.level_choice import LevelChoice
from rundown_desktop.screens.play.table_facts import clock_words
from rundown_desktop.services.account import Account
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.basics import column, label, panel, row, set_kind
from rundown_desktop.widgets.buttons import gold_button, large_button
from rundown_desktop.widgets.fitted_label import SEPARATOR
from rundown_desktop.widgets.form import Dropdown, NumberField, field_grid
from rundown_desktop.widgets.game_choice import CHAIR_LABELS, GAME_LABELS, limit_for
from rundown_desktop.widgets.page import Page, page_heading, page_layout
from rundown_engine.errors import InvalidInputError
from rundown_engine.games import GAMES
from rundown_engine.library.store import TournamentResult
from rundown_engine.naming import ordinal, sentence_case
from rundown_engine.table.config import LISTED_SPEEDS
from rundown_engine.table.structures import PACES, PAYOUTS, TournamentConfig

_LEVELS_SHOWN = 30


class _Listing(QTextBrowser):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_rows(self, rows: Iterable[tuple[str, str]], if_empty: str = "") -> None:
        quiet = f"style='color: {theme.QUIET}'"
        cells = "".join(f"<tr><td {quiet}>{escape(a)}</td><td align='right'>{escape(b)}</td></tr>" for a, b in rows)
        self.setHtml(f"<table width='100%' cellpadding='2'>{cells}</table>" if cells else f"<p {quiet}>{if_empty}</p>")


class TournamentsPage(Page):
    start_requested = Signal(TournamentConfig)
    continue_requested = Signal()

    def __init__(self, preferences: Preferences, account: Account, hand_store: HandStore) -> None:
        super().__init__("Tournament")
        self._preferences, self._account, self._hand_store = preferences, account, hand_store
        self._config: TournamentConfig | None = None
        check = self._check
        paces = {key: f"{pace.label}, {pace.hands_a_level} hands" for key, pace in PACES.items()}
        clocks = {seconds: f"{seconds:g} seconds" for seconds in LISTED_SPEEDS.values()} | {None: "No clock"}
        self.game = Dropdown("game", GAME_LABELS)
        self.limit = limit_for(self.game, self._on_game_chosen)
        self.entrants, self.buy_in = NumberField("the number of entrants", check), NumberField("the buy-in", check)
        self.chairs = Dropdown("seats at a table", CHAIR_LABELS, check)
        self.pace = Dropdown("levels", paces, check)
        self.payout = Dropdown("prizes", {key: payout.label for key, payout in PAYOUTS.items()}, check)
        self.clock = Dropdown("time to act", clocks, check)
        self.levels, self.prizes, self.results = _Listing("levels"), _Listing("prizes"), _Listing("your results")
        self.note = label(wrap=True)
        self.start = gold_button("Buy in and play", self._start)
        self.start_another = large_button("Buy in to another", "N", self._start)
        self.go_on, self.running = gold_button("Go on", self.continue_requested.emit), label(kind="on-felt", wrap=True)
        self.level = LevelChoice(preferences)
        self._lay_out()

        last = preferences.settings.tournament
        for dropdown, value in (
            (self.game, last.game_name),
            (self.limit, last.limit),
            (self.chairs, last.chairs),
            (self.pace, last.pace),
            (self.payout, last.payout),
            (self.clock, last.decision_seconds),
        ):
            dropdown.choose(value)
        self.entrants.show_value(last.entrants)
        self.buy_in.show_value(last.buy_in)
        account.refilled.connect(check)

    def _lay_out(self) -> None:
        fields = {
            "Game": self.game,
            "Limit": self.limit,
            "Entrants, 2 to 100": self.entrants,
            "Tables": self.chairs,
            "Opponents": self.level,
            "A level lasts": self.pace,
            "Prizes": self.payout,
            "Buy-in": self.buy_in,
            "Time to act": self.clock,
        }
        listings = row(spacing=12)
        for heading, listing, share in (
            ("LEVELS", self.levels, 3),
            ("PRIZES", self.prizes, 2),
            ("YOUR RESULTS", self.results, 5),
        ):
            listings.addWidget(panel(column(label(heading, "section"), listing, spacing=4, margin=14)), share)
        footer = row(self.note, self.start, self.start_another)
        footer.setStretch(0, 1)
        top = page_heading("Tournament", "The blinds rise until one player has all the chips. Stop and go on at will.")
        form = panel(column(field_grid(fields, 5), margin=16))
        waiting = row(
            column(label("Your tournament is waiting", "heading"), self.running, spacing=2), self.go_on, margin=14
        )
        waiting.setStretch(0, 1)
        self._waiting = panel(waiting, "felt")
        self.setLayout(page_layout(top, self._waiting, form, listings, footer, grows=3))

    def showEvent(self, event: QShowEvent) -> None:
        self._show_running()
        self._check()
        self._hand_store.read(self, lambda store: store.results(), self._show_results)

    def _show_running(self) -> None:
        saved = self._account.saved_game
        is_running = bool(saved and saved.tournament)
        self._waiting.setVisible(is_running)
        self.start.setVisible(not is_running)
        self.start_another.setVisible(is_running)
        if saved and is_running:
            table = saved.table.config
            self.running.setText(SEPARATOR.join([table.title, saved.summary, clock_words(table)]))

    def _on_game_chosen(self) -> None:
        self.chairs.choose(min(self.chairs.value, GAMES[self.game.value].max_players))
        self._check()

    def _check(self) -> None:
        self._config = None
        try:
            self._config = config = self._read()
        except InvalidInputError as error:
            self.note.setText(sentence_case(f"{error}."))
        else:
            self.note.setText(f"{config.kind_with_article}. Everyone starts with {PACES[config.pace].stack:,} chips.")
            self.levels.show_rows((str(n), config.table_at(n).stakes_label) for n in range(1, _LEVELS_SHOWN + 1))
            self.prizes.show_rows((ordinal(place), f"{prize:,}") for place, prize in enumerate(config.prizes, 1))
        set_kind(self.note, "quiet" if self._config else "warning")
        for button in (self.start, self.start_another):
            button.setEnabled(self._config is not None)

    def _read(self) -> TournamentConfig:
        if self.buy_in.whole > self._account.bankroll:
            raise InvalidInputError("the buy-in is more than your bankroll, which a click on it refills for free")
        return TournamentConfig(
            self.game.value,
            self.limit.value,
            self.entrants.whole,
            self.chairs.value,
            self.buy_in.whole,
            self.pace.value,
            self.payout.value,
            self.clock.value,
        )

    def _start(self) -> None:
        if self._config:
            self._preferences.change(tournament=self._config)
            self.start_requested.emit(self._config)

    def _show_results(self, results: list[TournamentResult]) -> None:
        rows = (
            (
                f"{result.finished_at[:10]}  {GAME_LABELS.get(result.game, result.game)}",
                f"{ordinal(result.place)} of {result.entrants},  {result.prize - result.buy_in:+,}",
            )
            for result in results
        )
        self.results.show_rows(rows, "None yet. Each tournament that you finish is listed here.")
