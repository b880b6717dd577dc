"""What the designer allows a suggestion to change."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations

from taulinor.board.brushes import MIRRORINGS
from taulinor.board.field import Field
from taulinor.board.model import Board
from taulinor.board.symmetry import Symmetry, symmetries_in_words, symmetries_of
from taulinor.errors import TaulinorError, located
from taulinor.files.values import Checked, Choice, Whole, checked, flag
from taulinor.geometry.reach import steps_from
from taulinor.language import tr
from taulinor.words import listed

DEFAULT_CHANGES = 6
MAX_CHANGES = 40
_START_STEPS = 3

# The fields that differ from the designer's board, and what they hold instead.
Changes = Mapping[str, Field]


def _mirroring(value: object) -> str:
    typed = Choice(tuple(name.replace("–", "-") for name in MIRRORINGS))
    return typed(value.replace("–", "-") if isinstance(value, str) else value).replace("-", "–")


def _field_names(value: object) -> frozenset[str]:
    text = " ".join(map(str, value)) if isinstance(value, Iterable) else str(value)
    return frozenset((value if isinstance(value, str) else text).replace(",", " ").lower().split())


@dataclass(frozen=True)
class Limits(Checked):
    """`keep_counts` holds the numbers of houses, power fields, gold fields and gold. With
    `swap_terrain`, forests and mountains trade places and nothing else changes. With `setups`, the
    search aims to even out each way of seating the nations too."""

    lock: frozenset[str] = checked(_field_names, frozenset())
    max_changes: int = checked(Whole(1, MAX_CHANGES), DEFAULT_CHANGES)
    keep_counts: bool = checked(flag, False)
    keep_symmetry: str = checked(_mirroring, "off")
    distinct_starts: bool = checked(flag, False)
    keep_terrain_counts: bool = False
    swap_terrain: bool = checked(flag, False)
    setups: bool = checked(flag, False)

    @property
    def symmetries(self) -> tuple[Symmetry, ...]:
        """Those that every edit must respect."""
        return MIRRORINGS[self.keep_symmetry]

    def require_fit(self, board: Board) -> None:
        """Refuse limits that make no sense on this board."""
        with located("lock"):
            for name in sorted(self.lock):
                board[name]
        if self.symmetries and self.distinct_starts:
            raise TaulinorError(
                tr(
                    "A symmetry makes starts alike. Keep a symmetry or ask for distinct starts, "
                    "but not both."
                )
            )
        own = symmetries_of(board)
        if lacking := [symmetry.label for symmetry in self.symmetries if symmetry not in own]:
            has = symmetries_in_words(board)
            raise TaulinorError(
                tr(
                    "The board has no {lacking} symmetry to keep. It has: {has}.",
                    lacking=listed(lacking, last="nor"),
                    has=has,
                )
            )

    def allow(self, board: Board, changes: Changes) -> bool:
        """Whether these changes are few enough, and leave alone what must stay."""
        if not 0 < len(changes) <= self.max_changes or not self.lock.isdisjoint(changes):
            return False
        old, new = [board.fields[name] for name in changes], list(changes.values())
        if self.swap_terrain and not all(map(_is_swapped, old, new)):
            return False
        if (self.keep_terrain_counts or self.swap_terrain) and _terrains(old) != _terrains(new):
            return False
        return not self.keep_counts or _counts(old) == _counts(new)


def _is_swapped(old: Field, new: Field) -> bool:
    return "plain" not in (old.terrain, new.terrain) and new == replace(old, terrain=new.terrain)


def _counts(fields: list[Field]) -> list[int]:
    marks = ((field.house, field.power, field.gold > 0, field.gold) for field in fields)
    return [sum(column) for column in zip(*marks, strict=True)]


def _terrains(fields: list[Field]) -> list[str]:
    return sorted(field.terrain for field in fields)


def alike_starts(board: Board, changes: Changes) -> int:
    """The pairs of corners that have the same things at each distance, up to three steps."""
    starts = [
        sorted(
            (steps, field.terrain, field.house, field.gold, field.power)
            for name, steps in near
            if (field := changes.get(name) or board.fields[name]).is_objective
            or field.terrain != "plain"
        )
        for near in _surroundings(board)
    ]
    return sum(one == other for one, other in combinations(starts, 2))


@lru_cache(maxsize=4)
def _surroundings(board: Board) -> list[list[tuple[str, int]]]:
    return [
        [pair for pair in steps_from(board.graph, fields).items() if pair[1] <= _START_STEPS]
        for fields in board.corners.values()
    ]
