"""How each of the career's rooms looks: its floor, its furniture, and its table's rail and cloth.

The drawings are SVG. A floor is one tile, and a prop is drawn around 0, 0 within a radius of 50.
"""

from dataclasses import dataclass
from math import cos, radians, sin

from rundown_desktop.theme import Felt


@dataclass(frozen=True, slots=True)
class Tile:
    width: int
    height: int
    drawing: str


@dataclass(frozen=True, slots=True)
class Rail:
    """Each pair of colours runs from the top of the table to the bottom."""

    padding: tuple[str, str] = ("#2d3743", "#1b222a")
    trim: tuple[str, str] = ("#7d6433", "#c9a254")
    studs: str = ""
    """Their colour, in place of a seam."""


@dataclass(frozen=True, slots=True)
class Room:
    felt: Felt
    rail: Rail
    floor: Tile
    props: tuple[str, str, str, str]
    """For the corners: top left, top right, bottom left, bottom right."""
    cloth_pattern: Tile | None = None


def _disc(radius: float, fill: str, x: float = 0, y: float = 0) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" fill="{fill}"/>'


def _ring(radius: float, colour: str, width: float, dashes: str = "none") -> str:
    return f'<circle r="{radius}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}"/>'


def _box(x: float, y: float, width: float, height: float, fill: str, corner: float = 0) -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{corner}" fill="{fill}"/>'


def _line(path: str, colour: str, width: float) -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="round"/>'


def _shape(path: str, fill: str) -> str:
    return f'<path d="{path}" fill="{fill}"/>'


def _turned(degrees: float, *parts: str) -> str:
    return f'<g transform="rotate({degrees})">{"".join(parts)}</g>'


def _side_table(top: str, edge: str) -> str:
    return _disc(43, "#0a0c0f", 3, 5) + _disc(42, edge) + _disc(38, top)


def _planks(shades: tuple[str, str, str], gap: str) -> Tile:
    rows = [_box(0, 28 * row, 240, 27, shade) for row, shade in enumerate(shades)]
    joints = [_box(x, 28 * row, 2, 28, gap) for row, x in enumerate((30, 190, 110))]
    nails = [_disc(1.3, gap, x + side, 28 * row + 14) for row, x in enumerate((31, 191, 111)) for side in (-7, 7)]
    return Tile(240, 84, _box(0, 0, 240, 84, gap) + "".join(rows + joints + nails))


def _plant(light: str, dark: str, pot: str) -> str:
    leaves = [
        _turned(137.5 * number, _shape(f"M0 0C-24 {8 - reach} -8 {-reach} 0 {-reach}S24 {8 - reach} 0 0z", shade))
        for number, (reach, shade) in enumerate([(38, dark)] * 5 + [(28, light)] * 4 + [(15, dark)] * 3)
    ]
    return _disc(37, "#0a0c0f", 3, 4) + _disc(36, pot) + _disc(31, "#1c140e") + "".join(leaves)


def _stage_light(aim: float) -> str:
    beam = '<path d="M14-11L170-62V62L14 11z" fill="#bfe6ff" opacity=".1"/>'
    body = _box(-22, -15, 36, 30, "#39434f", 6) + _box(12, -18, 7, 36, "#56677a", 2) + _box(19, -13, 3, 26, "#e9f6ff")
    legs = "".join(_turned(60 + 120 * leg, _line("M0 0h36", "#2b3743", 4)) for leg in range(3))
    return _turned(aim, beam, legs, body)


