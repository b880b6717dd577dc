"""Bring the catalogues up to date with the source: python -m tests.catalogue

New messages get an empty translation, which test_language.py refuses.
"""

import ast
import dataclasses
import tomllib
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

import taulinor
from taulinor.board.brushes import MIRRORINGS
from taulinor.board.shapes import SHAPES
from taulinor.draw.language import phrases
from taulinor.files.shipped import BOARDS, EXAMPLES, RULE_SETS, shipped_files
from taulinor.language import ENGLISH, KEY, LANGUAGES, SHIPPED, catalogue_file
from taulinor.optimise.boards import generate
from taulinor.play.notes import OUR_LAYOUT
from taulinor.rules.parts import COLOURS

PACKAGE = Path(taulinor.__file__).parent
TRANSLATED = [code for code in LANGUAGES if code != ENGLISH]


def in_source():
    """Babel's own reader misses a message among the values of another."""
    for path in sorted(PACKAGE.rglob("*.py")):
        calls = (n for n in ast.walk(ast.parse(path.read_bytes())) if isinstance(n, ast.Call))
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            texts = [each.value for each in call.args if isinstance(each, ast.Constant)]
            is_marked = getattr(call.func, "id", "") in ("tr", "Message", "translatable")
            if is_marked and texts and len(texts) == len(call.args):
                yield texts[0], [*texts, None][1], path.relative_to(PACKAGE).as_posix()


def keys():
    parts = taulinor.Card, taulinor.Nation, taulinor.Ability, taulinor.Spell, taulinor.Settings
    for part in (*parts, generate.Contents):
        yield from (field.name.replace("_", " ") for field in dataclasses.fields(part))
    yield from (*COLOURS, *SHAPES, *MIRRORINGS, "provisional", "opposite", "neighbours")


def shipped():
    """The names and notes in the suite's own files."""
    yield from ("Cooperation shield", "Cooperation strength")  # ids, since the two share a name
    yield from ("Untitled", OUR_LAYOUT, generate._NOTE)
    for board in map(taulinor.load_board, shipped_files(BOARDS)):
        yield from (board.name, board.note)
    versions = PACKAGE / "experiments" / "playtests"
    for path in (*shipped_files(RULE_SETS).values(), *sorted(versions.glob("rules/*.toml"))):
        rules = taulinor.load_rules(path)
        yield from (rules.name, rules.note, *(each.name for each in rules.abilities.values()))
        yield from (
            card.name for card in rules.cards.values() if card.name.split()[1] not in "di gyd"
        )
    for version in tomllib.loads((versions / "versions.toml").read_text("utf-8"))["versions"]:
        yield from (version["his"], version.get("ours"))
    for entry in taulinor.Diary.example().entries:
        yield from (entry.notes, entry.changed)
    for name in shipped_files(EXAMPLES, ".game"):
        record = taulinor.load_record(name)
        yield from (name.partition("-")[2].replace("-", " "), record.title)
        yield from (node.comment for node in record.root.walk())


def messages():
    """Each in English, with its context and where it stands."""
    yield from in_source()
    yield from ((text, key, "draw/phrases.toml") for key, text in phrases().items() if text)
    yield from ((text, KEY, None) for text in keys())
    yield from ((text, SHIPPED, None) for text in shipped() if text)


def read(code):
    with catalogue_file(code).open("rb") as file:
        return read_po(file)


def updated(code):
    template, catalogue = Catalog(), read(code)
    for text, context, place in messages():
        template.add(text, context=context, locations=[(place, None)] * bool(place))
    template.creation_date = catalogue.creation_date
    catalogue.update(template, no_fuzzy_matching=True)
    for message in catalogue:
        message.flags.clear()  # Babel guesses at formats, and ours is neither of them
    return catalogue


def write(catalogue):
    with catalogue_file(str(catalogue.locale)).open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)


if __name__ == "__main__":
    for code in TRANSLATED:
        write(catalogue := updated(code))
        print(f"{catalogue_file(code)}: {sum(not m.string for m in catalogue)} to translate")
