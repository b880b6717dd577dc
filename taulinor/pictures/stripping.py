"""A picture without what its file tells besides: where, when, by whom and with what it was made."""

import re

from PIL import Image

from taulinor.pictures.folder import MAX_PICTURE_BYTES
from taulinor.pictures.raster import ORIENTATION, encoded, orientation, picture_in, upright

_SEGMENT = re.compile(rb"\xff([^\x00\x01\xd0-\xd8\xff])")
_END, _SCAN = 0xD9, 0xDA
_PIXELS = {*range(0xC0, 0xD0), *range(0xDA, 0xE0)}  # frames, tables and scans


def stripped(content: bytes, svg_pixels: int) -> tuple[str, bytes]:
    """The suffix and content of a file that looks the same and has no metadata. A JPEG keeps its
    very pixels. All else is drawn anew, an SVG with `svg_pixels` along its longer side."""
    with picture_in(content, svg_pixels) as image:
        if image.format in ("JPEG", "MPO"):
            return ".jpg", _bare_jpeg(content, orientation(image))
        is_lossy = image.format == "HEIF" or (image.format == "WEBP" and b"VP8L" not in content)
        is_photo = is_lossy and not image.has_transparency_data  # as a PNG it would be huge
        pixels = upright(image, max(image.size))
    if not is_photo and len(png := encoded(pixels, "PNG")) <= MAX_PICTURE_BYTES:
        return ".png", png
    while len(jpeg := encoded(pixels, "JPEG")) > MAX_PICTURE_BYTES:
        pixels = pixels.reduce(2)
    return ".jpg", jpeg


def _bare_jpeg(content: bytes, turn: int) -> bytes:
    """Only the segments that say what the picture looks like, and nothing from past its end."""
    parts: list[bytes] = []
    place = 2
    while (found := _SEGMENT.search(content, place)) and (kind := found[1][0]) != _END:
        place = found.end() + int.from_bytes(content[found.end() : found.end() + 2])
        body = content[found.end() + 2 : place]
        if kind == 0xE0 and body.startswith(b"JFIF\0"):
            parts.insert(0, _segment(kind, body[:12] + b"\0\0"))  # without its thumbnail
        elif kind == 0xEE and body.startswith(b"Adobe"):  # says how the colours are stored
            parts.append(_segment(kind, body[:12]))
        elif kind in _PIXELS or (kind == 0xE2 and body.startswith(b"ICC_PROFILE\0")):
            parts.append(_segment(kind, body))
        if kind == _SCAN:
            after = _SEGMENT.search(content, place)
            parts.append(content[place : after.start() if after else None])
    if turn != 1:
        exif = Image.Exif()
        exif[ORIENTATION] = turn
        parts.insert(parts[0].startswith(b"\xff\xe0"), _segment(0xE1, exif.tobytes()))
    return b"".join([b"\xff\xd8", *parts, b"\xff\xd9"])


def _segment(kind: int, body: bytes) -> bytes:
    return bytes([0xFF, kind]) + (len(body) + 2).to_bytes(2) + body
