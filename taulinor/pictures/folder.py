"""Finding and keeping the designer's pictures, each named after its card or "board"."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from taulinor.errors import TaulinorError, located, quoted
from taulinor.files.shipped import files_in, user_path
from taulinor.files.text import (
    PathLike,
    cause,
    opened,
    read_text,
    remove_file,
    require_size,
    write_file,
)
from taulinor.files.values import as_id
from taulinor.pictures.framing import Framing
from taulinor.rules.model import RuleSet
from taulinor.words import listed

FOLDER, BOARD, _REPLACED = "pictures", "board", "replaced"
MAX_PICTURE_BYTES = 20_000_000
SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".svg")

PictureSource = PathLike | Mapping[str, PathLike] | None


class Artwork(NamedTuple):
    """A file for a card's id, or for BOARD. `saved` tells a repainted picture from the old one."""

    subject: str
    label: str
    path: Path
    saved: int
    framing: Framing

    def read(self) -> bytes:
        """The file's bytes."""
        try:
            return self.path.read_bytes()
        except OSError as error:
            raise TaulinorError(f"cannot be read ({cause(error)}).") from None

    def reframe(self, framing: Framing) -> None:
        """Keep another framing for it."""
        write_file(self.path.with_suffix(".toml"), framing.to_toml(), overwrite=True)

    def put_away(self) -> None:
        """Move it and its framing to the folder "replaced", so that nothing is lost."""
        folder, subject = self.path.parent / _REPLACED, self.subject
        number = max(_put_away(self.path.parent, subject), default=0) + 1
        _move(self.path, folder / f"{subject}-{number}{self.path.suffix}")


def find_pictures(rules: RuleSet, source: PictureSource) -> tuple[Artwork, ...]:
    """The pictures in a folder that are named after card ids or "board", or the files so given."""
    if source is None:
        return ()
    if isinstance(source, Mapping):
        subjects = {key: BOARD if as_id(key) == BOARD else rules.card_id(key) for key in source}
        files = {subjects[key]: user_path(path) for key, path in source.items()}
    else:
        files = dict(_in_folder(rules, user_path(source)))
    return tuple(_picture(rules, subject, path) for subject, path in files.items())


def own_pictures(rules: RuleSet, designs: Path) -> dict[str, Artwork]:
    """Those in the designer's folder, which need not have any."""
    folder = designs / FOLDER
    stems = {as_id(file.stem) for suffix in SUFFIXES for file in files_in(folder, suffix)}
    found = find_pictures(rules, folder if stems & {BOARD, *rules.cards} else None)
    return {each.subject: each for each in found}


def keep_picture(rules: RuleSet, designs: Path, subject: str, name: str, content: bytes) -> Artwork:
    """Take an uploaded file as the picture of a card or of the board, in place of any other."""
    from taulinor.pictures.raster import decoded  # slow to import

    suffix = Path(name).suffix.lower()
    with located(Path(name).name):
        require_size(content, MAX_PICTURE_BYTES)
        decoded(content, 64)
    if old := own_pictures(rules, designs).get(subject):
        old.put_away()
    path = designs / FOLDER / f"{subject}{suffix if suffix in SUFFIXES else '.png'}"
    return _picture(rules, subject, write_file(path, content))


def last_removed(designs: Path, subject: str) -> Path | None:
    """The picture of a card or of the board that was put away last."""
    numbered = _put_away(designs / FOLDER, subject)
    return numbered[max(numbered)] if numbered else None


def bring_back(designs: Path, subject: str) -> None:
    """Use the picture that was put away last."""
    if path := last_removed(designs, subject):
        _move(path, designs / FOLDER / f"{subject}{path.suffix}")


def _put_away(pictures: Path, subject: str) -> dict[int, Path]:
    files = (file for suffix in SUFFIXES for file in files_in(pictures / _REPLACED, suffix))
    stems = ((*file.stem.rpartition("-")[::2], file) for file in files)
    return {
        int(number): file for name, number, file in stems if name == subject and number.isdecimal()
    }


def _move(picture: Path, target: Path) -> None:
    moves = {picture: target, picture.with_suffix(".toml"): target.with_suffix(".toml")}
    for old, new in moves.items():
        if old.exists():
            with opened(old) as file:
                content = file.read()
            write_file(new, content)
            remove_file(old)


def _in_folder(rules: RuleSet, folder: Path) -> Iterator[tuple[str, Path]]:
    names = listed((f"{card}.png" for card in rules.cards), 12)
    naming = f"Name each picture after its card: {names}."
    subjects = dict.fromkeys([*rules.cards, BOARD])
    with located(folder):
        try:
            named = (file for file in sorted(folder.iterdir()) if as_id(file.stem) in subjects)
            files = [file for file in named if file.suffix != ".toml"]
        except FileNotFoundError:
            raise TaulinorError(f"there is no such folder of pictures. {naming}") from None
        except (OSError, ValueError) as error:
            raise TaulinorError(
                f"this folder of pictures cannot be opened ({cause(error)}). {naming}"
            ) from None
        if not files:
            raise TaulinorError(f"this folder has no picture for any card. {naming}")
        for card_id in subjects:
            own = [file for file in files if as_id(file.stem) == card_id]
            # A painter's working file may lie beside the picture; alone, it is reported as broken.
            usable = [file for file in own if file.suffix.lower() in SUFFIXES]
            if len(usable) > 1:
                names = listed(file.name for file in usable)
                raise TaulinorError(f"{names} are all for {_named(card_id)}. Keep one.")
            if own:
                yield card_id, (usable or own)[0]


def _named(subject: str) -> str:
    return "the board" if subject == BOARD else f"the card {subject}"


def _picture(rules: RuleSet, subject: str, path: Path) -> Artwork:
    card = rules.cards.get(subject)
    label = f"The picture for {f'{quoted(card.name)} ({subject})' if card else 'the board'}, {path}"
    with located(label):
        if not os.path.isfile(path):  # noqa: PTH113 (never raises, whatever the name)
            raise TaulinorError("there is no such file.")
        facts = path.stat()
        if facts.st_size > MAX_PICTURE_BYTES:
            raise TaulinorError(f"is too large; the limit is {MAX_PICTURE_BYTES / 1e6:g} MB.")
    framing, beside = Framing(), path.with_suffix(".toml")
    if beside.exists() and beside != path:
        text = read_text(beside)
        with located(beside):
            framing = Framing.from_toml(text)
    return Artwork(subject, label, path, facts.st_mtime_ns, framing)
