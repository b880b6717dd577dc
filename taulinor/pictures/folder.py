"""Finding and keeping the designer's pictures, each named after its card or board."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from taulinor.board.model import Board
from taulinor.errors import TaulinorError, located, quoted, warn
from taulinor.files.shipped import user_path
from taulinor.files.text import PathLike, cause, read_text, require_size, write_file
from taulinor.files.values import as_id
from taulinor.language import tr
from taulinor.pictures.framing import Framing
from taulinor.pictures.naming import (
    BOARD as BOARD,
    SUFFIXES as SUFFIXES,
    board_file,
    board_stem,
    card_files,
    exact_stem,
    is_for_a_board,
)
from taulinor.pictures.replaced import all_replaced, copy_picture, move_picture, next_replaced
from taulinor.rules.edits import plain_name
from taulinor.rules.model import RuleSet
from taulinor.words import listed

FOLDER = "pictures"
MAX_PICTURE_BYTES = 20_000_000

_NO_PICTURES = (".toml", ".db", ".ini", ".txt", ".md")  # framings, notes and the system's files

PictureSource = PathLike | Mapping[str, PathLike] | None


class Artwork(NamedTuple):
    """A file for a card's id, or for BOARD. `saved` tells a repainted picture from the old one.
    `stem` is the name, without a suffix, that the suite keeps this card's or board's under."""

    subject: str
    label: str
    path: Path
    saved: int
    framing: Framing
    stem: str

    def read(self) -> bytes:
        """The file's bytes."""
        try:
            return self.path.read_bytes()
        except OSError as error:
            raise TaulinorError(tr("cannot be read ({cause}).", cause=cause(error))) from None

    def reframe(self, framing: Framing) -> None:
        """Keep another framing for it."""
        write_file(self._own_file().with_suffix(".toml"), framing.to_toml(), overwrite=True)

    def put_away(self) -> None:
        """Move it and its framing to the folder "replaced", so that nothing is lost."""
        move_picture(self._own_file(), next_replaced(self.path.parent, self.stem, self.path.suffix))

    def _own_file(self) -> Path:
        """Several boards may show a plain "board.png", so one that changes it takes a copy."""
        if self.subject != BOARD or as_id(self.path.stem) == self.stem:
            return self.path
        if not (own := self.path.with_stem(self.stem)).exists():
            copy_picture(self.path, own)
        return own


def find_pictures(
    rules: RuleSet, source: PictureSource, board: Board | None = None
) -> tuple[Artwork, ...]:
    """The pictures in a folder that are for these cards or this board, or the files so given.
    Files that fit no card are named in a warning."""
    if source is None:
        return ()
    if isinstance(source, Mapping):
        subjects = {key: BOARD if as_id(key) == BOARD else rules.card_id(key) for key in source}
        files = {subjects[key]: user_path(path) for key, path in source.items()}
        return tuple(_picture(rules, board, subject, path) for subject, path in files.items())
    folder = user_path(source)
    names = listed((f"{card}.png" for card in rules.cards), 12)
    naming = tr("Name each picture after its card: {names}.", names=names)
    with located(folder):
        try:
            there = _files_in(folder)
        except FileNotFoundError:
            raise TaulinorError(
                tr("there is no such folder of pictures. {naming}", naming=naming)
            ) from None
        except (OSError, ValueError) as error:
            raise TaulinorError(
                tr(
                    "this folder of pictures cannot be opened ({cause}). {naming}",
                    cause=cause(error),
                    naming=naming,
                )
            ) from None
        # Outside a designer's folder, "board.png" was put there for whichever board is printed.
        is_designs = folder.resolve().name == FOLDER and (folder / ".." / ".taulinor").is_dir()
        files = _fitting(rules, board, folder, there, for_any_board=not is_designs)
        strays = _strays(there, files)
        if not files and not any(map(is_for_a_board, there)):
            raise TaulinorError(
                tr(
                    "this folder has no picture for any card. {naming} {strays}",
                    naming=naming,
                    strays=strays,
                ).strip()
            )
        if strays:
            warn(strays)
        if BOARD not in files and (plain := board_file(BOARD, there)):
            warn(
                tr(
                    "{plain} is not this board's picture. Give it one under Shape.",
                    plain=plain.name,
                )
            )
    return tuple(_picture(rules, board, subject, path) for subject, path in files.items())


def own_pictures(rules: RuleSet, designs: Path, board: Board | None = None) -> dict[str, Artwork]:
    """Those in the designer's folder, which need not have any, by card id or BOARD."""
    with located(folder := designs / FOLDER):
        files = _fitting(rules, board, folder, _own_files(designs))
    return {subject: _picture(rules, board, subject, path) for subject, path in files.items()}


def unused_pictures(rules: RuleSet, designs: Path) -> str:
    """A sentence that names the files in the designer's folder that no card wears, if any."""
    there = _own_files(designs)
    return _strays(there, card_files(rules, there))


def plain_board_picture(designs: Path) -> Path | None:
    """The file named just "board", which belongs to no board in particular."""
    return board_file(BOARD, _own_files(designs))


def pictured_ids(designs: Path) -> set[str]:
    """The ids that would give a new card a picture, in use or put away, that is not its own."""
    stems = {*(file.stem for file in _own_files(designs)), *all_replaced(designs / FOLDER)}
    return {spelling(stem) for stem in stems for spelling in (as_id, plain_name)}


