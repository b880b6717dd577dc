"""Picture files as cameras and painting programs save them."""

import base64
import io
import struct
from pathlib import Path

from PIL import Image, PngImagePlugin

import taulinor.pictures.raster  # noqa: F401 (lets Pillow save HEIC)

INPUTS = Path(__file__).parent / "inputs"
SECRET = b"Jana-at-home"
RED, BLUE = (255, 0, 0), (0, 0, 255)


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def plain(colour):
    return saved(Image.new("RGB", (8, 8), colour))


def svg(inside):
    start = '<svg xmlns="http://www.w3.org/2000/svg" width="64" height="32">'
    return f"{start}{inside}</svg>".encode()


def near(colour, wanted, most=10):
    return max(abs(a - b) for a, b in zip(colour, wanted, strict=True)) <= most


def flag():
    """Red in its top left quarter, and else blue."""
    image = Image.new("RGB", (64, 32), BLUE)
    image.paste(RED, (0, 0, 32, 16))
    return image


def telling(kind, turn=1, **options):
    """The flag, with SECRET wherever the format has room for it."""
    if kind == "SVG":
        photo, word = base64.b64encode(telling("JPEG")).decode(), SECRET.decode()
        return svg(
            f'<!-- {word} --><metadata>{word}</metadata><title>{word}</title><g id="{word}"/>'
            f'<image width="64" height="32" href="data:image/jpeg;base64,{photo}"/>'
        )
    exif, text = Image.Exif(), PngImagePlugin.PngInfo()
    exif[0x0112], exif[0x013B] = turn, SECRET.decode()
    exif.get_ifd(0x8825).update({1: "N", 2: (50.0, 5.0, 15.0), 18: SECRET.decode()})
    text.add_text("Author", SECRET.decode())
    text.add_text("Place", SECRET.decode(), zip=True)
    options |= {"exif": exif.tobytes(), "xmp": SECRET, "comment": SECRET, "pnginfo": text}
    content = saved(flag(), kind, **options)
    if kind == "JPEG":  # IPTC, and a comment between the last scan and the end
        iptc = b"\xff\xed" + struct.pack(">H", 16 + len(SECRET)) + b"Photoshop 3.0\0" + SECRET
        comment = b"\xff\xfe" + struct.pack(">H", 2 + len(SECRET)) + SECRET
        content = content[:2] + iptc + content[2:-2] + comment + content[-2:]
    return content if kind == "HEIF" else content + SECRET


def _fixed(*numbers):
    return b"".join(struct.pack(">i", round(number * 65_536)) for number in numbers)


def _profile(kind, tags):
    white = _fixed(0.9642, 1, 0.8249)
    tags = {b"wtpt": b"XYZ \0\0\0\0" + white, **tags}
    start, table, data = 132 + 12 * len(tags), b"", b""
    for name, body in tags.items():
        table, data = table + name + struct.pack(">II", start + len(data), len(body)), data + body
    head = struct.pack(">II", start + len(data), 0) + b"\2\x10\0\0" + kind + bytes(12) + b"acsp"
    return (head.ljust(68, b"\0") + white).ljust(128, b"\0") + len(tags).to_bytes(4) + table + data


def adobe_rgb():
    """From the primaries and gamma in Adobe's specification. Its (219, 0, 0) is sRGB's red."""
    primaries = {
        b"rXYZ": (0.60974, 0.31111, 0.01947),
        b"gXYZ": (0.20528, 0.62567, 0.06087),
        b"bXYZ": (0.14919, 0.06322, 0.74457),
    }
    tags = {name: b"XYZ \0\0\0\0" + _fixed(*xyz) for name, xyz in primaries.items()}
    tags |= dict.fromkeys((b"rTRC", b"gTRC", b"bTRC"), b"curv\0\0\0\0\0\0\0\1\2\x33\0\0")
    return _profile(b"mntrRGB XYZ ", tags)


def grey_press():
    """A CMYK profile in which full cyan prints as L* = 50, which is sRGB's (119, 119, 119)."""
    ramp, corners = bytes(range(256)), b"\xff\x80\x80\0\x80\x80" * 4 + b"\x80\x80\x80\0\x80\x80" * 4
    table = b"mft1\0\0\0\0\4\3\2\0" + _fixed(1, 0, 0, 0, 1, 0, 0, 0, 1)
    return _profile(b"prtrCMYKLab ", {b"A2B0": table + 4 * ramp + corners + 3 * ramp})
