"""Whose picture is whose, in a folder and on the way to another."""

import shutil
import unicodedata
import zipfile

import pytest

from taulinor import Board, TaulinorWarning, load_board, load_rules
from taulinor.pictures.folder import find_pictures, keep_picture, own_pictures
from taulinor.pictures.framing import Framing
from taulinor.pictures.raster import decoded
from taulinor.pictures.sending import check_received, pictures_to_send, take_pictures
from taulinor.storage.holdings import holdings
from taulinor.storage.identity import as_received
from taulinor.storage.kinds import RULES
from taulinor.widgets import CardWorkshop, Editor
from taulinor.widgets.core.commands import Command

from .driving import do, offered, paint, press, shown
from .pictures import BLUE, INPUTS, RED, SECRET, flag, plain, saved, telling

STANDARD, DUEL = load_rules(), load_board("duel")
LAKE = DUEL.renamed("Lake")
GREEN = (0, 255, 0)


def put(folder, name, colour=RED):
    (folder / "pictures").mkdir(parents=True, exist_ok=True)
    (folder / "pictures" / name).write_bytes(plain(colour))


def worn(folder, rules=STANDARD, board=None):
    pictures = own_pictures(rules, folder, board).items()
    return {subject: decoded(each.read(), 8).getpixel((0, 0)) for subject, each in pictures}


def drop(widget, colour):
    widget.dispatch(Command("picture", "a.png", upload=plain(colour)))


@pytest.mark.parametrize(
    "name",
    [
        "Lučištník č. 1.png",
        "LUČIŠTNÍK Č. 1.PNG",
        unicodedata.normalize("NFD", "lučištník č. 1.png"),
        "lucistnik_c_1.png",
    ],
)
def test_a_file_may_be_named_after_its_cards_name(tmp_path, name):
    put(tmp_path, name)
    rules = STANDARD.changed(cards={"tau-quinga": {"name": "Lučištník č. 1"}})
    assert worn(tmp_path, rules) == {"tau-quinga": RED}


def test_names_that_differ_by_an_accent_have_a_picture_each(tmp_path):
    rules = STANDARD.changed(cards={"tau-quinga": {"name": "Pás"}, "tau-macil": {"name": "Pas"}})
    put(tmp_path, "pás.png")
    assert worn(tmp_path, rules) == {"tau-quinga": RED}
    put(tmp_path, "pas.png", BLUE)
    assert worn(tmp_path, rules) == {"tau-quinga": RED, "tau-macil": BLUE}


def test_a_picture_in_use_is_not_pushed_out_by_its_original_or_its_scan(tmp_path):
    put(tmp_path, "tau-turma.png")
    put(tmp_path, "Tau di Turma.png", BLUE)
    put(tmp_path, "tau-turma.tif", BLUE)
    assert worn(tmp_path) == {"tau-turma": RED}
    keep_picture(STANDARD, tmp_path, "tau-turma", "new.tif", plain(GREEN))
    assert worn(tmp_path) == {"tau-turma": GREEN}
    assert len(list(tmp_path.glob("pictures/replaced/*"))) == 2


def test_a_file_that_fits_no_card_is_named(tmp_path):
    for name in ("Tau di Trma.png", ".DS_Store", "Thumbs.db"):
        put(tmp_path, name)
    shutil.copy(INPUTS / "picture-name.png", tmp_path / "pictures/Tau di Turma.png")
    with pytest.warns(TaulinorWarning, match='wears "Tau di Trma.png"'):
        (found,) = find_pictures(STANDARD, tmp_path / "pictures")
    page = shown(CardWorkshop(folder=tmp_path))
    assert found.subject == "tau-turma" and "Tau di Trma.png" in page and "Thumbs" not in page


def test_a_renamed_card_keeps_the_picture_that_had_its_name(tmp_path):
    put(tmp_path, "Tau di Turma.png")
    workshop = CardWorkshop(folder=tmp_path)
    do(workshop, "type", "cards/tau-turma/name", **{"cards/tau-turma/name": "Guard"})
    assert worn(tmp_path, workshop.rules) == worn(tmp_path) == {"tau-turma": RED}


