"""The results and figures of the player, of one opponent, or of the pool."""

from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QStackedWidget

from rundown_desktop import figures
from rundown_desktop.screens.review.progress.habit_rates import HabitRates
from rundown_desktop.screens.review.progress.sections import Headline, StatsTable, TournamentResults, page_of
from rundown_desktop.screens.review.progress.settling import AllInProgress
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.jobs import drop_jobs
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.basics import column, label, panel, show_page
from rundown_desktop.widgets.buttons import gold_button
from rundown_desktop.widgets.choices import ChoiceButtons
from rundown_desktop.widgets.destinations import ToPage, ToReplay
from rundown_desktop.widgets.form import Dropdown
from rundown_desktop.widgets.hand_filters import ANY, merged
from rundown_desktop.widgets.navigation import go
from rundown_desktop.widgets.page import EmptyPage
from rundown_desktop.widgets.typed_filters import as_sentence
from rundown_engine.errors import InvalidInputError
from rundown_engine.history.origin import TOURNAMENT_CHIPS
from rundown_engine.library import figure_counts, luck, search, stats, tournaments
from rundown_engine.library.figure_counts import BesideBalanced
from rundown_engine.library.search import Filter
from rundown_engine.library.stats import HandTotals, Scope, Stats
from rundown_engine.library.store import Store

if TYPE_CHECKING:
    from rundown_desktop.screens.review.progress.curves import Curves
    from rundown_desktop.screens.review.progress.graph import WinningsGraph

_GRAPH_HEIGHT = 380
_FIRST_WORDS = (
    "Play some hands, or import yours, and your results and habits appear here. "
    "For hands that you only watched, choose a player or the pool above."
)

T = TypeVar("T")


def _curves(store: Store, scope: Scope) -> "Curves":
    from rundown_desktop.screens.review.progress.curves import curves  # numpy loads here, and not on the GUI thread.

    return curves(store, scope)


class _Found(NamedTuple):
    scope: Scope
    purses: list[str]


def _find(cards: str, store: Store, scope: Scope) -> _Found | InvalidInputError:
    if cards:
        from rundown_desktop.services.card_filter import card_test  # Only a range needs numpy.

        try:
            scope = scope._replace(wanted=search.with_cards(store, scope.wanted, card_test(cards, scope.wanted.game)))
        except InvalidInputError as error:
            return error
    return _Found(scope, stats.purses(store, scope))


def _figures(store: Store, scope: Scope) -> tuple[HandTotals, dict[str, BesideBalanced]]:
    return figure_counts.figure_totals(store, scope), figure_counts.comparisons(store, scope)


def _purse_options(purses: list[str]) -> dict[Filter, str]:
    """Amounts never add up across purses, but big blinds do."""
    options = {Filter(purse=purse): figures.purse_label(purse) for purse in purses}
    currencies = sum(bool(figures.currency_of(purse)) for purse in purses)
    if currencies > 1:
        options[Filter(is_money=True)] = "All currencies"
    if 1 < len(purses) > currencies:
        options[ANY] = "All, with chips"
    return options


