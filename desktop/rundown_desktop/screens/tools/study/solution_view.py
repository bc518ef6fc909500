"""A solved spot: the way through its tree, and at each point the strategy, the ranges, the next cards and the locks."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from rundown_bots.odds.notation.saved_ranges import SAVED_RANGES
from rundown_bots.odds.range_text import read_range
from rundown_bots.odds.spot_text import holding_text
from rundown_bots.solver.tree import Line
from rundown_bots.study.comparing import RangeComparison, compared
from rundown_bots.study.plays import Mix, PlayRow, board_sortings
from rundown_bots.study.preparing import added_hands, matching, one_hand, places_of, target_of
from rundown_bots.study.showdowns import NextCards
from rundown_bots.study.streets import Change, SolvedStreet
from rundown_bots.study.walk import Walk
from rundown_desktop.odds_figures import percent
from rundown_desktop.screens.tools.study.accuracy_view import AccuracyView
from rundown_desktop.screens.tools.study.locks_view import LocksView
from rundown_desktop.screens.tools.study.next_card_view import NextCardView
from rundown_desktop.screens.tools.study.range_exchange import ExportButton
from rundown_desktop.screens.tools.study.ranges_view import RangesView
from rundown_desktop.screens.tools.study.strategy_view import FilterField, Strategy, StrategyView
from rundown_desktop.screens.tools.study.strip import Strip
from rundown_desktop.screens.tools.study.tiles import ActionButtons
from rundown_desktop.screens.tools.study.walk_boxes import boxes_of
from rundown_desktop.screens.tools.study.words import bb, refusal
from rundown_desktop.services.documents import Documents
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.jobs import has_jobs, run_job
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.basics import column, label, panel, row, set_kind, show_page
from rundown_desktop.widgets.buttons import KeyButton, add_shortcut
from rundown_desktop.widgets.choices import ChoiceButtons
from rundown_engine.errors import InvalidInputError
from rundown_engine.events import Street

_VIEWS = {
    "kinds": "Strategy",
    "grid": "Grid",
    "ranges": "Ranges",
    "cards": "Next cards",
    "locks": "Locks",
    "accuracy": "Accuracy",
}
_PAGES = {"ranges": "ranges", "cards": "next_cards", "locks": "locks", "accuracy": "accuracy"}
_SELDOM = 0.005


class _Shown(NamedTuple):
    strategy: Strategy
    refused: str = ""
    """What is wrong with the filter, which is then ignored."""
    is_looked_up: bool = False


def _strategy(walk: Walk, text: str, saved: Mapping[str, str]) -> _Shown:
    street, player = walk.street, walk.street.player_at(walk.line) or 0
    plays, spot, refused = street.plays(walk.line), street.spot, ""
    if text.strip():
        try:
            wanted = matching(spot.game, plays.holes, text, spot.boards[0], saved)
            if wanted.any():
                share, plays = float(plays.weights[wanted].sum()), plays.only(wanted)
                found = Strategy.of(plays, board_sortings(spot.game, plays.holes, spot.boards), is_filtered=True)
                return _Shown(found._replace(rows=(replace(found.rows[0], share=share), *found.rows[1:])))
            if cards := one_hand(spot.game, text):
                if shared := [card for card in cards if card in sum(spot.boards, ())]:
                    raise InvalidInputError(f"the {shared[0].name} is on the board")
                alone = street.looked_up(walk.line, read_range(spot.game, text).holes[0])
                ways = board_sortings(spot.game, alone.holes, spot.boards)
                found = Strategy.of(alone, ways, is_filtered=True)
                first = replace(found.rows[0], name="This hand", share=None)
                return _Shown(found._replace(rows=(first, *found.rows[1:])), is_looked_up=True)
            refused = "No hand of this player’s fits that."
        except InvalidInputError as error:
            refused = refusal(error)
    found = Strategy.of(plays, street.ways[player])
    places = (
        places_of(spot.game, plays.holes, hand) for hand in added_hands(walk.start, street.solution.seats[player])
    )
    own = (
        PlayRow(holding_text(plays.cards(each[0]), spot.game), plays.mix(each), hands=each)
        for each in places
        if len(each)
    )
    return _Shown(found._replace(rows=(found.rows[0], *own, *found.rows[1:])), refused)


def _next_cards(street: SolvedStreet, line: Line) -> NextCards:
    ranges = street.solution.ranges_after(street.closed(line) if street.solution.state_after(line).raises else line)
    return street.showdowns.by_next_card(ranges, street.live_at(line))


class SolutionView(QWidget):
    card_wanted = Signal(object)
    locks_wanted = Signal(object, bool)
    ready = Signal()
    """The view that was asked for has its figures."""
    walk: Walk

    def __init__(self, preferences: Preferences, documents: Documents, hand_store: HandStore) -> None:
        super().__init__()
        self._hand_store = hand_store
        self._preferences, self._saved = preferences, documents.open(SAVED_RANGES)
        self._filled_for: SolvedStreet | None = None
        self._usual_view = "kinds"
        """What the student chose, to go back to from a point that has no decision."""
        self.strip, self.tiles, self._pages = Strip(preferences), ActionButtons(), QStackedWidget()
        self.title, self.facts, self.note = label(kind="heading"), label(kind="quiet"), label(kind="note", wrap=True)
        self.ending = label(kind="quiet", wrap=True)
        self.strategy = StrategyView(preferences)
        self.views = ChoiceButtons("view", _VIEWS, kind="small")
        self.filter = FilterField("Any hand, or set+, nfd… (key /)")
        self.export = ExportButton(self.say)
        self.back = KeyButton("Undo", "Backspace", lambda: self.show_walk(self.walk.back()))
        self._lay_out()
        self.tiles.taken.connect(self._on_tile)
        self.views.chosen.connect(self._on_view_chosen)
        self.filter.settled.connect(self._refresh)
        self.filter.returnPressed.connect(self.strategy.hands.setFocus)
        add_shortcut(self, "/", self.filter.setFocus)
        add_shortcut(self, "V", self._next_view)

    def _lay_out(self) -> None:
        who = QWidget()
        who.setLayout(column(self.title, self.facts, spacing=0))
        who.setFixedWidth(170)
        self.back.setFixedHeight(56)
        for each in (self.filter, self._pages):
            room = each.sizePolicy()
            room.setRetainSizeWhenHidden(True)
            each.setSizePolicy(room)
        top = row(who, self.tiles, self.ending, 4, self.back, spacing=6)
        top.setStretch(1, 1)
        top.setStretch(2, 1)
        tools = row(self.views, 8, self.filter, self.strategy.order, self.export)
        tools.setStretch(2, 1)
        body = column(top, tools, self._pages, self.note, margin=12)
        body.setStretch(2, 1)
        self.setLayout(column(self.strip, panel(body), spacing=0))

    @cached_property
    def ranges(self) -> RangesView:
        return RangesView()

    @cached_property
    def accuracy(self) -> AccuracyView:
        return AccuracyView()

    @cached_property
    def next_cards(self) -> NextCardView:
        view = NextCardView(self._preferences)
        view.picked.connect(self.card_wanted)
        return view

    @cached_property
    def locks(self) -> LocksView:
        view = LocksView(self._hand_store)
        view.locks_wanted.connect(self.locks_wanted)
        view.line_wanted.connect(self._show_change)
        return view

    @property
    def is_working(self) -> bool:
        return has_jobs(self) or self.filter.pause.isActive() or any(map(has_jobs, self.findChildren(QWidget)))

    def show_walk(self, walk: Walk) -> None:
        self.walk, street, line = walk, walk.street, walk.line
        player, state = street.player_at(line), street.solution.state_after(line)
        self.strip.show_boxes(boxes_of(walk, self.show_walk))
        self.title.setText("Betting is over" if player is None else f"{street.names[player]} to act")
        self.facts.setText(f"Pot {bb(state.round.pot / street.big_blind)} bb")
        self.tiles.setVisible(player is not None)
        self.tiles.show_actions(list(street.actions(line).values()), is_due=True)
        self.ending.setVisible(player is None)
        self.ending.setText(self._ending())
        self.back.setEnabled(bool(walk.depth or walk.place))
        is_open = {
            "kinds": player is not None,
            "grid": player is not None and street.spot.game.hole_size == 2,
            "cards": state.street is not Street.RIVER and sum(state.round.live) > 1,
            "ranges": sum(state.round.live) > 1,
        }
        for view, button in self.views.buttons.items():
            button.setEnabled(is_open.get(view, True))
        self.views.buttons["grid"].setVisible(street.spot.game.hole_size == 2)
        wanted = ["cards"] if street.has_next_street(line) else [self._usual_view, "kinds", "ranges", "accuracy"]
        self.views.choose(next(view for view in wanted if is_open.get(view, True)))
        self._refresh()

    def say(self, text: str, kind: str = "caution") -> None:
        self.note.setText(text)
        set_kind(self.note, kind)

    def _ending(self) -> str:
        street, line = self.walk.street, self.walk.line
        state = street.solution.state_after(line)
        if street.has_next_street(line):
            coming = Street(state.street + 1).label.lower()
            return f"Pick the {coming} card. The {coming} is then solved afresh, from the ranges that get there."
        if sum(state.round.live) == 1:
            return f"{self.walk.start.names[state.round.live.index(True)]} takes the pot."
        return "The hands are shown down." if state.street is Street.RIVER else "The players are all-in."

    def _on_tile(self, number: int) -> None:
        self.show_walk(self.walk.after(list(self.walk.street.actions(self.walk.line))[number]))

    def _on_view_chosen(self) -> None:
        if self.views.value != "cards":
            self._usual_view = self.views.value
        self._refresh()

    def _next_view(self) -> None:
        views = [view for view, button in self.views.buttons.items() if button.isEnabled()]
        self.views.choose(views[(views.index(self.views.value) + 1) % len(views)])
        self._on_view_chosen()

    def _show_change(self, line: Line) -> None:
        self._usual_view = "kinds"
        self.show_walk(self.walk.along(line))

    def _refresh(self) -> None:
        street, line, view = self.walk.street, self.walk.line, self.views.value
        for tool in (self.filter, self.strategy.order, self.export):
            tool.setVisible(view in ("kinds", "grid"))
        strategy = partial(_strategy, self.walk, self.filter.text(), self._saved.value.texts)
        views: dict[str, tuple[Callable[[], Any], Callable[[Any], None]]] = {
            "ranges": (partial(compared, street, line), self._show_ranges),
            "cards": (partial(_next_cards, street, line), self._show_next_cards),
            "locks": (street.changes, self._show_locks),
            "accuracy": (int, self._show_accuracy),
        }
        work, show = views.get(view, (strategy, self._show_strategy))

        def job() -> tuple[Mix | None, float, bool, Any]:
            mix = street.plays(line).mix() if street.actions(line) else None
            return mix, street.chance_of(line), bool(line) and street.is_rough_at(line), work()

        def done(found: tuple[Mix | None, float, bool, Any]) -> None:
            mix, chance, is_rough, figures = found
            self.tiles.show_actions(list(street.actions(line).values()), mix)
            self._say_method(chance, is_rough)
            show(figures)
            self._pages.show()
            self._filled_for = street
            self.ready.emit()

        # Built while its figures are worked out, and not in the same moment as it is filled and painted.
        page = getattr(self, _PAGES.get(view, "strategy"))
        if self._pages.indexOf(page) < 0:
            self._pages.addWidget(page)
            page.ensurePolished()
        # Another street's figures must not stand under this one's name while the new ones are worked out.
        self._pages.setVisible(street is self._filled_for)
        if view == "cards":
            self.say("Counting the run-outs…", "note")
        run_job(self, job, done, key="view")

    def _say_method(self, chance: float, is_rough: bool) -> None:
        solution = self.walk.street.solution
        text = f"Values are in {'bb of average prize worth' if solution.spot.prizes else 'bb'}. "
        text += f"Exploitable for {solution.exploitability:.2%} of the pot"
        text += f", within {solution.within}." if solution.within else ", with every hand and card counted."
        if solution.left_out or self.walk.start.left_out or self.walk.start.most_raises == 1:
            text += " Accuracy says what was left out."
        if self.walk.depth:
            text += " Solved afresh from the ranges that got here."
        if solution.exploitability > target_of(self.walk.start, solution.spot.start.street):
            self.say(f"The solve was stopped short of its target. {text}")
        elif chance < _SELDOM or is_rough:
            self.say(
                f"The solution goes this way {percent(chance, 1)} of the time, so its play here is rough. {text}",
                "caution",
            )
        else:
            self.say(text, "note")

    def _show_strategy(self, found: _Shown) -> None:
        strategy, refused, is_looked_up = found
        street, line = self.walk.street, self.walk.line
        self.export.offer(strategy.plays.actions, partial(street.range_taking, line))
        self.strategy.show_left(self.strategy.grid if self.views.value == "grid" else None)
        self.strategy.show_strategy(strategy)
        show_page(self._pages, self.strategy)
        self.filter.mark(invalid=bool(refused))
        if refused:
            self.say(f"{refused} All hands are shown.", "caution")
        elif is_looked_up:
            self.say(
                "This hand is not among those that were solved. It shows its best reply to the others’ play.", "note"
            )

    def _show_accuracy(self, _: object) -> None:
        street = self.walk.street
        self.accuracy.show_solution(street.solution, self.walk.start, has_held_players=bool(street.held))
        show_page(self._pages, self.accuracy)

    def _show_ranges(self, comparison: RangeComparison) -> None:
        self.ranges.show_comparison(comparison)
        show_page(self._pages, self.ranges)

    def _show_next_cards(self, found: NextCards) -> None:
        street, line = self.walk.street, self.walk.line
        how = "Click a card to solve its street."
        if street.actions(line):
            is_bet = street.solution.state_after(line).raises
            how = (
                "The bet counts as called. A click deals the card."
                if is_bet
                else "A click checks through and deals it."
            )
        if not street.has_next_street(street.closed(line)):
            how = "With the players all-in, there is nothing more to solve."
        self.next_cards.show_cards({player: street.names[player] for player in street.live_at(line)}, found, how)
        show_page(self._pages, self.next_cards)

    def _show_locks(self, changes: list[Change]) -> None:
        self.locks.show_walk(self.walk, changes)
        show_page(self._pages, self.locks)
