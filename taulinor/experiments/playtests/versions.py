"""The versions of the game that the author played, as rule sets and boards."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from taulinor.board.model import Board, load_board
from taulinor.errors import located
from taulinor.files import toml
from taulinor.files.text import read_text
from taulinor.files.values import Whole
from taulinor.rules.file import load_rules
from taulinor.rules.model import RuleSet

LAST_TEST = 12

_FOLDER = Path(__file__).parent
_FORMAT = 1


@dataclass(frozen=True)
class Version:
    """What was on the table in some of the tests. `his` is what the author's account says of it,
    and `ours` what had to be supplied beyond the usual board and cards."""

    tests: tuple[int, ...]
    board: Board
    rules: RuleSet
    his: str
    ours: str

    @property
    def file_name(self) -> str:
        """The name under which its board and its rule set are saved."""
        return _file_name(self.tests[0])


def version_of_test(test: object, settings: Mapping[str, Any] | None = None) -> Version:
    """The version played in a test, from 1 to 12, with any `settings` laid over its rules."""
    with located("playtest"):
        number = Whole(1, LAST_TEST)(test)
    version = next(version for version in _versions() if number in version.tests)
    return dataclasses.replace(version, rules=version.rules.changed(settings=settings or {}))


@cache
def _versions() -> tuple[Version, ...]:
    data = toml.parse(read_text(_FOLDER / "versions.toml"))[0]
    return tuple(
        _version(**each) for each in toml.top_level(data, ["versions"], _FORMAT)["versions"]
    )


def _version(tests: list[int], board: str, his: str, ours: str = "", houses: Any = None) -> Version:
    rules, laid = load_rules(_FOLDER / "rules" / _file_name(tests[0])), load_board(board)
    fields = {
        name: dataclasses.replace(field, house=name in houses) if houses else field
        for name, field in laid.fields.items()
    }
    # Without the shipped file's text, whose comments are about another board.
    rebuilt = Board(laid.with_fields(fields).rows, rules.name, laid.note)
    return Version(tuple(tests), rebuilt, rules, his, ours)


def _file_name(test: int) -> str:
    return f"playtest-{test:02}.toml"
