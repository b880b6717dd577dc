"""The board editor: brushes, the board, and what the board has to say for itself."""

import dataclasses
from functools import lru_cache

from taulinor.board.model import Board
from taulinor.draw import controls
from taulinor.draw.board import board_picture
from taulinor.draw.overlay import HIGHLIGHT, Overlay
from taulinor.draw.suggestions import difference_picture
from taulinor.files.shipped import user_path
from taulinor.files.text import PathLike
from taulinor.geometry.problems import Problem, check
from taulinor.rules.file import load_rules
from taulinor.rules.model import RuleSet
from taulinor.storage.document import Desk
from taulinor.widgets.core.background import Update
from taulinor.widgets.core.chooser import RulesSource, Tuning
from taulinor.widgets.core.file_bar import DESK_KEYS
from taulinor.widgets.core.surface import Command
from taulinor.widgets.core.widget import Widget, row
from taulinor.widgets.editor.filebar import FileBar
from taulinor.widgets.editor.maps import MapChooser
from taulinor.widgets.editor.pages import ShapePage, VersionsPage, inventory, problem_list
from taulinor.widgets.editor.palette import BRUSH_KEYS, Palette
from taulinor.widgets.editor.scores import TABLES, LiveScores
from taulinor.widgets.editor.suggestions import Hooks, SuggestionsPage
from taulinor.widgets.games.play import PlayTable

_PAGES = {page: page.capitalize() for page in ("fairness", "suggest", "reach", "shape", "versions")}
_KEYS = BRUSH_KEYS | DESK_KEYS
_SIDE = '{tabs}<div class="tl-page tl-scroll">{controls}{scores}{facts}</div>'

_problems_of = lru_cache(maxsize=4)(check)


def _source_of(rules: RulesSource) -> RuleSet | Tuning:
    return rules if isinstance(rules, Tuning) else load_rules(rules)


