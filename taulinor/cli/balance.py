"""`taulinor balance`: small changes to the cards that even out the nations."""

import argparse

from taulinor.cli import arguments
from taulinor.cli.fairness import PARTIAL
from taulinor.errors import TaulinorError
from taulinor.files.text import require_free
from taulinor.language import tr

_ALSO = "starter, setups, endings, character, copies, settings, stroke"
_SETTINGS = ("tables", "also", "effort", "games", "bot", "seed", "jobs")


def add_to(commands: arguments.Commands) -> None:
    """Declare the command."""
    parser = commands.add_parser("balance", help=tr("find small changes that even out the nations"))
    arguments.add_board(parser)
    add = parser.add_argument
    add("--out", metavar="FILE", required=True, help=tr("where to save the balanced rule set"))
    arguments.add_tables(parser)
    arguments.add_bot(parser)
    add("--also", metavar="A", nargs="+", help=tr("any of: {also}", also=_ALSO))
    add("--out-board", metavar="FILE", help=tr("where to save the board, with --also stroke"))
    add("--lock", metavar="CARD", nargs="+", default=(), help=tr("cards to leave as they are"))
    add(
        "--effort",
        metavar="N",
        type=int,
        help=tr("1 (default) to 8: searches longer, changes more"),
    )
    add("--games", metavar="N", type=int, help=tr("duels in each trial (default: 1440)"))
    arguments.add_seed_and_jobs(parser)
    add("--overwrite", action="store_true", help=tr("replace FILE if it exists"))
    parser.epilog = tr("The author's own numbers stay as they are. Ctrl-C saves the best so far.")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    """Search, say what was found, and save the rules."""
    # Slow to import, so not for other commands.
    from taulinor.optimise.cards.balance import authors_numbers, balance
    from taulinor.rules.file import load_rules

    if ("stroke" in (options.also or ())) != bool(options.out_board):
        raise TaulinorError(
            tr("--also stroke and --out-board go together, since it changes the board.")
        )
    for path in filter(None, (options.out, options.out_board)):
        require_free(path, options.overwrite)  # before the wait, not after
    rules = load_rules(options.rules)
    cards = map(rules.card_id, options.lock)
    locked = authors_numbers(rules) | {(c, n) for c in cards for n in rules.cards[c].numbers}
    given = arguments.given(options, _SETTINGS)
    print(found := balance(options.board, rules, locked=locked, **given))
    print(
        "\n" + tr("Wrote {path}", path=found.rules.save(options.out, overwrite=options.overwrite))
    )
    if options.out_board:
        print(
            tr(
                "Wrote {path}",
                path=found.board.save(options.out_board, overwrite=options.overwrite),
            )
        )
    return PARTIAL if found.partial else 0
