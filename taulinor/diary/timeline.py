"""The versions that a diary's games were played with, and what changed between them."""

from collections.abc import Sequence
from typing import NamedTuple

from taulinor.diary.entry import DiaryEntry
from taulinor.experiments.changes import Variant, list_changes


class Version(NamedTuple):
    """Some games in a row, by number. `changes` are what differs from the version before, where
    both kept their board and rules; `reason` is what the designer wrote about it."""

    games: range
    design: Variant | None
    changes: list[str]
    reason: str


def design_of(entry: DiaryEntry) -> Variant | None:
    """Its board and rules, if it has kept them."""
    return Variant(entry.board, entry.rules) if entry.board and entry.rules else None


def versions_of(entries: Sequence[DiaryEntry]) -> list[Version]:
    """Oldest first. Between games without a design, a written change starts a new version."""
    versions: list[Version] = []
    for number, entry in enumerate(entries, 1):
        old, new = versions[-1].design if versions else None, design_of(entry)
        changes = list_changes(old, new) if old and new and old != new else []
        reason = entries[number - 2].changed if versions else ""
        if not versions or changes or (reason and not (old and new)):
            versions.append(Version(range(number, number + 1), new, changes, reason))
        else:
            last = versions[-1]
            versions[-1] = last._replace(
                games=range(last.games.start, number + 1), design=old or new
            )
    return versions
