"""The Progress screen: the player's results, their leaks, and their opponents."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from functools import cached_property, partial
from itertools import chain
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from rundown_desktop import figures
from rundown_desktop.screens.review.progress.leaks_page import LeaksPage
from rundown_desktop.screens.review.progress.mistakes import MistakesSection
from rundown_desktop.screens.review.progress.opponent_search import OpponentSearch
from rundown_desktop.screens.review.progress.sections import (
    HabitRates,
    Headline,
    StatsTable,
    TournamentResults,
    page_of,
)
from rundown_desktop.screens.review.progress.settling import AllInProgress
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.jobs import drop_jobs
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.services.profile import ProfileStore
from rundown_desktop.services.reviewer import Reviewer
from rundown_desktop.widgets.basics import column, label, panel, row, show_page
from rundown_desktop.widgets.choices import ChoiceButtons
from rundown_desktop.widgets.destinations import ToDrill, ToHands, ToLesson, ToReplay
from rundown_desktop.widgets.form import Dropdown
from rundown_desktop.widgets.hand_filters import ANY, Filters, Selection
from rundown_desktop.widgets.navigation import go
from rundown_engine.history.origin import TOURNAMENT_CHIPS
from rundown_engine.library import luck, search, stats, tournaments
from rundown_engine.library.habits import BY_STAGE, SHARES
from rundown_engine.library.opponents import Person
from rundown_engine.library.stats import Scope, Stats
from rundown_engine.library.store import Store

if TYPE_CHECKING:
    from rundown_desktop.screens.review.progress.curves import Curves
    from rundown_desktop.screens.review.progress.graph import WinningsGraph

_GRAPH_HEIGHT = 380
_PLAYERS_ON_OFFER = 50
_OWN = {None: "Your own hands"}

T = TypeVar("T")


def _curves(store: Store, scope: Scope) -> "Curves":
    from rundown_desktop.screens.review.progress.curves import curves  # numpy loads here, and not on the GUI thread.

    return curves(store, scope)


class ProgressScreen(QWidget):
    def __init__(
        self, preferences: Preferences, profile: ProfileStore, hand_store: HandStore, reviewer: Reviewer
    ) -> None:
        super().__init__()
        self._profile, self._hand_store, self._reviewer = profile, hand_store, reviewer
        self.scope = Scope()
        """What the results count, which is always within one purse."""
        self.graph: WinningsGraph | None = None
        self.stats: Stats | None = None
        self._curves: Curves | None = None
        self._choices_are_stale = self._players_are_stale = True
        self._chosen_purse: str | None = None

        self.tab = "results"
        """Or "leaks" or "opponents". The three share the filters."""
        self.filters = Filters(self, "game", "date", "source", "stakes", "sitting")
        self.purse = Dropdown("chips or currency", {None: ""}, self._on_purse_chosen)
        self.player = Dropdown("player", _OWN, self.count)
        self.unit = ChoiceButtons("unit", {False: "Amounts", True: "Big blinds"})
        self.unit.choose(preferences.settings.in_big_blinds)
        self.settling, self.headline = AllInProgress(hand_store), Headline()
        self.habits = HabitRates("How you play", list(chain(*BY_STAGE.values())))
        self.shares = HabitRates("Split games at the showdown", SHARES)
        self.by_position, self.by_game = StatsTable("By position"), StatsTable("By game")
        self.tournaments, self.nothing = TournamentResults(), label("Counting your hands…", "quiet", wrap=True)
        self._lay_out()

        self.filters.changed.connect(self.count)
        self.unit.chosen.connect(self._draw)
        self.settling.settled.connect(self.count)
        hand_store.hand_stored.connect(self._on_hands_changed)
        hand_store.hands_changed.connect(self._on_hands_changed)

    def _lay_out(self) -> None:
        self._graph_place = column(margin=12)
        graph = panel(self._graph_place)
        graph.setFixedHeight(_GRAPH_HEIGHT)
        self._about_hands = (self.headline, graph, self.habits, self.by_position, self.by_game)
        self.headline.last_line.addWidget(self.settling)
        tables = (self.by_position, self.by_game, self.shares, self.tournaments)
        self.page = page_of("your figures", self.headline, graph, self.habits, *tables)
        self.nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages = QStackedWidget()
        for each in (self.nothing, self.page):
            self._pages.addWidget(each)
        for field in (self.player, self.purse):
            field.setMinimumWidth(156)
        self._result_choices = QWidget()
        self._result_choices.setLayout(row(self.player, self.purse, self.unit))
        heading = row(*self.filters.fields.values(), self._result_choices, spacing=6)
        for place in range(len(self.filters.fields)):
            heading.setStretch(place, 1)
        content = QWidget()
        content.setLayout(column(heading, self._pages, spacing=10))
        self.setLayout(row(content, margin=12))

    @cached_property
    def leaks(self) -> LeaksPage:
        page = LeaksPage(self._hand_store, self._reviewer)
        page.hands_requested.connect(self._ask_for_hands)
        page.lesson_requested.connect(lambda key: go(self, ToLesson(key)))
        page.drill_requested.connect(lambda key, game: go(self, ToDrill(key, game)))
        return page

    @property
    def mistakes(self) -> MistakesSection:
        return self.leaks.mistakes

    @cached_property
    def opponents(self) -> OpponentSearch:
        page = OpponentSearch(self._profile, self._hand_store)
        page.sheet.hands_requested.connect(self._ask_for_hands)
        return page

    def show_tab(self, name: str) -> None:
        drop_jobs(self)  # Results that are still being counted must not come to the front.
        self.tab = name
        self._result_choices.setVisible(name == "results")
        show_page(self._pages, getattr(self, name) if name != "results" else self.page if self.graph else self.nothing)
        if self.isVisible():
            self._enter_tab()

    def show_opponent(self, person: Person) -> None:
        self.filters.clear()
        self.opponents.ask_for(person)
        self.show_tab("opponents")

    def _ask_for_hands(self, selection: Selection) -> None:
        go(self, ToHands(selection._replace(chosen={**self.filters.chosen, **selection.chosen})))

    def count(self) -> None:
        """The graph is asked for first, since it is the first thing that the player looks at."""
        drop_jobs(self)
        if self.tab == "results":
            self.scope = Scope(self.filters.wanted, self.player.value)
            self._read(stats.purses, self._on_purses)
        else:
            getattr(self, self.tab).count(self.filters.wanted)
            self._offer_choices()

    def _read(self, query: Callable[[Store, Scope], T], then: Callable[[T], object]) -> None:
        scope = self.scope
        self._hand_store.read(self, lambda store: query(store, scope), then)

    def _on_purses(self, purses: list[str]) -> None:
        self.purse.setVisible(bool(purses))
        if not purses:
            self._read(tournaments.entries, self._show_without_hands)
            return
        self.purse.offer({purse: figures.purse_label(purse) for purse in purses})
        self.purse.choose(self._chosen_purse)
        everything, self.scope = (
            self.scope,
            Scope(replace(self.scope.wanted, purse=self.purse.value), self.scope.player),
        )
        self._read(_curves, self._on_curves)
        self._read(stats.stats_by_purse, self._on_stats)
        self._read(lambda store, _: tournaments.entries(store, everything), self.tournaments.show_entries)
        self._read(luck.unsettled, self.settling.start)

    def _on_purse_chosen(self) -> None:
        self._chosen_purse = self.purse.value
        self.count()

    def _show_without_hands(self, entries: list[tournaments.TournamentEntry]) -> None:
        """Summaries tell of tournaments whose hands the library may lack."""
        if not entries:
            self._show_nothing()
            return
        for section in (*self._about_hands, self.shares, self.unit):
            section.hide()
        self.tournaments.show_entries(entries)
        self._pages.setCurrentWidget(self.page)
        self._offer_choices()

    def _show_nothing(self) -> None:
        hint = (
            "Play some hands, or import yours, and your results and habits appear here.\n"
            "For hands that you only watched, choose a player above."
        )
        self.nothing.setText(hint if self.scope == Scope(ANY) else "No hand of this player fits these filters.")
        self._pages.setCurrentWidget(self.nothing)
        self._offer_choices()

    def _on_curves(self, found: "Curves") -> None:
        if self.graph is None:
            from rundown_desktop.screens.review.progress.graph import WinningsGraph

            self.graph = WinningsGraph()
            self.graph.hand_chosen.connect(self._replay)
            self._graph_place.addWidget(self.graph)
        for section in self._about_hands:
            section.show()
        self._curves = found
        self._draw()
        self._pages.setCurrentWidget(self.page)

    def _draw(self) -> None:
        """Tournament chips are worth less at each level, so they are only drawn in big blinds."""
        purse = self.purse.value
        self.unit.setVisible(purse != TOURNAMENT_CHIPS)
        if not (self.graph and self._curves):
            return
        if self.unit.value or purse == TOURNAMENT_CHIPS:
            self.graph.show_lines(self._curves.big_blinds, lambda value: f"{figures.signed(value)} bb")
        else:
            self.graph.show_lines(self._curves.amounts, partial(_amount_text, purse))

    def _replay(self, place: int) -> None:
        if self._curves and place < len(self._curves.ids):
            go(self, ToReplay(int(self._curves.ids[place])))

    def _on_stats(self, purses: dict[str, Stats]) -> None:
        for purse, each in purses.items():
            self.stats = each
            self.headline.show_tally(each.overall, purse)
            self.habits.show_tally(each.overall)
            self.shares.show_tally(each.overall)
            self.by_position.show_tallies(each.by_position)
            self.by_game.show_tallies({figures.game_label(game): tally for game, tally in each.by_game.items()})
        self._offer_choices()

    def _offer_choices(self) -> None:
        if self._choices_are_stale:
            self._choices_are_stale = False
            self._hand_store.read(self.filters, search.choices, self.filters.offer)
        if self._players_are_stale and self.tab == "results":
            self._players_are_stale = False
            self._hand_store.read(
                self.player, partial(stats.most_seen_players, count=_PLAYERS_ON_OFFER), self._offer_players
            )

    def _offer_players(self, names: list[str]) -> None:
        chosen = self.player.value
        self.player.offer(_OWN | {name: name for name in [*names, *filter(None, [chosen])]})
        self.player.choose(chosen)

    def _on_hands_changed(self) -> None:
        self._choices_are_stale = self._players_are_stale = True
        if "opponents" in vars(self):
            self.opponents.forget_everyone()
        if self.isVisible():
            self.count()

    def showEvent(self, event: QShowEvent) -> None:
        self.settling.is_stopped = False
        self._enter_tab()

    def _enter_tab(self) -> None:
        self.count()
        (self.page if self.tab == "results" else getattr(self, self.tab)).setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        self.settling.stop()


def _amount_text(purse: str, value: float) -> str:
    is_money = figures.currency_of(purse) or abs(value) < 100
    return figures.purse_text(round(Decimal(value), 2 if is_money else 0), purse, signed=True)
