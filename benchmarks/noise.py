"""Claims made where nothing is there: python -m benchmarks.noise (a few minutes)."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from benchmarks.report import begin, figure, table
from taulinor.experiments.health import Health
from taulinor.optimise.cards.result import is_more_even, is_uneven
from tests.studies import plan_for
from tests.test_noise import names_a_best, studies

STUDIES, WATCHED = 2_000, 150


def share(name: str, claims: Iterable[bool]) -> None:
    figure(name, 100 * np.mean(list(claims)), "%", at_most=5)


def covered() -> Iterator[tuple[Any, Any]]:
    """Whether the intervals of small `health` runs hold the mean of all: the rare, and the rest."""
    runs = [Health(plan_for("duel", seed=seed), 120) for seed in range(WATCHED)]
    for name, keys in (
        ("fields", ("occupied", "blows")),
        ("cards", ("damage", "kills", "survival")),
    ):
        for key in keys:
            value, low, high = (
                np.array([getattr(run, name)[key + end] for run in runs], float)
                for end in ("", "_low", "_high")
            )
            truth, seen = np.nanmean(value, axis=0), ~np.isnan(value)
            rare = ((value == 0) | (value == 1)).any(axis=0) & (np.nanstd(value, axis=0) > 0)
            holds = (low <= truth) & (truth <= high)
            yield holds[seen & rare], holds[seen & ~rare]


def main() -> None:
    begin(f"False claims in {STUDIES:,} studies of 1,440 duels decided by lot")
    for nations in (2, 4, 8):
        equal = studies(STUDIES, nations)
        share(f"a best and a worst of {nations} equal nations", map(names_a_best, equal))
        share(f"balancing takes {nations} equal nations for uneven", map(is_uneven, equal))
    for lead in (0, 0.1):
        before, after = (studies(STUDIES, lead=lead, seed=seed) for seed in (1, 2))
        name = f'"more even" with nothing changed, one nation at {0.5 + lead:.0%}'
        share(name, map(is_more_even, after, before))
    rare, common = map(np.concatenate, zip(*covered(), strict=True))
    for name, holds in (("events that some runs never saw", rare), ("the others", common)):
        figure(
            f"{len(holds):,} health intervals, {name}: cover", 100 * holds.mean(), "%", at_least=94
        )


if __name__ == "__main__":
    with table("benchmarks.noise"):
        main()
