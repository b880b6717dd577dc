"""`taulinor print`: the print-and-play kit."""

import argparse

from taulinor.cli import arguments
from taulinor.language import tr


def add_to(commands: arguments.Commands) -> None:
    """Declare the command."""
    parser = commands.add_parser("print", help=tr("make a print-and-play kit as a PDF"))
    arguments.add_board(parser)
    add = parser.add_argument
    add("--out", metavar="FILE.pdf", required=True, help=tr("where to save the kit"))
    add(
        "--lang",
        metavar="en|cs",
        help=tr("English or Czech (default: as TAULINOR_LANG, or English)"),
    )
    add("--paper", metavar="a4|letter", default="a4", help=tr("the printer's paper (default: a4)"))
    add("--token", metavar="MM", default=50, help=tr("a token's width, 15 to 50 mm (default: 50)"))
    add("--poster", action="store_true", help=tr("also the board on one page, in FILE-poster.pdf"))
    add("--ink-saving", action="store_true", help=tr("leave large areas white"))
    arguments.add_pictures(parser)
    add(
        "--turns",
        metavar="RECORD",
        nargs="+",
        default=(),
        help=tr("games whose chosen turns go in the rules"),
    )
    add("--setups", metavar="STUDY", nargs="+", default=(), help=tr("recommend their fair set-ups"))
    add("--bleed", metavar="MM", default=0, help=tr("colour past each card's cut, up to 5 mm"))
    add("--backs-right", metavar="MM", default=0, help=tr("shift the backs; a minus sign for left"))
    add("--backs-down", metavar="MM", default=0, help=tr("shift the backs; a minus sign for up"))
    add("--since", metavar="R", help=tr("only the cards that differ from this earlier rule set"))
    add("--overwrite", action="store_true", help=tr("replace files that exist"))
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    """Save the kit, and say how to print it."""
    from taulinor.kit.printing import print_kit

    chosen = ("lang", "paper", "token", "poster", "ink_saving", "pictures", "turns", "overwrite")
    for_cards = ("bleed", "backs_right", "backs_down", "since", "setups")
    choices = {name: getattr(options, name) for name in chosen + for_cards}
    print(print_kit(options.board, options.out, options.rules, **choices))
    arguments.mention_pictures(options)
    return 0