def test_a_new_warrior_does_not_wear_a_removed_cards_picture(tmp_path):
    workshop = CardWorkshop(folder=tmp_path)
    do(workshop, "add-card", "warrior")
    drop(workshop, RED)
    do(workshop, "remove-card")
    do(workshop, "add-card", "warrior")
    assert worn(tmp_path, workshop.rules) == {} and not offered(workshop, "restore-picture")
    do(workshop, "undo")
    do(workshop, "undo")
    assert worn(tmp_path, workshop.rules) == {"tauredar-warrior": RED}


def test_a_new_nation_does_not_wear_a_removed_ones_pictures(tmp_path):
    workshop = CardWorkshop(folder=tmp_path)
    do(workshop, "add-nation", name="Trolls")
    drop(workshop, RED)
    do(workshop, "remove-nation", "trolls")
    do(workshop, "add-nation", name="Trolls")
    assert worn(tmp_path, workshop.rules) == {}


def test_new_cards_of_two_rule_sets_share_no_picture(tmp_path):
    first, second = CardWorkshop(folder=tmp_path), CardWorkshop(folder=tmp_path)
    for workshop in (first, second):
        do(workshop, "add-card", "warrior")
    drop(second, BLUE)
    assert worn(tmp_path, first.rules) == {}
    assert list(worn(tmp_path, second.rules).values()) == [BLUE]


def test_a_boards_picture_follows_it_and_goes_to_no_new_board(tmp_path):
    editor = Editor("duel", folder=tmp_path)
    paint(editor, "c1")
    drop(editor, RED)
    do(editor, "save-as", name="Lake")
    do(editor, "save-as", name="Sea")
    assert worn(tmp_path, board=editor.board) == {"board": RED}
    drop(editor, BLUE)
    do(editor, "duplicate")
    copy = editor.board
    do(editor, "new", shape="rectangle", width="9", height="9")
    lake, sea = (load_board(tmp_path / "boards" / name) for name in ("lake", "sea"))
    colours = [worn(tmp_path, board=b).get("board") for b in (lake, sea, copy, editor.board, DUEL)]
    assert colours == [RED, BLUE, BLUE, None, None] and "<image" not in shown(editor)


def test_a_plain_board_picture_stays_with_the_boards_that_had_it(tmp_path):
    put(tmp_path, "board.png")
    editor = Editor(LAKE.save(tmp_path / "boards/lake.toml"), folder=tmp_path)
    do(editor, "page", "shape")
    assert "<image" in shown(editor)
    do(editor, "frame", zoom="150")
    zooms = [own_pictures(STANDARD, tmp_path, each)["board"].framing.zoom for each in (LAKE, DUEL)]
    assert zooms == [150, 100]
    press(editor, "remove-picture")
    assert (worn(tmp_path, board=LAKE), worn(tmp_path, board=DUEL)) == ({}, {"board": RED})

    do(editor, "new", shape="rectangle", width="9", height="9")
    with pytest.warns(TaulinorWarning, match="board.png is not this board's"):
        assert find_pictures(STANDARD, tmp_path / "pictures", editor.board) == ()
    art = shutil.copytree(tmp_path / "pictures", tmp_path / "art")
    assert [each.path.name for each in find_pictures(STANDARD, art, editor.board)] == ["board.png"]
    press(editor, "plain-picture")
    assert worn(tmp_path, board=editor.board) == {"board": RED}


def receive(files, board, rules, folder):
    """What opening a pack does with its board and pictures."""
    for name, content in files.items():
        check_received(name, content)
    board = as_received(Board.from_toml(board.to_toml()), folder)
    added = take_pictures(files, board, rules, folder, [e.work for e in holdings(RULES, folder)])
    board.save(folder / f"boards/{board.identity}.toml", overwrite=True)
    return board, added


