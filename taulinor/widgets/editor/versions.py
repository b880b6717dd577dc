"""The editor's side page for named versions."""

import dataclasses
from collections.abc import Callable
from functools import lru_cache

from markupsafe import Markup

from taulinor.board.model import Board
from taulinor.draw import controls
from taulinor.draw.board import board_picture
from taulinor.draw.controls import box, button, heading, html, line, paragraph
from taulinor.errors import TaulinorError
from taulinor.files.text import remove_file
from taulinor.storage.document import Document
from taulinor.storage.snapshots import Snapshot
from taulinor.storage.versions import keep_version, versions_in
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.notices import Notices


class VersionsPage:
    """Named versions, and which board the live scores are compared with."""

    def __init__(self, document: Document[Board], notices: Notices) -> None:
        self._document, self._notices = document, notices
        self._kept = 0
        self.reload()
        self.pin_as_opened()

    @property
    def unjudged(self) -> list[Board]:
        """The boards of the versions that await their verdict."""
        return [version.work for version in self._versions if not version.verdict]

    def reload(self) -> None:
        """Read the folder's versions again."""
        self._versions, self._failures = versions_in(self._document.folder)
        self._read_for = self._document.work.identity

    def pin_as_opened(self) -> None:
        """Compare the live scores with the board as it is now."""
        self.pinned, self.pinned_name = self._document.work, "the board as opened"

    def judge(self, verdict_on: Callable[[Board], str]) -> None:
        """Write each verdict that has come in into the version that waited for it."""
        for place, version in enumerate(self._versions):
            if not version.verdict and (verdict := verdict_on(version.work)):
                self._versions[place] = judged = dataclasses.replace(version, verdict=verdict)
                if judged.path.exists():  # another page may have deleted it
                    with self._notices.reporting():
                        judged.save(self._document.folder, overwrite=True)

    def markup(self) -> Markup:
        """The page."""
        if self._read_for != self._document.work.identity:  # it may have inherited some
            self.reload()
        # Names that change with each version kept leave the boxes empty for the next.
        name = controls.text_box(f"name-{self._kept}", "", "keep", hint="Name this version")
        note = controls.text_box(f"note-{self._kept}", "", "keep", hint="A note (optional)")
        own = [each for each in self._versions if self._is_own(each)]
        # A version that several boards have inherited is listed once.
        once = {(each.time, each.name): each for each in (*self._versions, *own)}
        others = [self._entry(each) for each in once.values() if not self._is_own(each)]
        return html(
            line(name),
            line(note, button("Keep", "keep", style="tl-main")),
            paragraph(f"Live scores are compared with {self.pinned_name}.", "tl-soft"),
            (paragraph(failure, "tl-notice tl-error") for failure in self._failures),
            map(self._entry, own),
            [heading("Versions of other boards"), others] if others else None,
        )

    def _is_own(self, version: Snapshot[Board]) -> bool:
        return version.work.identity == self._document.work.identity

    def _entry(self, version: Snapshot[Board]) -> Markup:
        details = (
            paragraph(version.name, "tl-lead"),
            paragraph(version.note),
            paragraph(version.verdict or "Its verdict is on the way…", "tl-soft"),
            paragraph(f"{version.work.name}, {version.time[:16]}", "tl-soft"),
            line(
                button("Pin", "pin", version.path, pressed=version.work == self.pinned),
                button("Restore" if self._is_own(version) else "Open", "restore", version.path),
                button("Delete", "ask-delete", version.path),
            ),
        )
        return box(_thumbnail(version.work), box(details, style="tl-grow"), style="tl-version")

    def _chosen(self, command: Command) -> Snapshot[Board]:
        for version in self._versions:
            if str(version.path) == command.argument:
                return version
        raise TaulinorError("That version is no longer there.")

    @on("keep")
    def _on_keep(self, command: Command) -> None:
        name, note = (command.values[f"{key}-{self._kept}"] for key in ("name", "note"))
        keep_version(self._document.folder, self._document.set_apart(), name, note)
        self._kept += 1
        self.reload()

    @on("pin")
    def _on_pin(self, command: Command) -> None:
        version = self._chosen(command)
        self.pinned, self.pinned_name = version.work, f"“{version.name}”"

    @on("restore")
    def _on_restore(self, command: Command) -> None:
        version = self._chosen(command)
        if self._is_own(version):
            self._document.change(dataclasses.replace(self._document.work, rows=version.work.rows))
        else:
            self._document.open_new(version.work)

    @on("ask-delete")
    def _on_ask_delete(self, command: Command) -> None:
        question = f"Delete the version “{self._chosen(command).name}” for good?"
        delete = button("Delete it", "delete", command.argument)
        self._notices.notify(question, delete, button("Keep it", "dismiss"))

    @on("delete")
    def _on_delete(self, command: Command) -> None:
        remove_file(self._chosen(command).path)
        self.reload()


@lru_cache(maxsize=64)
def _thumbnail(board: Board) -> Markup:
    return board_picture(board, legend=False).thumbnail()
