"""`taulinor replay`: a game record, narrated."""

import argparse
import textwrap
from functools import partial

from taulinor.cli import arguments
from taulinor.files.text import require_free, write_file
from taulinor.play.notes import notes_on
from taulinor.records.file import load_record
from taulinor.records.steps import steps_along
from taulinor.records.tree import Node, Record


def add_to(commands: arguments.Commands) -> None:
    """Declare the command."""
    parser = commands.add_parser("replay", help="narrate a game record")
    parser.add_argument("record", metavar="RECORD", help="a record file, or an example's name")
    parser.add_argument("--html", metavar="FILE", help="write a page that steps through the game")
    parser.add_argument("--overwrite", action="store_true", help="let --html replace a file")
    arguments.add_pictures(parser)
    arguments.add_json(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    """Narrate the main line, or print the snapshot at its end."""
    if options.html:
        require_free(options.html, options.overwrite)
    record = load_record(options.record)
    if options.html:
        from tqdm import tqdm

        from taulinor.draw.export import record_page
        from taulinor.draw.faces import faces_of
        from taulinor.pictures.folder import find_pictures

        faces = faces_of(record.start, find_pictures(record.start.rules, options.pictures))
        if faces.faults:
            raise faces.faults[0]
        bar = partial(tqdm, desc="Drawing", unit=" steps", delay=1, leave=False, disable=None)
        write_file(options.html, record_page(record, bar, faces), overwrite=options.overwrite)
    if options.json:
        arguments.print_json(record.game().snapshot())
    elif options.html:
        print(f"Wrote {options.html}")
        arguments.mention_pictures(options)
    else:
        _narrate(record)
    return 0


def _narrate(record: Record) -> None:
    print(record.title)
    print(notes_on(record.start.board, record.start.rules))
    _narrate_line(record.main_line(), "")


def _narrate_line(nodes: list[Node], indent: str) -> None:
    title = ""
    for step in steps_along(nodes):
        node = step.node
        if step.title != title:
            print(f"\n{indent}{(title := step.title)}")
        print(f"{indent}  {' '.join(step.sentences())}")
        if step.is_annotated and (notes := "\n".join(filter(None, (step.judgement, node.comment)))):
            print(textwrap.indent(notes, f"{indent}    | "))
        if not step.is_last:
            continue
        first, *others = node.parent.children if node.parent else [node]
        for other in others if node is first else ():
            print(f"\n{indent}    (Variation: {other.action}{other.mark})", end="")
            _narrate_line(other.onward(), indent + "    ")
            title = ""
