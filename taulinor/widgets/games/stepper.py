"""Stepping through a game, and annotating it."""

from markupsafe import Markup

from taulinor.draw import controls
from taulinor.draw.controls import button, element, html, line, paragraph
from taulinor.draw.game import caption, step_overlay
from taulinor.files.arguments import public
from taulinor.files.text import PathLike
from taulinor.play.actions import Action
from taulinor.play.game import Game
from taulinor.records.cursor import Cursor
from taulinor.records.tree import MARKS, Node, Record
from taulinor.storage.document import Document
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.file_bar import FILE_KEYS
from taulinor.widgets.games.chance_graph import ChanceGraph
from taulinor.widgets.games.game_view import EXPORT, GameView
from taulinor.widgets.games.move_list import move_list

# The command's argument: its label, its key, and the key's name.
_STEPS = {
    "turn -1": ("« Turn", "arrowup", "↑"),
    "phase -1": ("◁ Phase", "pageup", "Page Up"),
    "action -1": ("◀ Back", "arrowleft", "←"),
    "action 1": ("Next ▶", "arrowright", "→"),
    "phase 1": ("Phase ▷", "pagedown", "Page Down"),
    "turn 1": ("Turn »", "arrowdown", "↓"),
}
_KEYS = {key: Command("step", how) for how, (_, key, _) in _STEPS.items()} | {
    "home": Command("seek", "0"),
    "end": Command("seek", "999999"),
}


