"""The editor's part that shows what the brush would do."""

from collections.abc import Callable

from markupsafe import Markup

from taulinor.design.design import Design
from taulinor.design.previewing import PURPOSE, Brush
from taulinor.draw import preview as drawn
from taulinor.draw.controls import box, button, details, html, paragraph
from taulinor.experiments.preview.advice import Click
from taulinor.language import Message, tr
from taulinor.storage.choices import Choices
from taulinor.widgets.core.commands import Command, on
from taulinor.words import bot_label

_TIP = Message("Show on every field what the brush would do there")


class PreviewPart:
    """It can be switched off, to see the board alone."""

    def __init__(self, design: Callable[[], Design], choices: Choices) -> None:
        self._design, self._choices = design, choices
        self._brush: Brush | None = None
        self._holder = design()
        self._drawn: tuple[object, str] = None, ""

    def hold(self, brush: Brush | None) -> None:
        """Have this brush previewed, or none."""
        brush = brush if self._choices.get("preview", True) else None
        if (self._design(), brush) != (self._holder, self._brush):
            self._holder, self._brush = self._design(), brush
            self._holder.hold(brush)

    @property
    def _clicks(self) -> dict[str, Click] | None:
        previewing = self._design().previewing
        is_ours = self._brush and self._brush == previewing.brush
        return previewing.clicks if is_ours and self._design().assessment.tables else None

    def layer(self) -> str:
        """What lies over the board."""
        if (clicks := self._clicks) is not self._drawn[0]:
            self._drawn = clicks, drawn.preview_layer(self._design().board, clicks or {})
        return self._drawn[1]

    def headline(self) -> Markup | None:
        """The sentence, for beside the scores."""
        if (clicks := self._clicks) is None:
            return None
        previewing, basis = self._design().previewing, None
        if (brush := previewing.trials) and brush.trials.games:
            trials = brush.trials
            basis = tr(
                "From {games:,} {table} on painted boards, by the {bot} bot. Most are broken "
                "off early and scored by its judgement. Each ± allows for luck, and for their "
                "ends.",
                games=trials.games,
                table=trials.plan.describe(),
                bot=bot_label(trials.plan.contender.style.name),
            )
        advice = drawn.headline(self._design().board, clicks, not self._design().assessor.task)
        said = paragraph(advice if previewing.is_ready else f"{PURPOSE}…", "tl-lead")
        meaning = details(
            tr("What do the marks mean?"),
            box(drawn.key(), style="tl-key"),
            paragraph(basis, "tl-soft"),
        )
        return box(html(said, meaning), style="tl-next-stroke")

    def switch(self) -> Markup:
        """The button for the palette."""
        return button(
            tr("Preview"), "toggle-preview", tip=_TIP, pressed=self._choices.get("preview", True)
        )

    @on("toggle-preview", quiet=True)
    def _on_toggle(self, command: Command) -> None:
        self._choices.set(preview=not self._choices.get("preview", True))
