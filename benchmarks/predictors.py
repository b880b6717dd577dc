"""How well static measures foretell simulated scores: python -m benchmarks.predictors."""

import random
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

import taulinor
from benchmarks import report
from taulinor.geometry.measures import MEASURES

BOARDS, GAMES, RESAMPLES = 300, 576, 1000
CONTENTS = ["F"] * 8 + ["M"] * 6 + ["H"] * 4 + ["H1"] * 2 + ["2"] * 2 + ["P"] * 5


def random_boards(chance: random.Random) -> Iterator[taulinor.Board]:
    """The standard board's outline and contents, scattered; only boards without problems."""
    bare = taulinor.load_board("symmetric")
    free = [name for name, field in bare.fields.items() if not field.corner]
    bare = bare.with_fields(dict.fromkeys(free, "."))
    while True:
        board = bare.with_fields(
            dict(zip(chance.sample(free, len(CONTENTS)), CONTENTS, strict=True))
        )
        if not taulinor.check(board):
            yield board


def main() -> None:
    tables = []
    for seed, board in zip(range(BOARDS), random_boards(random.Random(1)), strict=False):
        table = taulinor.reach(board).corners
        study = taulinor.fairness(board, games=GAMES, bot="learned", seed=seed, progress=False)
        table["score"] = study.corners["score"]
        tables.append(table - table.mean())  # corners compete only with their own board's
    data = np.stack([table.to_numpy() for table in tables])

    def correlations(boards: Any) -> Any:
        corners = pd.DataFrame(data[boards].reshape(-1, data.shape[2]), columns=tables[0].columns)
        return corners.corr()["score"]

    # Whole boards are resampled, since one board's corners depend on each other.
    draws = np.random.default_rng(1).integers(BOARDS, size=(RESAMPLES, BOARDS))
    low, high = pd.DataFrame(map(correlations, draws)).quantile([0.025, 0.975]).to_dict("records")
    found = correlations(np.arange(BOARDS))
    heading = f"correlation with the score, on {BOARDS} boards of {GAMES} duels by `learned`"
    with report.table("benchmarks.predictors", "measure", "column", heading):
        for key in sorted(MEASURES, key=lambda key: -abs(found[key])):
            interval = f"{found[key]:+.2f} ({low[key]:+.2f} to {high[key]:+.2f})"
            report.row(MEASURES[key].title(), f"`{key}`", interval)


if __name__ == "__main__":
    main()
