"""The top line of a game: opening, saving and exporting its record."""

from collections.abc import Callable
from os.path import getmtime
from pathlib import Path

from taulinor.draw import controls
from taulinor.draw.controls import button
from taulinor.draw.export import record_page
from taulinor.errors import TaulinorError
from taulinor.files.text import PathLike
from taulinor.files.values import Text
from taulinor.records.tree import Record
from taulinor.storage.archive import Archive
from taulinor.storage.catalogue import file_stem
from taulinor.storage.snapshots import discard
from taulinor.widgets.core.saving import Saving
from taulinor.widgets.core.surface import Command, Surface


class GameBar(Saving):
    """Holds the record. `opened` is called when another comes in."""

    record: Record

    def __init__(
        self,
        folder: PathLike,
        surface: Surface,
        tell: Callable[..., None],
        opened: Callable[[], None],
    ) -> None:
        super().__init__(tell)
        self._archive, self._surface, self._opened = Archive(folder), surface, opened
        self._menus_used = 0

    def open(self, source: Record | PathLike) -> None:
        """Turn to a record, a file or a shipped example."""
        self.record = self._archive.open(source)
        self._opened()
        if not self._archive.is_saved and not isinstance(source, Record):
            # An unsaved game moves to a copy of our own, in case its page is still open.
            self.put_aside()
            self.changed()
            discard(Path(source))

    def put_aside(self) -> None:
        """Leave the record's safety copy on offer, like that of any other unsaved game."""
        self._archive.open(self.record)

    def changed(self) -> None:
        """Keep the record's latest change safe."""
        try:
            self._archive.keep(self.record)
        except TaulinorError as error:
            raise TaulinorError(
                f"Your change is made, but no safety copy of the game could be kept. {error}"
            ) from None

    def resume_button(self) -> str:
        """Opens the newest game that was left unsaved, if there is one."""
        offer = self._archive.on_offer(examples=False)
        saved = self._archive.folder / "games"
        newest = max((f for f in map(Path, offer) if f.parent != saved), key=getmtime, default=None)
        if not newest:
            return ""
        return button("Resume the unsaved game", "open", newest, tip=offer[str(newest)])

    def open_menu(self, *, examples: bool) -> str:
        """The records on offer."""
        offer = {"": "Open"} | self._archive.on_offer(examples=examples)
        return controls.resetting(controls.menu("open", offer, "", "open"), self._menus_used)

    def show(self, *extra: str, examples: bool) -> None:
        """Draw the line, with the widget's own controls in it."""
        saved = self._archive.is_saved
        self._surface.markup = controls.line(
            controls.title(self.record.title, "" if saved else "unsaved changes"),
            *extra,
            self.open_menu(examples=examples),
            button("Save", "save", style="" if saved else "tl-main"),
            button("Save as", "ask-save-as"),
            button("Export", "export", tip="Download one web page that steps through this game"),
        )

    def _on_open(self, command: Command) -> None:
        self._menus_used += 1
        self.open(command.argument)

    def _on_export(self, command: Command) -> None:
        name = f"{file_stem(self.record.title)}.html"
        self._surface.offer_download(name, record_page(self.record), "text/html")

    def _has_file(self) -> bool:
        return self._archive.path is not None

    def _suggested_name(self) -> str:
        return self.record.title

    def _write(self, name: str | None, overwrite: bool) -> Path:
        self.record.title = Text(200)(name or self.record.title)
        return self._archive.save(self.record, name, overwrite=overwrite)
