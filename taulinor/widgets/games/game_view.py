"""What the stepper and the play table share: the board, the players, the caption and the hand."""

from collections.abc import Collection, Sequence

import ipywidgets
from markupsafe import Markup

from taulinor.draw import controls
from taulinor.draw.board import board_picture
from taulinor.draw.controls import Content
from taulinor.draw.export import record_page
from taulinor.draw.faces import Faces, faces_of
from taulinor.draw.game import step_overlay, step_svg
from taulinor.draw.players import hand, player_panels, seated
from taulinor.errors import TaulinorError
from taulinor.files.text import PathLike
from taulinor.language import Message, shipped_text, tr
from taulinor.pictures.folder import own_pictures
from taulinor.play.actions import Action
from taulinor.play.game import Event, Game, game_at
from taulinor.play.notes import notes_on
from taulinor.records.excerpts import checked_run, turn_around
from taulinor.records.steps import Step
from taulinor.records.tree import Node, Record
from taulinor.storage.catalogue import file_stem
from taulinor.storage.kinds import RECORD
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.document_widget import DocumentWidget
from taulinor.widgets.core.widget import WorkTrait, column, row
from taulinor.widgets.games.advice import Advice
from taulinor.widgets.games.mover import Mover
from taulinor.words import listed

_TURN_FILES = {
    "png": Message("This turn as a figure (PNG)"),
    "svg": Message("This turn as a figure (SVG)"),
    "pdf": Message("This turn as a figure (PDF)"),
    "html": Message("This turn as a web page"),
}
_BROWSING = ("step", "seek", "chance", "tick")
_MILLISECONDS_TO_REST = 1200


