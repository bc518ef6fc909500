"""The one leak of a game review, with its drill."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from rundown_bots.coach.leaks.evidence import Finding, Proof
from rundown_desktop import figures, theme
from rundown_desktop.coach.wrapping import wrapping
from rundown_desktop.screens.review.progress.leak_row import LeakGauge, drill_of, measure_text
from rundown_desktop.widgets.basics import STRETCH, column, label, row
from rundown_desktop.widgets.buttons import large_button
from rundown_desktop.widgets.destinations import ToPage
from rundown_desktop.widgets.icons import IconBadge
from rundown_desktop.widgets.navigation import go


class LeakStrip(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("kind", "panel")
        self.finding: Finding | None = None
        self.kicker, self.title, self.gauge = label(kind="section"), wrapping("heading"), LeakGauge()
        self.measure = label(kind="note", wrap=True)
        self.measure.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.measure.setFixedWidth(230)
        self.practise = large_button("", "P", self._practise)
        self.practise.setMinimumWidth(200)
        words = column(STRETCH, self.kicker, self.title, STRETCH, spacing=1)
        layout = row(
            IconBadge("target", 48, theme.ACCENT), words, self.measure, self.gauge, 6, self.practise, spacing=14
        )
        layout.setContentsMargins(14, 10, 14, 10)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def show_finding(self, finding: Finding | None, *, is_graded: bool, counts_all_hands: bool) -> None:
        self.finding = finding
        for part in (self.measure, self.gauge):
            part.setVisible(finding is not None and finding.proof is Proof.FOUND)
        self.practise.setText("Practise this" if finding else "Go to Learn")
        if finding is None:
            self.kicker.setText("ONE LEAK TO FIX")
            self.title.setText("No habit cost you chips in this sitting." if is_graded else "None found so far.")
            return
        mistakes = figures.counted(finding.mistakes, "mistake")
        is_found = finding.proof is Proof.FOUND
        kicker = "One leak to fix" if is_found else f"One thing to watch · {mistakes}, too few to be sure"
        self.kicker.setText(kicker.upper())
        self.title.setText(finding.leak.title)
        self.gauge.show_finding(finding)
        self.measure.setText(
            f"{measure_text(finding)}\N{NO-BREAK SPACE}times" + " in all your hands" * counts_all_hands
        )

    def _practise(self) -> None:
        go(self, drill_of(self.finding) if self.finding else ToPage("learn"))
