"""The editor's part that makes a board fairer, or makes new ones."""

from collections.abc import Callable

from markupsafe import Markup

from taulinor.design.design import Design
from taulinor.draw import suggestions as drawn
from taulinor.draw.controls import button, element, line, paragraph, words
from taulinor.errors import TaulinorError
from taulinor.language import cached_by_language, tr
from taulinor.optimise.boards.results import Suggestion
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.progress import progress
from taulinor.widgets.editor.limits_form import LimitsForm


class SuggestionsPart:
    """Draws the design's search, and holds which of its suggestions is on the large board."""

    def __init__(self, design: Callable[[], Design], limits: LimitsForm) -> None:
        self._design, self._limits = design, limits
        self._previewed: Suggestion | None = None
        # A button names its suggestion for good, since the list changes under the pointer.
        self._numbers: dict[Suggestion, int] = {}

    @property
    def previewed(self) -> Suggestion | None:
        """The one to draw in the board's place."""
        return self._previewed if self._previewed in self._design().jobs.suggesting.found else None

    @property
    def has_board(self) -> bool:
        """Whether clicks on the board are for this part, and do not paint."""
        return bool(self.previewed) or self._limits.locking

    def leave_board(self) -> None:
        """Let clicks on the board paint again."""
        self._previewed, self._limits.locking = None, False

    def takes(self, command: Command) -> bool:
        """Whether a touch of the board closes a preview or locks a field, and must not paint."""
        previewed, self._previewed = self.previewed, None
        if self._limits.locking and not previewed:
            self._limits.touch(command)
        return bool(previewed) or self._limits.locking

    def buttons(self) -> Markup:
        """The button that starts a search, and its limits."""
        tip = tr("Bots look for small edits that help. Nothing changes until you apply one.")
        limits = button(tr("Limits"), "limits", pressed=self._limits.is_open)
        return (
            line(button(tr("Make it fairer"), "suggest", tip=tip), limits) + self._limits.markup()
        )

    def results(self) -> Markup | None:
        """How far the search is and what it has found, while that is about this design."""
        search = self._design().jobs.suggesting
        if not (task := search.task) or not search.is_current:
            return None
        state = progress(task, stop="stop-suggesting")
        if task.state == "done" and task.result is not None:
            said = (
                words(task.result.answer, "tl-lead tl-grow"),
                button(tr("Close"), "dismiss-search"),
            )
            state = element("div", line(said, style="tl-verdict"), data_searched=True)
        return element("div", [state, map(self._entry, search.found)], "tl-search")

    def _entry(self, suggestion: Suggestion) -> Markup:
        number = self._numbers.setdefault(suggestion, len(self._numbers))
        shown = suggestion == self.previewed
        picture, remarks, figures = _drawn(suggestion)
        content = (
            element("span", picture, data_do="preview", data_arg=str(number)),
            paragraph(suggestion.description, "tl-lead"),
            remarks,
            line(
                button(
                    tr("Apply") if suggestion.before else tr("Open"),
                    "apply",
                    number,
                    style="tl-main",
                ),
                button(
                    tr("Hide") if shown else tr("Show"),
                    "preview",
                    number,
                    tip=tr("On the large board"),
                ),
            ),
            figures if shown else None,
        )
        return element("div", content, "tl-suggestion", aria_current=shown)

    def _chosen(self, number: str) -> Suggestion:
        for suggestion in self._design().jobs.suggesting.found:
            if str(self._numbers.get(suggestion)) == number:
                return suggestion
        raise TaulinorError(tr("That suggestion is no longer on offer for this board."))

    @on("suggest")
    def _on_suggest(self, command: Command) -> None:
        self._limits.fold()
        self._design().jobs.suggesting.improve(self._limits.seconds)

    @on("apply")
    def _on_apply(self, command: Command) -> None:
        chosen, self._previewed = self._chosen(command.argument), None
        self._design().jobs.suggesting.apply(chosen)

    @on("stop-suggesting")
    def _on_stop(self, command: Command) -> None:
        self._design().jobs.suggesting.stop()

    @on("dismiss-search")
    def _on_dismiss(self, command: Command) -> None:
        self._design().jobs.suggesting.dismiss()

    @on("preview", quiet=True)
    def _on_preview(self, command: Command) -> None:
        chosen = self._chosen(command.argument)
        self._previewed = None if chosen == self.previewed else chosen


@cached_by_language(8)
def _drawn(suggestion: Suggestion) -> tuple[Markup, Markup, Markup]:
    picture = drawn.difference_picture(suggestion, legend=False).thumbnail()
    return picture, drawn.remarks(suggestion), drawn.figures(suggestion)
