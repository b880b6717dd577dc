"""Pictures as people really save them: what is drawn, what is refused, and what is let out."""

import base64
import contextlib
import gzip
import io
import re
import zipfile

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from PIL import Image, ImageOps, PngImagePlugin
from pypdf import PdfReader

import taulinor
from taulinor import TaulinorError
from taulinor.cli import main
from taulinor.pictures.folder import keep_picture
from taulinor.pictures.raster import decoded
from taulinor.pictures.stripping import stripped
from taulinor.widgets import Editor

from .driving import SEATS
from .pictures import (
    BLUE,
    INPUTS,
    RED,
    SECRET,
    adobe_rgb,
    flag,
    grey_press,
    near,
    saved,
    svg,
    telling,
)

KINDS = ["JPEG", "PNG", "WEBP", "GIF", "TIFF", "HEIF", "SVG"]


def given_file(name):
    return (INPUTS / name).read_bytes()


def drawn_and_sent(content, longest=64):
    return [decoded(each, longest) for each in (content, stripped(content, longest)[1])]


def test_sixteen_bit_greys_stay_grey():
    for image in drawn_and_sent(given_file("grey16.png"), 650):
        assert image.convert("L").getextrema() == (round(4_000 / 257), round(60_000 / 257))


def test_a_heic_is_drawn():
    for image in drawn_and_sent(given_file("other-format.heic"), 260):
        assert image.size == (260, 152) and near(image.getpixel((3, 3)), (30, 60, 200))


def filled(mode, colour, kind, **options):
    return saved(Image.new(mode, (16, 16), colour), kind, **options)


GREY = (119, 119, 119)
COLOURS = {
    "Display P3": (given_file("profile.png"), (30, 160, 60)),
    **{
        f"Adobe RGB {kind}": (filled("RGB", (219, 0, 0), kind, icc_profile=adobe_rgb()), RED)
        for kind in ("JPEG", "PNG", "WEBP", "TIFF", "HEIF")
    },
    "with alpha": (
        filled("RGBA", (219, 0, 0, 128), "PNG", icc_profile=adobe_rgb()),
        (255, 127, 127),
    ),
    "palette": (
        saved(Image.new("RGB", (9, 9), (219, 0, 0)).quantize(), icc_profile=adobe_rgb()),
        RED,
    ),
    "CMYK JPEG": (filled("CMYK", (255, 0, 0, 0), "JPEG", icc_profile=grey_press()), GREY),
    "CMYK TIFF": (filled("CMYK", (255, 0, 0, 0), "TIFF", icc_profile=grey_press()), GREY),
    "CMYK alone": (filled("CMYK", (255, 0, 0, 0), "JPEG"), (0, 255, 255)),
    "Lab": (filled("LAB", (128, 128, 128), "TIFF"), GREY),
    "broken profile": (filled("RGB", BLUE, "PNG", icc_profile=b"none"), BLUE),
    "2 MB profile": (
        filled("RGB", (219, 0, 0), "PNG", icc_profile=adobe_rgb() + bytes(2**21)),
        RED,
    ),
    "broken EXIF": (filled("RGB", BLUE, "PNG", exif=b"Exif\0\0nonsense"), BLUE),
    "16-bit TIFF": (filled("I;16B", 119 * 257, "TIFF"), GREY),
    "16-bit, clear": (filled("I;16", 9, "PNG", transparency=9), (255, 255, 255)),
    "float TIFF": (filled("F", 119 / 255, "TIFF"), GREY),
    "SVG in Latin-1": (given_file("svg-encoding.svg"), (255, 238, 153)),
    "SVG in UTF-16": (svg('<path d="M0 0h64v32H0z" fill="red"/>').decode().encode("utf-16"), RED),
    "SVG, zipped": (gzip.compress(svg('<path d="M0 0h64v32H0z" fill="red"/>')), RED),
}


@pytest.mark.parametrize("name", COLOURS)
def test_colours_are_those_that_the_file_means(name):
    content, colour = COLOURS[name]
    for image in drawn_and_sent(content):
        assert near(image.getpixel((2, 2)), colour)


