"""Each nation's openings from each corner, and what they score when a bot is made to play them.

A line is up to four objectives held at the end of round 3, or later if the first is further off. It
is told only against the corners against which it is played in a quarter of the games or more. Lucky
hands choose their own openings, so a line is scored by forcing it with any hand: the bot may do as
it likes while those fields can still be reached in time.
"""

import dataclasses
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import median, median_low
from typing import Any, NamedTuple

import pandas as pd

from taulinor.board.field import CORNERS
from taulinor.bots.learned.opening import MAX_POSTS
from taulinor.bots.styles import Line
from taulinor.engine.layout import layout_of
from taulinor.language import Message
from taulinor.stats.differences import bounded, paired_change, share_columns
from taulinor.stats.intervals import wilson
from taulinor.studies.per_game import points_at, seat_points
from taulinor.studies.plan import Plan
from taulinor.studies.runner import Runner
from taulinor.studies.watching import SeenGame

MAX_LINES = 3
_FEWEST_ROUNDS, _MAX_ROUNDS = 3, 8
_KEEPS = 0.5  # of a line's games, that a further field must be held in to belong to it
_REAL = 0.25  # of the games against some corner, for a line to count as played against it
_MAKING = Message("Making the bots play each opening")
_INDEX = ["nation", "corner", "line"]
_COLUMNS = [
    *("fields", "round", "against", "share", "share_low", "share_high", "seen"),
    *("recruit", "recruit_share", "game", "moves"),
]


class _Start(NamedTuple):
    """One player's first rounds, `against` a rival in some corner. `held` has the fields that yield
    something and are held at the end."""

    game: int
    against: str
    recruit: str
    held: tuple[str, ...]
    moves: tuple[tuple[str, str], ...]


def openings_of(plan: Plan, seen: Sequence[SeenGame]) -> pd.DataFrame:
    """The lines that were played, without their scores. See `Strategies.openings`."""
    until, starts = _length(plan, seen), defaultdict(list)
    for game in seen:
        for seat, who in enumerate(zip(game.lineup.nations, game.lineup.corners, strict=True)):
            starts[who].append(_start(plan, game, seat, until))
    rows = [
        {"nation": nation, "corner": corner, "line": number, "round": until, **line}
        for nation in plan.rules.nation_names
        for corner in plan.board.corners
        for number, line in enumerate(_lines(starts[nation, corner]), 1)
    ]
    return pd.DataFrame(rows, columns=[*_INDEX, *_COLUMNS]).set_index(_INDEX)


def _length(plan: Plan, seen: Sequence[SeenGame]) -> int:
    """An opening lasts a round longer than it takes to get to the first field worth having."""
    objectives = {name for name, each in plan.board.fields.items() if each.is_objective}
    every = (_arrival(game, seat, objectives) for game in seen for seat in range(plan.players))
    arrivals = [each for each in every if each < math.inf]
    return min(max(round(median(arrivals or [0])) + 1, _FEWEST_ROUNDS), _MAX_ROUNDS)


def _arrival(game: SeenGame, seat: int, fields: set[str]) -> float:
    """The round in which a seat first ends a turn on one of these fields; infinity if never."""
    own = (turn for turn in game.turns if turn.seat == seat)
    return next((turn.round for turn in own if not fields.isdisjoint(turn.army_after)), math.inf)


def _start(plan: Plan, game: SeenGame, seat: int, until: int) -> _Start:
    turns = [each for each in game.turns if each.seat == seat and each.round <= until]
    recruits = (card for each in turns for card in each.played if not plan.rules.cards[card].spell)
    army = turns[-1].army_after if turns else []
    held = tuple(name for name in army if plan.board[name].is_objective)
    moves = tuple(move for each in turns for move in each.moves)
    return _Start(game.number, game.lineup.corners[1 - seat], next(recruits, ""), held, moves)


