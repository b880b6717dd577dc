"""Keeping boards apart, so that each has versions and a picture of its own."""

from pathlib import Path

from taulinor.board.model import Board
from taulinor.pictures.folder import pass_on_picture
from taulinor.storage.holdings import holdings
from taulinor.storage.kinds import BOARD
from taulinor.storage.versions import pass_on_versions


def is_shared(board: Board, folder: Path, file: Path | None, draft: Path | None) -> bool:
    """Whether a different board, shipped or in the folder, has this one's identity. `file` and
    `draft` are where this one is kept."""
    return any(
        other.work.identity == board.identity and other.work != board
        for other in holdings(BOARD, folder)
        if other.path != draft and not (file and other.file == file)
    )


def pass_on(folder: Path, board: Board, heir: Board) -> None:
    """Give copies of a board's versions and picture to one that goes its own way from here."""
    pass_on_versions(folder, board, heir)
    pass_on_picture(folder, board, heir)


def as_received(board: Board, folder: Path) -> Board:
    """A board from elsewhere as it is to be kept here: as the equal board that is here already,
    or else with an identity that gives it no other's versions and picture."""
    here = [each.work for each in holdings(BOARD, folder)]
    if equal := [each for each in here if each == board]:
        return max(equal, key=lambda each: each.identity == board.identity)
    is_taken = board.is_known_by_name or any(each.identity == board.identity for each in here)
    return board.with_new_identity() if is_taken else board
