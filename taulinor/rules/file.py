"""Reading rule set files, with their bases."""

from pathlib import Path
from typing import Any

from taulinor.errors import TaulinorError, located
from taulinor.files import toml
from taulinor.files.arguments import public
from taulinor.files.shipped import PACKAGE, RULE_SETS, find_file
from taulinor.files.text import PathLike, read_text
from taulinor.files.values import Text
from taulinor.language import Message, tr
from taulinor.rules.model import FORMAT, KEYS, RuleSet, Typed, build_rules

MAX_BASES = 10

_FOREIGN = Message(
    "this is not a Taulinor rule set. One is a text file with the lines format = 1 and base = "
    '"standard", and then its changes. A spreadsheet of cards is read by the card workshop.'
)


@public
def load_rules(source: PathLike | RuleSet = "standard") -> RuleSet:
    """A shipped rule set by its name ("standard"), or a rule set file."""
    if isinstance(source, RuleSet):
        return source
    return _load(find_file(source, tr("rule set"), RULE_SETS), ())


def _load(path: Path, chain: tuple[Path, ...]) -> RuleSet:
    text = read_text(path)
    with located(path):
        data, typed = toml.parse(text, _FOREIGN)
        return read_rules(data, path, chain, "" if path.is_relative_to(PACKAGE) else typed)


def rules_from_text(text: str, path: Path = Path("Untitled")) -> RuleSet:
    """The rule set in a file's text. A `base` is looked for beside `path`."""
    data, typed = toml.parse(text, _FOREIGN)
    return read_rules(data, path, (), typed)


def read_rules(
    data: dict[str, Any], path: Path, chain: tuple[Path, ...] = (), typed: str = ""
) -> RuleSet:
    """The rule set in a parsed file. `chain` is the files that have this one as their base, and
    `typed` the text to keep for saving."""
    if "map" in data:
        raise TaulinorError(tr('this is a board, not a rule set: it has a "map".'))
    keys = toml.top_level(data, ("base", *KEYS), FORMAT)
    keys.setdefault("name", path.stem)
    if "base" not in keys:
        if "nations" not in keys:
            raise TaulinorError(
                tr('there are no nations. Add base = "standard" to use the usual four.')
            )
        return build_rules(keys, None, Typed(typed, None) if typed else None)
    with located("base"):
        chain = (*chain, path.resolve())
        source = find_file(
            Text(1000)(keys.pop("base")), tr("rule set"), RULE_SETS, beside=path.parent
        )
        if source.resolve() in chain:
            raise TaulinorError(tr("a rule set cannot be its own base, even through others."))
        if len(chain) > MAX_BASES:
            raise TaulinorError(
                tr("too many bases in a row; the limit is {limit}.", limit=MAX_BASES)
            )
        base = _load(source, chain)
    return build_rules(keys, base, Typed(typed, source.resolve()) if typed else None)
