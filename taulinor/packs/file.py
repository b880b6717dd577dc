"""The pack: a zip file of a board, a rule set, pictures, games and the diary."""

import re
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import tomlkit

from taulinor.board.model import Board, load_board
from taulinor.diary.book import FOLDER as DIARY
from taulinor.diary.entry import read_entry
from taulinor.errors import TaulinorError, located, quoted, warn
from taulinor.files import toml
from taulinor.files.archive import unzipped, zipped
from taulinor.files.arguments import public
from taulinor.files.shipped import files_in, user_path
from taulinor.files.text import PathLike, decode, opened, require_size, require_suffix, write_file
from taulinor.pictures.folder import FOLDER as PICTURES
from taulinor.pictures.folder import MAX_PICTURE_BYTES, SUFFIXES
from taulinor.pictures.framing import Framing
from taulinor.records.file import load_record
from taulinor.rules import formats
from taulinor.rules.file import load_rules
from taulinor.rules.model import KEYS, RuleSet, build_rules
from taulinor.storage.current import current_board, current_rules
from taulinor.storage.kinds import RECORD
from taulinor.words import listed

FORMAT = 1
MAX_BYTES, MAX_FILES = 100_000_000, 2_000

_LABEL, _GAMES = "pack.toml", RECORD.saved.name
_TOO_LARGE = f"a pack holds at most {MAX_FILES:,} files and {MAX_BYTES / 1e6:g} MB."
_FOREIGN = "this is not a pack of a Taulinor design, or it was only partly copied."
_HELD = {PICTURES: (*SUFFIXES, ".toml"), _GAMES: (RECORD.suffix,), DIARY: (".toml",)}


class Pack(NamedTuple):
    """`files` are by their place in a designer's folder, such as "pictures/tau-turma.png"."""

    board: Board
    rules: RuleSet
    files: dict[str, bytes]


@public
def write_pack(
    path: PathLike,
    folder: PathLike = ".",
    *,
    board: Board | PathLike | None = None,
    rules: RuleSet | PathLike | None = None,
    overwrite: bool = False,
) -> Path:
    """Save a folder's pictures, games and diary in one .zip file, with a board and a rule set: by
    default those last open there."""
    require_suffix(path, ".zip", "a pack is a zip file")
    board = current_board(folder) if board is None else load_board(board)
    rules = current_rules(folder) if rules is None else load_rules(rules)
    return write_file(path, pack_bytes(board, rules, user_path(folder)), overwrite=overwrite)


def pack_bytes(board: Board, rules: RuleSet, folder: Path) -> bytes:
    """The pack, which is sure to open. Nothing in it depends on another file."""
    texts = {
        _LABEL: tomlkit.dumps({"format": FORMAT}),
        "board.toml": board.to_toml(),
        "rules.toml": tomlkit.dumps(rules.to_dict()),
    }
    files = {name: text.encode() for name, text in texts.items()}
    for name, suffixes in _HELD.items():
        for path in (path for suffix in suffixes for path in files_in(folder / name, suffix)):
            if name == _GAMES:  # a typed record may name a board's file
                content = load_record(path).to_text().encode()
            else:
                with opened(path) as file:
                    content = file.read(MAX_PICTURE_BYTES + 1)
            files[f"{name}/{path.name}"] = content
            if len(files) > MAX_FILES or sum(map(len, files.values())) > MAX_BYTES - 1_000_000:
                raise TaulinorError(f"This design is too large: {_TOO_LARGE}")
    data = zipped(files)
    with located("No pack was made"):
        read_pack(data)
    return data


def read_pack(data: bytes) -> Pack:
    """What a pack holds, every file of it checked."""
    require_size(data, MAX_BYTES)
    try:
        files = unzipped(data, MAX_FILES, MAX_BYTES, _TOO_LARGE)
    except TaulinorError:
        raise
    except Exception:  # zipfile and zlib have no common class for a damaged file
        raise TaulinorError(_FOREIGN) from None
    files = _without_wrapping(files)
    if not {_LABEL, "board.toml", "rules.toml"} <= files.keys():
        raise TaulinorError(_FOREIGN)
    with located(_LABEL):
        toml.top_level(toml.parse(decode(files.pop(_LABEL)))[0], (), FORMAT)
    with located("board.toml"):
        board = Board.from_toml(decode(files.pop("board.toml")))
    with located("rules.toml"):
        tables = toml.parse(decode(files.pop("rules.toml")))[0]
        rules = build_rules(toml.top_level(tables, KEYS, formats.FORMAT), None)
    if strays := [name for name in files if not _belongs(name)]:
        warn(f"passed over, as no part of a design: {listed(map(quoted, strays))}.")
    kept = {name: content for name, content in files.items() if name not in strays}
    for name, content in kept.items():
        with located(quoted(name)):
            _reader_of(PurePosixPath(name))(content)
    return Pack(board, rules, kept)


def _without_wrapping(files: dict[str, bytes]) -> dict[str, bytes]:
    """Some browsers unpack a download. Zipped again, it lies in a folder among hidden files."""
    shown = {n: c for n, c in files.items() if not re.search(r"(^|/)(\.[^.]|__MACOSX)|/$", n)}
    label = min((name for name in shown if name.endswith(_LABEL)), key=len, default=_LABEL)
    return {name.removeprefix(label.removesuffix(_LABEL)): each for name, each in shown.items()}


def _belongs(name: str) -> bool:
    folder, _, file = name.partition("/")
    is_plain = not re.search(r"[/\\]", file)
    return is_plain and PurePosixPath(file).suffix.lower() in _HELD.get(folder, ())


def _reader_of(name: PurePosixPath) -> Callable[[bytes], object]:
    if name.parts[0] == DIARY:
        return lambda content: read_entry(decode(content))
    if name.parts[0] == _GAMES:
        return _read_game
    if name.suffix.lower() == ".toml":
        return lambda content: Framing.from_toml(decode(content))
    return _read_picture


def _read_game(content: bytes) -> None:
    text = decode(content, RECORD.max_bytes)
    if re.search(r"""(?im)^\s*["']?(board|rules|base|rules\s*\.\s*base)["']?\s*=""", text):
        raise TaulinorError("a game in a pack must hold its own board and rules, and name no file.")
    RECORD.from_text(text, Path("Untitled"))


def _read_picture(content: bytes) -> None:
    from taulinor.pictures.raster import decoded  # slow to import

    require_size(content, MAX_PICTURE_BYTES)
    decoded(content, 64)
