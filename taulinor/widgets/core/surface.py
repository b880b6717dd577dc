"""The one custom widget: markup from Python, and the designer's commands back to it."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from taulinor.draw.board import Picture
from taulinor.draw.controls import STYLE_SHEET, Content, html
from taulinor.widgets.core.commands import Command

MAX_UPLOAD_BYTES = 5_000_000  # unless a control takes more; see commands.js

_MAX_PATCHED = 150
_SCRIPTS = ("morph.js", "commands.js", "surface.js")  # anywidget takes one module


class Surface(anywidget.AnyWidget):
    """Shows HTML or SVG. `keys_wanted` has each key's command; `answered` is the latest done."""

    _esm = "\n".join(Path(__file__).with_name(name).read_text("utf-8") for name in _SCRIPTS)
    _css = str(STYLE_SHEET)

    markup = traitlets.Unicode().tag(sync=True)
    patch = traitlets.Dict().tag(sync=True)
    keys_wanted = traitlets.Dict().tag(sync=True)
    answered = traitlets.Unicode().tag(sync=True)

    def __init__(self, dispatch: Callable[[Command], None], *styles: str) -> None:
        super().__init__(_dom_classes=styles)
        self._dispatch, self._picture = dispatch, Picture("", {})
        self.picture: Picture | None = None  # the board on show
        self._upload = bytearray()  # the pieces of a file, for the next command
        self.on_msg(self._receive)

    def show(self, *content: Content) -> None:
        """Show HTML. What has not changed is left alone, so an open menu stays open."""
        self.markup = html(*content)

    def draw(self, picture: Picture) -> None:
        """Show a board, sending only its changed parts where that will do."""
        old, self.picture = self._picture, picture
        # The patch holds every part changed since the markup was sent, so a new view is complete.
        patch = {key: part for key, part in picture.parts.items() if part != old.parts.get(key)}
        same_frame = picture.opening == old.opening and list(picture.parts) == list(old.parts)
        with self.hold_sync():
            if not same_frame or len(patch) > _MAX_PATCHED:
                self._picture, self.markup, patch = picture, picture.svg(), {}
            self.patch = patch

    def listen_for(self, keys: Mapping[str, Command]) -> None:
        """Send these commands for keys pressed anywhere in the widget."""
        self.keys_wanted = {key: [each.name, each.argument] for key, each in keys.items()}

    def offer_download(self, name: str, content: str | bytes) -> None:
        """Have the browser save a file."""
        self.send({"download": name}, [content.encode() if isinstance(content, str) else content])

    def _receive(self, _: object, message: dict[str, Any], buffers: Sequence[Any]) -> None:
        if message.get("wants") == "plotly":
            from plotly.offline import get_plotlyjs  # slow to import

            self.send({"script": "plotly"}, [get_plotlyjs().encode()])
            return
        if "piece" in message:
            self._upload[message["piece"] :] = buffers[0]
            return
        upload, self._upload = bytes(self._upload), bytearray()
        try:
            self._dispatch(Command(message["name"], message["argument"], message["values"], upload))
        finally:
            self.answered = message["id"]
