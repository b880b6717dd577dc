"""The record file: a TOML header, a line "[moves]", and then one action on each line."""

import re
from collections.abc import Iterator
from pathlib import Path

from taulinor.errors import TaulinorError, located, quoted
from taulinor.files.arguments import public
from taulinor.files.shipped import EXAMPLES, find_file
from taulinor.files.text import PathLike, read_text, require_size, write_file
from taulinor.files.toml import plain_spaces
from taulinor.files.values import Text
from taulinor.language import tr
from taulinor.records.header import read_header, write_header
from taulinor.records.tree import MAX_ACTIONS, MAX_COMMENT, Node, Record

SUFFIX = ".game"
MAX_RECORD_BYTES = 20_000_000

_SPACE = r"(?:[^\S\n]|[\u200b-\u200d\u2060\ufeff])*+"
_MOVES = re.compile(rf"(?im)^{_SPACE}\[{_SPACE}moves{_SPACE}\](?={_SPACE}(#|$))")
_ACTIONS = re.compile(rf"(?im)^{_SPACE}(?:end{_SPACE}$|(?:recruit|move|attack)\s+\w)")
_LINES = re.compile("(?m)^.*")
_ACTION_AND_MARK = re.compile(r"([^!?]*)(.*)")


@public
def load_record(source: PathLike) -> Record:
    """A record file, or a shipped example by its name."""
    path = find_file(source, tr("game record"), EXAMPLES, suffix=SUFFIX)
    text = read_text(path, MAX_RECORD_BYTES)
    with located(path):
        return read_record(text, path)


def read_record(text: str, path: Path) -> Record:
    """The record in this text. Boards and rule sets that it names are looked for beside `path`."""
    if len(_ACTIONS.findall(text)) > 4 * MAX_ACTIONS:
        raise TaulinorError(
            tr(
                "the record is too long; the limit is {limit:,} actions.",
                limit=MAX_ACTIONS,
            )
        )
    header, moves = _halves(text)
    reader = _Reader(read_header(header, path))
    for number, line in enumerate(_LINES.finditer(moves), header.count("\n") + 1):
        with located(tr("line {number}", number=number)):
            reader.read(line[0], number)
    if reader.open_variations:
        raise TaulinorError(
            tr(
                'line {number}: this "(" has no ")".',
                number=reader.open_variations[-1][1],
            )
        )
    reader.go_to(reader.node)
    return reader.node.record


def _halves(text: str) -> tuple[str, str]:
    """The header, and all that follows the word [moves]."""
    if found := _MOVES.search(text):
        return text[: found.start()], text[found.end() :]
    if action := _ACTIONS.search(text):
        number = text.count("\n", 0, action.start()) + 1
        raise TaulinorError(
            tr('line {number}: the line "[moves]" must come before the actions.', number=number)
        )
    return text, ""


class _Reader:
    """Builds the tree line by line. Annotations belong to the action above them."""

    def __init__(self, record: Record) -> None:
        self.node = record.root
        self.open_variations: list[tuple[Node, int]] = []
        self._comment = ""  # more for this node, which checks the whole of it at every change

    def read(self, line: str, number: int) -> None:
        words, mark, comment = line.partition("#")  # a comment keeps its invisible marks
        if (words := plain_spaces(words).strip()).startswith("--"):
            return
        if words:
            with located(quoted(words)):
                self._follow(words, number)
        if mark:
            with located("comment"):
                self._comment += "\n" + Text(MAX_COMMENT, one_line=False)(comment.strip())
            if len(self._comment) > MAX_COMMENT:
                self.go_to(self.node)

    def go_to(self, node: Node) -> None:
        if self._comment:
            self.node.comment = (self.node.comment + self._comment).strip()
        self.node, self._comment = node, ""

    def _follow(self, line: str, number: int) -> None:
        word, *fields = line.lower().split()
        if line == "(":
            if not self.node.parent:
                raise TaulinorError(
                    tr("a variation replaces the action above it, and there is none.")
                )
            self.open_variations.append((self.node, number))
            self.go_to(self.node.parent)
        elif line == ")":
            if not self.open_variations:
                raise TaulinorError(tr("no variation is open here."))
            self.go_to(self.open_variations.pop()[0])
        elif line[0] == "(" or line[-1] == ")":
            raise TaulinorError(tr("a bracket stands on a line of its own."))
        elif word == "arrow":
            if len(fields) != 2:
                raise TaulinorError(tr('an arrow looks like "arrow a1 b2".'))
            if tuple(fields) not in self.node.arrows:
                self.node.toggle_arrow(*fields)
        elif word == "highlight":
            for field in fields:
                if field not in self.node.highlights:
                    self.node.toggle_highlight(field)
        elif word == "puzzle":
            self.node.puzzle = tuple(fields or [""])
        elif word == "print" and not fields:
            self.node.in_rule_book = True
        else:
            ((action, mark),) = _ACTION_AND_MARK.findall(line)[:1]
            self.go_to(self.node.play(action))
            self.node.mark = mark.strip() or self.node.mark


def save_record(record: Record, path: PathLike, overwrite: bool) -> Path:
    """Write a record to a file that reads back, and return its path."""

    def reader(data: bytes) -> None:  # the actions were checked as they were played
        require_size(data, MAX_RECORD_BYTES)
        read_header(data.partition(b"\n[moves]\n")[0].decode(), Path())

    return write_file(path, write_record(record), overwrite=overwrite, reader=reader)


def write_record(record: Record) -> str:
    """The file's text."""
    lines = [*_annotations(record.root, "")]
    if record.root.children:
        lines += _line_from(record.root.children[0], "")
    return f"{write_header(record)}\n[moves]\n" + "".join(f"{line}\n" for line in lines)


def _line_from(node: Node, indent: str) -> Iterator[str]:
    while parent := node.parent:
        if not indent and parent.opens_turn:
            yield f"\n-- Round {parent.position['round']}, {parent.position['turn']}"
        yield f"{indent}{node.action} {node.mark}".rstrip()
        yield from _annotations(node, indent + "  ")
        for variation in parent.children[1:] if node is parent.children[0] else ():
            yield f"{indent}("
            yield from _line_from(variation, indent + "  ")
            yield f"{indent})"
        if not node.children:
            return
        node = node.children[0]


def _annotations(node: Node, indent: str) -> Iterator[str]:
    for line in node.comment.splitlines():
        yield f"{indent}# {line}".rstrip()
    for origin, target in node.arrows:
        yield f"{indent}arrow {origin} {target}"
    if node.highlights:
        yield f"{indent}highlight {' '.join(node.highlights)}"
    if node.puzzle:
        yield f"{indent}puzzle {' '.join(node.puzzle)}"
    if node.in_rule_book:
        yield f"{indent}print"
