"""The files on offer, the designer's and the shipped, and what they are called."""

import hashlib
import re
import tomllib
from collections.abc import Iterator
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

from taulinor.files.shipped import RULE_SETS, YIELDING, files_in, find_file, shipped_files
from taulinor.files.text import cause, probe
from taulinor.language import shipped_text, tr
from taulinor.storage.kinds import RECORD, Kind

_RETIRED = (RULE_SETS / "even.toml",)  # they open by name, but no menu lists them
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def shipped_of(kind: Kind[Any]) -> dict[str, Path]:
    """The shipped files of a kind, by name."""
    return shipped_files(kind.shipped, kind.suffix) if kind.shipped else {}


def on_offer(kind: Kind[Any], folder: Path, retired: bool = False) -> dict[str, str]:
    """A label for each source that `kind.load` takes. Untouched copies of shipped files, such as
    a new folder gets, are listed once. Those that menus leave out come only with `retired`."""
    shipped = shipped_of(kind)
    offer = {
        str(path): path.name
        for path in files_in(folder / kind.saved, kind.suffix)
        if path.stem not in shipped or fingerprint(path) != fingerprint(shipped[path.stem])
    }
    for name, path in shipped.items():
        number, _, words = name.lstrip("0").replace("-", " ").partition(" ")
        label = (
            tr("Example {number}: {words}", number=number, words=shipped_text(words))
            if kind is RECORD
            else tr("{name} (built in)", name=shipped_text(_name_in(path)))
        )
        if path not in _RETIRED or retired:
            is_hidden = name in YIELDING and path != find_file(name, kind.noun, kind.shipped)
            offer[str(path) if is_hidden else name] = label
    return offer


@cache
def _name_in(shipped: Path) -> str:
    return str(tomllib.loads(shipped.read_text("utf-8"))["name"])


def saving_trouble(folder: Path) -> str:
    """Why nothing can be saved in a folder, such as a full disk; empty if all is well."""
    try:
        probe(folder)
    except OSError as error:
        return tr(
            "Nothing can be saved in {folder} ({cause}). Mend that, or use another folder.",
            folder=folder,
            cause=cause(error),
        )
    return ""


def fingerprint(path: Path) -> str:
    """Changes when the file does; empty if there is no file."""
    try:
        if path.is_file():
            return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()[:16]
        return "unreadable" if path.exists() else ""
    except OSError:
        return "unreadable"


def file_stem(name: str) -> str:
    """A name as a file name that every system accepts, and that stays inside its folder.
    Different names may give the same one."""
    bare = re.sub(r"\.(toml|game|study)$", "", name.lower())
    stem = re.sub(r"[\W_]+", "-", bare)[:60].strip("-") or "untitled"
    return f"{stem}-1" if _RESERVED_ON_WINDOWS.fullmatch(stem) else stem


def numbered_paths(folder: Path, stem: str, suffix: str) -> Iterator[Path]:
    """stem, stem-2, stem-3 and so on."""
    yield folder / f"{stem}{suffix}"
    for number in count(2):
        yield folder / f"{stem}-{number}{suffix}"
