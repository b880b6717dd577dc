"""Writing rule set files, and keeping what was typed in them."""

import os
import tomllib
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from taulinor.errors import TaulinorError, collected_warnings
from taulinor.files import toml
from taulinor.files.shipped import RULE_SETS, find_file, is_shipped, user_path
from taulinor.files.text import PathLike, decode, write_file
from taulinor.language import tr
from taulinor.rules.file import rules_from_text
from taulinor.rules.model import RuleSet, every_value


def save_rules(rules: RuleSet, path: PathLike, overwrite: bool) -> Path:
    """Write a rule set to a file that reads back, and return its path."""

    def reader(data: bytes) -> RuleSet:
        return rules_from_text(decode(data), user_path(path))

    return write_file(path, write_rules(rules, path), overwrite=overwrite, reader=reader)


def write_rules(rules: RuleSet, path: PathLike | None) -> str:
    """The typed text with the changes made in it. Where that would not read as these rules, as
    when a card of the base has been removed, it is every value with the typed comments."""
    typed = rules._typed
    if typed and (path is not None or not typed.base or is_shipped(typed.base)):
        file = user_path("Untitled" if path is None else path)
        for parse in (tomlkit.parse, tomllib.loads):  # the first keeps the layout, but can slip
            with suppress(TaulinorError, TOMLKitError, ValueError), collected_warnings():
                text = _updated(parse(typed.text), typed.base, rules, file)
                if rules_from_text(text, file) == rules:
                    return text if parse is tomlkit.parse else toml.with_comments(text, typed.text)
    text = tomlkit.dumps(rules.to_dict())
    return toml.with_comments(text, typed.text) if typed else text


def _updated(document: Any, base: Path | None, rules: RuleSet, path: Path) -> str:
    if base and not _leads_to(document[key := _spelt(document, "base")], path, base):
        document[key] = Path(os.path.relpath(base, path.parent.resolve())).as_posix()
    # Reading a changed number takes the author's mark off it, so the marks seldom need writing.
    for left_out in (("stated", "inferred"), ()):
        read = rules_from_text(tomlkit.dumps(document), path)
        if read == rules:
            break
        _update(document, every_value(read), every_value(rules), left_out)
    return tomlkit.dumps(document)


def _leads_to(base: object, path: Path, file: Path) -> bool:
    with suppress(TaulinorError):
        return find_file(str(base), tr("rule set"), RULE_SETS, beside=path.parent).resolve() == file
    return False


def _update(table: Any, old: dict[str, Any], new: dict[str, Any], skip: Collection[str]) -> None:
    if not old:  # a new part need not list what it lacks
        new = {key: value for key, value in new.items() if value is not False and value != ""}
    for key in old.keys() - new.keys():
        table.pop(_spelt(table, key), None)
    for key in (key for key in new if old.get(key, ()) != new[key] and key not in skip):
        spelt = _spelt(table, key)
        if old.get(key) is False:  # such as a warrior that has become a spell
            table[spelt] = new[key]
        elif isinstance(new[key], dict) and spelt in table:
            _update(table[spelt], old.get(key, {}), new[key], skip)
        elif isinstance(new[key], dict):
            added: dict[str, Any] = {}
            _update(added, old.get(key, {}), new[key], skip)
            table.update({spelt: added} if added else {})
        else:
            table[spelt] = new[key]


def _spelt(table: Any, key: str) -> str:
    return next((typed for typed in table if toml.as_key(typed) == toml.as_key(key)), key)
