"""`taulinor print`: the print-and-play kit."""

import argparse

from taulinor.cli import arguments


def add_to(commands: arguments.Commands) -> None:
    """Declare the command."""
    parser = commands.add_parser("print", help="make a print-and-play kit as a PDF")
    arguments.add_board(parser)
    add = parser.add_argument
    add("--out", metavar="FILE.pdf", required=True, help="where to save the kit")
    add("--lang", metavar="en|cs", default="en", help="English (default) or Czech")
    add("--paper", metavar="a4|letter", default="a4", help="the printer's paper (default: a4)")
    add("--token", metavar="MM", default=50, help="a token's width, 15 to 50 mm (default: 50)")
    add("--poster", action="store_true", help="also the board on one page, in FILE-poster.pdf")
    add("--ink-saving", action="store_true", help="leave large areas white")
    arguments.add_pictures(parser)
    add(
        "--turns",
        metavar="RECORD",
        nargs="+",
        default=(),
        help="games whose chosen turns go in the rules",
    )
    add("--setups", metavar="STUDY", nargs="+", default=(), help="recommend their fair set-ups")
    add("--bleed", metavar="MM", default=0, help="colour past each card's cut, up to 5 mm")
    add("--backs-right", metavar="MM", default=0, help="shift the backs; a minus sign for left")
    add("--backs-down", metavar="MM", default=0, help="shift the backs; a minus sign for up")
    add("--since", metavar="R", help="only the cards that differ from this earlier rule set")
    add("--overwrite", action="store_true", help="replace files that exist")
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
