"""The line on which a widget gives news, asks questions and reports errors."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from markupsafe import Markup

from taulinor.draw import controls
from taulinor.draw.controls import Content, button
from taulinor.errors import TaulinorError, collected_warnings
from taulinor.language import Words, tr
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.surface import Surface

_log = logging.getLogger("taulinor")


class Notices:
    """One at a time. `error` is the one on show, and `count` says how many there have been."""

    def __init__(self, surface: Surface) -> None:
        self.surface, self.count = surface, 0
        self.error: Exception | None = None

    def notify(self, message: Words, *choices: Content, style: str = "") -> None:
        """Show a message, or a question with its controls."""
        self.count, self.error = self.count + 1, None
        said = controls.words(message, "" if choices else "tl-grow")
        answers = choices or button(tr("OK"), "dismiss")
        self.surface.show(controls.line(said, answers, style=f"tl-notice {style}"))

    def ask_name(self, question: str, name: str, command: str, label: str) -> None:
        """Ask for a name, which `typed_name` then reads from the command."""
        box = controls.text_box("name", name, command, hint=tr("Name"), focus=True)
        self.notify(question, box, button(label, command, style="tl-main"), cancel_button())

    def download(self, name: str, content: str | bytes, advice: str = "") -> None:
        """Have the browser save a file."""
        self.surface.offer_download(name, content)
        self.notify(
            tr(
                "Your browser is saving {name} among its downloads. {advice}",
                name=name,
                advice=advice,
            )
        )

    def report(self, error: Exception) -> None:
        """Show an error and log it. Tests and notebooks fail on one that they did not expect."""
        expected = isinstance(error, TaulinorError)
        _log.log(logging.INFO if expected else logging.ERROR, "%s", error, exc_info=error)
        fault = tr(
            "Something went wrong inside the suite, and your work is untouched: {error}",
            error=repr(error),
        )
        self.notify(str(error) if expected else fault, style="tl-error")
        self.error = error

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Show errors and warnings, which from a callback would never reach the page."""
        try:
            with self.showing_warnings():
                yield
        except Exception as error:
            self.report(error)

    @contextmanager
    def showing_warnings(self) -> Iterator[None]:
        """For a call from Python, whose errors go to its caller."""
        with collected_warnings() as warnings:
            yield
        if warnings:
            self.notify(" ".join(warnings), style="tl-warning")

    @on("dismiss")
    def clear(self, command: Command | None = None) -> None:
        """Show nothing."""
        self.error = None
        self.surface.show()


def cancel_button() -> Markup:
    """The answer that puts a notice away."""
    return button(tr("Cancel"), "dismiss")


def typed_name(command: Command) -> str:
    """The name in the box that was asked about."""
    if name := command.values["name"].strip():
        return name
    raise TaulinorError(tr("It needs a name."))