_TEA = (
    _side_table("#a9794a", "#7d5632")
    + _line("M-3-15h-22", "#e8e4da", 5)
    + _disc(12, "#e8e4da", -6, -15)
    + _disc(9, "#5a3620", -6, -15)
    + _disc(18, "#dfe6ea", 8, 15)
    + "".join(_disc(7, "#d9a55f", x, y) + _disc(1.4, "#4a2f21", x + 2, y - 1) for x, y in ((2, 11), (14, 12), (8, 22)))
)
_CAT = (
    _disc(42, "#7c3b3f")
    + _ring(36, "#a9585a", 3, "5 4")
    + _disc(25, "#d98c42")
    + _line("M-4-23v10M7-22l-3 10M17-15l-8 7", "#a85f22", 3.5)
    + _line("M23 8Q18 33-12 28", "#b86f2c", 9)
    + _shape("M-28 2l-1-15l13 6zM-13-7l12-7l1 15z", "#b86f2c")
    + _disc(14, "#e8a35c", -14, 6)
    + _line("M-22 6q3 3 5 0M-11 6q3 3 5 0M-14 12v1", "#4a2f21", 1.5)
)
_CRATE = _turned(
    12,
    _box(-34, -32, 72, 72, "#0a0c0f"),
    _box(-36, -36, 72, 72, "#6f5535"),
    _box(-28, -28, 56, 56, "#4d3a24"),
    _line("M-14-28v56M0-28v56M14-28v56", "#35281a", 1.5),
    _line("M-27-27L27 27", "#6f5535", 9),
)
_BARREL = (
    _side_table("#5d4529", "#4b5158")
    + _line("M-22-30v60M-7-37v74M8-37v74M23-29v58", "#35281a", 1.5)
    + _disc(4, "#241a10", 15, 9)
)
_LAMP = (
    _side_table("#3d2417", "#26160e")
    + '<circle r="50" fill="#ffd98a" opacity=".1"/>'
    + _disc(25, "#1f7a4d")
    + _ring(25, "#c9a254", 2)
    + _disc(14, "#3fae76")
    + _disc(5, "#ffe9b0")
)
_LIFE_RING = (
    _ring(30, "#0a0c0f", 20)
    + _ring(30, "#e8e4da", 17)
    + _ring(30, "#c8423c", 17, "23.56 23.56")
    + _ring(42, "#b79b68", 2)
)
_ROPE = "".join(
    _ring(radius, "#b79b68", 6) + _ring(radius, "#7d6540", 6, "1.5 5") for radius in (9, 17, 25, 33)
) + _line("M33 2Q36 40 8 47", "#b79b68", 6)
_HELM = (
    "".join(_turned(45 * spoke, _line("M0 0h46", "#8a5a30", 5)) for spoke in range(8))
    + _ring(31, "#a56d3a", 8)
    + _disc(10, "#c9a254")
    + _disc(4, "#7d6433")
)
_ROULETTE = (
    _side_table("#2a170e", "#6b3f20")
    + _ring(28, "#15191f", 13)
    + _ring(28, "#c8423c", 13, "4.887 4.887")
    + _disc(20, "#8a5a30")
    + _line("M-12 0h24M0-12v24", "#f0cf7a", 3)
    + _disc(4.5, "#f0cf7a")
    + _disc(2.6, "#fff", 19, -21)
)
_DICE = (
    _side_table("#17603f", "#6b3f20")
    + _turned(
        18, _box(-27, -13, 22, 22, "#f4f1ea", 4), *(_disc(2.2, "#15191f", -16 + by, -2 + by) for by in (-6, 0, 6))
    )
    + _turned(-14, _box(3, -6, 22, 22, "#f4f1ea", 4), *(_disc(2.2, "#15191f", x, y) for x in (9, 19) for y in (0, 10)))
)
_CHAMPAGNE = (
    _side_table("#d9d4ca", "#c9a254")
    + _disc(20, "#8d99a6", -8, -6)
    + _disc(16, "#cfe3ee", -8, -6)
    + _line("M-12-2l8-8", "#17452e", 15)
    + _line("M-2-12l13-13", "#e5b93c", 6)
    + "".join(_disc(7, "#fff", x, y) + _disc(5, "#f0d98a", x, y) for x, y in ((20, 12), (6, 25)))
)
_ARMCHAIR = _turned(
    -40,
    _box(-36, -34, 72, 70, "#c2b59b", 16),
    _box(-23, -20, 46, 58, "#e0d5bd", 8),
    _turned(20, _box(-13, -17, 26, 24, "#5d4088", 5)),
)
_TROPHY = (
    _side_table("#161c24", "#39434f")
    + _line("M-13-17q-15 0-9 12q3 5 12 6M13-17q15 0 9 12q-3 5-12 6", "#d9992a", 3)
    + _shape("M-15-23h30q1 25-12 29v10l9 7h-24l9-7v-10q-13-4-12-29z", "#f0c45a")
)
_HEXAGON = "M" + "L".join(
    f"{26 + 30 * sin(radians(turn)):.1f} {30 + 30 * cos(radians(turn)):.1f}" for turn in range(0, 420, 60)
)
_PARQUET = "".join(
    _box(x, y + 16 * strip, 47, 15, shade) if x == y else _box(x + 16 * strip, y, 15, 47, shade)
    for x in (0, 48)
    for y in (0, 48)
    for strip, shade in enumerate(("#3b2618", "#45301d", "#352114"))
)
_CARPET = (
    _box(0, 0, 80, 80, "#1c1a45")
    + _line("M40 0Q40 40 0 40Q40 40 40 80Q40 40 80 40Q40 40 40 0", "#6b5526", 2)
    + _disc(5, "#7c2a3c", 40, 40)
    + "".join(_disc(15, "#5a2042", x, y) + _disc(7, "#1d5a63", x, y) for x in (0, 80) for y in (0, 80))
)
_MARBLE = (
    _box(0, 0, 120, 120, "#14141a")
    + _shape("M60 0L120 60L60 120L0 60z", "#24242c")
    + _line("M34 48q14 2 20 14t26 14M66 26q2 16 18 22", "#34343e", 1)
    + _line("M60 0L120 60L60 120L0 60z", "#6b5526", 1.2)
)
_BRICKS = _box(0, 0, 96, 48, "#17130f") + "".join(
    _box(x, y, 45, 21, shade, 2)
    for x, y, shade in (
        (0, 0, "#3b2620"),
        (48, 0, "#33221d"),
        (-24, 24, "#2f211c"),
        (24, 24, "#402a21"),
        (72, 24, "#2f211c"),
    )
)
_GINGHAM = '<path d="M0 0h22v44H0z" fill="#fff" opacity=".06"/><path d="M0 0h44v22H0z" fill="#fff" opacity=".06"/>'
_DIAMONDS = '<path d="M18 11l5 7l-5 7l-5-7z" fill="#000" opacity=".1"/>'
_FERN = _plant("#3f8f55", "#27663c", "#9a5535")
_PALM = _plant("#2f7a5c", "#1c523f", "#c9a254")

