"""The stepper's page that annotates a step."""

from collections.abc import Callable

from markupsafe import Markup

from taulinor.draw import controls
from taulinor.draw.controls import button, line, paragraph
from taulinor.draw.game import MARK_WORDS
from taulinor.language import shipped_text, tr
from taulinor.records.cursor import Cursor
from taulinor.records.tree import Node, Record
from taulinor.storage.document import Document
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.notices import Notices


class Notes:
    """Works on the node at `cursor()`, and turns to the step at which its annotations show."""

    def __init__(
        self, document: Document[Record], cursor: Callable[[], Cursor], notices: Notices
    ) -> None:
        self._document, self._cursor, self._notices = document, cursor, notices
        self._commented: object = None  # the record's state after the latest letter typed

    @property
    def _node(self) -> Node:
        return self._cursor().step.node

    def markup(self) -> Markup:
        """The comment, the marks, and what else can be done to the step."""
        node = self._node
        marks = (
            button(
                words, "mark", mark, tip=mark, pressed=mark == node.mark, enabled=bool(node.action)
            )
            for mark, words in MARK_WORDS.items()
        )
        tip = tr(
            "The turn up to this step, with its comments. Save the game, and choose it under Print."
        )
        return controls.html(
            # Named after its node, so that words typed during a step cannot land on another.
            controls.text_area(
                str(id(node)),
                shipped_text(node.comment),
                "comment",
                hint=tr("A comment on this step"),
            ),
            line(marks),
            paragraph(
                tr("Drag on the board for an arrow, or click to highlight a field."), "tl-soft"
            ),
            line(
                button(tr("In the rule book"), "in-rule-book", tip=tip, pressed=node.in_rule_book),
                button(tr("Delete from here on"), "cut", enabled=bool(node.action)),
            ),
        )

    def stroke(self, origin: str, target: str) -> None:
        """Draw or rub out an arrow, or a highlight."""
        if origin == target:
            self._node.toggle_highlight(target)
        else:
            self._node.toggle_arrow(origin, target)
        self._changed()

    def _changed(self, *, amend: bool = False) -> None:
        self._cursor().go_to_annotations()
        self._document.change(self._document.work, amend=amend)

    @on("comment", quiet=True)
    def _on_comment(self, command: Command) -> None:
        document, name = self._document, command.argument
        for node in document.work.root.walk():
            if str(id(node)) == name:
                node.comment = command.values[name]
                self._changed(
                    amend=self._commented == (name, document.state) and document.has_changes
                )
                self._commented = name, document.state

    @on("mark")
    def _on_mark(self, command: Command) -> None:
        self._node.mark = "" if self._node.mark == command.argument else command.argument
        self._changed()

    @on("in-rule-book")
    def _on_in_rule_book(self, command: Command) -> None:
        self._node.in_rule_book = not self._node.in_rule_book
        self._changed()

    @on("cut")
    def _on_cut(self, command: Command) -> None:
        self._node.remove()
        self._changed()
        self._notices.notify(
            tr("That action and all after it are deleted."), button(tr("Undo"), "undo")
        )
