"""One leak: its name, the player's frequency beside its target, its cost, and the ways to its cure."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rundown_bots.coach.leaks.drilling import LeakDrill
from rundown_bots.coach.leaks.evidence import Finding, Frequency, Proof
from rundown_bots.coach.leaks.leak import Leak
from rundown_bots.practice.lessons.course import LESSONS
from rundown_desktop import figures, theme
from rundown_desktop.felt.drawing import LEFT, RIGHT, draw_box, draw_text
from rundown_desktop.widgets.basics import STRETCH, column, label, row
from rundown_desktop.widgets.buttons import KeyButton
from rundown_desktop.widgets.destinations import ToLeakDrill

_FEWEST_FOR_A_CURE = 10


def drill_of(finding: Finding) -> ToLeakDrill:
    examples = [(each.hand_id, each.place) for each in finding.examples if each.game == finding.game]
    return ToLeakDrill(finding.leak.key, finding.game, examples)


def measure_text(finding: Finding) -> str:
    """What the gauge's percentages count."""
    sample = f"{finding.frequency.did:,} of {finding.frequency.chances:,}".replace(" ", "\N{NO-BREAK SPACE}")
    return f"{finding.leak.measure}: {sample}"


class LeakGauge(QWidget):
    """From 0% to 100%, with the target as a band and the player as a mark."""

    def __init__(self) -> None:
        super().__init__()
        self._own, self._target, self._ink = 0, (0, 0), theme.TEXT
        self.setFixedSize(220, 44)
        self.setToolTip(
            "The target is where a balanced player’s frequency would lie, in your spots and with your cards."
        )

    def show_finding(self, finding: Finding) -> None:
        self._own, self._target = finding.frequency.percent, finding.frequency.target
        self._ink = theme.ACCENT if finding.proof is Proof.FOUND else theme.TEXT
        self.setAccessibleName("you {}%, target {}% to {}%".format(self._own, *self._target))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        (low, high), step = self._target, (self.width() - 4) / 100
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            words = QRectF(0, 0, self.width(), 22)
            draw_text(painter, words, f"You {self._own}%", 14, self._ink, bold=True, align=LEFT)
            draw_text(painter, words, f"Target {low}–{high}%", 14, theme.GOOD, align=RIGHT)
            draw_box(painter, QRectF(0, 29, self.width(), 8), 4, theme.LINE)
            draw_box(painter, QRectF(low * step, 29, (high - low) * step + 4, 8), 4, theme.GOOD)
            draw_box(painter, QRectF(self._own * step, 24, 4, 18), 2, self._ink, theme.PANEL)


class _Cure(QWidget):
    """The rate before the first drill, in the drill, and in the hands played since."""

    def __init__(self) -> None:
        super().__init__()
        self.before, self.in_drill, self.since = parts = [label(kind="note") for _ in range(3)]
        self.verdict = label()
        self.verdict.setFont(theme.font(13, bold=True))
        arrows = [label("→", "note") for _ in range(2)]
        self.setLayout(row(parts[0], arrows[0], parts[1], arrows[1], parts[2], 4, self.verdict, STRETCH, spacing=8))

    def show_rates(self, leak: Leak, drill: LeakDrill, before: Frequency, since: Frequency) -> None:
        self.before.setText(f"Before drilling: {_rate_text(before)}")
        in_drill = Frequency.of(drill.trials)
        self.in_drill.setText(f"In the drill: {_rate_text(in_drill)}")
        self.in_drill.setToolTip(
            f"Your latest {in_drill.chances} chances there, with {drill.right} right answers. "
            "The drill deals close spots, so it has its own target."
        )
        self.since.setText(f"At the tables since: {_rate_text(since)}")
        self.since.setToolTip(f"In graded hands played since your first drill, on {figures.day_text(drill.began_at)}")
        words, ink = _verdict(leak, before, since)
        self.verdict.setText(words)
        self.verdict.setStyleSheet(f"color: {ink}")


def _rate_text(frequency: Frequency) -> str:
    if not frequency.chances:
        return "no chance yet"
    return "{}% of {:,} (target {}–{}%)".format(frequency.percent, frequency.chances, *frequency.target)


def _verdict(leak: Leak, before: Frequency, since: Frequency) -> tuple[str, str]:
    """A few chances are nearly always on target. So a cure takes enough of them for the old habit to have shown."""
    too_often = leak.lean.too_often
    if not since.chances:
        return "", theme.QUIET
    if since.is_off(too_often=too_often):
        return "Still off", theme.ACCENT
    if since.is_off(too_often=not too_often):
        return "Overdone", theme.ACCENT
    old_excess = (before.did - before.balanced) / max(1, before.chances)
    as_before = since._replace(did=round(since.balanced + old_excess * since.chances))
    if since.chances >= _FEWEST_FOR_A_CURE and as_before.is_off(too_often=too_often):
        return "On target", theme.GOOD
    return "Too few to tell", theme.QUIET


class LeakRow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.finding: Finding
        self.title, self.advice, self.measure = (
            label(wrap=True),
            label("", "quiet", wrap=True),
            label("", "note", wrap=True),
        )
        self.title.setFont(theme.font(16, bold=True))
        self.gauge, self.cost, self.mistakes, self.cure = LeakGauge(), label(), label(kind="note"), _Cure()
        self.measure.setFixedWidth(self.gauge.width())
        self.cost.setFont(theme.font(16, bold=True))
        self.cost.setToolTip("What it costs against balanced play, for each 100 of your graded hands")
        self.mistakes.setToolTip("A slip is a play that the balanced strategy mostly avoids, too close to be a mistake")
        for text in (self.cost, self.mistakes):
            text.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.hands, self.lesson, self.drill = (KeyButton(name, kind="small") for name in ("Hands", "Lesson", "Drill"))
        self.hands.setToolTip("The hands that show it, the costliest first")
        self.drill.setToolTip("Play the spots in which you showed it, with new cards")
        words = column(self.title, self.advice, STRETCH, spacing=2)
        rate = column(self.gauge, self.measure, STRETCH, spacing=0)
        buttons = row(self.hands, self.lesson, self.drill, spacing=6)
        upper = row(words, rate, column(self.cost, self.mistakes, 4, buttons, STRETCH, spacing=1), spacing=28)
        upper.setStretch(0, 1)
        self.setLayout(layout := column(upper, self.cure, spacing=6))
        layout.setContentsMargins(0, 11, 0, 8)

    def show_finding(self, finding: Finding, graded_hands: int) -> None:
        self.finding, leak = finding, finding.leak
        self.title.setText(leak.title)
        self.advice.setText(leak.cure)
        self.measure.setText(measure_text(finding))
        self.gauge.show_finding(finding)
        self.cost.setText(f"{100 * finding.cost / max(1, graded_hands):,.1f} bb/100")
        counts = {"mistake": finding.mistakes, "slip": len(finding.examples) - finding.mistakes}
        self.mistakes.setText(", ".join(figures.counted(count, name) for name, count in counts.items() if count))
        self.lesson.setToolTip(f"Lesson: {LESSONS[leak.lesson].title}")
        for button in (self.hands, self.lesson, self.drill):
            button.setAccessibleName(f"{button.text()}: {leak.title}")
            button.setEnabled(button is self.lesson or bool(finding.examples))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_box(painter, QRectF(0, 0, self.width(), 1), 0, theme.LINE)
