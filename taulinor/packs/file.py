"""The pack: a zip file of a board, a rule set, pictures, games and the diary."""

import re
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import tomlkit

from taulinor.board.model import Board
from taulinor.diary.book import FOLDER as DIARY
from taulinor.diary.entry import read_entry
from taulinor.errors import TaulinorError, located, quoted, warn
from taulinor.files import toml
from taulinor.files.archive import unzipped, zipped
from taulinor.files.shipped import user_path
from taulinor.files.text import PathLike, decode, opened, require_size
from taulinor.language import Message, tr
from taulinor.pictures.folder import FOLDER as PICTURES, SUFFIXES
from taulinor.records.tree import Record
from taulinor.rules.model import FORMAT as RULES_FORMAT, KEYS, RuleSet, build_rules
from taulinor.storage.kinds import RECORD
from taulinor.words import listed

FORMAT = 1
MAX_BYTES, MAX_FILES = 100_000_000, 2_000

GAMES = RECORD.saved.name

_LABEL = "pack.toml"
_TOO_LARGE = Message(
    "a pack holds at most {limit:,} files and {max_bytes:g} MB.",
    limit=MAX_FILES,
    max_bytes=MAX_BYTES / 1e6,
)
_FOREIGN = Message("this is not a pack of a Taulinor design, or it was only partly copied.")
_HELD = {PICTURES: (*SUFFIXES, ".toml"), GAMES: (RECORD.suffix,), DIARY: (".toml",)}


class Pack(NamedTuple):
    """`files` are by their place in a designer's folder, such as "pictures/tau-turma.png"."""

    board: Board
    rules: RuleSet
    files: dict[str, bytes]

    def part(self, folder: str) -> dict[str, bytes]:
        """The files of one of its folders."""
        return {name: each for name, each in self.files.items() if name.startswith(f"{folder}/")}


def load_pack(path: PathLike) -> Pack:
    """As `read_pack`, from a file."""
    with opened(user_path(path)) as file:
        data = file.read(MAX_BYTES + 1)
    with located(path):
        return read_pack(data)


def pack_bytes(pack: Pack) -> bytes:
    """The zip file, which is sure to open. Nothing in it depends on another file."""
    texts = {
        _LABEL: tomlkit.dumps({"format": FORMAT}),
        "board.toml": pack.board.to_toml(),
        "rules.toml": tomlkit.dumps(pack.rules.to_dict()),
    }
    data = zipped({name: text.encode() for name, text in texts.items()} | pack.files)
    with located(tr("No pack was made")):
        read_pack(data)
    return data


def require_room(files: dict[str, bytes]) -> None:
    """Refuse more than a pack can hold."""
    if len(files) + 3 > MAX_FILES or sum(map(len, files.values())) > MAX_BYTES - 1_000_000:
        raise TaulinorError(tr("This design is too large: {too_large}", too_large=_TOO_LARGE))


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
        rules = build_rules(toml.top_level(tables, KEYS, RULES_FORMAT), None)
    if strays := [name for name in files if not _belongs(name)]:
        warn(
            tr("passed over, as no part of a design: {strays}.", strays=listed(map(quoted, strays)))
        )
    kept = {name: content for name, content in files.items() if name not in strays}
    for name, content in kept.items():
        with located(quoted(name)):
            _check(name, content)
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


def _check(name: str, content: bytes) -> None:
    from taulinor.pictures.sending import check_received  # slow to import

    if name.startswith(DIARY):
        read_entry(decode(content))
    elif name.startswith(GAMES):
        read_game(content)
    else:
        check_received(name, content)


def read_game(content: bytes) -> Record:
    """One of a pack's saved games."""
    text = decode(content, RECORD.max_bytes)
    if re.search(r"""(?im)^\s*["']?(board|rules|base|rules\s*\.\s*base)["']?\s*=""", text):
        raise TaulinorError(
            tr("a game in a pack must hold its own board and rules, and name no file.")
        )
    return RECORD.from_text(text, Path("Untitled"))
