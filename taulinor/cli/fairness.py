"""`taulinor fairness`: the fairness study."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from taulinor.analysis.summary import with_interval
from taulinor.cli import arguments

if TYPE_CHECKING:
    import pandas as pd

    from taulinor.analysis.study import Study


def add_to(commands: arguments.Commands) -> None:
    """Declare the command."""
    parser = commands.add_parser("fairness", help="simulate games to see how fair the corners are")
    arguments.add_board(parser)
    arguments.add_table(parser)
    add = parser.add_argument
    add("--seating", metavar="S", help="for duels: all (default), opposite or neighbours")
    add("--games", metavar="N", type=int, help="rounded up to balanced blocks (default: 14400)")
    add("--bot", metavar="B", help="heuristic (default) or random")
    add("--seed", metavar="S", type=int, help="the same seed gives the same result (default: 1)")
    add("--jobs", metavar="N", type=int, help="threads (default: one for each core)")
    add("--margin", metavar="M", type=float, help="points from even that are fair (default: 3)")
    arguments.add_json(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    """Run the study and print it."""
    from taulinor.analysis.fairness import fairness  # slow to import, so not for other commands

    keys = ("players", "teams", "seating", "games", "bot", "seed", "jobs", "margin")
    given = {key: value for key in keys if (value := getattr(options, key)) is not None}
    study = fairness(options.board, options.rules, **given)
    if options.json:
        arguments.print_json(study.to_dict())
    else:
        _print_study(study)
    return 0


def _print_study(study: Study) -> None:
    print(study.summary())
    _print_scores("Corners", study.corners)
    _print_scores("Nations", study.nations)
    _print_scores("Each nation from each corner", study.corner_nations)
    _print_scores("Turn order", study.turn_order)
    _print_scores("Matchups (the row's score against the column)", study.matchups)
    by_seating = study.scores("seating", "nation", "rival")
    if len(by_seating) > len(study.matchups):
        _print_scores("Corners, by where the rival sits", study.scores("corner", "seating"))
        for seating, table in by_seating.groupby("seating"):
            _print_scores(f"Matchups: {seating}", table.droplevel("seating"))


def _print_scores(title: str, table: pd.DataFrame) -> None:
    if table.empty:
        return
    words = table.apply(with_interval, axis=1)
    if table.index.nlevels == 1:
        arguments.print_table(title, list(words.items()))
    else:
        grid = words.unstack().fillna("")
        arguments.print_table(title, [("", *grid.columns), *grid.itertuples()])
