"""A design suite for Taulinor, the hex-board skirmish game by Viktor Salvátor Komárek."""

from taulinor.board.model import Board, load_board
from taulinor.errors import TaulinorError
from taulinor.rules.file import load_rules
from taulinor.rules.model import RuleSet

__all__ = ["Board", "RuleSet", "TaulinorError", "load_board", "load_rules"]
