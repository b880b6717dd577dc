"""What may make a game uneven, going by what happened in it, and how each is neutralised.

- A corner: fields that the strong take sooner than the weak lose their gold, house and power,
  several at once if it leads by over 25 points. An odd field is made like its mirror image, and the
  terrain round a weak corner is cleared.
- A nation: each card takes the shipped numbers if it is odd, or else those of the most similar
  rival card. A strong nation loses its abilities or a spell, and a weak one its barred terrain.
- The starter: a field that they take first goes, with its mirror images.
"""

import dataclasses
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from taulinor.board.field import Field
from taulinor.board.model import Board
from taulinor.board.symmetry import SYMMETRIES, Outline
from taulinor.experiments.changes import Variant
from taulinor.experiments.why.subjects import Family, rows_of_subject
from taulinor.files.shipped import RULE_SETS, shipped_files
from taulinor.geometry.reach import steps_from
from taulinor.rules.file import load_rules
from taulinor.rules.model import RuleSet
from taulinor.rules.parts import CARD_NUMBERS, Card
from taulinor.studies.rounds import Rounds

_MAX_HELD, _MAX_ODD, _MAX_CARDS, _MAX_NATIONS = 4, 8, 4, 2
_OVERWHELMING = 0.25  # a corner's lead
_NEARLY_SYMMETRIC = 0.7  # of the fields
_NEARLY_SHIPPED = 0.5  # of the cards


@dataclass(frozen=True, eq=False)
class Suspect:
    """`kind` is "held", "lacking", "terrain", "rich", "poor", "moved", "strokes" or "more
    strokes" for fields; or "card", "spell", "ability" or "barred". `fields` and `rules` are the
    changes that neutralise it. It is `odd` if it breaks the board's symmetry, or is one of a few
    changes to a shipped rule set."""

    kind: str
    fields: Mapping[str, Field] = field(default_factory=dict)
    rules: Mapping[str, Any] = field(default_factory=dict)
    cards: tuple[str, ...] = ()
    nation: str = ""
    name: str = ""  # of the ability, or the terrain that is barred
    odd: bool = False

    def neutralised(self, design: Variant) -> Variant:
        """The design without it."""
        return Variant(design.board.with_fields(self.fields), design.rules.changed(**self.rules))


def suspects(rounds: Rounds, family: Family, gaps: Mapping[str, float]) -> list[Suspect]:
    """For these subjects, with their distances from even. A corner gets only odd ones here; see
    `closing_strokes` for the rest."""
    board = rounds.plan.board
    if family == "nation":
        origin = _origin(rounds.plan.rules)
        return [
            each
            for place, (nation, gap) in enumerate(gaps.items())
            for each in _of_nation(rounds, origin, nation, gap)
            if each.odd or place < _MAX_NATIONS
        ]
    if family == "first":  # a field goes with its images, or the corners would tip
        held = _held_early(rounds, family, gaps)[:_MAX_HELD]
        groups = dict.fromkeys(frozenset(_like_images(board, name)) for name in held)
        return [Suspect("held", {n: _bare(board[n]) for n in sorted(each)}) for each in groups]
    found = _odd_fields(board, gaps)
    if gaps[leader := max(gaps, key=gaps.__getitem__)] > _OVERWHELMING:
        own = _held_early(rounds, family, {leader: gaps[leader]})[:_MAX_HELD]
        found += _together([s for n in own for s in found if s.kind == "held" and n in s.fields])
    return found


def _together(held: list[Suspect]) -> Iterator[Suspect]:
    """The first two, three and so on. A corner with two rich fields wins with either alone."""
    fields = [item for each in held for item in each.fields.items()]
    yield from (Suspect("held", dict(fields[:n]), odd=True) for n in range(2, len(fields) + 1))


def _bare(old: Field) -> Field:
    return Field(terrain=old.terrain, corner=old.corner)


def _worth(each: Field) -> float:
    return each.gold + each.house + 0.7 * each.power


def _held_early(rounds: Rounds, family: Family, gaps: Mapping[str, float]) -> list[str]:
    """The fields that the strong take sooner than the others do, and the weak later."""
    held, seats = rounds.held, rounds.turns[rounds.turns["round"] == 1]
    early, blame = 1 / held["round"].clip(lower=1), dict.fromkeys(held["field"], 0.0)
    for subject, gap in gaps.items():
        own, seated = (rows_of_subject(each, family, subject) for each in (held, seats))
        for rows, among, sign in ((own, seated, 1), (~own, ~seated, -1)):
            for name, total in early[rows].groupby(held["field"]).sum().items():
                worth = _worth(rounds.plan.board[str(name)])
                blame[str(name)] += sign * gap * worth * total / max(among.sum(), 1)
    return sorted((name for name in blame if blame[name] > 0), key=lambda name: -blame[name])


def _images(board: Board) -> list[dict[str, tuple[str, Field]]]:
    """For each symmetry that the board nearly has, the best first: each field's image, and what
    the field would be if it were like that."""
    outline, found = Outline(board.places), []
    for symmetry in filter(outline.has, SYMMETRIES):
        places = {place.name: outline.image(place, symmetry) for place in board.places}
        images = {n: (at.name, symmetry.field(board.places[at])) for n, at in places.items() if at}
        alike = sum(board[name] == like for name, (_, like) in images.items())
        if alike >= _NEARLY_SYMMETRIC * len(images):
            found.append((alike, images))
    return [images for _, images in sorted(found, key=lambda each: -each[0])]


