"""A design suite for Taulinor, the hex-board skirmish game by Viktor Salvátor Komárek.

The names here and in `taulinor.widgets` are the public interface; other modules may change.
"""

import importlib
from typing import TYPE_CHECKING

from taulinor.board.field import Field
from taulinor.board.model import Board, load_board
from taulinor.board.shapes import new_board
from taulinor.errors import TaulinorError, TaulinorWarning
from taulinor.geometry.problems import Problem, check
from taulinor.play.actions import Action
from taulinor.play.game import Event, Game
from taulinor.play.seating import Restriction
from taulinor.records.file import load_record
from taulinor.records.tree import Node, Record
from taulinor.rules.file import load_rules
from taulinor.rules.model import RuleSet
from taulinor.rules.parts import Ability, Card, Nation, Settings, Spell

if TYPE_CHECKING:
    from taulinor.bots.players import Bot
    from taulinor.bots.practice.model import Practice, load_practice
    from taulinor.diary.book import Diary
    from taulinor.diary.entry import DiaryEntry
    from taulinor.draw.colouring import ColouredBoard, colour_board
    from taulinor.experiments.choice import corner_choice
    from taulinor.experiments.compare import compare
    from taulinor.experiments.findings import findings
    from taulinor.experiments.health import Health, health
    from taulinor.experiments.restricted import restricted_play
    from taulinor.experiments.rulings import rulings
    from taulinor.experiments.sweep import Sweep, sweep
    from taulinor.experiments.why.explain import explain
    from taulinor.experiments.why.results import Cause, Explanation
    from taulinor.geometry.survey import Reach, reach
    from taulinor.kit.printing import Kit, print_kit
    from taulinor.kit.sell_sheet import sell_sheet
    from taulinor.kit.tabletop import export_pictures
    from taulinor.optimise.boards.calls import generate_boards, suggest
    from taulinor.optimise.boards.results import Suggestion, Suggestions
    from taulinor.optimise.cards.balance import Balancing, balance
    from taulinor.packs.packing import pack_contents, write_pack
    from taulinor.packs.unpacking import Unpacked, open_pack
    from taulinor.reports.charts import chart
    from taulinor.reports.report import write_report
    from taulinor.reports.sweep import sweep_chart
    from taulinor.storage.cards.card_sheet import read_cards, write_cards
    from taulinor.storage.current import current_board, current_rules
    from taulinor.studies.fairness import fairness
    from taulinor.studies.players import load_bot
    from taulinor.studies.practising import practise
    from taulinor.studies.study import Study, load_study

__version__ = "0.2.0"

__all__ = [
    "Ability",
    "Action",
    "Balancing",
    "Board",
    "Bot",
    "Card",
    "Cause",
    "ColouredBoard",
    "Diary",
    "DiaryEntry",
    "Event",
    "Explanation",
    "Field",
    "Game",
    "Health",
    "Kit",
    "Nation",
    "Node",
    "Practice",
    "Problem",
    "Reach",
    "Record",
    "Restriction",
    "RuleSet",
    "Settings",
    "Spell",
    "Study",
    "Suggestion",
    "Suggestions",
    "Sweep",
    "TaulinorError",
    "TaulinorWarning",
    "Unpacked",
    "balance",
    "chart",
    "check",
    "colour_board",
    "compare",
    "corner_choice",
    "current_board",
    "current_rules",
    "explain",
    "export_pictures",
    "fairness",
    "findings",
    "generate_boards",
    "health",
    "load_board",
    "load_bot",
    "load_practice",
    "load_record",
    "load_rules",
    "load_study",
    "new_board",
    "open_pack",
    "pack_contents",
    "practise",
    "print_kit",
    "reach",
    "read_cards",
    "restricted_play",
    "rulings",
    "sell_sheet",
    "suggest",
    "sweep",
    "sweep_chart",
    "write_cards",
    "write_pack",
    "write_report",
]

# These need NumPy, pandas or plotly, which are slow to import.
_ON_FIRST_USE = {
    "current_rules": "storage.current",
    "current_board": "storage.current",
    "ColouredBoard": "draw.colouring",
    "colour_board": "draw.colouring",
    "explain": "experiments.why.explain",
    "Explanation": "experiments.why.results",
    "Cause": "experiments.why.results",
    "Balancing": "optimise.cards.balance",
    "Bot": "bots.players",
    "Health": "experiments.health",
    "Kit": "kit.printing",
    "Suggestion": "optimise.boards.results",
    "Suggestions": "optimise.boards.results",
    "Sweep": "experiments.sweep",
    "Study": "studies.study",
    "Reach": "geometry.survey",
    "reach": "geometry.survey",
    "chart": "reports.charts",
    "write_report": "reports.report",
    "fairness": "studies.fairness",
    "load_bot": "studies.players",
    "load_practice": "bots.practice.model",
    "Practice": "bots.practice.model",
    "practise": "studies.practising",
    "load_study": "studies.study",
    "compare": "experiments.compare",
    "corner_choice": "experiments.choice",
    "findings": "experiments.findings",
    "health": "experiments.health",
    "restricted_play": "experiments.restricted",
    "rulings": "experiments.rulings",
    "balance": "optimise.cards.balance",
    "suggest": "optimise.boards.calls",
    "generate_boards": "optimise.boards.calls",
    "read_cards": "storage.cards.card_sheet",
    "write_cards": "storage.cards.card_sheet",
    "sweep": "experiments.sweep",
    "sweep_chart": "reports.sweep",
    "print_kit": "kit.printing",
    "Diary": "diary.book",
    "DiaryEntry": "diary.entry",
    "export_pictures": "kit.tabletop",
    "sell_sheet": "kit.sell_sheet",
    "write_pack": "packs.packing",
    "open_pack": "packs.unpacking",
    "pack_contents": "packs.packing",
    "Unpacked": "packs.unpacking",
}


def __getattr__(name: str) -> object:
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module 'taulinor' has no attribute {name!r}")
    return getattr(importlib.import_module(f"taulinor.{_ON_FIRST_USE[name]}"), name)


def __dir__() -> list[str]:
    return __all__
