"""The top line of every widget that holds work: undo, open, save, and unsaved work."""

from pathlib import Path
from typing import Generic, cast

from taulinor.board.model import Board
from taulinor.draw import controls
from taulinor.draw.controls import Content, button, command_menu, option
from taulinor.errors import located
from taulinor.files.text import decode
from taulinor.language import shipped_text, tr
from taulinor.storage.catalogue import file_stem, on_offer, shipped_of
from taulinor.storage.document import Document, WouldOverwrite
from taulinor.storage.identity import as_received
from taulinor.storage.kinds import STUDY, Work
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.draft_list import DraftList
from taulinor.widgets.core.notices import Notices, cancel_button, typed_name
from taulinor.widgets.core.surface import MAX_UPLOAD_BYTES, Surface

FILE_KEYS = {
    "ctrl+z": Command("undo"),
    "ctrl+y": Command("redo"),
    "ctrl+shift+z": Command("redo"),
    "ctrl+s": Command("save"),
}


class FileBar(Generic[Work]):
    """Register it together with its `drafts`."""

    def __init__(self, document: Document[Work], surface: Surface, notices: Notices) -> None:
        self._document: Document[Work] = document
        self.surface, self._notices = surface, notices
        self.drafts = DraftList(document, notices)
        self._name_asked: str | None = None
        self._openings = document.openings
        surface.listen_for(FILE_KEYS)

    def has_opened(self) -> bool:
        """Whether other work has come in since this was last asked."""
        seen, self._openings = self._openings, self._document.openings
        return seen != self._openings

    def show(
        self,
        *own: Content,
        more: Content = None,
        title: str = "",
        undo: bool = True,
        opens: bool = True,
    ) -> None:
        """Draw the line, with the widget's own controls and entries under More."""
        document, kind = self._document, self._document.kind
        held, is_text = document.current is not None, kind is not STUDY
        status = document.path.name if document.path else ""
        sources = on_offer(kind, document.folder).items() if opens else ()
        files = (option(label, "open", key) for key, label in sources)
        history = (
            button(tr("↶ Undo"), "undo", tip="Ctrl+Z", enabled=bool(document.past), repeats=True),
            button(tr("↷ Redo"), "redo", tip="Ctrl+Y", enabled=bool(document.future), repeats=True),
        )
        saving = (
            button(
                tr("Save"), "save", tip="Ctrl+S", style="tl-main" if document.has_changes else ""
            ),
            button(tr("Save as"), "ask-save-as"),
        )
        naming = option(tr("Rename"), "ask-rename"), option(tr("Download its file"), "download")
        entries = [more, naming if is_text else None] if held else None
        line = controls.line(
            controls.title(
                title or shipped_text(document.name),
                tr("unsaved changes") if document.has_changes else status,
            ),
            own,
            history if undo and kind.max_undo else None,
            self.drafts.button(),
            command_menu("open", tr("Open"), files) if opens else None,
            saving if held else None,
            controls.upload_button(tr("Upload"), "upload") if is_text else None,
            command_menu("more", tr("More"), [entries, option(tr("Unsaved work"), "drafts")]),
        )
        self.surface.show(line, self.drafts.markup())

    @on("undo")
    def _undo(self, command: Command) -> None:
        self._document.undo()

    @on("redo")
    def _redo(self, command: Command) -> None:
        self._document.redo()

    @on("open")
    def _open(self, command: Command) -> None:
        self._document.open(command.argument)

    @on("upload")
    def upload(self, command: Command) -> None:
        """Open an uploaded file, as if it lay among the saved ones."""
        kind, name = self._document.kind, Path(command.argument).name
        with located(name):
            text = decode(command.upload, min(kind.max_bytes, MAX_UPLOAD_BYTES))
            work = kind.from_text(text, self._document.folder / kind.saved / name)
        if isinstance(work, Board):
            work = cast(Work, as_received(work, self._document.folder))
        self._document.open_unsaved(work)

    @on("download")
    def _download(self, command: Command) -> None:
        kind, name = self._document.kind, file_stem(self._document.name)
        self._notices.download(name + kind.suffix, kind.to_text(self._document.work, None))

    @on("ask-rename")
    def _ask_rename(self, command: Command) -> None:
        self._notices.ask_name(tr("New name:"), self._document.name, "rename", tr("Rename"))

    @on("rename")
    def _rename(self, command: Command) -> None:
        document = self._document
        document.change(document.kind.renamed(document.work, typed_name(command)))

    @on("save")
    def _save(self, command: Command) -> None:
        if self._document.path:
            self._write(None)
        else:
            self._ask_save_as(command)

    @on("ask-save-as")
    def _ask_save_as(self, command: Command) -> None:
        name = self._document.name
        if file_stem(name) in shipped_of(self._document.kind):
            name = tr("My {name}", name=shipped_text(name).lower())
        self._notices.ask_name(tr("Save as:"), name, "save-as", tr("Save"))

    @on("save-as")
    def _save_as(self, command: Command) -> None:
        self._write(typed_name(command))

    @on("overwrite")
    def _overwrite(self, command: Command) -> None:
        self._write(self._name_asked, overwrite=True)

    def _write(self, name: str | None, *, overwrite: bool = False) -> None:
        try:
            path = self._document.save(name, overwrite=overwrite)
        except WouldOverwrite as conflict:
            self._name_asked = name
            other = button(tr("Save under another name"), "ask-save-as", style="tl-main")
            replace = button(tr("Replace it"), "overwrite")
            self._notices.notify(
                tr("{conflict} Replace it?", conflict=conflict), replace, other, cancel_button()
            )
        else:
            self._notices.notify(
                tr(
                    "Saved as {path}, in the folder “{parent}”.",
                    path=path.name,
                    parent=path.parent.name,
                )
            )
