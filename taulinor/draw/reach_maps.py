"""Reachability as overlays on the board, each with a sentence that says what it shows."""

from collections import Counter
from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import NamedTuple

from taulinor.draw import art
from taulinor.draw.overlay import HIGHLIGHT, Arrow, Overlay
from taulinor.geometry.race import Race
from taulinor.geometry.reach import OBJECTIVES, Walker
from taulinor.words import counted, listed

_SHARED = "#b9b4aa"


class Question(NamedTuple):
    """A seating, the corner looked from, the field clicked (if any), and the power that wins."""

    race: Race
    walker: Walker
    field: str | None
    power_needed: int


Answer = tuple[Overlay, str]


def _tint(corner: str, strength: float = 0.5) -> str:
    return art.mixed("#ffffff", art.CORNER_COLOURS[corner], strength)


def _arrows(walker: Walker, name: str) -> list[Arrow]:
    return [Arrow(*step) for step in pairwise(walker.path_to(name))]


def _who(walker: Walker) -> str:
    return f"{walker.nation} from {walker.corner}"


def _after(moves: int | None) -> str:
    return "never" if moves is None else f"in {counted(moves, 'move')}"


def _moves(question: Question) -> Answer:
    walker, field = question.walker, question.field
    moves = walker.moves
    furthest = max(moves.values(), default=0)
    sentence = f"Moves that {_who(walker)} need to each field. Click one to see the way."
    if field in moves:
        way = " → ".join(walker.path_to(field))
        sentence = f"{_who(walker)} reach {field} in {counted(moves[field], 'move')}: {way}."
    elif field:
        sentence = f"{_who(walker)} can never reach {field}."
    overlay = Overlay(
        washes={n: _tint(walker.corner, 0.6 * (1 - m / (furthest + 1))) for n, m in moves.items()},
        labels={name: str(count) for name, count in moves.items()},
        remarks={name: f"{counted(count, 'move')} away." for name, count in moves.items()},
        rings={field: HIGHLIGHT} if field else {},
        arrows=_arrows(walker, field) if field else (),
    )
    return overlay, sentence


def _nearest(question: Question) -> Answer:
    walker, needed = question.walker, question.power_needed
    distances = {
        "a house": walker.moves_to("house"),
        "gold": walker.moves_to("gold"),
        "a power field": walker.moves_to("power"),
        f"enough power fields to win ({needed})": walker.moves_to("power", needed),
    }
    facts = (f"{goal} {_after(moves)}" for goal, moves in distances.items())
    nearest = [name for key in OBJECTIVES for name in walker.nearest(key)[:1]]
    marked = [*nearest, *walker.nearest("power")[:needed]]
    overlay = Overlay(
        washes=dict.fromkeys(marked, _tint(walker.corner)),
        labels={name: str(walker.moves[name]) for name in marked},
        arrows=list(dict.fromkeys(arrow for name in nearest for arrow in _arrows(walker, name))),
    )
    return overlay, f"{_who(walker)} reach {listed(facts)}."


def _income(question: Question) -> Answer:
    walker = question.walker
    near = {name: moves for name, moves in walker.moves.items() if moves <= 3}
    paying = [name for name in (*walker.nearest("gold"), *walker.nearest("house")) if name in near]
    overlay = Overlay(
        washes={name: _tint(walker.corner, 0.7 - 0.17 * moves) for name, moves in near.items()},
        labels={name: str(moves) for name, moves in near.items() if name not in paying},
        rings=dict.fromkeys(paying, art.INK),
    )
    facts = (
        f"{walker.within('gold', moves)} gold and "
        f"{counted(walker.within('house', moves), 'house')} within {counted(moves, 'move')}"
        for moves in (1, 2, 3)
    )
    return overlay, f"{_who(walker)} have {'; '.join(facts)}."


def _contact(question: Question) -> Answer:
    walker, facts, arrows, washes = question.walker, [], [], {}
    for rival in question.race.walkers.values():
        if rival is walker:
            continue
        meeting = walker.contact(rival)
        facts.append(f"{_who(rival)} {_after(meeting[0] if meeting else None)}")
        for who, name in zip((walker, rival), meeting[1:] if meeting else (), strict=False):
            washes[name] = _tint(who.corner)
            arrows += [
                a._replace(colour=art.CORNER_COLOURS[who.corner]) for a in _arrows(who, name)
            ]
    return Overlay(washes, arrows=arrows), f"If all hurry, {_who(walker)} meet {listed(facts)}."


def _by_corner(answer: str, meaning: str, nothing: str) -> Callable[[Question], Answer]:
    """A map of one of a race's answers: each field tinted and labelled with its corners."""

    def draw(question: Question) -> Answer:
        found: Mapping[str, tuple[str, ...]] = getattr(question.race, answer)
        joint = "=" if answer == "first" else "+"
        overlay = Overlay(
            washes={n: _tint(c[0]) if len(c) == 1 else _SHARED for n, c in found.items()},
            labels={
                n: joint.join(c) if len(c) < 3 else f"{joint}{len(c)}" for n, c in found.items()
            },
            remarks={name: f"{meaning}: {listed(corners)}." for name, corners in found.items()},
        )
        totals = Counter(found.values()).most_common()
        facts = "; ".join(
            f"{joint.join(corners)} on {counted(n, 'field')}" for corners, n in totals
        )
        return overlay, f"{meaning}: {facts}." if found else nothing

    return draw


class ReachMap(NamedTuple):
    """A map's name in menus, and how it is drawn."""

    label: str
    draw: Callable[[Question], Answer]


MAPS = {
    "moves": ReachMap("Moves to every field", _moves),
    "nearest": ReachMap("Nearest house, gold and power", _nearest),
    "income": ReachMap("Income within 3 moves", _income),
    "contact": ReachMap("First contact", _contact),
    "first": ReachMap(
        "Who gets there first", _by_corner("first", "First to arrive", "Nobody can get anywhere.")
    ),
    "safe": ReachMap(
        "Safe areas",
        _by_corner("safe", "Reached well before any rival", "No field is safely anyone's."),
    ),
    "contested": ReachMap(
        "Contested objectives",
        _by_corner(
            "contested", "Reached within a move of each other", "No objective is closely contested."
        ),
    ),
    "chokepoints": ReachMap(
        "Chokepoints",
        _by_corner(
            "chokepoints",
            "One blocker here forces a detour on",
            "There are no chokepoints: one blocker never costs anyone two steps to an objective.",
        ),
    ),
    "exclusive": ReachMap(
        "Fields only some can hold",
        _by_corner("exclusive", "Can be held only by", "Every player can hold the same fields."),
    ),
    "perches": ReachMap(
        "Shooting without reply",
        _by_corner(
            "perches",
            "Can shoot from here at a warrior who cannot hit back next turn",
            "Wherever anyone shoots from, the target can come alongside in one move.",
        ),
    ),
}