class ResultsPage(QStackedWidget):
    """Its screen lays out `purse` and `unit`."""

    counted = Signal()
    range_refused = Signal()

    def __init__(self, preferences: Preferences, hand_store: HandStore) -> None:
        super().__init__()
        self._hand_store = hand_store
        self.scope = Scope()
        """What the figures count, with the purse that is chosen."""
        self.graph: WinningsGraph | None = None
        self.stats: Stats | None = None
        self._curves: Curves | None = None
        self._asked, self._cards = Scope(), ""
        self._chosen_purse: Filter | None = None

        self.purse = Dropdown("chips or currency", {ANY: ""}, self._on_purse_chosen)
        self.purse.setMinimumWidth(156)
        self.unit = ChoiceButtons("unit", {False: "Amounts", True: "Big blinds"})
        self.unit.choose(preferences.settings.in_big_blinds)
        self.settling, self.headline, self.habits = AllInProgress(hand_store), Headline(), HabitRates("How you play")
        self.by_position, self.by_game = StatsTable("By position"), StatsTable("By game")
        self.tournaments, self.nothing = TournamentResults(), label("Counting your hands…", "quiet", wrap=True)
        self.empty: EmptyPage | None = None
        self._graph_place = column(margin=12)
        graph = panel(self._graph_place)
        graph.setFixedHeight(_GRAPH_HEIGHT)
        self._about_results = (self.headline, graph, self.by_position, self.by_game)
        self.headline.last_line.addWidget(self.settling)
        tables = (self.by_position, self.by_game, self.tournaments)
        self.page = page_of("your figures", self.headline, graph, self.habits, *tables)
        self.nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        for each in (self.nothing, self.page):
            self.addWidget(each)
        self.setFocusProxy(self.page)
        self.unit.chosen.connect(self._draw)
        self.settling.settled.connect(self._count_again)

    def count_for(self, scope: Scope, cards: str = "") -> None:
        if scope.is_pool != self._asked.is_pool:  # Its page has other parts.
            self.page.verticalScrollBar().setValue(0)
        self._asked, self._cards = scope, cards
        self._count_again()

    def _count_again(self) -> None:
        drop_jobs(self)
        self.scope = self._asked
        self._read(partial(_find, self._cards), self._on_found)

    def show_problem(self, problem: InvalidInputError) -> None:
        drop_jobs(self)
        self.nothing.setText(as_sentence(problem))
        self.setCurrentWidget(self.nothing)

    def _read(self, query: Callable[[Store, Scope], T], then: Callable[[T], object]) -> None:
        scope = self.scope
        self._hand_store.read(self, lambda store: query(store, scope), then)

    def _on_found(self, found: _Found | InvalidInputError) -> None:
        """The graph is asked for first, since it is the first thing that the player looks at."""
        if isinstance(found, InvalidInputError):
            self.show_problem(found)
            self.range_refused.emit()
            return
        scope, self.scope = found.scope, found.scope
        self.purse.setVisible(bool(found.purses))
        if not found.purses or scope.is_pool:
            self.unit.hide()
        if not found.purses:
            self._read(self._entries, self._show_without_hands)
            return
        self.purse.offer(_purse_options(found.purses))
        self.purse.choose(self._chosen_purse)
        self.scope = scope._replace(wanted=merged(scope.wanted, self.purse.value))
        if not scope.is_pool:
            self._read(_curves, self._on_curves)
        self._read(_figures, self._on_figures)
        if not scope.is_pool:
            self._read(stats.stats_by_purse, self._on_stats)
            self._read(lambda store, _: self._entries(store, scope), self.tournaments.show_entries)
            self._read(luck.unsettled, self.settling.start)

    @staticmethod
    def _entries(store: Store, scope: Scope) -> list[tournaments.TournamentEntry]:
        """A tournament's result belongs to no line, cards or board, and the pool has none."""
        return (
            []
            if scope.is_pool or scope.wanted.is_about_a_seat or scope.wanted.board
            else tournaments.entries(store, scope)
        )

    def _on_purse_chosen(self) -> None:
        self._chosen_purse = self.purse.value
        self._count_again()

    def _show_without_hands(self, entries: list[tournaments.TournamentEntry]) -> None:
        """Summaries tell of tournaments whose hands the library may lack."""
        if entries:
            for section in (*self._about_results, self.habits):
                section.hide()
            self.tournaments.show_entries(entries)
            self.setCurrentWidget(self.page)
        elif self.scope == Scope():
            self.empty = self.empty or EmptyPage(
                "graph", "No results yet", _FIRST_WORDS, gold_button("Go and play", lambda: go(self, ToPage("play")))
            )
            show_page(self, self.empty)
        else:
            self.nothing.setText("No hand fits these filters.")
            self.setCurrentWidget(self.nothing)
        self.counted.emit()

    def _on_curves(self, found: "Curves") -> None:
        if self.graph is None:
            from rundown_desktop.screens.review.progress.graph import WinningsGraph

            self.graph = WinningsGraph()
            self.graph.hand_chosen.connect(self._replay)
            self._graph_place.addWidget(self.graph)
        for section in self._about_results:
            section.show()
        self._curves = found
        self._draw()
        self.setCurrentWidget(self.page)

    def _draw(self) -> None:
        """Tournament chips are worth less at each level, so they are only drawn in big blinds, as mixed purses are."""
        purse = self.purse.value.purse
        has_amounts = purse not in (None, TOURNAMENT_CHIPS)
        self.unit.setVisible(has_amounts)
        if not (self.graph and self._curves):
            return
        if has_amounts and not self.unit.value:
            self.graph.show_lines(self._curves.amounts, partial(_amount_text, purse))
        else:
            self.graph.show_lines(self._curves.big_blinds, lambda value: f"{figures.signed(value)} bb")

    def _replay(self, place: int) -> None:
        if self._curves and place < len(self._curves.ids):
            go(self, ToReplay(int(self._curves.ids[place])))

    def _on_figures(self, found: tuple[HandTotals, dict[str, BesideBalanced]]) -> None:
        scope = self.scope
        self.habits.show_tally(scope, *found)
        if not scope.is_pool:
            self.habits.title.setText("How you play" if scope.player is None else "How they play")
            return
        self.habits.title.setText(
            f"How the pool plays: everyone but you, dealt in {figures.counted(found[0].hands, 'time')}"
        )
        for section in (*self._about_results, self.tournaments):
            section.hide()
        self.setCurrentWidget(self.page)
        self.counted.emit()

    def _on_stats(self, purses: dict[str, Stats]) -> None:
        self.stats = each = stats.combined(purses.values())
        self.headline.show_tally(each.overall, self.purse.value.purse)
        self.by_position.show_positions(self.scope, each)
        self.by_game.show_games(self.scope, each)
        self.counted.emit()


def _amount_text(purse: str, value: float) -> str:
    is_money = figures.currency_of(purse) or abs(value) < 100
    return figures.purse_text(round(Decimal(value), 2 if is_money else 0), purse, signed=True)
