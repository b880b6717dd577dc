"""Named versions of boards."""

import dataclasses
from pathlib import Path

from taulinor.board.model import Board
from taulinor.errors import TaulinorError, quoted
from taulinor.files.shipped import files_in
from taulinor.language import tr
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
        raise TaulinorError(tr("Give the version a name."))
    if name.strip().casefold() in {each.name.casefold() for each in _versions_of(folder, board)}:
        raise TaulinorError(tr("This board already has a version {name}.", name=quoted(name)))
    version = Snapshot(BOARD, _free_path(folder, board, name), board, name=name, note=note)
    version.save(folder)
    return version


def pass_on_versions(folder: Path, board: Board, heir: Board) -> None:
    """Give copies of a board's versions to a board that was made from it."""
    for version in _versions_of(folder, board):
        path, work = (
            _free_path(folder, heir, version.name),
            version.work.with_identity(heir.identity),
        )
        dataclasses.replace(version, path=path, work=work).save(folder)


def _versions_of(folder: Path, board: Board) -> list[Snapshot[Board]]:
    return [each for each in versions_in(folder)[0] if each.work.identity == board.identity]


def _free_path(folder: Path, board: Board, name: str) -> Path:
    paths = numbered_paths(
        folder / _VERSIONS, f"{file_stem(board.name)}--{file_stem(name)}", ".toml"
    )
    return next(each for each in paths if not each.exists())
