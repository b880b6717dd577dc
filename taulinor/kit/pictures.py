"""Finding the designer's own pictures for cards."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from taulinor.errors import TaulinorError, located, quoted
from taulinor.files.shipped import user_path
from taulinor.files.text import PathLike, cause
from taulinor.files.values import as_id
from taulinor.rules.model import RuleSet
from taulinor.words import listed

MAX_PICTURE_BYTES = 20_000_000
_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".svg")

PictureSource = PathLike | Mapping[str, PathLike] | None


class CardPicture(NamedTuple):
    """A file for a card. `saved` tells a repainted picture from the old one."""

    card_id: str
    label: str
    path: Path
    saved: int

    def read(self) -> bytes:
        """The file's bytes."""
        try:
            return self.path.read_bytes()
        except OSError as error:
            raise TaulinorError(f"{self.label}: cannot be read ({cause(error)}).") from None


def find_pictures(rules: RuleSet, source: PictureSource) -> tuple[CardPicture, ...]:
    """The pictures in a folder that are named after card ids, or the files given by card id."""
    if source is None:
        return ()
    if isinstance(source, Mapping):
        files = {rules.card_id(card): user_path(path) for card, path in source.items()}
    else:
        files = dict(_in_folder(rules, user_path(source)))
    return tuple(_picture(rules, card_id, path) for card_id, path in files.items())


def _in_folder(rules: RuleSet, folder: Path) -> Iterator[tuple[str, Path]]:
    names = listed((f"{card}.png" for card in rules.cards), 12)
    naming = f"Name each picture after its card: {names}."
    with located(folder):
        try:
            files = [file for file in sorted(folder.iterdir()) if as_id(file.stem) in rules.cards]
        except FileNotFoundError:
            raise TaulinorError(f"there is no such folder of pictures. {naming}") from None
        except (OSError, ValueError) as error:
            raise TaulinorError(
                f"this folder of pictures cannot be opened ({cause(error)}). {naming}"
            ) from None
        if not files:
            raise TaulinorError(f"this folder has no picture for any card. {naming}")
        for card_id in rules.cards:
            own = [file for file in files if as_id(file.stem) == card_id]
            # A painter's working file may lie beside the picture; alone, it is reported as broken.
            usable = [file for file in own if file.suffix.lower() in _SUFFIXES]
            if len(usable) > 1:
                names = listed(file.name for file in usable)
                raise TaulinorError(f"{names} are all for the card {card_id}. Keep one.")
            if own:
                yield card_id, (usable or own)[0]


def _picture(rules: RuleSet, card_id: str, path: Path) -> CardPicture:
    label = f"The picture for {quoted(rules.cards[card_id].name)} ({card_id}), {path}"
    with located(label):
        if not os.path.isfile(path):  # noqa: PTH113 (never raises, whatever the name)
            raise TaulinorError("there is no such file.")
        facts = path.stat()
        if facts.st_size > MAX_PICTURE_BYTES:
            raise TaulinorError(f"is too large; the limit is {MAX_PICTURE_BYTES / 1e6:g} MB.")
    return CardPicture(card_id, label, path, facts.st_mtime_ns)
