"""The unsaved work in the designer's folder, to bring back or to discard."""

from pathlib import Path
from typing import Any

from markupsafe import Markup

from taulinor.draw.board import board_picture
from taulinor.draw.controls import box, button, html, line, paragraph, words
from taulinor.errors import TaulinorError, collected_warnings
from taulinor.experiments.changes import list_rule_changes
from taulinor.language import cached_by_language, tr
from taulinor.rules.file import load_rules
from taulinor.storage import drafts
from taulinor.storage.catalogue import fingerprint
from taulinor.storage.document import Document
from taulinor.storage.kinds import RECORD, RULES, STUDY, Kind
from taulinor.storage.snapshots import read_snapshot
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.notices import Notices
from taulinor.words import bot_label

_MAX_LISTED = 24


class DraftList:
    """Opens under the file bar."""

    def __init__(self, document: Document[Any], notices: Notices) -> None:
        self._document, self._notices, self._shown = document, notices, False

    def offer(self) -> None:
        """Point out work that a page has left behind, unless the bookmark knows where we were."""
        bookmark = self._document.bookmark
        if not (bookmark and any(bookmark.read())) and not all(
            map(drafts.is_in_use, self._paths())
        ):
            show = button(tr("Show it"), "drafts", style="tl-main")
            self._notices.notify(
                tr("There is unsaved work from earlier."), show, button(tr("Later"), "dismiss")
            )

    def button(self) -> Markup | None:
        """For the file bar, if there is anything to list."""
        if not (count := len(self._paths())) and not self._shown:
            return None
        return button(
            tr("Unsaved ({count})", count=count),
            "drafts",
            pressed=self._shown,
            tip=tr("Other unsaved work"),
        )

    def markup(self) -> Markup | None:
        """The list, newest first, and then what has lately been discarded."""
        if not self._shown:
            return None
        entries = [self._entry(path, _choices(path)) for path in self._paths()[:_MAX_LISTED]]
        entries += (
            self._entry(path, words(tr("Discarded. ")) + button(tr("Undo"), "restore-draft", path))
            for path in self._paths(discarded=True)
        )
        return box(entries or paragraph(tr("There is no other unsaved work.")), style="tl-drafts")

    def _paths(self, *, discarded: bool = False) -> list[Path]:
        document = self._document
        paths = drafts.drafts_in(document.kind, document.folder, discarded=discarded)
        return [path for path in paths if path != document.draft]

    def _entry(self, path: Path, choices: Markup) -> Markup:
        picture, about = _described(
            self._document.kind, path, self._document.folder, fingerprint(path)
        )
        return box(picture, box(about, line(choices), style="tl-grow"), style="tl-version")

    @on("drafts")
    def _toggle(self, command: Command) -> None:
        self._shown = not self._shown

    @on("resume")
    def _resume(self, command: Command) -> None:
        self._document.resume(Path(command.argument))
        self._shown = False

    @on("discard")
    def _discard(self, command: Command) -> None:
        drafts.discard(self._document.kind, self._document.folder, Path(command.argument))

    @on("restore-draft")
    def _restore(self, command: Command) -> None:
        drafts.restore(self._document.kind, self._document.folder, Path(command.argument))


def _choices(path: Path) -> Markup:
    if drafts.is_in_use(path):
        return words(tr("Open on another page. ")) + button(tr("Open a copy"), "resume", path)
    bring_back = button(tr("Bring it back"), "resume", path, style="tl-main")
    return bring_back + button(tr("Discard it"), "discard", path)


@cached_by_language(128)
def _described(
    kind: Kind[Any], path: Path, folder: Path, seen: str
) -> tuple[Markup | None, Markup]:
    try:
        with collected_warnings():
            draft = read_snapshot(kind, path, folder)
    except TaulinorError as error:
        return None, paragraph(str(error), "tl-soft")
    work = board = draft.work
    detail = ""
    if kind is RULES:
        board, detail = None, " ".join(list_rule_changes(load_rules(), work)[:3])
    elif kind is RECORD:
        board, detail = (
            work.start.board,
            tr("{actions:# action|# actions}", actions=len(work.main_line()) - 1),
        )
    elif kind is STUDY:
        board, detail = (
            work.board,
            tr("{games:,} games, {bot} bot", games=work.games, bot=bot_label(work.bot)),
        )
    about = html(
        paragraph(kind.name_of(work), "tl-lead"),
        paragraph(detail, "tl-soft"),
        paragraph(draft.time[:16], "tl-soft"),
    )
    return None if board is None else board_picture(board, legend=False).thumbnail(), about
