"""The editor's side pages for problems, shape and versions."""

import dataclasses
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from taulinor.board import shapes
from taulinor.board.model import Board
from taulinor.board.symmetry import symmetries_of
from taulinor.draw import controls
from taulinor.draw.board import board_picture
from taulinor.draw.controls import button, element, heading, line, paragraph
from taulinor.draw.suggestions import thumbnail
from taulinor.geometry.problems import Problem
from taulinor.optimise.boards.generate import Contents
from taulinor.storage.document import Desk
from taulinor.storage.snapshots import Keepsake, discard, read_keepsake
from taulinor.widgets.core.surface import Command
from taulinor.words import counted, listed


def inventory(board: Board) -> str:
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


def problem_list(problems: list[Problem], lit: Problem | None) -> str:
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
        for number, problem in enumerate(problems)
    )
    count = counted(len(problems), "problem") if problems else "No problems"
    return heading(f"{count} with the layout") + "".join(items)


class ShapePage:
    """Growing, trimming and starting afresh."""

    def __init__(self, desk: Desk, came_in: Callable[[], None]) -> None:
        self._desk, self._came_in = desk, came_in

    def markup(self) -> str:
        """The page."""
        edges = (
            line(
                controls.words(f"{edge.capitalize()} edge", "tl-grow"),
                button("Grow", "grow", edge),
                button("Trim", "trim", edge),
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
        return (
            heading("A new board")
            + line(
                controls.menu("shape", shapes.SHAPES, "rectangle"), width, "wide,", height, "rows"
            )
            + line(button("Start an empty board", "new"))
            + element("div", "".join(counts), "tl-counts")
            + line(button("Generate fair boards with these", "generate"))
            + heading("This board's edges")
            + "".join(edges)
            + paragraph("Fields keep their neighbours, though their names may change.", "tl-soft")
        )

    def _on_grow(self, command: Command) -> None:
        self._desk.change(shapes.grow(self._desk.board, command.argument))

    def _on_trim(self, command: Command) -> None:
        self._desk.change(shapes.trim(self._desk.board, command.argument))

    def _on_new(self, command: Command) -> None:
        shape, width, height = (command.values[key] for key in ("shape", "width", "height"))
        self._desk.open_unsaved(shapes.new_board(shape, width, height))  # type: ignore[arg-type]
        self._came_in()


class VersionsPage:
    """Named versions, and which board the live scores are compared with."""

    def __init__(self, desk: Desk, tell: Callable[..., None]) -> None:
        self._desk, self.notify = desk, tell
        self._kept = 0
        self.reload()
        self.pin(desk.board, "the board as opened")

    def reload(self) -> None:
        """Read the folder's versions again."""
        self.versions, self._failures = self._desk.versions()

    def pin(self, board: Board, name: str) -> None:
        """Compare the live scores with this board from now on."""
        self.pinned, self.pinned_name = board, name

    def markup(self) -> str:
        """The page."""
        # Names that change with each version kept leave the boxes empty for the next.
        name = controls.text_box(f"name-{self._kept}", "", "keep", hint="Name this version")
        note = controls.text_box(f"note-{self._kept}", "", "keep", hint="A note (optional)")
        return (
            line(name)
            + line(note, button("Keep", "keep", style="tl-main"))
            + paragraph(f"Live scores are compared with {self.pinned_name}.", "tl-soft")
            + "".join(paragraph(failure, "tl-notice tl-error") for failure in self._failures)
            + "".join(map(self._entry, self.versions))
        )

    def _entry(self, version: Keepsake) -> str:
        details = (
            paragraph(version.name, "tl-lead")
            + paragraph(version.note)
            + paragraph(version.verdict or "Its verdict is on the way…", "tl-soft")
            + paragraph(f"{version.board.name}, {version.time[:16]}", "tl-soft")
            + line(
                button("Pin", "pin", version.path, pressed=version.board is self.pinned),
                button("Restore", "restore", version.path),
                button("Delete", "ask-delete", version.path),
            )
        )
        content = _thumbnail(version.board) + element("div", details, "tl-grow")
        return element("div", content, "tl-version")

    def _on_keep(self, command: Command) -> None:
        name, note = (command.values[f"{key}-{self._kept}"] for key in ("name", "note"))
        self._desk.keep_version(name, note)
        self._kept += 1
        self.reload()

    def _on_pin(self, command: Command) -> None:
        version = read_keepsake(Path(command.argument))
        self.pin(version.board, f"“{version.name}”")

    def _on_restore(self, command: Command) -> None:
        version = read_keepsake(Path(command.argument))
        self._desk.change(dataclasses.replace(self._desk.board, rows=version.board.rows))

    def _on_ask_delete(self, command: Command) -> None:
        name = read_keepsake(Path(command.argument)).name
        delete = button("Delete it", "delete", command.argument)
        self.notify(f"Delete the version “{name}” for good?", delete, button("Keep it", "dismiss"))

    def _on_delete(self, command: Command) -> None:
        discard(Path(command.argument))
        self.reload()
        self.notify("The version is deleted.")


@lru_cache(maxsize=64)
def _thumbnail(board: Board) -> str:
    return thumbnail(board_picture(board, legend=False))
