"""Who sits where: checking a user's seating, and seating it at a table."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import TypeVar

from taulinor.board.field import CORNERS
from taulinor.engine.layout import Layout
from taulinor.engine.records import ENDINGS, NO_CARD, VICTORIES, Table
from taulinor.engine.setup import prepare_seats
from taulinor.errors import TaulinorError, located, quoted
from taulinor.files.arguments import public
from taulinor.files.toml import entries
from taulinor.files.values import Checked, Choice, checked, flag
from taulinor.language import tr

T = TypeVar("T")


@public
@dataclass(frozen=True)
class Restriction(Checked):
    """Something that one seat may not do, so that a study can measure what it is worth.
    With `wins_by`, that is the one ending that counts for it: "power", "gold" or "last-standing".
    """

    never_attacks: bool = checked(flag, False)
    avoids_houses: bool = checked(flag, False)
    banned_card: str = ""
    never_casts: bool = checked(flag, False)
    wins_by: str = checked(Choice(("", *VICTORIES)), "")

    @property
    def ending_number(self) -> int:
        """The engine's number for `wins_by`."""
        return ENDINGS.index(self.wins_by or None)

    def banned_number(self, layout: Layout) -> int:
        """The engine's number for the card that may not be played."""
        if not self.banned_card:
            return NO_CARD
        return layout.card_numbers[layout.rules.card_id(self.banned_card)]


RESTRICTION_KEYS = [field.name for field in fields(Restriction)]
_UNRESTRICTED = Restriction()


def by_corner(given: Mapping[str, T] | None, corners: tuple[str, ...]) -> dict[str, T]:
    """A user's mapping with its keys checked against these corners, in clockwise order."""
    if not isinstance(given, Mapping | None):
        raise TaulinorError(
            tr('must be given by corner, as {{"NW": …}}, not as {given}.', given=quoted(given))
        )
    clean = entries(dict(given or {}), Choice(corners))
    return {corner: clean[corner] for corner in corners if corner in clean}


def check_seats(layout: Layout, seats: Mapping[str, str], teams: bool) -> dict[str, str]:
    """The nation's name for each corner in play, clockwise from NW."""
    board, rules = layout.board, layout.rules
    with located("seats"):
        nations = {corner: rules.nation(name) for corner, name in by_corner(seats, CORNERS).items()}
    if len(nations) < 2:
        raise TaulinorError(tr("A game needs 2, 3 or 4 players."))
    if teams and len(nations) != 4:
        raise TaulinorError(tr("A team game needs 4 players; partners sit in opposite corners."))
    names = [nation.name for nation in nations.values()]
    for corner, nation in nations.items():
        if names.count(nation.name) > 1:
            raise TaulinorError(
                tr("There is one deck of {nation}, so one player can take it.", nation=nation.name)
            )
        if corner not in board.corners:
            raise TaulinorError(
                tr(
                    "The board {board} has no {corner} corner.",
                    board=quoted(board.name),
                    corner=corner,
                )
            )
        barred = rules.barred_to(nation.name)
        if all(board[name].terrain in barred for name in board.corners[corner]):
            raise TaulinorError(
                tr(
                    "{nation} may not enter any field of the {corner} corner.",
                    nation=nation.name,
                    corner=corner,
                )
            )
    return dict(zip(nations, names, strict=True))


def seated_table(
    layout: Layout, seats: Mapping[str, str], teams: bool, restrictions: Mapping[str, Restriction]
) -> Table:
    """A new table with these checked seats taken, and nothing dealt."""
    table = layout.new_table()
    table.player_count = len(seats)
    table.teams = teams
    for number, (corner, nation) in enumerate(seats.items()):
        seat, restriction = table.seats[number], restrictions.get(corner, _UNRESTRICTED)
        seat.corner = CORNERS.index(corner)
        seat.nation = layout.nation_ids.index(layout.rules.nation_id(nation))
        seat.never_attacks = restriction.never_attacks
        seat.avoids_houses = restriction.avoids_houses
        seat.never_casts = restriction.never_casts
        seat.wins_by = restriction.ending_number
        seat.banned_card = restriction.banned_number(layout)
    prepare_seats(table)
    return table
