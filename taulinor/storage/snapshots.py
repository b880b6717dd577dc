"""Work kept beside the saved ones: drafts of unsaved work, and named versions."""

import dataclasses
import os
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Any, Generic

import tomlkit

from taulinor.board.model import Board
from taulinor.errors import TaulinorError, located
from taulinor.files import toml
from taulinor.files.text import MAX_FILE_BYTES, cause, read_text, write_file
from taulinor.files.values import Checked, Text, checked
from taulinor.storage.kinds import BOARD, RULES, Kind, Work

FORMAT = 1
VERSIONS = Path("boards", "versions")

_TEXTS = ("time", "name", "note", "verdict", "file", "fingerprint")


def now() -> str:
    """The local time, in a form that sorts."""
    return datetime.now().isoformat(" ", "microseconds")


@dataclass(frozen=True)
class Kept(Checked, Generic[Work]):
    """A board or rule set with a few words about it. A version has a name, a note and a verdict; a
    draft has the file that it came from, and that file's fingerprint at the time."""

    path: Path
    work: Work
    time: str = checked(Text(40), "")
    name: str = checked(Text(200), "")
    note: str = checked(Text(2000), "")
    verdict: str = checked(Text(2000), "")
    file: str = ""
    fingerprint: str = checked(Text(40), "")

    @property
    def board(self: "Kept[Board]") -> Board:
        """The work, where that is a board."""
        return self.work

    def save(self, *, overwrite: bool = False) -> None:
        """Write it to its path."""
        texts = {key: value for key in _TEXTS if (value := getattr(self, key))}
        key = BOARD.key if isinstance(self.work, Board) else RULES.key
        work = tomlkit.string(self.work.to_toml(), multiline=True)
        content = tomlkit.dumps({"format": FORMAT, **texts, key: work})
        write_file(self.path, content, overwrite=overwrite)

    def with_verdict(self, verdict: str) -> None:
        """Save a verdict that has come in since the version was kept."""
        dataclasses.replace(self, verdict=verdict).save(overwrite=True)


Keepsake = Kept[Board]


def discard(path: Path) -> None:
    """Delete a draft or a version."""
    try:
        if os.path.lexists(path):  # a draft that could never be written needs no removing
            path.unlink(missing_ok=True)
    except OSError as error:
        raise TaulinorError(f"{path}: could not be removed ({cause(error)}).") from None


def read_keepsake(path: Path) -> Keepsake:
    """A draft or a version of a board."""
    return read_kept(path, BOARD)


def read_kept(path: Path, kind: Kind[Work]) -> Kept[Work]:
    """A draft or a version."""
    return _parsed(path, read_text(path, 3 * MAX_FILE_BYTES), kind)


@lru_cache(maxsize=128)
def _parsed(path: Path, text: str, kind: Kind[Any]) -> Kept[Any]:
    with located(path):
        keys = toml.top_level(toml.parse(text)[0], (*_TEXTS, kind.key), FORMAT)
        with located(kind.key):
            work = kind.from_text(str(keys.pop(kind.key, "")))
        return Kept(path, work, **{key: str(value) for key, value in keys.items()})


def keepsakes_in(folder: Path, kind: Kind[Work]) -> tuple[list[Kept[Work]], list[str]]:
    """Those in a folder, newest first, and a message for each that cannot be read."""
    failures: list[str] = []

    def readable() -> Iterator[Kept[Work]]:
        for path in folder.glob("*.toml"):
            try:
                yield read_kept(path, kind)
            except TaulinorError as error:
                failures.append(str(error))

    return sorted(readable(), key=lambda keepsake: keepsake.time, reverse=True), failures
