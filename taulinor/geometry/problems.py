"""What is wrong with a board, by name and in plain words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import networkx as nx

from taulinor.board.field import CORNERS
from taulinor.board.model import Board, load_board
from taulinor.board.shapes import as_drawn
from taulinor.errors import TaulinorError, located, quoted
from taulinor.files.arguments import public
from taulinor.files.text import PathLike
from taulinor.files.values import Whole
from taulinor.geometry.reach import moves_table
from taulinor.language import tr
from taulinor.rules.file import load_rules
from taulinor.rules.model import RuleSet
from taulinor.terrain import BARRIERS, TERRAINS
from taulinor.words import listed

DEFAULT_CORNER_SIZE = 4


@dataclass(frozen=True)
class Problem:
    """One thing to look at. Unless it makes the board `unplayable`, games still run."""

    name: str
    message: str
    fields: tuple[str, ...] = ()
    unplayable: bool = False


@public
def check(
    board: Board | PathLike,
    rules: RuleSet | PathLike = "standard",
    players: int = 2,
    *,
    teams: bool = False,
) -> list[Problem]:
    """Every problem that the board has for this many players (four with `teams`), worst first."""
    board, rules = load_board(board), load_rules(rules)
    with located("players"):
        players = 4 if teams else Whole(2, 4)(players)
    return [
        *unplayable_problems(board, rules, players),
        *_other_stagger(board),
        *_corner_warnings(board, players),
        *_supply_warnings(board, rules, players == 2 or teams),
        *_islands(board),
        *_barred_objectives(board, rules),
        *_cut_off(board, rules),
    ]


def require_playable(board: Board, rules: RuleSet, players: int) -> None:
    """Refuse a board on which some seating could not be played."""
    if problems := list(unplayable_problems(board, rules, players)):
        reasons = " ".join(problem.message for problem in problems)
        raise TaulinorError(
            tr(
                "The board {board} cannot be played. {reasons}",
                board=quoted(board.name),
                reasons=reasons,
            )
        )


def unplayable_problems(board: Board, rules: RuleSet, players: int) -> Iterator[Problem]:
    """The problems that stop games: too few corners or nations, and a corner closed to a nation."""
    if len(rules.nations) < players:
        message = tr(
            "{players} players need a nation each; the rules have {nations:# nation|# nations}.",
            players=players,
            nations=len(rules.nations),
        )
        yield Problem("too-few-nations", message, unplayable=True)
    if len(board.corners) < players:
        yield Problem(
            "too-few-corners",
            tr(
                "It has {corners:# corner|# corners}, and {players} players need one each.",
                corners=len(board.corners),
                players=players,
            ),
            unplayable=True,
        )
    for corner, fields in board.corners.items():
        terrains = {board.fields[name].terrain for name in fields}
        shut_out = [name for name in rules.nation_names if terrains <= set(rules.barred_to(name))]
        if shut_out:
            message = tr(
                "{nations} may not enter any field of the {corner} corner.",
                nations=listed(shut_out),
                corner=corner,
            )
            yield Problem("closed-corner", message, fields, unplayable=True)


def lack_of_power(board: Board, rules: RuleSet, two_sides: bool = True) -> str:
    """Why nobody can win by power; nothing if somebody can."""
    found = _supply_warnings(board, rules, two_sides)
    return next((each.message for each in found if each.name == "too-few-power-fields"), "")


def _other_stagger(board: Board) -> Iterator[Problem]:
    if as_drawn(board):
        yield Problem(
            "other-stagger",
            tr(
                "The map is indented otherwise than it is read: rows 2, 4, 6 … always lie half a "
                'hex to the right. Move a row right with "-" in front of it, or let the editor do '
                "so."
            ),
        )


def _corner_warnings(board: Board, players: int) -> Iterator[Problem]:
    missing = [corner for corner in CORNERS if corner not in board.corners]
    if missing and len(board.corners) >= players:
        message = tr(
            "There is no {missing} corner, so at most {players} can play.",
            missing=listed(missing, last="nor"),
            players=len(board.corners),
        )
        yield Problem("missing-corner", message)
    for corner, fields in board.corners.items():
        if len(fields) != DEFAULT_CORNER_SIZE:
            message = tr(
                "The {corner} corner has {fields:# field|# fields}; the published game has "
                "{usual}.",
                corner=corner,
                fields=len(fields),
                usual=DEFAULT_CORNER_SIZE,
            )
            yield Problem("odd-corner", message, fields)
        if not nx.is_connected(board.graph.subgraph(fields)):
            yield Problem(
                "split-corner",
                tr("The {corner} corner is in separate pieces.", corner=corner),
                fields,
            )


def _supply_warnings(board: Board, rules: RuleSet, two_sides: bool) -> Iterator[Problem]:
    settings = rules.settings
    needed = settings.power_needed_duel if two_sides else settings.power_needed
    power = tuple(name for name, field in board.fields.items() if field.power)
    if len(power) < needed:
        message = tr(
            "The power victory needs {needed:# power field|# power fields}, and the board has "
            "{fields}.",
            needed=needed,
            fields=len(power),
        )
        if not power:
            message = tr(
                "The power victory needs {needed:# power field|# power fields}, and the board has "
                "none; the gold victory needs one too.",
                needed=needed,
            )
        yield Problem("too-few-power-fields", message, power)
    if not any(field.house for field in board.fields.values()):
        yield Problem("no-houses", tr("There are no houses, so only the relief rule gives cards."))
    if not any(field.gold for field in board.fields.values()):
        yield Problem(
            "no-gold", tr("There are no gold fields, so only the relief rule gives gold.")
        )


def _islands(board: Board) -> Iterator[Problem]:
    pieces = sorted(nx.connected_components(board.graph), key=len, reverse=True)
    if len(pieces) > 1:
        apart = tuple(name for name in board.fields if name not in pieces[0])
        names = listed(map(board.label, apart))
        message = tr(
            "The board has {islands:# island|# islands} that nobody can walk to or from: {names}.",
            islands=len(pieces) - 1,
            names=names,
        )
        yield Problem("island", message, apart)


def _barred_objectives(board: Board, rules: RuleSet) -> Iterator[Problem]:
    for terrain in BARRIERS:
        barred = [name for name in rules.nation_names if terrain in rules.barred_to(name)]
        fields = [
            name for name, f in board.fields.items() if f.is_objective and f.terrain == terrain
        ]
        if barred and fields:
            message = tr(
                "{nations} can never hold {fields}: they may not enter {ground}.",
                nations=listed(barred),
                fields=_either(board, fields),
                ground=TERRAINS[terrain].closed,
            )
            yield Problem("barred-objective", message, tuple(fields))


def _cut_off(board: Board, rules: RuleSet) -> Iterator[Problem]:
    """Corners from which a nation can reach nothing, or not every objective open to it."""
    for corner, by_nation in moves_table(board, rules).items():
        walled_in: dict[tuple[str, ...], list[str]] = defaultdict(list)
        missed_by: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for nation, moves in by_nation.items():
            barred = rules.barred_to(nation)
            outside = [
                name
                for name, field in board.fields.items()
                if field.corner != corner and field.terrain not in barred
            ]
            wanted = [name for name in outside if board.fields[name].is_objective]
            worth_a_trip = wanted + [name for name in outside if board.fields[name].corner]
            missed = tuple(name for name in wanted if name not in moves)
            if moves and outside and not any(name in moves for name in worth_a_trip or outside):
                walled_in[tuple(name for name in board.fields if name in moves)].append(nation)
            elif moves and missed:
                missed_by[missed].append(nation)
        for fields, nations in walled_in.items():
            message = tr(
                "The {corner} corner is walled in for {nations}: they can reach no objective and "
                "no rival.",
                corner=corner,
                nations=listed(nations),
            )
            yield Problem("walled-in-corner", message, fields)
        for fields, nations in missed_by.items():
            message = tr(
                "From {corner}, {nations} can never reach {fields}.",
                corner=corner,
                nations=listed(nations),
                fields=_either(board, fields),
            )
            yield Problem("unreachable-objective", message, fields)


def _either(board: Board, fields: Iterable[str]) -> str:
    return listed(map(board.label, fields), last="nor")
