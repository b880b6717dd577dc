"""Serif lettering in SVG, fitted to a box. SVG cannot wrap or measure, so widths are estimated."""

import unicodedata
from collections.abc import Sequence
from html import escape

from taulinor.draw import art

SERIF = "'Libertinus Serif','Times New Roman','Liberation Serif',Times,serif"
LEADING = 1.16

# In ems, and no less than in the bold of any font in SERIF.
_WIDTHS = {
    letter: width
    for letters, width in (
        (" \xa0.,:'’", 0.27),
        ("fijlt!;()[]|/-I", 0.39),
        ("aceszrJ", 0.5),
        ("bdgkopqvxy0123456789*+?S", 0.57),
        ("hnuEFLPTZ", 0.66),
        ("ABCDGHKNOQRUVXYw", 0.82),
        ("m", 0.91),
    )
    for letter in letters
}
_WIDEST = 1.06

Word = tuple[str, bool]  # and whether it is bold


def ems(words: str) -> float:
    """How wide the words are at size 1, at most."""
    letters = unicodedata.normalize("NFD", words)
    return sum(_WIDTHS.get(x, _WIDEST) for x in letters if not unicodedata.combining(x))


def fitted_line(
    x: float, y: float, words: str, size: float, width: float, colour: str = art.INK
) -> str:
    """One bold line around its centre, as small as it must be."""
    size = min(size, width / max(ems(words), 1))
    return art.text(x, y + 0.32 * size, words, size, colour, bold=True)


def fitted_block(
    paragraphs: Sequence[tuple[str, str]],
    box: tuple[float, float, float, float],
    size: float,
    colour: str = art.INK,
) -> str:
    """Paragraphs, each a bold lead and plain words, centred in a box (left, top, width, height)
    at the largest size up to `size` that holds them all."""
    left, top, width, height = box
    size = fitted_size(paragraphs, box, size)
    wrapped, needed = _laid_out(paragraphs, width, size)
    markup, y = "", top + (height - needed) / 2 + 0.88 * size
    for lines in wrapped:
        for line in lines:
            bold = " ".join(word for word, is_bold in line if is_bold)
            plain = " ".join(word for word, is_bold in line if not is_bold)
            markup += (
                f'<text x="{left + width / 2:.1f}" y="{y:.1f}" font-size="{size:.1f}" '
                f'fill="{colour}" text-anchor="middle"><tspan font-weight="700">{escape(bold)}'
                f"</tspan>{' ' if bold and plain else ''}{escape(plain)}</text>"
            )
            y += LEADING * size
        y += 0.25 * size
    return markup


def fitted_size(
    paragraphs: Sequence[tuple[str, str]], box: tuple[float, float, float, float], size: float
) -> float:
    """The size that `fitted_block` gives them."""
    while _laid_out(paragraphs, box[2], size)[1] > box[3]:
        size *= 0.95
    return size


def lines_of(words: str, width: float) -> list[str]:
    """Plain words, wrapped to so many ems."""
    return [" ".join(word for word, _ in line) for line in _wrapped("", words, width)]


def _laid_out(
    paragraphs: Sequence[tuple[str, str]], width: float, size: float
) -> tuple[list[list[list[Word]]], float]:
    """Each paragraph's lines, and the height of all."""
    wrapped = [_wrapped(lead, rest, width / size) for lead, rest in paragraphs]
    return wrapped, size * sum(LEADING * len(lines) + 0.25 for lines in wrapped) - 0.25 * size


def _wrapped(lead: str, rest: str, width: float) -> list[list[Word]]:
    lines: list[list[Word]] = []
    room = 0.0
    for words, bold in ((lead, True), (rest, False)):
        for word in filter(None, words.split(" ")):
            for piece in _pieces(word, width):
                if ems(piece) > room:
                    lines.append([])
                    room = width
                lines[-1].append((piece, bold))
                room -= ems(piece + " ")
    return lines


def _pieces(word: str, width: float) -> list[str]:
    """A word, broken only if it is longer than a line."""
    pieces, used = [""], 0.0
    for letter in word:
        if used + ems(letter) > width and pieces[-1]:
            pieces, used = [*pieces, ""], 0.0
        pieces[-1] += letter
        used += ems(letter)
    return pieces
