"""Setting up a spot: the board, two ranges, the money and the sizes. It says what solving will take beforehand."""

import random
import re
from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from rundown_bots.odds.notation.saved_ranges import SAVED_RANGES
from rundown_bots.study.leads import lead_words
from rundown_bots.study.plan import StudyPlan
from rundown_bots.study.preparing import RangeError, solver_for, spot_of, target_of
from rundown_desktop.amounts import Amounts
from rundown_desktop.screens.tools.study.words import REFUSED, memory_words, method_words, refusal
from rundown_desktop.services.documents import Documents
from rundown_desktop.services.jobs import drop_jobs, has_jobs, run_job
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.basics import STRETCH, column, label, panel, row, set_kind
from rundown_desktop.widgets.buttons import KeyButton, add_shortcut
from rundown_desktop.widgets.card_field import CardField
from rundown_desktop.widgets.card_grid import DeckCard, DeckGrid
from rundown_desktop.widgets.form import Dropdown, field_grid
from rundown_desktop.widgets.game_choice import ONE_BOARD_LABELS, limit_for
from rundown_desktop.widgets.saved_ranges import SavedRangesButton
from rundown_engine.cards import DECK, Card
from rundown_engine.errors import InvalidInputError
from rundown_engine.games import FLOP_SIZE, FULL_BOARD, GAMES, Limit

_TYPING_PAUSE_MS = 250
_MOST_SIZES = 4
_EXAMPLE = StudyPlan(ranges=("8%-40%", "45%"))
_NUMBER = re.compile(r"[0-9]{1,6}(\.[0-9]{1,4})?")
_NOTATION = (
    "Ranges: AA,KK either · KK:xxyy both · 30%!AA one but not the other · 10%-30% a band · AA@50 half weight · "
    "set+, nfd, wrap on this board · #name a saved range"
)


class _FieldError(InvalidInputError):
    def __init__(self, field: QLineEdit, need: str) -> None:
        super().__init__(f"{field.accessibleName()}: {need}")
        self.field = field


def _forecast(plan: StudyPlan, saved: Mapping[str, str]) -> tuple[str, str]:
    solver = solver_for(plan, spot_of(plan, saved))
    target = target_of(plan, solver.spot.start.street)
    method = method_words(solver.spot, solver.detail is None)
    until = f"It stops at an exploitability of {100 * target:g}% of the pot."
    return f"Needs {memory_words(solver.bytes_needed)}", f"{method} {until}"


