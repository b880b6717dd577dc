"""What a page had open last, so that a reload can open it again."""

from contextlib import suppress
from pathlib import Path

import tomlkit

from taulinor.errors import TaulinorError
from taulinor.files import toml
from taulinor.files.text import read_text, write_file
from taulinor.storage.catalogue import file_stem

FORMAT = 1


class Bookmark:
    """A file or shipped name, and a draft. It holds no work, so failures pass in silence."""

    def __init__(self, folder: Path, name: str) -> None:
        self._path = folder / ".taulinor" / "bookmarks" / f"{file_stem(name)}.toml"

    def read(self) -> tuple[str, str]:
        """The source and the draft's file name; either may be empty."""
        with suppress(TaulinorError):
            keys = toml.top_level(toml.parse(read_text(self._path))[0], ("source", "draft"), FORMAT)
            return str(keys.get("source", "")), str(keys.get("draft", ""))
        return "", ""

    def write(self, source: str, draft: str) -> None:
        """Point to other work."""
        if self.read() != (source, draft):
            with suppress(TaulinorError):
                content = tomlkit.dumps({"format": FORMAT, "source": source, "draft": draft})
                write_file(self._path, content, overwrite=True)
