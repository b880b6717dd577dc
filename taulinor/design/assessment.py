"""The best evidence so far about a design."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from taulinor.experiments.compare import compare
from taulinor.studies.study import Study


@dataclass(frozen=True, eq=False)
class Comparison:
    """An earlier design and today's, played by one bot with the same luck."""

    before: Study
    after: Study

    @cached_property
    def changes(self) -> dict[tuple[str, str], float]:
        """Those that luck cannot explain, by the subjects and names of `compare`."""
        table = compare(self.before, self.after)
        return dict(zip(table.index[table["clear"]], table["change"][table["clear"]], strict=True))


@dataclass(frozen=True)
class Assessment:
    """What every screen shows. `tables` are those that count and can be played.

    A table has one study as soon as there are any games: the one with the smallest ±. That of a
    `final` table is what `fairness` gives, and will not be bettered unasked. A table has a
    comparison while the design differs from the one that is pinned."""

    tables: tuple[str, ...] = ()
    studies: Mapping[str, Study] = field(default_factory=dict)
    comparisons: Mapping[str, Comparison] = field(default_factory=dict)
    final: frozenset[str] = frozenset()
