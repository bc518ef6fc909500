"""Who takes part in a match: a built-in bot by its name, or a user's own from a file."""

import runpy
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol

from rundown_bots.arena.classic.bot import ClassicBot
from rundown_bots.arena.classic.reads import Read
from rundown_bots.odds.ranking.splits import best_holdem_pair
from rundown_bots.play.bot import Bot
from rundown_bots.play.levels import persona
from rundown_bots.play.tendencies import Tendencies
from rundown_engine.errors import InvalidInputError
from rundown_engine.view import SeatView

CLASSIC = "classic"


class SeatedBot(Protocol):
    def act(self, view: SeatView) -> object: ...

    def split(self, view: SeatView) -> object: ...


class Entrant:
    def __init__(self, name: str) -> None:
        self.name = name
        is_file = name.lower().endswith(".py") or Path(name).name != name
        self._own = OwnBot(name) if is_file else None
        self.is_classic = name == CLASSIC
        self.uses_tendencies = not (is_file or self.is_classic) and persona(name).level.learns

    def seated(self, seed: int, tendencies: Sequence[Tendencies], classic_reads: Sequence[Read]) -> SeatedBot:
        """For one hand."""
        if self.is_classic:
            return ClassicBot(seed, classic_reads)
        return self._own or Bot(self.name, seed, tendencies)


class OwnBot:
    def __init__(self, path: str) -> None:
        if not Path(path).is_file():
            raise InvalidInputError(f"{path}: there is no such file")
        if (folder := str(Path(path).resolve().parent)) not in sys.path:
            sys.path.append(folder)  # So that it can import the files beside it.
        try:
            self._names: dict[str, Any] = runpy.run_path(path, run_name="rundown_own_bot")
        except (Exception, SystemExit) as error:
            raise InvalidInputError(f"{path} cannot be loaded: {cause(error, path)}") from None
        if not callable(self._names.get("act")):
            raise InvalidInputError(f"{path} has no function act(view)")

    def act(self, view: SeatView) -> object:
        return self._names["act"](view)

    def split(self, view: SeatView) -> object:
        return self._names["split"](view) if "split" in self._names else best_holdem_pair(view.hole)

    def arrange(self, view: SeatView) -> object:
        return self._names["arrange"](view) if "arrange" in self._names else view.hole


def cause(error: BaseException, path: str) -> str:
    """An exception in one line, with the last line of that file which it passed."""
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path]
    return f"{type(error).__name__}: {error}" + (f" (line {lines[-1]})" if lines else "")
