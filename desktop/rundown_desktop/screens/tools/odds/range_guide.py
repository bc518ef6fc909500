"""The range notation at a glance."""

from PySide6.QtWidgets import QGridLayout

from rundown_desktop.widgets.basics import label

_EXAMPLES = {
    "AA": "two aces and any others",
    "AxAyxy": "double-suited aces",
    "15%": "the best 15% of hands",
    "set+": "a set or better",
    "nfd,wrap": "draws on this board",
    "KQJT": "these ranks, in any suits",
    "$0G": "rundowns with no gap",
    "10%-30%": "a band of the ranking",
    "AA,KK": "either",
    "KK:xxyy": "both",
    "30%!AA": "one but not the other",
    "KK-TT": "a span; also TT+",
    "AA,KK@50": "kings at half weight",
    "(AA,KK):ss": "brackets group",
    "RROO": "any two pairs",
    "#name": "a saved range",
}


def range_guide() -> QGridLayout:
    grid = QGridLayout()
    grid.setContentsMargins(12, 10, 12, 0)
    grid.setHorizontalSpacing(12)
    grid.setVerticalSpacing(4)
    grid.addWidget(label("RANGES", "section"), 0, 0)
    for place, (example, meaning) in enumerate(_EXAMPLES.items()):
        side, line = divmod(place, len(_EXAMPLES) // 2)
        grid.addWidget(label(example), line + 1, 2 * side)
        grid.addWidget(label(meaning, "quiet"), line + 1, 2 * side + 1)
        grid.setColumnStretch(2 * side + 1, 1)
    return grid
