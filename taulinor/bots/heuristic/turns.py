"""A whole turn by the random or the heuristic bot."""

from taulinor.bots.distances import Distances
from taulinor.bots.heuristic.goals import give_orders, list_goals, make_way
from taulinor.bots.heuristic.march import march
from taulinor.bots.heuristic.muster import muster
from taulinor.bots.heuristic.outlook import survey
from taulinor.bots.heuristic.situation import size_up
from taulinor.bots.heuristic.state import BotState, act
from taulinor.bots.heuristic.strike import strike
from taulinor.engine.chance import below
from taulinor.engine.codes import END
from taulinor.engine.jit.dual import jitable
from taulinor.engine.records import ATTACKING, Table
from taulinor.engine.turn import find_options


@jitable
def random_actions(table: Table, bot: BotState) -> None:
    """Take any legal action with equal chance, until the one picked is to end the turn."""
    while True:
        action = table.options[below(bot.stream, find_options(table))]
        if action == END:
            return
        act(table, bot, action)


@jitable
def heuristic_actions(table: Table, distances: Distances, bot: BotState) -> None:
    """Size up the table, recruit, give orders, march and strike."""
    survey(table, distances, bot)
    size_up(table, bot)
    if table.state.phase != ATTACKING:
        list_goals(table, distances, bot)
        muster(table, distances, bot)
        give_orders(table, distances, bot)
        make_way(table, distances, bot)
        march(table, distances, bot)
    strike(table, bot)


@jitable
def take_turn(table: Table, distances: Distances, bot: BotState) -> None:
    """Play the rest of this turn and end it. `bot.plan` then holds the actions."""
    bot.plan_length = 0
    if bot.is_random:
        random_actions(table, bot)
    else:
        heuristic_actions(table, distances, bot)
    act(table, bot, END)
