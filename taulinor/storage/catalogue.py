"""The boards and rule sets on offer: the designer's saved ones, and the shipped ones."""

import hashlib
import re
import tempfile
from pathlib import Path

from taulinor.errors import TaulinorError
from taulinor.files.shipped import BOARDS, RULE_SETS, shipped_files
from taulinor.files.text import cause, read_text

_LARGEST_FILE = 10_000_000
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


class WouldOverwrite(TaulinorError):
    """Saving would replace work that the designer has not seen."""


def boards_on_offer(folder: Path) -> dict[str, str]:
    """A label for each source that `load_board` takes."""
    return _on_offer(folder / "boards", shipped_files(BOARDS))


def rules_on_offer(folder: Path) -> dict[str, str]:
    """A label for each source that `load_rules` takes."""
    return _on_offer(folder / "rules", shipped_files(RULE_SETS))


def _on_offer(saved: Path, shipped: dict[str, Path]) -> dict[str, str]:
    """Untouched copies of shipped files, such as a new folder gets, are listed once."""
    offer = {
        str(path): path.name
        for path in sorted(saved.glob("*.[tT][oO][mM][lL]"))
        if path.stem not in shipped or fingerprint(path) != fingerprint(shipped[path.stem])
    }
    return offer | {name: f"{name} (shipped)" for name in shipped}


def saving_trouble(folder: Path) -> str:
    """Why nothing can be saved in a folder, such as a full disk; empty if all is well."""
    try:
        with tempfile.NamedTemporaryFile(buffering=0, dir=folder, prefix=".") as file:
            file.write(b".")
    except OSError as error:
        return (
            f"Nothing can be saved in {folder} ({cause(error)}). Mend that, or use another folder."
        )
    return ""


def fingerprint(path: Path) -> str:
    """Changes when the file does; empty if there is no file."""
    try:
        return hashlib.sha256(read_text(path, _LARGEST_FILE).encode()).hexdigest()[:16]
    except TaulinorError:
        return "unreadable" if path.exists() else ""


def guard_overwrite(path: Path, opened: Path | None, seen: str, agreed: bool) -> bool:
    """Whether saving replaces a file. Unless `agreed`, that must be the one opened, unchanged."""
    on_disk = fingerprint(path)
    if on_disk and not agreed and (path != opened or on_disk != seen):
        what = "has changed on disk since you opened it" if path == opened else "exists"
        raise WouldOverwrite(f"{path.name} {what}.")
    return bool(on_disk)


def file_stem(name: str) -> str:
    """A name as a file name that every system accepts, and that stays inside its folder."""
    stem = re.sub(r"[\W_]+", "-", name.lower().removesuffix(".toml"))[:60].strip("-") or "untitled"
    return f"{stem}-1" if _RESERVED_ON_WINDOWS.fullmatch(stem) else stem
