"""`taulinor practise`: letting the bots learn one design."""

import argparse

from taulinor.cli import arguments
from taulinor.cli.fairness import PARTIAL
from taulinor.files.text import require_free, require_suffix
from taulinor.language import tr


def add_to(commands: arguments.Commands) -> None:
    """Declare the command."""
    parser = commands.add_parser("practise", help=tr("let the bots learn a design, for --bot FILE"))
    arguments.add_board(parser)
    arguments.add_tables(parser)
    add = parser.add_argument
    add("--out", metavar="FILE", required=True, help=tr("where to keep it, as FILE.practice"))
    add("--effort", metavar="N", type=float, default=1, help=tr("4 takes four times as long"))
    add("--start", metavar="FILE", help=tr("an earlier practice to go on from"))
    add("--seed", metavar="S", type=int, default=0, help=tr("another seed gives another practice"))
    add("--jobs", metavar="N", type=int, help=tr("threads (default: one for each core)"))
    add("--overwrite", action="store_true", help=tr("replace an existing file"))
    parser.epilog = tr("Ctrl-C saves what has been learned so far.")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    """Practise, and save the result."""
    # Slow to import, so not for other commands.
    from taulinor.bots.practice.model import SUFFIX
    from taulinor.studies.practising import practise

    require_suffix(options.out, SUFFIX, tr("that is how a practice is known"))
    require_free(options.out, options.overwrite)
    given = {key: getattr(options, key) for key in ("effort", "start", "seed", "jobs")}
    practice = practise(options.board, options.rules, tables=options.tables or "duel", **given)
    print(
        tr(
            "{practice} To play by it, add: --bot {save}",
            practice=repr(practice),
            save=practice.save(options.out, options.overwrite),
        )
    )
    return PARTIAL if practice.partial else 0
