"""The tables at which a game can be played, by id."""

import dataclasses
from collections.abc import Iterable
from typing import NamedTuple

from taulinor.errors import located
from taulinor.files.values import Choice
from taulinor.language import Message
from taulinor.studies.plan import Plan


class Players(NamedTuple):
    """Who sits down, as a `Plan` takes it."""

    players: int
    teams: bool = False
    seating: str = "all"


TABLES = {
    "duel": Players(2),
    "across": Players(2, seating="opposite"),
    "teams": Players(4, teams=True),
    "three": Players(3),
    "four": Players(4),
}
TABLE_LABELS = {
    "duel": Message("Duels"),
    "across": Message("Duels across the board"),
    "teams": Message("Two teams"),
    "three": Message("Three players"),
    "four": Message("Four players"),
}
SPECIALISTS = "specialists"  # what is practised for duels in which a seat has one way to win


def table_of(plan: Plan) -> str:
    """The id of a plan's table. Duels between neighbours count as duels."""
    table = Players(plan.players, plan.teams, plan.seating)
    return next((key for key in TABLES if TABLES[key] == table), "duel")


def practice_table(players: int, teams: bool) -> str:
    """The id of the table that is practised for these players. All duels share one practice."""
    return next(key for key, table in TABLES.items() if table[:2] == (players, teams))


def at_tables(plan: Plan, tables: Iterable[str]) -> list[Plan]:
    """The plan at each of these tables."""
    with located("tables"):
        keys = dict.fromkeys(map(Choice(tuple(TABLES)), tables))
        return [dataclasses.replace(plan, **TABLES[key]._asdict()) for key in keys]
