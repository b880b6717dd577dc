"""The diary in the designer's folder."""

import dataclasses
from pathlib import Path
from typing import Any

import pandas as pd

from taulinor.board.model import Board, load_board
from taulinor.bots.styles import DEFAULT_BOT, Style, style_named
from taulinor.diary.entry import FACTS, DiaryEntry
from taulinor.diary.expectations import GAMES, Expectation, expectations, line_up_of, verdict_on
from taulinor.diary.folder import add_games, change_games, games_in
from taulinor.diary.matching import Difference, matched
from taulinor.diary.proposal import Proposal, next_game
from taulinor.diary.reading import SheetReader
from taulinor.diary.table import sheet_bytes, table_of
from taulinor.diary.timeline import versions_of
from taulinor.errors import TaulinorError, collected_warnings, located, quoted, warn
from taulinor.experiments.changes import Variant
from taulinor.files import toml
from taulinor.files.arguments import public
from taulinor.files.shipped import user_path
from taulinor.files.text import MAX_FILE_BYTES, PathLike, opened, write_file
from taulinor.files.values import Choice
from taulinor.language import tr
from taulinor.rules.file import load_rules
from taulinor.rules.model import RuleSet
from taulinor.studies.plan import Plan
from taulinor.studies.practising import practised
from taulinor.studies.runner import last_step, runner_with_bar
from taulinor.studies.study import Study
from taulinor.words import listed

FOLDER = "diary"
_AUTHORS = Path(__file__).parent / "author"


@public
class Diary:
    """Playtests with people, each with the board and rules that it was played with. They are kept
    in `<folder>/diary`, and any change to its files shows at once."""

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
        return games_in(self._folder)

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
        entry = DiaryEntry(**{"nations": (), **toml.known_keys(facts, FACTS), **design})
        return add_games(self._own_folder, [entry])[0]

    def keep(self, entry: DiaryEntry) -> bool:
        """Add a game unless one with its id is here, and say whether it was added."""
        return bool(add_games(self._own_folder, [entry]))

    def __contains__(self, entry: object) -> bool:
        """Whether a game with this entry's id is here."""
        with collected_warnings():
            return isinstance(entry, DiaryEntry) and any(entry.id == e.id for e in self.entries)

    def compare(
        self, games: int = GAMES, progress: bool = True, *, bot: object = DEFAULT_BOT
    ) -> pd.DataFrame:
        """The table, with the bots' `favourite` in each line-up and its `chance`, `low` and `high`.
        `attrs["summary"]` says whether people and bots disagree. The default bot practises the
        newest version at each table, and plays the earlier ones by that too."""
        style, styles = style_named(bot), dict[tuple[int, bool], Style]()

        def bot_for(plan: Plan) -> Style:
            if (table := (plan.players, plan.teams)) not in styles:
                styles[table] = practised(plan.played_by(style), progress=progress).contender.style
            return styles[table]

        entries, expected = self.entries, dict[DiaryEntry, Expectation | None]()
        line_ups = len(set(map(line_up_of, entries)))
        with runner_with_bar(max(games * line_ups, 1), None, progress) as run:
            expected = last_step(expectations(entries, run, games, bot_for)) if entries else {}
        rows = [
            (e.favourite, e.shares[e.favourite], *e.bounds(), e.games, e.bot, e.doubt)
            if (e := expected.get(entry))
            else (None,) * 7
            for entry in entries
        ]
        own = table_of(entries)
        columns = ["favourite", "chance", "low", "high", "games", "bot", "doubt"]
        found = own.join(pd.DataFrame(rows, own.index, columns))
        found.attrs["summary"] = " ".join(verdict_on(entries, expected))
        return found

    def next_game(
        self,
        board: Board | PathLike,
        rules: RuleSet | PathLike = "standard",
        duels: Study | None = None,
    ) -> Proposal:
        """A line-up that was never tried; or else the one that a study of `duels` doubts most."""
        return next_game(self.entries, Variant(load_board(board), load_rules(rules)), duels)

    def write(self, path: PathLike, *, overwrite: bool = False) -> Path:
        """Write the table, with each game's id, to a .csv or .xlsx file."""
        if (suffix := user_path(path).suffix.lower()) not in (".csv", ".xlsx"):
            raise TaulinorError(tr("{path}: the name must end in .csv or .xlsx.", path=path))
        return write_file(path, sheet_bytes(self.entries, suffix), overwrite=overwrite)

    def read(
        self,
        path: PathLike,
        board: Board | PathLike | None = None,
        rules: RuleSet | PathLike = "standard",
        *,
        differing: str = "keep",
    ) -> int:
        """Add the games of a .csv or .xlsx file that are not here yet, and say how many. A row that
        names no board and rules is taken to be played with those given. Where a row is one of our
        games but says something else, `differing` is "keep" (ours, with a warning), "replace"
        (ours by the row) or "add" (the row as another game)."""
        with located("differing"):
            differing = Choice(("keep", "replace", "add"))(differing)
        with opened(user_path(path)) as file:
            data = file.read(MAX_FILE_BYTES + 1)
        with located(path):
            design = load_board(board) if board else None, load_rules(rules)
            added, left = self.take_sheet(data, *design, differing)
            if left:
                warn(
                    f"{told(left)} "
                    + tr(
                        'The diary\'s version was kept. Pass differing="replace" to take the '
                        'sheet\'s, or differing="add" if these are other games.'
                    )
                )
        return added

    def take_sheet(
        self, data: bytes, board: Board | None, rules: RuleSet, differing: str = "keep"
    ) -> tuple[int, list[Difference]]:
        """As `read`, from a file's content: how many games were added, and the differing rows that
        were left. Nothing is added unless every row can be read."""
        folder, known = self._own_folder, self.entries
        new, left = matched(SheetReader(folder.parent, known, board, rules).games(data), known)
        if differing == "replace":
            changes: dict[str, DiaryEntry | None] = {}
            for each in left:
                with located(each.row.place):
                    changes[each.ours.id] = each.corrected
            change_games(folder, changes)
        elif differing == "add":
            new += [dataclasses.replace(each.row.entry, id=each.id_apart) for each in left]
        return len(add_games(folder, new)), left if differing == "keep" else []

    @property
    def _own_folder(self) -> Path:
        if self._folder == _AUTHORS:
            raise TaulinorError(
                tr("The author's diary is only an example. Start your own: Diary().")
            )
        return self._folder

    def __repr__(self) -> str:
        return "<Diary of " + tr("{games:# game|# games}", games=len(self.entries)) + ">"


def told(differences: list[Difference]) -> str:
    """A sentence on the rows that differ from the diary's games."""

    def about(each: Difference) -> str:
        values = (getattr(entry, each.facts[0]) for entry in (each.row.entry, each.ours))
        new, old = (quoted(", ".join(v) if isinstance(v, tuple) else v or "") for v in values)
        facts = {"place": each.row.place, "key": each.facts[0], "new": new, "old": old}
        if others := listed(each.facts[1:]):
            return tr(
                "{place} has {key} {new} in place of {old}, and other {others}",
                others=others,
                **facts,
            )
        return tr("{place} has {key} {new} in place of {old}", **facts)

    return tr(
        "The sheet differs from the diary in {games:# game|# games}: {differences}.",
        games=len(differences),
        differences=listed(map(about, differences), 3),
    )
