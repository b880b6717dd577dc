"""What a study plays: a balanced block of line-ups, repeated."""

import dataclasses
import hashlib
import json
import random
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, combinations, permutations

from taulinor.board.field import opposite
from taulinor.board.model import Board, load_board
from taulinor.bots.practice.model import Practice
from taulinor.bots.styles import DEFAULT_BOT, FAST_BOT, PRACTISED, STYLES, Style, style_named
from taulinor.engine.chance import MAX_SEED
from taulinor.errors import TaulinorError, located, quoted
from taulinor.files.text import PathLike
from taulinor.files.values import Checked, Choice, Whole, checked, flag
from taulinor.geometry.problems import require_playable
from taulinor.language import tr
from taulinor.play.seating import Restriction
from taulinor.rules.file import load_rules
from taulinor.rules.model import RuleSet

SEATINGS = ("all", "opposite", "neighbours")
MAX_GAMES = 10_000_000
USUAL_GAMES = 14_400
# A practised bot is slower: two cores play so many duels in half a minute.
PRACTISED_DUELS = 2_016
_SLOWER_TABLES = 3  # a game of more players takes about so many times as long
LARGEST_SAMPLE = 672  # line-ups: all the duels of eight nations


@dataclass(frozen=True)
class Contender:
    """A bot, and what it may not do."""

    style: Style = STYLES[FAST_BOT]
    restriction: Restriction = dataclasses.field(default_factory=Restriction)


@dataclass(frozen=True)
class Lineup:
    """One game's seats, clockwise from NW, and the number of the seat that starts."""

    corners: tuple[str, ...]
    nations: tuple[str, ...]
    first: int
    challenging_side: int | None = None

    @property
    def seating(self) -> str:
        """For a duel, "opposite" or "neighbours"; else "all"."""
        if len(self.corners) > 2:
            return "all"
        return "opposite" if opposite(self.corners[0]) == self.corners[1] else "neighbours"