class SolverForm(QWidget):
    solve_wanted = Signal(object)
    """With the plan."""

    def __init__(self, preferences: Preferences, documents: Documents) -> None:
        super().__init__()
        self._base, self._saved = _EXAMPLE, documents.open(SAVED_RANGES)
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._check)
        self.game = Dropdown("game", ONE_BOARD_LABELS)
        self.limit = limit_for(self.game, self._on_game_chosen)
        self.board = CardField("board", "Pick or type 3 to 5 cards", preferences, FULL_BOARD)
        self.board.textChanged.connect(self._on_changed)
        self.ranges = [self._field(f"range of the {order} player") for order in ("first", "second")]
        self.range_titles = [label(kind="section") for _ in self.ranges]
        self.pot, self.stack, self.rake, self.cap = map(self._field, ("pot", "stack", "rake", "rake cap"))
        self.bets, self.raises = self._field("bets", "None"), self._field("raises", "None")
        counts = {1: "A bet, no raise", 2: "One raise", 3: "Two raises", 4: "Three raises", 5: "Four raises"}
        self.most_raises = Dropdown("raises on a street", counts, self._on_changed)
        samples = {500: "500 hands", None: "Usual", 2000: "2,000 hands", 4000: "4,000 hands"}
        self.holdings = Dropdown("sample of a large range", samples, self._on_changed)
        self.accuracy = Dropdown("accuracy", {False: "Usual", True: "Fine, and slower"}, self._on_changed)
        self.deck = [DeckCard(card, preferences) for card in DECK]
        self.memory, self.method = label(kind="heading"), label(kind="quiet", wrap=True)
        self.random = KeyButton("Random flop", "Ctrl+R", self._deal_flop)
        self.solve = KeyButton("Solve", "Ctrl+Return", self._solve, kind="primary", large=True)
        self.solve.key = "Ctrl+Enter"
        add_shortcut(self, "Ctrl+Enter", self.solve.click)
        self._lay_out(documents)
        self.fill(self._base)

    def _field(self, name: str, placeholder: str = "") -> QLineEdit:
        field = QLineEdit(placeholderText=placeholder)
        field.setAccessibleName(name)
        field.textChanged.connect(self._on_changed)
        return field

    def _lay_out(self, documents: Documents) -> None:
        ranges = [
            column(
                row(title, STRETCH, SavedRangesButton(field, documents, lambda: GAMES[self.game.value])),
                field,
                spacing=3,
            )
            for title, field in zip(self.range_titles, self.ranges, strict=True)
        ]
        money = {"Pot, bb": self.pot, "Stacks, bb": self.stack, "Rake, %": self.rake, "Rake cap, bb": self.cap}
        sizes = {"Bets, % of pot": self.bets, "Raises, % of pot": self.raises, "On a street, at most": self.most_raises}
        left = column(
            field_grid({"Game": self.game, "Limit": self.limit}, 2),
            *ranges,
            label(_NOTATION, "note", wrap=True),
            field_grid(money, 4),
            field_grid(sizes, 3),
            field_grid({"Sample of a large range": self.holdings, "Accuracy": self.accuracy}, 2),
            STRETCH,
            spacing=12,
            margin=14,
        )
        deck = DeckGrid(self.deck, "deck")
        deck.picked.connect(self._pick)
        self.random.setFixedHeight(44)
        self.solve.setFixedHeight(58)
        board = column(label("BOARD", "section"), row(self.board, self.random), deck, margin=14)
        cost = column(self.memory, self.method, STRETCH, self.solve, margin=14)
        right = column(panel(board), panel(cost), spacing=10)
        right.setStretch(1, 1)
        both = row(panel(left), right, spacing=10)
        both.setStretch(0, 1)
        both.setStretch(1, 1)
        self.setLayout(both)

    @property
    def is_working(self) -> bool:
        return has_jobs(self) or self._pause.isActive()

    @property
    def _is_picking(self) -> bool:
        return 0 < len(self.board.cards) < FLOP_SIZE or not self.board.text().strip()

    @property
    def _amounts(self) -> Amounts:
        return Amounts(self._base.big_blind, in_big_blinds=True)

    def fill(self, plan: StudyPlan) -> None:
        self._base = plan
        for chooser, value in (
            (self.game, plan.game),
            (self.limit, plan.limit),
            (self.most_raises, plan.most_raises),
            (self.holdings, plan.holdings),
            (self.accuracy, plan.is_fine),
        ):
            chooser.choose(value)
        texts = {
            self.board: plan.board,
            self.ranges[0]: plan.ranges[0],
            self.ranges[1]: plan.ranges[1],
            self.pot: self._amounts.editable(plan.pot),
            self.stack: self._amounts.editable(plan.stack),
            self.rake: f"{plan.rake_percent:f}",
            self.cap: self._amounts.editable(plan.rake_cap) if plan.rake_percent else "3",
            self.bets: ", ".join(f"{size:g}" for size in plan.bets),
            self.raises: ", ".join(f"{size:g}" for size in plan.raises),
        }
        for field, text in texts.items():
            field.setText(text)
        self._show_players()
        self._on_changed()

    def carry(self, plan: StudyPlan) -> None:
        """New ranges and money, with the sizes that the student has chosen."""
        kept = {field: field.text() for field in (self.bets, self.raises, self.board)}
        self.fill(replace(plan, most_raises=self.most_raises.value, is_fine=self.accuracy.value))
        for field, text in kept.items():
            field.setText(text)

    def plan(self) -> StudyPlan:
        """Raises an error that names the field which cannot be read."""
        rake = self.rake.text().strip().removesuffix("%") or "0"
        if not _NUMBER.fullmatch(rake) or Decimal(rake) > 100:
            raise _FieldError(self.rake, "give a percent from 0 to 100")
        plan = replace(
            self._base,
            game=self.game.value,
            limit=self.limit.value,
            board=self.board.text().strip(),
            ranges=(self.ranges[0].text().strip(), self.ranges[1].text().strip()),
            pot=self._chips(self.pot),
            stack=self._chips(self.stack),
            bets=_percents(self.bets),
            raises=_percents(self.raises),
            most_raises=self.most_raises.value,
            rake_percent=Decimal(rake),
            rake_cap=self._chips(self.cap) if Decimal(rake) else 0,
            holdings=self.holdings.value,
            is_fine=self.accuracy.value,
        )
        return plan.following(self._base)

    def show_refusal(self, error: BaseException) -> None:
        self._pause.stop()
        drop_jobs(self)
        self.memory.setText("Not ready to solve")
        self.method.setText(refusal(error))
        set_kind(self.method, "warning")
        if isinstance(error, RangeError | _FieldError):
            set_kind(self.ranges[error.player] if isinstance(error, RangeError) else error.field, "invalid")

    def _chips(self, field: QLineEdit) -> int:
        if not (chips := self._amounts.parse(field.text())):
            raise _FieldError(field, "give a number of big blinds above 0, such as 7.5")
        return chips

    def _show_players(self) -> None:
        lead = self._base.lead
        for player, (title, field) in enumerate(zip(self.range_titles, self.ranges, strict=True)):
            title.setText(f"RANGE OF {self._base.names[player]}, WHO ACTS {('FIRST', 'LAST')[player]}")
            carried = f"Carried over: {lead_words(lead, player)}. Or type a range" if lead else ""
            field.setPlaceholderText(carried or "Any cards. Or type a range, such as 25%!AA")

    def _on_game_chosen(self) -> None:
        """Ranges that were carried over belong to their game."""
        if (self.game.value, self.limit.value) != (self._base.game, self._base.limit):
            self._base = replace(self._base, lead=None, names=StudyPlan.names, added_hands=(), second_board="")
            self._show_players()
        self._on_changed()

    def _pick(self, card: Card) -> None:
        cards = self.board.cards
        if card in cards:
            self.board.set_cards(tuple(other for other in cards if other != card))
        else:
            self.board.add(card)

    def _deal_flop(self) -> None:
        self.board.set_cards(tuple(sorted(random.sample(DECK, FLOP_SIZE), reverse=True)))

    def _on_changed(self) -> None:
        drop_jobs(self)
        self._pause.start()
        self.solve.setEnabled(not self._is_picking)
        on_board = self.board.cards
        for button in self.deck:
            button.set_in_use(button.card in on_board)
        for field in (self.bets, self.raises, self.most_raises):
            field.setEnabled(self.limit.value is not Limit.FIXED)

    def _check(self) -> None:
        for field in (*self.ranges, self.pot, self.stack, self.rake, self.cap, self.bets, self.raises):
            set_kind(field, "")
        if self._is_picking:
            self._show_forecast(("Pick a board", "Three cards solve a flop, four a turn, and five a river."))
            return
        self._show_forecast(("Working out the size…", ""))
        try:
            forecast = partial(_forecast, self.plan(), self._saved.value.texts)
            run_job(self, forecast, self._show_forecast, self.show_refusal, key="forecast", catch=REFUSED)
        except InvalidInputError as error:
            self.show_refusal(error)

    def _show_forecast(self, forecast: tuple[str, str]) -> None:
        second = f"The second board is {self._base.second_board}. " if self._base.second_board else ""
        self.memory.setText(forecast[0])
        self.method.setText(second + forecast[1])
        set_kind(self.method, "quiet")

    def _solve(self) -> None:
        try:
            self.solve_wanted.emit(self.plan())
        except InvalidInputError as error:
            self.show_refusal(error)


def _percents(field: QLineEdit) -> tuple[float, ...]:
    words = field.text().replace(",", " ").replace("%", " ").split()
    if len(words) > _MOST_SIZES or not all(_NUMBER.fullmatch(word) and float(word) > 0 for word in words):
        raise _FieldError(field, f"give up to {_MOST_SIZES} percents of the pot, such as 33, 75")
    return tuple(sorted({float(word) for word in words}))
