"""Drawings and picture files as pixels."""

import base64
import io
import json
import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import typst
from PIL import Image, ImageOps, UnidentifiedImageError

from taulinor.errors import TaulinorError
from taulinor.files.text import cause
from taulinor.pictures.framing import Box

MAX_PIXELS = 80_000_000

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_DAMAGED = "this is damaged or not a picture. Save it again as PNG or JPEG."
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


def compiler(folder: Path, source: Any, data: object) -> typst.Compiler:
    """Typst, which can read nothing outside the folder, and takes users' text only as JSON."""
    inputs = {"data": json.dumps(data)}
    return typst.Compiler(source, root=folder, ignore_system_fonts=True, sys_inputs=inputs)


def pngs_of(drawings: Sequence[tuple[bytes, int]]) -> list[bytes]:
    """Each SVG as a PNG, with so many pixels along its longer side."""
    try:
        with tempfile.TemporaryDirectory(prefix="taulinor-", ignore_cleanup_errors=True) as name:
            for number, (svg, _) in enumerate(drawings):
                Path(name, str(number)).write_bytes(svg)
            sizes = [(str(number), longest) for number, (_, longest) in enumerate(drawings)]
            pages: Any = compiler(Path(name), _PAGES, sizes).compile(format="png", ppi=72)
    except OSError as error:
        raise TaulinorError(f"Pictures need room for temporary files ({cause(error)}).") from None
    return pages if isinstance(pages, list) else [pages]


def png_of(svg: str) -> bytes:
    """One drawing as a picture of 1,600 pixels."""
    return pngs_of([(svg.encode(), 1_600)])[0]


def decoded(content: bytes, longest: int) -> Image.Image:
    """A picture file the right way up, on white, and no larger than `longest`."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about size and odd camera data
            try:
                image: Image.Image = Image.open(io.BytesIO(content), formats=_FORMATS)
            except UnidentifiedImageError:
                image = Image.open(io.BytesIO(pngs_of([(content, longest)])[0]))
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            image.thumbnail((longest, longest))
            image = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise TaulinorError(
            f"is too large; the limit is {MAX_PIXELS / 1e6:g} million pixels."
        ) from None
    except (OSError, RuntimeError, SyntaxError, ValueError):
        raise TaulinorError(_DAMAGED) from None
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")


def encoded(image: Image.Image, kind: str) -> bytes:
    """The content of a "PNG" or "JPEG" file."""
    file = io.BytesIO()
    image.save(file, kind, quality=90)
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
