"""The win-chance graph under a game, worked out behind the stepper so that stepping never waits."""

from collections.abc import Iterator, Sequence
from functools import partial

from markupsafe import Markup

from taulinor.design.tasks import Task, TaskQueue
from taulinor.draw import controls
from taulinor.draw.chances import chance_graph, chance_reading
from taulinor.experiments.chances import Chance, chance_at, turn_starts
from taulinor.language import tr
from taulinor.records.tree import Node, Record
from taulinor.widgets.core.progress import progress


def is_whole_game(record: Record) -> bool:
    """Whether it is played from an empty board to its end. Only then are chances shown unasked."""
    return (
        not record.root.position["warriors"]
        and record.root.position["round"] == 1
        and bool(record.main_line()[-1].ending)
    )


class ChanceGraph:
    """Follows a line. `nodes` are the starts of its turns."""

    def __init__(self, tasks: TaskQueue) -> None:
        self._tasks = tasks
        self.nodes: list[Node] = []
        self._known: dict[Node, Chance] = {}
        self._task: Task[None] | None = None

    def follow(self, line: Sequence[Node]) -> None:
        """Work out whatever this line still lacks."""
        if (nodes := turn_starts(line)) != self.nodes:
            self._known = self._known if nodes[:1] == self.nodes[:1] else {}
            self._tasks.drop(self._task)
            work = partial(self._work, nodes, self._known)
            self.nodes = nodes
            self._task = self._tasks.add(
                Task(tr("Working out each side's chance of winning"), work)
            )

    def markup(self, current: Node) -> Markup:
        """The graph and its reading at this node, or how far the work is."""
        if not self.nodes:
            return Markup()
        if not all(node in self._known for node in self.nodes):
            return controls.box(progress(self._task, stop=None), style="tl-graph")
        chances = tuple(self._known[node] for node in self.nodes)
        reading = chance_reading(chances, len(turn_starts(current.path())) - 1)
        return controls.box(chance_graph(chances), reading, style="tl-graph")

    def _work(self, nodes: list[Node], known: dict[Node, Chance]) -> Iterator[None]:
        for done, node in enumerate(nodes):
            if node not in known:
                self._tasks.tell(share_done=done / len(nodes))
                known[node] = chance_at(node)
        yield
