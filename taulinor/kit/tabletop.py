"""Pictures for virtual tabletops: the board, each deck's faces and back, and the tokens. Beside
them, each card alone, as print-on-demand shops ask."""

import io
import math
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
from PIL import Image

from taulinor.board.model import Board, load_board
from taulinor.draw.card import HEIGHT, WIDTH, card_back_svg, sheet
from taulinor.files.archive import zipped
from taulinor.files.arguments import public
from taulinor.files.text import PathLike, require_free, require_suffix, write_file
from taulinor.kit.order import Order
from taulinor.kit.sheets import icon
from taulinor.kit.tokens import tokens_of
from taulinor.kit.true_board import TrueBoard
from taulinor.language import current_language, speaking, tr
from taulinor.pictures.folder import PictureSource, find_pictures
from taulinor.pictures.raster import encoded, pngs_of
from taulinor.play.notes import notes_on
from taulinor.rules.file import load_rules
from taulinor.rules.model import RuleSet

NOTE = "README.txt"
_COLUMNS, _ROWS, _PIXELS = 10, 7, 4_096  # the most that tabletops take
_BOARD_PIXELS, _TOKEN_PIXELS = 3_000, 256
_SHOP_DPI, _SHOP_BLEED = 300, 3  # mm
_SHOP_PIXELS = _SHOP_DPI / 254  # to a tenth of a millimetre


@public
def export_pictures(
    board: Board | PathLike,
    out: PathLike,
    rules: RuleSet | PathLike = "standard",
    *,
    lang: str | None = None,
    pictures: PictureSource = None,
    overwrite: bool = False,
) -> Path:
    """Save a zip file of PNGs for a virtual tabletop. The arguments are those of `print_kit`."""
    board, rules = load_board(board), load_rules(rules)
    order = Order(
        board, rules, lang or current_language(), pictures=find_pictures(rules, pictures, board)
    )
    require_suffix(out, ".zip", tr("the pictures come in a zip file"))
    require_free(out, overwrite)
    return write_file(out, tabletop_zip(order), overwrite=overwrite)


def tabletop_zip(order: Order) -> bytes:
    """The archive, in memory."""
    with speaking(order.lang):
        return zipped(_files(order))


def _files(order: Order) -> dict[str, bytes]:
    rules, board = order.rules, TrueBoard(order)
    drawings = {
        "board.png": (sheet(10 * board.width, 10 * board.height, board.drawing()), _BOARD_PIXELS)
    }
    drawings |= {f"{key}-back.png": (card_back_svg(rules, key), HEIGHT) for key in rules.nations}
    drawings |= {
        f"tokens/{name}.png": (icon(face, 100), _TOKEN_PIXELS) for name, face, _ in tokens_of(order)
    }
    files = _rendered(drawings)
    singles = {key: order.face_of(key) for key, card in rules.cards.items() if card.copies}
    cards = _rendered({key: (svg, HEIGHT) for key, svg in singles.items()})
    lines = [
        order.say.credit(rules),
        notes_on(order.board, rules),
        "",
        tr(
            "Each sheet is read row by row. Its last cell is no card: it has the back, which "
            "Tabletop Simulator shows for a card in another player's hand."
        ),
    ]
    for nation in rules.nations:
        for name, deck in _sheets_of(nation, rules.deck(nation)):
            columns, rows = _grid(len(deck) + 1)
            faces, back = [cards[card] for card in deck], files[f"{nation}-back.png"]
            files[name] = _laid_out(faces, back, columns, rows)
            grid = tr("{columns} columns x {rows} rows", columns=columns, rows=rows)
            lines.append(
                tr(
                    "{name}: {grid}, {deck} cards; back: {nation}-back.png",
                    name=name,
                    grid=grid,
                    deck=len(deck),
                    nation=nation,
                )
            )
    singles |= {f"backs/{key}": card_back_svg(rules, key) for key in rules.nations}
    sharp = _rendered({key: (svg, round(HEIGHT * _SHOP_PIXELS)) for key, svg in singles.items()})
    files |= {f"cards/{key}.png": _with_bleed(png) for key, png in sharp.items()}
    lines += [
        "",
        tr(
            "The folder cards has each card alone, for a print-on-demand shop: 63 x 88 mm with "
            "{bleed} mm of bleed on every side, at {dpi} dpi. Order so many copies:",
            bleed=_SHOP_BLEED,
            dpi=_SHOP_DPI,
        ),
    ]
    lines += (
        f"cards/{key}.png: {rules.cards[key].copies} (cards/backs/{rules.cards[key].nation}.png)"
        for key in cards
    )
    return {NOTE: "\r\n".join([*lines, ""]).encode("utf-8-sig"), **files}


def _rendered(drawings: Mapping[str, tuple[str, int]]) -> dict[str, bytes]:
    pngs = pngs_of([(svg.encode(), pixels) for svg, pixels in drawings.values()])
    return dict(zip(drawings, pngs, strict=True))


def _with_bleed(png: bytes) -> bytes:
    """The card on white, with its edge carried on past the cut."""
    card = Image.open(io.BytesIO(png)).convert("RGBA")
    whole = Image.alpha_composite(Image.new("RGBA", card.size, "white"), card).convert("RGB")
    inner = np.asarray(whole)[1:-1, 1:-1]  # the outermost pixels are only partly covered
    sides = (round((side + 20 * _SHOP_BLEED) * _SHOP_PIXELS) for side in (HEIGHT, WIDTH))
    more = [side - has for side, has in zip(sides, inner.shape, strict=False)]
    bled = np.pad(inner, [*((each // 2, each - each // 2) for each in more), (0, 0)], "edge")
    file = io.BytesIO()
    Image.fromarray(bled).save(file, "PNG", dpi=(_SHOP_DPI, _SHOP_DPI), compress_level=3)
    return file.getvalue()


def _sheets_of(nation: str, deck: Sequence[str]) -> Iterator[tuple[str, Sequence[str]]]:
    most = _COLUMNS * _ROWS - 1  # the last cell is for the back
    for number, start in enumerate(range(0, len(deck), most), 1):
        yield (
            f"{nation}-faces{f'-{number}' if len(deck) > most else ''}.png",
            deck[start : start + most],
        )


def _grid(cells: int) -> tuple[int, int]:
    """About square, and at least 2 × 2, as tabletops ask."""
    columns = min(max(math.ceil(math.sqrt(cells * HEIGHT / WIDTH)), 2), _COLUMNS)
    return columns, max(math.ceil(cells / columns), 2)


def _laid_out(faces: Sequence[bytes], back: bytes, columns: int, rows: int) -> bytes:
    scale = min(_PIXELS / (columns * WIDTH), _PIXELS / (rows * HEIGHT), 1)
    width, height = int(WIDTH * scale), int(HEIGHT * scale)
    cells = {**dict(enumerate(faces)), columns * rows - 1: back}
    fitted = {png: Image.open(io.BytesIO(png)).resize((width, height)) for png in {*faces, back}}
    picture = Image.new("RGB", (columns * width, rows * height), "white")
    for place, face in cells.items():
        picture.paste(fitted[face], (place % columns * width, place // columns * height))
    return encoded(picture, "PNG")
