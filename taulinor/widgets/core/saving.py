"""The questions around saving: under what name, and whether to replace a file."""

from collections.abc import Callable
from pathlib import Path

from taulinor.draw import controls
from taulinor.draw.controls import button
from taulinor.errors import TaulinorError
from taulinor.storage.catalogue import WouldOverwrite
from taulinor.widgets.core.surface import Command

_CANCEL = button("Cancel", "dismiss")


class Saving:
    """A section for the commands "save" and "ask-save-as". A subclass says what is saved."""

    def __init__(self, tell: Callable[..., None]) -> None:
        self.notify = tell
        self._name_asked: str | None = None

    def _has_file(self) -> bool:
        raise NotImplementedError

    def _suggested_name(self) -> str:
        raise NotImplementedError

    def _write(self, name: str | None, overwrite: bool) -> Path:
        raise NotImplementedError

    def _on_save(self, command: Command) -> None:
        if self._has_file():
            self._save(None)
        else:
            self._on_ask_save_as(command)

    def _on_ask_save_as(self, command: Command) -> None:
        self._ask_name("Save as:", self._suggested_name(), "save-as", "Save")

    def _on_save_as(self, command: Command) -> None:
        self._save(typed_name(command))

    def _on_overwrite(self, command: Command) -> None:
        self._save(self._name_asked, overwrite=True)

    def _ask_name(self, question: str, name: str, command: str, label: str) -> None:
        box = controls.text_box("name", name, command, focus=True)
        self.notify(question, box, button(label, command, style="tl-main"), _CANCEL)

    def _save(self, name: str | None, *, overwrite: bool = False) -> None:
        try:
            path = self._write(name, overwrite)
        except WouldOverwrite as conflict:
            self._name_asked = name
            self.notify(
                f"{conflict} Replace it?",
                button("Replace it", "overwrite"),
                button("Save under another name", "ask-save-as", style="tl-main"),
                _CANCEL,
            )
        else:
            self.notify(f"Saved as {path.name}, in the folder “{path.parent.name}”.")


def typed_name(command: Command) -> str:
    """The name in the box that was asked about."""
    if name := command.values["name"].strip():
        return name
    raise TaulinorError("It needs a name.")
