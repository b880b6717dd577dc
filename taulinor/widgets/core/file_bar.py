"""What the top line of any desk does: undo, open, save, and offer unsaved work back."""

from collections.abc import Callable
from pathlib import Path
from typing import Generic

from taulinor.draw import controls
from taulinor.draw.controls import button
from taulinor.files.shipped import shipped_files
from taulinor.storage.catalogue import file_stem
from taulinor.storage.document import WorkDesk
from taulinor.storage.kinds import Work
from taulinor.storage.snapshots import discard, read_kept
from taulinor.widgets.core.saving import Saving, typed_name
from taulinor.widgets.core.surface import Command, Surface

DESK_KEYS = {
    "ctrl+z": Command("undo"),
    "ctrl+y": Command("redo"),
    "ctrl+shift+z": Command("redo"),
    "ctrl+s": Command("save"),
}


class DeskBar(Saving, Generic[Work]):
    """`tell` shows a message with controls, and `opened` is called when other work comes in.
    A subclass draws the line, and handles "upload" and "more"."""

    def __init__(
        self,
        desk: WorkDesk[Work],
        surface: Surface,
        tell: Callable[..., None],
        opened: Callable[[], None],
    ) -> None:
        super().__init__(tell)
        self._desk: WorkDesk[Work] = desk
        self._surface, self._opened = surface, opened
        self._menus_used = 0

    def _title(self) -> str:
        desk = self._desk
        where = desk.path.name if desk.path else "no file of your own yet"
        return controls.title(desk.work.name, where if desk.is_saved else "unsaved changes")

    def _controls(self, offer: dict[str, str], more: dict[str, str]) -> str:
        desk = self._desk
        return "".join(
            [
                button("↶ Undo", "undo", tip="Ctrl+Z", enabled=desk.can_undo),
                button("↷ Redo", "redo", tip="Ctrl+Y", enabled=desk.can_redo),
                controls.menu("open", {"": "Open"} | offer, "", "open"),
                button("Save", "save", tip="Ctrl+S", style="" if desk.is_saved else "tl-main"),
                button("Save as", "ask-save-as"),
                controls.upload_button("Upload", "upload"),
                controls.resetting(controls.menu("more", more, "", "more"), self._menus_used),
            ]
        )

    def offer_draft(self, number: int = 0) -> None:
        """Offer unsaved work back, if there is any; the newest has number 0."""
        if drafts := self._desk.other_drafts():
            number %= len(drafts)
            draft = drafts[number]
            older = button(f"Next of {len(drafts)}", "offer-draft", number + 1)
            self.notify(
                f"There is unsaved work on “{draft.work.name}” from {draft.time[:16]}.",
                button("Bring it back", "resume", draft.path, style="tl-main"),
                button("Discard it", "discard", draft.path),
                older * (len(drafts) > 1),
                button("Later", "dismiss"),
            )

    def _on_offer_draft(self, command: Command) -> None:
        self.offer_draft(int(command.argument))

    def came_in(self) -> None:
        """Other work is on the desk."""
        self._opened()
        self.offer_draft()

    def _on_resume(self, command: Command) -> None:
        self._desk.resume(read_kept(Path(command.argument), self._desk.kind))
        self.came_in()

    def _on_discard(self, command: Command) -> None:
        discard(Path(command.argument))
        self.notify("The unsaved work is discarded.")
        self.offer_draft()

    def _on_undo(self, command: Command) -> None:
        self._desk.undo()

    def _on_redo(self, command: Command) -> None:
        self._desk.redo()

    def _on_open(self, command: Command) -> None:
        self._menus_used += 1
        self._desk.open(command.argument)
        self.came_in()

    def _on_rename(self, command: Command) -> None:
        self._desk.change(self._desk.work.renamed(typed_name(command)))
        self.notify(f"The {self._desk.kind.noun} is now called “{self._desk.work.name}”.")

    def _has_file(self) -> bool:
        return self._desk.path is not None

    def _suggested_name(self) -> str:
        name = self._desk.work.name
        is_shipped_name = file_stem(name) in shipped_files(self._desk.kind.shipped)
        return f"My {name.lower()}" if is_shipped_name else name

    def _write(self, name: str | None, overwrite: bool) -> Path:
        return self._desk.save(name, overwrite=overwrite)
