"""Opening a pack into a designer's folder, beside all that is there."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count, product
from pathlib import Path, PurePosixPath

from taulinor.diary.book import FOLDER as DIARY
from taulinor.diary.sharing import Work, merge_games, reworded_work, stand_ins_of
from taulinor.diary.stand_ins import SECRET
from taulinor.errors import TaulinorError, located
from taulinor.files.arguments import public
from taulinor.files.shipped import files_in, user_path
from taulinor.files.text import PathLike, write_file
from taulinor.language import shipped_text, tr
from taulinor.packs.file import GAMES, Pack, load_pack
from taulinor.packs.names import reworded_record
from taulinor.pictures.folder import FOLDER as PICTURES
from taulinor.records.file import load_record
from taulinor.storage.catalogue import file_stem
from taulinor.storage.holdings import Holding, holdings
from taulinor.storage.identity import as_received
from taulinor.storage.kinds import BOARD, RECORD, RULES, Kind

_Ways = Sequence[Callable[[str], str]]  # of wording a text that is sent


@dataclass(frozen=True, repr=False)
class Unpacked:
    """The files of a pack's `board` and `rules`, and all that were `added` to the folder."""

    board: Path
    rules: Path
    added: tuple[Path, ...]

    def __repr__(self) -> str:
        news = (
            tr("{files:# file|# files} added", files=len(self.added))
            if self.added
            else tr("All was here already")
        )
        return tr(
            "The pack's board is {board}, and its rules are {rules}. {news}.",
            board=shipped_text(self.board.name),
            rules=shipped_text(self.rules.name),
            news=news,
        )


@public
def open_pack(path: PathLike, folder: PathLike = ".") -> Unpacked:
    """Add a pack's design to a folder. Nothing there is replaced or doubled: a file whose name is
    taken by another gets a number."""
    pack = load_pack(path)
    with located(path):
        return unpack(pack, user_path(folder))


def unpack(pack: Pack, folder: Path) -> Unpacked:
    """As `open_pack`. The names in a pack only suggest those of the files."""
    from taulinor.pictures.sending import take_pictures  # slow to import

    for part in (
        BOARD.saved.name,
        RULES.saved.name,
        GAMES,
        DIARY,
        PICTURES,
        f"{PICTURES}/replaced",
    ):
        if not (folder / part).resolve().is_relative_to(folder.resolve()):
            raise TaulinorError(
                tr(
                    "{folder} leads out of your folder, so nothing was opened.",
                    folder=folder / part,
                )
            )
    # Work of ours that comes back is known by how we would send it.
    ways: _Ways = [str, stand_ins_of(folder).hidden] if (folder / SECRET).exists() else [str]
    own_boards, own_rules = list(holdings(BOARD, folder)), list(holdings(RULES, folder))
    board = as_received(_own_or(pack.board, own_boards, ways), folder)
    rules = _own_or(pack.rules, own_rules, ways)
    known_rules = [each.work for each in own_rules]
    added = take_pictures(pack.part(PICTURES), board, rules, folder, known_rules)

    def keep(part: str, name: str, suffix: str, content: bytes) -> Path:
        place = _place_for(folder / part, file_stem(name), suffix, content)
        if not place.exists():
            added.append(write_file(place, content))
        return place

    def file_of(kind: Kind[Work], work: Work, own: Sequence[Holding[Work]]) -> Path:
        saved = (e.path for e in own if e.path.parent == folder / kind.saved and e.work == work)
        content = work.to_toml().encode()
        return next(saved, None) or keep(kind.saved.name, work.name, kind.suffix, content)

    board_file, rules_file = file_of(BOARD, board, own_boards), file_of(RULES, rules, own_rules)
    own_games = set(_games_as_sent(folder, ways)) if pack.part(GAMES) else set()
    for name, content in pack.part(GAMES).items():
        if content not in own_games:
            keep(GAMES, PurePosixPath(name).stem, RECORD.suffix, content)
    added += merge_games(folder, pack.part(DIARY))
    return Unpacked(board_file, rules_file, tuple(added))


def _own_or(work: Work, own: Sequence[Holding[Work]], ways: _Ways) -> Work:
    alike = (each.work for way in ways for each in own if reworded_work(each.work, way) == work)
    return work if any(each.work == work for each in own) else next(alike, work)


def _games_as_sent(folder: Path, ways: _Ways) -> Iterator[bytes]:
    for path, way in product(files_in(folder / GAMES, RECORD.suffix), ways):
        with suppress(TaulinorError):  # a damaged game is like no other
            yield reworded_record(load_record(path), way).encode()


def _place_for(folder: Path, stem: str, suffix: str, content: bytes) -> Path:
    """The first name that is free, in any letter case, or holds just this content already."""
    there = {path.name.casefold(): path for path in folder.glob("*")}
    for number in count(1):
        name = f"{stem}-{number}{suffix}" if number > 1 else stem + suffix
        path = there.get(name, folder / name)
        if name not in there or (
            path.is_file() and not path.is_symlink() and path.read_bytes() == content
        ):
            break
    return path
