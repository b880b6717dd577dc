from .board.field import Field as Field
from .board.model import Board as Board, load_board as load_board
from .board.shapes import new_board as new_board
from .bots.players import Bot as Bot
from .bots.practice.model import Practice as Practice, load_practice as load_practice
from .diary.book import Diary as Diary
from .diary.entry import DiaryEntry as DiaryEntry
from .draw.colouring import ColouredBoard as ColouredBoard, colour_board as colour_board
from .draw.turn_export import export_turn as export_turn
from .errors import TaulinorError as TaulinorError, TaulinorWarning as TaulinorWarning
from .experiments.choice import corner_choice as corner_choice
from .experiments.compare import compare as compare
from .experiments.findings import findings as findings
from .experiments.health import Health as Health, health as health
from .experiments.preview.calls import preview as preview
from .experiments.restricted import restricted_play as restricted_play
from .experiments.rulings import rulings as rulings
from .experiments.strategies.calls import strategies as strategies
from .experiments.strategies.result import Strategies as Strategies
from .experiments.sweep import Sweep as Sweep, sweep as sweep
from .experiments.why.explain import explain as explain
from .experiments.why.results import Cause as Cause, Explanation as Explanation
from .files.languages import set_language as set_language
from .geometry.problems import Problem as Problem, check as check
from .geometry.survey import Reach as Reach, reach as reach
from .kit.printing import Kit as Kit, print_kit as print_kit
from .kit.sell_sheet import sell_sheet as sell_sheet
from .kit.tabletop import export_pictures as export_pictures
from .optimise.boards.calls import generate_boards as generate_boards, suggest as suggest
from .optimise.boards.results import Suggestion as Suggestion, Suggestions as Suggestions
from .optimise.cards.balance import balance as balance
from .optimise.cards.result import Balancing as Balancing
from .packs.packing import pack_contents as pack_contents, write_pack as write_pack
from .packs.unpacking import Unpacked as Unpacked, open_pack as open_pack
from .play.actions import Action as Action
from .play.game import Event as Event, Game as Game
from .play.seating import Restriction as Restriction
from .records.file import load_record as load_record
from .records.tree import Node as Node, Record as Record
from .reports.charts import chart as chart
from .reports.report import write_report as write_report
from .reports.sweep import sweep_chart as sweep_chart
from .rules.file import load_rules as load_rules
from .rules.model import RuleSet as RuleSet
from .rules.parts import (
    Ability as Ability,
    Card as Card,
    Nation as Nation,
    Settings as Settings,
    Spell as Spell,
)
from .storage.cards.card_sheet import read_cards as read_cards, write_cards as write_cards
from .storage.current import (
    current_board as current_board,
    current_design as current_design,
    current_rules as current_rules,
)
from .studies.fairness import fairness as fairness
from .studies.players import load_bot as load_bot
from .studies.practising import practise as practise
from .studies.study import Study as Study, load_study as load_study

__version__: str
