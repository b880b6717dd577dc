"""The board editor: brushes, the board, and what the board has to say for itself."""

import dataclasses
from typing import Any

from markupsafe import Markup

from taulinor import widgets
from taulinor.board.model import Board
from taulinor.board.shapes import new_board
from taulinor.design.design import Design
from taulinor.draw import controls
from taulinor.draw.board import Picture, board_picture, board_svg, underlay
from taulinor.draw.controls import Content, button, option
from taulinor.draw.overlay import HIGHLIGHT, Overlay
from taulinor.draw.suggestions import difference_picture
from taulinor.files.arguments import public
from taulinor.files.text import PathLike
from taulinor.geometry.problems import Problem, check
from taulinor.language import Message, cached_by_language, shipped_text, tr
from taulinor.optimise.boards.generate import Contents
from taulinor.pictures.folder import BOARD as BOARD_PICTURE, pass_on_picture
from taulinor.storage.catalogue import file_stem
from taulinor.storage.kinds import BOARD
from taulinor.studies.tables import TABLES
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.design_view import DesignView, RulesSource
from taulinor.widgets.core.document_widget import DocumentWidget
from taulinor.widgets.core.file_bar import FILE_KEYS
from taulinor.widgets.core.picture_form import PictureForm
from taulinor.widgets.core.scores import live_scores, tables_markup
from taulinor.widgets.core.widget import row
from taulinor.widgets.editor.limits_form import LimitsForm
from taulinor.widgets.editor.maps import MapChooser
from taulinor.widgets.editor.pages import ShapePage, inventory, problem_list
from taulinor.widgets.editor.palette import BRUSH_KEYS, Palette
from taulinor.widgets.editor.preview import PreviewPart
from taulinor.widgets.editor.suggestions import SuggestionsPart
from taulinor.widgets.editor.versions import VersionsPage

_PAGES = {
    "scores": Message("Scores"),
    "reach": Message("Reach"),
    "shape": Message("Shape"),
    "versions": Message("History"),
}
_PAINTING = Message("The games start again when you lift the brush.")

_problems_of = cached_by_language(4)(check)


