"""A whole turn by the random or the heuristic bot."""

from taulinor.bots.distances import Atlas
from taulinor.bots.heuristic.goals import give_orders, list_goals, make_way
from taulinor.bots.heuristic.march import march
from taulinor.bots.heuristic.muster import muster
from taulinor.bots.heuristic.outlook import survey
from taulinor.bots.heuristic.situation import size_up
from taulinor.bots.heuristic.strike import strike
from taulinor.bots.state import RANDOM, Mind, act
from taulinor.engine.chance import below
from taulinor.engine.codes import END
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import ATTACKING, Table
from taulinor.engine.turn import find_options


@jitable
def random_actions(table: Table, mind: Mind) -> None:
    """Take any legal action with equal chance, until the one picked is to end the turn."""
    while True:
        action = table.options[below(mind.stream, find_options(table))]
        if action == END:
            return
        act(table, mind, action)


@jitable
def heuristic_actions(table: Table, atlas: Atlas, mind: Mind) -> None:
    """Size up the table, recruit, give orders, march and strike."""
    survey(table, atlas, mind)
    size_up(table, mind)
    if table.state.phase != ATTACKING:
        list_goals(table, atlas, mind)
        muster(table, atlas, mind)
        give_orders(table, atlas, mind)
        make_way(table, atlas, mind)
        march(table, atlas, mind)
    strike(table, mind)


@jitable
def take_turn(table: Table, atlas: Atlas, mind: Mind) -> None:
    """Play the rest of this turn and end it. `mind.plan` then holds the actions."""
    mind.plan_length = 0
    if mind.kind == RANDOM:
        random_actions(table, mind)
    else:
        heuristic_actions(table, atlas, mind)
    act(table, mind, END)
