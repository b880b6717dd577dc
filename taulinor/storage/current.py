"""The board and the rules that the designer is working on, for notebooks to share."""

from contextlib import suppress
from pathlib import Path

from taulinor.board.model import Board
from taulinor.errors import TaulinorError
from taulinor.files.arguments import public
from taulinor.files.shipped import user_path
from taulinor.files.text import PathLike
from taulinor.rules.model import RuleSet
from taulinor.storage.bookmark import Bookmark
from taulinor.storage.catalogue import shipped_of
from taulinor.storage.kinds import BOARD, RULES, Kind, Work
from taulinor.storage.snapshots import read_snapshot

_FIRST_DESIGN = {BOARD.key: "even", RULES.key: "balanced"}


@public
def current_design(folder: PathLike = ".") -> tuple[Board, RuleSet]:
    """The board and the rules last open in the folder, saved or not. A folder in which nothing has
    been opened yet begins with the board "even" and the rules "balanced"."""
    begin_design(user_path(folder))
    return current_board(folder), current_rules(folder)


def begin_design(folder: Path) -> None:
    """Give a new folder its first board and rules. One with any work in hand is left as it is, so
    that no board finds itself under other cards."""
    marks = {_bookmark(key, folder): name for key, name in _FIRST_DESIGN.items()}
    if not any(any(mark.read()) for mark in marks):
        for mark, name in marks.items():
            mark.write(name, "")


@public
def current_board(folder: PathLike = ".") -> Board:
    """The board last open in the folder's editor, saved or not; at first, the standard one."""
    return _current(BOARD, folder)


@public
def current_rules(folder: PathLike = ".") -> RuleSet:
    """The rule set last open in the folder's card workshop; at first, the standard one."""
    return _current(RULES, folder)


def _current(kind: Kind[Work], place: PathLike) -> Work:
    folder = user_path(place)
    source, draft = _bookmark(kind.key, folder).read()
    with suppress(TaulinorError):  # the editor would start afresh too
        if draft and (path := folder / kind.drafts / draft).exists():
            return read_snapshot(kind, path, folder).work
        if source:
            return kind.load(shipped_of(kind).get(source) or folder / source)
    return kind.load("standard")


def _bookmark(key: str, folder: Path) -> Bookmark:
    """The one that a widget moves when it is told only to reopen."""
    return Bookmark(folder, f"{key} standard")
