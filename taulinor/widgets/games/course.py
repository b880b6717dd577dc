"""The examples as a course: their list, and which of them the designer has been through."""

from contextlib import suppress
from functools import cache
from itertools import pairwise
from pathlib import Path

from markupsafe import Markup

from taulinor.draw import controls
from taulinor.draw.game import close_up, table_overlay
from taulinor.language import cached_by_language, shipped_text
from taulinor.play.actions import Action
from taulinor.records.file import load_record
from taulinor.records.tree import Node
from taulinor.storage.catalogue import shipped_of
from taulinor.storage.kinds import RECORD

LESSONS = tuple(shipped_of(RECORD))


class Course:
    """An empty file in the designer's folder stands for each lesson that is done."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder / ".taulinor" / "lessons-done"
        self.done = frozenset(path.name for path in self._folder.glob("*")).intersection(LESSONS)

    def finish(self, lesson: str) -> None:
        """Tick a lesson off. Where nothing can be saved, the tick lasts for this sitting."""
        if lesson and lesson not in self.done:
            self.done |= {lesson}
            with suppress(OSError):
                self._folder.mkdir(parents=True, exist_ok=True)
                (self._folder / lesson).touch()

    def markup(self, current: str) -> Markup:
        """A button for each lesson."""
        return _listed(current, self.done)


def ends_lesson(node: Node, lesson: str) -> bool:
    """Whether a node is a lesson's own last one, and not the end of some variation of it."""
    return lesson in LESSONS and [each.action for each in node.path()] == _actions_of(lesson)


@cache
def _actions_of(lesson: str) -> list[Action | None]:
    return [node.action for node in load_record(lesson).main_line()]


def lesson_after(lesson: str) -> str:
    """The next lesson; nothing after the last, or after a game that is no lesson."""
    return dict(pairwise(LESSONS)).get(lesson, "")


@cached_by_language(2)
def _listed(current: str, done: frozenset[str]) -> Markup:
    buttons = []
    for number, lesson in enumerate(LESSONS, 1):
        title, thumbnail = _cover(lesson)
        title = shipped_text(title)
        label = controls.words(f"✓ {number}. {title}" if lesson in done else f"{number}. {title}")
        marks = {"aria_pressed": "true", "aria_current": "true"} if lesson == current else {}
        buttons.append(
            controls.element(
                "button", [thumbnail, label], "", data_do="open", data_arg=lesson, **marks
            )
        )
    return controls.box(buttons, style="tl-course")


@cached_by_language(32)
def _cover(lesson: str) -> tuple[str, Markup]:
    """Its title, and a close-up of its puzzle, or else of its last blow."""
    record = load_record(lesson)
    line = record.main_line()
    blows = [node for node in line if node.action and node.action.verb == "attack"]
    node = next((node for node in line if node.puzzle), None) or blows[-1]
    field = node.puzzle[1] if node.puzzle else str(node.events[0].field)
    position = (node.onward()[-1] if node.puzzle[:1] == ("hold",) else node).position
    overlay = table_overlay(record.start, position)
    return record.title, close_up(record.start.board, overlay, [field], 48).thumbnail()
