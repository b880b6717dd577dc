"""The board and the rules that the designer is working on, for notebooks to share."""

from contextlib import suppress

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
    source, draft = Bookmark(folder, f"{kind.key} standard").read()
    with suppress(TaulinorError):  # the editor would start afresh too
        if draft and (path := folder / kind.drafts / draft).exists():
            return read_snapshot(kind, path, folder).work
        if source:
            return kind.load(source if source in shipped_of(kind) else folder / source)
    return kind.load("standard")
