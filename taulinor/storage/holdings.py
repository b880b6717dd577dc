"""All the work of one kind that a designer has: saved, unsaved or shipped."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Generic

from taulinor.errors import TaulinorError, collected_warnings
from taulinor.files.shipped import files_in
from taulinor.storage.catalogue import shipped_of
from taulinor.storage.drafts import drafts_in
from taulinor.storage.kinds import Kind, Work
from taulinor.storage.snapshots import read_snapshot


@dataclass(frozen=True)
class Holding(Generic[Work]):
    """`path` was read. `file` is the same, or for a draft the file that it is an edit of."""

    work: Work
    path: Path
    file: Path | None


def holdings(kind: Kind[Work], folder: Path) -> list[Holding[Work]]:
    """All that can be read. What is wrong with a file is told when it is opened."""
    found = []
    with collected_warnings():
        for path in (*files_in(folder / kind.saved, kind.suffix), *shipped_of(kind).values()):
            with suppress(TaulinorError):
                found.append(Holding(kind.load(path), path, path))
        for path in drafts_in(kind, folder):
            with suppress(TaulinorError):
                draft = read_snapshot(kind, path, folder)
                found.append(Holding(draft.work, path, folder / draft.file if draft.file else None))
    return found
