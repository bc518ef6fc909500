"""The table on screen."""

from collections.abc import Callable, Collection, Iterable
from math import ceil

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QHideEvent,
    QMouseEvent,
    QPainter,
    QPixmap,
    QPixmapCache,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView

from rundown_desktop import theme
from rundown_desktop.felt import layout, row_layout, speech
from rundown_desktop.felt.cloth import draw_table
from rundown_desktop.felt.composition import (
    PictureKey,
    PictureKind,
    Placed,
    compose,
    middle_of,
    place_of,
    share_pictures,
)
from rundown_desktop.felt.frame import Beat, Frame
from rundown_desktop.felt.items import ClockBar, FeltPicture, Item, Pill
from rundown_desktop.felt.motion import Motion, motion_time, trips
from rundown_desktop.felt.run_out import run_outs
from rundown_desktop.services.settings import Settings
from rundown_engine.table.clock import Clock

_SEAT_KINDS = (PictureKind.HOLE, PictureKind.PLATE, PictureKind.TAG)


class FeltView(QGraphicsView):
    resized = Signal()
    seat_clicked = Signal(int)
    """With its chair, if `seats_are_clickable`."""

    def __init__(self) -> None:
        super().__init__()
        self.frame: Frame | None = None
        self.hides_own_seat = False
        """While a panel lies over it. It takes effect with the next frame."""
        self.extras: Callable[[Frame], Iterable[Placed]] = lambda _: ()
        """More pictures for each frame, such as a HUD."""
        self.seats_are_clickable = False
        self._felt = theme.FELTS["green"]
        self._middle = layout.OVAL
        self._cloth: QPixmap | None = None
        """Qt can cache a background too, but never frees it."""
        self._items: dict[PictureKey, Item] = {}
        self._motion = Motion(self)
        self._scene = QGraphicsScene(layout.SCENE, self)
        self._scene.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setScene(self._scene)
        self.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setInteractive(False)
        self.setAcceptDrops(False)  # They are the window's.
        self.viewport().setAcceptDrops(False)
        self.viewport().setMouseTracking(True)
        self.setAccessibleName("poker table")
        run_outs().counted.connect(self._show_shares)

    def show_frame(self, frame: Frame, settings: Settings, to_act: Collection[int] = ()) -> None:
        """Show a frame at once. If it is the one on show, whatever is moving goes on moving."""
        if frame is not self.frame:
            self._motion.finish()
        self.frame = frame
        self._lay_felt(settings.felt, middle_of(frame))
        moving, extras = self._motion.items, list(self.extras(frame))
        huds = {key.chair for key, _, _ in extras if key.kind is PictureKind.HUD}
        wanted = set()
        for key, picture, rect in (*self._pictures_of(frame, settings, to_act), *extras):
            if key.kind is PictureKind.TAG and key.chair in huds:
                rect.translate(0, layout.BELOW_THE_HUD)
            if self.hides_own_seat and key.kind in _SEAT_KINDS and key.chair == frame.own_chair:
                continue
            if self.hides_own_seat and key.kind is PictureKind.POT and frame.game.boards > 1:
                continue  # The panel would cut it in half.
            wanted.add(key)
            if self._items.get(key) not in moving:
                self._put(key, picture, rect)
        for key, item in self._items.items():
            if key not in wanted and key.kind is not PictureKind.CLOCK and item not in moving:
                item.hide()
        self.setAccessibleDescription(speech.description(frame, settings))

    def show_beat(self, beat: Beat, settings: Settings) -> None:
        self._motion.finish()
        before = set(self.pictures())
        self.show_frame(beat.frame, settings)
        speech.announce(self, speech.beat_words(beat, settings))
        if milliseconds := motion_time(beat, settings.speed):
            now = set(self.pictures())
            moving = [trip for trip in trips(beat) if trip.key in (before - now if trip.leaving else now)]
            self._motion.play([(self._items[trip.key], trip) for trip in moving], milliseconds)

    def show_clock(self, clock: Clock | None, *, held: bool = False) -> None:
        bar, countdown = PictureKey(PictureKind.CLOCK), PictureKey(PictureKind.CLOCK, place=1)
        if clock is None:
            for key in self._items.keys() & {bar, countdown}:
                self._items[key].hide()
            return
        left, whole = (clock.left, clock.allowed) if clock.left or not clock.bank else (clock.bank_left, clock.bank)
        words = "Hurry: " if clock.is_low else "" if clock.left else "Bank "
        colour = theme.BAD if clock.is_low else theme.ACCENT
        if held:
            words, colour = "Held at ", theme.QUIET
        in_the_bank = f" + {ceil(clock.bank)}" if clock.left and clock.bank and not held else ""
        self._put(bar, ClockBar(left / whole, colour), layout.CLOCK)
        look = (theme.GROUND, colour) if words else (theme.TEXT, theme.PANEL)
        self._put(countdown, Pill(f"{words}{ceil(left)} s{in_the_bank}", 17, *look), layout.COUNTDOWN)

    def below_the_opponents(self, chair_count: int) -> int:
        """The height in this widget from which a panel covers no other player."""
        if self.frame and self.frame.game.boards > 1:
            return self.mapFromScene(0, row_layout.places(2)[1].tag.bottom() + layout.BELOW_THE_HUD).y()
        return self.mapFromScene(0, layout.clear_below(chair_count)).y()

    def pictures(self) -> dict[PictureKey, FeltPicture | None]:
        """What is in sight."""
        return {key: item.picture for key, item in self._items.items() if item.isVisible()}

    def _pictures_of(self, frame: Frame, settings: Settings, to_act: Collection[int]) -> Iterable[Placed]:
        return *compose(frame, settings, to_act), *share_pictures(frame, run_outs().shares(frame))

    def _lay_felt(self, name: str, middle: layout.TableMiddle) -> None:
        if (felt := theme.FELTS.get(name, self._felt)) != self._felt or middle is not self._middle:
            self._felt, self._middle = felt, middle
            self._cloth = None
            self.viewport().update()

    def _chair_at(self, event: QMouseEvent) -> int | None:
        if self.frame is None or not self.seats_are_clickable:
            return None
        point = self.mapToScene(event.position().toPoint())
        return next((chair for chair in self.frame.seats if place_of(self.frame, chair).area.contains(point)), None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        over_seat = self._chair_at(event) is not None
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if over_seat else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton and (chair := self._chair_at(event)) is not None:
            self.seat_clicked.emit(chair)

    def _show_shares(self) -> None:
        for placed in share_pictures(self.frame, run_outs().shares(self.frame)) if self.frame else ():
            self._put(*placed)

    def _put(self, key: PictureKey, picture: FeltPicture, rect: QRectF) -> None:
        if key not in self._items:
            self._items[key] = Item(key.kind + key.place / 20)
            self._scene.addItem(self._items[key])
        item = self._items[key]
        item.place(picture, rect)
        item.setOpacity(1)
        item.show()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        scale = min(self.width() / layout.SCENE.width(), self.height() / layout.SCENE.height())
        self.setTransform(QTransform.fromScale(scale, scale))
        self._cloth = None
        self.resized.emit()

    def hideEvent(self, event: QHideEvent) -> None:
        """Several screens have a table, and the pictures of each one's cloth and pieces take megabytes."""
        super().hideEvent(event)
        self._cloth = None
        QPixmapCache.clear()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # The screen around the table has its own use for the wheel.

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        if self._cloth is None or self._cloth.devicePixelRatio() != self.devicePixelRatioF():
            self._cloth = self._drawn_cloth()
        painter.save()
        painter.resetTransform()
        painter.drawPixmap(0, 0, self._cloth)
        painter.restore()

    def _drawn_cloth(self) -> QPixmap:
        size, scale = self.viewport().size(), self.devicePixelRatioF()
        picture = QPixmap(ceil(size.width() * scale), ceil(size.height() * scale))
        picture.setDevicePixelRatio(scale)
        picture.fill(QColor(theme.GROUND))
        with QPainter(picture) as painter:
            self._draw_cloth(painter)
        return picture

    def _draw_cloth(self, painter: QPainter) -> None:
        painter.setTransform(self.viewportTransform())
        draw_table(painter, self._felt, self._middle)
