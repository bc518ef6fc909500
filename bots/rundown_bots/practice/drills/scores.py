"""How the player is doing in each drill."""

from dataclasses import dataclass, field, replace

from rundown_engine.documents import DocumentKind

RECENT = 20


@dataclass(frozen=True, slots=True)
class DrillScore:
    asked: int = 0
    right: int = 0
    streak: int = 0
    best_streak: int = 0
    recent: tuple[bool, ...] = ()
    """The latest answers, oldest first."""

    def after(self, right: bool) -> "DrillScore":
        streak = self.streak + 1 if right else 0
        recent = (*self.recent, right)[-RECENT:]
        return DrillScore(self.asked + 1, self.right + right, streak, max(streak, self.best_streak), recent)


@dataclass(frozen=True, slots=True)
class Scores:
    by_drill: dict[str, DrillScore] = field(default_factory=dict)
    games: dict[str, str] = field(default_factory=dict)
    """The game that each drill was last set to."""

    def of(self, drill: str) -> DrillScore:
        return self.by_drill.get(drill, DrillScore())

    def after(self, drill: str, right: bool) -> "Scores":
        return replace(self, by_drill=self.by_drill | {drill: self.of(drill).after(right)})

    def with_game(self, drill: str, game: str) -> "Scores":
        return replace(self, games=self.games | {drill: game})


SCORES = DocumentKind("drill scores", 1, Scores)
