"""The diary in the designer's folder: a file for each game, so that two pages never clash."""

import dataclasses
import re
from collections import Counter
from pathlib import Path
from typing import Any

import pandas as pd

from taulinor.board.model import Board, load_board
from taulinor.bots.styles import NATIONS_BOT
from taulinor.diary.entry import FACTS, DiaryEntry, entry_text, read_entry
from taulinor.diary.expectations import GAMES, Expectation, expectations, verdict_on
from taulinor.diary.proposal import Proposal, next_game
from taulinor.diary.table import entries_in, sheet_bytes, table_of
from taulinor.diary.timeline import design_of, versions_of
from taulinor.errors import TaulinorError, located, quoted, warn
from taulinor.experiments.changes import Design, title_of
from taulinor.files import toml
from taulinor.files.arguments import public
from taulinor.files.shipped import files_in, user_path
from taulinor.files.text import MAX_FILE_BYTES, PathLike, opened, read_text, write_file
from taulinor.rules.file import load_rules
from taulinor.rules.model import RuleSet
from taulinor.studies.runner import last_step, runner_with_bar
from taulinor.studies.study import Study
from taulinor.words import counted

FOLDER = "diary"
_AUTHORS = Path(__file__).parent / "author"


@public
class Diary:
    """Playtests with people, each with the board and rules that it was played with. They are kept
    in `<folder>/diary`, and read afresh each time."""

    def __init__(self, folder: PathLike = ".") -> None:
        self._folder = user_path(folder).absolute() / FOLDER

    @classmethod
    def example(cls) -> "Diary":
        """The author's twelve playtests, with no more than his text records."""
        diary = cls()
        diary._folder = _AUTHORS
        return diary

    @property
    def files(self) -> dict[Path, DiaryEntry]:
        """Each game by its file, oldest first. One that cannot be read is told by a warning."""
        found = {}
        for path in files_in(self._folder, ".toml"):
            try:
                text = read_text(path)
                with located(path):
                    found[path] = read_entry(text)
            except TaulinorError as error:
                warn(f"{error} That game is left out.")
        return {
            path: found[path]
            for path in sorted(found, key=lambda p: (found[p].date, _number(p), p))
        }

    @property
    def entries(self) -> list[DiaryEntry]:
        """The games, oldest first."""
        return list(self.files.values())

    @property
    def table(self) -> pd.DataFrame:
        """A row for each game."""
        return table_of(self.entries)

    @property
    def versions(self) -> pd.DataFrame:
        """A row for each version: its `games`, its `changes`, and what was written as `reason`."""
        rows = [
            (
                f"{v.games[0]}–{v.games[-1]}" if v.games[1:] else str(v.games[0]),
                " ".join(v.changes),
                v.reason,
            )
            for v in versions_of(self.entries)
        ]
        index = pd.RangeIndex(1, len(rows) + 1, name="version")
        return pd.DataFrame(rows, index, ["games", "changes", "reason"])

    def add(
        self, board: Board | PathLike | None, rules: RuleSet | PathLike | None, **facts: Any
    ) -> Path:
        """Write a game down. It needs its `nations`; see `DiaryEntry` for the other facts."""
        design = {"board": board and load_board(board), "rules": rules and load_rules(rules)}
        return self._keep(DiaryEntry(**{"nations": (), **toml.known_keys(facts, FACTS), **design}))

    def compare(self, games: int = GAMES, progress: bool = True) -> pd.DataFrame:
        """The table, with the bots' `favourite` in each line-up and its `chance`, `low` and `high`.
        `attrs["summary"]` says whether people and bots disagree."""
        entries, expected = self.entries, dict[DiaryEntry, Expectation | None]()
        with runner_with_bar(max(games * len(entries), 1), None, progress) as run:
            expected = last_step(expectations(entries, run, games)) if entries else {}
        rows = [
            (e.favourite, e.shares[e.favourite], *e.bounds(), e.games, NATIONS_BOT)
            if (e := expected.get(entry))
            else (None,) * 6
            for entry in entries
        ]
        own = table_of(entries)
        found = own.join(
            pd.DataFrame(rows, own.index, ["favourite", "chance", "low", "high", "games", "bot"])
        )
        found.attrs["summary"] = " ".join(verdict_on(entries, expected))
        return found

    def next_game(
        self,
        board: Board | PathLike,
        rules: RuleSet | PathLike = "standard",
        duels: Study | None = None,
    ) -> Proposal:
        """A line-up that was never tried; or else the one that a study of `duels` doubts most."""
        return next_game(self.entries, Design(load_board(board), load_rules(rules)), duels)

    def write(self, path: PathLike, *, overwrite: bool = False) -> Path:
        """Write the table to a .csv or .xlsx file."""
        if (suffix := user_path(path).suffix.lower()) not in (".csv", ".xlsx"):
            raise TaulinorError(f"{path}: the name must end in .csv or .xlsx.")
        return write_file(path, sheet_bytes(self.entries, suffix), overwrite=overwrite)

    def read(
        self,
        path: PathLike,
        board: Board | PathLike | None = None,
        rules: RuleSet | PathLike = "standard",
    ) -> int:
        """Add the games of a .csv or .xlsx file that are not here yet, and say how many. A row that
        names no board and rules is taken to be played with those given."""
        with opened(user_path(path)) as file:
            data = file.read(MAX_FILE_BYTES + 1)
        with located(path):
            return self._take(data, Design(load_board(board), load_rules(rules)) if board else None)

    def _take(self, data: bytes, usual: Design | None) -> int:
        """Nothing is added unless every row can be read."""
        entries = self.entries
        designs = filter(None, [*map(design_of, entries), usual])
        named = {(title_of(each.board), title_of(each.rules)): each for each in designs}

        def design_named(board: str, rules: str) -> Design | None:
            if (board or rules) and (board, rules) not in named:
                warn(
                    f"the board {quoted(board)} with the rules {quoted(rules)} is not at hand, "
                    "so the bots cannot play such games."
                )
            return named.get((board, rules)) if board or rules else usual

        read, known, added = entries_in(data, design_named), Counter(map(_bare, entries)), 0
        for entry in read:
            known[_bare(entry)] -= 1
            if known[_bare(entry)] < 0:
                self._keep(entry)
                added += 1
        return added

    def _keep(self, entry: DiaryEntry) -> Path:
        if self._folder == _AUTHORS:
            raise TaulinorError("The author's diary is only an example. Start your own: Diary().")
        last = max(map(_number, files_in(self._folder, ".toml")), default=0)
        return write_file(self._folder / f"game-{last + 1:03}.toml", entry_text(entry))

    def __repr__(self) -> str:
        return f"<Diary of {counted(len(self.entries), 'game')}>"


def _number(path: Path) -> int:
    return int(found[0]) if (found := re.search(r"\d{1,9}", path.stem)) else 0


def _bare(entry: DiaryEntry) -> DiaryEntry:
    return dataclasses.replace(entry, board=None, rules=None)
