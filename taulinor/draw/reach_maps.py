"""Reachability as overlays on the board, each with a sentence that says what it shows."""

from collections import Counter
from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import NamedTuple

from taulinor.draw import art
from taulinor.draw.overlay import HIGHLIGHT, Arrow, Overlay
from taulinor.geometry.race import Race
from taulinor.geometry.reach import OBJECTIVES, Walker
from taulinor.language import Message, tr
from taulinor.words import listed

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
    return tr("{nation} from {corner}", nation=walker.nation, corner=walker.corner)


def _after(moves: int | None) -> str:
    return tr("never") if moves is None else tr("in {moves:# move|# moves}", moves=moves)


def _moves(question: Question) -> Answer:
    walker, field = question.walker, question.field
    moves = walker.moves
    furthest = max(moves.values(), default=0)
    sentence = tr(
        "Moves that {who} need to each field. Click one to see the way.", who=_who(walker)
    )
    if field in moves:
        way = " → ".join(walker.path_to(field))
        sentence = tr(
            "{who} reach {field} in {moves:# move|# moves}: {way}.",
            who=_who(walker),
            field=field,
            moves=moves[field],
            way=way,
        )
    elif field:
        sentence = tr("{who} can never reach {field}.", who=_who(walker), field=field)
    overlay = Overlay(
        washes={n: _tint(walker.corner, 0.6 * (1 - m / (furthest + 1))) for n, m in moves.items()},
        labels={name: str(count) for name, count in moves.items()},
        remarks={
            name: tr("{moves:# move|# moves} away.", moves=count) for name, count in moves.items()
        },
        rings={field: HIGHLIGHT} if field else {},
        arrows=_arrows(walker, field) if field else (),
    )
    return overlay, sentence


def _nearest(question: Question) -> Answer:
    walker, needed = question.walker, question.power_needed
    distances = {
        tr("a house"): walker.moves_to("house"),
        tr("gold"): walker.moves_to("gold"),
        tr("a power field"): walker.moves_to("power"),
        tr("enough power fields to win ({needed})", needed=needed): walker.moves_to(
            "power", needed
        ),
    }
    facts = (f"{goal} {_after(moves)}" for goal, moves in distances.items())
    nearest = [name for key in OBJECTIVES for name in walker.nearest(key)[:1]]
    marked = [*nearest, *walker.nearest("power")[:needed]]
    overlay = Overlay(
        washes=dict.fromkeys(marked, _tint(walker.corner)),
        labels={name: str(walker.moves[name]) for name in marked},
        arrows=list(dict.fromkeys(arrow for name in nearest for arrow in _arrows(walker, name))),
    )
    return overlay, tr("{who} reach {facts}.", who=_who(walker), facts=listed(facts))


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
        tr(
            "{within} gold and {houses:# house|# houses} within {moves:# move|# moves}",
            within=walker.within("gold", moves),
            houses=walker.within("house", moves),
            moves=moves,
        )
        for moves in (1, 2, 3)
    )
    return overlay, tr("{who} have {facts}.", who=_who(walker), facts="; ".join(facts))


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
    return Overlay(washes, arrows=arrows), tr(
        "If all hurry, {who} meet {facts}.", who=_who(walker), facts=listed(facts)
    )


def _by_corner(answer: str, meaning: Message, nothing: Message) -> Callable[[Question], Answer]:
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
            tr("{corners} on {fields:# field|# fields}", corners=joint.join(corners), fields=n)
            for corners, n in totals
        )
        return overlay, f"{meaning}: {facts}." if found else nothing()

    return draw


class ReachMap(NamedTuple):
    """A map's name in menus, and how it is drawn."""

    label: Message
    draw: Callable[[Question], Answer]


MAPS = {
    "moves": ReachMap(Message("Moves to every field"), _moves),
    "nearest": ReachMap(Message("Nearest house, gold and power"), _nearest),
    "income": ReachMap(Message("Income within 3 moves"), _income),
    "contact": ReachMap(Message("First contact"), _contact),
    "first": ReachMap(
        Message("Who gets there first"),
        _by_corner("first", Message("First to arrive"), Message("Nobody can get anywhere.")),
    ),
    "safe": ReachMap(
        Message("Safe areas"),
        _by_corner(
            "safe",
            Message("Reached well before any rival"),
            Message("No field is safely anyone's."),
        ),
    ),
    "contested": ReachMap(
        Message("Contested objectives"),
        _by_corner(
            "contested",
            Message("Reached within a move of each other"),
            Message("No objective is closely contested."),
        ),
    ),
    "chokepoints": ReachMap(
        Message("Chokepoints"),
        _by_corner(
            "chokepoints",
            Message("One blocker here forces a detour on"),
            Message(
                "There are no chokepoints: one blocker never costs anyone two steps to an "
                "objective."
            ),
        ),
    ),
    "exclusive": ReachMap(
        Message("Fields only some can hold"),
        _by_corner(
            "exclusive",
            Message("Can be held only by"),
            Message("Every player can hold the same fields."),
        ),
    ),
    "perches": ReachMap(
        Message("Shooting without reply"),
        _by_corner(
            "perches",
            Message("Can shoot from here at a warrior who cannot hit back next turn"),
            Message("Wherever anyone shoots from, the target can come alongside in one move."),
        ),
    ),
}
