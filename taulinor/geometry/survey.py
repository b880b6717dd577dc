"""Reachability as pandas tables."""

from collections.abc import Mapping
from functools import cached_property

import pandas as pd

from taulinor.board.field import CORNERS
from taulinor.board.hexes import Place
from taulinor.board.model import Board, load_board
from taulinor.errors import TaulinorError, located
from taulinor.files.arguments import public
from taulinor.files.text import PathLike
from taulinor.files.values import Choice, Whole
from taulinor.geometry.measures import comparison_sentence, measure_corners, measure_starts
from taulinor.geometry.race import Race
from taulinor.geometry.reach import Walker, walkers
from taulinor.language import tr
from taulinor.play.seating import by_corner
from taulinor.rules.file import load_rules
from taulinor.rules.model import RuleSet

_RACE_COLUMNS = ("first", "safe", "contested", "chokepoints", "exclusive", "perches")


@public
class Reach:
    """Distances on an empty board. A missing value means "never"."""

    def __init__(self, board: Board, rules: RuleSet, players: int) -> None:
        if not board.corners:
            raise TaulinorError(tr("Distances are measured from corners, and this board has none."))
        self.board, self.rules, self._players = board, rules, players
        self._walkers = [
            w for by_nation in walkers(board, rules).values() for w in by_nation.values()
        ]

    @cached_property
    def moves(self) -> pd.DataFrame:
        """Moves to every field (rows), for each corner and nation (columns)."""
        columns = {(walker.corner, walker.nation): walker.moves for walker in self._walkers}
        table = pd.DataFrame(columns, index=list(self.board.fields), dtype="Int64")
        return table.rename_axis(index="field", columns=["corner", "nation"])

    @cached_property
    def starts(self) -> pd.DataFrame:
        """Each measure (columns), for each corner and nation (rows)."""
        table = measure_starts(self.board, self.rules, self._players)
        rows = {(c, nation): values for c in table for nation, values in table[c].items()}
        return pd.DataFrame.from_dict(rows, "index", float).rename_axis(["corner", "nation"])

    @cached_property
    def corners(self) -> pd.DataFrame:
        """Each measure (columns) for each corner (rows), averaged over the nations."""
        rows = measure_corners(self.board, self.rules, self._players)
        return pd.DataFrame.from_dict(rows, "index", float).rename_axis("corner")

    @cached_property
    def contacts(self) -> pd.DataFrame:
        """The moves after which two lone warriors can stand side by side."""
        rows = [
            (own.corner, own.nation, rival.corner, rival.nation, (own.contact(rival) or [None])[0])
            for own in self._walkers
            for rival in self._walkers
            if own.corner != rival.corner and own.nation != rival.nation
        ]
        keys = ["corner", "nation", "rival_corner", "rival"]
        return pd.DataFrame(rows, columns=[*keys, "moves"]).set_index(keys).astype("Int64")

    def path(self, corner: str, nation: str, field: str) -> list[str]:
        """A shortest way from the corner to the field, step by step; empty if there is none."""
        self.board[field]  # refuses a field that the board lacks
        walker = Walker(self.board, self.rules, Choice(CORNERS)(corner), nation)
        return walker.path_to(Place.named(field).name)

    def race(self, seats: Mapping[str, str]) -> pd.DataFrame:
        """For each field, the corners that it is first, safe, contested, a chokepoint, exclusive
        or a perch for, as text such as "NW SE".

        - first: the fewest moves; a tie lists every corner in it.
        - safe: a safety above 0.35. At distance d, that is the least of (r − d) / (r + d) over
          rivals at distance r, and never below 0 (after Liapis, Yannakakis and Togelius, 2013).
        - contested: an objective that two corners reach within one move of the first arrival.
        - chokepoints: one blocker there cuts the corner off from an objective, or costs it two
          steps.
        - exclusive: only these corners can ever stand there.
        - perches: a shooter there can hit a field from which a rival cannot come alongside in one
          move.
        """
        with located("seats"):
            seats = by_corner(seats, CORNERS)
            if len(seats) < 2:
                raise TaulinorError(tr("a race needs at least two corners."))
        race = Race([Walker(self.board, self.rules, *seat) for seat in seats.items()])
        columns = {
            column: [" ".join(getattr(race, column).get(name, ())) for name in self.board.fields]
            for column in _RACE_COLUMNS
        }
        return pd.DataFrame(columns, index=pd.Index(list(self.board.fields), name="field"))

    def __repr__(self) -> str:
        return comparison_sentence(measure_corners(self.board, self.rules, self._players))


@public
def reach(
    board: Board | PathLike, rules: RuleSet | PathLike = "standard", players: int = 2
) -> Reach:
    """How far everything is from each corner. `players` sets how many power fields win.

    Distances are those of a lone warrior on the empty board, from the best field of its corner,
    with its nation's speed and barred terrain. "Safely yours" totals gold, houses or power fields,
    each weighted by its safety (see `Reach.race`) against the same nation in every other corner.
    """
    with located("players"):
        players = Whole(2, 4)(players)
    return Reach(load_board(board), load_rules(rules), players)
