"""Restricted play (Jaffe et al., 2012): what a player loses by doing without something."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import pandas as pd

from taulinor.board.model import Board
from taulinor.bots.styles import DEFAULT_BOT, HOARDER
from taulinor.files.arguments import public
from taulinor.files.text import PathLike
from taulinor.language import SHIPPED, Message, in_english, tr
from taulinor.rules.model import RuleSet
from taulinor.stats.differences import Estimate, counted_games, paired_change, share_columns
from taulinor.stats.intervals import Numbers
from taulinor.studies.per_game import points_at, seat_points, seats_of
from taulinor.studies.plan import Plan, plan_of
from taulinor.studies.practising import practised
from taulinor.studies.runner import GAMES_EACH, Runner, rows_so_far, runner_with_bar
from taulinor.studies.study import DEFAULT_MARGIN, Study

NO_HOUSES, NO_ATTACKS, HOARDING = (
    Message("Never taking houses"),
    Message("Never attacking"),
    Message("Only hoarding gold"),
)
NO_SPELLS = Message("Never casting spells")

# A thing is essential if a player without it keeps less than this share of their wins.
_ESSENTIAL = 0.25


class Handicap(NamedTuple):
    """One thing to do without: a "strategy", a "card" or an "ability"."""

    kind: str
    name: Message
    plan: Plan
    nation: str | None = None  # only this nation's games count


@public
def restricted_play(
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
    """What it costs never to take houses, never to attack, only to hoard, never to cast, or to lack
    a card or an ability. `games` are played for each row; the other arguments are those of
    `fairness`.

    `change` is the restricted `score` less the `usual` one. The `verdict` allows for the number of
    rows: "better", "no loss", "costly", "essential" or "unclear". Ctrl-C returns the rows so far.

    A side is compared with itself in the same games, unrestricted. It has "no loss" if it loses 3
    points at most, and the thing is "essential" if it keeps under a quarter of its wins. The bot
    does not plan around its restriction, and a barred card clogs its hand. So costs are overstated,
    and "better" and "no loss" are the verdicts to trust most.
    """
    plan = plan_of(board, rules, players, teams, seating, bot, seed)
    plan = practised(plan, games, jobs, progress)
    wanted = len(handicaps_of(plan))
    total = _unrestricted(plan).whole_blocks(games) * (1 + wanted)
    with runner_with_bar(total, jobs, progress) as run:
        rows = rows_so_far(restricted_rows(plan, games, run), wanted)
    return pd.DataFrame(rows).set_index(["kind", "name"])


def handicaps_of(plan: Plan) -> list[Handicap]:
    """Every restriction, kind by kind. All share one schedule, so their games pair up."""
    usual, rules, player = _unrestricted(plan), plan.rules, plan.contender

    def restricted(**limits: Any) -> Plan:
        restriction = replace(player.restriction, **limits)
        return replace(usual, challenger=replace(player, restriction=restriction))

    trials = [
        Handicap("strategy", NO_HOUSES, restricted(avoids_houses=True)),
        Handicap("strategy", NO_ATTACKS, restricted(never_attacks=True)),
        Handicap("strategy", HOARDING, replace(usual, challenger=replace(player, style=HOARDER))),
    ]
    if any(card.spell and card.copies for card in rules.cards.values()):
        trials.append(Handicap("strategy", NO_SPELLS, restricted(never_casts=True)))
    for card_id, card in rules.cards.items():
        if card.copies:
            nation = rules.nations[card.nation].name
            name = Message("{nation} without {card}", nation=nation, card=card.name)
            trials.append(Handicap("card", name, restricted(banned_card=card_id), nation))
    for nation_id, people in rules.nations.items():
        held = (each.name for card in rules.deck(nation_id) for each in rules.abilities_of(card))
        for ability in dict.fromkeys(held):
            changed = replace(usual, rules=without_ability(rules, nation_id, ability))
            trials.append(
                Handicap(
                    "ability",
                    Message(
                        "{nation} without {ability}",
                        nation=people.name,
                        ability=Message(ability, SHIPPED),
                    ),
                    changed,
                    people.name,
                )
            )
    return trials


def without_ability(rules: RuleSet, nation_id: str, name: str) -> RuleSet:
    """The rules with every ability of this name taken from one nation and its cards."""

    def kept(ids: tuple[str, ...]) -> dict[str, list[str]]:
        return {"abilities": [each for each in ids if rules.abilities[each].name != name]}

    return rules.changed(
        nations={nation_id: kept(rules.nations[nation_id].abilities)},
        cards={key: kept(c.abilities) for key, c in rules.cards.items() if c.nation == nation_id},
    )


def restricted_rows(plan: Plan, games: int, run: Runner) -> Iterator[dict[str, Any]]:
    """A row for each of `handicaps_of(plan)`, as soon as it has been played."""
    trials = handicaps_of(plan)
    usual = run(_unrestricted(plan), games, tr("Playing without restrictions"))
    for trial in trials:
        study = run(trial.plan, games, trial.name())
        shared = min(usual.games, study.games)
        old, new = (_points(each, trial)[:shared] for each in (usual, study))
        change = paired_change(old, new)
        row = share_columns("usual", old) | share_columns("score", new) | change.columns("change")
        yield {
            "kind": trial.kind,
            "name": in_english(trial.name),
            **row,
            "verdict": _verdict(change, row["usual"], len(trials)),
            "games": len(counted_games(new)),
            "bot": usual.bot,
        }


def _unrestricted(plan: Plan) -> Plan:
    return replace(plan, challenger=replace(plan.contender))


def _points(study: Study, trial: Handicap) -> Numbers:
    plan = study.plan
    sides = [lineup.challenging_side for lineup in plan.lineups]
    seats = seats_of(study, trial.nation) if trial.nation else sides
    if trial.kind == "card":
        seats = [
            seat if seat is not None and seat % plan.sides == side else None
            for seat, side in zip(seats, sides, strict=True)
        ]
    return points_at(seat_points(study), seats)


def _verdict(change: Estimate, usual: float, among: int) -> str:
    low, high = change.bounds(among)
    if low > 0:
        return "better"
    if high < 0:
        return "essential" if usual + high < _ESSENTIAL * usual else "costly"
    return "no loss" if low >= -DEFAULT_MARGIN / 100 else "unclear"
