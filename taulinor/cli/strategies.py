"""`taulinor strategies`: how good players play a design."""

import argparse

from taulinor.cli import arguments
from taulinor.cli.fairness import PARTIAL
from taulinor.language import tr

_SETTINGS = ("seating", "games", "bot", "seed", "jobs")


def add_to(commands: arguments.Commands) -> None:
    """Declare the command."""
    parser = commands.add_parser(
        "strategies", help=tr("find the openings and plans of good players")
    )
    arguments.add_board(parser)
    add = parser.add_argument
    add("--seating", metavar="S", help=tr("all (default), opposite or neighbours"))
    add("--games", metavar="N", type=int, help=tr("duels to watch (default: 1152)"))
    arguments.add_bot(parser)
    arguments.add_seed_and_jobs(parser)
    arguments.add_json(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    """Watch, experiment, and print what was found."""
    from taulinor.experiments.strategies.calls import strategies  # slow to import

    given = arguments.given(options, _SETTINGS)
    found = strategies(options.board, options.rules, **given)
    arguments.print_answer(found, options.json)
    return PARTIAL if found.partial else 0
