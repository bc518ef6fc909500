"""One hand in depth: what each next card does to it, or what its range holds."""

from PySide6.QtWidgets import QFrame, QStackedWidget

from rundown_desktop.screens.tools.odds.next_cards import NextCardsPanel
from rundown_desktop.screens.tools.odds.range_panel import RangePanel
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.basics import STRETCH, column, row, show_page
from rundown_desktop.widgets.buttons import add_shortcut
from rundown_desktop.widgets.choices import ChoiceButtons


class OddsDetails(QFrame):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.setProperty("kind", "panel")
        self.next_cards, self.breakdown = NextCardsPanel(preferences), RangePanel()
        self.tabs = ChoiceButtons("details", {0: "Next cards", 1: "Breakdown"})
        self._pages = QStackedWidget()
        self._hands = [self.next_cards.hand, self.breakdown.hand]
        for hand in self._hands:
            hand.setMinimumWidth(110)
            hand.setMaximumWidth(170)
        heading = row(self.tabs, STRETCH, *self._hands, spacing=6)
        for place in (2, 3):
            heading.setStretch(place, 100)
        self.setLayout(column(heading, self._pages, margin=12))
        self.tabs.chosen.connect(lambda: self._show_page(self.tabs.value))
        add_shortcut(self, "Ctrl+B", lambda: self._show_page(1 - self.tabs.value))
        self._show_page(0)

    def _show_page(self, page: int) -> None:
        self.tabs.choose(page)
        show_page(self._pages, self.breakdown if page else self.next_cards)
        for place, hand in enumerate(self._hands):
            hand.setVisible(place == page)
