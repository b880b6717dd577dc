"""The record file: a TOML header, a line "[moves]", and then one action on each line."""

import re
from collections.abc import Iterator
from pathlib import Path

from taulinor.errors import TaulinorError, located, quoted
from taulinor.files.shipped import EXAMPLES, find_file
from taulinor.files.text import PathLike, read_text, require_size, write_file
from taulinor.files.toml import plain_spaces
from taulinor.records.header import read_header, write_header
from taulinor.records.tree import MAX_ACTIONS, Node, Record

SUFFIX = ".game"
MAX_RECORD_BYTES = 20_000_000

_MOVES = re.compile(r"\[\s*moves\s*\]", re.IGNORECASE)
_ACTION = re.compile("(?!arrow|highlight)[a-z]", re.IGNORECASE)
_ACTION_AND_MARK = re.compile(r"([^!?]*)(.*)")


def load_record(source: PathLike) -> Record:
    """A record file, or a shipped example by its name."""
    path = find_file(source, "game record", EXAMPLES, suffix=SUFFIX)
    text = read_text(path, MAX_RECORD_BYTES)
    with located(path):
        return read_record(text, path)


def read_record(text: str, path: Path) -> Record:
    """The record in this text. Boards and rule sets that it names are looked for beside `path`."""
    lines = text.split("\n")
    bare = [plain_spaces(line).strip() for line in lines]
    start = next((n for n, line in enumerate(bare) if _MOVES.fullmatch(line)), len(lines))
    if sum(bool(_ACTION.match(line)) for line in bare[start:]) > 4 * MAX_ACTIONS:
        raise TaulinorError(f"the record is too long; the limit is {MAX_ACTIONS:,} actions.")
    reader = _Reader(read_header("\n".join(lines[:start]), path))
    for number, line in enumerate(bare[start + 1 :], start + 2):
        with located(f"line {number}"):
            if line.startswith("#"):  # taken as typed, invisible marks and all
                reader.add_comment(lines[number - 1].partition("#")[2])
            elif line and not line.startswith("--"):
                with located(quoted(line)):
                    reader.read(line, number)
    if reader.open_variations:
        raise TaulinorError(f'line {reader.open_variations[-1][1]}: this "(" has no ")".')
    return reader.node.record


class _Reader:
    """Builds the tree line by line. Annotations belong to the action above them."""

    def __init__(self, record: Record) -> None:
        self.node = record.root
        self.open_variations: list[tuple[Node, int]] = []
        self._blank_lines = 0

    def add_comment(self, text: str) -> None:
        if text := text.strip():
            gap = "\n" * (1 + self._blank_lines) if self.node.comment else ""
            self.node.comment += gap + text
        self._blank_lines = 0 if text else self._blank_lines + 1

    def read(self, line: str, number: int) -> None:
        word, *fields = line.lower().split()
        self._blank_lines = 0
        if line == "(":
            if not self.node.parent:
                raise TaulinorError("a variation replaces the action above it, and there is none.")
            self.open_variations.append((self.node, number))
            self.node = self.node.parent
        elif line == ")":
            if not self.open_variations:
                raise TaulinorError("no variation is open here.")
            self.node = self.open_variations.pop()[0]
        elif line[0] == "(" or (line[-1] == ")" and "#" not in line):
            raise TaulinorError("a bracket stands on a line of its own.")
        elif word == "arrow":
            if len(fields) != 2:
                raise TaulinorError('an arrow looks like "arrow a1 b2".')
            if tuple(fields) not in self.node.arrows:
                self.node.toggle_arrow(*fields)
        elif word == "highlight":
            for field in fields:
                if field not in self.node.highlights:
                    self.node.toggle_highlight(field)
        else:
            line, _, comment = line.partition("#")
            ((action, mark),) = _ACTION_AND_MARK.findall(line)[:1]
            self.node = self.node.play(action)
            self.node.mark = mark.strip() or self.node.mark
            self.add_comment(comment)


def save_record(record: Record, path: PathLike, overwrite: bool) -> Path:
    """See `Record.save`."""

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
        if not indent and (not parent.action or parent.action.verb == "end"):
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
