"""The board editor: brushes, the board, and what the board has to say for itself."""

import dataclasses
from functools import lru_cache

from markupsafe import Markup

from taulinor.board.model import Board
from taulinor.draw import controls
from taulinor.draw.board import Picture, board_picture, board_svg, underlay
from taulinor.draw.controls import Content, button, option
from taulinor.draw.overlay import HIGHLIGHT, Overlay
from taulinor.draw.suggestions import difference_picture
from taulinor.files.arguments import public
from taulinor.files.text import PathLike
from taulinor.geometry.problems import Problem, check
from taulinor.pictures.folder import BOARD as BOARD_PICTURE
from taulinor.pictures.folder import pass_on_picture
from taulinor.rules.model import RuleSet
from taulinor.storage.catalogue import file_stem
from taulinor.storage.kinds import BOARD, RULES
from taulinor.studies.simulation import usable_cores
from taulinor.studies.tables import TABLES
from taulinor.widgets.core.chooser import RulesSource
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.document_widget import DocumentWidget
from taulinor.widgets.core.file_bar import FILE_KEYS
from taulinor.widgets.core.live import CountedTables
from taulinor.widgets.core.picture_form import PictureForm
from taulinor.widgets.core.widget import WorkTrait, row
from taulinor.widgets.dashboard.dashboard import Dashboard
from taulinor.widgets.editor.maps import MapChooser
from taulinor.widgets.editor.pages import ShapePage, inventory, problem_list
from taulinor.widgets.editor.palette import BRUSH_KEYS, Palette
from taulinor.widgets.editor.scores import LiveScores
from taulinor.widgets.editor.suggestions import SuggestionsPage
from taulinor.widgets.editor.versions import VersionsPage
from taulinor.widgets.games.play import PlayTable

_PAGES = {
    "scores": "Scores",
    "suggest": "Suggest",
    "reach": "Reach",
    "shape": "Shape",
    "picture": "Trace",
    "versions": "Versions",
}
_WAY_BACK = "◀ Back to the editor"

_problems_of = lru_cache(maxsize=4)(check)


