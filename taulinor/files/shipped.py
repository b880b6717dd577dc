"""Where the shipped boards, rule sets and notebooks are, and finding a file by name or path."""

import os
from pathlib import Path

from taulinor.errors import TaulinorError, did_you_mean, quoted
from taulinor.language import Words, tr

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries these folders inside the package; a checkout keeps them at its top level.
_ROOT = PACKAGE / "shipped" if (PACKAGE / "shipped").is_dir() else PACKAGE.parent

BOARDS = _ROOT / "boards"
NOTEBOOKS = _ROOT / "notebooks"
RULE_SETS = PACKAGE / "rules" / "sets"
EXAMPLES = PACKAGE / "records" / "examples"
_OWN_FOLDERS = ("boards", "rules", "games")  # where the widgets save
# Designers may have given these names to their own files before any was shipped under them.
YIELDING = ("balanced",)


def user_path(path: str | os.PathLike[str]) -> Path:
    """A path with "~" for the home folder. `Path.expanduser` would raise on "~sketch.toml"."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def files_in(folder: Path, suffix: str) -> list[Path]:
    """The files with a suffix in any letter case, in order, without hidden ones such as the
    "._name.toml" that macOS leaves on memory sticks."""
    found = (path for path in folder.glob("[!.]*") if path.suffix.lower() == suffix)
    return sorted(found)


def shipped_files(folder: Path, suffix: str = ".toml") -> dict[str, Path]:
    """The files of one shipped folder, by name."""
    return {path.stem: path for path in files_in(folder, suffix)}


def is_shipped(path: Path) -> bool:
    """Whether this is one of the product's own files."""
    return path.resolve().parent in (BOARDS, NOTEBOOKS, RULE_SETS, EXAMPLES) and path.exists()


def find_file(
    source: str | os.PathLike[str],
    kind: Words,
    shipped: Path | None,
    *,
    beside: Path = Path(),
    suffix: str = ".toml",
) -> Path:
    """A shipped file by its name, or else the user's by its path; the suffix may be left out."""
    if not isinstance(source, str | os.PathLike):
        raise TaulinorError(
            tr(
                "A {kind} is given by its name or path, not by {source}.",
                kind=kind,
                source=quoted(source),
            )
        )
    names = shipped_files(shipped, suffix) if shipped else {}
    name = source.strip().lower() if isinstance(source, str) else ""
    path = beside / user_path(source)
    own = next(filter(os.path.isfile, (path, Path(f"{path}{suffix}"))), None)
    if name in names and not (own and name in YIELDING):
        return names[name]
    if own:
        return own
    if os.path.exists(path):  # noqa: PTH110
        return path  # reading it says what is wrong with it
    try:
        nearby = [str(file) for file in files_in(path.parent, suffix)]
        below = [file for each in _OWN_FOLDERS for file in files_in(path.parent / each, suffix)]
    except (OSError, ValueError):
        nearby, below = [], []
    if below := [file for file in below if file.name in (path.name, path.name + suffix)]:
        raise TaulinorError(
            tr(
                '{source}: there is no such {kind}. Did you mean "{below}"?',
                source=source,
                kind=kind,
                below=below[0],
            )
        )
    hint = did_you_mean(os.fspath(source), [*names, *nearby])
    raise TaulinorError(
        tr("{source}: there is no such {kind}.{hint}", source=source, kind=kind, hint=hint)
    )
