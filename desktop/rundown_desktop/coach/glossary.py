"""The glossary, as a page of Help and as the window that a term in the coach's text opens."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtWidgets import QDialog, QLabel, QLineEdit, QTextBrowser, QWidget

from rundown_bots.practice.glossary.finding import search
from rundown_desktop import theme
from rundown_desktop.coach.markup import marked_up, term_of_link, with_terms
from rundown_desktop.services.settings import Settings
from rundown_desktop.widgets.basics import STRETCH, column, row
from rundown_desktop.widgets.buttons import KeyButton


class Glossary(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._settings = Settings()
        self.field, self.text = QLineEdit(), QTextBrowser()
        self.field.setAccessibleName("find a term")
        self.field.setPlaceholderText("Find a term")
        self.field.setClearButtonEnabled(True)
        self.text.setAccessibleName("glossary")
        self.text.setOpenLinks(False)
        self.text.setFont(theme.font(15))
        self.text.document().setDefaultStyleSheet(
            f"h4 {{ color: {theme.ACCENT}; margin: 12px 0 2px 0; }} p {{ margin: 0; line-height: 120%; }}"
        )
        self.setLayout(column(self.field, self.text))
        self.field.textChanged.connect(self._show_terms)
        self.text.anchorClicked.connect(lambda link: self.field.setText(term_of_link(link.toString())))

    def look_up(self, words: str, settings: Settings) -> None:
        self._settings = settings
        self.field.setText(words)
        self._show_terms()

    def _show_terms(self) -> None:
        entries = [
            f"<h4>{marked_up(term.name, self._settings)}</h4>"
            f"<p>{with_terms(term.meaning, self._settings, but=term.name)}</p>"
            for term in search(self.field.text())
        ]
        self.text.setHtml("".join(entries) or "<p>No term has those words.</p>")


class GlossaryWindow(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Glossary")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.glossary = Glossary()
        everything = KeyButton("All terms", action=self.glossary.field.clear)
        close = KeyButton("Close", action=self.accept, kind="primary")
        close.setDefault(True)
        self.setLayout(column(self.glossary, row(everything, STRETCH, close), margin=18))
        self.resize(480, 400)
        close.setFocus()


def open_glossary(origin: QWidget, link: QUrl | str, settings: Settings) -> None:
    window = GlossaryWindow(origin.window())
    window.glossary.look_up(term_of_link(QUrl(link).toString()), settings)
    window.open()


class CoachText(QLabel):
    """Sentences with drawn suits, whose terms open the glossary."""

    def __init__(self) -> None:
        super().__init__()
        self._settings = Settings()
        self.setWordWrap(True)
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.LinksAccessibleByMouse | Qt.TextInteractionFlag.LinksAccessibleByKeyboard
        )
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.linkActivated.connect(lambda link: open_glossary(self, link, self._settings))

    def say(self, text: str, settings: Settings) -> None:
        self.show_html(with_terms(text, settings), settings)

    def show_html(self, html: str, settings: Settings) -> None:
        self._settings = settings
        self.setText(html)