def _lines(starts: list[_Start]) -> Iterator[dict[str, Any]]:
    """The commonest line, and then the commonest in the games that are left. Where the rival sits
    matters much, so a line is told only against the corners that it is often played against. There
    it must have a field that no earlier line has, or it would be merely a shorter form of one."""
    left, met = [each for each in starts if each.recruit], Counter(each.against for each in starts)
    told: dict[str, set[str]] = {corner: set() for corner in CORNERS if met[corner]}
    for number in range(MAX_LINES):
        fields, games = _commonest(left, told)
        played = Counter(each.against for each in games if {*fields} - told[each.against])
        against = tuple(corner for corner in told if played[corner] >= _REAL * met[corner])
        if not games or (number and not against):
            return
        left, against = [e for e in left if not {*fields} <= {*e.held}], against or tuple(told)
        there = [each for each in starts if each.against in against]
        games = [each for each in there if each.recruit and {*fields} <= {*each.held}]
        recruit, count = Counter(each.recruit for each in games).most_common(1)[0]
        typical = _typical([each for each in games if each.recruit == recruit])
        share = len(games) / len(there)
        yield {
            "recruit": recruit,
            "recruit_share": count / len(games),
            "fields": tuple(sorted(fields, key=typical.held.index)),
            "against": against,
            **bounded("share", share, *wilson(share, len(there))),
            "seen": len(there),
            "game": typical.game,
            "moves": typical.moves,
        }
        told |= {corner: told[corner] | {*fields} for corner in against}


def _commonest(games: list[_Start], told: dict[str, set[str]]) -> tuple[list[str], list[_Start]]:
    """Some fields, of which the first has not been `told`, and the games that hold them all."""
    fields: list[str] = []
    while len(fields) < MAX_POSTS:
        counts = Counter(
            name
            for each in games
            for name in each.held
            if name not in (fields or told[each.against])
        )
        if not counts or (fields and max(counts.values()) < _KEEPS * len(games)):
            break
        fields.append(counts.most_common(1)[0][0])
        games = [each for each in games if fields[-1] in each.held]
    return fields, games


def _typical(games: list[_Start]) -> _Start:
    """The game whose moves most others make too."""
    counts = Counter(move for each in games for move in set(each.moves))
    return max(games, key=lambda each: sum(counts[m] / len(games) - 0.25 for m in each.moves))


def made_to_play(plan: Plan, nation: str, corner: str, opening: Any) -> Plan:
    """The plan's duels in which a nation must play this row of `openings` from a corner."""
    numbers = layout_of(plan.board, plan.rules).field_numbers
    line = Line(int(opening["round"]), tuple(numbers[name] for name in opening["fields"]))
    lineups = tuple(
        dataclasses.replace(each, challenging_side=seat)
        for each in plan.lineups
        for seat, who in enumerate(zip(each.nations, each.corners, strict=True))
        if who == (nation, corner) and each.corners[1 - seat] in opening["against"]
    )
    style = dataclasses.replace(plan.contender.style, line=line)
    challenger = dataclasses.replace(plan.contender, style=style)
    return dataclasses.replace(plan, challenger=challenger, only=lineups)


def scored(plan: Plan, openings: pd.DataFrame, games: int, run: Runner) -> pd.DataFrame:
    """The openings with their scores, from about so many `games` in all. Each is set against free
    play on the same deals."""
    each, rows = max(games // (2 * len(openings)), 1), []
    for (nation, corner, _), opening in zip(
        openings.index, openings.to_dict("records"), strict=True
    ):
        forced = made_to_play(plan, nation, corner, opening)
        seats = [lineup.challenging_side for lineup in forced.lineups]
        free, points = (
            points_at(seat_points(run(p, each, _MAKING())), seats)
            for p in (dataclasses.replace(forced, challenger=None), forced)
        )
        gain = paired_change(free, points).columns("gain", len(openings))
        rows.append(share_columns("score", points) | gain | {"games": len(points)})
    return openings.join(pd.DataFrame(rows, openings.index))


def first_on_power(plan: Plan, seen: Sequence[SeenGame]) -> dict[str, int]:
    """By nation: the round by which it has ended a turn on a power field in half its games."""
    powers, rounds = (
        {name for name, each in plan.board.fields.items() if each.power},
        defaultdict(list),
    )
    for game in seen:
        for seat, nation in enumerate(game.lineup.nations):
            rounds[nation].append(_arrival(game, seat, powers))
    middles = {nation: median_low(each) for nation, each in rounds.items()}
    return {nation: int(middle) for nation, middle in middles.items() if middle < math.inf}
