"""The one display of how far a task is, or why it is not going on."""

from typing import Any

from markupsafe import Markup

from taulinor.design.tasks import Task
from taulinor.draw.controls import box, button, caveat, element, line, paragraph
from taulinor.language import tr


def progress(task: Task[Any] | None, stop: str | None = "stop") -> Markup:
    """Nothing once it is done. `stop` is the command of its Stop button, if it has one."""
    if not task or task.state == "done":
        return Markup()
    if task.state == "failed":
        return caveat(
            tr("This could not be finished."), button(tr("Try again"), "carry-on", task.id)
        )
    if task.state == "stopped":
        return caveat(
            tr("Stopped, so this is unfinished."), button(tr("Carry on"), "carry-on", task.id)
        )
    bar = paragraph(task.news or f"{task.purpose}…"), element("progress", value=task.share_done)
    return line(box(bar), button(tr("Stop"), stop, task.id) if stop else None, style="tl-activity")
