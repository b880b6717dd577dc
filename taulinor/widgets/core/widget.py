"""What every widget shares: traits, registered commands, a task queue, and notices."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import ipywidgets
import traitlets
from IPython.display import display

from taulinor.design.tasks import LOCK, Listener, TaskQueue
from taulinor.draw.controls import Content, button
from taulinor.files.shipped import user_path
from taulinor.files.text import PathLike
from taulinor.widgets.core.commands import Command, handlers_of, on
from taulinor.widgets.core.notices import Notices
from taulinor.widgets.core.still import Still
from taulinor.widgets.core.surface import Surface

Value = TypeVar("Value")
Guest = TypeVar("Guest", bound="Widget")


class WorkTrait(traitlets.TraitType[Value, Any]):
    """A widget's board, rules, study or record. It takes a name or a path too."""

    def get(self, obj: Any, cls: Any = None) -> Any:
        with LOCK:
            return obj._sources[self.name].current

    def set(self, obj: Any, value: Any) -> None:
        with obj._changing(), obj._notices.showing_warnings():
            obj._sources[self.name].assign(value)


class Widget(ipywidgets.VBox):  # type: ignore[misc]
    """A command goes to the method that is registered for it. Then `_draw` shows the new state.
    Its own `_tasks` are those that are about no design, such as reviewing a game."""

    _host: Callable[[str], Any] | None = None  # the app's way to another of its tabs

    def __init__(self, folder: PathLike) -> None:
        self._sources: dict[str, Any] = {}  # for each trait, a Document or the like
        super().__init__(_dom_classes=["tl-widget"])
        self._folder = user_path(folder).absolute()
        self._notices = Notices(self._surface())
        self._tasks = TaskQueue(Listener(self._refresh, self._on_progress, self._notices.report))
        self._handlers = handlers_of(self, self._notices)
        self._announced: dict[str, tuple[Any, Any]] = {}
        self._guest: Widget | None = None
        self._guests: dict[type[Widget], Any] = {}
        self._way_back, self._own_parts = self._surface(), tuple[ipywidgets.Widget, ...]()
        self._still = Still()
        self._hidden = True  # until it is laid out

    def dispatch(self, command: Command) -> None:
        """Do what a control asks. An error is shown on the page, unless the command is unknown."""
        if command.name not in self._handlers:
            unknown = LookupError(f"{type(self).__name__} has no command {command.name!r}.")
            self._notices.report(unknown)
            raise unknown
        run, quiet = self._handlers[command.name]
        with self._changing(quiet=quiet), self._notices.reporting():
            run(command)

    def close(self) -> None:
        """Stop all work, and remove the widget and its parts from the page."""
        with LOCK:
            if self.comm:
                self._hidden = True
                for source in self._sources.values():
                    with self._notices.reporting():
                        source.close()
                self._tasks.close()
                parts = *self.children, *self._own_parts, *self._guests.values(), self._way_back
                for part in (*parts, self.layout):
                    _close(part)
                super().close()

    def __del__(self) -> None:
        """An open widget is never collected, and at exit there is nothing to wait for."""

    def _ipython_display_(self) -> None:
        display(self._repr_mimebundle_() | {"text/plain": ""}, raw=True)
        with LOCK:
            self._still.add(self._still_content())

    def _is_busy(self) -> bool:
        """Whether a new still picture would only slow the designer down."""
        return False

    def _still_content(self) -> Content:
        """What a reader without a kernel sees: at least the board."""
        picture = getattr(self, "_picture", None)
        return picture.picture.thumbnail() if picture and picture.picture else None

    def _draw(self) -> None:
        raise NotImplementedError

    def _draw_progress(self) -> None:
        """Show how far the tasks are. This comes ten times a second."""

    def _surface(self, *styles: str) -> Surface:
        return Surface(self.dispatch, *styles)

    def _register(self, *owners: object) -> None:
        self._handlers |= handlers_of(*owners)

    def _lay_out(self, *children: ipywidgets.Widget) -> None:
        """The last step in making a widget."""
        self._own_parts = self.children = children
        self._announced = {key: (s.state, s.current) for key, s in self._sources.items()}
        self._reveal()

    @contextmanager
    def _changing(self, *, quiet: bool = False) -> Iterator[None]:
        """Around any change from outside. A notice from before it may no longer be true."""
        with LOCK:
            notices, states = self._notices.count, [s.state for s in self._sources.values()]
            try:
                yield
            finally:
                outlasts = quiet and states == [s.state for s in self._sources.values()]
                if notices == self._notices.count and not outlasts:
                    self._notices.clear()
                self._after_change()

    def _after_change(self) -> None:
        self._refresh()

    def _queues(self) -> list[TaskQueue]:
        return [self._tasks]

    def _refresh(self) -> None:
        with LOCK:
            if not self._hidden and not self._guest:
                with self._notices.reporting():
                    self._draw()
                    if self._still.is_wanted and not self._is_busy():
                        self._still.update(self._still_content())
            for key, (state, old) in list(self._announced.items()):
                if state != (source := self._sources[key]).state and self.has_trait(key):
                    self._announced[key] = source.state, source.current
                    with self._notices.reporting():
                        self._notify_trait(key, old, source.current)

    def _on_progress(self) -> None:
        if not self._hidden and not self._guest:
            self._draw_progress()

    def _wait(self) -> None:
        for queue in self._queues():
            queue.wait()
        if self._notices.error:
            raise self._notices.error

    def _hide(self) -> None:
        self._hidden, self.layout.display = True, "none"
        if self._guest:
            self._guest._hide()

    def _reveal(self) -> None:
        # Drawn first, so that an older result is never seen.
        self._hidden = False
        if self._guest:
            self._guest._reveal()
        self._refresh()
        self.layout.display = None

    def _make_way_for(self, kind: type[Guest], make: Callable[[], Guest], way_back: str) -> Guest:
        """Show another widget, made once, in this one's place until the designer comes back."""
        if kind not in self._guests:
            self._guests[kind] = make()
            self._guests[kind]._become_guest(type(self).__name__)
        guest: Guest = self._guests[kind]
        guest._reveal()
        self._way_back.show(button(way_back, "back"))
        self._guest, self.children = guest, (self._way_back, guest)
        return guest

    def _become_guest(self, host: str) -> None:
        """Called once on a widget made to show in another's place. It must not move the bookmark
        of a page of its own kind."""

    @on("back")
    def _come_back(self, command: Command) -> None:
        if self._guest:
            self._guest._hide()
            self._guest, self.children = None, self._own_parts

    @on("drag", quiet=True)
    def _on_drag(self, command: Command) -> None:
        """Every board reports strokes, and most widgets have no use for them."""

    @on("release", quiet=True)
    def _on_release(self, command: Command) -> None:
        """The end of a stroke, which most widgets ignore too."""

    @on("stop")
    def _on_stop(self, command: Command) -> None:
        for queue in self._queues():
            queue.stop(command.argument)

    @on("carry-on")
    def _on_carry_on(self, command: Command) -> None:
        for queue in self._queues():
            queue.carry_on(command.argument)


def _close(part: ipywidgets.Widget) -> None:
    if isinstance(part, ipywidgets.DOMWidget) and not isinstance(part, Widget):
        for each in (*getattr(part, "children", ()), part.layout):
            _close(each)
    part.close()


def row(*children: ipywidgets.Widget) -> ipywidgets.HBox:
    """Surfaces side by side."""
    return ipywidgets.HBox(children).add_class("tl-row")


def column(style: str, *children: ipywidgets.Widget) -> ipywidgets.VBox:
    """Surfaces one under another."""
    return ipywidgets.VBox(children).add_class(style)
