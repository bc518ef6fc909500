"""The felt of a live game, which adds the all-in's sweat, the moments and the reactions."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import partial

from PySide6.QtCore import QRect, QRectF, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QRadialGradient

from rundown_desktop import theme
from rundown_desktop.felt import speech, sweat
from rundown_desktop.felt.celebration import CELEBRATION_MS, celebration
from rundown_desktop.felt.composition import (
    PictureKey,
    PictureKind,
    Placed,
    colour_of,
    compose,
    middle_of,
    share_pictures,
)
from rundown_desktop.felt.frame import Beat, Frame
from rundown_desktop.felt.items import BoardCaption, CardPicture
from rundown_desktop.felt.moments import TableMoment
from rundown_desktop.felt.motion import eased, paced
from rundown_desktop.felt.reaction import Reaction, reaction_pictures
from rundown_desktop.felt.run_out import is_run_out, shares_over
from rundown_desktop.felt.scenery import paint_room
from rundown_desktop.felt.view import FeltView
from rundown_desktop.services.jobs import drop_jobs, run_job
from rundown_desktop.services.settings import Settings, Speed
from rundown_engine.cards import UNKNOWN, Cards
from rundown_engine.events import BoardDealt
from rundown_engine.games import Game
from rundown_engine.naming import SECOND_PERSON

# At normal speed, in milliseconds.
_SWEAT_MS = 850
_TURNING_MS = 340
_ODDS_MOVE = 280, 520
_REACTS_AFTER_MS = 500
_DARKENING_MS = 350
_SWING = 0.05  # The least change in a share that earns an arrow.
_Counted = tuple[tuple[float, ...], sweat.Outs | None]


def _count(game: Game, holes: tuple[Cards, ...], boards: tuple[Cards, ...], own: int | None, outs: bool) -> _Counted:
    return shares_over(game, holes, boards), sweat.outs_on_the_turn(game, holes, boards[0], own) if outs else None


class LiveFelt(FeltView):
    """What it adds is drawn from the time since the frame came, so a new frame cuts all of it short."""

    def __init__(self, room: int | None = None) -> None:
        """`room` is the rung of a career table."""
        super().__init__()
        self.room = room
        self.moment: TableMoment | None = None
        self.reaction: Reaction | None = None
        self._settings = Settings()
        self._to_act: Collection[int] = ()
        self._turning: Cards = ()
        self._shares: Mapping[int, float] = {}
        self._shares_before: Mapping[int, float] = {}
        self._outs: tuple[str, Cards] | None = None
        self._is_sweat = False
        self._since = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._since.valueChanged.connect(self._show_again)
        self._length = 0
        self._dark = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._dark.valueChanged.connect(lambda: self.viewport().update())

    def show_frame(self, frame: Frame, settings: Settings, to_act: Collection[int] = ()) -> None:
        self._settings, self._to_act = settings, to_act
        if frame is not self.frame:
            self._begin(frame)
        super().show_frame(frame, settings, to_act)

    def show_beat(self, beat: Beat, settings: Settings) -> None:
        if not (sweat.is_sweat(beat.frame) and isinstance(event := beat.events[0], BoardDealt)):
            super().show_beat(beat, settings)
            return
        self.show_frame(beat.frame, settings)
        speech.announce(self, speech.beat_words(beat, settings))
        self._turning = event.cards  # They lie there already, so they are turned and not dealt.
        self._play(_SWEAT_MS)

    def show_ending(self, moment: TableMoment | None, reaction: Reaction | None) -> None:
        """For the frame on show."""
        self.moment, self.reaction = moment, reaction
        if moment:
            speech.announce(self, f"{moment.title}. {moment.detail}")
        if moment or reaction:
            self._play(CELEBRATION_MS if moment else _REACTS_AFTER_MS)

    def _begin(self, frame: Frame) -> None:
        self._since.stop()
        self.moment = self.reaction = self._outs = None
        self._turning = ()
        was_sweat, self._is_sweat = self._is_sweat, sweat.is_sweat(frame)
        self._shares = self._shares_before = self._shares if self._is_sweat else {}
        if self._is_sweat:
            live = [chair for chair in frame.chairs if frame.seats[chair].in_hand]
            holes, boards = tuple(frame.seats[chair].cards for chair in live), frame.boards or (frame.board,)
            own = live.index(frame.own_chair) if frame.own_chair in live else None
            has_outs = sweat.has_only_the_river_to_come(frame) and len(frame.pots) == 1  # Else they differ by pot.
            count = partial(_count, frame.game, holes, boards, own, has_outs)
            run_job(self, count, partial(self._take_odds, frame, live), key="odds")
        else:
            drop_jobs(self, "odds")
        if self._is_sweat != was_sweat:
            self._dark.stop()
            if self._is_sweat and self._settings.speed is not Speed.NONE:
                self._dark.setDuration(paced(_DARKENING_MS, self._settings.speed))
                self._dark.start()
            self.viewport().update()

    def _take_odds(self, frame: Frame, live: list[int], counted: _Counted) -> None:
        shares, outs = counted
        self._shares = dict(zip(live, shares, strict=True))
        if outs:
            self._outs = sweat.outs_words(outs, _name(frame, live[outs.place])), outs.cards
            speech.announce(self, self._outs[0])
        self._show_again()

    def _play(self, milliseconds: int) -> None:
        if self._settings.speed is not Speed.NONE:
            self._length = milliseconds
            self._since.setDuration(paced(milliseconds, self._settings.speed))
            self._since.start()
        self._show_again()

    @property
    def _milliseconds(self) -> float:
        """Since the frame came, as at normal speed."""
        if self._since.state() is not QVariantAnimation.State.Running or self._since.currentValue() >= 1:
            return float("inf")
        return float(self._length * self._since.currentValue())

    def _show_again(self) -> None:
        if self.frame:
            self.show_frame(self.frame, self._settings, self._to_act)

    def _show_shares(self) -> None:
        """It counts its own."""

    def _pictures_of(self, frame: Frame, settings: Settings, to_act: Collection[int]) -> Iterable[Placed]:
        placed, now = list(compose(frame, settings, to_act)), self._milliseconds
        if self._is_sweat:
            # The caption's outs are counted without the others' cards, and would differ from those on the felt.
            placed = [each for each in placed if each[0] != PictureKey(PictureKind.CAPTION)]
            placed += [*self._cards_to_come(placed, now), *self._odds(frame, now)]
        if self.moment:
            placed += celebration(self.moment, frame, now)
        if self.reaction and now >= _REACTS_AFTER_MS:
            placed += reaction_pictures(self.reaction, frame, tuple(placed))
        return {key: (key, picture, rect) for key, picture, rect in placed}.values()

    def _cards_to_come(self, placed: list[Placed], now: float) -> Iterator[Placed]:
        """They lie face down in their places."""
        back = CardPicture(UNKNOWN, self._settings.four_colours, back=self._settings.card_back)
        dealt, turned = {key for key, _, _ in placed}, min(1, now / _TURNING_MS)
        for key, picture, rect in placed:
            if key.kind is PictureKind.SLOT and (card := key._replace(kind=PictureKind.BOARD)) not in dealt:
                yield card, back, rect
            elif turned < 1 and isinstance(picture, CardPicture) and picture.card in self._turning:
                yield key, sweat.TurningCard(picture, turned), rect

    def _odds(self, frame: Frame, now: float) -> Iterator[Placed]:
        before, after, middle = self._shares_before, self._shares, middle_of(frame)
        if not after:
            return
        moved = eased(now, *_ODDS_MOVE)
        shares = sweat.between(before, after, moved)
        swings = {chair: after[chair] - before.get(chair, after[chair]) for chair in after} if moved else {}
        arrows = {chair: "↑ " if swing > 0 else "↓ " for chair, swing in swings.items() if abs(swing) >= _SWING}
        yield from share_pictures(frame, shares, arrows)
        order = sorted(shares, key=lambda chair: (chair - frame.own_chair) % frame.chair_count)
        parts = tuple((_name(frame, chair), colour_of(frame, chair), shares[chair]) for chair in order)
        yield PictureKey(PictureKind.TITLE), sweat.OddsBar(parts), middle.title.adjusted(0, 0, 0, -1)
        if len(frame.pots) > 1:
            text = frame.amounts(self._settings.in_big_blinds).text
            pots = f"Main {text(frame.pots[0])} · Side{'s' * (len(frame.pots) > 2)} {text(sum(frame.pots[1:]))}"
            yield PictureKey(PictureKind.READOUT), BoardCaption(pots, "The odds are for the main pot"), middle.readout
        if moved < 1 or len(frame.pots) > 1:
            return
        leader = max(after, key=after.__getitem__)
        if self._outs and self._outs[1]:
            yield (
                PictureKey(PictureKind.READOUT),
                sweat.OutsRow(*self._outs, self._settings.four_colours),
                middle.readout,
            )
        elif self._outs:
            yield PictureKey(PictureKind.READOUT), BoardCaption(self._outs[0]), middle.readout
        elif is_run_out(frame) and _takes_the_lead(leader, before, after):
            name = _name(frame, leader)
            words = f"{name} {'take' if name == SECOND_PERSON else 'takes'} the lead"
            yield PictureKey(PictureKind.READOUT), BoardCaption(words, is_award=True), middle.readout

    def _draw_cloth(self, painter: QPainter) -> None:
        if self.room is None:
            super()._draw_cloth(painter)
        else:
            paint_room(painter, QRectF(self.viewport().rect()), self.room)

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        """In a sweat the light closes in on the board."""
        super().drawBackground(painter, rect)
        if self._is_sweat and self.frame:
            darkness = self._dark.currentValue() if self._dark.state() is QVariantAnimation.State.Running else 1
            shade, light = QColor(theme.GROUND), QRadialGradient(middle_of(self.frame).rail.center(), 480)
            for distance, alpha in ((0.3, 0), (1, 0.78)):
                shade.setAlphaF(alpha * darkness)
                light.setColorAt(distance, shade)
            painter.fillRect(rect, light)


def _takes_the_lead(chair: int, before: Mapping[int, float], after: Mapping[int, float]) -> bool:
    return chair in before and before[chair] < max(before.values()) and sorted(after.values())[-2] < after[chair]


def _name(frame: Frame, chair: int) -> str:
    return SECOND_PERSON if chair == frame.own_chair else frame.seats[chair].name
