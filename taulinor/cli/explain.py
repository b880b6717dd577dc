"""`taulinor explain`: why corners and nations are uneven."""

import argparse

from taulinor.cli import arguments
from taulinor.cli.fairness import PARTIAL
from taulinor.language import tr

_SETTINGS = ("players", "teams", "seating", "games", "bot", "seed", "jobs")


def add_to(commands: arguments.Commands) -> None:
    """Declare the command."""
    parser = commands.add_parser("explain", help=tr("find out why corners or nations are uneven"))
    arguments.add_board(parser)
    arguments.add_table(parser)
    add = parser.add_argument
    add("--seating", metavar="S", help=tr("for duels: all (default), opposite or neighbours"))
    add("--games", metavar="N", type=int, help=tr("of the first study (default: 2016)"))
    arguments.add_bot(parser)
    arguments.add_seed_and_jobs(parser)
    arguments.add_json(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    """Experiment, and print the causes."""
    from taulinor.experiments.why.explain import explain  # slow to import

    given = arguments.given(options, _SETTINGS)
    found = explain(options.board, options.rules, **given)
    arguments.print_answer(found, options.json)
    return PARTIAL if found.partial else 0