def keep_picture(
    rules: RuleSet,
    designs: Path,
    subject: str,
    name: str,
    content: bytes,
    board: Board | None = None,
) -> Artwork:
    """Take an uploaded file as the picture of a card or of the board, in place of any other."""
    from taulinor.pictures.raster import decoded  # slow to import

    suffix = Path(name).suffix.lower()
    with located(Path(name).name):
        require_size(content, MAX_PICTURE_BYTES)
        decoded(content, 64, suffix)
    if old := own_pictures(rules, designs, board).get(subject):
        old.put_away()
    stem = old.stem if old else _stem(subject, board)
    for hidden in _own_files(designs):  # such as a scan that lay beside the old picture
        if as_id(hidden.stem) == as_id(stem) and hidden.suffix.lower() in SUFFIXES:
            move_picture(hidden, next_replaced(hidden.parent, stem, hidden.suffix))
    path = designs / FOLDER / f"{stem}{suffix if suffix in SUFFIXES else '.png'}"
    return _picture(rules, board, subject, write_file(path, content))


def last_removed(designs: Path, subject: str, board: Board | None = None) -> Path | None:
    """The picture of a card or of the board that was put away last."""
    replaced = all_replaced(designs / FOLDER)
    numbered = replaced.get(_stem(subject, board))
    if not numbered and subject == BOARD and board and board.is_known_by_name:
        numbered = replaced.get(BOARD)
    return numbered[max(numbered)] if numbered else None


def bring_back(removed: Path, designs: Path, subject: str, board: Board | None = None) -> None:
    """Use a picture that was put away, for a card or board that has none."""
    move_picture(removed, designs / FOLDER / f"{_stem(subject, board)}{removed.suffix}")


def pass_on_picture(designs: Path, board: Board, heir: Board) -> None:
    """Give a copy of a board's picture, if it has one, to a board that was made from it."""
    if file := _board_file(board, designs / FOLDER, _own_files(designs), for_any_board=False):
        copy_picture(file, file.with_stem(board_stem(heir)))


def follow_names(designs: Path, before: RuleSet, after: RuleSet) -> None:
    """See that a renamed card keeps a picture that was found by its name. The file is copied,
    since the saved rules and Undo still have the old name."""
    kept = before.cards.keys() & after.cards.keys()
    if renamed := [key for key in kept if before.cards[key].name != after.cards[key].name]:
        there = _own_files(designs)
        old, new = card_files(before, there), card_files(after, there)
        for key in renamed:
            if key in old and old[key] != new.get(key):
                is_taken = any(as_id(file.stem) == key for file in there)
                target = old[key].with_stem(exact_stem(after, key) if is_taken else key)
                if not target.exists():
                    copy_picture(old[key], target)


def _stem(subject: str, board: Board | None) -> str:
    return board_stem(board) if subject == BOARD else subject


def _files_in(folder: Path) -> list[Path]:
    shown = (file for file in sorted(folder.iterdir()) if not file.name.startswith("."))
    return [file for file in shown if file.suffix.lower() not in _NO_PICTURES and not file.is_dir()]


def _own_files(designs: Path) -> list[Path]:
    try:
        return _files_in(designs / FOLDER)
    except OSError:
        return []


def _fitting(
    rules: RuleSet,
    board: Board | None,
    folder: Path,
    there: list[Path],
    *,
    for_any_board: bool = False,
) -> dict[str, Path]:
    under = _board_file(board, folder, there, for_any_board)
    return card_files(rules, there) | ({BOARD: under} if under else {})


def _board_file(
    board: Board | None, folder: Path, there: list[Path], for_any_board: bool
) -> Path | None:
    """A board's own picture. A plain "board.png" serves those that the editor has given no
    identity, until they have had one of their own."""
    stem = board_stem(board)
    if (own := board_file(stem, there)) or board is None:
        return own
    if for_any_board or (board.is_known_by_name and stem not in all_replaced(folder)):
        return board_file(BOARD, there)
    return None


def _strays(there: list[Path], used: Mapping[str, Path]) -> str:
    stems = {as_id(file.stem) for file in used.values()}
    files = (file for file in there if as_id(file.stem) not in stems and not is_for_a_board(file))
    names = listed(quoted(file.name) for file in files)
    return names and tr("No card of these rules wears {names}.", names=names)


def _picture(rules: RuleSet, board: Board | None, subject: str, path: Path) -> Artwork:
    card = rules.cards.get(subject)
    label = tr("The picture for the board, {path}", path=path)
    if card:
        label = tr(
            "The picture for {card} ({id}), {path}", card=quoted(card.name), id=subject, path=path
        )
    with located(label):
        if not os.path.isfile(path):  # noqa: PTH113 (never raises, whatever the name)
            raise TaulinorError(tr("there is no such file."))
        facts = path.stat()
        if facts.st_size > MAX_PICTURE_BYTES:
            raise TaulinorError(
                tr(
                    "is too large; the limit is {limit:g} MB.",
                    limit=MAX_PICTURE_BYTES / 1e6,
                )
            )
    framing, beside = Framing(), path.with_suffix(".toml")
    if beside.exists() and beside != path:
        text = read_text(beside)
        with located(beside):
            framing = Framing.from_toml(text)
    is_exact = card and as_id(path.stem) == as_id(exact_stem(rules, subject))
    stem = path.stem if is_exact else _stem(subject, board)
    return Artwork(subject, label, path, facts.st_mtime_ns, framing, stem)
