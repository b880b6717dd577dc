"""The editor's side page for named versions, and the scorecard over their history."""

from collections.abc import Callable

from markupsafe import Markup

from taulinor.board.model import Board
from taulinor.design.design import Design
from taulinor.draw import controls
from taulinor.draw.board import board_picture
from taulinor.draw.controls import box, button, heading, html, line, paragraph
from taulinor.draw.history import label_of, scorecard
from taulinor.errors import TaulinorError
from taulinor.files.text import remove_file
from taulinor.language import Message, cached_by_language, tr
from taulinor.storage.snapshots import Snapshot
from taulinor.studies.tables import TABLE_LABELS
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.notices import Notices

_KEY = Message(
    "The first four are points from even, so lower is better. Length is in rounds, and Endings is "
    "the share of the commonest. Hollow dots are rough scores. A click on a dot goes back there."
)


class VersionsPage:
    """Named versions, any of which may be pinned to compare the scores with."""

    def __init__(self, design: Callable[[], Design], notices: Notices) -> None:
        self._design, self._document, self._notices = design, design().boards, notices
        self._kept = 0

    def reload(self) -> None:
        """Read the folder's versions again."""
        self._design().history.reload()

    @property
    def _versions(self) -> list[Snapshot[Board]]:
        return self._design().history.versions

    def markup(self) -> Markup:
        """The page that lists the board's versions."""
        # Names that change with each version kept leave the boxes empty for the next.
        name = controls.text_box(f"name-{self._kept}", "", "keep", hint=tr("Name this version"))
        note = controls.text_box(f"note-{self._kept}", "", "keep", hint=tr("A note (optional)"))
        own = [each for each in self._versions if self._is_own(each)]
        # A version that several boards have inherited is listed once.
        once = {(each.time, each.name): each for each in (*self._versions, *own)}
        others = [self._entry(each) for each in once.values() if not self._is_own(each)]
        return html(
            self._history(),
            heading(tr("Versions")),
            line(name),
            line(note, button(tr("Keep"), "keep", style="tl-main")),
            paragraph(
                tr("Live scores are compared with {pin}.", pin=self._design().pin.name), "tl-soft"
            ),
            (
                paragraph(failure, "tl-notice tl-error")
                for failure in self._design().history.failures
            ),
            map(self._entry, own),
            [heading(tr("Versions of other boards")), others] if others else None,
        )

    def _history(self) -> Markup | None:
        history, tables = self._design().history, self._design().tables
        if not (best := history.best()):
            return None
        said, back = tr("This is the most even board so far."), None
        if not history.is_now(best):
            said = tr("The most even so far was {board}.", board=label_of(history, best))
            back = button(tr("Go back to it"), "go-back", best.time, style="tl-main")
        elif len(history.milestones()) == 1:
            said = tr("Change the board, and its scores are drawn here.")
        cards = {table: scorecard(history, table) for table in tables}
        return html(
            line(controls.words(said, "tl-lead tl-grow"), back, style="tl-verdict"),
            ([paragraph(TABLE_LABELS[t], "tl-soft"), card] for t, card in cards.items() if card),
            paragraph(_KEY, "tl-soft"),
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
                button(
                    tr("Pin"), "pin", version.path, pressed=pin.source == pin.source_of(version)
                ),
                button(
                    tr("Restore") if self._is_own(version) else tr("Open"), "restore", version.path
                ),
                button(tr("Delete"), "ask-delete", version.path),
            ),
        )
        return box(_thumbnail(version.work), box(details, style="tl-grow"), style="tl-version")

    def _chosen(self, command: Command) -> Snapshot[Board]:
        for version in self._versions:
            if str(version.path) == command.argument:
                return version
        raise TaulinorError(tr("That version is no longer there."))

    @on("keep")
    def _on_keep(self, command: Command) -> None:
        name, note = (command.values[f"{key}-{self._kept}"] for key in ("name", "note"))
        self._design().history.keep(name, note)
        self._kept += 1

    @on("go-back")
    def _on_go_back(self, command: Command) -> None:
        self._design().history.go_back(command.argument)

    @on("pin")
    def _on_pin(self, command: Command) -> None:
        pin = self._design().pin
        source = pin.source_of(self._chosen(command))
        pin.choose("" if source == pin.source else source)

    @on("restore")
    def _on_restore(self, command: Command) -> None:
        version = self._chosen(command)
        if self._is_own(version):
            self._document.change(self._document.work.with_map_of(version.work))
        else:
            self._document.open_new(version.work)

    @on("ask-delete")
    def _on_ask_delete(self, command: Command) -> None:
        question = tr("Delete the version “{chosen}” for good?", chosen=self._chosen(command).name)
        delete = button(tr("Delete it"), "delete", command.argument)
        self._notices.notify(question, delete, button(tr("Keep it"), "dismiss"))

    @on("delete")
    def _on_delete(self, command: Command) -> None:
        remove_file(self._chosen(command).path)
        self.reload()


@cached_by_language(64)
def _thumbnail(board: Board) -> Markup:
    return board_picture(board, legend=False).thumbnail()
