"""Asking who the player is, for logs that show someone's cards without saying whose."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from rundown_desktop.figures import question_text
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.widgets.form import Dropdown
from rundown_desktop.widgets.messages import Message
from rundown_engine.library import own_names
from rundown_engine.library.importing import WhoseCards


def ask_whose_cards(window: QWidget, hand_store: HandStore, questions: Sequence[WhoseCards]) -> None:
    """One log at a time. An answer also settles the other logs that have that name."""
    if not questions:
        return
    question, *others = questions
    names = Dropdown("your name", {name: name for name in question.candidates})

    def remember() -> None:
        name = names.value
        hand_store.mark(partial(own_names.remember, name=name))
        hand_store.hands_changed.emit()
        ask_whose_cards(window, hand_store, [other for other in others if name not in other.candidates])

    def skip() -> None:
        ask_whose_cards(window, hand_store, others)

    answers = {"None of them": skip, "That is me": remember}
    Message(
        window, "Which player are you?", f"{question_text(question)} You are asked only once.", answers, names
    ).open()