class Editor(Widget):
    """Paint a board and watch its corners' chances. Boards are saved under `folder`."""

    def __init__(
        self,
        board: Board | PathLike = "standard",
        rules: RulesSource = "standard",
        *,
        folder: PathLike = ".",
    ) -> None:
        self._given_rules = _source_of(rules)
        self._desk = Desk(user_path(folder).absolute(), board)
        super().__init__()
        self._page = "fairness"
        self._problems: list[Problem] = []
        self._lit: Problem | None = None
        top, self._tools = self._surface(), self._surface("tl-palette")
        self._picture, self._side = self._surface("tl-board"), self._surface("tl-side")
        self._picture.keys_wanted = list(_KEYS)
        self._editing = top, row(self._tools, self._picture, self._side)
        self._way_back = self._surface()
        self._table: PlayTable | None = None
        self._printer: Widget | None = None
        self.children = [self._way_back, top, self._notice, self._editing[1]]

        self._palette = Palette(self._desk)
        self._files = FileBar(self._desk, top, self.notify, self._opened)
        self._scores = LiveScores(self.rules, self._lock, self._receive, self._report)
        self._maps = MapChooser(self.rules)
        self._shape = ShapePage(self._desk, self._files.came_in)
        self._versions = VersionsPage(self._desk, self.notify)
        hooks = self._show_side, self._refresh, self._report, self._files.came_in
        self._suggestions = SuggestionsPage(self._desk, self._scores, Hooks(self._lock, *hooks))
        self._side_parts: dict[str, str] = {}
        self._sections = [self._palette, self._files, self._scores]
        self._sections += [self._maps, self._shape, self._versions]
        self._sections += [self._suggestions, self._suggestions.wishes]
        self._files.offer_draft()
        with self._lock:
            self._refresh()

    @property
    def board(self) -> Board:
        """The board as it is now. Assigning to it is one step that can be undone."""
        return self._desk.board

    @board.setter
    def board(self, board: Board) -> None:
        with self._lock:
            self._desk.change(board)
            self._refresh()

    @property
    def rules(self) -> RuleSet:
        """The rule set in use. Those of a workshop are read afresh at every click."""
        given = self._given_rules
        return given.rules if isinstance(given, Tuning) else given

    @rules.setter
    def rules(self, rules: RulesSource) -> None:
        with self._lock:
            self._given_rules = _source_of(rules)
            self._refresh()

    def _follow_rules(self) -> None:
        if (rules := self.rules) != self._scores.rules:
            self._scores.rules = rules
            self._maps.use(rules)
            if self._table:
                self._table.offer_new_game()

    def _refresh(self) -> None:
        board, painting = self.board, self._palette.stroke is not None
        if painting:
            # Mid-stroke, only the picture keeps up; all else waits for the brush to lift.
            self._picture.draw(board_picture(board, gaps=self._palette.brush == "add"))
            self._scores.follow([])
            self._show_side()
            return
        self._follow_rules()
        self._suggestions.follow()
        players, teams = TABLES[self._scores.table]
        problems = _problems_of(board, self.rules, players, teams=teams)
        overlay, page = self._page_of(board)
        lit = self._lit if self._lit in problems and self._page == "fairness" else None
        rings = dict.fromkeys(lit.fields if lit else (), HIGHLIGHT)
        if self._palette.picked and self._palette.picked in board:
            rings[self._palette.picked] = HIGHLIGHT
        overlay = dataclasses.replace(overlay, rings={**overlay.rings, **rings})
        if self._page == "suggest" and (previewed := self._suggestions.previewed):
            self._picture.draw(difference_picture(previewed))
        else:
            self._picture.draw(board_picture(board, overlay, gaps=self._palette.brush == "add"))
        self._tools.markup = self._palette.markup()
        self._files.show()

        warning = f" ⚠{len(problems)}" if problems else ""
        facts = {
            "fairness": problem_list(problems, lit) + inventory(board),
            "suggest": self._suggestions.list_markup(),
        }
        self._side_parts = {
            "tabs": controls.tabs(_PAGES | {"fairness": f"Fairness{warning}"}, self._page, "page"),
            "controls": page,
            "facts": facts.get(self._page, ""),
        }
        self._problems = problems
        unjudged = [version.board for version in self._versions.versions if not version.verdict]
        self._scores.follow([board, self._versions.pinned, *unjudged])
        self._judge_versions()
        self._show_side()

    def _page_of(self, board: Board) -> tuple[Overlay, str]:
        if self._page == "reach":
            return self._maps.answer(board, self._palette.picked)
        if self._page == "suggest":
            return self._suggestions.wishes.overlay(), self._suggestions.markup()
        if self._page == "shape":
            return Overlay(), self._shape.markup()
        if self._page == "versions":
            return Overlay(), self._versions.markup()
        table = controls.menu("table", list(TABLES), self._scores.table, "table")
        fairer = controls.button("Make it fairer", "suggest", tip="Look for small edits that help")
        return Overlay(), controls.line(controls.words("Chances:"), table, fairer)

    def _show_side(self) -> None:
        scores = self._scores.markup(self._versions.pinned_name) if self._page == "fairness" else ""
        if self._page == "suggest":
            scores = self._suggestions.progress_markup()
        self._side.show(_SIDE, **self._side_parts, scores=scores)

    def _receive(self, update: Update) -> None:
        if update.finished:
            self._judge_versions()
        self._show_side()

    def _judge_versions(self) -> None:
        """Write each verdict that has come in into the version that waited for it."""
        for version in self._versions.versions:
            if not version.verdict and (verdict := self._scores.verdict_on(version.board)):
                with self._reporting():
                    version.with_verdict(verdict)
                self._versions.reload()
                if self._page == "versions":
                    self._side_parts["controls"] = self._versions.markup()

    def _opened(self) -> None:
        self._on_dismiss()
        self._palette.picked = None
        self._suggestions.wishes.unlock()
        self._versions.pin(self.board, "the board as opened")

    def _route(self, command: Command) -> None:
        if self._page == "suggest" and self._suggestions.intercepts(command):
            return
        super()._route(command)
        if command.name in ("suggest", "generate"):
            self._page = "suggest"
        elif command.name == "apply" and not self._suggestions.list_markup():
            self._page = "fairness"  # the list is spent, and the new scores are the news

    def _on_key(self, command: Command) -> None:
        if not self._way_back.markup:  # else a guest is on show, and the editor is hidden
            self._route(_KEYS[command.argument])

    def _on_page(self, command: Command) -> None:
        if "reach" in (command.argument, self._page) and command.argument != self._page:
            # On the reach page a click asks the way, unless a brush is picked up again.
            self._palette.look(command.argument == "reach")
        self._page = command.argument
        self._versions.reload()

    def _on_play(self, command: Command) -> None:
        self._table = self._table or PlayTable(self, self, folder=self._desk.folder)
        self._table.offer_new_game()
        self._make_way_for(self._table)

    def _on_print(self, command: Command) -> None:
        from taulinor.widgets.printing import PrintPanel  # slow to import, and seldom wanted

        self._printer = self._printer or PrintPanel(self, self, folder=self._desk.folder)
        self._printer.dispatch(Command("look-again"))
        self._make_way_for(self._printer)

    def _on_edit(self, command: Command) -> None:
        if self._table:
            self._table.dispatch(Command("pause"))
        self._make_way_for(None)

    def _make_way_for(self, guest: Widget | None) -> None:
        """Show another widget in the editor's place, or with None the editor again."""
        self._way_back.markup = controls.button("◀ Back to the editor", "edit") * bool(guest)
        if guest and guest not in self.children:
            self.children = [*self.children, guest]
        for part in self._editing:
            part.layout.display = "none" if guest else None
        for each in filter(None, (self._table, self._printer)):
            each.layout.display = None if each is guest else "none"

    def _on_light(self, command: Command) -> None:
        problem = self._problems[int(command.argument)]
        self._lit = None if problem == self._lit else problem
