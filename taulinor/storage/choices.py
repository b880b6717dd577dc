"""What the designer has chosen on a page, so that a reload finds it as it was."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from taulinor.errors import TaulinorError
from taulinor.files.text import read_text, write_file

FORMAT = 1

Value = TypeVar("Value", str, bool, int, list[Any], dict[str, Any])


class Choices:
    """Plain values by name. Without a folder they last for this sitting. They hold no work, so a
    file that cannot be read or written passes in silence."""

    def __init__(self, folder: Path | None, name: str) -> None:
        self._path = folder and folder / ".taulinor" / "choices" / f"{name}.json"
        self._values: dict[str, Any] = {}
        with suppress(TaulinorError, ValueError, RecursionError):
            saved = json.loads(read_text(self._path)) if self._path else None
            if isinstance(saved, dict) and saved.pop("format", None) == FORMAT:
                self._values = saved

    def get(self, name: str, default: Value) -> Value:
        """The chosen value, if it is of the default's type."""
        value: Value = self._values.get(name, default)
        return value if type(value) is type(default) else default

    def among(self, name: str, allowed: Iterable[str]) -> str:
        """The chosen one of these, or else the first."""
        allowed = list(allowed)
        return value if (value := self._values.get(name)) in allowed else allowed[0]

    def set(self, **values: object) -> None:
        """Keep these choices, each under its name."""
        if self._values != (new := self._values | values):
            self._values = new
            with suppress(TaulinorError):
                if self._path:
                    write_file(self._path, json.dumps({"format": FORMAT, **new}), overwrite=True)