@public
class Stepper(GameView):
    """Step through a record, a `Game`, a record file or a shipped example. With `reopen`, the one
    that was open last comes back."""

    def __init__(
        self,
        source: Record | Game | PathLike | Document[Record] = "01-first-turn",
        *,
        folder: PathLike = ".",
        reopen: bool = False,
    ) -> None:
        super().__init__(Record(source) if isinstance(source, Game) else source, folder, reopen)
        self._page, self._pressed, self._viewer = "moves", "", ""
        self._cursor, self._followed = Cursor(self._document.work), self._document.state
        self._step = self._cursor.step
        self._commented: object = None  # the record's state after the latest letter typed
        self._graph = ChanceGraph(self._tasks)
        self._files.surface.listen_for(FILE_KEYS | _KEYS)
        self._lay_out()

    def show(self, source: Record | Game | PathLike) -> None:
        """Turn to another game."""
        self.record = Record(source) if isinstance(source, Game) else source

    @property
    def _node(self) -> Node:
        return self._cursor.step.node

    def _follow(self) -> None:
        document = self._document
        if self._files.has_opened():
            self._cursor, self._viewer, self._autoplaying = Cursor(document.work), "", False
        elif document.state != self._followed or document.work is not self._node.record:
            self._cursor.follow(document.work)
        if self._cursor.step != self._step:
            self._mover.reset()
        self._followed, self._step = document.state, self._cursor.step
        self._graph.follow(self._cursor.line)

    def _draw(self) -> None:
        self._follow()
        step, seats = self._step, self._document.work.start.seats
        hidden = [corner for corner in seats if self._viewer and corner != self._viewer]
        self._draw_table(
            step, step_overlay(step), caption(step, hidden), hidden, not step.node.ending
        )
        views = {"": "Show all hands"} | {corner: f"As {corner} sees it" for corner in seats}
        self._files.show(controls.menu("view", views, self._viewer, "view"), EXPORT)
        page = self._notes() if self._page == "notes" else self._moves()
        self._story.show(
            controls.tabs({"moves": "Moves", "notes": "Annotate"}, self._page, "page"),
            element("div", page, "tl-page tl-scroll tl-under-tabs", data_key=self._page),
        )
        self._draw_progress()

    def _moves(self) -> Markup:
        return html(
            move_list(self._cursor.line, self._node),
            paragraph(
                "To try another action, click a card or a warrior and then a field.", "tl-soft"
            ),
            button("End the turn here", "end-turn", enabled=not self._node.ending),
        )

    def _notes(self) -> Markup:
        node = self._node
        marks = (
            button(m, "mark", m, pressed=m == node.mark, enabled=bool(node.action)) for m in MARKS
        )
        return html(
            # Named after its node, so that words typed during a step cannot land on another.
            controls.text_area(
                str(id(node)), node.comment, "comment", hint="A comment on this step"
            ),
            line(marks),
            paragraph("Drag on the board for an arrow, or click to highlight a field.", "tl-soft"),
            button("Delete this action and the rest", "cut", enabled=bool(node.action)),
        )

    def _draw_progress(self) -> None:
        cursor = self._cursor
        buttons = (
            button(
                label,
                "step",
                how,
                tip=f"Key: {key}",
                repeats=True,
                style="tl-main" if how == "action 1" else "",
            )
            for how, (label, _, key) in _STEPS.items()
        )
        slider = controls.slider("seek", cursor.place, len(cursor.steps) - 1)
        self._bottom.show(
            line(buttons, self._autoplay_button(), slider),
            controls.box(self._graph.markup(self._node), style="tl-graph"),
        )

    def _play(self, action: Action) -> None:
        self._cursor.go_to(self._node.play(action))
        self._changed()

    def _advance(self) -> bool:
        self._cursor.move("action", 1)
        return not self._cursor.at_end

    def _ready_to_act(self) -> bool:
        """Skip to where the player decides, if the game goes on."""
        if not self._cursor.step.is_last:
            self._cursor.go_to(self._node, keep_line=True)
            return False
        if self._node.ending:
            self._mover.refusal = "The game is over. Step back to try something else."
        return not self._node.ending

    @on("step", quiet=True)
    def _on_step(self, command: Command) -> None:
        unit, direction = command.argument.split()
        self._cursor.move(unit, int(direction))

    @on("seek", quiet=True)
    def _on_seek(self, command: Command) -> None:
        self._cursor.seek(int(command.argument))

    @on("node", quiet=True)
    def _on_node(self, command: Command) -> None:
        self._cursor.go_to(self._cursor.line[int(command.argument)], keep_line=True)

    @on("branch", quiet=True)
    def _on_branch(self, command: Command) -> None:
        place, sibling = map(int, command.argument.split())
        self._cursor.go_to(self._cursor.line[place - 1].children[sibling])

    @on("chance", quiet=True)
    def _on_chance(self, command: Command) -> None:
        self._cursor.go_to(self._graph.nodes[int(command.argument)], keep_line=True)

    @on("view", quiet=True)
    def _on_view(self, command: Command) -> None:
        self._viewer = command.argument

    @on("page", quiet=True)
    def _on_page(self, command: Command) -> None:
        self._page = command.argument
        self._mover.reset()

    @on("card", quiet=True)
    def _on_card(self, command: Command) -> None:
        self._page = "moves"
        if self._ready_to_act():
            self._mover.click_card(self._node, command.argument)

    @on("press", quiet=True)
    def _on_press(self, command: Command) -> None:
        self._pressed = command.argument
        if self._page == "moves" and self._ready_to_act():
            self._mover.click_field(self._node, command.argument)

    @on("release", quiet=True)
    def _on_release(self, command: Command) -> None:
        if self._page == "notes":
            if command.argument == self._pressed:
                self._node.toggle_highlight(command.argument)
            else:
                self._node.toggle_arrow(self._pressed, command.argument)
            self._changed()

    @on("comment", quiet=True)
    def _on_comment(self, command: Command) -> None:
        document, name = self._document, command.argument
        for node in document.work.root.walk():
            if str(id(node)) == name:
                node.comment = command.values[name]
                self._changed(
                    amend=self._commented == (name, document.state) and document.has_changes
                )
                self._commented = name, document.state

    @on("mark")
    def _on_mark(self, command: Command) -> None:
        self._node.mark = "" if self._node.mark == command.argument else command.argument
        self._changed()

    @on("cut")
    def _on_cut(self, command: Command) -> None:
        action = self._node.action
        self._node.remove()
        self._changed()
        self._notices.notify(f"“{action}” and all after it are deleted.", button("Undo", "undo"))
