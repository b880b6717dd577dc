"""`taulinor replay`: a game record, narrated."""

import argparse
import textwrap
from functools import partial

from taulinor.cli import arguments
from taulinor.errors import TaulinorError
from taulinor.files.shipped import EXAMPLES, find_file, is_shipped
from taulinor.files.text import require_free, write_file
from taulinor.language import shipped_text, tr
from taulinor.play.notes import notes_on
from taulinor.records.excerpts import chosen_run
from taulinor.records.file import SUFFIX, load_record
from taulinor.records.steps import steps_along
from taulinor.records.tree import Node, Record


def add_to(commands: arguments.Commands) -> None:
    """Declare the command."""
    parser = commands.add_parser("replay", help=tr("narrate a game record"))
    parser.add_argument("record", metavar="RECORD", help=tr("a record file, or an example's name"))
    parser.add_argument(
        "--html", metavar="FILE", help=tr("write a page that steps through the game")
    )
    add = parser.add_argument
    add("--turn", metavar="FILE", help=tr("write one turn, as .png, .svg, .pdf or .html"))
    add("--round", metavar="N", type=int, help=tr("that turn's round (default: the first)"))
    add("--corner", metavar="C", help=tr("whose turn it is (default: the first to play)"))
    add("--steps", metavar="N", nargs=2, type=int, help=tr("its first and last step; may run on"))
    add("--overwrite", action="store_true", help=tr("replace files that exist"))
    parser.add_argument(
        "--show-hands",
        action="store_true",
        help=tr("show all cards, though the game is unfinished"),
    )
    arguments.add_pictures(parser)
    arguments.add_json(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    """Narrate the main line, or print the snapshot at its end."""
    if not options.turn and (options.round, options.corner, options.steps) != (None, None, None):
        raise TaulinorError(tr("--round, --corner and --steps choose the turn for --turn FILE."))
    for file in filter(None, (options.html, options.turn)):
        require_free(file, options.overwrite)
    path = find_file(options.record, tr("game record"), EXAMPLES, suffix=SUFFIX)
    record = load_record(path)
    hidden = [] if options.show_hands or is_shipped(path) else record.secret_hands()
    if options.html or options.turn:
        from tqdm import tqdm

        from taulinor.draw.export import record_page
        from taulinor.draw.faces import faces_of
        from taulinor.draw.turn_export import format_of, turn_file
        from taulinor.pictures.folder import find_pictures

        faces = faces_of(record.start, find_pictures(record.start.rules, options.pictures))
        if faces.faults:
            raise faces.faults[0]
    if options.turn:
        nodes = chosen_run(record, options.round, options.corner, options.steps)
        content = turn_file(nodes, format_of(options.turn), hidden, faces)
        write_file(options.turn, content, overwrite=options.overwrite)
    if options.html:
        bar = partial(
            tqdm, desc=tr("Drawing"), unit=" " + tr("steps"), delay=1, leave=False, disable=None
        )
        page = record_page(record, bar, faces, hidden)
        write_file(options.html, page, overwrite=options.overwrite)
    if options.json:
        snapshot = record.game().snapshot()
        for player in (snapshot["players"][corner] for corner in hidden):
            player["hand"] = [None] * len(player["hand"])
        arguments.print_json(snapshot)
    elif written := [*filter(None, (options.turn, options.html))]:
        print(*(tr("Wrote {path}", path=each) for each in written), sep="\n")
        arguments.mention_pictures(options)
    else:
        _narrate(record, hidden)
    if hidden and not options.json:
        print(
            "\n"
            + tr("The game is unfinished, so secret cards stay face down; --show-hands shows them.")
        )
    return 0


def _narrate(record: Record, hidden: list[str]) -> None:
    print(shipped_text(record.title))
    print(notes_on(record.start.board, record.start.rules))
    _narrate_line(record.main_line(), hidden, "")


def _narrate_line(nodes: list[Node], hidden: list[str], indent: str) -> None:
    title = ""
    for step in steps_along(nodes):
        node = step.node
        if step.title != title:
            print(f"\n{indent}{(title := step.title)}")
        print(f"{indent}  {' '.join(step.sentences(hidden))}")
        if step.is_annotated and (
            notes := "\n".join(filter(None, (step.judgement, shipped_text(node.comment))))
        ):
            print(textwrap.indent(notes, f"{indent}    | "))
        if not step.is_last:
            continue
        first, *others = node.parent.children if node.parent else [node]
        for other in others if node is first else ():
            print(
                f"\n{indent}    "
                + tr("(Variation: {action})", action=f"{other.action}{other.mark}"),
                end="",
            )
            _narrate_line(other.onward(), hidden, indent + "    ")
            title = ""
