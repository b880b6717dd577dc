"""The edits worth thinking about: small steps, and mending a symmetry that is almost there."""

import dataclasses
import random
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, islice, product
from typing import Any

from taulinor.board.field import Field
from taulinor.board.model import Board
from taulinor.board.symmetry import SYMMETRIES, Outline, Symmetry
from taulinor.optimise.boards.limits import Changes, Limits
from taulinor.terrain import LAND

_MARKS = ("house", "gold", "power")
_MENDED = (("gold",), _MARKS, ("terrain",), (*_MARKS, "terrain"))
_MAX_MENDS = 64  # for each symmetry
_MAX_PARTS = 200
_FIELDS_SAMPLED = 28  # in one call, beside those that hold something
_OBJECTIVES_SAMPLED = 24
_FAR_TARGETS = 3
_PAIRED_SHARE = 0.6


@lru_cache(maxsize=4096)
def _with(field: Field, **parts: Any) -> Field:
    return dataclasses.replace(field, **parts)


def _taking(field: Field, source: Field, parts: tuple[str, ...]) -> Field:
    return _with(field, **{part: getattr(source, part) for part in parts})


class Edits:
    """Proposes changes to one board. Corners and the outline always stay as they are."""

    def __init__(self, board: Board, limits: Limits, chance: random.Random) -> None:
        self._board, self._limits, self._chance = board, limits, chance
        self._free = [name for name in board.fields if name not in limits.lock]
        if limits.swap_terrain:
            self._free = [name for name in self._free if board[name].terrain != "plain"]
        outline = Outline(board.places)
        self._images = {
            symmetry: {
                place.name: image.name
                for place in board.places
                if (image := outline.image(place, symmetry)) in board.places and image
            }
            for symmetry in SYMMETRIES
        }

    def mends(self) -> Iterator[Changes]:
        """Ways to make mirror images agree, in their objectives, their terrain, or both."""
        groups = (SYMMETRIES, *((symmetry,) for symmetry in SYMMETRIES))
        for group, parts in product(groups, _MENDED):
            choices = self._ways_to_agree(group, parts)
            for ways in islice(product(*choices), _MAX_MENDS):
                yield from self._joined({}, {n: field for way in ways for n, field in way.items()})

    def steps_from(self, changes: Changes) -> Iterator[Changes]:
        """A sample of what one more small edit, or one less, can make of these changes."""
        fields = {**self._board.fields, **changes}
        for name in changes:
            yield from self._joined(changes, {name: self._board.fields[name]})
        objectives = [name for name in self._free if fields[name].is_objective]
        others = [name for name in self._free if not fields[name].is_objective]
        sampled = self._some(objectives, _OBJECTIVES_SAMPLED) + self._some(others, _FIELDS_SAMPLED)
        # While the gold is symmetric, a mirrored edit shifts one pair of corners against the other.
        paired = [
            symmetry
            for symmetry, images in self._images.items()
            if len(images) == len(fields)
            and all(fields[name].gold == fields[images[name]].gold for name in objectives)
        ] * (not self._limits.symmetries)
        for name in sampled:
            for edit in (*self._repaints(fields, name), *self._swaps(fields, name)):
                yield from self._joined(changes, edit)
                if paired and self._chance.random() < _PAIRED_SHARE:
                    yield from self._joined(changes, edit, (self._chance.choice(paired),))

    def parts_of(self, changes: Changes) -> Iterator[Changes]:
        """What is left of these changes when some are given up, the smallest first."""
        sizes = range(1, len(changes))
        chosen = (names for size in sizes for names in combinations(sorted(changes), size))
        for names in islice(chosen, _MAX_PARTS):
            yield from self._joined({}, {name: changes[name] for name in names})

    def _some(self, names: list[str], most: int) -> list[str]:
        return self._chance.sample(names, min(most, len(names)))

    def _repaints(self, fields: Changes, name: str) -> Iterator[Changes]:
        field = fields[name]
        for images in self._images.values():
            if name in images and not field.corner:
                yield {name: _with(fields[images[name]], corner=None)}
        painted = [_with(field, terrain="plain"), _with(field, gold=max(field.gold - 1, 0))]
        painted += [_with(field, gold=0), _with(field, house=False), _with(field, power=False)]
        if not field.corner and field.terrain == "plain" and not field.power:
            painted += [_with(field, gold=min(field.gold + more, 9)) for more in (1, 2)]
            painted.append(_with(field, house=True))
        if not field.corner and not field.is_objective:
            painted += [_with(field, terrain=terrain) for terrain in LAND]
            painted += [_with(field, power=True)] * (field.terrain == "plain")
        yield from ({name: new} for new in dict.fromkeys(painted) if new != field)

    def _swaps(self, fields: Changes, name: str) -> Iterator[Changes]:
        """Moving what a field holds: next door, somewhere far, or a coin to other gold."""
        field, graph = fields[name], self._board.graph
        if field.terrain == "plain" and not field.is_objective:
            return
        parts = _MARKS if field.is_objective else ("terrain",)
        far = self._some(self._free, _FAR_TARGETS * (4 if field.gold else 1))
        for target in (*graph[name], *far):
            other = fields[target]
            if not other.corner and target != name:
                yield {name: _taking(field, other, parts), target: _taking(other, field, parts)}
        if field.gold > 1:
            richer = [n for n, other in fields.items() if 0 < other.gold < 9 and n != name]
            for target in self._some(richer, _FAR_TARGETS):
                more = _with(fields[target], gold=fields[target].gold + 1)
                yield {name: _with(field, gold=field.gold - 1), target: more}

    def _ways_to_agree(
        self, group: tuple[Symmetry, ...], parts: tuple[str, ...]
    ) -> list[list[Changes]]:
        """For each set of images that disagree, the edits that cost the fewest fields."""
        fields, choices = self._board.fields, []
        orbits = {
            tuple(sorted({name, *(self._images[each].get(name, name) for each in group)}))
            for name in fields
        }
        for orbit in sorted(orbits):
            votes = Counter(_taking(Field(), fields[name], parts) for name in orbit)
            if len(votes) > 1:
                most = max(votes.values())
                models = [model for model, count in votes.items() if count == most]
                ways: list[Changes] = [
                    {name: _taking(fields[name], model, parts) for name in orbit}
                    for model in models
                ]
                choices.append(ways)
        return choices

    def _joined(
        self, changes: Changes, edit: Changes, also: tuple[Symmetry, ...] = ()
    ) -> Iterator[Changes]:
        """The changes with an edit and its mirror images on top, if that is allowed."""
        mirrored = dict(edit)
        old = self._board.fields
        for symmetry in (*self._limits.symmetries, *also):
            for name, field in edit.items():
                place = self._images[symmetry][name]
                image = _with(field, corner=old[place].corner)
                if mirrored.setdefault(place, image) != image:
                    return
        for name, field in mirrored.items():
            if field.is_objective and field.terrain != "plain" and field != old[name]:
                mirrored[name] = _with(field, terrain="plain")  # or some nation could not hold it
        joined = {name: new for name, new in {**changes, **mirrored}.items() if new != old[name]}
        if joined != changes and self._limits.allow(self._board, joined):
            yield joined
