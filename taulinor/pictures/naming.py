"""Which card or board a picture's file is for, going by its name."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from taulinor.board.model import IDENTITY, Board
from taulinor.errors import TaulinorError
from taulinor.files.values import as_id
from taulinor.language import tr
from taulinor.rules.edits import plain_name
from taulinor.rules.model import RuleSet
from taulinor.words import listed

BOARD = "board"
_FOR_SCREENS = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".svg")
SUFFIXES = (*_FOR_SCREENS, ".heic", ".heif", ".tif", ".tiff")


def board_stem(board: Board | None) -> str:
    """The name, without a suffix, of the picture that is this board's alone."""
    return f"{BOARD}-{board.identity}" if board else BOARD


def is_for_a_board(file: Path) -> bool:
    """Whether it is the picture of one board or another."""
    return bool(re.fullmatch(f"{BOARD}(-{IDENTITY})?", as_id(file.stem)))


def exact_stem(rules: RuleSet, card_id: str) -> str:
    """The name of a card's picture where another rule set gives its id to another card."""
    return f"{card_id} ({plain_name(rules.cards[card_id].name)})"


def card_files(rules: RuleSet, files: Iterable[Path]) -> dict[str, Path]:
    """The file of each card that has one. One named after a card's id comes before one named after
    its name, in which letter case, accents and punctuation count only to settle a tie."""
    by_id: dict[str, list[Path]] = {}
    by_name: dict[str, Path] = {}
    for file in sorted(files):
        by_id.setdefault(as_id(file.stem), []).append(file)
    named = [
        file
        for stem, group in by_id.items()
        for file in group
        if stem not in rules.cards and file.suffix.lower() in SUFFIXES and not is_for_a_board(file)
    ]
    names = {as_id(card.name) for card in rules.cards.values()}
    for file in sorted(named, key=lambda file: SUFFIXES.index(file.suffix.lower())):
        stem = as_id(file.stem)
        by_name.setdefault(stem if stem in names else plain_name(stem), file)

    def candidates(card_id: str, name: str) -> Iterator[Path | None]:
        for stem in (exact_stem(rules, card_id), card_id):
            yield one_of(by_id.get(as_id(stem), []), tr("the card {card_id}", card_id=card_id))
        yield by_name.get(as_id(name))
        if (plain := plain_name(name)) and plain not in names:
            yield by_name.get(plain)

    found = {
        key: next(filter(None, candidates(key, card.name)), None)
        for key, card in rules.cards.items()
    }
    return {key: file for key, file in found.items() if file}


def board_file(stem: str, files: Iterable[Path]) -> Path | None:
    """The picture with this name."""
    return one_of([file for file in sorted(files) if as_id(file.stem) == stem], tr("the board"))


def one_of(files: list[Path], subject: str) -> Path | None:
    """The picture among files of one name. A painter's working file or a scan may lie beside it;
    alone, that counts as the picture, so that its format is reported if it cannot be read."""
    for suffixes in (_FOR_SCREENS, SUFFIXES):
        usable = [file for file in files if file.suffix.lower() in suffixes]
        if len(usable) > 1:
            names = listed(file.name for file in usable)
            raise TaulinorError(
                tr("{names} are all for {subject}. Keep one.", names=names, subject=subject)
            )
        if usable:
            return usable[0]
    return files[0] if files else None
