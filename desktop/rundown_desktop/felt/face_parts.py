"""The drawings that faces are put together from, as SVG in a square of 100. `$hair` and the like are colours."""

SKINS = ("#f6d5b8", "#eebf99", "#dda77b", "#c0865a", "#9a6440", "#7a4c31")
HAIR_COLOURS = ("#231c1a", "#231c1a", "#4a2f21", "#70452a", "#a5502a", "#d6a850", "#c4c7cc")
CLOTHES = ("#1f2b3d", "#8c2f39", "#2d5c8f", "#2c6b57", "#3b3f47", "#5d4088", "#b5622b", "#e8e4da")
BACKDROPS = ("#a3c96a", "#e58a86", "#6cc79a", "#b48ee0", "#e59c5c", "#5cc6d0", "#e08fc0", "#8fb0ee", "#c9b8a0")

NECK = '<path d="M41 62h18v20q-9 9-18 0z" fill="$shade"/>'
HEAD = """<circle cx="28" cy="50" r="4.5" fill="$shade"/><circle cx="72" cy="50" r="4.5" fill="$shade"/>
<path d="M28 43C28 12 72 12 72 43C72 63 62 73 50 73S28 63 28 43z" fill="$skin"/>"""
NOSE = '<path d="M50 49l-3 7q3 2 6 0z" fill="$shade"/>'

_SHOULDERS = '<path d="M10 100Q12 80 39 77Q50 90 61 77Q88 80 90 100z" fill="$clothes"/>'
TOPS = (
    _SHOULDERS,
    _SHOULDERS + '<path d="M39 75L50 87L42 93L33 79zM61 75L50 87L58 93L67 79z" fill="#f4f1ea"/>',
    _SHOULDERS + '<path d="M38 73q12 7 24 0v9q-12 8-24 0z" fill="$clothes" stroke="#000" stroke-opacity=".25"/>',
    _SHOULDERS + '<path d="M39 77Q50 88 61 77L54 100h-8z" fill="#f4f1ea"/>',
)

# Each style of hair is what lies behind the head, and what lies in front of it.
_SIDE_PARTING = '<path d="M26 50C18 8 82 6 74 50Q70 34 59 28Q46 41 26 50z" fill="$hair"/>'
_CENTRE_PARTING = '<path d="M26 50C19 8 81 8 74 50Q68 34 50 27Q32 34 26 50z" fill="$hair"/>'
_CROP = '<path d="M27 47C21 8 79 8 73 47L69 34Q50 25 31 34z" fill="$hair"/>'
_CURL_SPOTS = ((27, 38), (29, 26), (38, 18), (50, 15), (62, 18), (71, 26), (73, 38))
LONG_HAIR = (
    ('<path d="M22 44C20 4 80 4 78 44L82 86H18z" fill="$hair"/>', _CENTRE_PARTING),
    ('<path d="M23 42C20 5 80 5 77 42Q88 62 76 82H24Q12 62 23 42z" fill="$hair"/>', _SIDE_PARTING),
    ('<circle cx="50" cy="14" r="10" fill="$hair"/>', _CENTRE_PARTING),
    ('<path d="M66 20Q92 18 84 50Q82 64 88 72Q70 70 70 44z" fill="$hair"/>', _SIDE_PARTING),
    (
        '<path d="M21 44C19 4 81 4 79 44L79 68Q50 78 21 68z" fill="$hair"/>',
        '<path d="M26 50C19 8 81 8 74 50L70 37H30z" fill="$hair"/>',
    ),
)
ANYONES_HAIR = (
    ('<circle cx="50" cy="36" r="30" fill="$hair"/>', _CROP),
    ("", _CROP + "".join(f'<circle cx="{x}" cy="{y}" r="8.5" fill="$hair"/>' for x, y in _CURL_SPOTS)),
    ('<path d="M23 42C22 6 78 6 77 42L75 62H25z" fill="$hair"/>', _SIDE_PARTING),
    (
        '<path d="M24 36h52l-1 24H25z" fill="$hair"/>',
        '<path d="M26 33C26 3 74 3 74 33z" fill="$hat"/><rect x="24" y="27" width="52" height="10" rx="4" fill="$hat"'
        ' stroke="#000" stroke-opacity=".3"/>',
    ),
    (
        '<path d="M25 34h50l-2 20H27z" fill="$hair"/>',
        '<path d="M26 35C25 5 75 5 74 35z" fill="$hat"/><circle cx="50" cy="22" r="3.5" fill="#f4f1ea"/>'
        '<path d="M21 39Q50 22 79 39Q50 33 21 39z" fill="$hat" stroke="#000" stroke-opacity=".35" stroke-width="1.5"/>',
    ),
)
SHORT_HAIR = (
    ("", _CROP),
    ("", '<path d="M27 47C22 28 26 20 33 17Q48 4 72 12Q70 16 68 18Q78 28 73 47L68 31Q50 35 32 30z" fill="$hair"/>'),
    ("", '<path d="M27 47C20 8 78 6 73 47L69 33Q50 36 39 27Q32 32 27 47z" fill="$hair"/>'),
    ("", '<path d="M27 48Q25 34 31 28L33 40zM73 48Q75 34 69 28L67 40z" fill="$hair"/>'),
    (
        '<path d="M26 34h48l-1 16H27z" fill="$hair"/>',
        '<path d="M29 32L33 11Q50 16 67 11L71 32z" fill="$hat"/><path d="M30 25h40l1 7H29z" fill="#15191f"/>'
        '<path d="M14 29Q50 36 86 29Q82 38 50 38T14 29z" fill="$hat"/>',
    ),
)
BEARDS = (
    "",
    '<path d="M28 48Q32 60 41 58Q50 55 59 58Q68 60 72 48C74 86 26 86 28 48z" fill="$hair"/>',
    '<path d="M38 62Q42 54 50 57Q58 54 62 62Q50 59 38 62z" fill="$hair"/>',
    '<path d="M28 48Q32 60 41 58H59Q68 60 72 48C69 81 31 81 28 48z" fill="$hair" opacity=".35"/>',
)

