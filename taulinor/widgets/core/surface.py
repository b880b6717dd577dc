"""The one custom widget: markup from Python, and the designer's commands back to it."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import anywidget
import traitlets

from taulinor.draw.board import Picture
from taulinor.draw.controls import STYLE_SHEET

_MAX_PATCHED = 150


class Command(NamedTuple):
    """Something done on a surface: a control's `data-do` and `data-arg`, the values of the
    surface's named inputs, and the bytes of an uploaded file."""

    name: str
    argument: str = ""
    values: Mapping[str, str] = {}
    upload: bytes = b""


class Surface(anywidget.AnyWidget):
    """Shows HTML or SVG; see surface.js."""

    _esm = Path(__file__).with_name("surface.js").read_text(encoding="utf-8")
    _css = STYLE_SHEET

    markup = traitlets.Unicode().tag(sync=True)
    patch = traitlets.Dict().tag(sync=True)
    keys_wanted: traitlets.List[str] = traitlets.List().tag(sync=True)

    def __init__(self, dispatch: Callable[[Command], None], style: str = "") -> None:
        super().__init__()
        self.dispatch = dispatch
        self._frame: tuple[str, list[str]] = ("", [])
        self._parts: dict[str, str] = {}
        self.on_msg(self._receive)
        if style:
            self.add_class(style)

    def _receive(self, _: object, message: dict[str, Any], buffers: Sequence[Any]) -> None:
        upload = bytes(buffers[0]) if buffers else b""
        self.dispatch(Command(message["command"], message["argument"], message["values"], upload))

    def draw(self, picture: Picture) -> None:
        """Show a board."""
        self._show((picture.opening, list(picture.parts)), picture.parts, picture.svg)

    def show(self, frame: str, **parts: str) -> None:
        """Show HTML in which each `{name}` is a part. One that has not changed is left alone, so
        news from the background does not close a menu that the designer has open."""
        slots = {name: f'<div data-part="{name}">{part}</div>' for name, part in parts.items()}
        self._show((frame, list(parts)), parts, lambda: frame.format_map(slots))

    def _show(
        self, frame: tuple[str, list[str]], parts: dict[str, str], whole: Callable[[], str]
    ) -> None:
        # The patch holds every part changed since the markup was sent, so a new view is complete.
        patch = {k: v for k, v in parts.items() if k in self.patch or v != self._parts.get(k)}
        if frame == self._frame and len(patch) <= _MAX_PATCHED:
            self.patch = patch
            return
        self._frame, self._parts = frame, parts
        markup = whole()
        with self.hold_sync():
            # Unchanged markup would not be redrawn, and would keep the old patch's parts.
            self.markup, self.patch = markup + " " * (markup == self.markup), {}

    def offer_download(self, name: str, content: str | bytes, media_type: str) -> None:
        """Have the browser save a file."""
        data = content.encode() if isinstance(content, str) else content
        self.send({"name": name, "type": media_type}, [data])
