"""Named versions of boards."""

from pathlib import Path

from taulinor.board.model import Board
from taulinor.errors import TaulinorError, quoted
from taulinor.files.shipped import files_in
from taulinor.storage.catalogue import file_stem, numbered_paths
from taulinor.storage.kinds import BOARD
from taulinor.storage.snapshots import Snapshot, read_snapshot

_VERSIONS = BOARD.saved / "versions"


def versions_in(folder: Path) -> tuple[list[Snapshot[Board]], list[str]]:
    """Those of all boards, newest first, and a message for each that cannot be read."""
    versions, failures = [], []
    for path in files_in(folder / _VERSIONS, ".toml"):
        try:
            versions.append(read_snapshot(BOARD, path, folder))
        except TaulinorError as error:
            failures.append(str(error))
    return sorted(versions, key=lambda version: version.time, reverse=True), failures


def keep_version(folder: Path, board: Board, name: str, note: str = "") -> Snapshot[Board]:
    """Keep the board as it is now, under a name that none of its versions has."""
    if not name.strip():
        raise TaulinorError("Give the version a name.")
    taken = {
        each.name.casefold() for each in versions_in(folder)[0] if each.work.name == board.name
    }
    if name.strip().casefold() in taken:
        raise TaulinorError(f"This board already has a version {quoted(name)}.")
    paths = numbered_paths(
        folder / _VERSIONS, f"{file_stem(board.name)}--{file_stem(name)}", ".toml"
    )
    path = next(each for each in paths if not each.exists())
    version = Snapshot(BOARD, path, board, name=name, note=note)
    version.save(folder)
    return version