@dataclass(frozen=True)
class Plan(Checked):
    """All that decides a study's games. A `challenger` takes each side in turn from `contender`.
    With `only`, those line-ups are played in place of all."""

    board: Board
    rules: RuleSet
    players: int = checked(Whole(2, 4), 2)
    teams: bool = checked(flag, False)
    seating: str = checked(Choice(SEATINGS), "all")
    contender: Contender = dataclasses.field(default_factory=Contender)
    challenger: Contender | None = None
    seed: int = checked(Whole(0, MAX_SEED), 1)
    only: tuple[Lineup, ...] = dataclasses.field(default=(), hash=False, repr=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.teams and self.players != 4:
            raise TaulinorError(
                tr("A team game has 4 players, not {players}.", players=self.players)
            )
        if self.seating != "all" and self.players != 2:
            raise TaulinorError(
                tr('The seating "{seating}" is for two players only.', seating=self.seating)
            )
        require_playable(self.board, self.rules, self.players)
        if not self.lineups:
            board = quoted(self.board.name)
            if self.seating == "opposite":
                raise TaulinorError(
                    tr("The board {board} has no two opposite corners.", board=board)
                )
            raise TaulinorError(
                tr("The board {board} has no two neighbouring corners.", board=board)
            )

    @property
    def sides(self) -> int:
        """How many sides compete."""
        return 2 if self.teams else self.players

    @cached_property
    def lineups(self) -> tuple[Lineup, ...]:
        """One block: every choice of corners, with every choice of nations and of starter."""
        if self.only:
            return self.only
        challenging = range(self.sides) if self.challenger else (None,)
        every = (
            Lineup(corners, nations, first, side)
            for corners in combinations(self.board.corners, self.players)
            for nations in permutations(self.rules.nation_names, self.players)
            for first in range(self.players)
            for side in challenging
        )
        return tuple(lineup for lineup in every if self.seating in ("all", lineup.seating))

    def sampled(self) -> "Plan":
        """The plan; or, if its block is very large, a random part of it in which every nation still
        has every corner and every place in the turn order equally often."""
        if len(self.lineups) <= LARGEST_SAMPLE:
            return self
        names, groups = self.rules.nation_names, defaultdict(list)
        for lineup in self.lineups:
            numbers = [names.index(nation) for nation in lineup.nations]
            groups[tuple((number - numbers[0]) % len(names) for number in numbers)].append(lineup)
        count = max(LARGEST_SAMPLE * len(groups) // len(self.lineups), 1)
        chosen = random.Random(self.seed).sample(list(groups.values()), count)
        return dataclasses.replace(self, only=tuple(chain(*chosen)))

    @cached_property
    def schedule(self) -> str:
        """A fingerprint of the block: who sits where, who starts and who challenges, in order."""
        seats = range(self.players)
        games = [
            (each.corners, each.nations, each.first, [self.challenges(each, s) for s in seats])
            for each in self.lineups
        ]
        return hashlib.sha256(json.dumps(games).encode()).hexdigest()[:8]

    @property
    def styles(self) -> list[Style]:
        """The contender's, and any challenger's."""
        return [each.style for each in (self.contender, self.challenger) if each]

    @property
    def needs_practice(self) -> bool:
        """Whether it cannot be played until `with_practice` gives a bot its practice."""
        return any(style.needs_practice for style in self.styles)

    def with_practice(self, practice: Practice) -> "Plan":
        """The plan, with this practice for each bot that needs one."""

        def given(each: Contender) -> Contender:
            style = dataclasses.replace(each.style, practice=practice)
            return dataclasses.replace(each, style=style) if each.style.needs_practice else each

        challenger = self.challenger and given(self.challenger)
        return dataclasses.replace(self, contender=given(self.contender), challenger=challenger)

    def played_by(self, style: Style) -> "Plan":
        """The same games under another bot."""
        contender = dataclasses.replace(self.contender, style=style)
        return dataclasses.replace(self, contender=contender)

    def challenges(self, lineup: Lineup, seat: int) -> bool:
        """Whether a seat is the challenger's."""
        return seat % self.sides == lineup.challenging_side

    def contender_at(self, lineup: Lineup, seat: int) -> Contender:
        """Who plays a seat."""
        if self.challenger and self.challenges(lineup, seat):
            return self.challenger
        return self.contender

    @property
    def usual_games(self) -> int:
        """The size of a study for which none is asked."""
        if self.contender.style.kind != PRACTISED:
            return USUAL_GAMES
        return PRACTISED_DUELS // (1 if self.players == 2 else _SLOWER_TABLES)

    def whole_blocks(self, games: int | None) -> int:
        """The number of games, by default the usual, rounded up so that every line-up is played
        equally often."""
        games = self.usual_games if games is None else games
        with located("games"):
            return -(-Whole(1, MAX_GAMES)(games) // len(self.lineups)) * len(self.lineups)

    def describe(self) -> str:
        """The kind of game, in the plural: 'duels', 'team games'."""
        if self.players > 2:
            return (
                tr("team games")
                if self.teams
                else tr("{players}-player games", players=self.players)
            )
        kinds = {
            "all": tr("duels"),
            "opposite": tr("duels across the board"),
            "neighbours": tr("duels between neighbours"),
        }
        return kinds[self.seating]


def plan_of(
    board: Board | PathLike,
    rules: RuleSet | PathLike,
    players: int | None,
    teams: bool,
    seating: str = "all",
    bot: object = DEFAULT_BOT,
    seed: int = 1,
    challenger: object = None,
) -> Plan:
    """The plan for a user's arguments: two players by default or four with `teams`."""
    if players is None:
        players = 4 if teams else 2
    bots = (
        Contender(style_named(bot)),
        None if challenger is None else Contender(style_named(challenger)),
    )
    return Plan(load_board(board), load_rules(rules), players, teams, seating, *bots, seed)
