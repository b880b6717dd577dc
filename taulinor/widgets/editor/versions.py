"""The editor's side page for named versions."""

import dataclasses
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from markupsafe import Markup

from taulinor.board.model import Board
from taulinor.design.design import Design
from taulinor.draw import controls
from taulinor.draw.board import board_picture
from taulinor.draw.controls import box, button, heading, html, line, paragraph
from taulinor.errors import TaulinorError
from taulinor.files.text import remove_file
from taulinor.storage.snapshots import Snapshot
from taulinor.storage.versions import keep_version, versions_in
from taulinor.studies.summary import corners_verdict
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.notices import Notices
from taulinor.words import bot_label


class VersionsPage:
    """Named versions, any of which may be pinned to compare the scores with."""

    def __init__(self, design: Callable[[], Design], notices: Notices) -> None:
        self._design, self._document, self._notices = design, design().boards, notices
        self._kept = 0
        self._judging: Path | None = None  # the version last kept here
        self.reload()

    def reload(self) -> None:
        """Read the folder's versions again."""
        self._versions, self._failures = versions_in(self._document.folder)
        self._read_for = self._document.work.identity

    def judge(self) -> None:
        """The version last kept takes each finished study's verdict, while it is the board."""
        study = next(iter(self._design().assessment.studies.values()), None)
        for place, version in enumerate(self._versions):
            if study and version.path == self._judging and version.work.rows == study.board.rows:
                games = f"{study.games:,} {study.plan.describe()} by the {bot_label(study.bot)} bot"
                verdict = f"{corners_verdict(study)} From {games}."
                if verdict != version.verdict and not (study.partial and version.verdict):
                    self._versions[place] = judged = dataclasses.replace(version, verdict=verdict)
                    if judged.path.exists():  # another page may have deleted it
                        with self._notices.reporting():
                            judged.save(self._document.folder, overwrite=True)

    def markup(self) -> Markup:
        """The page that lists the board's versions."""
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
            paragraph(f"Live scores are compared with {self._design().pin.name}.", "tl-soft"),
            (paragraph(failure, "tl-notice tl-error") for failure in self._failures),
            map(self._entry, own),
            [heading("Versions of other boards"), others] if others else None,
        )

    def _is_own(self, version: Snapshot[Board]) -> bool:
        return version.work.identity == self._document.work.identity

    def _entry(self, version: Snapshot[Board]) -> Markup:
        pin = self._design().pin
        details = (
            paragraph(version.name, "tl-lead"),
            paragraph(version.note),
            paragraph(version.verdict, "tl-soft"),
            paragraph(f"{version.work.name}, {version.time[:16]}", "tl-soft"),
            line(
                button("Pin", "pin", version.path, pressed=pin.source == pin.source_of(version)),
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
        kept = keep_version(self._document.folder, self._document.set_apart(), name, note)
        self._judging = kept.path
        self._kept += 1
        self.reload()

    @on("pin")
    def _on_pin(self, command: Command) -> None:
        pin = self._design().pin
        source = pin.source_of(self._chosen(command))
        pin.choose("" if source == pin.source else source)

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
