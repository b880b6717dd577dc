"""The board, rule set, game or study in hand: its history, its file and its safety copy."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, Generic, NamedTuple, cast
from weakref import WeakValueDictionary

from filelock import Timeout

from taulinor.board.model import Board
from taulinor.errors import TaulinorError, collected_warnings
from taulinor.files.shipped import find_file, is_shipped
from taulinor.files.text import PathLike, remove_file
from taulinor.language import tr
from taulinor.records.tree import Record
from taulinor.storage.bookmark import Bookmark
from taulinor.storage.catalogue import file_stem, fingerprint, numbered_paths, shipped_of
from taulinor.storage.drafts import Claim, new_claim
from taulinor.storage.identity import is_shared, pass_on
from taulinor.storage.kinds import BOARD, RULES, STUDY, Kind, Work
from taulinor.storage.snapshots import Snapshot, read_snapshot

_OWNERS: "WeakValueDictionary[Path, Document[Any]]" = WeakValueDictionary()


class WouldOverwrite(TaulinorError):
    """Saving would replace a file, and the designer has not agreed."""


class _Step(NamedTuple):
    """A state to go back to. A record changes in place, so its text stands for it."""

    content: Any
    name: str


class Document(Generic[Work]):
    """One piece of work at a time. Every unsaved change is at once in a draft, which stays in the
    folder when other work is opened or the program ends. It starts empty. `state` differs after
    every change, and `openings` whenever other work comes in. `shipped` names the product's own
    file that the work was opened from, if any. A board keeps its identity through every step."""

    current: Work | None
    path: Path | None
    state: _Step | None
    _unchanged: _Step | None
    _borrowed: tuple[Path, str] | None  # another page's draft, and its fingerprint when read

    def __init__(self, kind: Kind[Work], folder: Path) -> None:
        self.kind, self.folder = kind, folder.absolute()
        self.bookmark: Bookmark | None = None
        self.openings = 0
        self.before_leaving: Callable[[], None] = lambda: None
        self._claim: Claim | None = None
        self._is_untouched = False
        self._begin(None)

    @property
    def work(self) -> Work:
        """The work as it is now."""
        if self.current is None:
            raise TaulinorError(tr("There is no {noun} yet.", noun=self.kind.noun))
        return self.current

    @property
    def name(self) -> str:
        """What the work is called."""
        return self.kind.name_of(self.work)

    @property
    def has_changes(self) -> bool:
        """Whether there is anything that only the draft holds."""
        return self.state != self._unchanged

    @property
    def draft(self) -> Path | None:
        """The safety copy that has this work."""
        return self._claim.path if self._claim else self._borrowed and self._borrowed[0]

    def open(self, source: Work | PathLike) -> None:
        """Turn to a shipped or saved file, or to work that is easily had again."""
        kind = self.kind
        if isinstance(source, kind.type):
            self._begin(source)
        else:
            given: Any = source
            path = find_file(given, kind.noun, kind.shipped, suffix=kind.suffix).absolute()
            seen = fingerprint(path)  # before reading: a change in between must count as unseen
            self._begin(kind.load(path))
            self.path, self._seen = None if is_shipped(path) else path, seen
            self.shipped = "" if self.path else path.stem
        self._keep()

    def assign(self, source: Work | PathLike) -> None:
        """A board or a rule set is the next step. Anything else is opened."""
        if self.kind in (BOARD, RULES) and isinstance(source, self.kind.type):
            self.change(source)
        else:
            self.open(source)

    def open_unsaved(self, work: Work) -> None:
        """Turn to work that would be a loss even if it stayed untouched."""
        self._begin(work)
        self._unchanged = None
        self._keep()

    def open_new(self, work: Work) -> None:
        """Turn to work that has just been made. It outlasts a reload, but leaves no draft behind
        if other work is opened before anything is done with it."""
        self.open_unsaved(work)
        self._is_untouched = True

    def set_apart(self: "Document[Board]") -> Board:
        """The board, about to get a version or a picture. If another has its identity, as a copy
        of its file does, it takes a new one, and with it copies of all that they shared."""
        board, self._is_untouched = self.work, False
        if is_shared(board, self.folder, self.path, self.draft):
            heir = board.with_new_identity()
            pass_on(self.folder, board, heir)
            if self.path and fingerprint(self.path) == self._seen:
                with collected_warnings():  # they were given when it was opened
                    saved = self.kind.load(self.path)
                saved.with_identity(heir.identity).save(self.path, overwrite=True)
                self._seen = fingerprint(self.path)
            else:
                self._unchanged = None  # only a draft can remember it
            self.current = heir
            self._keep()
        return self.work

    def resume(self, path: Path) -> None:
        """Take up a draft. If another page has it open, that page keeps it and this is a copy."""
        self._is_untouched &= path != self.draft
        seen, draft = fingerprint(path), read_snapshot(self.kind, path, self.folder)
        self._begin(draft.work)
        self.path, self._seen = self.folder / draft.file if draft.file else None, draft.fingerprint
        self._unchanged, self._borrowed = None, (path, seen)
        self._take_over()
        self._set_bookmark()

    def reopen(self) -> None:
        """Turn to what was open last in a document that began as this one has, if that is still
        there, and move its bookmark from now on."""
        start = "" if self.current is None else f" {self.name}"
        bookmark = Bookmark(self.folder, self.kind.key + start)
        source, draft = bookmark.read()
        with suppress(TaulinorError):  # a damaged draft is reported in the list of drafts
            if draft and (path := self.folder / self.kind.drafts / draft).exists():
                if owner := _OWNERS.get(path):  # its cell has been run again
                    owner.close()
                self.resume(path)
            elif source:
                self.open(shipped_of(self.kind).get(source) or self.folder / source)
        self.bookmark = bookmark

    def clear(self) -> None:
        """Close the work, and leave the document empty."""
        self._begin(None)

    def close(self) -> None:
        """Leave the draft to other pages. A later change starts another."""
        self.before_leaving()
        self._release()

    def change(self, work: Work, *, amend: bool = False) -> None:
        """Make `work` the next step, or with `amend` part of the last one."""
        work = self._carried_on(work)
        self.current, step = work, self._step(work)
        if step != self.state:
            if self.state and not amend:
                self.past.append(self.state)
            self.future.clear()
            self.state = step
            self._keep()

    def undo(self) -> None:
        """Take back the last step."""
        self._move(self.past, self.future)

    def redo(self) -> None:
        """Repeat the step last taken back."""
        self._move(self.future, self.past)

    def save(self, name: str | None = None, *, overwrite: bool = False) -> Path:
        """Save to the work's own file, or under a new name. No other file is replaced, nor its own
        if that has changed on disk, without `overwrite`. The name changes only if it is saved."""
        kind, old_name = self.kind, self.name
        path = self.path if name is None and self.path else self._path_for(name or old_name)
        on_disk, is_own = fingerprint(path), name is None and path == self.path
        if on_disk and not overwrite and not is_own:
            raise WouldOverwrite(tr("{path} exists.", path=path.name))
        if on_disk and not overwrite and on_disk != self._seen:
            raise WouldOverwrite(
                tr("{path} has changed on disk since you opened it.", path=path.name)
            )
        work = same = self._carried_on(kind.renamed(self.work, name or old_name))
        if isinstance(same, Board) and is_shared(same, self.folder, path, self.draft):
            work = cast(Work, same.with_new_identity())  # the board that it came from remains
        try:
            work.save(path, overwrite=bool(on_disk))
        except TaulinorError:
            kind.renamed(work, old_name)  # a record is renamed in place
            raise
        self.current, self.path, self._seen = work, path, fingerprint(path)
        self.state = self._unchanged = self._step(work)
        for steps in (self.past, self.future):  # so that undoing does not take the name back
            for place, step in enumerate(list(steps)):
                if step.name == old_name:
                    steps[place] = step._replace(name=self.name)
        self._keep()
        if isinstance(same, Board) and isinstance(work, Board) and work is not same:
            pass_on(self.folder, same, work)
        return path

    def free_name(self, name: str) -> str:
        """The name, with a number if a saved file has it already."""
        names = (f"{name} {number}" if number > 1 else name for number in count(1))
        return next(each for each in names if not self._path_for(each).exists())

    def _path_for(self, name: str) -> Path:
        """The name's file: the first that is free or holds no work of another name."""

        def is_taken(path: Path) -> bool:
            with suppress(TaulinorError):
                if self.kind is not STUDY and path.exists():
                    return self.kind.name_of(self.kind.load(path)).casefold() != name.casefold()
            return False

        paths = numbered_paths(self.folder / self.kind.saved, file_stem(name), self.kind.suffix)
        return next(path for path in paths if not is_taken(path))

    def _begin(self, work: Work | None) -> None:
        unwanted = self._claim.path if self._claim and self._is_untouched else None
        self.close()
        if unwanted:
            remove_file(unwanted)
        self.current, self.openings = work, self.openings + 1
        self.path = None
        self.past: deque[_Step] = deque(maxlen=self.kind.max_undo)
        self.future: deque[_Step] = deque()
        self._seen = self.shipped = ""
        self.state = self._unchanged = None if work is None else self._step(work)
        self._borrowed, self._is_untouched = None, False

    def _carried_on(self, work: Work) -> Work:
        """The work as the next state of what is in hand."""
        if isinstance(work, Board) and isinstance(self.current, Board):
            return cast(Work, work.with_identity(self.current.identity))
        return work

    def _step(self, work: Work) -> _Step:
        return _Step(work.to_text() if isinstance(work, Record) else work, self.kind.name_of(work))

    def _move(self, source: deque[_Step], target: deque[_Step]) -> None:
        if source and self.state:
            work, name = source.pop()
            if isinstance(work, str):
                work = self.kind.from_text(work, self.folder)
            target.append(self.state)
            self.current = self._carried_on(self.kind.renamed(work, name))
            self.state = self._step(self.current)
            self._keep()

    def _release(self) -> None:
        if self._claim:
            _OWNERS.pop(self._claim.path, None)
            self._claim.release()
            self._claim = None

    def _take_over(self) -> None:
        """Make a borrowed draft our own once its page has gone, if it is still as we read it."""
        if self._borrowed and fingerprint(self._borrowed[0]) == self._borrowed[1]:
            with suppress(Timeout):
                self._claim = Claim(self._borrowed[0])
                self._borrowed, _OWNERS[self._claim.path] = None, self

    def _keep(self) -> None:
        self._take_over()
        self._borrowed, outdated, self._is_untouched = None, None, False
        if self._claim and (not self.has_changes or self._claim.path.suffix != ".toml"):
            outdated = self._claim.path
            self._release()
        try:
            if self.has_changes:
                self._claim = self._claim or new_claim(self.kind, self.folder)
                _OWNERS[self._claim.path] = self
                origin: dict[str, Any] = {"file": self._file, "fingerprint": self._seen}
                Snapshot(self.kind, self._claim.path, self.work, **origin).save(
                    self.folder, overwrite=True
                )
        except TaulinorError as error:
            raise TaulinorError(
                tr(
                    "Your change is made, but no safety copy could be kept, so save it soon. "
                    "{error}",
                    error=error,
                )
            ) from None
        if outdated:
            remove_file(outdated)
        self._set_bookmark()

    @property
    def _file(self) -> str:
        """Relative where it can be, so that the folder can be moved."""
        if self.path and self.path.is_relative_to(self.folder):
            return self.path.relative_to(self.folder).as_posix()
        return str(self.path or "")

    def _set_bookmark(self) -> None:
        if self.bookmark:
            self.bookmark.write(self._file or self.shipped, self.draft.name if self.draft else "")
