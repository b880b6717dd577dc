"""The small drawings on fields, each about 40 units across and centred on the origin.

Every one has its own outline, so a board can be read without colour.
"""

from html import escape

INK = "#33291f"
PAPER = "#fbf7ec"
FAINT_INK = "#6b6051"
FONT = "'Segoe UI','Helvetica Neue',Arial,'DejaVu Sans',sans-serif"

CORNER_COLOURS = {"NW": "#0b7f82", "NE": "#c2600a", "SE": "#ad3f83", "SW": "#4a5fc4"}

_OUTLINE = f'stroke="{INK}" stroke-width="1.3" stroke-linejoin="round"'
_TREE = (
    '<g transform="translate({x} {y}) scale({size})"><path d="M-1.6 8h3.2v6h-3.2z" fill="#6b4a2b"/>'
    '<path d="M0-14 6-5H3.5L8 2H5L10 9H-10L-5 2H-8L-3.5-5H-6z" fill="{green}"/></g>'
)

SYMBOLS = {
    "forest": f"<g {_OUTLINE}>"
    + _TREE.format(x=-10, y=-3, size=0.85, green="#5c9a55")
    + _TREE.format(x=10, y=-2, size=0.9, green="#4d8c4c")
    + _TREE.format(x=0, y=1, size=1.08, green="#2f7040")
    + "</g>",
    "mountain": f'<g {_OUTLINE}><path d="M0 12 10-7 20 12z" fill="#8f8b8b"/>'
    '<path d="M-20 12-4-16 12 12z" fill="#a5a1a0"/>'
    '<path d="M-4-16 12 12H1L-2 3 0-3z" fill="#777376" stroke="none"/>'
    '<path d="M-4-16 2-5.5-1.5-7-4.5-3.5-7-7.5-10-5.5z" fill="#fff" stroke-width=".8"/>'
    '<path d="M-20 12-4-16 12 12z" fill="none"/></g>',
    "water": '<path d="M-17-6q4-5 8 0t8 0 8 0M-9 3q4-5 8 0t8 0 8 0M-15 12q4-5 8 0t8 0" fill="none" '
    'stroke="#2f6f9f" stroke-width="2" stroke-linecap="round"/>',
    "house": f'<g {_OUTLINE}><path d="M6-13h4.5v9H6z" fill="#8a7565"/>'
    '<path d="M-12-2h24v15h-24z" fill="#fffaf0"/><path d="M-16-1 0-16 16-1z" fill="#b9482f"/>'
    '<path d="M-7 13V6a3 3 0 0 1 6 0v7z" fill="#6b4a2b"/>'
    '<path d="M3 3h5.5v5H3z" fill="#a9d3ec" stroke-width="1"/></g>',
    "power": f'<circle r="15" fill="#4b2e83" {_OUTLINE}/>'
    '<circle r="12.4" fill="none" stroke="#c9b4f2" stroke-width=".9"/>'
    '<path d="M0-8 2-2 8 0 2 2 0 8-2 2-8 0-2-2z" fill="#c9b4f2" transform="rotate(45)"/>'
    '<path d="M0-12 2.6-2.6 12 0 2.6 2.6 0 12-2.6 2.6-12 0-2.6-2.6z" fill="#fff"/>',
    "coin": f'<circle cy="1.8" r="13.5" fill="#b8860b" {_OUTLINE}/>'
    f'<circle r="13.5" fill="#f7cb45" {_OUTLINE}/>'
    '<circle r="10.6" fill="none" stroke="#c9981a" stroke-width="1"/>',
}

DEFINITIONS = "".join(f'<g id="taulinor-{name}">{art}</g>' for name, art in SYMBOLS.items())


def symbol(name: str) -> str:
    """One of SYMBOLS, in a picture that carries DEFINITIONS."""
    return f'<use href="#taulinor-{name}"/>'


def coin(gold: int) -> str:
    """A coin that shows its value."""
    return symbol("coin") + text(0, 6.2, gold, 17.5, bold=True)


def text(
    x: float,
    y: float,
    words: object,
    size: float,
    colour: str = INK,
    *,
    bold: bool = False,
    anchor: str = "middle",
) -> str:
    """A line of text. Whatever a user wrote stays text."""
    weight = ' font-weight="700"' if bold else ""
    return (
        f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size:.1f}" fill="{colour}" '
        f'text-anchor="{anchor}"{weight}>{escape(str(words))}</text>'
    )


def placed(markup: str, x: float, y: float, scale: float = 1.0) -> str:
    """A drawing moved and resized."""
    return f'<g transform="translate({x:.1f} {y:.1f}) scale({scale:.3g})">{markup}</g>'


def mixed(colour: str, other: str, share: float) -> str:
    """A #rrggbb colour with a share of another stirred in."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def readable_on(colour: str) -> str:
    """Ink or white, whichever shows better on a colour."""
    red, green, blue = bytes.fromhex(colour[1:])
    return INK if 0.299 * red + 0.587 * green + 0.114 * blue > 150 else "#ffffff"
