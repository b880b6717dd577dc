"""The editor's side pages for the board's problems and its shape."""

from markupsafe import Markup

from taulinor.board import shapes
from taulinor.board.model import Board
from taulinor.board.symmetry import from_half, symmetries_of
from taulinor.draw import controls
from taulinor.draw.controls import box, button, heading, html, line, paragraph
from taulinor.errors import TaulinorError
from taulinor.geometry.problems import Problem
from taulinor.optimise.boards.generate import Contents
from taulinor.storage.choices import Choices
from taulinor.storage.document import Document
from taulinor.widgets.core.commands import Command, on
from taulinor.words import counted, listed

_HALVES = {
    "left": "Mirror the left half to the right",
    "right": "Mirror the right half to the left",
    "top": "Mirror the top half downwards",
    "bottom": "Mirror the bottom half upwards",
    "turn": "Turn the top half round onto the bottom",
}
_EDGES = {"top": "Top edge", "bottom": "Bottom edge", "left": "Left edge", "right": "Right edge"}
_AS_DRAWN = line(button("Shift the rows as they were drawn", "as-drawn", style="tl-main"))
_PASTE = "Copy the cells and paste them here: NW, F, H2, . for a plain and - for no field"


def inventory(board: Board) -> Markup:
    """What the board holds, and its symmetries."""
    fields = board.fields.values()
    gold = [field.gold for field in fields if field.gold]
    counts = (
        counted(len(fields), "field"),
        counted(sum(field.house for field in fields), "house"),
        f"{sum(gold)} gold on {counted(len(gold), 'field')}",
        counted(sum(field.power for field in fields), "power field"),
    )
    symmetries = listed(symmetry.name for symmetry in symmetries_of(board)) or "none"
    return paragraph(f"{', '.join(counts)}. Symmetry: {symmetries}.", "tl-inventory")


def problem_list(problems: list[Problem], lit: Problem | None) -> Markup:
    """Each problem as a button that lights up its fields."""
    items = (
        button(
            ("⛔ " if problem.unplayable else "⚠ ") + problem.message,
            "light",
            number,
            style="tl-item",
            tip="Show its fields" if problem.fields else None,
            pressed=problem == lit,
        )
        + html(_AS_DRAWN if problem.name == "other-stagger" else None)
        for number, problem in enumerate(problems)
    )
    if not problems:
        return heading("No problems with the layout")
    return html(heading(f"{counted(len(problems), 'problem')} with the layout"), items)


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
                button("Grow", "grow", edge, repeats=True),
                button("Trim", "trim", edge, repeats=True),
            )
            for edge in shapes.EDGES
        )
        width, height = (
            controls.number_box(name, 9, shapes.SMALLEST, shapes.LARGEST)
            for name in ("width", "height")
        )
        counts = (
            controls.words(name.replace("_", " ").capitalize())
            + controls.number_box(name, usual, 0, 200)
            for name, usual in vars(Contents()).items()
        )
        halves = (controls.option(label, "half", key) for key, label in _HALVES.items())
        return (
            heading("A new board")
            + line(
                controls.menu("shape", shapes.SHAPES, "rectangle"), width, "wide,", height, "rows"
            )
            + line(button("Start an empty board", "new"))
            + box(counts, style="tl-counts")
            + line(button("Generate fair boards with these", "generate"))
            + heading("Trace a picture")
            + tracing
            + heading("A map from a spreadsheet")
            + controls.element("textarea", name="map", placeholder=_PASTE, aria_label="Map")
            + line(button("Open the pasted map", "paste"))
            + heading("Finish this board from its half")
            + line(controls.command_menu("halves", "Copy…", halves))
            + line(
                button(
                    "Show it flat-topped",
                    "flat",
                    pressed=self.flat_topped,
                    tip="Turns only the view",
                )
            )
            + heading("This board's edges")
            + html(edges)
            + paragraph("Fields keep their neighbours, though their names may change.", "tl-soft")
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
        board = Board.from_map(command.values["map"], "Pasted map")
        if not board.hexes:
            raise TaulinorError("Paste the rows of a map into the box first.")
        self._document.open_unsaved(board.with_new_identity())

    @on("new")
    def _on_new(self, command: Command) -> None:
        shape, width, height = (command.values[key] for key in ("shape", "width", "height"))
        board = shapes.new_board(shape, width, height)  # type: ignore[arg-type]
        self._document.open_new(board.with_new_identity())
