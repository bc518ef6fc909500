"""Where the player stands in a tournament."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from rundown_desktop.widgets.basics import label
from rundown_engine.table.tournament import Tournament, ordinal


class Standings(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.figures = {name: label() for name in ("Level", "Blinds", "Next", "Rank", "Average", "Prizes")}
        grid = QGridLayout(self)
        grid.setContentsMargins(4, 12, 6, 4)
        grid.setVerticalSpacing(5)
        for place, (name, figure) in enumerate(self.figures.items()):
            figure.setAlignment(Qt.AlignmentFlag.AlignRight)
            figure.setWordWrap(True)
            grid.addWidget(label(name, "quiet"), place, 0, Qt.AlignmentFlag.AlignTop)
            grid.addWidget(figure, place, 1)
        grid.setColumnStretch(1, 1)

    def refresh(self, tournament: Tournament) -> None:
        config, stacks, hands = tournament.state.config, tournament.stacks, tournament.hands_left_in_level
        prizes, left = config.prizes, len(stacks)
        texts = (
            f"{tournament.level_number} · {hands} hand{'s' * (hands > 1)} left",
            config.table_at(tournament.level_number).stakes_label,
            config.table_at(tournament.level_number + 1).stakes_label,
            f"{ordinal(tournament.rank)} of {left}",
            f"{sum(stacks) // left:,}",
            f"{ordinal(left)} wins {prizes[left - 1]:,}" if left <= len(prizes) else f"top {len(prizes)} paid",
        )
        for figure, text in zip(self.figures.values(), texts, strict=True):
            figure.setText(text)
