"""The career: the ladder, its chips, the rating, and what moving up takes."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QButtonGroup, QSizePolicy, QWidget

from rundown_bots.career.ladder import FIRST_BANKROLL, RUNGS, rung_at
from rundown_bots.career.progress import Career, Goal
from rundown_bots.play.cast import level_of
from rundown_desktop import theme
from rundown_desktop.felt.drawing import LEFT, draw_box, draw_text, text_width
from rundown_desktop.felt.faces import draw_face
from rundown_desktop.felt.scenery import paint_room
from rundown_desktop.felt.speech import announce
from rundown_desktop.figures import counted
from rundown_desktop.screens.play.rating_chart import RatingChart
from rundown_desktop.screens.play.table_facts import clock_words
from rundown_desktop.services.account import Account
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.services.profile import ProfileStore
from rundown_desktop.widgets.basics import STRETCH, column, label, panel, row, set_kind
from rundown_desktop.widgets.buttons import KeyButton, gold_button, large_button
from rundown_desktop.widgets.page import Page, page_heading, page_layout
from rundown_desktop.widgets.rating_tip import rating_tip
from rundown_desktop.widgets.tiles import zoom
from rundown_desktop.widgets.waiting import progress_bar
from rundown_engine.naming import sentence_case

_FACE, _FACE_STEP = 36, 30


class _RungButton(KeyButton):
    def __init__(self, place: int) -> None:
        super().__init__(kind="row")
        self._place, self._rung, self._career = place, RUNGS[place], Career()
        self.setCheckable(True)
        self.setMinimumHeight(46)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)

    @property
    def _status(self) -> str:
        rung, stakes = self._rung, self._rung.table.stakes_label
        if self._place > self._career.rung:
            return f"{stakes} · needs {rung.bankroll_to_enter:,} chips, rating {rung.rating:,}"
        return f"{stakes} · {'your table' if self._place == self._career.rung else 'open'}"

    def show_career(self, career: Career) -> None:
        self._career = career
        self.setAccessibleName(f"{self._rung.name}, {self._status}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        size = zoom(self)
        place, reached, middle = self._place, self._career.rung, self.height() / 2 / size
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(size, size)
            if place < len(RUNGS) - 1:
                draw_box(painter, QRectF(23, 0, 2, middle), 0, theme.ACCENT if place < reached else theme.EDGE)
            if place:
                draw_box(painter, QRectF(23, middle, 2, middle), 0, theme.EDGE if place > reached else theme.ACCENT)
            disc, is_own = QRectF(11, middle - 13, 26, 26), place == reached
            ink = theme.QUIET if place > reached else theme.ACCENT
            draw_box(painter, disc, 13, ink if is_own else theme.PANEL, theme.EDGE if place > reached else ink, 2)
            draw_text(painter, disc, str(place + 1), 13, theme.GROUND if is_own else ink, bold=True)
            faces = self.width() / size - 10 - _FACE - _FACE_STEP * (len(self._rung.lineup) - 1)
            line = QRectF(48, middle - 19, faces - 54, 20)
            name_ink = theme.QUIET if place > reached else theme.TEXT
            draw_text(painter, line, self._rung.name, 16, name_ink, bold=True, align=LEFT)
            draw_text(painter, line.translated(0, 19), self._status, 13, ink if is_own else theme.QUIET, align=LEFT)
            for seat, name in enumerate(self._rung.lineup):
                face = QRectF(faces + seat * _FACE_STEP, middle - _FACE / 2, _FACE, _FACE)
                draw_face(painter, face, name, ring=theme.PANEL, dimmed=place > reached and not self.isChecked())


class _Room(QWidget):
    """A glimpse of the chosen table's room."""

    def __init__(self) -> None:
        super().__init__()
        self._place = 0
        self.setMinimumHeight(64)

    def show_room(self, place: int) -> None:
        self._place = place
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        box, outline = QRectF(self.rect()), QPainterPath()
        outline.addRoundedRect(box, 12, 12)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipPath(outline)
            paint_room(painter, QRectF(0, 0, box.width(), box.width() * 0.62), self._place)
            name, pixels = RUNGS[self._place].name, round(17 * zoom(self))
            plate = QRectF(10, box.bottom() - 42, text_width(name, pixels, True) + 24, 32)
            draw_box(painter, plate, 8, theme.ON_FELT)
            draw_text(painter, plate, name, pixels, bold=True)


