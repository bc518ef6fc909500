"""The version, and every licence."""

from importlib import metadata

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase, QIcon
from PySide6.QtWidgets import QDialog, QLabel, QListWidget, QTextBrowser, QWidget

from rundown_desktop import theme
from rundown_desktop.shell.licences import DISTRIBUTION, licences
from rundown_desktop.widgets.basics import STRETCH, column, label, panel, row
from rundown_desktop.widgets.buttons import KeyButton
from rundown_resources import FOLDER

_OWNERS_STYLE = f"""
    QListWidget {{ background: transparent; border: none; }}
    QListWidget::item {{ padding: 6px 8px; border-radius: 7px; }}
    QListWidget::item:selected {{ background: {theme.RAISED}; color: {theme.ACCENT}; }}
"""


class AboutDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("About Rundown")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._texts = licences()

        icon = QLabel()
        icon.setPixmap(QIcon(str(FOLDER / "icon.svg")).pixmap(64, 64))
        self.title = label(f"Rundown {metadata.version(DISTRIBUTION)}", "title")
        summary = label("Free software under the MIT licence.", "quiet")

        self.owners = QListWidget()
        self.owners.setAccessibleName("parts of Rundown")
        self.owners.setStyleSheet(_OWNERS_STYLE)
        self.owners.setFixedWidth(200)
        self.owners.addItems(list(self._texts))
        self.text = QTextBrowser()
        self.text.setAccessibleName("licence")
        self.text.setTabChangesFocus(True)
        fixed_width = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        fixed_width.setPixelSize(12)
        self.text.setFont(fixed_width)
        self.owners.currentTextChanged.connect(self._show_licence)
        self.owners.setCurrentRow(0)

        self.setLayout(
            column(
                row(icon, column(STRETCH, self.title, summary, STRETCH, spacing=2), STRETCH, spacing=14),
                label("LICENCES", "section"),
                body := panel(row(self.owners, self.text, spacing=12, margin=12)),
                row(STRETCH, KeyButton("Close", action=self.accept, kind="primary")),
                spacing=12,
                margin=20,
            )
        )
        body.setMinimumHeight(380)
        self.resize(920, 600)
        self.owners.setFocus()

    def _show_licence(self, owner: str) -> None:
        self.text.setPlainText(self._texts[owner])
