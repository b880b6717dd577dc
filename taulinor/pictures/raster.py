"""Drawings and picture files as pixels."""

import base64
import io
import json
import struct
import tempfile
import warnings
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import pillow_heif
import typst
from PIL import Image, PngImagePlugin, TiffImagePlugin, UnidentifiedImageError

from taulinor.errors import TaulinorError
from taulinor.files.text import cause
from taulinor.language import Message, tr
from taulinor.pictures.colours import in_eight_bits, in_srgb
from taulinor.pictures.framing import Box
from taulinor.pictures.naming import SUFFIXES
from taulinor.pictures.svg import drawable

MAX_PIXELS = 80_000_000
ORIENTATION = 0x0112  # its EXIF tag

pillow_heif.register_heif_opener()
# Painting programs keep their history, and printers' profiles, in more than Pillow's usual 1 MiB.
PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "TIFF", "HEIF")
_DAMAGED = Message("this is damaged or not a picture. Save it again as PNG or JPEG.")
_TOO_WORDY = Message("holds more than 64 MB of metadata. Export it again without that.")
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
# Each drawing on a page of its own, whose longer side has the pixels that are asked for.
_PAGES = b"""
#set page(width: auto, height: auto, margin: 0pt, fill: none)
#for (name, longest) in json(bytes(sys.inputs.data)) {
  page(context {
    let size = measure(image(name, format: "svg"))
    let factor = longest * 1pt / calc.max(size.width, size.height)
    image(name, format: "svg", width: size.width * factor, height: size.height * factor)
  })
}
"""


def compiler(folder: Path, source: Any, data: object, system_fonts: bool = False) -> typst.Compiler:
    """Typst, which can read nothing outside the folder, and takes users' text only as JSON."""
    inputs = {"data": json.dumps(data)}
    return typst.Compiler(
        source, root=folder, ignore_system_fonts=not system_fonts, sys_inputs=inputs
    )


def pngs_of(drawings: Sequence[tuple[bytes, int]], *, system_fonts: bool = False) -> list[bytes]:
    """Each SVG as a PNG, with so many pixels along its longer side."""
    pages = _typeset(drawings, "png", system_fonts)
    return pages if isinstance(pages, list) else [pages]


def pdf_of(svg: bytes) -> bytes:
    """An SVG as a PDF of one page, as long as A4 is."""
    return bytes(_typeset([(svg, 842)], "pdf", False))


def _typeset(drawings: Sequence[tuple[bytes, int]], kind: Any, system_fonts: bool) -> Any:
    try:
        with tempfile.TemporaryDirectory(prefix="taulinor-", ignore_cleanup_errors=True) as name:
            for number, (svg, _) in enumerate(drawings):
                Path(name, str(number)).write_bytes(svg)
            sizes = [(str(number), longest) for number, (_, longest) in enumerate(drawings)]
            press = compiler(Path(name), _PAGES, sizes, system_fonts)
            return press.compile(format=kind, ppi=72)
    except OSError as error:
        raise TaulinorError(
            tr("Pictures need room for temporary files ({cause}).", cause=cause(error))
        ) from None


def png_of(svg: str) -> bytes:
    """One drawing as a picture of 1,600 pixels."""
    return pngs_of([(svg.encode(), 1_600)])[0]


def decoded(content: bytes, longest: int, suffix: str = "") -> Image.Image:
    """A picture file the right way up, in sRGB, on white, and no larger than `longest`. The file's
    `suffix` serves to name a format that cannot be read."""
    with picture_in(content, longest, suffix) as image:
        return _on_white(upright(image, longest))


@contextmanager
def picture_in(content: bytes, svg_pixels: int, suffix: str = "") -> Iterator[Image.Image]:
    """A picture file, opened. Whatever is wrong with it, here or in the block, is put in words."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about size and odd camera data
            try:
                image = Image.open(io.BytesIO(content), formats=_FORMATS)
            except UnidentifiedImageError:
                image = Image.open(io.BytesIO(_drawn(content, svg_pixels, suffix)))
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            yield image
    except Image.DecompressionBombError:
        raise TaulinorError(
            tr(
                "is too large; the limit is {limit:g} million pixels.",
                limit=MAX_PIXELS / 1e6,
            )
        ) from None
    except (OSError, EOFError, RuntimeError, SyntaxError, ValueError, zlib.error) as error:
        raise TaulinorError(_TOO_WORDY if "MAX_TEXT" in str(error) else _DAMAGED) from None


def _drawn(content: bytes, longest: int, suffix: str) -> bytes:
    """An SVG as a PNG. Any other file is refused, by its format's name if that is known."""
    if not (name := _other_format(content)) and (svg := drawable(content)):
        try:
            return pngs_of([(svg, longest)], system_fonts=b"text" in svg)[0]
        except typst.TypstError:
            raise TaulinorError(
                tr("this SVG has no size, or a part that cannot be drawn. Save it as PNG.")
            ) from None
    if name or (content and suffix and suffix.lower() not in SUFFIXES):
        raise TaulinorError(
            tr(
                "{name} files cannot be used. Save it as PNG or JPEG.",
                name=name or suffix[1:].upper(),
            )
        )
    if content.startswith(tuple(TiffImagePlugin.PREFIXES)):
        raise TaulinorError(
            tr("this TIFF is of a rare kind, or cut short. Save it as PNG or JPEG.")
        )
    raise TaulinorError(_DAMAGED)


def _other_format(content: bytes) -> str | None:
    with suppress(Exception):  # each of Pillow's readers fails in its own way
        return Image.open(io.BytesIO(content)).format
    return "PDF" if content.startswith(b"%PDF") else None


def orientation(image: Image.Image) -> int:
    """The EXIF number that says how the camera was held. Odd camera data counts as upright."""
    with suppress(SyntaxError, ValueError, TypeError, struct.error):
        if (number := image.getexif().get(ORIENTATION)) in _TURNS:
            return int(number)
    return 1


def upright(image: Image.Image, longest: int) -> Image.Image:
    """An opened picture the right way up, in sRGB, and no larger than `longest`."""
    if image.format in ("JPEG", "MPO"):
        image.draft(None, (2 * longest, 2 * longest))
    image.load()  # which turns a TIFF, and finds EXIF data at the end of a PNG
    turn, profile = _TURNS.get(orientation(image)), image.info.get("icc_profile")
    image = in_eight_bits(image)
    image.thumbnail((longest, longest))
    image = in_srgb(image, profile)
    return image if turn is None else image.transpose(turn)


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode != "RGBA":
        return image
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")


def encoded(image: Image.Image, kind: str) -> bytes:
    """The content of a "PNG" or "JPEG" file."""
    file = io.BytesIO()
    (_on_white(image) if kind == "JPEG" else image).save(file, kind, quality=90)
    return file.getvalue()


def svg_image(image: Image.Image, box: Box) -> str:
    """An SVG element that fills a box."""
    data = base64.b64encode(encoded(image, "JPEG")).decode()
    return (
        '<image x="{:g}" y="{:g}" width="{:g}" height="{:g}" preserveAspectRatio="none" '.format(
            *box
        )
        + f'href="data:image/jpeg;base64,{data}"/>'
    )
