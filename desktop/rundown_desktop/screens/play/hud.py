"""Each opponent's habits over all hands played against them, and the player's colour tag."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from html import escape
from itertools import chain

from PySide6.QtCore import QObject, QRectF, Signal

from rundown_desktop import figures, theme
from rundown_desktop.felt.colour_tags import COLOURS, ColourTag
from rundown_desktop.felt.composition import PictureKey, PictureKind, Placed, place_of
from rundown_desktop.felt.frame import Frame
from rundown_desktop.felt.items import HudFigures
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.services.profile import ProfileStore
from rundown_engine.history.origin import RUNDOWN
from rundown_engine.library import habits
from rundown_engine.library.search import Filter
from rundown_engine.library.stats import HandTotals, Scope, combined, stats_by_purse, table_tallies
from rundown_engine.library.store import Store

_ON_THE_TABLE = {habits.VPIP: "VP", habits.PFR: "PF", habits.AGGRESSION: "AG"}
_TAG_SIZE = 20
_Tallies = Mapping[str, HandTotals]


def _counted(store: Store, sitting: str, game: str | None, newcomers: Iterable[str]) -> tuple[_Tallies, _Tallies]:
    """The sitting's tallies, and those of the newcomers from before it. Only hands and habits are counted in these."""
    here, earlier = table_tallies(store, sitting), {}
    for name in newcomers:
        ever = combined(stats_by_purse(store, Scope(Filter(game=game, source=RUNDOWN), name)).values()).overall
        today = here.get(name, HandTotals())
        earlier[name] = HandTotals(ever.hands - today.hands, counts=ever.counts - today.counts)
    return here, earlier


class Hud(QObject):
    """It counts stored hands, and only while somebody looks at the figures. Earlier sittings are counted once."""

    changed = Signal()

    def __init__(
        self,
        preferences: Preferences,
        profile: ProfileStore,
        hand_store: HandStore,
        sitting: str,
        parent: QObject,
        game: str | None = None,
    ) -> None:
        """Without `game`, the hands of all games count."""
        super().__init__(parent)
        self._preferences, self._profile, self._hand_store, self._sitting, self._game = (
            preferences,
            profile,
            hand_store,
            sitting,
            game,
        )
        self.tallies: _Tallies = {}
        """Of this sitting."""
        self._earlier: dict[str, HandTotals] = {}
        self._watched: set[str] = set()
        self._is_stale, self._is_being_read = True, False
        preferences.changed.connect(self._count)
        self._count()

    def watch(self, names: Iterable[str]) -> None:
        if newcomers := set(names) - self._watched:
            self._watched |= newcomers
            self.hand_ended()

    def forget(self) -> None:
        """For when other hands than this sitting's have come or gone."""
        self._earlier, self._watched = {}, set()

    def lasting(self, name: str) -> HandTotals:
        both = HandTotals()
        for tallies in (self._earlier, self.tallies):
            both.add(tallies.get(name, HandTotals()))
        return both

    def hand_ended(self) -> None:
        self._is_stale = True
        self._count()

    def set_being_read(self, is_being_read: bool) -> None:
        """Whether a player's figures are open beside the table."""
        self._is_being_read = is_being_read
        self._count()

    def _count(self) -> None:
        if self._is_stale and (self._preferences.settings.hud or self._is_being_read):
            self._is_stale, newcomers = False, self._watched - self._earlier.keys()
            self._hand_store.read(
                self, partial(_counted, sitting=self._sitting, game=self._game, newcomers=newcomers), self._take
            )

    def _take(self, counted: tuple[_Tallies, _Tallies]) -> None:
        self.tallies, earlier = counted
        self._earlier |= earlier
        self.changed.emit()

    def pictures(self, frame: Frame) -> Iterator[Placed]:
        """A tag on each marked opponent's face, and a line under each one's name."""
        for chair, seat in frame.seats.items():
            if chair != frame.own_chair and (colour := self._profile.opponents.of(seat.name).colour) in COLOURS:
                plate = place_of(frame, chair).plate
                corner = QRectF(plate.left() - 4, plate.bottom() - _TAG_SIZE, _TAG_SIZE, _TAG_SIZE)
                yield PictureKey(PictureKind.COLOUR_TAG, chair), ColourTag(colour), corner
        for chair, seat in frame.seats.items() if self._preferences.settings.hud else ():
            if chair != frame.own_chair:
                tally = self.lasting(seat.name)
                cells = [
                    (short, figures.percent_text(tally.rate(habit)).rstrip("%"))
                    for habit, short in _ON_THE_TABLE.items()
                ]
                yield (
                    PictureKey(PictureKind.HUD, chair),
                    HudFigures((*cells, ("#", str(tally.hands)))),
                    place_of(frame, chair).hud,
                )

    def html(self, name: str) -> str:
        """All of the figures, each with its sample. A figure's name is a link to its key."""
        tally, here = self.lasting(name), self.tallies.get(name, HandTotals()).hands
        if not tally.hands:
            return ""
        rows = [_row("Hands (#)", f"{tally.hands:,}", f"{here:,} here" if 0 < here < tally.hands else "")]
        for habit in chain(*habits.BY_STAGE.values()):
            words = f"{habit.label} ({_ON_THE_TABLE[habit]})" if habit in _ON_THE_TABLE else habit.label
            link = f"<a href='{habit.key}' style='color: {theme.QUIET}; text-decoration: none'>{escape(words)}</a>"
            rate = tally.rate(habit)
            rows.append(_row(link, figures.percent_text(rate), f"of {rate.could:,}"))
        return f"<table width='100%' cellpadding='1' style='color: {theme.QUIET}'>{''.join(rows)}</table>"


def _row(name: str, value: str, sample: str) -> str:
    return (
        f"<tr><td>{name}</td><td align='right' style='color: {theme.TEXT}; font-weight: 600'>{value}</td>"
        f"<td align='right' style='font-size: 12px'>{sample}</td></tr>"
    )
