"""Stepping through a game: as a lesson, to annotate it, or to analyse it."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from markupsafe import Markup

from taulinor.bots.styles import FAST_BOT
from taulinor.draw import controls
from taulinor.draw.controls import button, element, html, line, paragraph
from taulinor.draw.game import caption
from taulinor.draw.log import log
from taulinor.errors import TaulinorError
from taulinor.files.arguments import public
from taulinor.files.text import PathLike
from taulinor.language import Message, shipped_text, tr
from taulinor.play.actions import Action
from taulinor.play.game import Game
from taulinor.records.cursor import Cursor
from taulinor.records.puzzles import Attempt
from taulinor.records.setup import TITLE, Setup
from taulinor.records.steps import steps_of
from taulinor.records.tree import Node, Record
from taulinor.storage.choices import Choices
from taulinor.storage.document import Document
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.file_bar import FILE_KEYS
from taulinor.widgets.games.analysis import Analysis
from taulinor.widgets.games.chance_graph import ChanceGraph, is_whole_game
from taulinor.widgets.games.course import LESSONS, Course, ends_lesson, lesson_after
from taulinor.widgets.games.game_view import GameView
from taulinor.widgets.games.notes import Notes
from taulinor.widgets.games.position_form import PositionForm

_KEYS = {
    "arrowup": Command("step", "turn -1"),
    "pageup": Command("step", "phase -1"),
    "arrowleft": Command("step", "action -1"),
    "arrowright": Command("step", "action 1"),
    "pagedown": Command("step", "phase 1"),
    "arrowdown": Command("step", "turn 1"),
    "home": Command("seek", "0"),
    "end": Command("seek", "999999"),
}
_PAGES = {
    "lessons": Message("Lessons"),
    "moves": Message("Moves"),
    "notes": Message("Annotate"),
    "setup": Message("Set up"),
}
_READING = ("lessons", "moves")  # the pages on which a puzzle is set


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
        self._attempt: Attempt | None = None
        self._play_on: Callable[[Record], None] = self._play_here
        self._graph, self._course = ChanceGraph(self._tasks), Course(self._folder)
        self._analysis = Analysis(self._tasks, self._changed)
        self._notes = Notes(self._document, lambda: self._cursor, self._notices)
        self._form = PositionForm(self._folder, self._editing)
        self._register(self._notes, self._form)
        self._files.has_opened()  # what was reopened is no news
        self._begin()
        self._choices = Choices(self._folder if reopen else None, type(self).__name__)
        if self._choices.get("game", "") == self._document.name:
            self._cursor.retrace(self._choices.get("way", []))
            self._page = self._choices.among("page", [self._page, *_PAGES])
        self._followed, self._step = self._document.state, self._cursor.step
        self._files.surface.listen_for(FILE_KEYS | _KEYS)
        self._lay_out()

    def show(self, source: Record | Game | PathLike) -> None:
        """Turn to another game."""
        self.record = Record(source) if isinstance(source, Game) else source

    @property
    def _node(self) -> Node:
        """Where clicks act: in a try at the puzzle, or else in the record."""
        return self._attempt.node if self._attempt else self._cursor.step.node

    @property
    def _unseen(self) -> list[str]:
        """The corners whose hands do not show."""
        record = self._document.work
        secret = record.hidden_hands()
        return [c for c in record.start.seats if c in secret or self._viewer not in ("", c)]

    def _hidden_in_export(self, choice: str) -> Collection[str]:
        hidden = {*self._unseen, *(() if choice == "as-shown" else super()._hidden_in_export(""))}
        return [corner for corner in self._document.work.start.seats if corner in hidden]

    def _begin(self) -> None:
        record = self._document.work
        self._cursor, self._viewer, self._autoplaying = Cursor(record), "", False
        self._analysis.forget()
        if self._page in _READING:
            is_lesson = self._document.shipped and not is_whole_game(record)
            self._page = "lessons" if is_lesson else "moves"

    def _follow(self) -> None:
        document = self._document
        if self._files.has_opened():
            self._begin()
        elif document.work is not self._cursor.step.node.record:
            self._analysis.forget()
            self._cursor.follow(document.work)
        elif document.state != self._followed:
            self._cursor.follow(document.work)
        step = self._cursor.step
        if step != self._step:
            self._mover.reset()
        if not (
            step.node.puzzle and step.is_last and not step.node.ending and self._page in _READING
        ):
            self._attempt = None
        elif not self._attempt or self._attempt.puzzle is not step.node:
            self._attempt = Attempt(step.node)
        if self._is_solved() or (self._cursor.at_end and ends_lesson(step.node, document.shipped)):
            self._course.finish(document.shipped)
        self._choices.set(game=document.name, way=self._cursor.way, page=self._page)
        self._followed, self._step = document.state, step
        self._graph.follow(self._cursor.line if is_whole_game(document.work) else [])
        self._advice.follow(
            step.node if self._page == "moves" and step.is_last and not self._attempt else None
        )

    def _is_solved(self) -> bool:
        return bool(self._attempt and self._attempt.verdict and self._attempt.verdict.solved)

    def _draw(self) -> None:
        self._follow()
        step, hidden, attempt, page = self._step, self._unseen, self._attempt, self._page
        words = caption(step, hidden)
        if attempt and attempt.node.action:
            step = steps_of(attempt.node)[-1]
        if attempt and (attempt.node.action or attempt.verdict):
            words = _try_caption(attempt)
        elif page == "setup":
            words = paragraph(self._form.prompt, "tl-lead")
        self._draw_table(step, words, hidden, hover=page not in ("setup", "notes"))
        live = not step.node.ending and not (attempt and attempt.verdict)
        if page == "setup":
            done = (
                button(tr("Analyse it"), "page", "moves"),
                button(tr("Play on against bots"), "play-on"),
            )
            self._tray.show(line(done))
        else:
            again = (
                button(tr("Start again"), "try-again") if attempt and not attempt.verdict else None
            )
            if page == "moves" and not attempt:
                again = button(
                    tr("Play on"), "play-on", tip=tr("Against bots, from this step"), enabled=live
                )
            self._draw_hand(
                step, hidden, live, [button(tr("End turn"), "end-turn", enabled=live), again]
            )
        as_shown = controls.option(
            tr("The same, with the hands that show here"), "export", "as-shown"
        )
        hides_more = self._hidden_in_export("") != hidden
        self._files.show(self._export_menu(as_shown if hides_more else None))
        pages = _PAGES | {
            "lessons": tr(
                "Lessons {done}/{lessons}", done=len(self._course.done), lessons=len(LESSONS)
            )
        }
        self._tabs.show(controls.tabs(pages, page, "page"))
        self._draw_progress()

    def _draw_progress(self) -> None:
        cursor, page = self._cursor, self._page
        label, last = (
            tr("Next ▶"),
            cursor.at_end or (self._is_solved() and self._answer_end() is cursor.line[-1]),
        )
        if last and lesson_after(self._document.shipped):
            label = tr("Next lesson ▶")
        elif self._attempt and not self._is_solved():
            label = tr("Show the answer ▶")
        self._bottom.show(
            line(
                button("«", "step", "turn -1", tip=tr("A turn back (↑)"), repeats=True),
                button(tr("◀ Back"), "step", "action -1", tip=tr("Key: ←"), repeats=True),
                button(label, "step", "action 1", tip=tr("Key: →"), repeats=True, style="tl-main"),
                button("»", "step", "turn 1", tip=tr("A turn on (↓)"), repeats=True),
                self._autoplay_button(),
                controls.slider("seek", tr("Step"), cursor.place, len(cursor.steps) - 1),
            ),
            self._graph.markup(cursor.step.node),
        )
        self._story.show(element("div", self._page_markup(), data_key=page))

    def _page_markup(self) -> Markup:
        step = self._cursor.step
        if self._page == "lessons":
            return self._course.markup(self._document.shipped)
        if self._page == "notes":
            return self._notes.markup()
        if self._page == "setup":
            return self._form.markup(step, self._faces, self._unseen)
        if self._attempt:  # asking the bots would give the puzzle away
            return self._moves()
        goes_on, is_open = not step.node.ending, step.position["turn"] not in self._unseen
        questions = line(
            button(tr("Best turn"), "best-turn", enabled=goes_on and is_open),
            button(
                tr("Who wins?"),
                "odds",
                tip=tr("Bots play on from this step, many times"),
                enabled=goes_on,
            ),
            button(
                tr("Review"),
                "find-mistakes",
                tip=tr("Mark the turns that cost most"),
                enabled=len(self._cursor.line) > 1,
            ),
        )
        asked = controls.box(questions, self._analysis.markup(step.node), style="tl-questions")
        return asked + (self._advice.markup() or self._moves())

    def _moves(self) -> Markup:
        steps, place = self._cursor.steps, self._cursor.place
        puzzles = (
            n for n, step in enumerate(steps) if n >= place and step.node.puzzle and step.is_last
        )
        seats = self._document.work.start.seats
        views = {"": tr("Show all hands")} | {
            corner: tr("As {name} see it", name=name) for corner, name in seats.items()
        }
        return html(
            log(steps[: next(puzzles, len(steps)) + 1], place, clickable=True),
            paragraph(
                tr("To try something else, click a card or a warrior and then a field."), "tl-soft"
            ),
            None
            if self._document.work.hidden_hands()
            else controls.menu("view", tr("Hands on show"), views, self._viewer, "view"),
        )

    def _answer_end(self) -> Node:
        """The last action of the answer to the puzzle at the cursor."""
        node = self._cursor.step.node
        while node.children and not node.children[0].opens_turn:
            node = node.children[0]
        return node

    def _play(self, action: Action) -> None:
        if self._attempt:
            self._attempt.play(action)
            self._mover.reset()
        elif self._node.position["turn"] in self._document.work.hidden_hands():
            raise TaulinorError(tr("This is a bot's turn in a game that is still going on."))
        else:
            self._cursor.go_to(self._node.play(action))
            self._changed()

    def _advance(self) -> bool:
        self._cursor.move("action", 1)
        return not self._cursor.at_end and not self._cursor.step.node.puzzle

    def _ready_to_act(self) -> bool:
        """Skip to where the player decides, if the game goes on."""
        if not self._cursor.step.is_last:
            self._cursor.go_to(self._node, keep_line=True)
            return False
        if self._node.ending:
            self._mover.refusal = tr("The game is over. Step back to try something else.")
        return not self._node.ending and not (self._attempt and self._attempt.verdict)

    @contextmanager
    def _editing(self) -> Iterator[Setup]:
        """Change the position on show. A game is left as it is, and its position starts another."""
        record, step = self._document.work, self._cursor.step
        try:
            yield (setup := Setup(record.start, step.position, self._unseen))
            if record.root.children or record.root.comment or record.bots:
                self._document.open_unsaved(setup.record())
            else:
                self._document.change(setup.record(record.title))
        except TaulinorError as error:
            self._mover.refusal = str(error)

    def _play_here(self, record: Record) -> None:
        from taulinor.widgets.games.play import PlayTable  # which shows a stepper in turn

        table = self._make_way_for(
            PlayTable, lambda: PlayTable(folder=self._folder), tr("◀ Back to the position")
        )
        table.record = record

    @on("step", quiet=True)
    def _on_step(self, command: Command) -> None:
        unit, direction = command.argument.split()
        if command.argument == "action 1":
            if self._is_solved():
                self._cursor.go_to(self._answer_end())
            if self._cursor.at_end and (lesson := lesson_after(self._document.shipped)):
                self._document.open(lesson)
                return
        self._cursor.move(unit, int(direction))

    @on("seek", quiet=True)
    def _on_seek(self, command: Command) -> None:
        self._cursor.seek(int(command.argument))

    @on("branch", quiet=True)
    def _on_branch(self, command: Command) -> None:
        place, sibling = map(int, command.argument.split())
        if parent := self._cursor.steps[place].node.parent:
            self._cursor.go_to(parent.children[sibling])
            self._cursor.go_to_annotations()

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
        self._page = "moves" if self._page == "notes" else self._page
        if self._ready_to_act():
            self._mover.click_card(self._node, command.argument)

    @on("press", quiet=True)
    def _on_press(self, command: Command) -> None:
        self._pressed = command.argument
        if self._page == "setup":
            self._form.click(command.argument)
        elif self._page != "notes" and self._ready_to_act():
            self._mover.click_field(self._node, command.argument)

    @on("release", quiet=True)
    def _on_release(self, command: Command) -> None:
        if self._page == "notes":
            self._notes.stroke(self._pressed, command.argument)

    @on("try-again", quiet=True)
    def _on_try_again(self, command: Command) -> None:
        self._attempt = None
        self._mover.reset()

    @on("best-turn")
    def _on_best_turn(self, command: Command) -> None:
        self._cursor.go_to(self._node, keep_line=True)
        if not self._node.ending and self._node.position["turn"] not in self._unseen:
            self._advice.ask(self._node)

    @on("odds")
    def _on_odds(self, command: Command) -> None:
        self._analysis.find_odds(self._node, self._unseen)

    @on("find-mistakes")
    def _on_find_mistakes(self, command: Command) -> None:
        self._analysis.review(self._document.work.main_line(), self._unseen)

    @on("mistake", quiet=True)
    def _on_mistake(self, command: Command) -> None:
        self._cursor.go_to(self._analysis.marked[int(command.argument)])
        self._cursor.go_to_annotations()

    @on("play-on")
    def _on_play_on(self, command: Command) -> None:
        start, position = self._document.work.start, self._node.position
        bots = {corner: FAST_BOT for corner in start.seats if corner != position["turn"]}
        if secret := self._document.work.hidden_hands():
            bots = {corner: self._document.work.bots[corner] for corner in secret}
        self._play_on(Record(self._document.work.game_from(position), TITLE(), bots))


def _try_caption(attempt: Attempt) -> Markup:
    if not (verdict := attempt.verdict):
        return paragraph(tr("Your turn"), "tl-lead") + paragraph(
            shipped_text(attempt.puzzle.comment), "tl-comment"
        )
    if verdict.solved:
        return paragraph(tr("That's it."), "tl-lead") + paragraph(verdict.words, "tl-solved")
    return html(
        paragraph(tr("Not quite."), "tl-lead"),
        paragraph(verdict.words, "tl-comment"),
        line(button(tr("Try again"), "try-again", style="tl-main")),
    )
