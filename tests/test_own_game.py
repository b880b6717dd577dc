"""A designer's own game: no caveats, their pictures, and what can be made of it."""

import base64
import io
import re
import zipfile

import pdfplumber
import pytest
from PIL import Image
from pypdf import PdfReader

import taulinor
from taulinor import TaulinorError
from taulinor.cli import main
from taulinor.draw.card import card_svg
from taulinor.kit.contents import Contents
from taulinor.kit.order import Order
from taulinor.kit.printing import make_kit
from taulinor.pictures.folder import keep_picture, own_pictures
from taulinor.pictures.framing import Framing
from taulinor.pictures.raster import decoded, encoded
from taulinor.widgets import CardWorkshop, Editor, PlayTable, Stepper

from .driving import do, notice, press, shown, start
from .guards import caught
from .printed import MM, Printed, shapes, text_of

BOARD = taulinor.Board.from_map("NW P SE", "Tiny")
FEW = taulinor.load_rules().changed(
    cards={card: {"copies": 1} for card in taulinor.load_rules().cards}
)
OWN = FEW.changed(own=True, designer="Jana Nová")
CAVEATS = r"[*†]|s lost\b(?! if)|are lost|provisional|nedochova|prozatím"
RED, BLUE = (255, 0, 0), (0, 0, 255)


def portrait():
    """A red head, in the top quarter, on a blue body."""
    image = Image.new("RGB", (300, 600), BLUE)
    image.paste(RED, (0, 0, 300, 150))
    return encoded(image, "PNG")


def redness(artwork):
    data = re.search(r"base64,([^\"]+)", card_svg(FEW, "tau-macil", artwork=artwork))[1]
    return (
        Image.open(io.BytesIO(base64.b64decode(data)))
        .resize((1, 1), Image.Resampling.BOX)
        .getpixel((0, 0))[0]
        / 255
    )


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "cs"])
def test_one_switch_takes_every_caveat_out_of_the_kit_and_keeps_the_credits(lang):
    usual, own = (
        " ".join(
            map(text_of, Printed(make_kit(Order(taulinor.load_board("duel"), rules, lang))).pages)
        )
        for rules in (FEW, OWN)
    )
    assert re.search(CAVEATS, usual) and not re.findall(CAVEATS, own)
    assert all(name in own for name in ("Jana Nová", "Komárek", "Vojtíšek", "Vojtíšková", "Pumr"))


def test_the_switch_takes_them_off_the_workshop(tmp_path):
    def words(rules):
        return re.sub("<[^>]*>", " ", shown(CardWorkshop(rules=rules, folder=tmp_path)))

    assert re.search(CAVEATS, words(FEW)) and not re.findall(CAVEATS, words(OWN))


def test_our_note_leaves_a_board_that_has_other_fields_and_another_name():
    ours = taulinor.load_board()
    painted = ours.paint("e5", gold=7)
    assert painted.note == ours.renamed("Mine").note == ours.note != ""
    assert painted.renamed("Mine").note == ours.renamed("Mine").paint("e5", gold=7).note == ""


def test_a_portrait_keeps_its_head_until_the_crop_is_moved(tmp_path):
    artwork = keep_picture(FEW, tmp_path, "tau-macil", "me.png", portrait())
    assert redness(artwork) > 0.4
    assert redness(artwork._replace(framing=Framing(down=100))) < 0.02
    assert redness(artwork._replace(framing=Framing(down=0, zoom=200))) > 0.98
    assert redness(artwork._replace(framing=Framing(layout="whole", down=0))) == pytest.approx(
        150 / (300 * 88 / 63), abs=0.02
    )


def test_a_replaced_picture_is_kept_and_a_damaged_one_replaces_nothing(tmp_path):
    keep_picture(FEW, tmp_path, "tau-macil", "a.png", portrait())
    with pytest.raises(TaulinorError, match=r"b\.png: .*damaged"):
        keep_picture(FEW, tmp_path, "tau-macil", "b.png", portrait()[:50])
    keep_picture(FEW, tmp_path, "tau-macil", "c.jpg", encoded(Image.new("RGB", (9, 9)), "JPEG"))
    assert own_pictures(FEW, tmp_path)["tau-macil"].path.name == "tau-macil.jpg"
    assert (tmp_path / "pictures/replaced/tau-macil-1.png").read_bytes() == portrait()