_LINE = 'fill="none" stroke-linecap="round" stroke-width="2.2"'
BROWS = tuple(
    f'<path d="{shape}" stroke="#2a1f1b" stroke-opacity=".8" {_LINE}/>'
    for shape in ("M36 41q4-3 9-1M55 40q5-2 9 1", "M36 40l9 1.5M55 41.5l9-1.5", "M36 41h9M55 39q5-3 9 0")
)
_EYES = (
    '<ellipse cx="41" cy="47" rx="2.5" ry="3" fill="#231c1a"/><ellipse cx="59" cy="47" rx="2.5" ry="3" fill="#231c1a"/>'
)
EYES = (
    _EYES,
    _EYES,
    _EYES,
    _EYES + f'<g stroke="#231c1a" {_LINE}><circle cx="40" cy="47" r="7.5"/><circle cx="60" cy="47" r="7.5"/>'
    '<path d="M47.5 46h5"/></g>',
    '<path d="M29 42H71L69 50Q67 55 60 55T52 46H48Q47 55 40 55T31 50z" fill="#15191f"/>'
    '<path d="M35 49l4-4M57 49l4-4" stroke="#fff" stroke-opacity=".45" stroke-width="1.6"/>',
)
# A mood's brows and mouth take the place of a face's own.
_BROW = f'stroke="#2a1f1b" {_LINE}'
GLAD = (
    f'<path d="M36 39q4-4 9-1M55 38q5-3 9 1" {_BROW}/>',
    '<path d="M39 59h22q-1 11-11 11t-11-11z" fill="#7a2a28"/><path d="M41 60h18l-1 3.5H42z" fill="#fff"/>',
)
SLY = (f'<path d="M36 42h9M55 38q5-5 10 0" {_BROW}/>', f'<path d="M43 64q10 3 16-5" stroke="#8a3b36" {_LINE}/>')
SORE = (
    f'<path d="M35 42l10-4M55 38l10 4" {_BROW}/>',
    f'<path d="M42 67q8-8 16 0" stroke="#8a3b36" {_LINE}/><path d="M68 51q5 8 0 9q-5-1 0-9z" fill="#8fdcff"/>',
)
SHOCKED = (
    f'<path d="M35 38q5-6 10-2M55 36q5-4 10 2" {_BROW}/>',
    '<ellipse cx="50" cy="64" rx="5" ry="6" fill="#7a2a28"/>',
)
MOUTHS = (
    f'<path d="M43 62q7 6 14 0" stroke="#8a3b36" {_LINE}/>',
    f'<path d="M44 64q7 2 13-3" stroke="#8a3b36" {_LINE}/>',
    f'<path d="M45 64h10" stroke="#8a3b36" {_LINE}/>',
    '<path d="M42 61h16q-1 7-8 7t-8-7z" fill="#fff" stroke="#8a3b36" stroke-width="1.4" stroke-linejoin="round"/>',
)
