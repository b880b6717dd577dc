"""The difference between two boards, in a sentence."""

from collections.abc import Iterator
from typing import NamedTuple

from taulinor.board.model import Board
from taulinor.words import listed


class Step(NamedTuple):
    """One deed, with {} for each field's name. With two fields, something moves between them."""

    words: str
    fields: tuple[str, ...]


class _Change(NamedTuple):
    """What happens to one part of a field, and the deed that it and its reverse make together."""

    alone: str
    reverse: str
    together: str = ""


def changed_fields(before: Board, after: Board) -> list[str]:
    """The names of the fields that hold something else, in reading order."""
    return [name for name, field in after.fields.items() if field != before.fields.get(name)]


def steps_between(before: Board, after: Board) -> list[Step]:
    """What turns one board into the other."""
    left = list(_changes(before, after))
    steps = []
    for name, change in [each for each in left if each[1].together]:
        partner = next((each for each in left if each[1].alone == change.reverse), None)
        if partner and (name, change) in left:
            left = [each for each in left if each not in (partner, (name, change))]
            steps.append(Step(change.together, (name, partner[0])))
    return steps + [Step(change.alone, (name,)) for name, change in left]


def _changes(before: Board, after: Board) -> Iterator[tuple[str, _Change]]:
    for name in changed_fields(before, after):
        old, new = before[name], after[name]
        if more := new.gold - old.gold:
            yield name, _put(f"{abs(more)} gold", more > 0, "", "")
        if old.house != new.house:
            yield name, _put("house", new.house)
        if old.power != new.power:
            yield name, _put("power mark", new.power)
        was, now = old.terrain, new.terrain
        if was != now and "plain" in (was, now):
            yield name, _put(was if now == "plain" else now, was == "plain")
        elif was != now:
            turn = "turn {{}} from {} into {}".format
            swap = f"swap the {was} on {{}} with the {now} on {{}}"
            yield name, _Change(turn(was, now), turn(now, was), swap)


def _put(thing: str, on: bool, a: str = "a ", the: str = "the ") -> _Change:
    add, take = f"add {a}{thing} to {{}}", f"take {the}{thing} off {{}}"
    return _Change(add, take) if on else _Change(take, add, f"move {the}{thing} from {{}} to {{}}")


def describe(before: Board, after: Board) -> str:
    """'Move the house from c2 to d3, and take 2 gold off b2.'"""
    clauses = []
    places: dict[str, list[str]] = {}
    for words, names in steps_between(before, after):
        fields = [after.label(name) for name in names]
        if len(fields) > 1:
            clauses.append(words.format(*fields))
        else:
            places.setdefault(words, []).extend(fields)
    clauses += [
        words.format(f"each of {listed(each, len(each))}" if len(each) > 1 else each[0])
        for words, each in places.items()
    ]
    text = ", and ".join(filter(None, (", ".join(clauses[:-1]), *clauses[-1:])))
    return f"{text[:1].upper()}{text[1:]}."
