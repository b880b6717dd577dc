"""Any picture's pixels as the 8-bit sRGB that screens and the kit expect."""

import io
from contextlib import suppress

import numpy as np
from PIL import Image, ImageCms


def in_eight_bits(image: Image.Image) -> Image.Image:
    """The picture in a mode that can be shrunk smoothly. Pillow would clip deep greys, and shrink
    1-bit and palette pictures by dropping pixels."""
    if image.mode == "F" or image.mode.startswith("I"):
        values = np.asarray(image)
        white = next((top for top in (1, 255) if image.mode == "F" and values.max() <= top), 65_535)
        grey = Image.fromarray((values.clip(0, white) * np.float32(255 / white) + 0.5).astype("u1"))
        if "transparency" in image.info:
            grey.putalpha(Image.fromarray(values != image.info["transparency"]))
        return grey
    if image.mode in ("CMYK", "LAB"):
        return image
    mode = "L" if image.mode in ("1", "L", "LA") else "RGB"
    mode += "A" * image.has_transparency_data
    return image if image.mode == mode else image.convert(mode)


def in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """The colours that the picture's ICC profile means, as RGB or RGBA."""
    colours = image.convert(image.mode[:-1]) if image.mode in ("LA", "RGBA") else image
    if profile:
        with suppress(ImageCms.PyCMSError):  # viewers pass over a profile that does not fit, too
            srgb = ImageCms.createProfile("sRGB")
            colours = (
                ImageCms.profileToProfile(colours, io.BytesIO(profile), srgb, outputMode="RGB")
                or colours
            )
    colours = colours.convert("RGB")
    if image.mode in ("LA", "RGBA"):
        colours.putalpha(image.getchannel("A"))
    colours.info = {}  # Pillow would save some of it, such as a comment, in every copy
    return colours
