"""The pictures on Learn's banner and tiles."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from rundown_bots.practice.lessons.progress import CourseProgress
from rundown_desktop import theme
from rundown_desktop.felt.drawing import draw_box, draw_text
from rundown_desktop.services.documents import StoredDocument
from rundown_desktop.widgets.icons import draw_icon
from rundown_desktop.widgets.pictures import (
    CANVAS,
    INK,
    Picture,
    board_and_hand,
    draw_cards,
    fan,
    groups,
    pairs_of_rows,
)
from rundown_engine.cards import parse_cards

_FULL_TURN = 360 * 16
"""In Qt's angles."""
_ANY_HAND = fan("AhKsQhJh")
_THREE_BOARDS = pairs_of_rows(("Ad7c2s", "AsAh7s6s"), ("Kd8c3h", "KsKh5c4c"), ("Qc9d4h", "QsQh9h8h"))
_BY_KEY = {
    "hand-ranks": groups({"A full house": "9s9h9cAhAc"}),
    "two-and-three": board_and_hand("Kh9h7h4h2d", "AhQs8c6c", 2),
    "showdown": board_and_hand("Kh7h4hTc2d", "AhQhJsJc", 2),
    "pot-raise": fan("AsAhKsKh"),
    "starting-hands": fan("QsJsTh9h"),
    "position": fan("Kd9d8c5c"),
    "facing-a-raise": fan("JsTs8d6d"),
    "nut-draws": groups({"The nut draw": "AsQs", "Second best": "8s7s"}),
    "wraps": groups({"Yours": "QsJhTd", "The board": "9c8d"}),
    "outs": groups({"Yours": "JhTd", "The board": "9c8d"}),
    "blockers": groups({"Yours": "As", "The board": "Ks9s4s"}),
    "stack-to-pot": fan("AsAh7d3c"),
    "multiway": fan("KsKcQsJd"),
    "river": fan("QdJd8s6h"),
    "hi-lo": groups({"For the high": "KsKd", "For the low": "Ad2d"}),
    "sohe": groups({"Hold’em": "AsAh", "Omaha": "JdTd9c8c"}),
    "splitting": groups({"Hold’em": "AsAh", "Omaha": "JdTd9c8c"}),
    "three-boards": _THREE_BOARDS,
    "arranging": _THREE_BOARDS,
    "equity": groups({"Yours": "AcAd", "Theirs": "JsTs"}),
    "opening": fan("KhJhTc9c"),
    "facing-open": fan("Jd9d8s7s"),
    "facing-3-bet": fan("KsKdQd6c"),
    "facing-4-bet": fan("AcAhJh5c"),
    "blind-defence": fan("JsTs8d6d"),
    "raiser-in-position": fan("AhQh9c8c"),
    "three-bet-in-position": fan("KsQsJhTh"),
    "three-bet-out-of-position": fan("AsAdJs9d"),
    "paired-boards": groups({"The flop": "KdKc4h"}),
    "three-flush-boards": groups({"The flop": "Qh8h3h"}),
    "straight-boards": groups({"The flop": "Tc9d7s"}),
    "multiway-pots": fan("AcJc7d7h"),
    "short-stacks": fan("KhKdQh8c"),
}


def illustration(key: str) -> Picture:
    """Of a lesson, a drill or a spot."""
    return _BY_KEY.get(key, _ANY_HAND)


def course_ring(progress: StoredDocument[CourseProgress], painter: QPainter, four_colours: bool) -> None:
    """An arc for each lesson, filled once it is passed."""
    course, ring = progress.value, QRectF(0, 0, 124, 124)
    ring.moveCenter(CANVAS.center())
    passed, step = [course.of(lesson.key).is_passed for lesson in course.lessons], _FULL_TURN // len(course.lessons)
    for place, is_passed in enumerate(passed):
        painter.setPen(QPen(QColor(theme.GOOD if is_passed else f"#30{INK[1:]}"), 13, c=Qt.PenCapStyle.FlatCap))
        painter.drawArc(ring, _FULL_TURN // 4 - place * step, -round(step * 0.86))
    draw_text(painter, ring.translated(0, -10), str(sum(passed)), 42, bold=True)
    draw_text(painter, ring.translated(0, 24), f"of {len(passed)}", 16, INK)


def a_puzzle(painter: QPainter, four_colours: bool) -> None:
    draw_cards(painter, QPointF(33, 6), parse_cards("Ks9s4d7c2s"), 56, four_colours)
    for place, play in enumerate(("Fold", "Call", "Raise")):
        button = QRectF(12 + 88 * place, 88, 80, 38)
        draw_box(painter, button, 9, f"#18{INK[1:]}", f"#70{INK[1:]}")
        draw_text(painter, button, f"{play}?", 17, INK, bold=True)


def a_mistake(painter: QPainter, four_colours: bool) -> None:
    """A fault that becomes a tick."""
    draw_cards(painter, QPointF(55, 4), parse_cards("9h8c6s5s"), 56, four_colours)
    fault, cure = QRectF(62, 80, 52, 52), QRectF(166, 80, 52, 52)
    draw_box(painter, fault, 26, theme.BAD)
    draw_text(painter, fault, "?", 32, theme.GROUND, bold=True)
    draw_icon(painter, "forward", QPointF(CANVAS.center().x(), fault.center().y()), 28, INK)
    draw_box(painter, cure, 26, theme.GOOD)
    draw_icon(painter, "tick", cure.center(), 34, theme.GROUND)
