"""How much each other reading of the rule book changes the game."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from taulinor.board.model import Board
from taulinor.bots.styles import DEFAULT_BOT
from taulinor.errors import TaulinorError
from taulinor.experiments.compare import LENGTH, shared_figures
from taulinor.files.arguments import public
from taulinor.files.text import PathLike
from taulinor.language import Message, Words, tr
from taulinor.rules.model import RuleSet
from taulinor.rules.parts import MAX_ROUNDS
from taulinor.stats.differences import paired_change, share_columns
from taulinor.studies.plan import Plan, plan_of
from taulinor.studies.practising import practised
from taulinor.studies.runner import GAMES_EACH, Runner, rows_so_far, runner_with_bar
from taulinor.studies.study import Study

READINGS: dict[str, dict[str | int, Message]] = {
    "death": {
        "exceed": Message("Warriors die of more wounds than health"),
        "reach": Message("Warriors die of as many wounds as health"),
    },
    "relief_card": {
        "no-house": Message("The relief card is only for the houseless"),
        "any": Message("The relief card comes even with houses"),
        "off": Message("There is no relief card"),
    },
    "ranged_adjacent": {
        True: Message("Shooters can hit neighbours"),
        False: Message("Shooters cannot hit neighbours"),
    },
    "ranged_blocked": {
        False: Message("Shots pass over warriors"),
        True: Message("Warriors block shots"),
    },
    "aura_shield": {
        "grant": Message("Cooperation raises the shield to 1"),
        "add": Message("Cooperation adds 1 to the shield"),
        "stack": Message("Cooperation's shields add up"),
    },
    "aura_strength": {
        "once": Message("Cooperation's strength counts once"),
        "stack": Message("Cooperation's strength adds up"),
    },
    # The author sets no limit, and this is the nearest that a rule set comes to none.
    "round_limit": {MAX_ROUNDS: Message("Games may last {limit:,} rounds", limit=MAX_ROUNDS)},
}


class Alternative(NamedTuple):
    """Another reading of one ruling. It has no `plan` if the rule set refuses it."""

    setting: str
    value: str | int
    reading: Words
    plan: Plan | None


@public
def rulings(
    board: Board | PathLike,
    rules: RuleSet | PathLike = "standard",
    *,
    players: int | None = None,
    teams: bool = False,
    seating: str = "all",
    games: int = GAMES_EACH,
    bot: object = DEFAULT_BOT,
    seed: int = 1,
    jobs: int | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Each other reading of a ruling, ranked by the share of games that get an `other_winner`.
    `games` are played for each row; the other arguments are those of `fairness`.

    `shift` is the largest change for a nation or matchup (`shift_in`), `ending` the largest for an
    ending (`ending_in`), and `rounds` the change in length. Their intervals all hold at once.
    Ctrl-C returns the rows so far.

    One different move can turn a game, so `other_winner` says how often a sentence matters, not
    whom it favours. The highest round limit stands in for none, and a reading that the rule set
    refuses is left out.
    """
    plan = plan_of(board, rules, players, teams, seating, bot, seed)
    plan = practised(plan, games, jobs, progress)
    wanted = sum(each.plan is not None for each in alternatives_of(plan))
    with runner_with_bar((1 + wanted) * plan.whole_blocks(games), jobs, progress) as run:
        rows = rows_so_far(ruling_rows(plan, games, run), wanted)
    return ranked(rows).set_index(["setting", "value"])


def alternatives_of(plan: Plan) -> list[Alternative]:
    """Every reading that the plan's rule set does not follow."""
    return [
        Alternative(setting, value, reading, _with_setting(plan, setting, value))
        for setting, readings in READINGS.items()
        for value, reading in readings.items()
        if value != getattr(plan.rules.settings, setting)
    ]


def ruling_rows(plan: Plan, games: int, run: Runner, only: str = "") -> Iterator[dict[str, Any]]:
    """A row for each alternative that can be played, as soon as it has been; or `only` for
    those of one setting."""
    alternatives = [each for each in alternatives_of(plan) if only in ("", each.setting)]
    playable = sum(each.plan is not None for each in alternatives)
    usual = run(plan, games, tr("Playing the rules as they are"))
    for setting, value, reading, changed in alternatives:
        if changed:
            effects = _effects(usual, run(changed, games, str(reading)), playable)
            yield {"setting": setting, "value": value, "reading": str(reading), **effects}


def ranked(rows: Iterable[dict[str, Any]]) -> pd.DataFrame:
    """The rows as a table, with the reading that changes most winners first."""
    return pd.DataFrame(sorted(rows, key=lambda row: (-row["other_winner"], -abs(row["shift"]))))


def _with_setting(plan: Plan, setting: str, value: object) -> Plan | None:
    try:
        return replace(plan, rules=plan.rules.changed(settings={setting: value}))
    except TaulinorError:
        return None


def _effects(usual: Study, changed: Study, alternatives: int) -> dict[str, Any]:
    games = min(usual.games, changed.games)
    old, new = (each.rows["winner"].astype(object).fillna("")[:games] for each in (usual, changed))
    effects: dict[str, Any] = share_columns("other_winner", np.array(old != new, float))
    changes = {
        key: paired_change(*values)
        for key, values in shared_figures(usual, changed).items()
        if key[0] not in ("corner", "order")
    }
    # The largest of many changes is partly luck, so its interval allows for all that were seen.
    among = len(changes) * alternatives
    for column, subjects in (("shift", ("nation", "matchup")), ("ending", ("ending",))):
        sizes = {key: abs(change.value) for key, change in changes.items() if key[0] in subjects}
        largest = max(sizes, key=sizes.__getitem__)
        effects |= {f"{column}_in": largest[1], **changes[largest].columns(column, among)}
    return {**effects, **changes[LENGTH].columns("rounds", among), "games": games, "bot": usual.bot}
