"""The part of a picture that shows on a card or under the board, as an element of an SVG."""

import math
from functools import lru_cache

from PIL import Image

from taulinor.errors import located
from taulinor.pictures.folder import Artwork
from taulinor.pictures.framing import Box, Framing
from taulinor.pictures.raster import decoded, svg_image

CARD_PIXELS, BOARD_PIXELS = 2_000, 5_000  # kept of a picture's longer side


@lru_cache(maxsize=4)
def _image(artwork: Artwork, longest: int) -> Image.Image:
    with located(artwork.label):
        return decoded(artwork.read(), longest, artwork.path.suffix)


def _pixels_of(artwork: Artwork, longest: int) -> Image.Image:
    return _image(artwork._replace(framing=Framing()), longest)  # read once, however it is framed


@lru_cache(maxsize=128)
def card_crop(artwork: Artwork, box: Box, sharpness: float) -> str:
    """It covers the box, with at most `sharpness` pixels to a unit."""
    image, framing = _pixels_of(artwork, CARD_PIXELS), artwork.framing
    scale = min(image.width / box[2], image.height / box[3]) * 100 / max(framing.zoom, 100)
    width, height = min(box[2] * scale, image.width), min(box[3] * scale, image.height)
    left = (image.width - width) * framing.across / 100
    top = (image.height - height) * framing.down / 100
    size = [max(round(side * min(scale, sharpness)), 8) for side in box[2:]]
    crop = left, top, min(left + width, image.width), min(top + height, image.height)
    return svg_image(image.resize(size, Image.Resampling.LANCZOS, crop), box)


@lru_cache(maxsize=4)
def board_crop(artwork: Artwork, board: Box, field: float, box: Box, pixels: int) -> str:
    """What lies in the box, with so many pixels along its longer side. Unframed, the picture just
    covers the `board`. `field` is a field's width."""
    image, framing = _pixels_of(artwork, BOARD_PIXELS), artwork.framing
    density = min(image.width / board[2], image.height / board[3]) * 100 / framing.zoom
    unit = max(box[2:]) / pixels
    if (surplus := int(density * unit)) > 1:  # turning alone would leave it jagged
        image, density = image.reduce(surplus), density / surplus
    x = box[0] - board[0] - board[2] / 2 - framing.right * field / 10
    y = box[1] - board[1] - board[3] / 2 - framing.lower * field / 10
    angle = math.radians(framing.turn / 10)
    cos, sin = density * math.cos(angle), density * math.sin(angle)
    to_source = (
        *(cos * unit, sin * unit, cos * x + sin * y + image.width / 2),
        *(-sin * unit, cos * unit, cos * y - sin * x + image.height / 2),
    )
    width, height = (max(round(side / unit), 1) for side in box[2:])
    shown = image.transform(
        (width, height),
        Image.Transform.AFFINE,
        to_source,
        Image.Resampling.BILINEAR,
        fillcolor="white",
    )
    return svg_image(shown, box)
