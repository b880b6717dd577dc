"""The win-chance graph, worked out behind the stepper so that stepping never waits."""

import threading
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Any

from taulinor.draw import controls
from taulinor.experiments.chances import Chance, chance_at, turn_starts
from taulinor.records.tree import Node
from taulinor.studies.progress import PREPARING
from taulinor.widgets.games.chance_graph import chance_graph, chance_reading


class ChanceGraph:
    """Follows a line. `on_news` and `on_error` are called with `lock` held."""

    def __init__(
        self,
        lock: AbstractContextManager[Any],
        on_news: Callable[[], None],
        on_error: Callable[[Exception], None],
    ) -> None:
        self._lock, self._on_news, self._on_error = lock, on_news, on_error
        self.nodes: list[Node] = []
        self._known: dict[Node, Chance] = {}
        self._drawn: tuple[list[Chance], str] = [], ""
        self._working = self._preparing = False

    def follow(self, line: Sequence[Node]) -> None:
        """Work out whatever this line still lacks."""
        self.nodes = turn_starts(line)
        if self._known and next(iter(self._known)).record is not line[0].record:
            self._known = {}
        if not self._working and self._missing():
            self._working = True
            threading.Thread(target=self._work, name="taulinor-chances", daemon=True).start()

    def markup(self, current: Node) -> tuple[str, str]:
        """The graph and its reading at this node; or a progress bar and what it waits for."""
        if missing := self._missing():
            done = None if self._preparing else len(self.nodes) - len(missing)
            words = PREPARING if self._preparing else "Working out each side's chance of winning…"
            bar = controls.element("progress", value=done, max=len(self.nodes))
            return bar, controls.paragraph(words, "tl-soft")
        chances = [self._known[node] for node in self.nodes]
        if chances != self._drawn[0]:
            self._drawn = chances, chance_graph(chances)
        return self._drawn[1], chance_reading(chances, len(turn_starts(current.path())) - 1)

    def _missing(self) -> list[Node]:
        return [node for node in self.nodes if node not in self._known]

    def _waiting(self) -> None:
        with self._lock:
            self._preparing = True
            self._on_news()

    def _work(self) -> None:
        try:
            while True:
                with self._lock:
                    if not (missing := self._missing()):
                        self._working = False
                        return
                chance = chance_at(missing[0], self._waiting)
                with self._lock:
                    self._known[chance.node], self._preparing = chance, False
                    self._on_news()
        except Exception as error:  # it would vanish with the thread; `_working` stays, so no retry
            with self._lock:
                self._on_error(error)
