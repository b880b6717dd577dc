"""The board being edited: its history, its file, and the draft that guards unsaved work."""

import os
import uuid
from collections import deque
from pathlib import Path

from taulinor.board.model import Board, load_board
from taulinor.design.keepsakes import DRAFTS, VERSIONS, Keepsake, discard, keepsakes_in, now
from taulinor.design.shelf import file_stem, fingerprint, guard_overwrite
from taulinor.errors import TaulinorError, quoted
from taulinor.files.shipped import BOARDS, find_file, is_shipped
from taulinor.files.text import PathLike

MAX_UNDO = 200


class Desk:
    """One board at a time. Whatever is left unsaved stays in the folder as a draft."""

    def __init__(self, folder: Path, source: Board | PathLike = "standard") -> None:
        self.folder = folder.absolute()
        self.open(source)

    def open(self, source: Board | PathLike) -> None:
        """Start on a shipped board, a file, or a board that has no file yet."""
        if isinstance(source, Board):
            self._start(source, None, "", source)
            return
        path = find_file(source, "board", BOARDS).absolute()
        seen = fingerprint(path)  # before reading: a change in between must count as unseen
        board = load_board(path)
        self._start(board, None if is_shipped(path) else path, seen, board)

    def open_unsaved(self, board: Board) -> None:
        """Start on a board that exists nowhere else: a copy, an upload or a new one."""
        self._start(board, None, "", None)
        self._keep_draft()

    def resume(self, draft: Keepsake) -> None:
        """Take up unsaved work again."""
        path = self.folder / draft.file if draft.file else None
        self._start(draft.board, path, draft.fingerprint, None)
        self._keep_draft()  # under a new name, in case the draft's own editor is still open
        discard(draft.path)

    def _start(self, board: Board, path: Path | None, seen: str, saved: Board | None) -> None:
        self.board = self._settled = board
        self.path = path
        self._seen, self._saved = seen, saved
        self._past: deque[Board] = deque(maxlen=MAX_UNDO)
        self._future: list[Board] = []
        self._draft = self.folder / DRAFTS / f"{uuid.uuid4().hex}.toml"

    @property
    def is_saved(self) -> bool:
        """Whether closing now would lose nothing."""
        return self.board == self._saved

    @property
    def can_undo(self) -> bool:
        """Whether there is a step to take back."""
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        """Whether a step has been taken back."""
        return bool(self._future)

    def settle(self) -> None:
        """End a stroke: all changes to `board` since the last one become one step to undo."""
        if self.board != self._settled:
            self._past.append(self._settled)
            self._future.clear()
            self._settled = self.board
            self._keep_draft()

    def change(self, board: Board) -> None:
        """Replace the board in one step."""
        self.board = board
        self.settle()

    def undo(self) -> None:
        """Take back the last step."""
        self.settle()
        if self._past:
            self._future.append(self.board)
            self.board = self._settled = self._past.pop()
            self._keep_draft()

    def redo(self) -> None:
        """Repeat the step last taken back."""
        self.settle()
        if self._future:
            self._past.append(self.board)
            self.board = self._settled = self._future.pop()
            self._keep_draft()

    def save(self, name: str | None = None, *, overwrite: bool = False) -> Path:
        """Save to the board's file, or under a new name in the folder's `boards`."""
        board, path = self.board, self.path
        if name is not None or path is None:
            board = board.renamed(board.name if name is None else name)
            path = self.folder / "boards" / f"{file_stem(board.name)}.toml"
        board.save(path, overwrite=guard_overwrite(path, self.path, self._seen, overwrite))
        self.path, self._seen, self._saved = path, fingerprint(path), board
        self.change(board)
        self._keep_draft()
        return path

    def other_drafts(self) -> list[Keepsake]:
        """Unsaved work from other editors and earlier days, newest first."""
        return [d for d in keepsakes_in(self.folder / DRAFTS)[0] if d.path != self._draft]

    def versions(self) -> tuple[list[Keepsake], list[str]]:
        """The folder's named versions, newest first, and messages about any that are damaged."""
        return keepsakes_in(self.folder / VERSIONS)

    def keep_version(self, name: str, note: str = "") -> Keepsake:
        """Keep the board as it is now under a name."""
        if not name.strip():
            raise TaulinorError("Give the version a name.")
        path = self.folder / VERSIONS / f"{file_stem(self.board.name)}--{file_stem(name)}.toml"
        if path.exists():
            raise TaulinorError(f"This board already has a version {quoted(name)}.")
        version = Keepsake(path, self.board, now(), name, note)
        version.save()
        return version

    def _keep_draft(self) -> None:
        if self.is_saved:
            discard(self._draft)
            return
        file = ""
        if self.path:  # relative, so that the folder can be moved
            inside = self.path.is_relative_to(self.folder)
            file = self.path.relative_to(self.folder).as_posix() if inside else os.fspath(self.path)
        draft = Keepsake(self._draft, self.board, now(), file=file, fingerprint=self._seen)
        try:
            draft.save(overwrite=True)
        except TaulinorError as error:
            raise TaulinorError(
                "Your change is made, but no safety copy could be kept, so download the board. "
                f"{error}"
            ) from None
