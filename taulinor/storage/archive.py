"""Game records in the designer's folder. One with unsaved changes is also kept aside at once."""

import uuid
from datetime import datetime
from pathlib import Path

from taulinor.files.shipped import EXAMPLES, find_file, is_shipped, shipped_files, user_path
from taulinor.files.text import PathLike
from taulinor.records.file import SUFFIX, load_record
from taulinor.records.tree import Record
from taulinor.storage.catalogue import file_stem, fingerprint, guard_overwrite
from taulinor.storage.snapshots import discard

_UNSAVED = Path(".taulinor", "unsaved-games")


class Archive:
    """The record in use, and where it is kept."""

    def __init__(self, folder: PathLike) -> None:
        self.folder = user_path(folder).absolute()
        self.path: Path | None = None
        self._seen = ""
        self._spare: Path | None = None

    @property
    def is_saved(self) -> bool:
        """Whether there are no changes to lose."""
        return self._spare is None

    def on_offer(self, *, examples: bool) -> dict[str, str]:
        """A label for each source that `open` takes."""
        unsaved = sorted((self.folder / _UNSAVED).glob(f"*{SUFFIX}"), reverse=True)
        offer = {str(path): f"Unsaved: {path.stem[:-5]}" for path in unsaved if path != self._spare}
        offer |= {str(path): path.name for path in sorted(self.folder.glob(f"games/*{SUFFIX}"))}
        for name in shipped_files(EXAMPLES, SUFFIX) if examples else ():
            offer[name] = "Example " + name.lstrip("0").replace("-", ": ", 1).replace("-", " ")
        return offer

    def open(self, source: Record | PathLike) -> Record:
        """Turn to another record. Unsaved changes to the last one stay on offer."""
        if isinstance(source, Record):
            self.path = self._spare = None
            return source
        path = find_file(source, "game record", EXAMPLES, suffix=SUFFIX).absolute()
        seen, record = fingerprint(path), load_record(path)
        self._spare = path if path.parent == self.folder / _UNSAVED else None
        self.path, self._seen = None if self._spare or is_shipped(path) else path, seen
        return record

    def keep(self, record: Record) -> None:
        """Note a change, so that a closed tab or a dead kernel loses nothing."""
        if not self._spare:
            name = (
                f"{datetime.now():%Y-%m-%d %H.%M} {file_stem(record.title)} {uuid.uuid4().hex[:4]}"
            )
            self._spare = self.folder / _UNSAVED / f"{name}{SUFFIX}"
        record.save(self._spare, overwrite=True)

    def save(self, record: Record, name: str | None, *, overwrite: bool = False) -> Path:
        """Save to the record's file, or under a new name in the folder's `games`."""
        path = self.path
        if name is not None or path is None:
            path = self.folder / "games" / f"{file_stem(name or record.title)}{SUFFIX}"
        exists = guard_overwrite(path, self.path, self._seen, overwrite)
        record.save(path, overwrite=exists)
        self.path, self._seen = path, fingerprint(path)
        if self._spare:
            discard(self._spare)
            self._spare = None
        return path
