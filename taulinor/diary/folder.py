"""The files of a diary: one for each game, so that two pages never clash."""

import dataclasses
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from taulinor.diary.entry import DiaryEntry, entry_text, id_by_facts, read_entry
from taulinor.diary.identity import new_id
from taulinor.errors import TaulinorError, collected_warnings, located, warn
from taulinor.files.shipped import files_in
from taulinor.files.text import AlreadyExists, read_text, remove_file, write_file
from taulinor.language import tr

Name = TypeVar("Name", Path, str)


def games_in(folder: Path) -> dict[Path, DiaryEntry]:
    """Each game once, by its file, oldest first. One that is left out is told by a warning."""
    return _games(files_in(folder, ".toml"))


def _games(paths: list[Path]) -> dict[Path, DiaryEntry]:
    found, first = identified(_stored(paths)), dict[str, Path]()
    for path, entry in found.items():
        if entry != found[original := first.setdefault(entry.id, path)]:
            warn(
                tr(
                    "{path}: this is another version of {original}, and is left out. If it is "
                    'another game, delete its line "id".',
                    path=path,
                    original=original.name,
                )
            )
    return {path: found[path] for path in sorted(first.values(), key=lambda p: found[p].date)}


def _stored(paths: list[Path]) -> dict[Path, DiaryEntry]:
    found = {}
    for path in paths:
        try:
            found[path] = _read(path, _stamp(path))
        except TaulinorError as error:
            warn(tr("{error} That game is left out.", error=error))
    return found


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return None  # reading it says why
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


@lru_cache(maxsize=20_000)
def _read(path: Path, stamp: object) -> DiaryEntry:
    """A file is read again only when its `stamp` has changed."""
    text = read_text(path)
    with located(path):
        return read_entry(text)


def identified(stored: Mapping[Name, DiaryEntry]) -> dict[Name, DiaryEntry]:
    """One diary's games by file name, in the order of their adding, each with an id. A file that
    has none gets it from its facts, and from how many like it come before."""
    found, twins = {}, Counter[str]()
    for name in sorted(stored, key=_order):
        if not (entry := stored[name]).id:
            first = _with_id(entry, 0)
            entry = _with_id(entry, twins[first.id])
            twins[first.id] += 1
        found[name] = entry
    return found


@lru_cache(maxsize=20_000)
def _with_id(entry: DiaryEntry, twin: int) -> DiaryEntry:
    return dataclasses.replace(entry, id=id_by_facts(entry, twin))


def add_games(folder: Path, entries: Iterable[DiaryEntry]) -> list[Path]:
    """Write the games whose ids the diary lacks, and return their files."""
    waiting = [each if each.id else dataclasses.replace(each, id=new_id()) for each in entries]
    added: list[Path] = []
    number = 0
    while True:
        paths = files_in(folder, ".toml")
        number = max([number, *(_order(path)[0] for path in paths)])
        with collected_warnings():  # damaged files are told where the diary is shown
            ids = {entry.id for entry in _games(paths).values()}
        try:
            for entry in waiting:
                if entry.id not in ids:
                    number += 1
                    added.append(write_file(folder / f"game-{number:03}.toml", entry_text(entry)))
                    ids.add(entry.id)
            return added
        except AlreadyExists:
            continue  # another page has just taken that number, perhaps for the same game


def change_games(folder: Path, changes: Mapping[str, DiaryEntry | None]) -> None:
    """Replace games, by id, or delete those that are given as None."""
    with collected_warnings():
        stored = _stored(files_in(folder, ".toml"))
    games = identified(stored)
    # An id that is not in its file depends on the like games before it, so theirs are written too.
    kinds = {path: _with_id(entry, 0).id for path, entry in stored.items() if not entry.id}
    touched = {kind for path, kind in kinds.items() if games[path].id in changes}
    shown = {entry.id: entry for entry in reversed(games.values())}
    for path, entry in reversed(games.items()):
        is_changed = entry.id in changes and entry == shown[entry.id]
        if not (new := changes[entry.id] if is_changed else entry):
            remove_file(path)
        elif is_changed or kinds.get(path) in touched:
            write_file(path, entry_text(dataclasses.replace(new, id=entry.id)), overwrite=True)


def _order(name: Path | str) -> tuple[int, int, str]:
    """By the number in a file's name, with "game-001" before any copy such as "game-001 (2)"."""
    text = name.name if isinstance(name, Path) else name.rpartition("/")[2]
    return int(found[0]) if (found := re.search(r"\d{1,9}", text)) else 0, len(text), text