def test_pictures_are_on_the_cards_at_the_table_and_in_its_export_but_not_in_lessons(
    tmp_path, monkeypatch
):
    def cards_with_a_picture(page):
        faces = re.findall(r'<image id="[^>]*svg\+xml;base64,([^"]+)', page)
        assert len(faces) >= 8
        return sum(b"<image" in base64.b64decode(face) for face in faces)

    table, saved = PlayTable(folder=tmp_path, seed=1), {}
    monkeypatch.setattr(
        table._notices, "download", lambda name, page, *_: saved.update({name: page})
    )
    start(table)
    assert cards_with_a_picture(shown(table)) == 0
    artwork = keep_picture(FEW, tmp_path, "tau-macil", "a.png", portrait())
    do(table, "export")
    assert [cards_with_a_picture(page) for page in (shown(table), *saved.values())] == [1, 1]
    assert cards_with_a_picture(shown(Stepper(table.record, folder=tmp_path))) == 1
    assert cards_with_a_picture(shown(Stepper("07-cooperation", folder=tmp_path))) == 0

    replay = [
        "replay",
        str(table.record.save(tmp_path / "a.game")),
        "--html",
        str(tmp_path / "a.html"),
    ]
    replay += ["--pictures", str(artwork.path.parent), "--overwrite"]
    assert main(replay) == 0
    assert cards_with_a_picture((tmp_path / "a.html").read_text(encoding="utf-8")) == 1

    artwork.path.with_name("tau-turma.png").write_bytes(b"damaged")
    page = shown(Stepper(table.record, folder=tmp_path))
    assert cards_with_a_picture(page) == 1 and "tau-turma.png: this is damaged" in page
    assert main(replay) == 2


def test_words_too_small_to_read_are_told_in_the_workshop_and_before_printing(tmp_path):
    for repeats, is_crowded in ((1, False), (10, True)):
        rules = FEW.changed(cards={"tau-turma": {"text": "He guards the ford at dusk. " * repeats}})
        workshop = CardWorkshop(rules, "duel", folder=tmp_path)
        warnings = Contents(Order(taulinor.load_board("duel"), rules)).warnings()
        for said in (shown(workshop), " ".join(warnings)):
            assert ("too small to read" in said) == is_crowded


def test_a_removed_picture_comes_back_as_it_was_fitted(tmp_path):
    keep_picture(FEW, tmp_path, "board", "a.png", portrait()).reframe(Framing(turn=35))
    editor = Editor("duel", folder=tmp_path)
    do(editor, "page", "shape")
    for command in ("remove-picture", "restore-picture", "remove-picture", "restore-picture"):
        press(editor, command)
    artwork = own_pictures(FEW, tmp_path, editor.board)["board"]
    assert (artwork.read(), artwork.framing) == (portrait(), Framing(turn=35))


def test_an_svg_may_open_with_a_long_comment():
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="2">'
    svg += '<path d="M0 0h4v2H0z" fill="red"/></svg>'
    image = decoded(f'<?xml version="1.0"?><!-- {"licence " * 2_000} -->{svg}'.encode(), 40)
    assert (image.size, image.getpixel((20, 10))) == ((40, 20), RED)


@pytest.mark.parametrize("name", ["tau-turma.png", "tau-turma.toml"])
def test_a_damaged_picture_or_framing_does_not_hide_the_cards(tmp_path, name):
    keep_picture(FEW, tmp_path, "tau-turma", "a.png", portrait())
    (tmp_path / "pictures" / name).write_text("not what it says")
    workshop = CardWorkshop(folder=tmp_path)
    do(workshop, "step", "cards/tau-turma/cost=1")
    assert "cards/tau-turma/cost" in shown(workshop)
    assert name in notice(workshop) and caught()


@pytest.mark.slow
def test_only_changed_cards_are_printed_again(tmp_path):
    rules = FEW.changed(cards={"tau-macil": {"cost": 1, "copies": 2}, "arz-dnag": {"copies": 4}})
    kit = taulinor.print_kit(BOARD, tmp_path / "a.pdf", rules, since=FEW)
    text = Printed(kit).text("cards")
    assert (text.count("Tau di Macil"), text.count("Arz gyd Dnag"), "Turma" in text, kit.pages) == (
        2,
        3,
        False,
        2,
    )
    with pytest.raises(TaulinorError, match="No card"):
        taulinor.print_kit(BOARD, tmp_path / "b.pdf", FEW, since=FEW)


