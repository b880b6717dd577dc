"""`taulinor export`: pictures for a virtual tabletop."""

import argparse

from taulinor.cli import arguments
from taulinor.language import tr


def add_to(commands: arguments.Commands) -> None:
    """Declare the command."""
    parser = commands.add_parser("export", help=tr("make PNG pictures for a virtual tabletop"))
    arguments.add_board(parser)
    add = parser.add_argument
    add("--out", metavar="FILE.zip", required=True, help=tr("where to save the pictures"))
    add(
        "--lang",
        metavar="en|cs",
        help=tr("English or Czech (default: as TAULINOR_LANG, or English)"),
    )
    arguments.add_pictures(parser)
    add("--overwrite", action="store_true", help=tr("replace the file if it exists"))
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    """Save the pictures."""
    from taulinor.kit.tabletop import NOTE, export_pictures  # slow to import

    choices = {name: getattr(options, name) for name in ("lang", "pictures", "overwrite")}
    path = export_pictures(options.board, options.out, options.rules, **choices)
    print(tr("Saved {path}. {note} in it gives each sheet's grid and count.", path=path, note=NOTE))
    arguments.mention_pictures(options)
    return 0
