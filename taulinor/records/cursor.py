"""A reader's place in a record."""

from typing import cast

from taulinor.records.steps import Step, steps_along
from taulinor.records.tree import Node, Record


class Cursor:
    """A step on a line. Stepping back keeps the line, so one can step forward into it again."""

    def __init__(self, record: Record) -> None:
        self.go_to(record.root)
        self.place = 0

    @property
    def step(self) -> Step:
        """The step on show."""
        return self.steps[self.place]

    @property
    def at_end(self) -> bool:
        """Whether the line has no further step."""
        return self.place == len(self.steps) - 1

    def go_to(self, node: Node, *, keep_line: bool = False) -> None:
        """Go to a node's last step, where the next decision is made."""
        if not keep_line:
            self.line = node.line()
            self.steps = steps_along(self.line)
        self.place = max(place for place, step in enumerate(self.steps) if step.node is node)

    def go_to_annotations(self) -> None:
        """Go to the step at which this node's annotations show."""
        node = self.step.node
        self.place = next(n for n, s in enumerate(self.steps) if s.node is node and s.is_annotated)

    def follow(self, record: Record) -> None:
        """Keep the place as far as can be, now that the record has changed or been read again."""
        node, place = record.root, self.place
        for old in self.line[1:]:
            if not (same := [child for child in node.children if child.action == old.action]):
                break
            node = same[0]
        self.go_to(node)
        self.place = min(place, self.place)

    @property
    def way(self) -> list[int]:
        """Where it is, in plain numbers: the step, and then the branch taken at each node."""
        turns = (node.parent.children.index(node) for node in self.line if node.parent)
        return [self.place, *turns]

    def retrace(self, way: list[object]) -> None:
        """Go as near to an earlier `way` as the record now allows."""
        if way and all(type(number) is int for number in way):
            node, (place, *turns) = self.line[0], cast(list[int], way)
            for turn in turns:
                if turn not in range(len(node.children)):
                    break
                node = node.children[turn]
            self.go_to(node)
            self.seek(place)

    def seek(self, place: int) -> None:
        """Go to a step by its number."""
        self.place = min(max(place, 0), len(self.steps) - 1)

    def move(self, unit: str, direction: int) -> None:
        """Go forward (1) or back (-1) by an "action", to the end of a "phase", or to the start of
        a "turn"."""
        self.seek(self.place + direction)
        while 0 < self.place < len(self.steps) - 1 and not self._is_stop(unit):
            self.place += direction

    def _is_stop(self, unit: str) -> bool:
        if unit == "phase":
            return self.step.title != self.steps[self.place + 1].title
        if unit == "turn":
            return any(event.kind == "turn-began" for event in self.step.events)
        return True
