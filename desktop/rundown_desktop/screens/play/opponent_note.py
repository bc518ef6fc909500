"""The dialog for the player's note on an opponent, and their colour tag."""

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from rundown_bots.career.opponents import LONGEST_NOTE
from rundown_desktop.felt.colour_tags import COLOURS
from rundown_desktop.services.profile import ProfileStore
from rundown_desktop.widgets.basics import column
from rundown_desktop.widgets.choices import ChoiceButtons
from rundown_desktop.widgets.messages import Message
from rundown_engine.documents import storable


def note_dialog(parent: QWidget, profile: ProfileStore, name: str) -> Message:
    """Each change is stored as it is made, so no way of closing it loses a word."""
    past = profile.opponents.of(name)
    colours = ChoiceButtons("colour tag", {"": "No tag"} | {colour: colour.capitalize() for colour in COLOURS})
    for colour, ink in COLOURS.items():
        colours.buttons[colour].setStyleSheet(f"color: {ink}")
    colours.choose(past.colour)
    note = QPlainTextEdit(past.note)
    note.setAccessibleName("note")
    note.setPlaceholderText("Limps aces, never bluffs the river…")
    note.setTabChangesFocus(True)
    note.setFixedHeight(130)
    note.moveCursor(QTextCursor.MoveOperation.End)
    form = QWidget()
    form.setLayout(column(colours, note, spacing=12))
    usual = "They stay from one sitting to the next."
    dialog = Message(parent, f"Your note and tag for {name}", usual, {"Done": None}, form)

    def keep() -> None:
        text = storable(note.toPlainText()).strip()
        dialog.text.setText(f"Only the first {LONGEST_NOTE:,} characters are kept." if text[LONGEST_NOTE:] else usual)
        profile.mark_opponent(name, note=text[:LONGEST_NOTE], colour=colours.value)

    note.textChanged.connect(keep)
    colours.chosen.connect(keep)
    note.setFocus()
    return dialog
