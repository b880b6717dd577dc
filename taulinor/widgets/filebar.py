"""The editor's top line: opening, saving, uploading and downloading."""

from collections.abc import Callable
from pathlib import Path

from taulinor.board.model import Board
from taulinor.design.desk import Desk, WouldOverwrite
from taulinor.design.keepsakes import discard, read_keepsake
from taulinor.design.shelf import boards_on_offer, file_stem
from taulinor.draw.board import board_svg
from taulinor.errors import TaulinorError, located
from taulinor.files.text import decode
from taulinor.widgets import controls
from taulinor.widgets.controls import button
from taulinor.widgets.surface import Command, Surface

_CANCEL = button("Cancel", "dismiss")
_MORE = {
    "": "More",
    "ask-rename": "Rename",
    "duplicate": "Duplicate",
    "download-board": "Download board file",
    "download-picture": "Download picture (SVG)",
}


class FileBar:
    """`tell` shows a message with controls, and `opened` is called when another board comes in."""

    def __init__(
        self, desk: Desk, surface: Surface, tell: Callable[..., None], opened: Callable[[], None]
    ) -> None:
        self._desk, self._surface, self._tell, self._opened = desk, surface, tell, opened
        self._name_asked: str | None = None
        self._menus_used = 0

    def show(self) -> None:
        """Draw the line."""
        desk = self._desk
        where = desk.path.name if desk.path else "no file of your own yet"
        status = where if desk.is_saved else "unsaved changes"
        offer = {"": "Open"} | boards_on_offer(desk.folder)
        # The count makes the markup differ, which puts a used menu back on its first line.
        self._surface.markup = f"<!--{self._menus_used}-->" + controls.line(
            controls.element(
                "span",
                controls.words(desk.board.name, "tl-lead")
                + controls.words(f" · {status}", "tl-soft"),
                "tl-grow tl-clip tl-title",
            ),
            button("↶ Undo", "undo", tip="Ctrl+Z", enabled=desk.can_undo),
            button("↷ Redo", "redo", tip="Ctrl+Y", enabled=desk.can_redo),
            controls.menu("open", offer, "", "open"),
            button("Save", "save", tip="Ctrl+S", style="" if desk.is_saved else "tl-main"),
            button("Save as", "ask-save-as"),
            controls.upload_button("Upload", "upload"),
            controls.menu("more", _MORE, "", "more"),
        )

    def offer_draft(self, number: int = 0) -> None:
        """Offer unsaved work back, if there is any; the newest has number 0."""
        if drafts := self._desk.other_drafts():
            number %= len(drafts)
            draft = drafts[number]
            older = button(f"Next of {len(drafts)}", "offer-draft", number + 1)
            self._tell(
                f"There is unsaved work on “{draft.board.name}” from {draft.time[:16]}.",
                button("Bring it back", "resume", draft.path, style="tl-main"),
                button("Discard it", "discard", draft.path),
                older * (len(drafts) > 1),
                button("Later", "dismiss"),
            )

    def _on_offer_draft(self, command: Command) -> None:
        self.offer_draft(int(command.argument))

    def came_in(self) -> None:
        """Another board is on the desk."""
        self._opened()
        self.offer_draft()

    def _on_resume(self, command: Command) -> None:
        self._desk.resume(read_keepsake(Path(command.argument)))
        self.came_in()

    def _on_discard(self, command: Command) -> None:
        discard(Path(command.argument))
        self._tell("The unsaved work is discarded.")
        self.offer_draft()

    def _on_undo(self, command: Command) -> None:
        self._desk.undo()

    def _on_redo(self, command: Command) -> None:
        self._desk.redo()

    def _on_open(self, command: Command) -> None:
        self._menus_used += 1
        self._desk.open(command.argument)
        self.came_in()

    def _on_upload(self, command: Command) -> None:
        with located(command.argument):
            board = Board.from_toml(decode(command.upload), Path(command.argument).stem)
        self._desk.open_unsaved(board)
        self.came_in()

    def _on_more(self, command: Command) -> None:
        self._menus_used += 1
        board = self._desk.board
        if command.argument == "ask-rename":
            self._ask_name("New name:", board.name, "rename", "Rename")
        elif command.argument == "duplicate":
            self._desk.open_unsaved(board.renamed(f"{board.name[:190]} copy"))
            self.came_in()
        elif command.argument == "download-board":
            name = f"{file_stem(board.name)}.toml"
            self._surface.offer_download(name, board.to_toml(), "application/toml")
        elif command.argument == "download-picture":
            name = f"{file_stem(board.name)}.svg"
            self._surface.offer_download(name, board_svg(board), "image/svg+xml")

    def _on_rename(self, command: Command) -> None:
        self._desk.change(self._desk.board.renamed(_typed_name(command)))
        self._tell(f"The board is now called “{self._desk.board.name}”.")

    def _on_save(self, command: Command) -> None:
        if self._desk.path:
            self._save(None)
        else:
            self._on_ask_save_as(command)

    def _on_ask_save_as(self, command: Command) -> None:
        name = self._desk.board.name
        if file_stem(name) in boards_on_offer(self._desk.folder):  # a shipped board's name
            name = f"My {name.lower()}"
        self._ask_name("Save as:", name, "save-as", "Save")

    def _on_save_as(self, command: Command) -> None:
        self._save(_typed_name(command))

    def _on_overwrite(self, command: Command) -> None:
        self._save(self._name_asked, overwrite=True)

    def _ask_name(self, question: str, name: str, command: str, label: str) -> None:
        box = controls.text_box("name", name, command, focus=True)
        self._tell(question, box, button(label, command, style="tl-main"), _CANCEL)

    def _save(self, name: str | None, *, overwrite: bool = False) -> None:
        try:
            path = self._desk.save(name, overwrite=overwrite)
        except WouldOverwrite as conflict:
            self._name_asked = name
            self._tell(
                f"{conflict} Replace it with this board?",
                button("Replace it", "overwrite"),
                button("Save under another name", "ask-save-as", style="tl-main"),
                _CANCEL,
            )
        else:
            self._tell(f"Saved as {path.name}, in the folder “{path.parent.name}”.")


def _typed_name(command: Command) -> str:
    if name := command.values["name"].strip():
        return name
    raise TaulinorError("The board needs a name.")