@pytest.mark.slow
@pytest.mark.parametrize(("paper", "bleed"), [("Letter", 0), ("A4", 3)])
def test_cut_marks_are_printable_and_viewers_are_asked_not_to_scale(paper, bleed):
    kit = make_kit(Order(BOARD, FEW, paper=paper, bleed=bleed))
    page = Printed(kit).part("cards")[0]
    marks = page.lines + page.curves + page.rects
    edges = [min(m["x0"], m["top"], page.width - m["x1"], page.height - m["bottom"]) for m in marks]
    assert min(edges) * MM > 5
    assert PdfReader(io.BytesIO(kit.pdf)).viewer_preferences.print_scaling == "/None"
    if bleed:
        assert len(shapes(page, 63 + 2 * bleed, 88 + 2 * bleed)) == len(shapes(page, 63, 88)) > 0


@pytest.mark.slow
def test_the_backs_shift_by_what_is_asked():
    usual, shifted = (
        Printed(
            make_kit(
                Order(BOARD, FEW, since=FEW.changed(cards={"tau-macil": {"cost": 9}}), **shift)
            )
        ).pages[1]
        for shift in ({}, {"backs_right": 1.5, "backs_down": -2})
    )
    moved = [(shifted.curves[0][side] - usual.curves[0][side]) * MM for side in ("x0", "top")]
    assert moved == pytest.approx([1.5, -2], abs=0.05)


@pytest.mark.slow
def test_the_export_has_sheets_that_tabletops_take_and_says_their_grid(tmp_path):
    FEW.changed(cards={"tau-macil": {"copies": 73}}).save(tmp_path / "many.toml")
    command = [
        "export",
        "duel",
        "--out",
        str(tmp_path / "a.zip"),
        "--rules",
        str(tmp_path / "many.toml"),
    ]
    assert (main(command), main(command)) == (0, 2)
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        sizes = {
            n: Image.open(archive.open(n)).size for n in archive.namelist() if n.endswith(".png")
        }
        note = archive.read("README.txt").decode("utf-8-sig")
        sheets = {n: Image.open(io.BytesIO(archive.read(n))) for n in sizes}
    assert {"board.png", "smaudim-back.png"} < sizes.keys() and any("tokens/" in n for n in sizes)
    assert max(map(max, sizes.values())) <= 4_096
    grids = re.findall(r"(\S+): (\d+) columns x (\d+) rows, (\d+) cards", note)
    assert [int(grid[3]) for grid in grids] == [69, 6, 3, 3, 3] and grids[0][1:3] == ("10", "7")
    for name, columns, rows, cards in grids:
        width, height = sizes[name]
        assert width / int(columns) / (height / int(rows)) == pytest.approx(63 / 88, abs=0.005)
        # Tabletop Simulator shows the last cell for a hidden card.
        corner = width - width // int(columns), height - height // int(rows)
        last = sheets[name].crop((*corner, width, height))
        back = sheets[f"{name.partition('-')[0]}-back.png"].resize(last.size).convert("RGB")
        assert int(cards) < int(columns) * int(rows) and last.tobytes() == back.tobytes()


@pytest.mark.slow
def test_the_sell_sheet_is_one_page_with_the_diarys_minutes_and_nobodys_name(tmp_path):
    diary = taulinor.Diary(tmp_path)
    for minutes in (20, 30, 40, 300):
        diary.add(
            BOARD, OWN, nations=["Tauredar", "Smaudim"], people="Petra, Olin", minutes=minutes
        )
    rules = taulinor.load_rules("expansion").changed(own=True, designer="#Jana *Nová*")
    with pdfplumber.open(
        taulinor.sell_sheet("standard", tmp_path / "a.pdf", rules, diary=diary)
    ) as pdf:
        (text,) = map(text_of, pdf.pages)
    assert "30–40" in text and "2–4" in text and "#Jana *Nová*" in text and "Petra" not in text