ROOMS = (
    Room(
        Felt("#255d72", "#1c4556"),
        Rail(("#b07c48", "#8a5c32"), ("#d9d4ca", "#f4f1ea")),
        Tile(
            112, 112, _box(0, 0, 112, 112, "#2a2723") + _box(0, 0, 56, 56, "#453f35") + _box(56, 56, 56, 56, "#453f35")
        ),
        (_TEA, _FERN, "", _CAT),
        Tile(44, 44, _GINGHAM),
    ),
    Room(
        Felt("#5c6b2f", "#252d14"),
        Rail(("#3a332b", "#231e19"), ("#4b5158", "#6d757e")),
        Tile(96, 48, _BRICKS),
        (_CRATE, _BARREL, _BARREL, _CRATE),
    ),
    Room(
        Felt("#1f7a4d", "#0e3d27"),
        Rail(("#6e2626", "#431515"), studs="#d8b566"),
        Tile(96, 96, _box(0, 0, 96, 96, "#1c120b") + _PARQUET),
        (_LAMP, _FERN, _FERN, _LAMP),
    ),
    Room(
        Felt("#1f5fa0", "#0f2a4d"),
        Rail(("#7a3f20", "#4f2712"), ("#b08d3e", "#f0cf7a")),
        _planks(("#4a3a28", "#413222", "#51402c"), "#1c150e"),
        (_LIFE_RING, _HELM, _ROPE, _LIFE_RING),
    ),
    Room(
        Felt("#9c2b38", "#4a1119"),
        Rail(("#26262b", "#111114"), ("#b08d3e", "#f0cf7a")),
        Tile(80, 80, _CARPET),
        (_ROULETTE, _DICE, _PALM, _PALM),
        Tile(36, 36, _DIAMONDS),
    ),
    Room(
        Felt("#5d3a94", "#261646"),
        Rail(("#d6cab0", "#a3957a"), ("#b08d3e", "#f0cf7a")),
        Tile(120, 120, _MARBLE),
        (_ARMCHAIR, _CHAMPAGNE, _PALM, _PALM),
    ),
    Room(
        Felt("#35414f", "#11161d"),
        Rail(("#1a1f27", "#0b0e12"), ("#3f9fd5", "#8fdcff"), studs="#8fdcff"),
        Tile(52, 90, _box(0, 0, 52, 90, "#0b1220") + _line(_HEXAGON + "M26 60v30", "#1b3150", 1.5)),
        (_stage_light(32), _stage_light(148), _TROPHY, _stage_light(212)),
    ),
)
"""One for each rung of the ladder, from the lowest."""
