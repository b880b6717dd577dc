"""What every widget shares: commands are routed by name, and no error goes unseen."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import ipywidgets

from taulinor.draw import controls
from taulinor.errors import TaulinorError
from taulinor.widgets.core.surface import Command, Surface


class Widget(ipywidgets.VBox):  # type: ignore[misc]
    """The command "save-as" calls `_on_save_as` of the widget or of one of its `_sections`.
    Then `_refresh` shows the new state."""

    def __init__(self) -> None:
        super().__init__()
        self.add_class("tl-widget")
        self._lock = threading.RLock()  # commands and background news take turns
        self._sections: list[object] = []
        self._notice = self._surface()

    def _surface(self, style: str = "") -> Surface:
        return Surface(self.dispatch, style)

    def dispatch(self, command: Command) -> None:
        with self._lock:
            with self._reporting():
                self._route(command)
            with self._reporting():
                self._refresh()

    def _route(self, command: Command) -> None:
        method = "_on_" + command.name.replace("-", "_")
        for owner in (self, *self._sections):
            if handler := getattr(owner, method, None):
                handler(command)
                return

    def _refresh(self) -> None:
        raise NotImplementedError

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        # An exception in a callback never reaches the page by itself.
        try:
            yield
        except Exception as error:
            self._report(error)

    def _report(self, error: Exception) -> None:
        message = str(error)
        if not isinstance(error, TaulinorError):
            logging.getLogger("taulinor").error("A widget failed", exc_info=error)
            message = (
                f"Something went wrong inside the suite, and your work is untouched: {error!r}"
            )
        self.notify(message, error=True)

    def notify(self, message: str, *choices: str, error: bool = False) -> None:
        """Show a message or a question, with its controls, until it is dealt with."""
        self._notice.markup = controls.line(
            controls.words(message, "" if choices else "tl-grow"),
            *(choices or [controls.button("OK", "dismiss")]),
            style="tl-notice tl-error" if error else "tl-notice",
        )

    def _on_dismiss(self, command: Command | None = None) -> None:
        self._notice.markup = ""


def row(*children: ipywidgets.Widget) -> ipywidgets.HBox:
    """Surfaces side by side."""
    return ipywidgets.HBox(children).add_class("tl-row")
