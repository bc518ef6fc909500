"""The first launch's one question, and the settings that each answer starts with."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt

from rundown_desktop.services.preferences import Preferences
from rundown_desktop.services.settings import Experience, Settings
from rundown_desktop.widgets.basics import STRETCH, label, row
from rundown_desktop.widgets.destinations import ToGuidedHand
from rundown_desktop.widgets.navigation import go
from rundown_desktop.widgets.page import Page, page_layout
from rundown_desktop.widgets.pictures import board_and_hand, fan, two_rows
from rundown_desktop.widgets.tiles import PictureTile
from rundown_engine.table.config import UNTIMED, listed_table

_ANSWERS = {
    Experience.NEW: (
        board_and_hand("Qs8s5sJd3h", "AsKs9h2c", 2),
        "I’m new to Omaha",
        "Play one hand with a guide. No clock, and gentle opponents.",
    ),
    Experience.KNOWS_HOLDEM: (
        two_rows(("Hold’em", "AsKs", 2), ("Omaha", "AhKhQdJc", 4)),
        "I know Hold’em",
        "See in one hand what four cards change, then take a seat.",
    ),
    Experience.PLAYS_OMAHA: (fan("QsJhTd9c"), "I play Omaha", "Go straight to the tables, the coach and the solver."),
}


def first_settings(experience: Experience, settings: Settings) -> dict[str, Any]:
    """The fields that change."""
    is_learner = experience is not Experience.PLAYS_OMAHA
    table = listed_table(speed=UNTIMED if is_learner else "relaxed")
    clocks: dict[str, Any] = {"decision_seconds": table.decision_seconds, "arrange_seconds": table.arrange_seconds}
    return {
        "experience": experience,
        "level": "beginner" if experience is Experience.NEW else "casual",
        "mixed_levels": not is_learner,
        "lights_playing_cards": is_learner,
        "table": table,
        "tournament": replace(settings.tournament, decision_seconds=table.decision_seconds),
        "home_game": replace(settings.home_game, table=replace(settings.home_game.table, **clocks)),
    }


class Welcome(Page):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__("Play")
        self._preferences = preferences
        self.answers = {
            experience: PictureTile(*look, preferences, str(number), partial(self._answer, experience))
            for number, (experience, look) in enumerate(_ANSWERS.items(), 1)
        }
        lines = (
            label("WELCOME TO RUNDOWN", "section"),
            label("How well do you know Omaha?", "hero"),
            label("You play against bots, for play chips. Everything stays on this computer.", "lead"),
        )
        for line in lines:
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        answers = row(*self.answers.values(), spacing=18)
        self.setLayout(page_layout(STRETCH, *lines[:2], 14, answers, 14, lines[2], STRETCH, grows={4: 3}))

    def _answer(self, experience: Experience) -> None:
        screen = self.window()
        self._preferences.change(**first_settings(experience, self._preferences.settings))
        if experience is not Experience.PLAYS_OMAHA:
            go(screen, ToGuidedHand(knows_holdem=experience is Experience.KNOWS_HOLDEM))
