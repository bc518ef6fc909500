"""The course, chapter by chapter."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy

from rundown_bots.practice.lessons.course import CHAPTERS
from rundown_bots.practice.lessons.progress import CourseProgress, LessonProgress
from rundown_desktop import theme
from rundown_desktop.felt.drawing import LEFT, draw_text
from rundown_desktop.screens.learn.illustrations import illustration
from rundown_desktop.services.documents import StoredDocument
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.basics import column, label, panel, row
from rundown_desktop.widgets.buttons import KeyButton, gold_button, large_button
from rundown_desktop.widgets.icons import draw_icon
from rundown_desktop.widgets.page import Page, page_layout
from rundown_desktop.widgets.pictures import draw_picture

_COLUMNS = 3
_ROWS_A_CHAPTER = 3
_WORDS_WIDTH, _NARROWEST_PICTURE = 232, 130


def standing(progress: LessonProgress) -> str:
    if progress.answers:
        return f"At step {progress.step + 1}"
    if not progress.out_of:
        return ""
    return f"{'Passed' if progress.is_passed else 'Not passed yet'}: {progress.best} of {progress.out_of}"


def passed_count(course: CourseProgress) -> str:
    return f"{len(course.lessons) - len(course.to_pass)} of {len(course.lessons)} lessons passed"


def _chapter_title(place: int) -> str:
    return f"{place + 1}  ·  {CHAPTERS[place].title.upper()}"


class LessonRow(KeyButton):
    """A ring that is ticked once the lesson is passed, and gold for the one that comes next."""

    def __init__(self, key: str, title: str, summary: str, preferences: Preferences) -> None:
        super().__init__(kind="row")
        self._title, self._summary, self._picture, self._preferences = title, summary, illustration(key), preferences
        self.setAccessibleName(f"{title}. {summary}")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.show_standing("", is_passed=False, is_next=False)

    def show_standing(self, status: str, *, is_passed: bool, is_next: bool) -> None:
        self.status, self._is_passed, self._is_next = status, is_passed, is_next
        self.setAccessibleDescription(status)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        scale, middle = min(1.45, self.width() / 290, self.height() / 62), self.height() / 2
        centre, radius, left = QPointF(26 * scale, middle), 14 * scale, 52 * scale
        ink = theme.GOOD if self._is_passed else theme.ACCENT if self._is_next else theme.EDGE
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(ink), 2))
            painter.setBrush(QColor(ink) if self._is_passed else Qt.BrushStyle.NoBrush)
            painter.drawEllipse(centre, radius, radius)
            if self._is_passed or self._is_next:
                icon, colour = ("tick", theme.GROUND) if self._is_passed else ("forward", theme.ACCENT)
                draw_icon(painter, icon, centre, 18 * scale, colour)
            right = min(self.width() - 6, left + _WORDS_WIDTH * scale)
            if (room := QRectF(right, 8, self.width() - right - 8, self.height() - 16)).width() >= _NARROWEST_PICTURE:
                draw_picture(painter, room, self._picture, self._preferences.settings.four_colours)
            line = QRectF(left, middle - 22 * scale, right - left, 23 * scale)
            draw_text(painter, line, self._title, round(16 * scale), bold=True, align=LEFT)
            colour = theme.GOOD if self._is_passed else theme.ACCENT if self.status else theme.QUIET
            below = line.translated(0, line.height() - 1)
            draw_text(painter, below, self.status or self._summary, round(13 * scale), colour, align=LEFT)


class CoursePage(Page):
    chosen = Signal(str)
    first_hand_chosen = Signal()

    def __init__(self, progress: StoredDocument[CourseProgress], preferences: Preferences) -> None:
        super().__init__("The course")
        self._progress = progress
        self.first_hand = large_button("Guided hand", "G", self.first_hand_chosen.emit)
        self.count, self._titles = label(kind="quiet", wrap=True), list[QLabel]()
        self.rows: dict[str, LessonRow] = {}
        grid = QGridLayout()
        grid.setSpacing(12)
        for place, chapter in enumerate(CHAPTERS):
            rows = {
                lesson.key: LessonRow(lesson.key, lesson.title, lesson.summary, preferences)
                for lesson in chapter.lessons
            }
            self.rows |= rows
            self._titles.append(title := label(_chapter_title(place), "section"))
            title.setContentsMargins(10, 6, 0, 6)
            layout = column(title, spacing=0, margin=10)
            for line in rows.values():
                layout.addWidget(line, 1)
            layout.addStretch(max(0, _ROWS_A_CHAPTER - len(rows)))
            grid.addWidget(panel(layout), *divmod(place, _COLUMNS))
            grid.setColumnStretch(place % _COLUMNS, 1)
            grid.setRowStretch(place // _COLUMNS, 1)
        for key, line in self.rows.items():
            line.clicked.connect(partial(self._choose, key))
        self.go_on = gold_button("", lambda: self._choose(self._next_key))
        heading = row(column(label("The course", "title"), self.count, spacing=2), self.first_hand, self.go_on)
        heading.setStretch(0, 1)
        self.setLayout(page_layout(heading, grid))
        progress.changed.connect(self._show_progress)
        self._show_progress()

    def _choose(self, key: str) -> None:
        self.chosen.emit(key)

    def _show_progress(self) -> None:
        course = self._progress.value
        lesson = course.under_way or (course.to_pass or course.lessons)[0]
        self._next_key = lesson.key
        self.go_on.setText(f"{'Next' if course.to_pass else 'Again'}: {lesson.title}")
        self.count.setText(f"{passed_count(course)}. You pass one with at most one miss.")
        self._titles[0].setText(_chapter_title(0) + ("" if course.is_new_to_poker else "  ·  OPTIONAL"))
        for key, line in self.rows.items():
            line.show_standing(standing(course.of(key)), is_passed=course.of(key).is_passed, is_next=key == lesson.key)