@public
class Editor(DocumentWidget[Board]):
    """Paint a board and watch its corners' chances. Boards are saved under `folder`, and with
    `reopen` the one that was open last comes back.

    Assigning a board to `board` is one step that can be undone; a name or a path is opened."""

    board = WorkTrait[Board]()
    rules = WorkTrait[RuleSet]()

    def __init__(
        self,
        board: Board | PathLike = "standard",
        rules: RulesSource = "standard",
        *,
        folder: PathLike = ".",
        reopen: bool = False,
    ) -> None:
        super().__init__(BOARD, board, folder, reopen)
        document, self._rules = self._document, self._chooser(RULES, rules)
        self._tasks.jobs = max(usable_cores() - 1, 1)  # one core is left for painting
        self._page, self._reach_page = "scores", Markup()
        self._problems: list[Problem] = []
        self._lit: Problem | None = None
        self._tables = CountedTables(self._folder)
        self._scores = LiveScores(self._rules, self._tables, self._tasks)
        self._suggestions = SuggestionsPage(document, self._rules, self._tables, self._tasks)
        self._palette = Palette(document, self._suggestions.leave_board)
        self._maps, self._shape = MapChooser(self.rules), ShapePage(document)
        self._versions = VersionsPage(document, self._notices)
        self._register(self._tables, self._suggestions, self._suggestions.limits, self._palette)
        self._tracing, self._under = (
            PictureForm(self._folder, lambda: self.rules, lambda: BOARD_PICTURE, document),
            "",
        )
        self._register(self._maps, self._shape, self._versions, self._tracing)
        self._files.surface.listen_for(FILE_KEYS | BRUSH_KEYS)
        self._tools, self._picture = self._surface("tl-palette"), self._surface("tl-board")
        self._side = self._surface("tl-side")
        self._lay_out(row(self._tools, self._picture, self._side))

    def _draw(self) -> None:
        palette, versions = self._palette, self._versions
        if self._files.has_opened():
            palette.picked = None
            self._suggestions.limits.unlock()
            versions.pin_as_opened()
        if palette.painted is not None:
            # Mid-stroke, only the picture keeps up; all else waits for the brush to lift.
            self._picture.draw(self._picture_of(palette.painted, Overlay()))
            self._scores.rest()
            self._draw_progress()
            return
        board, table = self._document.work, TABLES[self._tables.keys[0]]
        self._problems = _problems_of(board, self._rules.current, table.players, teams=table.teams)
        self._suggestions.follow()
        self._under = ""
        with self._notices.reporting():  # a damaged picture must not stop the painting
            if artwork := self._tracing.pictures.get(BOARD_PICTURE):
                # Faded, so that the grid shows on a dark photo too.
                self._under = f'<g opacity=".7">{underlay(board, artwork)}</g>'
        self._draw_board(board)
        (self.add_class if self._shape.flat_topped else self.remove_class)("tl-flat")
        self._scores.follow(board, versions.pinned, versions.unjudged)
        versions.judge(self._scores.verdict_on)
        self._tools.show(palette.markup())
        self._files.show(
            button("Play this board", "play"),
            button("Print", "print", tip="A print-and-play kit of this board"),
            button("New", "page", "shape", tip="Start an empty board, or generate a fair one"),
            more=option("Duplicate", "duplicate")
            + option("Edit its note", "ask-note")
            + option("Download its picture", "download-picture"),
        )
        self._draw_side()

    def _draw_board(self, board: Board) -> None:
        overlay, picked = Overlay(), self._palette.picked
        lit = [picked] if picked and picked in board else []
        if self._page == "scores" and self._lit and self._lit in self._problems:
            lit += self._lit.fields
        elif self._page == "reach":
            self._maps.use(self._rules.current)
            overlay, self._reach_page = self._maps.answer(board, picked)
        elif self._page == "suggest":
            if previewed := self._suggestions.previewed:
                self._picture.draw(
                    difference_picture(previewed, legend=not self._shape.flat_topped)
                )
                return
            overlay = self._suggestions.limits.overlay()
        overlay = dataclasses.replace(
            overlay, rings={**overlay.rings, **dict.fromkeys(lit, HIGHLIGHT)}
        )
        self._picture.draw(self._picture_of(board, overlay))

    def _picture_of(self, board: Board, overlay: Overlay) -> Picture:
        return board_picture(
            board,
            dataclasses.replace(overlay, under=self._under),
            gaps=self._palette.brush == "add",
            legend=not self._shape.flat_topped,
        )

    def _is_busy(self) -> bool:
        return self._palette.painted is not None

    def _still_content(self) -> Content:
        return super()._still_content(), controls.box(
            self._scores.markup(self._versions.pinned_name)
        )

    def _draw_progress(self) -> None:
        if self._page in ("scores", "suggest"):
            self._draw_side()

    def _draw_side(self) -> None:
        pages = {
            "scores": self._scores_page,
            "suggest": self._suggestions.markup,
            "reach": lambda: self._reach_page,
            "shape": self._shape.markup,
            "picture": self._tracing.board_markup,
            "versions": self._versions.markup,
        }
        warning = {"scores": f"Scores ⚠{len(self._problems)}"} if self._problems else {}
        self._side.show(
            controls.tabs(_PAGES | warning, self._page, "page"),
            controls.element("div", pages[self._page](), "tl-page tl-scroll", data_key=self._page),
        )

    def _scores_page(self) -> Markup:
        fairer = button("Make it fairer", "suggest", tip="Look for small edits that help")
        return controls.html(
            self._tables.markup(),
            controls.box(self._scores.markup(self._versions.pinned_name), style="tl-live"),
            controls.line(fairer),
            problem_list(self._problems, self._lit),
            inventory(self._document.work),
        )

    @on("press", quiet=True)
    def _on_press(self, command: Command) -> None:
        if not (self._page == "suggest" and self._suggestions.takes(command)):
            self._palette.touch(command)

    @on("drag", quiet=True)
    def _on_drag(self, command: Command) -> None:
        self._on_press(command)

    @on("page", quiet=True)
    def _on_page(self, command: Command) -> None:
        if "reach" in (command.argument, self._page) and command.argument != self._page:
            # On the reach page a click asks the way, unless a brush is picked up again.
            self._palette.look(command.argument == "reach")
        self._page = command.argument
        self._versions.reload()

    @on("light", quiet=True)
    def _on_light(self, command: Command) -> None:
        problem = dict(enumerate(self._problems)).get(int(command.argument))
        self._lit = None if problem == self._lit else problem

    @on("suggest")
    def _on_suggest(self, command: Command) -> None:
        self._suggestions.improve()
        self._page = "suggest"

    @on("generate")
    def _on_generate(self, command: Command) -> None:
        self._suggestions.generate(command.values)
        self._page = "suggest"

    @on("apply")
    def _on_apply(self, command: Command) -> None:
        self._suggestions.apply(command.argument)
        if not self._suggestions.found:
            self._page = "scores"  # the list is spent, and the new scores are the news

    @on("why")
    def _on_why(self, command: Command) -> None:
        studies = filter(None, map(self._scores.studies.study, self._scores.studies.playing))
        self._dashboard()._explain(command.argument, studies)

    def _dashboard(self) -> Dashboard:
        return self._make_way_for(
            Dashboard, lambda: Dashboard(self, self, folder=self._folder), _WAY_BACK
        )

    @on("duplicate")
    def _on_duplicate(self, command: Command) -> None:
        copy = self.board.renamed(f"{self.board.name[:190]} copy").with_new_identity()
        pass_on_picture(self._folder, self.board, copy)
        self._document.open_new(copy)

    @on("ask-note")
    def _on_ask_note(self, command: Command) -> None:
        self._notices.ask_name(
            "A note under the board:", " ".join(self.board.note.split()), "note", "Keep"
        )

    @on("note")
    def _on_note(self, command: Command) -> None:
        self._document.change(dataclasses.replace(self.board, note=command.values["name"]))

    @on("download-picture")
    def _on_download_picture(self, command: Command) -> None:
        self._notices.download(f"{file_stem(self.board.name)}.svg", board_svg(self.board))

    @on("play")
    def _on_play(self, command: Command) -> None:
        table = self._make_way_for(
            PlayTable, lambda: PlayTable(self, self, folder=self._folder), _WAY_BACK
        )
        table.offer_new_game()

    @on("print")
    def _on_print(self, command: Command) -> None:
        from taulinor.widgets.printing import PrintPanel  # slow to import, and seldom wanted

        self._make_way_for(
            PrintPanel, lambda: PrintPanel(self, self, folder=self._folder), _WAY_BACK
        )
