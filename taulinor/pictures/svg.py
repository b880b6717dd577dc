"""Checking a designer's SVG for what would silently go missing when it is drawn."""

import re
import zlib
from functools import cache
from xml.etree import ElementTree

import typst

from taulinor.errors import TaulinorError, quoted
from taulinor.language import Message, tr

_MAX_UNPACKED = 100_000_000
_SVG = "{http://www.w3.org/2000/svg}"
_TO_PATHS = Message("Turn the text into paths (outlines), or save the picture as PNG.")
_ENCODING = Message("this SVG's encoding cannot be read. Save it again in UTF-8, or as PNG.")
_FAMILY = re.compile(r"(font-family\s*:)([^;}]+)")
_SHORTHAND = re.compile(r"(\bfont\s*:[^;}]*?\d(?:px|pt|em|mm|%)(?:/\S+)?\s)([^;}]+)")
_GENERIC = {
    "serif": ("Times New Roman", "Libertinus Serif"),
    "sans-serif": ("Arial", "Helvetica", "Liberation Sans", "DejaVu Sans"),
    "monospace": ("Courier New", "DejaVu Sans Mono"),
}
# Fonts whose letters have the same widths, which Linux has in their place.
_TWINS = {
    "arial": ("Helvetica", "Liberation Sans"),
    "helvetica": ("Arial", "Liberation Sans"),
    "times new roman": ("Liberation Serif",),
    "courier new": ("Liberation Mono",),
}


def drawable(content: bytes) -> bytes | None:
    """The SVG in UTF-8, with its text set in this computer's fonts; None if it is no SVG."""
    if content.startswith(b"\x1f\x8b"):
        content = zlib.decompressobj(31).decompress(content, _MAX_UNPACKED)
    if b"svg" not in content.replace(b"\0", b""):
        return None
    try:
        root = ElementTree.fromstring(content.lstrip())
    except ElementTree.ParseError as error:
        if not content.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<"):
            return None
        damaged = tr(
            "this SVG is damaged at line {position}. Save it again, or as PNG.",
            position=error.position[0],
        )
        is_utf_8 = "\ufffd" not in content.decode(errors="replace")
        raise TaulinorError(damaged if is_utf_8 else _ENCODING) from None
    except (LookupError, ValueError):
        raise TaulinorError(_ENCODING) from None
    if _name(root) != "svg":
        return None
    _check_parts(root)
    if any(_name(each) == "text" and _has_words(each) for each in root.iter()):
        _choose_fonts(root)
    return bytes(ElementTree.tostring(root, "utf-8"))


def _name(element: ElementTree.Element) -> str:
    return element.tag.removeprefix(_SVG)


def _has_words(element: ElementTree.Element) -> bool:
    return bool("".join(element.itertext()).strip())


def _check_parts(parent: ElementTree.Element) -> None:
    for part in parent:
        # A switch has something else to show in place of what cannot be drawn.
        if _name(part) in ("flowRoot", "foreignObject") and _name(parent) != "switch":
            if _has_words(part):
                raise TaulinorError(
                    tr(
                        "this SVG has flowed text, which cannot be drawn. {to_paths}",
                        to_paths=_TO_PATHS,
                    )
                )
        elif _name(part) in ("image", "feImage", "use"):
            for key, link in part.items():
                if key.endswith("href") and not re.match(r"\s*(#|data:|$)", link):
                    raise TaulinorError(
                        tr(
                            "this SVG links to another file, {link}. Embed that in it, or save "
                            "the picture as PNG.",
                            link=quoted(link),
                        )
                    )
        _check_parts(part)


def _choose_fonts(root: ElementTree.Element) -> None:
    def in_style(style: str) -> str:
        for pattern in (_FAMILY, _SHORTHAND):
            style = pattern.sub(lambda found: f"{found[1]}'{_installed(found[2])}'", style)
        return style

    for element in root.iter():
        if _name(element) == "style":
            element.text = in_style(element.text or "")
        elif _has_words(element):
            if element.get("font-family", "inherit") != "inherit":
                element.set("font-family", f"'{_installed(element.attrib['font-family'])}'")
            element.set("style", in_style(element.get("style", "")))


def _installed(families: str) -> str:
    """The first font of a CSS list that this computer has."""
    names = [name.strip(" \t\n'\"") for name in families.split(",")]
    for name in map(str.lower, names):
        for font in (name, *_GENERIC.get(name, ()), *_TWINS.get(name, ())):
            if font.lower() in _fonts():
                return _fonts()[font.lower()]
    raise TaulinorError(
        tr(
            "this SVG has text in the font {names}, which this computer lacks. {to_paths}",
            names=quoted(names[0]),
            to_paths=_TO_PATHS,
        )
    )


@cache
def _fonts() -> dict[str, str]:
    return {family.lower(): family for family in typst.Fonts().families()}