def test_only_this_designs_pictures_are_sent(tmp_path):
    keep_picture(STANDARD, tmp_path, "board", "a.png", plain(RED), DUEL)
    keep_picture(STANDARD, tmp_path, "board", "a.png", plain(BLUE), LAKE).reframe(Framing(turn=9))
    keep_picture(STANDARD, tmp_path, "tau-macil", "a.png", plain(RED)).put_away()
    put(tmp_path, "holiday.png")
    (tmp_path / "pictures/Tau di Turma.jpeg").write_bytes(telling("JPEG"))
    files = pictures_to_send(LAKE, STANDARD, tmp_path)
    assert files.keys() == {"board.png", "board.toml", "tau-turma.jpg"}
    assert decoded(files["board.png"], 8).getpixel((0, 0)) == BLUE
    assert Framing.from_toml(files["board.toml"].decode()) == Framing(turn=9)
    assert SECRET not in files["tau-turma.jpg"]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF", "TIFF", "HEIF", "SVG"])
def test_there_and_back_adds_no_doubles(tmp_path, kind, monkeypatch):
    monkeypatch.setattr("taulinor.pictures.sending._svg_pixels", lambda subject: 64)
    mine, theirs = tmp_path / "mine", tmp_path / "theirs"
    LAKE.save(mine / "boards/lake.toml")
    for subject in ("board", "tau-macil"):
        keep_picture(STANDARD, mine, subject, f"a.{kind}", telling(kind, 6), LAKE)
    sent = pictures_to_send(LAKE, STANDARD, mine)
    there, added = receive(sent, LAKE, STANDARD, theirs)
    assert len(added) == 2 and receive(sent, LAKE, STANDARD, theirs)[1] == []
    keep_picture(STANDARD, theirs, "tau-turma", "a.png", plain(BLUE))
    back, added = receive(pictures_to_send(there, STANDARD, theirs), there, STANDARD, mine)
    assert (back.identity, added) == (LAKE.identity, [mine / "pictures/tau-turma.png"])


def test_the_same_pixels_compressed_otherwise_are_no_double(tmp_path):
    keep_picture(STANDARD, tmp_path, "tau-macil", "a.png", saved(flag()))
    assert (
        receive({"tau-macil.png": saved(flag(), compress_level=0)}, DUEL, STANDARD, tmp_path)[1]
        == []
    )


def test_received_pictures_replace_none_and_go_on_no_other_board_or_card(tmp_path):
    LAKE.save(tmp_path / "boards/lake.toml")
    for name in ("board.png", "tau-macil.png", "tau-turma.png"):
        put(tmp_path, name)
    before = worn(tmp_path, board=LAKE)
    rules = STANDARD.changed(cards={"tau-turma": {"name": "Elf"}, "tau-quinga": {"name": "Imp"}})
    files = {f"{n}.png": plain(BLUE) for n in ("board", "tau-macil", "tau-turma", "tau-quinga")}
    with pytest.warns(TaulinorWarning, match='stay in use.*: "tau-macil.png"'):
        board, _ = receive(files, LAKE.paint("c1", gold=1), rules, tmp_path)
    assert worn(tmp_path, board=LAKE) == before
    assert worn(tmp_path, rules, board) == {
        **dict.fromkeys(("board", "tau-turma", "tau-quinga"), BLUE),
        "tau-macil": RED,
    }
    assert (tmp_path / "pictures/replaced/tau-macil-1.png").read_bytes() == plain(BLUE)
    assert receive(files, board, rules, tmp_path)[1] == []


def test_the_pictures_of_a_released_pack_all_arrive(tmp_path):
    put(tmp_path, "board.png", GREEN)
    with zipfile.ZipFile(INPUTS / "released-pack-with-pictures.zip") as pack:
        files = {name: pack.read(name) for name in pack.namelist() if name.startswith("pictures/")}
        old = Board.from_toml(pack.read("board.toml").decode())
    with pytest.warns(TaulinorWarning, match="sketch.png"):
        board, _ = receive(files, old, STANDARD, tmp_path)
    assert worn(tmp_path, board=board) == {"board": RED, "tau-macil": BLUE, "tau-turma": GREEN}
    assert own_pictures(STANDARD, tmp_path, board)["board"].framing == Framing(turn=35)
    assert worn(tmp_path, board=DUEL)["board"] == GREEN
    assert (tmp_path / "pictures/replaced/sketch-1.png").exists()
    assert receive(files, old, STANDARD, tmp_path)[1] == []
