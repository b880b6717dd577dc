"""The editor's side pages for the board's problems and its shape."""

from markupsafe import Markup

from taulinor.board import shapes
from taulinor.board.model import Board
from taulinor.board.symmetry import from_half, symmetries_in_words
from taulinor.draw import controls
from taulinor.draw.controls import box, button, heading, html, line, paragraph
from taulinor.errors import TaulinorError
from taulinor.geometry.problems import Problem
from taulinor.language import Message, tr
from taulinor.optimise.boards.generate import Contents
from taulinor.rules.parts import key_words
from taulinor.storage.choices import Choices
from taulinor.storage.document import Document
from taulinor.widgets.core.commands import Command, on
from taulinor.words import capitalised

_HALVES = {
    "left": Message("Mirror the left half to the right"),
    "right": Message("Mirror the right half to the left"),
    "top": Message("Mirror the top half downwards"),
    "bottom": Message("Mirror the bottom half upwards"),
    "turn": Message("Turn the top half round onto the bottom"),
}
_EDGES = {
    "top": Message("Top edge"),
    "bottom": Message("Bottom edge"),
    "left": Message("Left edge"),
    "right": Message("Right edge"),
}
_PASTE = Message("Copy the cells and paste them here: NW, F, H2, . for a plain and - for no field")


def inventory(board: Board) -> Markup:
    """What the board holds, and its symmetries."""
    fields = board.fields.values()
    gold = [field.gold for field in fields if field.gold]
    counts = (
        tr("{fields:# field|# fields}", fields=len(fields)),
        tr("{houses:# house|# houses}", houses=sum(field.house for field in fields)),
        tr("{gold} gold on {fields:# field|# fields}", gold=sum(gold), fields=len(gold)),
        tr("{fields:# power field|# power fields}", fields=sum(field.power for field in fields)),
    )
    symmetries = symmetries_in_words(board)
    return paragraph(
        tr("{counts}. Symmetry: {symmetries}.", counts=", ".join(counts), symmetries=symmetries),
        "tl-inventory",
    )


def problem_list(problems: list[Problem], lit: Problem | None) -> Markup:
    """Each problem as a button that lights up its fields."""
    items = (
        button(
            ("⛔ " if problem.unplayable else "⚠ ") + problem.message,
            "light",
            number,
            style="tl-item",
            tip=tr("Show its fields") if problem.fields else None,
            pressed=problem == lit,
        )
        + html(
            line(button(tr("Shift the rows as they were drawn"), "as-drawn", style="tl-main"))
            if problem.name == "other-stagger"
            else None
        )
        for number, problem in enumerate(problems)
    )
    if not problems:
        return heading(tr("No problems with the layout"))
    return html(
        heading(tr("{problems:# problem|# problems} with the layout", problems=len(problems))),
        items,
    )


class ShapePage:
    """Starting afresh, tracing, pasting, growing and trimming."""

    def __init__(self, document: Document[Board], choices: Choices) -> None:
        self._document, self._choices = document, choices

    @property
    def flat_topped(self) -> bool:
        """Whether the view is turned a quarter."""
        return self._choices.get("flat", False)

    def markup(self, tracing: Markup) -> Markup:
        """The page, with the controls for a picture under the grid."""
        edges = (
            line(
                controls.words(_EDGES[edge], "tl-grow"),
                button(tr("Grow"), "grow", edge, repeats=True),
                button(tr("Trim"), "trim", edge, repeats=True),
            )
            for edge in shapes.EDGES
        )
        width, height = (
            controls.number_box(name, label, 9, shapes.SMALLEST, shapes.LARGEST)
            for name, label in (("width", tr("Width")), ("height", tr("Height")))
        )
        counts = (
            controls.words(capitalised(key_words(name)))
            + controls.number_box(name, key_words(name), usual, 0, 200)
            for name, usual in vars(Contents()).items()
        )
        halves = (controls.option(label, "half", key) for key, label in _HALVES.items())
        return (
            heading(tr("A new board"))
            + line(
                controls.menu(
                    "shape",
                    tr("Shape"),
                    {each: key_words(each) for each in shapes.SHAPES},
                    "rectangle",
                ),
                width,
                tr("wide,"),
                height,
                tr("rows"),
            )
            + line(button(tr("Start an empty board"), "new"))
            + box(counts, style="tl-counts")
            + line(button(tr("Generate fair boards with these"), "generate"))
            + heading(tr("Trace a picture"))
            + tracing
            + heading(tr("A map from a spreadsheet"))
            + controls.element("textarea", name="map", placeholder=_PASTE, aria_label=tr("Map"))
            + line(button(tr("Open the pasted map"), "paste"))
            + heading(tr("Finish this board from its half"))
            + line(controls.command_menu("halves", tr("Copy…"), halves))
            + line(
                button(
                    tr("Show it flat-topped"),
                    "flat",
                    pressed=self.flat_topped,
                    tip=tr("Turns only the view"),
                )
            )
            + heading(tr("This board's edges"))
            + html(edges)
            + paragraph(
                tr("Fields keep their neighbours, though their names may change."), "tl-soft"
            )
        )

    @on("half")
    def _on_half(self, command: Command) -> None:
        self._document.change(from_half(self._document.work, command.argument))

    @on("flat", quiet=True)
    def _on_flat(self, command: Command) -> None:
        self._choices.set(flat=not self.flat_topped)

    @on("grow")
    def _on_grow(self, command: Command) -> None:
        self._document.change(shapes.grow(self._document.work, command.argument))

    @on("trim")
    def _on_trim(self, command: Command) -> None:
        self._document.change(shapes.trim(self._document.work, command.argument))

    @on("as-drawn")
    def _on_as_drawn(self, command: Command) -> None:
        self._document.change(shapes.as_drawn(self._document.work) or self._document.work)

    @on("paste")
    def _on_paste(self, command: Command) -> None:
        board = Board.from_map(command.values["map"], tr("Pasted map"))
        if not board.hexes:
            raise TaulinorError(tr("Paste the rows of a map into the box first."))
        self._document.open_unsaved(board.with_new_identity())

    @on("new")
    def _on_new(self, command: Command) -> None:
        shape, width, height = (command.values[key] for key in ("shape", "width", "height"))
        board = shapes.new_board(shape, width, height)  # type: ignore[arg-type]
        self._document.open_new(board.with_new_identity())
