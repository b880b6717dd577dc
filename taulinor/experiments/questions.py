"""Everything that a study is asked, fixed before its games are seen, and the words for it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, permutations

import numpy as np

from taulinor.board.field import opposite
from taulinor.experiments.contrasts import Seats, average
from taulinor.stats.intervals import Numbers
from taulinor.studies.plan import Plan

_ORDINALS = ("first", "second", "third", "fourth")


@dataclass(frozen=True, eq=False)
class Question:
    """Do `seats` score otherwise than expected? An equal share is expected, moved by the lead of
    each group in `against`. `ways` are the words for more and for less."""

    kind: str
    subject: str
    wording: tuple[str, str]  # before and after the way
    ways: tuple[str, str]
    seats: Seats
    against: tuple[Seats, ...] = ()
    expected: str = "where even is {}"

    @property
    def weights(self) -> Numbers:
        """The difference asked about, as a weight for each seat of each line-up."""
        return average(self.seats) - sum(map(average, self.against))

    @property
    def lineups(self) -> int:
        """How many the answer rests on: those of `seats`, and of a group set against them."""
        rivals = [seats for seats in self.against if not (seats & self.seats).any()]
        return int(np.any([self.seats, *rivals], axis=(0, 2)).sum())

    def claim(self, upward: bool) -> str:
        """The answer in words, without its numbers."""
        return self.ways[not upward].join(self.wording)


class _Table:
    """Who sits where in each line-up of a plan."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.corner = np.array([lineup.corners for lineup in plan.lineups])
        self.nation = np.array([lineup.nations for lineup in plan.lineups])
        firsts = np.array([[lineup.first] for lineup in plan.lineups])
        self.order = (np.arange(plan.players) - firsts) % plan.players
        self.across = np.array(  # the nation in the opposite corner, if there is one
            [
                [seated.get(opposite(corner), "") for corner in seated]
                for lineup in plan.lineups
                for seated in [dict(zip(lineup.corners, lineup.nations, strict=True))]
            ]
        )

    def meeting(self, nation: str, other: str) -> Seats:
        """A nation's seats in the games that another plays too."""
        return np.asarray((self.nation == nation) & (self.nation == other).any(1, keepdims=True))


def questions(plan: Plan) -> Iterator[Question]:
    """Those that this table of players can answer."""
    table = _Table(plan)
    for ask in (_corners, _fits, _seatings, _nations, _matchups, _turn_order):
        for question in ask(table):
            if all(seats.any() for seats in (question.seats, *question.against)):
                yield question


def _corners(table: _Table) -> Iterator[Question]:
    for corner in table.plan.board.corners:
        name, wording = corner, (f"{corner} is a ", " corner")
        if table.plan.teams:
            name = f"{corner} and {opposite(corner)}"
            wording = (f"{name} are the ", "er pair of corners")
        yield Question("corner", name, wording, ("strong", "weak"), table.corner == corner)


def _fits(table: _Table) -> Iterator[Question]:
    for corner in table.plan.board.corners:
        for nation in table.plan.rules.nation_names:
            there, they = table.corner == corner, table.nation == nation
            yield Question(
                "corner × nation",
                f"{nation} from {corner}",
                (f"{corner} suits {nation} ", ""),
                ("well", "badly"),
                there & they,
                (there, they),
                "where that corner and that nation by themselves would give {}",
            )


def _seatings(table: _Table) -> Iterator[Question]:
    plan, faced = table.plan, table.across != ""
    if plan.teams:  # partners always sit opposite
        return

    def ask(subject: str, opening: str, ending: str, seats: Seats, across: Seats) -> Question:
        wording, otherwise = (f"{opening} ", f" {ending}"), (seats & ~across,)
        ways, expected = ("better", "worse"), "against {} otherwise"
        return Question("seating", subject, wording, ways, seats & across, otherwise, expected)

    ending = "with a rival in the opposite corner than with only neighbours"
    if plan.players == 2:
        ending = "against the opposite corner than against a neighbour"
    for corner in plan.board.corners:
        yield ask(corner, f"{corner} does", ending, table.corner == corner, faced)
    yield ask("first", "Whoever starts does", ending, table.order == 0, faced)
    for nation, rival in permutations(plan.rules.nation_names, 2):
        ending = f"with {rival} in the opposite corner than as a neighbour"
        if plan.players == 2:
            ending = f"against {rival} across the board than as neighbours"
        seats, across = table.meeting(nation, rival), table.across == rival
        yield ask(f"{nation} v {rival}", f"{nation} do", ending, seats, across)


def _nations(table: _Table) -> Iterator[Question]:
    for nation in table.plan.rules.nation_names:
        wording = (f"{nation} are a ", " nation")
        yield Question("nation", nation, wording, ("strong", "weak"), table.nation == nation)


def _matchups(table: _Table) -> Iterator[Question]:
    names = table.plan.rules.nation_names
    if table.plan.teams:
        for nation, partner in combinations(names, 2):
            pair, seats = f"{nation} and {partner}", table.nation == nation
            wording, ways = (f"{pair} make a ", " team"), ("strong", "weak")
            yield Question("matchup", pair, wording, ways, seats & (table.across == partner))
        return
    for nation, rival in permutations(names, 2):
        subject, seats = f"{nation} v {rival}", table.meeting(nation, rival)
        if table.plan.players == 2:
            wording = (f"{nation} tend to ", f" {rival}")
            yield Question("matchup", subject, wording, ("beat", "lose to"), seats)
        else:
            wording = (f"{nation} do ", f" when {rival} are in the game")
            without, expected = ((table.nation == nation) & ~seats,), "against {} without them"
            yield Question(
                "matchup", subject, wording, ("better", "worse"), seats, without, expected
            )


def _turn_order(table: _Table) -> Iterator[Question]:
    plan = table.plan
    for order, place in enumerate(_ORDINALS[: plan.sides if plan.sides > 2 else 1]):
        wording = (f"Going {place} is ", " for a team" if plan.teams else "")
        ways = ("an advantage", "a handicap")
        yield Question("turn order", place, wording, ways, table.order == order)
