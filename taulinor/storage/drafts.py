"""Safety copies of unsaved work. A page holds a lock on its own, which ends when the page does."""

import os
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from taulinor.errors import TaulinorError
from taulinor.files.shipped import files_in
from taulinor.files.text import cause, remove_file
from taulinor.language import tr
from taulinor.storage.kinds import Kind

MAX_DISCARDED = 20

_DISCARDED = "discarded"


class Claim:
    """Sole use of a draft's file. Raises `Timeout` if another page has it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = FileLock(path.with_suffix(".lock"), thread_local=False)
        try:
            self._lock.acquire(timeout=0)
        except Timeout:
            raise
        except (OSError, NotImplementedError):
            pass  # some shared drives have no locks, and the copy matters more

    def release(self) -> None:
        """Leave the draft to whoever wants it."""
        self._lock.release()
        with suppress(OSError):
            Path(self._lock.lock_file).unlink()


def new_claim(kind: Kind[Any], folder: Path) -> Claim:
    """A claim on a draft that is yet to be written."""
    return Claim(folder / kind.drafts / f"{uuid.uuid4().hex}.toml")


def is_in_use(path: Path) -> bool:
    """Whether an open page is keeping its work in this draft."""
    try:
        Claim(path).release()
    except Timeout:
        return True
    return False


def drafts_in(kind: Kind[Any], folder: Path, *, discarded: bool = False) -> list[Path]:
    """Newest first."""
    place = folder / kind.drafts / _DISCARDED if discarded else folder / kind.drafts
    times = {}
    for path in {*files_in(place, ".toml"), *files_in(place, kind.suffix)}:
        with suppress(OSError):  # its page may have just saved, and removed it
            times[path] = path.stat().st_mtime_ns
    return sorted(times, key=times.__getitem__, reverse=True)


def discard(kind: Kind[Any], folder: Path, path: Path) -> Path:
    """Put a draft among the latest discarded ones, and return its new place."""
    if is_in_use(path):
        raise TaulinorError(tr("That work is open on another page. Close that page first."))
    for old in drafts_in(kind, folder, discarded=True)[MAX_DISCARDED - 1 :]:
        remove_file(old)
    return _moved(path, folder / kind.drafts / _DISCARDED)


def restore(kind: Kind[Any], folder: Path, path: Path) -> Path:
    """Put a discarded draft back among the others."""
    return _moved(path, folder / kind.drafts)


def _moved(path: Path, folder: Path) -> Path:
    try:
        folder.mkdir(exist_ok=True)
        os.utime(path)
        return path.replace(folder / path.name)
    except FileNotFoundError:
        raise TaulinorError(tr("That unsaved work is no longer there.")) from None
    except OSError as error:
        raise TaulinorError(
            tr("{path}: could not be moved ({cause}).", path=path, cause=cause(error))
        ) from None
