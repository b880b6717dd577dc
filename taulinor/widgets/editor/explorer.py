"""Reachability maps of any board, with the table that compares its corners."""

from markupsafe import Markup

from taulinor.board.model import Board
from taulinor.draw import controls
from taulinor.draw.board import board_picture
from taulinor.draw.controls import Content
from taulinor.files.arguments import public
from taulinor.files.text import PathLike
from taulinor.geometry.measures import comparison_rows, comparison_sentence, measure_corners
from taulinor.language import cached_by_language, tr
from taulinor.rules.model import RuleSet
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.design_view import BoardSource, DesignView, RulesSource
from taulinor.widgets.core.widget import row
from taulinor.widgets.editor.maps import MapChooser


@public
class ReachExplorer(DesignView):
    """How far everything is from each corner. `board` may be an `Editor`."""

    def __init__(
        self,
        board: BoardSource = "standard",
        rules: RulesSource | None = None,
        *,
        folder: PathLike = ".",
    ) -> None:
        super().__init__(folder)
        self._join(board, rules)
        self._maps = MapChooser(self.rules)
        self._register(self._maps)
        self._clicked: str | None = None
        self._picture, self._side = self._surface("tl-board"), self._surface("tl-side", "tl-wide")
        self._lay_out(self._notices.surface, row(self._picture, self._side))

    def _draw(self) -> None:
        board, rules = self.board, self.rules
        self._maps.use(rules)
        overlay, maps = self._maps.answer(board, self._clicked if self._clicked in board else None)
        self._picture.draw(board_picture(board, overlay))
        self._side.show(
            controls.line(self._menus()),
            controls.box(maps, _comparison(board, rules), style="tl-page tl-scroll"),
        )

    def _still_content(self) -> Content:
        return super()._still_content(), controls.box(_comparison(self.board, self.rules))

    @on("press", quiet=True)
    def _on_press(self, command: Command) -> None:
        self._clicked = command.argument


@cached_by_language(2)
def _comparison(board: Board, rules: RuleSet) -> Markup:
    corners = measure_corners(board, rules)
    return (
        controls.heading(tr("The corners side by side"))
        + controls.paragraph(comparison_sentence(corners))
        + controls.table(comparison_rows(corners))
    )
