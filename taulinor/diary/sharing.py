"""A diary's games as files to send, and received files merged into a diary."""

import dataclasses
from collections.abc import Callable, Mapping
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

from taulinor.board.model import Board
from taulinor.diary.book import FOLDER, Diary
from taulinor.diary.entry import MAX_WORDS, DiaryEntry, entry_text, read_entry
from taulinor.diary.folder import add_games, identified
from taulinor.diary.stand_ins import SECRET, StandIns
from taulinor.errors import collected_warnings, located, quoted
from taulinor.files.text import decode
from taulinor.rules.model import RuleSet

Work = TypeVar("Work", Board, RuleSet)


def stand_ins_of(folder: Path) -> StandIns:
    """The stand-ins for all the testers in the diary of a designer's folder."""
    with collected_warnings():  # damaged files are told where the games are read
        return StandIns(folder, (name for each in Diary(folder).entries for name in each.humans))


def reworded_work(work: Work, reword: Callable[[str], str]) -> Work:
    """A board or rule set with its name and note reworded, since they may mention a tester."""
    return dataclasses.replace(work, name=reword(work.name)[:200], note=reword(work.note)[:2000])


def games_to_send(folder: Path, *, real_names: bool = False) -> dict[str, bytes]:
    """A file for each game of the folder's diary, by its place in a pack: "diary/game-001.toml"."""
    entries = Diary(folder).entries
    if not real_names:
        stand_ins = stand_ins_of(folder)
        hidden = cache(partial(reworded_work, reword=stand_ins.hidden))
        entries = [
            dataclasses.replace(
                _reworded(each, stand_ins.of, lambda text: stand_ins.hidden(text, each.people)),  # noqa: B023
                board=each.board and hidden(each.board),
                rules=each.rules and hidden(each.rules),
            )
            for each in entries
        ]
    return {
        f"{FOLDER}/game-{number:03}.toml": entry_text(entry).encode()
        for number, entry in enumerate(entries, 1)
    }


def merge_games(folder: Path, files: Mapping[str, bytes]) -> list[Path]:
    """Add the games of another diary that the folder's lacks, and return their files. `files` are
    all of that diary's, by name. Our own games stay as they are, and one bad file adds nothing."""
    stored = {}
    for name, content in files.items():
        with located(quoted(name)):
            stored[name] = read_entry(decode(content))
    entries = list(identified(stored).values())
    if (folder / SECRET).exists():
        revealed = stand_ins_of(folder).revealed
        entries = [_reworded(entry, revealed, revealed) for entry in entries]
    return add_games(folder / FOLDER, entries)


def _reworded(
    entry: DiaryEntry, name: Callable[[str], str], text: Callable[[str], str]
) -> DiaryEntry:
    notes, changed = text(entry.notes)[:MAX_WORDS], text(entry.changed)[:MAX_WORDS]
    people = tuple(name(person)[:100] for person in entry.people)
    return dataclasses.replace(entry, people=people, notes=notes, changed=changed)
