"""A whole design in one file."""

import dataclasses
import zipfile

import pytest
from PIL import Image

import taulinor
from taulinor import Diary, TaulinorError, TaulinorWarning, open_pack, write_pack
from taulinor.packs import file as packs
from taulinor.pictures.folder import keep_picture, own_pictures
from taulinor.pictures.framing import Framing
from taulinor.pictures.raster import encoded

from .driving import SEATS
from .pictures import SECRET, telling

BOARD = taulinor.Board.from_map("NW P SE", "Žlutý důl")
RULES = taulinor.load_rules("expansion").changed(own=True, designer="Jana")


def picture(colour):
    return encoded(Image.new("RGB", (8, 8), colour), "PNG")


def files_under(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def pack(tmp_path):
    mine = tmp_path / "mine"
    keep_picture(RULES, mine, "tau-macil", "a.png", picture("red")).reframe(Framing(zoom=150))
    Diary(mine).add(BOARD, RULES, nations=list(SEATS.values()), notes="Fun")
    taulinor.Game(BOARD, RULES, SEATS, seed=1).save(mine / "games/first.game")
    return write_pack(tmp_path / "a.zip", mine, board=BOARD, rules=RULES)


def repacked(pack, changes, prefix=""):
    with zipfile.ZipFile(pack) as old:
        files = {name: old.read(name) for name in old.namelist()} | changes
    with zipfile.ZipFile(pack, "w", zipfile.ZIP_DEFLATED) as new:
        for name, content in files.items():
            new.writestr(prefix + name, content)
    return pack


@pytest.mark.parametrize("prefix", ["", "zipped again/"])
def test_it_opens_whole_in_another_folder_and_adds_nothing_the_second_time(pack, tmp_path, prefix):
    theirs = tmp_path / "theirs"
    opened = open_pack(repacked(pack, {".DS_Store": b"x"}, prefix), theirs)
    assert (taulinor.load_board(opened.board), taulinor.load_rules(opened.rules)) == (BOARD, RULES)
    assert Diary(theirs).entries == Diary(tmp_path / "mine").entries
    assert own_pictures(RULES, theirs)["tau-macil"].framing.zoom == 150
    assert taulinor.load_record(theirs / "games/first.game").game().rules == RULES
    assert len(opened.added) == 6 and open_pack(pack, theirs).added == ()


def test_it_overwrites_nothing(pack, tmp_path):
    theirs = tmp_path / "theirs"
    keep_picture(RULES, theirs, "tau-macil", "b.png", picture("blue"))
    Diary(theirs).add(BOARD, RULES, nations=list(SEATS.values()), notes="Dull")
    BOARD.paint("b1", gold=3).save(theirs / "boards/zluty-dul.toml")
    before = files_under(theirs)
    with pytest.warns(TaulinorWarning, match="pictures stay in use"):
        opened = open_pack(pack, theirs)
    assert before.items() <= files_under(theirs).items()
    assert taulinor.load_board(opened.board) == BOARD and len(Diary(theirs).entries) == 2
    assert own_pictures(RULES, theirs)["tau-macil"].framing == Framing()


@pytest.mark.parametrize(
    "name", ["../a.png", "pictures/../../a.png", "pictures/..\\..\\a.png", "/a.png", "run.py"]
)
def test_it_writes_nothing_outside_the_folder(pack, tmp_path, name):
    repacked(pack, {name: picture("red")})
    before = files_under(tmp_path)
    with pytest.warns(TaulinorWarning, match="passed over"):
        opened = open_pack(pack, tmp_path / "theirs")
    assert (
        files_under(tmp_path).keys() - before.keys() == set(opened.added) and len(opened.added) == 6
    )


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"pack.toml": b"format = 2"}, "newer"),
        ({"pictures/tau-macil.png": b"half"}, "tau-macil.png.*damaged"),
        ({"diary/game-001.toml": b"format = 1"}, "game-001.*nations"),
        ({"games/first.game": b'board = "../../boards/other.toml"'}, "name no file"),
        ({f"pictures/{n}.png": b"" for n in range(packs.MAX_FILES)}, "at most 2,000 files"),
    ],
    ids=["format", "picture", "diary", "game", "count"],
)
def test_a_bad_pack_is_refused_whole(pack, tmp_path, changes, words):
    with pytest.raises(TaulinorError, match=f"a.zip: .*{words}"):
        open_pack(repacked(pack, changes), tmp_path / "theirs")
    assert not (tmp_path / "theirs").exists()


