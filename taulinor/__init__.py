"""A design suite for Taulinor, the hex-board skirmish game by Viktor Salvátor Komárek.

The names here and in `taulinor.widgets` are the public interface; other modules may change.
"""

import importlib
from typing import TYPE_CHECKING

from taulinor.analysis.problems import Problem, check
from taulinor.board.field import Field
from taulinor.board.model import Board, load_board
from taulinor.board.shapes import new_board
from taulinor.errors import TaulinorError
from taulinor.play.actions import Action
from taulinor.play.game import Game
from taulinor.play.seating import Restriction
from taulinor.records.file import load_record
from taulinor.records.tree import Record
from taulinor.rules.file import load_rules
from taulinor.rules.model import RuleSet

if TYPE_CHECKING:
    from taulinor.analysis.choice import corner_choice
    from taulinor.analysis.compare import compare
    from taulinor.analysis.fairness import fairness
    from taulinor.analysis.findings import findings
    from taulinor.analysis.health import health
    from taulinor.analysis.restricted import restricted_play
    from taulinor.analysis.rulings import rulings
    from taulinor.analysis.study import Study, load_study
    from taulinor.analysis.survey import Reach, reach
    from taulinor.analysis.sweep import sweep
    from taulinor.bots.players import load_bot
    from taulinor.design.balance import balance
    from taulinor.design.card_sheet import read_cards, write_cards
    from taulinor.design.suggest.calls import generate_boards, suggest
    from taulinor.draw.charts import chart
    from taulinor.draw.kit.printing import print_kit
    from taulinor.draw.report import write_report
    from taulinor.draw.sweep import sweep_chart

__all__ = [
    "Action",
    "Board",
    "Field",
    "Game",
    "Problem",
    "Reach",
    "Record",
    "Restriction",
    "RuleSet",
    "Study",
    "TaulinorError",
    "balance",
    "chart",
    "check",
    "compare",
    "corner_choice",
    "fairness",
    "findings",
    "generate_boards",
    "health",
    "load_board",
    "load_bot",
    "load_record",
    "load_rules",
    "load_study",
    "new_board",
    "print_kit",
    "reach",
    "read_cards",
    "restricted_play",
    "rulings",
    "suggest",
    "sweep",
    "sweep_chart",
    "write_cards",
    "write_report",
]

# These need NumPy, pandas or plotly, which are slow to import.
_ON_FIRST_USE = {
    "Study": "analysis.study",
    "Reach": "analysis.survey",
    "reach": "analysis.survey",
    "chart": "draw.charts",
    "write_report": "draw.report",
    "fairness": "analysis.fairness",
    "load_bot": "bots.players",
    "load_study": "analysis.study",
    "compare": "analysis.compare",
    "corner_choice": "analysis.choice",
    "findings": "analysis.findings",
    "health": "analysis.health",
    "restricted_play": "analysis.restricted",
    "rulings": "analysis.rulings",
    "balance": "design.balance",
    "suggest": "design.suggest.calls",
    "generate_boards": "design.suggest.calls",
    "read_cards": "design.card_sheet",
    "write_cards": "design.card_sheet",
    "sweep": "analysis.sweep",
    "sweep_chart": "draw.sweep",
    "print_kit": "draw.kit.printing",
}


def __getattr__(name: str) -> object:
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module 'taulinor' has no attribute {name!r}")
    return getattr(importlib.import_module(f"taulinor.{_ON_FIRST_USE[name]}"), name)


def __dir__() -> list[str]:
    return __all__
