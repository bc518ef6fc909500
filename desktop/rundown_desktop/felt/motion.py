"""Short movements that explain a beat, and how long each beat lasts."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QObject, QPointF, QVariantAnimation

from rundown_desktop.felt.composition import PictureKey, PictureKind, middle_of, place_of
from rundown_desktop.felt.frame import Beat
from rundown_desktop.felt.items import Item
from rundown_desktop.felt.sweat import has_only_the_river_to_come, is_sweat
from rundown_desktop.services.settings import Speed
from rundown_engine.events import (
    Acted,
    Award,
    BoardDealt,
    Collected,
    HoleDealt,
    Mucked,
    Posted,
    Returned,
    RunTwiceAgreed,
    Shown,
    Verb,
)

# At normal speed, in milliseconds.
_MOTION = {HoleDealt: 520, BoardDealt: 380, Collected: 340, Award: 520}
_USUAL_MOTION = 240
_HOLD = {HoleDealt: 560, BoardDealt: 650, Collected: 400, Shown: 800, Mucked: 500, Returned: 380, RunTwiceAgreed: 900}
_USUAL_HOLD = 280
_READING_HOLD = 1400
_MID_FLOP_HOLD = 1000
_OUTS_HOLD = 2800
_AWARD_HOLD = 2600
_PACE = {Speed.SLOW: 1.6, Speed.NORMAL: 1.0, Speed.FAST: 0.5, Speed.NONE: 0.25}
_STAGGER = 0.5


def paced(milliseconds: int, speed: Speed) -> int:
    return round(milliseconds * _PACE[speed])


def eased(now: float, start: float, length: float) -> float:
    """How far a movement has come, from 0 to 1. It slows towards its end."""
    return 1 - (1 - min(1, max(0, (now - start) / length))) ** 3


def motion_time(beat: Beat, speed: Speed) -> int:
    if speed is Speed.NONE or not beat.events:
        return 0
    return paced(_MOTION.get(type(beat.events[0]), _USUAL_MOTION), speed)


def hold_time(beat: Beat, speed: Speed) -> int:
    """How long a beat stays before the next."""
    if beat.frame.awards or not beat.events:
        read = _AWARD_HOLD if any(award.made for award in beat.frame.awards) else _READING_HOLD
        return paced(read, Speed.FAST if speed is Speed.NONE else speed)  # A result takes time to read at any speed.
    if beat.frame.is_side_by_side and len(beat.frame.boards[0]) > len(beat.frame.boards[-1]):
        return paced(_MOTION[BoardDealt], speed)  # The next board's cards follow at once.
    if beat.frame.is_bomb_pot and isinstance(beat.events[0], Posted):
        return paced(_READING_HOLD, speed)
    if is_sweat(beat.frame):
        is_mid_flop, has_outs = len(beat.frame.board) in (1, 2), has_only_the_river_to_come(beat.frame)
        return paced(_MID_FLOP_HOLD if is_mid_flop else _OUTS_HOLD if has_outs else _READING_HOLD, speed)
    return paced(_HOLD.get(type(beat.events[0]), _USUAL_HOLD), speed)


class Trip(NamedTuple):
    """An item's way in from a point or, if it is leaving, out to one."""

    key: PictureKey
    point: QPointF
    leaving: bool = False
    start: float = 0


def trips(beat: Beat) -> Iterator[Trip]:
    frame, pot = beat.frame, middle_of(beat.frame).pot.center()
    for number, event in enumerate(beat.events):
        if isinstance(event, Collected):
            yield from (Trip(PictureKey(PictureKind.CHIPS, chair), pot, leaving=True) for chair in frame.seats)
        elif isinstance(event, BoardDealt):
            first = len(frame.boards[event.run] if frame.boards else frame.board) - len(event.cards)
            for index in range(len(event.cards)):
                yield Trip(PictureKey(PictureKind.BOARD, event.run, first + index), pot, start=_STAGGER * index / 3)
        elif isinstance(event, HoleDealt):
            for index in range(len(event.cards)):
                order = (index + number / len(beat.events)) / len(event.cards)
                yield Trip(PictureKey(PictureKind.HOLE, frame.chairs[event.seat], index), pot, start=_STAGGER * order)
        elif isinstance(event, Award):
            yield Trip(PictureKey(PictureKind.CHIPS, frame.chairs[event.seat]), pot)
        elif isinstance(event, Mucked) or (isinstance(event, Acted) and event.verb is Verb.FOLD):
            for index in range(frame.game.hole_size):
                yield Trip(PictureKey(PictureKind.HOLE, frame.chairs[event.seat], index), pot, leaving=True)
        elif isinstance(event, Posted | Returned) or (isinstance(event, Acted) and event.added):
            chair = frame.chairs[event.seat]
            yield Trip(
                PictureKey(PictureKind.CHIPS, chair), place_of(frame, chair).plate.center(), isinstance(event, Returned)
            )


class Motion(QVariantAnimation):
    """The table already holds every item's final position, so an animation can be stopped at any moment."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._moving: list[tuple[Item, Trip]] = []
        self.setStartValue(0.0)
        self.setEndValue(1.0)
        self.valueChanged.connect(self._move)
        self.finished.connect(self.finish)

    @property
    def items(self) -> list[Item]:
        return [item for item, _ in self._moving]

    def play(self, moving: list[tuple[Item, Trip]], milliseconds: int) -> None:
        if moving:
            self._moving = moving
            self.setDuration(milliseconds)
            self._move(0)
            self.start()

    def finish(self) -> None:
        self.stop()
        self._move(1)
        for item in self.items:
            item.update()  # Its cached picture was drawn for a fraction of a pixel somewhere along the way.
        self._moving = []

    def _move(self, progress: float) -> None:
        length = 1 - max((trip.start for _, trip in self._moving), default=0)
        for item, trip in self._moving:
            done = 1 if progress >= 1 else eased(progress, trip.start, length)
            away = done if trip.leaving else 1 - done
            item.setPos(item.home.topLeft() + (trip.point - item.home.center()) * away)
            item.setOpacity(min(1, 4 * (1 - away)))
            item.setVisible(away < 1)