class _GoalBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.name, self.figure, self._bar = label(kind="section"), label(), progress_bar("goal")
        self._bar.setMaximum(100)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(column(self.name, self.figure, self._bar, spacing=3))

    def show_goal(self, goal: Goal) -> None:
        self.name.setText(goal.label.upper())
        self.figure.setText(
            f"{goal.needed:,} reached"
            if goal.is_met
            else f"{goal.reached:,} of {goal.needed:,}"
            if goal.reached
            else f"Needs {goal.needed:,}"
        )
        self._bar.setAccessibleName(goal.label)
        self._bar.setValue(min(100, 100 * goal.reached // goal.needed))
        self._bar.setStyleSheet(f"::chunk {{ background: {theme.GOOD}; }}" if goal.is_met else "")


class CareerPage(Page):
    start_requested = Signal(int)

    def __init__(self, preferences: Preferences, account: Account, profile: ProfileStore) -> None:
        super().__init__("Career")
        self._preferences, self._account, self._profile, self._news = preferences, account, profile, ""
        self.rungs, self._group = [_RungButton(place) for place in range(len(RUNGS))], QButtonGroup(self)
        for place, button in enumerate(self.rungs):
            self._group.addButton(button, place)
        self.rungs[profile.career.rung].setChecked(True)
        self.bankroll, self.rating, self.hands = label(kind="title"), label(kind="title"), label(kind="title")
        self.sureness = label(kind="note", wrap=True)
        self.room = _Room()
        self.chart, self.goals = RatingChart(), [_GoalBar() for _ in Career().goals]
        self.aim, self.note = label(), label(kind="quiet", wrap=True)
        self.aim.setStyleSheet("font-weight: 600")
        self.note.setMinimumHeight(54)
        self.note.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self.clock, self._clock_source = label(), label("Set under Play → All games", "note")
        for line in (self.clock, self._clock_source):
            line.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.move_up = large_button("Move up", "U", self._move_up, "primary")
        self.sit = gold_button("", self._sit_down)

        figures = {
            "RATING": (self.rating, self.sureness),
            "CAREER CHIPS": (self.bankroll, label("Apart from your bankroll", "note", wrap=True)),
            "HANDS": (self.hands,),
        }
        tiles = row(spacing=16)
        for name, parts in figures.items():
            tiles.addLayout(column(label(name, "section"), *parts, STRETCH, spacing=0), 1)
        ladder = panel(column(*reversed(self.rungs), spacing=0, margin=10))
        overview = column(tiles, self.chart, self.aim, row(*self.goals, spacing=16), margin=16)
        overview.setStretch(1, 1)
        right = column(self.room, panel(overview), spacing=12)
        right.setStretch(0, 1)
        right.setStretch(1, 3)
        clock = column(STRETCH, self.clock, self._clock_source, STRETCH, spacing=0)
        both, footer = row(ladder, right, spacing=12), row(self.note, clock, 6, self.move_up, self.sit)
        both.setStretch(0, 1)
        both.setStretch(1, 1)
        footer.setStretch(0, 1)
        heading = page_heading("Career", "Seven tables of Pot-Limit Omaha. Win chips and decide well to move up.")
        self.setLayout(page_layout(heading, both, footer, grows=1))
        self._group.idClicked.connect(lambda _: self._tell(""))
        profile.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def come_from(self, rung: int) -> None:
        """After a sitting at that table."""
        own = self._profile.career.rung
        self.rungs[own].setChecked(True)
        fall = f"Your career chips fell under {RUNGS[rung].bankroll_to_stay:,}, so you move down. Win it back here."
        self._tell(fall if rung > own else "")

    def _tell(self, news: str) -> None:
        self._news = news
        self._refresh()
        if news:
            announce(self, news)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        career, chosen = self._profile.career, self._group.checkedId()
        for button in self.rungs:
            button.show_career(career)
        self.room.show_room(chosen)
        self.bankroll.setText(f"{career.bankroll:,}")
        self.rating.setText(career.rating_text)
        self.rating.setToolTip(rating_tip(career))
        self.sureness.setText(career.rating_meaning)
        self.hands.setText(f"{career.hands:,}")
        self.chart.show_ratings(career.ratings)
        above = career.next_rung
        self.aim.setText(f"To move up to {above.name.lower()}" if above else "You are at the top of the ladder.")
        for bar in self.goals:
            bar.setVisible(above is not None)
        for bar, goal in zip(self.goals, career.goals, strict=False):
            bar.show_goal(goal._replace(reached=0) if goal.label == "Rating" and not career.errors else goal)
        self.move_up.setVisible(career.can_move_up)
        self.sit.setEnabled(chosen <= career.rung or self._seated_at == chosen)
        self.sit.setText("Continue" if self._seated_at == chosen else "Start again" if self._is_over else "Sit down")
        set_kind(self.sit, "" if career.can_move_up else "primary")
        self._show_clock(chosen)
        self.note.setText(self._words(career, chosen))
        set_kind(self.note, "warning" if self._news or self._is_over else "quiet")

    def _show_clock(self, chosen: int) -> None:
        """A table that the player still sits at keeps the clock that it began with."""
        saved = self._account.saved_game if self._seated_at == chosen else None
        self.clock.setText(
            sentence_case(clock_words(saved.table.config if saved else self._preferences.settings.table))
        )
        self._clock_source.setVisible(saved is None)

    def _words(self, career: Career, chosen: int) -> str:
        if self._is_over:
            lasted = f"{counted(career.hands)}. Your best table so far is {RUNGS[career.best_rung].name.lower()}"
            return f"You are broke after {lasted}. A new career starts with {FIRST_BANKROLL:,}."
        if self._news:
            return self._news
        levels = dict.fromkeys(map(level_of, RUNGS[chosen].regulars))
        weak = counted(len(RUNGS[chosen].weak_players), "weak player")
        table = f"{' and '.join(levels).capitalize()} regulars, and {weak}."
        if career.can_move_up:
            return table
        if chosen > career.rung:
            return f"{table} Win your way up to it, one table at a time."
        if chosen:
            return f"{table} Under {RUNGS[chosen].bankroll_to_stay:,} you move down."
        return f"{table} There is no refill: these chips are all you have."

    @property
    def _seated_at(self) -> int | None:
        saved = self._account.saved_game
        return rung_at(saved.table.config.big_blind) if saved and saved.cash and saved.cash.is_career else None

    @property
    def _is_over(self) -> bool:
        return self._profile.career.is_broke and self._seated_at is None

    def _move_up(self) -> None:
        self._profile.change(career=self._profile.career.moved_up())
        own = self._profile.career.rung
        self.rungs[own].setChecked(True)
        *others, last = RUNGS[own].lineup
        self._tell(f"Welcome to {RUNGS[own].name.lower()}. {', '.join(others)} and {last} have kept you a seat.")

    def _sit_down(self) -> None:
        if self._is_over:
            self._profile.change(career=self._profile.career.started_again())
            self._tell("")
        else:
            self._news = ""
            self.start_requested.emit(self._group.checkedId())
