"""Everything that a study is asked, fixed before its games are seen, and the words for it.

That A beats B and that B loses to A is one question. They overlap: a strong nation also wins its
matchups. Leads are simply added, so where a corner and a nation are both far from even, the limits
of 0% and 100% can show as a corner × nation finding.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, permutations

import numpy as np

from taulinor.board.field import opposite
from taulinor.experiments.contrasts import Seats, average
from taulinor.language import Message, tr
from taulinor.stats.intervals import Numbers
from taulinor.studies.plan import Plan
from taulinor.words import listed

_AGAINST_EVEN = Message("{score} of games won, where even is {expected}")
_AGAINST_PARTS = Message(
    "{score} of games won, where that corner and that nation by themselves would give {expected}"
)
_AGAINST_OTHERWISE = Message("{score} of games won, against {expected} otherwise")
_AGAINST_WITHOUT = Message("{score} of games won, against {expected} without them")
_PLACES = {
    "first": Message("Going first"),
    "second": Message("Going second"),
    "third": Message("Going third"),
    "fourth": Message("Going fourth"),
}


@dataclass(frozen=True, eq=False)
class Question:
    """Do `seats` score otherwise than expected? An equal share is expected, moved by the lead of
    each group in `against`. `claims` are the answers for more and for less. `subject` is a key,
    and stays English."""

    kind: str
    subject: str
    claims: tuple[str, str]
    seats: Seats
    against: tuple[Seats, ...] = ()
    figures: Message = _AGAINST_EVEN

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
        return self.claims[not upward]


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
        name = corner
        claims = (
            tr("{corner} is a strong corner", corner=corner),
            tr("{corner} is a weak corner", corner=corner),
        )
        if table.plan.teams:
            name, pair = f"{corner} and {opposite(corner)}", listed((corner, opposite(corner)))
            claims = (
                tr("{corners} are the stronger pair of corners", corners=pair),
                tr("{corners} are the weaker pair of corners", corners=pair),
            )
        yield Question("corner", name, claims, table.corner == corner)


def _fits(table: _Table) -> Iterator[Question]:
    for corner in table.plan.board.corners:
        for nation in table.plan.rules.nation_names:
            there, they = table.corner == corner, table.nation == nation
            names = {"corner": corner, "nation": nation}
            claims = (
                tr("{corner} suits {nation} well", **names),
                tr("{corner} suits {nation} badly", **names),
            )
            yield Question(
                "corner × nation",
                f"{nation} from {corner}",
                claims,
                there & they,
                (there, they),
                _AGAINST_PARTS,
            )


def _seatings(table: _Table) -> Iterator[Question]:
    plan, faced = table.plan, table.across != ""
    if plan.teams:  # partners always sit opposite
        return

    def ask(subject: str, claims: tuple[str, str], seats: Seats, across: Seats) -> Question:
        return Question(
            "seating", subject, claims, seats & across, (seats & ~across,), _AGAINST_OTHERWISE
        )

    def facing(who: str) -> tuple[str, str]:
        if plan.players == 2:
            return (
                tr(
                    "{who} does better against the opposite corner than against a neighbour",
                    who=who,
                ),
                tr(
                    "{who} does worse against the opposite corner than against a neighbour", who=who
                ),
            )
        return (
            tr(
                "{who} does better with a rival in the opposite corner than with only neighbours",
                who=who,
            ),
            tr(
                "{who} does worse with a rival in the opposite corner than with only neighbours",
                who=who,
            ),
        )

    def meeting(**names: str) -> tuple[str, str]:
        if plan.players == 2:
            return (
                tr(
                    "{nation} do better against {rival} across the board than as neighbours",
                    **names,
                ),
                tr(
                    "{nation} do worse against {rival} across the board than as neighbours", **names
                ),
            )
        return (
            tr(
                "{nation} do better with {rival} in the opposite corner than as a neighbour",
                **names,
            ),
            tr(
                "{nation} do worse with {rival} in the opposite corner than as a neighbour", **names
            ),
        )

    for corner in plan.board.corners:
        yield ask(corner, facing(corner), table.corner == corner, faced)
    yield ask("first", facing(tr("Whoever starts")), table.order == 0, faced)
    for nation, rival in permutations(plan.rules.nation_names, 2):
        seats, across = table.meeting(nation, rival), table.across == rival
        yield ask(f"{nation} v {rival}", meeting(nation=nation, rival=rival), seats, across)


def _nations(table: _Table) -> Iterator[Question]:
    for nation in table.plan.rules.nation_names:
        claims = (
            tr("{nation} are a strong nation", nation=nation),
            tr("{nation} are a weak nation", nation=nation),
        )
        yield Question("nation", nation, claims, table.nation == nation)


def _matchups(table: _Table) -> Iterator[Question]:
    nations = table.plan.rules.nation_names
    if table.plan.teams:
        for nation, partner in combinations(nations, 2):
            pair, seats = (
                listed((nation, partner)),
                (table.nation == nation) & (table.across == partner),
            )
            claims = (
                tr("{nations} make a strong team", nations=pair),
                tr("{nations} make a weak team", nations=pair),
            )
            yield Question("matchup", f"{nation} and {partner}", claims, seats)
        return
    for nation, rival in permutations(nations, 2):
        subject, seats = f"{nation} v {rival}", table.meeting(nation, rival)
        names = {"nation": nation, "rival": rival}
        if table.plan.players == 2:
            claims = (
                tr("{nation} tend to beat {rival}", **names),
                tr("{nation} tend to lose to {rival}", **names),
            )
            yield Question("matchup", subject, claims, seats)
        else:
            claims = (
                tr("{nation} do better when {rival} are in the game", **names),
                tr("{nation} do worse when {rival} are in the game", **names),
            )
            without = ((table.nation == nation) & ~seats,)
            yield Question("matchup", subject, claims, seats, without, _AGAINST_WITHOUT)


def _turn_order(table: _Table) -> Iterator[Question]:
    plan = table.plan
    for order, (place, going) in enumerate(
        [*_PLACES.items()][: plan.sides if plan.sides > 2 else 1]
    ):
        claims = (
            tr("{going} is an advantage", going=going),
            tr("{going} is a handicap", going=going),
        )
        if plan.teams:
            claims = (
                tr("{going} is an advantage for a team", going=going),
                tr("{going} is a handicap for a team", going=going),
            )
        yield Question("turn order", place, claims, table.order == order)
