"""What is said beside a game about where its board and its numbers come from."""

from taulinor.board.model import NOT_THE_AUTHORS, Board
from taulinor.language import shipped_text
from taulinor.rules.model import RuleSet

OUR_LAYOUT = "The board is a layout of the suite's own."


def board_note(board: Board, rules: RuleSet) -> str:
    """In a designer's own game nothing is lost, but a board of the suite's stays credited to it."""
    if rules.own and board.note.startswith(NOT_THE_AUTHORS):
        return OUR_LAYOUT
    return board.note


def notes_on(board: Board, rules: RuleSet) -> str:
    """The board's note and the rule set's."""
    return f"{shipped_text(board_note(board, rules))} {shipped_text(rules.note)}".strip()
