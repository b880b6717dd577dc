"""Stepping through a game, and annotating it."""

from taulinor.draw import controls
from taulinor.draw.controls import button, element, line, paragraph
from taulinor.draw.game import caption, step_overlay
from taulinor.files.text import PathLike
from taulinor.play.actions import Action
from taulinor.play.game import Game
from taulinor.records.cursor import Cursor
from taulinor.records.tree import MARKS, Node, Record
from taulinor.widgets.core.surface import Command
from taulinor.widgets.core.widget import row
from taulinor.widgets.games.game_view import GameView
from taulinor.widgets.games.graph import ChanceGraph
from taulinor.widgets.games.move_list import move_list

_STEPS = (
    ("« Turn", "turn -1", "↑"),
    ("◁ Phase", "phase -1", "Page Up"),
    ("◀ Back", "action -1", "←"),
    ("Next ▶", "action 1", "→"),
    ("Phase ▷", "phase 1", "Page Down"),
    ("Turn »", "turn 1", "↓"),
)
_KEY_NAMES = ("arrowup", "pageup", "arrowleft", "arrowright", "pagedown", "arrowdown")
_KEYS = {key: Command("step", step[1]) for key, step in zip(_KEY_NAMES, _STEPS, strict=True)} | {
    "home": Command("seek", "0"),
    "end": Command("seek", "999999"),
    "ctrl+s": Command("save"),
}
_STORY = '{tabs}<div class="tl-page tl-scroll tl-under-tabs">{page}</div>'
_BOTTOM = (
    '<div class="tl-line">{buttons}<div class="tl-grow">{slider}</div></div>'
    '<div class="tl-graph">{graph}{reading}</div>'
)


