"""The kinds of work that a designer edits, and where each is kept."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from taulinor.board.model import Board, load_board
from taulinor.files.shipped import BOARDS, RULE_SETS
from taulinor.rules.file import load_rules, rules_from_text
from taulinor.rules.model import RuleSet

Work = TypeVar("Work", Board, RuleSet)


@dataclass(frozen=True)
class Kind(Generic[Work]):
    """`saved` and `drafts` lie in the designer's folder; `key` holds the work in a draft's file."""

    noun: str
    key: str
    shipped: Path
    saved: Path
    drafts: Path
    load: Callable[[Path], Work]
    from_text: Callable[[str], Work]


BOARD = Kind[Board](
    noun="board",
    key="board",
    shipped=BOARDS,
    saved=Path("boards"),
    drafts=Path(".taulinor", "drafts"),
    load=load_board,
    from_text=Board.from_toml,
)
RULES = Kind[RuleSet](
    noun="rule set",
    key="rules",
    shipped=RULE_SETS,
    saved=Path("rules"),
    drafts=Path(".taulinor", "drafts", "rules"),
    load=load_rules,
    from_text=rules_from_text,
)
