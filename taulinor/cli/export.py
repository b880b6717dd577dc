"""`taulinor export`: pictures for a virtual tabletop."""

import argparse

from taulinor.cli import arguments


def add_to(commands: arguments.Commands) -> None:
    """Declare the command."""
    parser = commands.add_parser("export", help="make PNG pictures for a virtual tabletop")
    arguments.add_board(parser)
    add = parser.add_argument
    add("--out", metavar="FILE.zip", required=True, help="where to save the pictures")
    add("--lang", metavar="en|cs", default="en", help="English (default) or Czech")
    arguments.add_pictures(parser)
    add("--overwrite", action="store_true", help="replace the file if it exists")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    """Save the pictures."""
    from taulinor.kit.tabletop import NOTE, export_pictures  # slow to import

    choices = {name: getattr(options, name) for name in ("lang", "pictures", "overwrite")}
    path = export_pictures(options.board, options.out, options.rules, **choices)
    print(f"Saved {path}. {NOTE} in it gives each sheet's grid and count.")
    arguments.mention_pictures(options)
    return 0
