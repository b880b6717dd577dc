"""Long work on one thread: the most wanted goes first, and the rest carries on after it."""

import atexit
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import count
from typing import Any, Generic, Literal, NamedTuple, TypeVar
from weakref import WeakValueDictionary

Result = TypeVar("Result")

# Commands and the news from tasks take turns. Designs share documents, so all have one lock.
LOCK = threading.Condition()

_SECONDS_TO_CLOSE = 5.0  # making a PDF cannot be interrupted
_ids = count()
_exited = threading.Event()


class Priority(IntEnum):
    """Which tasks give way to which."""

    FIRST_LOOK = 0
    ASKED = 1
    UNASKED = 2
    PRACTICE = 3


class Listener(NamedTuple):
    """Is told of new results, of progress about ten times a second, and of failures."""

    on_change: Callable[[], None]
    on_progress: Callable[[], None]
    on_error: Callable[[Exception], None]


class _Interrupted(Exception):
    """Unwinds a task that has been stopped, or has to give way."""


def _python_is_exiting() -> bool:
    """Then thread pools refuse work, which is no fault. The public flags are set too late."""
    return _exited.is_set() or bool(getattr(threading, "_SHUTTING_DOWN", False))


@atexit.register
def _silence_tasks() -> None:
    """Wait for any drawing under way, and allow no more. A kernel closes its sockets in an exit
    handler too, which was registered earlier and so runs later."""
    _exited.set()
    if LOCK.acquire(timeout=_SECONDS_TO_CLOSE):
        LOCK.release()


@dataclass(eq=False)
class Task(Generic[Result]):
    """`work` yields ever better results, and after giving way it is called afresh. Only the task
    holds its result, so one that has been replaced can never show.

    `on_end` is called when it is done, or stopped by the designer."""

    purpose: str
    work: Callable[[], Iterable[Result]]
    on_end: Callable[[], None] = lambda: None
    priority: Priority = Priority.ASKED
    result: Result | None = None
    state: Literal["queued", "done", "stopped", "failed"] = "stopped"
    error: Exception | None = None
    news: str = ""
    share_done: float | None = None
    id: str = field(default_factory=lambda: str(next(_ids)))


class TaskQueue:
    """Its `listeners` are called with `LOCK` held. When Python or its kernel ends, all tasks stop
    and nobody is called any more."""

    def __init__(self, *listeners: Listener) -> None:
        self.listeners = list(listeners)
        self._tasks: list[Task[Any]] = []
        self._known: WeakValueDictionary[str, Task[Any]] = WeakValueDictionary()
        self._running: Task[Any] | None = None
        self._working = self._closed = False

    @property
    def first(self) -> Task[Any] | None:
        """The task that has the thread, or is about to."""
        return self._tasks[0] if self._tasks else None

    def add(self, task: Task[Result], *, first: bool = False) -> Task[Result]:
        """Put a task in line, or move it there: after those of its priority, or `first` of them."""
        with LOCK:
            self.drop(task)
            if not self._closed and not _python_is_exiting():
                task.state, task.error, self._known[task.id] = "queued", None, task
                self._tasks.insert(0 if first else len(self._tasks), task)
                self._tasks.sort(key=lambda each: each.priority)
                if not self._working:
                    self._working = True
                    threading.Thread(target=self._work, name="taulinor", daemon=True).start()
            return task

    def drop(self, *tasks: Task[Any] | None) -> None:
        """Stop these tasks, and forget their failures."""
        with LOCK:
            for task in filter(None, tasks):
                task.error = None
                if task in self._tasks:
                    task.state = "stopped"
                    self._tasks.remove(task)

    def clear(self) -> None:
        """Drop every task."""
        self.drop(*self._known.values())

    def stop(self, task_id: str) -> None:
        """Stop a task at the designer's wish, if it is one of this queue's."""
        if (task := self._known.get(task_id)) and task.state == "queued":
            self.drop(task)
            task.on_end()

    def carry_on(self, task_id: str) -> None:
        """Take up a task that was stopped or has failed, if it is one of this queue's."""
        if (task := self._known.get(task_id)) and task.state != "done":
            self.add(task, first=True)

    def wait(self) -> None:
        """Return when nothing is left to do, or raise what made a task fail."""
        with LOCK:
            LOCK.wait_for(lambda: not self._working)
            for task in self._known.values():
                if task.error:
                    raise task.error

    def close(self) -> None:
        """Stop for good."""
        with LOCK:
            self._closed = True
            self.clear()
            LOCK.wait_for(lambda: not self._working, _SECONDS_TO_CLOSE)

    def tell(self, news: str = "", share_done: float | None = None) -> None:
        """For the task under way to call often, as this is also where it stops."""
        with LOCK:
            self._stop_at_exit()
            if not (task := self._running) or task is not self.first:
                raise _Interrupted
            task.news, task.share_done = news, share_done
            for listener in list(self.listeners):
                listener.on_progress()

    def announce(self) -> None:
        """Tell the listeners that there is something new to show."""
        with LOCK:
            # A task that the exit cuts short still hands in what it has, as it unwinds.
            if not _python_is_exiting():
                for listener in list(self.listeners):
                    listener.on_change()

    def _stop_at_exit(self) -> None:
        if _python_is_exiting():
            self.clear()
            raise _Interrupted

    def _work(self) -> None:
        while True:
            with LOCK:
                self._running = task = self.first
                if not task:
                    self._working = False
                    LOCK.notify_all()
                    return
            try:
                self._carry_out(task)
            except _Interrupted:
                pass
            except Exception as error:  # it would otherwise vanish with the thread
                with LOCK:
                    self._fail(task, error)
            finally:
                task.news, task.share_done = "", None

    def _fail(self, task: Task[Any], error: Exception) -> None:
        if _python_is_exiting():
            self.clear()
        elif task.state != "stopped":
            self.drop(task)
            task.state, task.error = "failed", error
            for listener in list(self.listeners):
                listener.on_error(error)
            self.announce()

    def _carry_out(self, task: Task[Any]) -> None:
        self.tell()
        for result in task.work():
            with LOCK:
                self._stop_at_exit()
                task.result = result  # even if it is stopped, which is how a partial one comes
                self.announce()
                if task.state != "queued":
                    return
        with LOCK:
            self._stop_at_exit()
            if task.state == "queued":
                self.drop(task)
                task.state = "done"
                task.on_end()
                self.announce()
