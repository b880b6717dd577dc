"""`taulinor suggest`: small edits that make a board fairer."""

import argparse
import os

from taulinor.cli import arguments
from taulinor.cli.fairness import PARTIAL
from taulinor.errors import TaulinorError
from taulinor.files.shipped import user_path
from taulinor.language import tr

_SETTINGS = (
    *("lock", "max_changes", "keep_counts", "keep_symmetry", "distinct_starts", "swap_terrain"),
    *("setups", "players", "teams", "tables", "count", "seconds", "bot", "seed", "jobs"),
)


def add_to(commands: arguments.Commands) -> None:
    """Declare the command."""
    parser = commands.add_parser("suggest", help=tr("find small edits that make a board fairer"))
    arguments.add_board(parser)
    add = parser.add_argument
    add("--out", metavar="FOLDER", required=True, help=tr("for the boards; the best is 1.toml"))
    add("--seconds", metavar="N", type=float, help=tr("the longest to search (default: 60)"))
    add("--seed", metavar="S", type=int, help=tr("another seed finds other edits (default: 1)"))
    add("--count", metavar="N", type=int, help=tr("how many suggestions to look for (default: 3)"))
    add("--max-changes", metavar="N", type=int, help=tr("the most fields to change (default: 6)"))
    add(
        "--lock", metavar="FIELDS", action="append", help=tr("fields to leave alone, such as e5,d4")
    )
    add(
        "--keep-counts",
        action="store_true",
        help=tr("as many houses, gold and power fields as now"),
    )
    add("--keep-symmetry", metavar="S", help=tr("left-right, top-bottom, both or half-turn"))
    add("--distinct-starts", action="store_true", help=tr("no two corners with like surroundings"))
    add("--swap-terrain", action="store_true", help=tr("only swap forests with mountains"))
    add("--setups", action="store_true", help=tr("also even out each way of seating the nations"))
    arguments.add_table(parser)
    arguments.add_tables(parser)
    arguments.add_bot(parser)
    add("--jobs", metavar="N", type=int, help=tr("threads (default: one for each core)"))
    add("--overwrite", action="store_true", help=tr("replace earlier suggestions in FOLDER"))
    parser.epilog = tr("Ctrl-C writes what has been found so far.")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    """Search, say what was found, and write the boards."""
    # Slow to import, so not for other commands.
    from taulinor.optimise.boards.calls import suggest
    from taulinor.optimise.boards.results import require_room

    earlier = require_room(options.out, options.overwrite)  # before the wait, not after
    if os.path.realpath(user_path(options.board)) in map(os.path.realpath, earlier):
        raise TaulinorError(
            tr("{board} would be replaced. Choose another folder for --out.", board=options.board)
        )
    given = arguments.given(options, _SETTINGS)
    found = suggest(options.board, options.rules, **given)
    print(found)
    paths = found.save(options.out, overwrite=options.overwrite)
    print(
        "\n"
        + (
            "\n".join(tr("Wrote {path}", path=path) for path in paths)
            or tr("No boards were written.")
        )
    )
    return PARTIAL if found.stopped else 0
