"""Opening a pack into a designer's folder, beside all that is there."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count
from pathlib import Path, PurePosixPath

from taulinor.errors import TaulinorError, located, warn
from taulinor.files.arguments import public
from taulinor.files.shipped import user_path
from taulinor.files.text import PathLike, opened, write_file
from taulinor.packs.file import MAX_BYTES, Pack, read_pack
from taulinor.pictures.folder import FOLDER as PICTURES
from taulinor.storage.catalogue import file_stem
from taulinor.storage.kinds import BOARD, RULES
from taulinor.words import counted, listed


@dataclass(frozen=True, repr=False)
class Unpacked:
    """The files of a pack's `board` and `rules`, and all that were `added` to the folder."""

    board: Path
    rules: Path
    added: tuple[Path, ...]

    def __repr__(self) -> str:
        news = f"{counted(len(self.added), 'file')} added" if self.added else "All was here already"
        return (
            f"The pack's board is {self.board.name}, and its rules are {self.rules.name}. {news}."
        )


@public
def open_pack(path: PathLike, folder: PathLike = ".") -> Unpacked:
    """Add a pack's design to a folder. Nothing there is replaced: a file whose name is taken by
    another gets a number."""
    with opened(user_path(path)) as file:
        data = file.read(MAX_BYTES + 1)
    with located(path):
        return unpack(read_pack(data), user_path(folder))


def unpack(pack: Pack, folder: Path) -> Unpacked:
    """As `open_pack`. The names in a pack only suggest those of the files."""
    groups: dict[tuple[str, str], dict[str, bytes]] = defaultdict(dict)  # a picture has its framing
    groups[BOARD.saved.name, file_stem(pack.board.name)][".toml"] = pack.board.to_toml().encode()
    groups[RULES.saved.name, file_stem(pack.rules.name)][".toml"] = pack.rules.to_toml().encode()
    for name, content in pack.files.items():
        path = PurePosixPath(name)
        groups[path.parts[0], path.stem][path.suffix.lower()] = content
    for part in {part for part, _ in groups}:
        if not (folder / part).resolve().is_relative_to(folder.resolve()):
            raise TaulinorError(f"{folder / part} leads out of your folder, so nothing was opened.")
    places, added, renamed = [], [], []
    for (part, stem), files in groups.items():
        places.append(place := _place_for(folder / part, file_stem(stem), files))
        for suffix, content in files.items():
            if not (target := place.with_name(place.name + suffix)).exists():
                added.append(write_file(target, content))
        if part == PICTURES and place.name != file_stem(stem):
            renamed.append(place.name)
    if renamed:
        warn(f"Your own pictures stay in use. The pack's are kept beside them: {listed(renamed)}.")
    board, rules = (place.with_name(f"{place.name}.toml") for place in places[:2])
    return Unpacked(board, rules, tuple(added))


def _place_for(folder: Path, stem: str, files: Mapping[str, bytes]) -> Path:
    """The first name, without a suffix, that is free or holds just these files already."""
    there: dict[str, list[Path]] = defaultdict(list)
    for path in folder.glob("*"):
        there[path.stem.casefold()].append(path)

    def fits(name: str) -> bool:
        return all(
            path.is_file() and not path.is_symlink() and path.read_bytes() == files.get(path.suffix)
            for path in there[name]
        )

    return folder / next(filter(fits, (f"{stem}-{n}" if n > 1 else stem for n in count(1))))