@pytest.mark.parametrize("mode", ["1", "P"])
def test_a_scans_thin_lines_survive_shrinking(mode):
    scan = np.full((800, 800), 255, "u1")
    scan[:, 1::8] = 0
    image = decoded(saved(Image.fromarray(scan).convert(mode)), 100)
    assert near(image.getpixel((50, 50)), [255 * 7 // 8] * 3, 3)


def test_a_png_may_carry_a_long_history(monkeypatch):
    text = PngImagePlugin.PngInfo()
    text.add_itxt("XML:com.adobe.xmp", "edit " * 600_000, zip=True)
    assert decoded(saved(flag(), pnginfo=text), 64).getpixel((0, 0)) == RED
    monkeypatch.setattr(PngImagePlugin, "MAX_TEXT_MEMORY", 1_000)
    with pytest.raises(TaulinorError, match="MB of metadata"):
        decoded(saved(flag(), pnginfo=text), 64)


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.svg", given_file("svg-encoding.svg").partition(b"?>")[2], "encoding cannot be"),
        ("a.bmp", saved(flag(), "BMP"), "BMP files cannot be used"),
        ("a.png", saved(flag(), "TGA"), "TGA files cannot be used"),
        ("a.png", saved(flag(), "PDF"), "PDF files cannot be used"),
        ("a.xcf", b"gimp xcf v011\0", "XCF files cannot be used"),
        ("a.svg", given_file("svg-link.svg"), 'links to another file, "sketch.png"'),
        ("a.svg", given_file("svg-words.svg"), "text into paths"),
        ("a.svg", svg('<text y="9" font-family="Elvish Hand">A</text>'), "Elvish Hand.*into paths"),
        ("a.svg", svg("<style>*{font:9px Runes}</style><text>A</text>"), "Runes.*into paths"),
        ("a.svg", b'<?xml version="1.0" encoding="shift_jis"?>' + svg(""), "encoding cannot be"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_sound_file_that_cannot_be_drawn_is_not_called_damaged(name, content, words, tmp_path):
    with pytest.raises(TaulinorError, match=f"{name}: .*{words}") as refusal:
        keep_picture(taulinor.load_rules(), tmp_path, "tau-macil", name, content)
    assert "damaged" not in str(refusal.value)


@pytest.mark.parametrize(
    "text",
    [
        '<text y="20" font-family="DejaVu Sans Mono">{}</text>',
        "<g style=\"font-family:'Elvish Hand',monospace\"><text y='20'>{}</text></g>",
    ],
)
def test_svg_text_is_drawn_in_its_own_font(text):
    def width(letters):
        return ImageOps.invert(decoded(svg(text.format(letters)), 256)).getbbox()[2]

    assert width("iiii|") == width("mmmm|") > 100


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.sampled_from(KINDS), st.integers(0, 900), st.binary(max_size=3), st.booleans())
def test_a_spoilt_file_is_drawn_or_refused_in_words(kind, place, noise, is_cut):
    content = telling(kind)
    place %= len(content)
    spoilt = content[:place] + noise + (b"" if is_cut else content[place + len(noise) :])
    with contextlib.suppress(TaulinorError):
        assert max(decoded(spoilt, 32).size) <= 32
        assert stripped(spoilt, 32)[0] in (".png", ".jpg")


def assert_bare(content):
    image = Image.open(io.BytesIO(content))
    image.load()
    assert SECRET not in content and SECRET.decode() not in str(image.info)
    assert set(image.getexif()) <= {0x0112}


@pytest.mark.parametrize("kind", KINDS)
def test_a_stripped_picture_tells_nothing_and_looks_the_same(kind):
    assert SECRET in telling(kind)
    _, bare = stripped(telling(kind), 64)
    assert_bare(bare)
    assert near(decoded(bare, 64).getpixel((8, 4)), RED)
    assert stripped(bare, 64)[1] == bare


# Where the stored picture's top left corner is shown, by EXIF's definition of each number.
CORNERS = {1: (0, 0), 2: (1, 0), 3: (1, 1), 4: (0, 1), 5: (0, 0), 6: (1, 0), 7: (1, 1), 8: (0, 1)}


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "HEIF"])
def test_a_photo_stays_the_right_way_up(kind):
    for turn, (right, low) in CORNERS.items():
        for image in drawn_and_sent(telling(kind, turn)):
            assert image.size == ((32, 64) if turn > 4 else (64, 32))
            assert near(image.getpixel((-3 if right else 2, -3 if low else 2)), RED)


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_blocks": 1}])
def test_a_jpeg_keeps_its_very_pixels_and_loses_a_second_picture(options):
    photo = telling("JPEG", **options) + telling("JPEG")
    before, after = drawn_and_sent(photo)
    assert before.tobytes() == after.tobytes()
    assert_bare(stripped(photo, 64)[1])


def rasters_in(page):
    for kind, data in re.findall(r"data:image/(\w+)[^,]*,([\w+/=]+)", page):
        content = base64.b64decode(data)
        yield from rasters_in(content.decode()) if kind == "svg" else [content]


@pytest.mark.slow
def test_nothing_that_is_printed_exported_or_shown_has_a_pictures_metadata(tmp_path):
    board, rules = taulinor.Board.from_map("NW P SE"), taulinor.load_rules()
    rules = rules.changed(cards={card: {"copies": 1} for card in rules.cards})
    for subject, kind in {"board": "JPEG", "tau-macil": "JPEG", "tau-turma": "SVG"}.items():
        keep_picture(rules, tmp_path, subject, f"a.{kind}", telling(kind))
    art = {"pictures": tmp_path / "pictures"}
    taulinor.print_kit(board, tmp_path / "kit.pdf", rules, **art)
    taulinor.sell_sheet(board, tmp_path / "sell.pdf", rules, **art)
    game = taulinor.Game("duel", rules, SEATS, seed=1).save(tmp_path / "a.game")
    page = tmp_path / "a.html"
    assert main(["replay", str(game), "--html", str(page), "--pictures", str(art["pictures"])]) == 0
    with zipfile.ZipFile(taulinor.export_pictures(board, tmp_path / "a.zip", rules, **art)) as zip_:
        found = [[zip_.read(name) for name in ("board.png", "tauredar-faces.png")]]
    for pdf in ("kit.pdf", "sell.pdf"):
        assert SECRET not in (tmp_path / pdf).read_bytes()
        found += [[each.data for page in PdfReader(tmp_path / pdf).pages for each in page.images]]
    still = str(Editor(board, folder=tmp_path)._still_content())
    found += [list(rasters_in(text)) for text in (page.read_text("utf-8"), still)]
    for rasters in found:
        assert rasters
        for content in rasters:
            assert_bare(content)
