"""Making a pack of a designer's folder, and saying what is in one before it is sent."""

from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from taulinor.board.model import Board, load_board
from taulinor.diary.book import FOLDER as DIARY
from taulinor.diary.entry import read_entry
from taulinor.diary.sharing import games_to_send, reworded_work, stand_ins_of
from taulinor.errors import quoted
from taulinor.files.arguments import public
from taulinor.files.shipped import files_in, user_path
from taulinor.files.text import PathLike, decode, require_suffix, write_file
from taulinor.language import shipped_text, tr
from taulinor.packs.file import GAMES, Pack, load_pack, pack_bytes, read_game, require_room
from taulinor.packs.names import reworded_record
from taulinor.pictures.folder import FOLDER as PICTURES
from taulinor.records.file import load_record
from taulinor.rules.file import load_rules
from taulinor.rules.model import RuleSet
from taulinor.storage.current import current_board, current_rules
from taulinor.storage.kinds import RECORD
from taulinor.words import listed

_NAMED = 30  # things of one kind, in a list of contents


@public
def write_pack(
    path: PathLike,
    folder: PathLike = ".",
    *,
    board: Board | PathLike | None = None,
    rules: RuleSet | PathLike | None = None,
    real_names: bool = False,
    overwrite: bool = False,
) -> Path:
    """Save a board and a rule set in one .zip file, with their pictures and the folder's games and
    diary. By default they are those last open in the folder. Pictures lose their metadata, and
    testers get stand-in names unless `real_names` is true. `pack_contents` lists what is in it."""
    require_suffix(path, ".zip", tr("a pack is a zip file"))
    board = current_board(folder) if board is None else load_board(board)
    rules = current_rules(folder) if rules is None else load_rules(rules)
    pack = pack_of(board, rules, user_path(folder), real_names=real_names)
    return write_file(path, pack_bytes(pack), overwrite=overwrite)


@public
def pack_contents(path: PathLike) -> str:
    """What a pack holds and whom it names, a line for each kind of thing."""
    return "\n".join(contents_of(load_pack(path)))


def pack_of(board: Board, rules: RuleSet, folder: Path, *, real_names: bool = False) -> Pack:
    """All that is sent of a design."""
    from taulinor.pictures.sending import pictures_to_send  # slow to import

    reword = str if real_names else stand_ins_of(folder).hidden
    files = {f"{PICTURES}/{n}": each for n, each in pictures_to_send(board, rules, folder).items()}
    files |= games_to_send(folder, real_names=real_names)
    require_room(files)
    for number, path in enumerate(files_in(folder / GAMES, RECORD.suffix), 1):
        name = f"{GAMES}/{reword(path.stem)}"
        name += f" {number}" * (name + RECORD.suffix in files) + RECORD.suffix
        files[name] = reworded_record(load_record(path), reword).encode()
        require_room(files)
    return Pack(reworded_work(board, reword), reworded_work(rules, reword), files)


def contents_of(pack: Pack) -> Iterator[str]:
    """What a pack holds, in sentences."""
    names = {key: quoted(shipped_text(getattr(pack, key).name)) for key in ("board", "rules")}
    if designer := pack.rules.designer:
        yield tr(
            "The board {board} and the rules {rules}, credited to {designer}, with their notes.",
            designer=designer,
            **names,
        )
    else:
        yield tr("The board {board} and the rules {rules}, with their notes.", **names)
    paths = map(PurePosixPath, pack.part(PICTURES))
    if subjects := [path.stem for path in paths if path.suffix.lower() != ".toml"]:
        names = {"board": tr("the board")} | {
            key: card.name for key, card in pack.rules.cards.items()
        }
        shown = listed((names.get(each, each) for each in subjects), _NAMED)
        yield tr(
            "{pictures:# picture|# pictures}, uncropped: {shown}.",
            pictures=len(subjects),
            shown=shown,
        )
    if records := [read_game(content) for content in pack.part(GAMES).values()]:
        titles = listed((quoted(record.title) for record in records), _NAMED)
        running = sum(bool(record.secret_hands()) for record in records)
        caution = tr(
            " Whoever reads the files can see the hands in {running} still being played.",
            running=running,
        )
        yield tr(
            "{games:# saved game|# saved games}, with comments: {titles}.{caution}",
            games=len(records),
            titles=titles,
            caution=caution * bool(running),
        )
    if entries := [read_entry(decode(content)) for content in pack.part(DIARY).values()]:
        people = listed(dict.fromkeys(name for each in entries for name in each.humans), _NAMED)
        testers = tr("The testers are called {people}.", people=people)
        yield tr(
            "The diary's {games:# game|# games}, with dates, notes, and the boards and rules as "
            "they were then.",
            games=len(entries),
        ) + f" {testers}" * bool(people)