@public
class Editor(DocumentWidget[Board], DesignView):
    """Paint a board and watch its corners' chances. Boards are saved under `folder`, and with
    `reopen` the one that was open last comes back.

    Assigning a board to `board` is one step that can be undone; a name or a path is opened."""

    _wants_scores = True

    def __init__(
        self,
        board: Board | Design | PathLike = "standard",
        rules: RulesSource | None = None,
        *,
        folder: PathLike = ".",
        reopen: bool = False,
    ) -> None:
        super().__init__(
            BOARD, board.boards if isinstance(board, Design) else board, folder, reopen
        )
        self._join(board, rules, reopen)
        document, design = self._document, lambda: self.design
        self._reach_page, self._under = Markup(), ""
        self._problems: list[Problem] = []
        self._lit: Problem | None = None
        self._limits = LimitsForm(design, self._choices)
        self._suggestions = SuggestionsPart(design, self._limits)
        self._palette = Palette(document, self._choices, self._suggestions.leave_board)
        self._palette.look(self._page == "reach")
        self._preview, self._marks = PreviewPart(design, self._choices), ""
        self._headline: Content = None
        self._maps, self._shape = MapChooser(self.rules), ShapePage(document, self._choices)
        self._versions = VersionsPage(design, self._notices)
        self._tracing = PictureForm(
            self._folder, lambda: self.rules, lambda: BOARD_PICTURE, document
        )
        self._register(self._suggestions, self._limits, self._palette, self._maps)
        self._register(self._shape, self._versions, self._tracing, self._preview)
        self._files.surface.listen_for(FILE_KEYS | BRUSH_KEYS)
        self._tools, self._picture = self._surface("tl-palette"), self._surface("tl-board")
        self._side = self._surface("tl-side")
        self._lay_out(row(self._tools, self._picture, self._side))

    @property
    def _page(self) -> str:
        return self._choices.among("page", _PAGES)

    def _after_change(self) -> None:
        self.design.rest(self._palette.painted is not None)
        super()._after_change()

    def _hide(self) -> None:
        super()._hide()
        self._preview.hold(None)

    def _leave(self) -> None:
        self._preview.hold(None)
        super()._leave()

    def _draw(self) -> None:
        palette = self._palette
        if self._files.has_opened():
            palette.picked = None
        if palette.painted is not None:
            # Mid-stroke, only the picture keeps up; all else waits for the brush to lift.
            self._picture.draw(self._picture_of(palette.painted, Overlay()))
            self._draw_progress()
            return
        board, table = self._document.work, TABLES[self.design.tables[0]]
        self._problems = _problems_of(board, self.rules, table.players, teams=table.teams)
        self._under = ""
        with self._notices.reporting():  # a damaged picture must not stop the painting
            if artwork := self._tracing.pictures.get(BOARD_PICTURE):
                # Faded, so that the grid shows on a dark photo too.
                self._under = f'<g opacity=".7">{underlay(board, artwork)}</g>'
        is_painting = self._page == "scores" and not self._suggestions.has_board
        self._preview.hold(palette.previewable if is_painting else None)
        self._marks, self._headline = self._preview.layer(), self._preview.headline()
        self._draw_board(board)
        (self.add_class if self._shape.flat_topped else self.remove_class)("tl-flat")
        self._tools.show(palette.markup(self._preview.switch()))
        self._files.show(
            button(tr("Play this board"), "play"),
            button(tr("Print"), "print", tip=tr("A print-and-play kit of this board")),
            button(
                tr("New"), "page", "shape", tip=tr("Start an empty board, or generate a fair one")
            ),
            more=option(tr("Duplicate"), "duplicate")
            + option(tr("Edit its note"), "ask-note")
            + option(tr("Download its picture"), "download-picture"),
            opens=not self._is_in_app,
        )
        self._draw_side()

    def _draw_board(self, board: Board) -> None:
        overlay, picked = Overlay(), self._palette.picked
        lit = [picked] if picked and picked in board.hexes else []
        if self._page == "reach":
            self._maps.use(self.rules)
            overlay, self._reach_page = self._maps.answer(
                board, picked if picked in board else None
            )
        elif self._page == "scores":
            if previewed := self._suggestions.previewed:
                self._picture.draw(
                    difference_picture(previewed, legend=not self._shape.flat_topped)
                )
                return
            overlay = self._limits.overlay()
            lit += self._lit.fields if self._lit and self._lit in self._problems else ()
        overlay = dataclasses.replace(
            overlay, rings={**overlay.rings, **dict.fromkeys(lit, HIGHLIGHT)}
        )
        self._picture.draw(self._picture_of(board, overlay))

    def _picture_of(self, board: Board, overlay: Overlay) -> Picture:
        return board_picture(
            board,
            dataclasses.replace(overlay, under=self._under, above=[self._marks]),
            gaps=self._palette.brush == "add",
            legend=not self._shape.flat_topped,
        )

    def _is_busy(self) -> bool:
        return self._palette.painted is not None

    def _still_content(self) -> Content:
        scores = controls.box((self._headline, live_scores(self.design, "corner")))
        return super()._still_content(), scores

    def _draw_progress(self) -> None:
        if self._page == "scores":
            self._draw_side()

    def _draw_side(self) -> None:
        pages = {
            "scores": self._scores_page,
            "reach": lambda: self._reach_page,
            "shape": lambda: self._shape.markup(self._tracing.board_markup()),
            "versions": self._versions.markup,
        }
        warning = {"scores": f"{_PAGES['scores']} ⚠{len(self._problems)}"} if self._problems else {}
        self._side.show(
            controls.tabs({**_PAGES, **warning}, self._page, "page"),
            controls.element("div", pages[self._page](), "tl-page tl-scroll", data_key=self._page),
        )

    def _scores_page(self) -> Markup:
        scores = live_scores(self.design, "corner")
        if self._palette.painted is not None:
            scores = controls.box(controls.paragraph(_PAINTING, "tl-lead"), style="tl-live")
        return controls.html(
            self._suggestions.results(),
            self._headline,
            tables_markup(self.design),
            scores,
            self._suggestions.buttons(),
            problem_list(self._problems, self._lit),
            inventory(self._document.work),
        )

    @on("press", quiet=True)
    def _on_press(self, command: Command) -> None:
        if not (self._page == "scores" and self._suggestions.takes(command)):
            self._palette.touch(command)
            if self._palette.brush == "name" and (picked := self._palette.picked):
                given = self.board.names.get(picked, "")
                self._notices.ask_name(
                    tr("A name for {picked}:", picked=picked), given, "name-field", tr("Name it")
                )

    @on("name-field")
    def _on_name_field(self, command: Command) -> None:
        if picked := self._palette.picked:
            self._document.change(self.board.with_names({picked: command.values["name"]}))
            self._palette.picked = None

    @on("drag", quiet=True)
    def _on_drag(self, command: Command) -> None:
        self._on_press(command)

    @on("page", quiet=True)
    def _on_page(self, command: Command) -> None:
        if "reach" in (command.argument, self._page) and command.argument != self._page:
            # On the reach page a click asks the way, unless a brush is picked up again.
            self._palette.look(command.argument == "reach")
        self._choices.set(page=command.argument)
        self._versions.reload()

    @on("light", quiet=True)
    def _on_light(self, command: Command) -> None:
        problem = dict(enumerate(self._problems)).get(int(command.argument))
        self._lit = None if problem == self._lit else problem

    @on("generate")
    def _on_generate(self, command: Command) -> None:
        values: Any = command.values
        bare = new_board(values["shape"], values["width"], values["height"])
        contents = Contents(**{name: values[name] for name in vars(Contents())})
        self.design.jobs.suggesting.generate(bare, contents, self._limits.seconds)
        self._choices.set(page="scores")

    @on("why")
    def _on_why(self, command: Command) -> None:
        self._turn_to("fairness", widgets.Dashboard).ask_why(*command.argument.split())

    @on("duplicate")
    def _on_duplicate(self, command: Command) -> None:
        copy = self.board.renamed(
            tr("{board} copy", board=shipped_text(self.board.name)[:190])
        ).with_new_identity()
        pass_on_picture(self._folder, self.board, copy)
        self._document.open_new(copy)

    @on("ask-note")
    def _on_ask_note(self, command: Command) -> None:
        self._notices.ask_name(
            tr("A note under the board:"),
            " ".join(shipped_text(self.board.note).split()),
            "note",
            tr("Keep"),
        )

    @on("note")
    def _on_note(self, command: Command) -> None:
        self._document.change(dataclasses.replace(self.board, note=command.values["name"]))

    @on("download-picture")
    def _on_download_picture(self, command: Command) -> None:
        self._notices.download(f"{file_stem(self.board.name)}.svg", board_svg(self.board))

    @on("play")
    def _on_play(self, command: Command) -> None:
        self._turn_to("play", widgets.PlayTable).offer_new_game()

    @on("print")
    def _on_print(self, command: Command) -> None:
        self._turn_to("print", widgets.PrintPanel)
