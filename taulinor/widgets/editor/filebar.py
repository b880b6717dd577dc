"""The editor's top line: opening, saving, uploading and downloading."""

from pathlib import Path

from taulinor.board.model import Board
from taulinor.draw import controls
from taulinor.draw.board import board_svg
from taulinor.draw.controls import button
from taulinor.errors import located
from taulinor.files.text import decode
from taulinor.storage.catalogue import boards_on_offer, file_stem
from taulinor.widgets.core.file_bar import DeskBar
from taulinor.widgets.core.surface import Command

_MORE = {
    "": "More",
    "ask-rename": "Rename",
    "duplicate": "Duplicate",
    "download-board": "Download board file",
    "download-picture": "Download picture (SVG)",
}


class FileBar(DeskBar[Board]):
    """The desk's line, with playing, printing and the board's own files."""

    def show(self) -> None:
        """Draw the line."""
        self._surface.markup = controls.line(
            self._title(),
            button("Play this board", "play"),
            button("Print", "print", tip="A print-and-play kit of this board"),
            button("New", "page", "shape", tip="Start an empty board, or generate a fair one"),
            self._controls(boards_on_offer(self._desk.folder), _MORE),
        )

    def _on_upload(self, command: Command) -> None:
        with located(command.argument):
            board = Board.from_toml(decode(command.upload), Path(command.argument).stem)
        self._desk.open_unsaved(board)
        self.came_in()

    def _on_more(self, command: Command) -> None:
        self._menus_used += 1
        board = self._desk.work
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
