"""The editor's top line: opening, saving, uploading and downloading."""

from collections.abc import Callable
from pathlib import Path

from taulinor.board.model import Board
from taulinor.design.desk import Desk
from taulinor.design.keepsakes import discard, read_keepsake
from taulinor.design.shelf import boards_on_offer, file_stem
from taulinor.draw import controls
from taulinor.draw.board import board_svg
from taulinor.draw.controls import button
from taulinor.errors import located
from taulinor.files.text import decode
from taulinor.widgets.saving import Saving, typed_name
from taulinor.widgets.surface import Command, Surface

_MORE = {
    "": "More",
    "ask-rename": "Rename",
    "duplicate": "Duplicate",
    "download-board": "Download board file",
    "download-picture": "Download picture (SVG)",
}


class FileBar(Saving):
    """`tell` shows a message with controls, and `opened` is called when another board comes in."""

    def __init__(
        self, desk: Desk, surface: Surface, tell: Callable[..., None], opened: Callable[[], None]
    ) -> None:
        super().__init__(tell)
        self._desk, self._surface, self._opened = desk, surface, opened
        self._menus_used = 0

    def show(self) -> None:
        """Draw the line."""
        desk = self._desk
        where = desk.path.name if desk.path else "no file of your own yet"
        status = where if desk.is_saved else "unsaved changes"
        offer = {"": "Open"} | boards_on_offer(desk.folder)
        self._surface.markup = controls.line(
            controls.title(desk.board.name, status),
            button("Play this board", "play"),
            button("Print", "print", tip="A print-and-play kit of this board"),
            button("↶ Undo", "undo", tip="Ctrl+Z", enabled=desk.can_undo),
            button("↷ Redo", "redo", tip="Ctrl+Y", enabled=desk.can_redo),
            controls.menu("open", offer, "", "open"),
            button("Save", "save", tip="Ctrl+S", style="" if desk.is_saved else "tl-main"),
            button("Save as", "ask-save-as"),
            controls.upload_button("Upload", "upload"),
            controls.resetting(controls.menu("more", _MORE, "", "more"), self._menus_used),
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
        self._desk.change(self._desk.board.renamed(typed_name(command)))
        self._tell(f"The board is now called “{self._desk.board.name}”.")

    def _has_file(self) -> bool:
        return self._desk.path is not None

    def _suggested_name(self) -> str:
        name = self._desk.board.name
        is_shipped_name = file_stem(name) in boards_on_offer(self._desk.folder)
        return f"My {name.lower()}" if is_shipped_name else name

    def _write(self, name: str | None, overwrite: bool) -> Path:
        return self._desk.save(name, overwrite=overwrite)
