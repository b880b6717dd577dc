"""The practices that are kept in the user's cache, and how near one is to a design."""

import dataclasses
import hashlib
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from taulinor.board.model import Board
from taulinor.bots.practice.model import SUFFIX, Practice, load_practice, practice_bytes
from taulinor.engine.jit.compiler import cache_folder
from taulinor.engine.layout import layout_of
from taulinor.errors import TaulinorError
from taulinor.files.text import write_file
from taulinor.rules.model import RuleSet

MAX_BYTES = 100_000_000
_MARK = 8  # bytes
_RECENT = 20  # practices, among which the nearest is looked for


def folder() -> Path:
    """It lies with the compiled code, so other shipped networks never find these practices."""
    return cache_folder() / "practices"


@lru_cache(maxsize=64)
def marks_of(board: Board, rules: RuleSet) -> bytes:
    """A hash of each field, card, nation and setting as the engine sees it, which is without
    names, notes and texts. Two designs differ by the marks that they do not share."""
    table = layout_of(board, rules).new_table()
    parts = [
        *board.places.items(),
        *enumerate(table.kinds),
        *enumerate(table.peoples),
        *dataclasses.asdict(table.rulings).items(),
    ]
    return b"".join(sorted(hashlib.sha256(repr(each).encode()).digest()[:_MARK] for each in parts))


def changes_between(one: bytes, other: bytes) -> int:
    """How many fields, cards, nations and settings differ between two designs' marks."""
    ours, theirs = ({m[n : n + _MARK] for n in range(0, len(m), _MARK)} for m in (one, other))
    return max(len(ours - theirs), len(theirs - ours))


def path_for(design: bytes, recipe: object) -> Path:
    """Where the practice is kept that a design's marks and all its other arguments give."""
    return folder() / f"{_short(design)}-{_short(repr(recipe).encode())}{SUFFIX}"


def fetch(path: Path) -> Practice | None:
    """The practice that is kept there, unless it is missing or damaged."""
    with suppress(TaulinorError, OSError):
        practice = load_practice(path)
        os.utime(path)
        return practice
    return None


def keep(path: Path, practice: Practice) -> None:
    """Put a practice in the cache, and drop those longest unused if that makes it too large."""
    with suppress(TaulinorError):  # with a full disk, it is only made again next time
        write_file(path, practice_bytes(practice), overwrite=True)
    size = 0
    for each in _newest_first("*"):
        with suppress(OSError):
            if (size := size + each.stat().st_size) > MAX_BYTES:
                each.unlink()


def known_practice(design: bytes, table: str, effort: float = 0) -> Practice | None:
    """The most thorough kept practice of just this design and table, of at least this effort."""
    found = _fitting(_newest_first(f"{_short(design)}-*"), table, effort)
    return max(found, key=lambda each: (each.effort, each.positions), default=None)


def nearest_practice(design: bytes, table: str, effort: float = 0) -> Practice | None:
    """Of the recent practices for this table, that of the design most like this one."""
    found = _fitting(_newest_first("*")[:_RECENT], table, effort)
    return min(found, key=lambda each: changes_between(each.design, design), default=None)


def _fitting(paths: Sequence[Path], table: str, effort: float) -> Iterator[Practice]:
    for path in paths:
        with suppress(TaulinorError):
            if table in (practice := load_practice(path)).tables and practice.effort >= effort:
                yield practice


def _newest_first(pattern: str) -> list[Path]:
    used = {}
    for path in folder().glob(pattern + SUFFIX):
        with suppress(OSError):  # another process may have dropped it
            used[path] = path.stat().st_mtime_ns
    return sorted(used, key=used.__getitem__, reverse=True)


def _short(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:20]
