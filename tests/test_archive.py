"""Zip files, as other systems make them."""

import unicodedata
from pathlib import Path

import pytest

from taulinor import Diary, TaulinorError, open_pack
from taulinor.files.archive import unzipped, zipped

NAME = "pictures/lučištník.png"
APART = unicodedata.normalize("NFD", NAME)


def unflagged(name):
    """An archive whose one name is these bytes, with no word of their encoding."""
    blank = "x" * len(name)
    return zipped({blank: b"1"}).replace(blank.encode(), name)


@pytest.mark.parametrize(
    "data",
    [
        zipped({NAME: b"1"}),
        zipped({APART: b"1"}),
        zipped({NAME.replace("/", "\\"): b"1"}),
        zipped({f"./{NAME}": b"1"}),
        unflagged(NAME.encode()),
        unflagged(APART.encode()),
    ],
    ids=["clean", "accents apart", "backslash", "dot", "no flag", "macOS"],
)
def test_a_name_reads_the_same_whoever_zipped_it(data):
    assert unzipped(data, 9, 99, "") == {NAME: b"1"}


def test_a_name_in_the_formats_own_old_encoding_is_kept():
    assert list(unzipped(unflagged("forêt.png".encode("cp437")), 9, 99, "")) == ["forêt.png"]


def test_two_spellings_of_a_name_do_not_lose_a_file():
    with pytest.raises(TaulinorError, match=f'two different files called "{NAME}"'):
        unzipped(zipped({NAME: b"1", APART: b"2"}), 9, 99, "")


def test_a_pack_with_backslashes_opens_whole(tmp_path):
    open_pack(Path(__file__).parent / "inputs" / "backslash-pack.zip", tmp_path)
    assert [path.name for path in tmp_path.glob("pictures/*.png")] == ["tau-turma.png"]
    assert len(Diary(tmp_path).entries) == 1
