"""The player's own quick sizes, and where the amount starts on each street."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame, QLineEdit

from rundown_desktop.services.preferences import Preferences
from rundown_desktop.services.settings import BetSizes
from rundown_desktop.table.sizes import OWN_KEYS, checked_size
from rundown_desktop.widgets.basics import STRETCH, column, label, row, set_kind
from rundown_desktop.widgets.buttons import KeyButton
from rundown_desktop.widgets.form import field_grid
from rundown_engine.errors import InvalidInputError
from rundown_engine.events import Street

_HOW = (
    "Write 66% for a share of the pot, 3x for a multiple of the bet that you face, 4bb for big blinds, or pot or min. "
    "Shift with a size’s key bets it at once."
)


class BetSizesForm(QFrame):
    """A change is stored once every field holds a size."""

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        self.by_street = [self._field(f"default size, {street.label.lower()}") for street in Street]
        self.before_flop = [self._field(f"size of key {key} before the flop") for key in OWN_KEYS]
        self.after_flop = [self._field(f"size of key {key} after the flop") for key in OWN_KEYS]
        self.note = label(_HOW, "quiet", wrap=True)
        self.reset = KeyButton("Reset", action=lambda: self._show(BetSizes()))
        layout = column(spacing=8)
        keys = [f"Key {key}" for key in OWN_KEYS]
        for heading, names, fields in (
            ("What R bets unless you change it", [street.label for street in Street], self.by_street),
            ("Quick sizes before the flop", keys, self.before_flop),
            ("Quick sizes after the flop", keys, self.after_flop),
        ):
            layout.addWidget(label(heading, "heading"))
            layout.addLayout(field_grid(dict(zip(names, fields, strict=True)), len(fields)))
            layout.addSpacing(12)
        footer = row(self.note, self.reset, spacing=20)
        footer.setStretch(0, 1)
        self.setLayout(column(layout, footer, STRETCH, margin=20))
        self.setProperty("kind", "panel")
        self._show(preferences.settings.bet_sizes)

    def _field(self, name: str) -> QLineEdit:
        field = QLineEdit(maxLength=8)
        field.setAccessibleName(name)
        field.textEdited.connect(self._store)
        return field

    def _show(self, sizes: BetSizes) -> None:
        fields = self.before_flop + self.after_flop + self.by_street
        for field, size in zip(fields, sizes.before_flop + sizes.after_flop + sizes.by_street, strict=True):
            field.setText(size)
        self._store()

    def _store(self) -> None:
        problems: list[str] = []
        before, after, by_street = (
            _read(each, problems) for each in (self.before_flop, self.after_flop, self.by_street)
        )
        self.note.setText(f"Not stored yet. {problems[0]}." if problems else _HOW)
        set_kind(self.note, "warning" if problems else "quiet")
        if not problems and (sizes := BetSizes(before, after, by_street)) != self._preferences.settings.bet_sizes:
            self._preferences.change(bet_sizes=sizes)


def _read(fields: Sequence[QLineEdit], problems: list[str]) -> tuple[str, ...]:
    sizes = []
    for field in fields:
        try:
            sizes.append(checked_size(field.text()))
            set_kind(field, "")
        except InvalidInputError as error:
            problems.append(str(error))
            set_kind(field, "invalid")
    return tuple(sizes)
