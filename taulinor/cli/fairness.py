"""`taulinor fairness`: the fairness study."""

from __future__ import annotations

import argparse
import os
import sys
from typing import TYPE_CHECKING

from taulinor.cli import arguments
from taulinor.errors import TaulinorError
from taulinor.files.shipped import user_path
from taulinor.files.text import require_free
from taulinor.language import tr
from taulinor.rules.parts import key_words

if TYPE_CHECKING:
    import pandas as pd

    from taulinor.studies.study import Study

PARTIAL = 130  # what shells report for Ctrl-C

_SETTINGS = ("players", "teams", "seating", "games", "bot", "seed", "jobs", "margin")


def add_to(commands: arguments.Commands) -> None:
    """Declare the command."""
    parser = commands.add_parser(
        "fairness", help=tr("simulate games to see how fair the corners are")
    )
    arguments.add_board(parser)
    arguments.add_table(parser)
    add = parser.add_argument
    add("--seating", metavar="S", help=tr("for duels: all (default), opposite or neighbours"))
    add("--games", metavar="N", type=int, help=tr("rounded up to balanced blocks (default: 2016)"))
    arguments.add_bot(parser)
    arguments.add_seed_and_jobs(parser)
    add("--margin", metavar="M", type=float, help=tr("points from even that are fair (default: 3)"))
    add("--save", metavar="FILE", help=tr("keep the games in FILE.study, and carry on from it"))
    add("--csv", metavar="FILE", help=tr("write a row for each game, for a spreadsheet"))
    add("--overwrite", action="store_true", help=tr("let --csv replace an existing file"))
    add("--scheduler", metavar="ADDRESS", help=tr("play on the Dask cluster at this address"))
    parser.epilog = tr(
        "Ctrl-C shows the result so far. Give a saved study as BOARD to see it again."
    )
    arguments.add_json(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    """Run the study, or open a saved one, and print it."""
    # Slow to import, so not for other commands.
    from taulinor.studies.fairness import fairness
    from taulinor.studies.study import load_study
    from taulinor.studies.study_file import is_study, read_study

    keys = (*_SETTINGS, "save", "scheduler")
    given = {key: v for key in keys if (v := getattr(options, key)) is not None and v is not False}
    _check_csv(options)
    if opened := is_study(user_path(options.board)):
        if given or options.rules != "standard":
            raise TaulinorError(
                tr(
                    "{board}: a saved study is shown as it is. To add games to it, name its board "
                    "and add --save {board}",
                    board=options.board,
                )
            )
        study = load_study(options.board)
    else:
        study = fairness(options.board, options.rules, **given)
    if options.json:
        arguments.print_json(study.to_dict())
    else:
        _print_study(study)
    if options.csv is not None and study.partial and options.save:
        # Or the same command would be refused, for the file that it had written itself.
        print(
            tr("{csv} will be written when the study is finished.", csv=options.csv),
            file=sys.stderr,
        )
    elif options.csv is not None:
        study.to_csv(options.csv, options.overwrite)
    if options.save is not None:
        path = user_path(options.save)
        if (saved := len(read_study(path).results) if path.exists() else 0) < study.games:
            raise TaulinorError(
                tr(
                    "{path}: only {saved:,} of {games:,} games could be saved.",
                    path=path,
                    saved=saved,
                    games=study.games,
                )
            )
    return PARTIAL if study.partial and not opened else 0


def _check_csv(options: argparse.Namespace) -> None:
    """Object before the games are played, not after."""
    if options.csv is None:
        return
    path = os.path.realpath(user_path(options.csv))
    others = (options.board, options.rules, options.save)
    if os.path.isdir(path) or path in (os.path.realpath(user_path(p)) for p in others if p):  # noqa: PTH112
        raise TaulinorError(tr("--csv needs a file of its own, such as games.csv."))
    require_free(options.csv, options.overwrite)


def _print_study(study: Study) -> None:
    print(study.summary())
    _print_scores(tr("Corners"), study.corners)
    _print_scores(tr("Nations"), study.nations)
    _print_scores(tr("Each nation from each corner"), study.corner_nations)
    _print_scores(tr("Turn order"), study.turn_order)
    _print_scores(tr("Matchups (the row's score against the column)"), study.matchups)
    by_seating = study.scores("seating", "nation", "rival")
    if len(by_seating) > len(study.matchups):
        _print_scores(tr("Corners, by where the rival sits"), study.scores("corner", "seating"))
        for seating, table in by_seating.groupby("seating"):
            _print_scores(
                tr("Matchups: {seating}", seating=key_words(str(seating))),
                table.droplevel("seating"),
            )


def _print_scores(title: str, table: pd.DataFrame) -> None:
    from taulinor.studies.summary import with_doubt

    if table.empty:
        return
    words = table.apply(with_doubt, axis=1)
    if table.index.nlevels == 1:
        arguments.print_table(title, list(words.items()))
    else:
        grid = words.unstack().fillna("")
        arguments.print_table(title, [("", *grid.columns), *grid.itertuples()])
