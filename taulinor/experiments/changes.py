"""What differs between two designs: the one test of whether a result is still current."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple, Protocol

from taulinor.board.model import Board, load_board
from taulinor.errors import quoted
from taulinor.files.shipped import BOARDS, RULE_SETS, shipped_files
from taulinor.language import ENGLISH, Message, shipped_text, speaking, tr
from taulinor.rules.file import load_rules
from taulinor.rules.model import RuleSet
from taulinor.rules.parts import Spell, key_words
from taulinor.words import listed

_SECTIONS = ("nations", "abilities", "cards")
_REORDERED = {
    "nations": Message("The nations are in another order."),
    "cards": Message("The cards are in another order."),
    "abilities": Message("The abilities are in another order."),
}
_NOT_PLAYED = ("stated", "inferred")


class HasDesign(Protocol):
    """A plan, a study, a game or a widget."""

    @property
    def board(self) -> Board: ...

    @property
    def rules(self) -> RuleSet: ...


class Variant(NamedTuple):
    """A board and the rules that it is played by."""

    board: Board
    rules: RuleSet


def plays_alike(one: Board | RuleSet, other: Board | RuleSet) -> bool:
    """Whether two boards, or two rule sets, differ in no more than their name and notes."""
    if isinstance(one, RuleSet) and isinstance(other, RuleSet):
        return one is other or not any(_rule_changes(one, other))
    return isinstance(one, Board) and isinstance(other, Board) and one.rows == other.rows


def is_edited(work: Board | RuleSet) -> bool:
    """Whether it has a shipped name, but no longer plays like the shipped one."""
    original = _shipped().get((type(work), work.name))
    return original is not None and not plays_alike(original, work)


def title_of(work: Board | RuleSet) -> str:
    """What to call it in a result."""
    name = shipped_text(work.name)
    return tr("{name} (edited)", name=name) if is_edited(work) else name


def stored_title_of(work: Board | RuleSet) -> str:
    """What to call it in a file, whatever the language."""
    with speaking(ENGLISH):
        return title_of(work)


@cache
def _shipped() -> dict[tuple[type, str], Board | RuleSet]:
    works: list[Board | RuleSet] = [*map(load_board, shipped_files(BOARDS))]
    works += map(load_rules, shipped_files(RULE_SETS))
    return {(type(work), work.name): work for work in works}


def changed_parts(then: HasDesign, now: HasDesign) -> tuple[str, ...]:
    """Which of "board" and "rules" differ."""
    parts = ("board", "rules")
    return tuple(key for key in parts if not plays_alike(getattr(then, key), getattr(now, key)))


def list_changes(before: HasDesign, after: HasDesign) -> list[str]:
    """A sentence for each field, setting and number that differs."""
    return [*_board_changes(before.board, after.board), *_rule_changes(before.rules, after.rules)]


def list_rule_changes(before: RuleSet, after: RuleSet) -> list[str]:
    """Each difference between two rule sets, in words."""
    return list(_rule_changes(before, after))


def _board_changes(before: Board, after: Board) -> Iterator[str]:
    for name in before.hexes | after.hexes:  # type: ignore[operator]
        old, new = (
            each.hexes[name].describe() if name in each.hexes else tr("no field")
            for each in (before, after)
        )
        if old != new:
            yield tr("{after}: {old} becomes {new}.", after=after.label(name), old=old, new=new)


def _rule_changes(before: RuleSet, after: RuleSet) -> Iterator[str]:
    yield from _value_changes(tr("Settings"), before.settings, after.settings)
    for section in _SECTIONS:
        old, new = getattr(before, section), getattr(after, section)
        for key, part in (old | new).items():
            if key not in old:
                yield tr("{part} is new.", part=part.name)
            elif key not in new:
                yield tr("{part} is gone.", part=part.name)
            else:
                yield from _value_changes(old[key].name, old[key], part)
        # The order decides shuffles and schedules.
        if [key for key in old if key in new] != [key for key in new if key in old]:
            yield _REORDERED[section]()


def _value_changes(subject: str, before: object, after: object) -> Iterator[str]:
    for key, old in vars(before).items():
        if key not in _NOT_PLAYED and old != (new := getattr(after, key)):
            yield tr(
                "{subject}: {key} {old} becomes {new}.",
                subject=subject,
                key=key_words(key),
                old=_said(old),
                new=_said(new),
            )


def _said(value: object) -> str:
    if isinstance(value, Spell):
        return listed(
            f"{key_words(key)} {amount}" for key, amount in vars(value).items() if amount
        ) or tr("none")
    if value is None:
        return tr("none")
    return f"[{', '.join(map(str, value))}]" if isinstance(value, tuple) else quoted(value)
