"""The difference between two boards, in a sentence."""

from collections.abc import Iterator
from typing import NamedTuple

from taulinor.board.model import Board
from taulinor.language import Message, tr
from taulinor.terrain import TERRAINS
from taulinor.words import capitalised, listed

_THINGS = {
    "house": (Message("the house", "object"), Message("a house", "object")),
    "power": (Message("the power mark", "object"), Message("a power mark", "object")),
    "forest": (Message("the forest", "object"), Message("a forest", "object")),
    "mountain": (Message("the mountain", "object"), Message("a mountain", "object")),
}
_PUTTING = (
    Message("add {a_thing} to {field}"),
    Message("take {the_thing} off {field}"),
    Message("move {the_thing} from {field} to {other}"),
)
_PUTTING_GOLD = (
    Message("add {gold} gold to {field}"),
    Message("take {gold} gold off {field}"),
    Message("move {gold} gold from {field} to {other}"),
)
_TURNING = Message("turn {field} from {was} into {now}")
_SWAPPING = Message("swap the {was} on {field} with the {now} on {other}")


class Step(NamedTuple):
    """One deed. With two fields, something moves between them."""

    deed: "_Deed"
    fields: tuple[str, ...]


class _Deed(NamedTuple):
    """What is done, with which thing, and for a change of terrain into which."""

    wording: Message
    thing: str
    into: str = ""
    gold: int = 0

    def at(self, field: str, other: str = "") -> str:
        the, a = _THINGS.get(self.thing, ("", ""))
        words = {"the_thing": the, "a_thing": a, "gold": self.gold}
        if self.into:
            words |= {"was": TERRAINS[self.thing].word, "now": TERRAINS[self.into].word}
        return self.wording(field=field, other=other, **words)


class _Change(NamedTuple):
    """What happens to one part of a field, and the deed that it and its reverse make together."""

    alone: _Deed
    reverse: _Deed
    together: _Deed | None = None


def changed_fields(before: Board, after: Board) -> list[str]:
    """The names of the fields that hold something else, in reading order."""
    return [name for name, field in after.fields.items() if field != before.fields.get(name)]


def steps_between(before: Board, after: Board) -> list[Step]:
    """What turns one board into the other."""
    left = list(_changes(before, after))
    steps = []
    for name, change in [each for each in left if each[1].together]:
        partner = next((each for each in left if each[1].alone == change.reverse), None)
        if partner and change.together and (name, change) in left:
            left = [each for each in left if each not in (partner, (name, change))]
            steps.append(Step(change.together, (name, partner[0])))
    return steps + [Step(change.alone, (name,)) for name, change in left]


def _changes(before: Board, after: Board) -> Iterator[tuple[str, _Change]]:
    for name in changed_fields(before, after):
        old, new = before[name], after[name]
        if more := new.gold - old.gold:
            yield name, _put("gold", more > 0, abs(more))
        if old.house != new.house:
            yield name, _put("house", new.house)
        if old.power != new.power:
            yield name, _put("power", new.power)
        was, now = old.terrain, new.terrain
        if was != now and "plain" in (was, now):
            yield name, _put(was if now == "plain" else now, was == "plain")
        elif was != now:
            turn, back = _Deed(_TURNING, was, now), _Deed(_TURNING, now, was)
            yield name, _Change(turn, back, _Deed(_SWAPPING, was, now))


def _put(thing: str, on: bool, gold: int = 0) -> _Change:
    add, take, move = (
        _Deed(each, thing, "", gold) for each in (_PUTTING_GOLD if gold else _PUTTING)
    )
    return _Change(add, take) if on else _Change(take, add, move)


def describe(before: Board, after: Board) -> str:
    """'Move the house from c2 to d3, and take 2 gold off b2.'"""
    clauses = []
    places: dict[_Deed, list[str]] = {}
    for deed, names in steps_between(before, after):
        fields = [after.label(name) for name in names]
        if len(fields) > 1:
            clauses.append(deed.at(*fields))
        else:
            places.setdefault(deed, []).extend(fields)
    clauses += [
        deed.at(tr("each of {fields}", fields=listed(each, len(each))) if each[1:] else each[0])
        for deed, each in places.items()
    ]
    return f"{capitalised(listed(clauses, len(clauses), 'clause'))}."
