"""Filling the designer's folder with the shipped notebooks and boards, sparing their edits."""

import hashlib
import json
import os
from collections.abc import Iterator
from pathlib import Path

from taulinor.errors import TaulinorError
from taulinor.files.shipped import BOARDS, NOTEBOOKS, shipped_files
from taulinor.files.text import cause, decode, read_text, remove_file, write_file
from taulinor.language import current_language, tr
from taulinor.storage.catalogue import saving_trouble

_FIRST_NOTEBOOKS = {"en": "01-edit-a-board.ipynb", "cs": "01-upravte-plan.ipynb"}
_EARLIER = "earlier-notebooks"
_LEDGER = Path(".taulinor", "copied.json")
_FORMAT = 1
_LARGEST_NOTEBOOK = 200_000_000


def first_notebook() -> str:
    """The one to open, in the current language."""
    return _FIRST_NOTEBOOKS[current_language()]


def make_folder(folder: Path) -> list[str]:
    """See that the folder exists. Returns a warning if nothing can be saved in it."""
    if os.path.isfile(folder):  # noqa: PTH113 (never raises, whatever the name)
        raise TaulinorError(
            tr("{folder}: this is a file. Name a folder for your work.", folder=folder)
        )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        os.listdir(folder)  # noqa: PTH208
    except (OSError, ValueError) as error:
        raise TaulinorError(
            tr(
                "{folder}: this folder cannot be used ({cause}). Name another.",
                folder=folder,
                cause=cause(error),
            )
        ) from None
    trouble = saving_trouble(folder)
    return [trouble] if trouble else []


def set_up(folder: Path) -> list[str]:
    """Copy what is missing and update what is unedited. Returns what the designer should know.

    A ledger remembers what was copied. That tells an old copy, which may be replaced, from an
    edited one, which stays and gets any newer version beside it. An old notebook may have been run
    on the designer's board, so it is set aside with its pictures.
    """
    if warnings := make_folder(folder):
        if not (folder / first_notebook()).exists():
            raise TaulinorError(warnings[0])
        return warnings  # what is there can still be opened
    copied = _read_ledger(folder / _LEDGER)
    before, messages = dict(copied), []
    shipped = dict(_shipped())
    for name in sorted(copied.keys() - shipped.keys()):
        is_notebook = name == Path(name).name and name.endswith(".ipynb")
        if is_notebook and _fingerprint(folder / name) == copied.pop(name):
            _set_aside(folder / name)
            remove_file(folder / name)
    for name, source in shipped.items():
        target, new = folder / name, _fingerprint(source)
        if source.resolve() == target.resolve():
            continue
        if not target.exists():
            write_file(target, source.read_bytes())
        elif (theirs := _fingerprint(target)) != new and copied.get(name) != new:
            if theirs == copied.get(name):
                if target.suffix == ".ipynb":
                    _set_aside(target)
                write_file(target, source.read_bytes(), overwrite=True)
            else:
                beside = target.with_stem(f"{target.stem}-new-{new[:4]}")
                if not beside.exists():
                    write_file(beside, source.read_bytes())
                messages.append(
                    tr(
                        "Your {name} is kept. The newer version is {beside}.",
                        name=name,
                        beside=beside.name,
                    )
                )
        copied[name] = new
    if copied != before:
        ledger = json.dumps({"format": _FORMAT, "copied": copied}, indent=1)
        write_file(folder / _LEDGER, ledger, overwrite=True)
    return messages


def _set_aside(notebook: Path) -> None:
    content = notebook.read_bytes()
    name = f"{notebook.stem}-{hashlib.sha256(content).hexdigest()[:6]}.ipynb"
    if not (copy := notebook.parent / _EARLIER / name).exists():
        write_file(copy, content)


def _shipped() -> Iterator[tuple[str, Path]]:
    for path in shipped_files(NOTEBOOKS, ".ipynb").values():
        yield path.name, path
    for path in shipped_files(BOARDS).values():
        yield f"boards/{path.name}", path


def _fingerprint(path: Path) -> str:
    """Of what a person wrote. Running a notebook changes its file, but is no edit."""
    try:
        text = read_text(path, _LARGEST_NOTEBOOK)
        if path.suffix == ".ipynb":
            cells = [
                (cell["cell_type"], "".join(cell["source"])) for cell in json.loads(text)["cells"]
            ]
            text = json.dumps([cell for cell in cells if cell[1]])
    except (TaulinorError, ValueError, LookupError, TypeError):
        return "unreadable"
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _read_ledger(path: Path) -> dict[str, str]:
    """Without a ledger, every copy that differs counts as edited, so nothing can be lost."""
    try:
        return dict(json.loads(decode(path.read_bytes()))["copied"])
    except (TaulinorError, OSError, ValueError, LookupError, TypeError):
        return {}