def _like_images(board: Board, name: str) -> list[str]:
    return [name, *(each[name][0] for each in _images(board) if each[name][1] == board[name])]


def _odd_fields(board: Board, gaps: Mapping[str, float]) -> list[Suspect]:
    """Those like none of their images; the richest and the nearest to an uneven corner first.
    Terrain counts together as well, since it takes several fields to make a wall."""
    images = _images(board)
    steps = {corner: steps_from(board.graph, board.corners[corner]) for corner in gaps}
    odd = {
        name: dataclasses.replace(images[0][name][1], corner=old.corner)
        for name, old in board.fields.items()
        if images and all(each[name][0] == name or each[name][1] != old for each in images)
    }
    # Of two that are each other's only image, what one has says the same as what the other lacks.
    odd = {
        name: like
        for name, like in odd.items()
        if like != board[name]
        and not (_worth(like) > _worth(board[name]) and images[0][name][0] in odd)
    }

    def weight(name: str) -> float:
        nearness = max(abs(gap) / (1 + steps[c].get(name, 99)) for c, gap in gaps.items())
        return nearness * (0.3 + abs(_worth(board[name]) - _worth(odd[name])))

    found = []
    for name in sorted(odd, key=weight, reverse=True)[:_MAX_ODD]:
        more = _worth(board[name]) - _worth(odd[name])
        kind = "held" if more > 0 else "lacking" if more < 0 else "terrain"
        found.append(Suspect(kind, {name: odd[name]}, odd=True))
    for corner, away in steps.items():
        wall = {
            name: dataclasses.replace(old, terrain="plain")
            for name, old in board.fields.items()
            if old.terrain != "plain" and away.get(name, 99) <= 2 and name in odd
        }
        if wall and gaps[corner] < 0 and all(each.fields != wall for each in found):
            found.append(Suspect("terrain", wall, odd=True))
    return found


def _origin(rules: RuleSet) -> RuleSet:
    """The shipped rule set that most of the cards come from, or else the rules themselves."""

    def alike(other: RuleSet) -> int:
        shared = rules.cards.keys() & other.cards.keys()
        return sum(_numbers(rules.cards[key]) == _numbers(other.cards[key]) for key in shared)

    nearest = max(map(load_rules, shipped_files(RULE_SETS)), key=alike)
    return nearest if alike(nearest) >= _NEARLY_SHIPPED * len(rules.cards) else rules


def _of_nation(rounds: Rounds, origin: RuleSet, name: str, gap: float) -> Iterator[Suspect]:
    """Its cards, the deadliest first if it is strong; then what all of them can or cannot do."""
    rules = rounds.plan.rules
    key, nation = rules.nation_id(name), rules.nation(name)
    kills = rounds.kills.groupby("card")["kills"].sum()
    own = [card for card, each in rules.cards.items() if each.nation == key and each.copies]
    spells = [card for card in own if rules.cards[card].spell]
    if spells and gap > 0:
        yield from (
            Suspect("spell", rules={"cards": {card: {"copies": 0}}}, cards=(card,), nation=name)
            for card in spells[:_MAX_CARDS]
        )
    own = [card for card in own if card not in spells]
    for card_id in sorted(own, key=lambda card: -gap * kills.get(card, 0))[:_MAX_CARDS]:
        card, like = rules.cards[card_id], origin.cards.get(card_id)
        odd = bool(like and _numbers(like) != _numbers(card))
        if like := like if odd else _nearest_rival(rules, card):
            changes = {"cards": {card_id: _numbers(like)}}
            yield Suspect("card", rules=changes, cards=(card_id,), nation=name, odd=odd)
        for ability in card.abilities if gap > 0 else ():
            rest = [each for each in card.abilities if each != ability]
            odd = card_id in origin.cards and ability not in origin.cards[card_id].abilities
            changes = {"cards": {card_id: {"abilities": rest}}}
            yield Suspect(
                "ability", {}, changes, (card_id,), name, rules.abilities[ability].name, odd
            )
    part, kind = ("abilities", "ability") if gap > 0 else ("may_not_enter", "barred")
    for item in getattr(nation, part):
        rest = [each for each in getattr(nation, part) if each != item]
        odd = key in origin.nations and item not in getattr(origin.nations[key], part)
        label = rules.abilities[item].name if gap > 0 else item
        yield Suspect(kind, {}, {"nations": {key: {part: rest}}}, (), name, label, odd)


def _numbers(card: Card) -> dict[str, Any]:
    return {number: getattr(card, number) for number in CARD_NUMBERS}


def _nearest_rival(rules: RuleSet, card: Card) -> Card | None:
    """The other nations' card that is most like it, unless that is just the same."""

    def distance(other: Card) -> int:
        numbers = sum(abs(getattr(card, n) - getattr(other, n)) for n in CARD_NUMBERS)
        return int(numbers + 3 * (card.ranged != other.ranged))

    rivals = (each for each in rules.cards.values() if each.nation != card.nation and each.copies)
    rivals = (each for each in rivals if not each.spell)
    nearest = min(rivals, key=distance, default=None)
    return nearest if nearest and _numbers(nearest) != _numbers(card) else None
