"""The front page of Tools."""

from functools import partial

from PySide6.QtWidgets import QWidget

from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.basics import STRETCH, row
from rundown_desktop.widgets.buttons import large_button
from rundown_desktop.widgets.destinations import ToPage
from rundown_desktop.widgets.navigation import go
from rundown_desktop.widgets.page import page_heading, page_layout


class ToolsFront(QWidget):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.tiles = {
            name: large_button(name.capitalize(), name[0].upper(), partial(go, self, ToPage(name)))
            for name in ("charts", "solver", "odds", "arrange")
        }
        self.setLayout(page_layout(page_heading("Tools"), row(*self.tiles.values()), STRETCH))
