"""A turn to send: as a figure in SVG, PNG or PDF, or as a small page that steps."""

from collections.abc import Collection, Sequence
from pathlib import Path

from taulinor.draw.export import record_page
from taulinor.draw.faces import Faces
from taulinor.draw.turn_figure import turn_figure
from taulinor.errors import TaulinorError
from taulinor.files.arguments import public
from taulinor.files.shipped import user_path
from taulinor.files.text import PathLike, write_file
from taulinor.language import tr
from taulinor.records.excerpts import as_record, chosen_run
from taulinor.records.file import load_record
from taulinor.records.tree import Node, Record

FORMATS = ("png", "svg", "pdf", "html")
_PIXELS = 2_400


@public
def export_turn(
    record: Record | PathLike,
    out: PathLike,
    *,
    round: int | None = None,
    corner: str | None = None,
    steps: tuple[int, int] | None = None,
    overwrite: bool = False,
) -> Path:
    """Save one turn of a game. The name `out` ends in .png, .svg or .pdf for a figure with numbered
    arrows and captions, or in .html for a page that steps.

    It is the record's first turn, or the first of that `round` or `corner`. `steps=(2, 9)` takes a
    run of steps, as they are numbered from that turn's first; it may reach into later turns.
    """
    record = record if isinstance(record, Record) else load_record(record)
    nodes = chosen_run(record, round, corner, steps)
    return write_file(
        out, turn_file(nodes, format_of(out), record.secret_hands()), overwrite=overwrite
    )


def format_of(path: PathLike) -> str:
    """The one of `FORMATS` that a file's name asks for."""
    if (suffix := user_path(path).suffix.lower()[1:]) not in FORMATS:
        raise TaulinorError(
            tr("{path}: the name must end in .png, .svg, .pdf or .html.", path=path)
        )
    return suffix


def turn_file(
    nodes: Sequence[Node], kind: str, hidden: Collection[str], faces: Faces | None = None
) -> str | bytes:
    """The content of the file. A page keeps the hands of the `hidden` corners face down."""
    from taulinor.pictures.raster import pdf_of, pngs_of  # slow to import

    if kind == "html":
        return record_page(as_record(nodes), faces=faces, hidden=hidden)
    svg = turn_figure(nodes)
    if kind == "svg":
        return svg
    return pdf_of(svg.encode()) if kind == "pdf" else pngs_of([(svg.encode(), _PIXELS)])[0]