class GameView(DocumentWidget[Record]):
    """`record` is the game on show, with every change made to it."""

    record = WorkTrait[Record]()

    _autoplay_milliseconds = 900

    _faces: Faces  # those that the board on show defines; every other card must use the same

    def __init__(self, source: object, folder: PathLike, reopen: bool) -> None:
        super().__init__(RECORD, source, folder, reopen)
        self.add_class("tl-game")
        self._picture, self._bottom = self._surface("tl-board"), self._surface()
        self._players, self._caption, self._tabs = (self._surface() for _ in range(3))
        self._story = self._surface("tl-story", "tl-scroll")
        self._tray, self._origin = self._surface(), self._surface()
        self._mover, self._advice = Mover(self._play), Advice(self._tasks, self._play)
        self._register(self._advice)
        self._autoplaying, self._ticks = False, 0
        self._on_show: tuple[Step, Sequence[Event] | None] | None = None
        self._acted_out, self._is_at_rest = False, True
        self._still_shown: Content = None
        self._figure_from: Node | None = None

    def dispatch(self, command: Command) -> None:
        if command.name not in ("autoplay", "tick", "rest"):
            self._autoplaying = False
        self._is_at_rest = command.name not in _BROWSING
        super().dispatch(command)

    def _lay_out(self, *children: ipywidgets.Widget) -> None:
        left = column("tl-left", self._picture, self._bottom)
        right = self._players, self._caption, self._tabs, self._story, self._tray
        super()._lay_out(row(left, column("tl-right", *right)), self._origin, *children)

    def _hide(self) -> None:
        self._autoplaying = False
        super()._hide()

    def _play(self, action: Action) -> None:
        raise NotImplementedError

    def _advance(self) -> bool:
        """Take one step of autoplay, and say whether there is another."""
        raise NotImplementedError

    def _changed(self, *, amend: bool = False) -> None:
        """Note a change to the record. It stands even if no safety copy can be kept."""
        with self._notices.reporting():
            self._document.change(self._document.work, amend=amend)

    def _autoplay_button(self) -> Markup:
        # The browser keeps the time, so a game never runs on behind a closed page.
        after = self._autoplay_milliseconds
        tick = controls.element("i", data_do="tick", data_arg=str(self._ticks), data_after=after)
        button = controls.button(tr("Autoplay"), "autoplay", pressed=self._autoplaying)
        return button + tick if self._autoplaying else button

    def _find_faces(self, game: Game) -> tuple[Faces, list[TaulinorError]]:
        """With the designer's pictures, except in a lesson, whose words name our cards' numbers.
        Whatever is wrong with those, the game goes on."""
        try:
            pictures = {} if self._document.shipped else own_pictures(game.rules, self._folder)
        except TaulinorError as error:
            return faces_of(game), [error]
        faces = faces_of(game, tuple(pictures.values()))
        return faces, faces.faults

    def _draw_table(
        self,
        step: Step,
        words: Content,
        hidden: Collection[str],
        events: Sequence[Event] | None = None,
        *,
        hover: bool = True,
    ) -> None:
        """The board shows `events`, or else the step's own."""
        game, mover = step.node.record.start, self._mover
        faces, faults = self._find_faces(game)
        self._faces = faces
        busy = bool(mover.card or mover.field or self._advice.plan)
        # A step is acted out once, and not again when a warrior is picked and put back.
        self._acted_out = busy or (self._acted_out and (step, events) == self._on_show)
        self._on_show = step, events
        overlay = step_overlay(
            step,
            () if busy else events,
            hover=faces if hover and not (mover.card or mover.field) else None,
            moving=not self._acted_out,
        )
        overlay = self._advice.dress(mover.dress(step.node, faces.defined_in(overlay)))
        self._picture.draw(board_picture(game.board, overlay, legend=False))
        refusal = controls.paragraph(mover.refusal, "tl-refusal")
        self._caption.show(controls.box(words, refusal, style="tl-caption"))
        self._players.show(seated(game, player_panels(step, faces, hidden)))
        self._draw_origin(" ".join([*map(str, faults[:1]), notes_on(game.board, game.rules)]))

    def _still_content(self) -> Content:
        """A new one would slow every step, so it waits for a pause."""
        if not (self._on_show and self._document.current):
            return super()._still_content()
        if self._is_at_rest or not self._still_shown:
            board = controls.image(step_svg(*self._on_show).encode(), "image/svg+xml")
            words = Markup(self._caption.markup), Markup(self._origin.markup)
            self._still_shown = board, controls.box(words)
        return self._still_shown

    def _draw_origin(self, notes: str) -> None:
        pause = controls.element(
            "i",
            data_do="rest",
            data_arg=hash(str(self._caption.markup)),
            data_after=_MILLISECONDS_TO_REST,
        )
        self._origin.show(
            controls.paragraph(notes, "tl-soft tl-origin"),
            pause if self._still.is_wanted and not self._is_at_rest else None,
        )

    def _draw_hand(self, step: Step, hidden: Collection[str], live: bool, buttons: Content) -> None:
        game = game_at(step.node.record.start, step.node.position)
        playable = {action.subject for action in game.legal_actions()} if live else None
        cards = hand(step, self._faces, hidden, playable=playable, picked=self._mover.card)
        self._tray.show(
            controls.box(cards, controls.box(buttons, style="tl-turn-buttons"), style="tl-tray")
        )

    def _export_menu(self, *more: Content) -> Markup:
        entries = [
            controls.option(tr("The game as a web page"), "export"),
            *more,
            *(controls.option(label, "export-turn", kind) for kind, label in _TURN_FILES.items()),
            controls.option(tr("Begin a longer figure at this step"), "begin-figure"),
            controls.option(tr("This step as a picture (PNG)"), "export-step", "png"),
            controls.option(tr("This step as a drawing (SVG)"), "export-step", "svg"),
        ]
        return controls.command_menu("export", tr("Export"), entries)

    def _hidden_in_export(self, choice: str) -> Collection[str]:
        """The corners whose cards the web page leaves out, by the entry chosen under Export."""
        return [] if self._document.shipped else self._document.work.secret_hands()

    @on("autoplay", quiet=True)
    def _on_autoplay(self, command: Command) -> None:
        self._autoplaying = not self._autoplaying

    @on("tick", quiet=True)
    def _on_tick(self, command: Command) -> None:
        if self._autoplaying and command.argument == str(self._ticks):  # each view sends its own
            self._autoplaying, self._ticks = False, self._ticks + 1
            self._autoplaying = self._advance()

    @on("rest", quiet=True)
    def _on_rest(self, command: Command) -> None:
        """The still picture catches up, as it does after any command but browsing."""

    @on("end-turn")
    def _on_end_turn(self, command: Command) -> None:
        self._mover.attempt(Action("end"))

    @property
    def _export_stem(self) -> str:
        """How the names of this game's downloads begin."""
        return file_stem(shipped_text(self._document.name))

    @on("export")
    def _on_export(self, command: Command) -> None:
        record, hidden = self._document.work, self._hidden_in_export(command.argument)
        page = record_page(record, faces=self._find_faces(record.start)[0], hidden=hidden)
        nations = listed(record.start.seats[corner] for corner in hidden)
        advice = tr("It does not show the hands of {nations}.", nations=nations) if hidden else ""
        self._notices.download(f"{self._export_stem}.html", page, advice)

    @on("export-step")
    def _on_export_step(self, command: Command) -> None:
        from taulinor.pictures.raster import png_of  # slow to import

        if self._on_show:
            svg, position = str(step_svg(*self._on_show)), self._on_show[0].position
            name = tr("{game}-round-{round}", game=self._export_stem, round=position["round"])
            content = png_of(svg) if command.argument == "png" else svg
            self._notices.download(f"{name}.{command.argument}", content)

    @on("begin-figure")
    def _on_begin_figure(self, command: Command) -> None:
        self._figure_from = self._on_show[0].node if self._on_show else None
        self._notices.notify(
            tr("Now go to the figure's last step, and export “this turn” from there.")
        )

    @on("export-turn")
    def _on_export_turn(self, command: Command) -> None:
        from taulinor.draw.turn_export import turn_file  # slow to import

        if not self._on_show:
            return
        path, first, self._figure_from = self._on_show[0].node.path(), self._figure_from, None
        nodes = (
            checked_run(path[path.index(first) or 1 :])
            if first and first in path
            else turn_around(path[-1])
        )
        faces = self._find_faces(nodes[0].record.start)[0]
        content = turn_file(nodes, command.argument, self._hidden_in_export(""), faces)
        round = nodes[0].position["round"]
        name = tr("{game}-turn-in-round-{round}", game=self._export_stem, round=round)
        self._notices.download(f"{name}.{command.argument}", content)
