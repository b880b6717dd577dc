"""The file of a draft or a named version: a piece of work, with a few words about it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Generic

import tomlkit

from taulinor.errors import located
from taulinor.files import toml
from taulinor.files.text import read_text, write_file
from taulinor.files.values import Checked, Text, checked
from taulinor.storage.kinds import Kind, Work
from taulinor.studies.scorecard import Scorecard
from taulinor.studies.tables import TABLES

FORMAT = 2  # only with "scores"; else 1

_TEXTS = ("time", "name", "note", "verdict", "scored_rules", "file", "fingerprint")


@dataclass(frozen=True)
class Snapshot(Checked, Generic[Work]):
    """A version has a name, a note, a verdict, and `scores` by table with a fingerprint of the
    `scored_rules`. A draft has the file that it came from, and that file's fingerprint then."""

    kind: Kind[Work]
    path: Path
    work: Work
    time: str = field(default_factory=lambda: datetime.now().isoformat(" ", "microseconds"))
    name: str = checked(Text(200), "")
    note: str = checked(Text(2000), "")
    verdict: str = checked(Text(2000), "")
    scores: Mapping[str, Scorecard] = field(default_factory=dict, hash=False)
    scored_rules: str = ""
    file: str = ""
    fingerprint: str = ""

    def save(self, folder: Path, *, overwrite: bool = False) -> None:
        """Write it to its path in the designer's `folder`."""
        texts = {key: value for key in _TEXTS if (value := getattr(self, key))}
        # JSON's strings are TOML's too, and far quicker to write than tomlkit's.
        lines = self.kind.to_text(self.work, _origin(self.kind, self.file, folder)).split("\n")
        work = "\n".join(json.dumps(line, ensure_ascii=False)[1:-1] for line in lines)
        content = tomlkit.dumps({"format": FORMAT if self.scores else 1, **texts})
        content += f'{self.kind.key} = """\n{work}"""\n'
        for table, card in self.scores.items():
            lines = [f"{key} = {json.dumps(value)}\n" for key, value in vars(card).items()]
            content += f"\n[scores.{table}]\n{''.join(lines)}"
        write_file(self.path, content, overwrite=overwrite)


def _origin(kind: Kind[Work], file: str, folder: Path) -> Path:
    return folder / (file or kind.saved / "Untitled")


def read_snapshot(kind: Kind[Work], path: Path, folder: Path) -> Snapshot[Work]:
    """A draft or a version in the designer's `folder`."""
    if path.suffix != ".toml":  # the first release kept unsaved games as plain records
        work = kind.load(path)
        return Snapshot(kind, path, work, str(datetime.fromtimestamp(path.stat().st_mtime)))
    text = read_text(path, 3 * kind.max_bytes)
    with located(path):
        keys = toml.top_level(toml.parse(text)[0], (*_TEXTS, "scores", kind.key), FORMAT)
        scores = _read_scores(keys.pop("scores", {}))
        texts = {key: str(value) for key, value in keys.items()}
        with located(kind.key):
            origin = _origin(kind, texts.get("file", ""), folder)
            work = kind.from_text(texts.pop(kind.key, ""), origin)
        return Snapshot(kind, path, work, scores=scores, **texts)


def _read_scores(tables: object) -> dict[str, Scorecard]:
    scores = {}
    with located("scores"):
        for table, card in toml.known_keys(tables, TABLES).items():
            with located(table):
                scores[table] = Scorecard(**toml.known_keys(card, vars(Scorecard())))
    return scores
