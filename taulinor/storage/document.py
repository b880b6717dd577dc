"""The work being edited: its history, its file, and the draft that guards unsaved work."""

import os
import uuid
from collections import deque
from pathlib import Path
from typing import Generic

from taulinor.board.model import Board
from taulinor.errors import TaulinorError, quoted
from taulinor.files.shipped import find_file, is_shipped
from taulinor.files.text import PathLike
from taulinor.rules.model import RuleSet
from taulinor.storage.catalogue import file_stem, fingerprint, guard_overwrite
from taulinor.storage.kinds import BOARD, Kind, Work
from taulinor.storage.snapshots import VERSIONS, Keepsake, Kept, discard, keepsakes_in, now

MAX_UNDO = 200


class WorkDesk(Generic[Work]):
    """One piece of work at a time. Whatever is left unsaved stays in the folder as a draft."""

    def __init__(self, kind: Kind[Work], folder: Path, source: Work | PathLike) -> None:
        self.kind: Kind[Work] = kind
        self.folder = folder.absolute()
        self.open(source)

    def open(self, source: Work | PathLike) -> None:
        """Start on a shipped or saved file, or on work that has no file yet."""
        if isinstance(source, Board | RuleSet):
            self._start(source, None, "", source)
            return
        path = find_file(source, self.kind.noun, self.kind.shipped).absolute()
        seen = fingerprint(path)  # before reading: a change in between must count as unseen
        work = self.kind.load(path)
        self._start(work, None if is_shipped(path) else path, seen, work)

    def open_unsaved(self, work: Work) -> None:
        """Start on work that exists nowhere else: a copy, an upload or a new one."""
        self._start(work, None, "", None)
        self._keep_draft()

    def resume(self, draft: Kept[Work]) -> None:
        """Take up unsaved work again."""
        path = self.folder / draft.file if draft.file else None
        self._start(draft.work, path, draft.fingerprint, None)
        self._keep_draft()  # under a new name, in case the draft's own editor is still open
        discard(draft.path)

    def _start(self, work: Work, path: Path | None, seen: str, saved: Work | None) -> None:
        self.work: Work = work
        self._settled: Work = work
        self.path = path
        self._seen = seen
        self._saved: Work | None = saved
        self._past: deque[Work] = deque(maxlen=MAX_UNDO)
        self._future: list[Work] = []
        self._draft = self.folder / self.kind.drafts / f"{uuid.uuid4().hex}.toml"

    @property
    def is_saved(self) -> bool:
        """Whether closing now would lose nothing."""
        return self.work == self._saved

    @property
    def can_undo(self) -> bool:
        """Whether there is a step to take back."""
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        """Whether a step has been taken back."""
        return bool(self._future)

    def settle(self) -> None:
        """End a stroke: all changes to `work` since the last one become one step to undo."""
        if self.work != self._settled:
            self._past.append(self._settled)
            self._future.clear()
            self._settled = self.work
            self._keep_draft()

    def change(self, work: Work) -> None:
        """Replace the work in one step."""
        self.work = work
        self.settle()

    def undo(self) -> None:
        """Take back the last step."""
        self.settle()
        if self._past:
            self._future.append(self.work)
            self.work = self._settled = self._past.pop()
            self._keep_draft()

    def redo(self) -> None:
        """Repeat the step last taken back."""
        self.settle()
        if self._future:
            self._past.append(self.work)
            self.work = self._settled = self._future.pop()
            self._keep_draft()

    def save(self, name: str | None = None, *, overwrite: bool = False) -> Path:
        """Save to the work's file, or under a new name in the folder."""
        work, path = self.work, self.path
        if name is not None or path is None:
            work = work.renamed(work.name if name is None else name)
            path = self.folder / self.kind.saved / f"{file_stem(work.name)}.toml"
        work.save(path, overwrite=guard_overwrite(path, self.path, self._seen, overwrite))
        self.path, self._seen, self._saved = path, fingerprint(path), work
        self.change(work)
        self._keep_draft()
        return path

    def other_drafts(self) -> list[Kept[Work]]:
        """Unsaved work from other editors and earlier days, newest first."""
        drafts, _ = keepsakes_in(self.folder / self.kind.drafts, self.kind)
        return [draft for draft in drafts if draft.path != self._draft]

    def _keep_draft(self) -> None:
        if self.is_saved:
            discard(self._draft)
            return
        file = ""
        if self.path:  # relative, so that the folder can be moved
            inside = self.path.is_relative_to(self.folder)
            file = self.path.relative_to(self.folder).as_posix() if inside else os.fspath(self.path)
        draft = Kept(self._draft, self.work, now(), file=file, fingerprint=self._seen)
        try:
            draft.save(overwrite=True)
        except TaulinorError as error:
            raise TaulinorError(
                "Your change is made, but no safety copy could be kept, so download the "
                f"{self.kind.noun}. {error}"
            ) from None


class Desk(WorkDesk[Board]):
    """The desk for boards, which also keeps named versions."""

    def __init__(self, folder: Path, source: Board | PathLike = "standard") -> None:
        super().__init__(BOARD, folder, source)

    @property
    def board(self) -> Board:
        """The board as it is now. Assigning to it is part of a stroke; see `settle`."""
        return self.work

    @board.setter
    def board(self, board: Board) -> None:
        self.work = board

    def versions(self) -> tuple[list[Keepsake], list[str]]:
        """The folder's named versions, newest first, and messages about any that are damaged."""
        return keepsakes_in(self.folder / VERSIONS, BOARD)

    def keep_version(self, name: str, note: str = "") -> Keepsake:
        """Keep the board as it is now under a name."""
        if not name.strip():
            raise TaulinorError("Give the version a name.")
        path = self.folder / VERSIONS / f"{file_stem(self.board.name)}--{file_stem(name)}.toml"
        if path.exists():
            raise TaulinorError(f"This board already has a version {quoted(name)}.")
        version = Kept(path, self.board, now(), name, note)
        version.save()
        return version
