"""The folder "replaced" among the pictures, where those that are out of use are numbered."""

from pathlib import Path

from taulinor.files.text import opened, remove_file, write_file

_REPLACED = "replaced"


def all_replaced(pictures: Path) -> dict[str, dict[int, Path]]:
    """The pictures there, by the name that they are used under and by their number."""
    found: dict[str, dict[int, Path]] = {}
    for file in (pictures / _REPLACED).glob("[!.]*"):
        stem, _, number = file.stem.rpartition("-")
        if number.isdecimal() and file.suffix != ".toml":
            found.setdefault(stem, {})[int(number)] = file
    return found


def next_replaced(pictures: Path, stem: str, suffix: str) -> Path:
    """Where the next picture of this name goes."""
    number = max(all_replaced(pictures).get(stem, ()), default=0) + 1
    return pictures / _REPLACED / f"{stem}-{number}{suffix}"


def copy_picture(picture: Path, target: Path) -> None:
    """Copy a picture with its framing."""
    with opened(picture) as file:
        content = file.read()
    write_file(target, content)
    remove_file(target.with_suffix(".toml"))  # left behind by a picture that was deleted
    if (framing := picture.with_suffix(".toml")).exists():
        with opened(framing) as file:
            content = file.read()
        write_file(target.with_suffix(".toml"), content)


def move_picture(picture: Path, target: Path) -> None:
    """Move a picture with its framing."""
    copy_picture(picture, target)
    remove_file(picture)
    remove_file(picture.with_suffix(".toml"))
