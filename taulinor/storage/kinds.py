"""The four kinds of work that a designer keeps, and how each is read, written and named."""

import base64
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from taulinor.board.model import Board, load_board
from taulinor.errors import TaulinorError, located
from taulinor.files.shipped import BOARDS, EXAMPLES, RULE_SETS
from taulinor.files.text import MAX_FILE_BYTES, PathLike
from taulinor.files.values import Text
from taulinor.language import Message, tr
from taulinor.records import file as record_file
from taulinor.records.tree import Record
from taulinor.rules.file import load_rules, rules_from_text
from taulinor.rules.model import RuleSet
from taulinor.studies import study_file
from taulinor.studies.study import Study, load_study, study_bytes

Work = TypeVar("Work", bound=Board | RuleSet | Record | Study)


@dataclass(frozen=True)
class Kind(Generic[Work]):
    """`key` names the work in a snapshot's file and as a widget's trait. `saved` and `drafts` lie
    in the designer's folder. The text of a rule set names its base from the path that is given."""

    key: str
    noun: Message
    type: type[Work]
    suffix: str
    shipped: Path | None
    saved: Path
    drafts: Path
    max_bytes: int
    max_undo: int
    load: Callable[[PathLike], Work]
    from_text: Callable[[str, Path], Work]
    to_text: Callable[[Work, Path | None], str]
    name_of: Callable[[Work], str]
    renamed: Callable[[Work, str], Work]


def _retitled(record: Record, title: str) -> Record:
    with located("title"):
        record.title = Text(200)(title)
    return record


def _study_from_text(text: str, path: Path) -> Study:
    try:
        return Study(*study_file.decoded(base64.b64decode(text)))
    except ValueError:
        raise TaulinorError(tr("this study is damaged.")) from None


BOARD = Kind[Board](
    key="board",
    noun=Message("board"),
    type=Board,
    suffix=".toml",
    shipped=BOARDS,
    saved=Path("boards"),
    drafts=Path(".taulinor", "drafts"),
    max_bytes=MAX_FILE_BYTES,
    max_undo=200,
    load=load_board,
    from_text=lambda text, path: Board.from_toml(text, path.stem),
    to_text=lambda board, path: board.to_toml(),
    name_of=lambda board: board.name,
    renamed=Board.renamed,
)
RULES = Kind[RuleSet](
    key="rules",
    noun=Message("rule set"),
    type=RuleSet,
    suffix=".toml",
    shipped=RULE_SETS,
    saved=Path("rules"),
    drafts=Path(".taulinor", "drafts", "rules"),
    max_bytes=MAX_FILE_BYTES,
    max_undo=200,
    load=load_rules,
    from_text=rules_from_text,
    to_text=RuleSet.to_toml,
    name_of=lambda rules: rules.name,
    renamed=RuleSet.renamed,
)
RECORD = Kind[Record](
    key="record",
    noun=Message("game"),
    type=Record,
    suffix=record_file.SUFFIX,
    shipped=EXAMPLES,
    saved=Path("games"),
    drafts=Path(".taulinor", "unsaved-games"),
    max_bytes=record_file.MAX_RECORD_BYTES,
    max_undo=50,
    load=record_file.load_record,
    from_text=record_file.read_record,
    to_text=lambda record, path: record.to_text(),
    name_of=lambda record: record.title,
    renamed=_retitled,
)
STUDY = Kind[Study](
    key="study",
    noun=Message("study"),
    type=Study,
    suffix=study_file.SUFFIX,
    shipped=None,
    saved=Path("studies"),
    drafts=Path(".taulinor", "drafts", "studies"),
    max_bytes=study_file.MAX_BYTES,
    max_undo=0,
    load=load_study,
    from_text=_study_from_text,
    to_text=lambda study, path: base64.b64encode(study_bytes(study)).decode(),
    name_of=lambda study: f"{study.board.name} {study.plan.describe()}",
    renamed=lambda study, name: study,  # only its file has a name
)


def titled(kind: Kind[Any], name: str) -> str:
    """A board's or a rule set's name in a menu: "board: Even"."""
    return tr("board: {name}", name=name) if kind is BOARD else tr("rules: {name}", name=name)
