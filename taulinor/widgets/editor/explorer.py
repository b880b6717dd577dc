"""Reachability maps of any board, with the table that compares its corners."""

from functools import lru_cache

from taulinor.board.model import Board
from taulinor.draw import controls
from taulinor.draw.board import board_picture
from taulinor.files.text import PathLike
from taulinor.geometry.measures import comparison_rows, comparison_sentence, measure_corners
from taulinor.rules.model import RuleSet
from taulinor.widgets.core.chooser import (
    BoardChooser,
    BoardSource,
    ChoosesRules,
    RulesChooser,
    RulesSource,
)
from taulinor.widgets.core.surface import Command
from taulinor.widgets.core.widget import Widget, row
from taulinor.widgets.editor.maps import MapChooser

_SIDE = '{choice}<div class="tl-page tl-scroll">{maps}{corners}</div>'


class ReachExplorer(ChoosesRules, Widget):
    """How far everything is from each corner. `board` may be an `Editor`."""

    def __init__(
        self,
        board: BoardSource = "standard",
        rules: RulesSource = "standard",
        *,
        folder: PathLike = ".",
    ) -> None:
        self._rules = RulesChooser(rules, folder)
        self._chooser, self._maps = BoardChooser(board, folder), MapChooser(self.rules)
        super().__init__()
        self._sections = [self._chooser, self._rules, self._maps]
        self._clicked: str | None = None
        self._picture, self._side = self._surface("tl-board"), self._surface("tl-side")
        self._side.add_class("tl-wide")
        self.children = [self._notice, row(self._picture, self._side)]
        self._refresh()

    @property
    def board(self) -> Board:
        """The board on show."""
        return self._chooser.board

    def _refresh(self) -> None:
        board, rules = self.board, self.rules
        self._maps.use(rules)
        overlay, maps = self._maps.answer(board, self._clicked if self._clicked in board else None)
        self._picture.draw(board_picture(board, overlay))
        choice = controls.line(
            controls.words("Board"), self._chooser.markup(), self._rules.markup()
        )
        self._side.show(_SIDE, choice=choice, maps=maps, corners=_comparison(board, rules))

    def _on_press(self, command: Command) -> None:
        self._clicked = command.argument


@lru_cache(maxsize=2)
def _comparison(board: Board, rules: RuleSet) -> str:
    corners = measure_corners(board, rules)
    return (
        controls.heading("The corners side by side")
        + controls.paragraph(comparison_sentence(corners))
        + controls.table(comparison_rows(corners))
    )