class Stepper(GameView):
    """Step through a record, a `Game`, a record file or a shipped example."""

    def __init__(
        self, source: Record | Game | PathLike = "01-first-turn", *, folder: PathLike = "."
    ) -> None:
        super().__init__(folder)
        self._page = "moves"
        self._pressed = ""
        self._story, self._bottom = self._surface("tl-story"), self._surface()
        self._graph = ChanceGraph(self._lock, self._show_bottom, self._report)
        self._picture.keys_wanted = list(_KEYS)
        middle = row(self._picture, self._players, self._story)
        self.children = [self._top, self._notice, self._caption, middle, self._bottom]
        self.show(source)

    def show(self, source: Record | Game | PathLike) -> None:
        """Turn to another game."""
        with self._lock:
            self._bar.open(Record(source) if isinstance(source, Game) else source)
            self._refresh()

    @property
    def _node(self) -> Node:
        return self._cursor.step.node

    def _opened(self) -> None:
        self._cursor, self._viewer, self._timer = Cursor(self.record), "", None
        self._mover.reset()
        self._on_dismiss()

    def _refresh(self) -> None:
        step, seats = self._cursor.step, self.record.start.seats
        hidden = [corner for corner in seats if self._viewer and corner != self._viewer]
        self._show_table(
            step, step_overlay(step), caption(step, hidden), hidden, not step.node.ending
        )
        views = {"": "Show all hands"} | {corner: f"As {corner} sees it" for corner in seats}
        self._bar.show(controls.menu("view", views, self._viewer, "view"), examples=True)
        tabs = controls.tabs({"moves": "Moves", "notes": "Annotate"}, self._page, "page")
        self._story.show(
            _STORY, tabs=tabs, page=self._notes() if self._page == "notes" else self._moves()
        )
        self._graph.follow(self._cursor.line)
        self._show_bottom()

    def _moves(self) -> str:
        advice = "To try another action, click a card or a warrior and then a field."
        return (
            element("div", move_list(self._cursor.line, self._node), "tl-moves")
            + paragraph(advice, "tl-soft")
            + button("End the turn here", "end-turn", enabled=not self._node.ending)
        )

    def _notes(self) -> str:
        node = self._node
        # Named after its node, so that words typed during a redraw cannot land on another.
        name = f"comment-{id(node)}"
        marks = (
            button(m, "mark", m, pressed=m == node.mark, enabled=bool(node.action)) for m in MARKS
        )
        return (
            controls.text_area(name, node.comment, "comment", hint="A comment on this step")
            + line(*marks)
            + paragraph("Drag on the board for an arrow, or click to highlight a field.", "tl-soft")
            + button("Delete this action and the rest", "ask-cut", enabled=bool(node.action))
        )

    def _show_bottom(self) -> None:
        cursor = self._cursor
        buttons = (
            button(label, "step", how, tip=f"Key: {key}", style="tl-main" * (how == "action 1"))
            for label, how, key in _STEPS
        )
        graph, reading = self._graph.markup(self._node)
        self._bottom.show(
            _BOTTOM,
            buttons=line(*buttons, self._autoplay_button()),
            slider=controls.slider("seek", cursor.place, len(cursor.steps) - 1),
            graph=graph,
            reading=reading,
        )

    def _route(self, command: Command) -> None:
        place = self._cursor.step
        super()._route(command)
        if self._cursor.step != place:
            self._mover.reset()

    def _play(self, action: Action) -> None:
        known = len(self._node.children)
        node = self._node.play(action)
        is_new = len(self._node.children) > known
        self._cursor.go_to(node)
        if is_new:
            with self._reporting():
                self._bar.changed()

    def _ready_to_act(self) -> bool:
        """Skip to where the player decides, if the game goes on."""
        if not self._cursor.step.is_last:
            self._cursor.go_to(self._node, keep_line=True)
            return False
        self._mover.refusal = "The game is over. Step back to try something else." * bool(
            self._node.ending
        )
        return not self._node.ending

    def _on_key(self, command: Command) -> None:
        self._route(_KEYS[command.argument])

    def _on_step(self, command: Command) -> None:
        unit, direction = command.argument.split()
        self._cursor.move(unit, int(direction))

    def _on_seek(self, command: Command) -> None:
        self._cursor.seek(int(command.argument))

    def _on_node(self, command: Command) -> None:
        self._cursor.go_to(self._cursor.line[int(command.argument)], keep_line=True)

    def _on_branch(self, command: Command) -> None:
        place, sibling = map(int, command.argument.split())
        self._cursor.go_to(self._cursor.line[place - 1].children[sibling])

    def _on_chance(self, command: Command) -> None:
        self._cursor.go_to(self._graph.nodes[int(command.argument)], keep_line=True)

    def _advance(self) -> bool:
        self._cursor.move("action", 1)
        return not self._cursor.at_end

    def _on_view(self, command: Command) -> None:
        self._viewer = command.argument

    def _on_page(self, command: Command) -> None:
        self._page = command.argument
        self._mover.reset()

    def _on_card(self, command: Command) -> None:
        self._page = "moves"
        if self._ready_to_act():
            self._mover.click_card(self._node, command.argument)

    def _on_end_turn(self, command: Command) -> None:
        self._mover.attempt(Action("end"))

    def _on_press(self, command: Command) -> None:
        self._pressed = command.argument
        if self._page == "moves" and self._ready_to_act():
            self._mover.click_field(self._node, command.argument)

    def _on_release(self, command: Command) -> None:
        if self._page == "notes":
            if command.argument == self._pressed:
                self._node.toggle_highlight(command.argument)
            else:
                self._node.toggle_arrow(self._pressed, command.argument)
            self._bar.changed()

    def _on_comment(self, command: Command) -> None:
        for node in self.record.root.walk():
            if (text := command.values.get(f"comment-{id(node)}")) is not None:
                node.comment = text
                self._bar.changed()

    def _on_mark(self, command: Command) -> None:
        self._node.mark = "" if self._node.mark == command.argument else command.argument
        self._bar.changed()

    def _on_ask_cut(self, command: Command) -> None:
        self._doomed = self._node
        question = f"Delete “{self._node.action}” and everything after it?"
        self.notify(question, button("Delete", "cut"), button("Keep it", "dismiss"))

    def _on_cut(self, command: Command) -> None:
        self._on_dismiss()
        self._doomed.remove()
        self._cursor.go_to(self._doomed.parent or self.record.root)
        self._bar.changed()