def test_half_a_pack_and_one_that_swells_are_refused(pack, monkeypatch):
    with pytest.raises(TaulinorError, match="partly copied"):
        packs.read_pack(pack.read_bytes()[:-40])
    monkeypatch.setattr(packs, "MAX_BYTES", 200_000)
    with pytest.raises(TaulinorError, match="holds at most"):
        packs.read_pack(repacked(pack, {"pictures/a.png": bytes(300_000)}).read_bytes())


def designer(folder, *testers):
    """A folder with three games in its diary, a saved game and a photo, which all name a tester."""
    name = testers[0]
    board = dataclasses.replace(BOARD, name=f"{name}'s mine", note=f"As {name} drew it")
    board.save(folder / "boards/first try.toml")
    for minutes in (30, 40, 50):
        facts = {"people": testers, "minutes": minutes, "notes": f"{name.split()[0]} was bored"}
        Diary(folder).add(board, RULES, nations=list(SEATS.values()), **facts)
    record = taulinor.Record(taulinor.Game(board, RULES, SEATS, seed=1), f"{name} loses")
    record.root.comment = f"{name.split()[0]} hesitates"
    record.save(folder / f"games/{name} at home.game")
    keep_picture(RULES, folder, "tau-macil", "a.jpg", telling("JPEG"))
    return board


def everything_in(pack):
    with zipfile.ZipFile(pack) as archive:
        return b"".join(name.encode() + archive.read(name) for name in archive.namelist())


def test_it_names_no_tester_and_no_place_unless_asked_for_the_names(tmp_path):
    board = designer(tmp_path, "Olinka Veverka", "Bartholomew")
    hidden, real = (
        write_pack(tmp_path / f"{asked}.zip", tmp_path, board=board, rules=RULES, real_names=asked)
        for asked in (False, True)
    )
    for name in (b"olinka", b"veverka", b"bartholomew"):
        assert name not in everything_in(hidden).lower() and name in everything_in(real).lower()
    assert SECRET not in everything_in(hidden) + everything_in(real)
    listing = taulinor.pack_contents(real).splitlines()
    assert listing[1] == "1 picture, uncropped: Tau di Macil."
    assert "1 saved game" in listing[2] and "hands in 1 still being played" in listing[2]
    assert "3 games" in listing[3] and "Olinka Veverka and Bartholomew" in listing[3]


@pytest.mark.parametrize("real_names", [False, True])
def test_packs_to_and_fro_give_the_union_and_keep_our_own_words(tmp_path, real_names):
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    board = designer(ours, "Olinka Veverka", "Bartholomew")
    designer(theirs, "Kryštof", "Dorota")
    before, options = Diary(ours).entries, {"rules": RULES, "real_names": real_names}
    there = open_pack(write_pack(tmp_path / "a.zip", ours, board=board, **options), theirs)
    back = open_pack(write_pack(tmp_path / "b.zip", theirs, board=there.board, **options), ours)
    assert len(Diary(ours).entries) == len(Diary(theirs).entries) == 6
    assert set(before) < set(Diary(ours).entries)
    assert back.board == ours / "boards/first try.toml"
    # Their three games of the diary, their saved game, and the rules, which we had not saved.
    assert sorted(path.parent.name for path in back.added) == [*["diary"] * 3, "games", "rules"]
