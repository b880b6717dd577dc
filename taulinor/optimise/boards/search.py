"""The search for small edits that make a board fairer.

1. Edits are composed from small steps, and from ways to mend a symmetry that is almost there. A
   forecast ranks thousands by what each nation finds near each corner, and learns from every game.
2. The best 140 are tried as in the preview; once the leader is within 8 points, 90 small steps from
   it that leave its gold alone. The best few race under the bot's fastest form. How the bot itself
   differs is learned from each board that both have played, and added to their scores.
3. An edit that looks fair is tried with fewer of its changes, and then confirmed by the bot itself,
   on seeds that the race never used. Every figure that is shown comes from those games.

It ends when three different edits leave every corner within 2 points of even and the best leaves
the nations no less even, or when the time is up. Corners count most; then nations far from even,
corners that suit one nation, endings under 10% of games, and the number of fields changed.
"""

import dataclasses
import random
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import islice, takewhile

from taulinor.board.model import Board
from taulinor.bots.styles import at_most
from taulinor.experiments.preview.strokes import is_sound
from taulinor.optimise.boards.clock import Clock
from taulinor.optimise.boards.edits import Edits
from taulinor.optimise.boards.forecast import Forecast
from taulinor.optimise.boards.limits import Changes, Limits, alike_starts
from taulinor.optimise.boards.pool import Candidate, Pool, varied
from taulinor.optimise.boards.reading import Reading
from taulinor.optimise.boards.screening import FINE_HEATS, HEATS, screened
from taulinor.optimise.boards.shifts import shifts_between
from taulinor.optimise.boards.shortlist import Shortlist
from taulinor.stats.intervals import Numbers
from taulinor.studies.plan import Plan
from taulinor.studies.study import Study

# Successive halving: each stage's games as a share of a confirmation's, and its places in a round.
_STAGES = ((0.1, 3), (0.3, 1))
_CONFIRMATION_SHARE = 0.2  # of the time, at most
_FORECAST_SHARE = 0.03  # of the time, at most, for each batch of proposals
_SCREENING_SHARE = 0.4  # of the time that is left, at most
_PARENTS = 3
_LOOK_AHEAD = 2
_ALIKE_COST = 4.0
_WORTH_CONFIRMING = 1.7  # points from even
_CLOSE = 8.0
_SCREENED, _BY_LUCK, _TOUCHES = 140, 30, 90
_BARREN_ROUNDS = 5
_PARTS_RACED = 2


def _may_be_fair(each: Candidate, errors: float = 1.5, within: float = _WORTH_CONFIRMING) -> bool:
    return not each.reading or each.reading.worst - errors * each.reading.error <= within


def _variant(plan: Plan, board: Board, seed: int, racing: bool) -> Plan:
    plan = dataclasses.replace(plan, board=board, seed=seed)
    return plan.played_by(at_most(plan.contender.style, 1)) if racing else plan


class Search:
    """Candidates race on common seeds, under the fastest form of the plan's bot. Every figure in
    `shortlist` comes from the bot itself, on other seeds. `before` has the board's own study at
    each table that counts; without it, the plan's table alone counts."""

    def __init__(
        self,
        plan: Plan,
        limits: Limits,
        clock: Clock,
        games: int,
        count: int,
        before: Sequence[Study] = (),
    ) -> None:
        limits.require_fit(plan.board)
        self._before, self._others = before, [each.plan.sampled() for each in before[1:]]
        self._shifts: list[Numbers] = []
        self._judged: list[tuple[Reading, Reading]] = []  # by the bot itself, and in the race
        self._races, self._polished = 0, Counter[Candidate]()
        self._entered: list[Candidate] = []  # for the latest round
        plan = plan.sampled()
        self._plan, self._limits, self._clock = plan, limits, clock
        self._games = plan.whole_blocks(games)
        self._chance = random.Random(plan.seed)
        self._race_seed, self._fresh_seed = (self._chance.getrandbits(48) for _ in range(2))
        self._edits, self._forecast = Edits(plan.board, limits, self._chance), Forecast(plan)
        self._pool = Pool(self._forecast, self._penalty, self._race_seed)
        self.shortlist = Shortlist(plan.board, limits, count)

    def run(self, until: float) -> None:
        """Search until that many seconds of the clock, or until the shortlist is complete."""
        clock, board = self._clock, self._plan.board
        clock.start(self._plan)
        began = clock.spent
        if given := self._before and self._read(self._before[0], self._before[1:]):
            self.shortlist.begin(given)
            if self.shortlist.is_complete:
                return
        self._seconds_to_confirm = _CONFIRMATION_SHARE * (until - began)
        games = max(round(_STAGES[-1][0] * self._games), 1) if given else self._games
        self._raced = self._fresh_games(board, games, until, racing=True)
        self.shortlist.begin(before := given or self._raced)
        if self.shortlist.is_complete:
            return
        if self._raced.games < games:  # what this computer manages in the time
            self._games = self._games * self._raced.games // games
        self._racing_ends = until - 1.2 * (clock.spent - began)
        if self._plan.contender.style.searches:
            self._learn_from(before, self._raced)
            self._racing_ends = until - self._seconds_to_confirm
        self._note(self._pool.origin, before)
        self._mends = self._pool.add(self._in_time(self._edits.mends()), None)
        barren = 0
        while not self._is_over() and barren < _BARREN_ROUNDS:
            games = clock.games
            self._race_a_round()
            barren = barren + 1 if clock.games == games else 0
        self.wrap_up(until)

    def wrap_up(self, until: float) -> None:
        """Spend the last moments confirming the leaders, fair or not."""
        for _ in range(self.shortlist.count):
            unraced = [each for each in self._entered if not each.stage]
            leaders = self._leaders(range(1, len(_STAGES) + 1)) or unraced
            if self.shortlist.is_complete or not leaders or self._clock.is_past(until):
                return
            self._confirm(leaders[0], until)

    def _is_over(self) -> bool:
        clock = self._clock
        return clock.is_past(self._racing_ends) or clock.stopped or self.shortlist.is_complete

    def _in_time(self, proposals: Iterable[Changes]) -> Iterator[Changes]:
        """On a huge board, forecasting them all would leave no time for games."""
        clock = self._clock
        until = clock.spent + _FORECAST_SHARE * clock.seconds
        return takewhile(lambda _: clock.spent < until and not self._is_over(), proposals)

    def _race_a_round(self) -> None:
        entrants = self._entrants()
        for stage, (_, places) in enumerate(_STAGES):
            if stage:
                entrants = [each for each in self._leaders([stage]) if self._has_hope(each)]
            for candidate in entrants[:places]:
                if self._is_over():
                    return
                self._race(candidate)
        if finalists := self._finalists():
            self._race_parts_of(finalists[0])
            if not self._is_over():
                smallest = min(self._finalists() or finalists, key=lambda each: len(each.changes))
                self._confirm(smallest, self._racing_ends)

    def _finalists(self) -> list[Candidate]:
        return [each for each in self._leaders([len(_STAGES)]) if _may_be_fair(each, 0.5)]

    def _race_parts_of(self, whole: Candidate) -> None:
        """See whether fewer of its changes would do."""
        self._pool.add(self._in_time(self._edits.parts_of(whole.changes)), whole)
        parts = [
            each
            for each in dict.fromkeys([*self._pool.played, *self._pool.waiting])
            if 0 <= each.stage < len(_STAGES) and each.changes.items() < whole.changes.items()
        ]
        for part in self._pool.best(_PARTS_RACED, parts):
            if self.shortlist.has_room_for(part.changes) and self._is_sound(part.changes):
                while 0 <= part.stage < len(_STAGES) and _may_be_fair(part) and not self._is_over():
                    self._race(part)

    def _entrants(self) -> list[Candidate]:
        """The best new candidates by the preview's trials."""
        leaders = self._leaders(range(1, len(_STAGES) + 2))
        near = next(iter(leaders), self._pool.origin)
        # Far from fair, only other gold will help. Close to it, the finer edits do.
        is_close = bool(near.reading and near.reading.worst < _CLOSE and self._races)
        touches = self._touches_to(near) if is_close and self._polished[near] < 2 else []
        self._polished[near] += bool(touches)
        self._races += 1
        plan = self._plan_for(near.changes, self._chance.getrandbits(48))
        until = self._clock.spent + _SCREENING_SHARE * (self._racing_ends - self._clock.spent)
        hopeful, heats = (touches, FINE_HEATS) if touches else (self._hopefuls(leaders), HEATS)
        best = screened(hopeful, self._plan.board, near, plan, heats, self._clock, until)
        self._entered = []
        for candidate in (each for each in best if not each.stage):
            if not self._is_sound(candidate.changes):
                candidate.stage = -1
                continue
            self._entered.append(candidate)
            if len(self._entered) == _STAGES[0][1] - bool(touches) or self._is_over():
                break
        return self._entered

    def _hopefuls(self, leaders: list[Candidate]) -> list[Candidate]:
        """Mended symmetries, the forecast's favourites, and some gambles."""
        pool = self._pool
        roomy = [each for each in leaders if 2 * len(each.changes) <= self._limits.max_changes]
        parents = [*islice(varied(leaders, 1), _PARENTS), *roomy[:1], pool.origin]
        fresh = [child for parent in dict.fromkeys(parents) for child in self._grow(parent)]
        for _ in range(_LOOK_AHEAD if leaders else self._limits.max_changes // 2 + 1):
            fresh = [child for each in pool.best(1, fresh) for child in self._grow(each)]
        pool.keep(lambda each: not each.stage and self.shortlist.has_room_for(each.changes))
        mends = pool.best(_SCREENED // 4, [each for each in self._mends if not each.stage])
        luck = self._chance.sample(pool.waiting, min(len(pool.waiting), _BY_LUCK))
        others = varied([*pool.gambles(4), *luck, *pool.best(600)], 4)
        return list(islice(dict.fromkeys([*mends, *others]), _SCREENED))

    def _touches_to(self, leader: Candidate) -> list[Candidate]:
        """Single steps that leave its gold alone. The forecast sees little in them, so half are
        taken by lot."""
        self._grow(leader)
        steps = [
            each
            for each in self._pool.waiting
            if (each.parent, each.away, each.gold, each.stage) == (leader, 1, leader.gold, 0)
            and self.shortlist.has_room_for(each.changes)
        ]
        by_lot = self._chance.sample(steps, len(steps))
        return list(dict.fromkeys([*self._pool.best(_TOUCHES // 2, steps), *by_lot]))[:_TOUCHES]

    def _grow(self, source: Candidate) -> list[Candidate]:
        return self._pool.add(self._in_time(self._edits.steps_from(source.changes)), source)

    def _leaders(self, stages: Container[int]) -> list[Candidate]:
        """Those at these stages that could still make the shortlist, the surest and best first."""
        played = [each for each in self._pool.played if each.stage in stages]
        played = [each for each in played if self.shortlist.has_room_for(each.changes)]
        return self._pool.ranked(played)

    def _has_hope(self, candidate: Candidate) -> bool:
        """Whether it may yet prove fair, or at least the best so far."""
        further = (
            c.reading.worst for c in self._pool.played if c.stage > candidate.stage and c.reading
        )
        bar = max(min(further, default=100.0), _WORTH_CONFIRMING)
        return _may_be_fair(candidate, within=bar)

    def _race(self, candidate: Candidate) -> None:
        games = max(round(_STAGES[candidate.stage][0] * self._games), 1)
        earlier = candidate.reading.study if candidate.reading else None
        plan = earlier.plan if earlier else self._plan_for(candidate.changes, self._race_seed)
        if not earlier:
            self._pool.played.append(candidate)
        study = self._clock.play(plan, games, self._racing_ends, earlier)
        others = self._at_other_tables(study, self._racing_ends, racing=True)
        self._note(candidate, reading := self._read(study, others, self._shifts))
        candidate.stage = -1 if reading.stalls_more_than(self._raced) else candidate.stage + 1

    def _confirm(self, candidate: Candidate, until: float) -> None:
        board = self._plan.board.with_fields(candidate.changes)
        after = self._fresh_games(board, min(self._games, self._plan.usual_games), until)
        candidate.stage = len(_STAGES) + 1
        if (raced := candidate.reading) and self._plan.contender.style.searches:
            self._learn_from(after, raced)
            self.shortlist.consider(candidate.changes, after, candidate.reading)
        else:
            self._note(candidate, after)
            self.shortlist.consider(candidate.changes, after)

    def _learn_from(self, judged: Reading, raced: Reading) -> None:
        """Read every race again, by what is now known of how the bot itself differs."""
        self._judged.append((judged, raced))
        self._shifts = shifts_between(self._judged)
        for each in self._pool.played:
            if old := each.reading:
                others = [other.study for other in old.others]
                self._note(each, self._read(old.study, others, self._shifts))

    def _fresh_games(self, board: Board, games: int, until: float, racing: bool = False) -> Reading:
        plan, now = _variant(self._plan, board, self._fresh_seed, racing), self._clock.spent
        until = min(until, now + self._seconds_to_confirm)
        study = self._clock.play(plan, games, now + (until - now) / (1 + len(self._others)))
        return self._read(study, self._at_other_tables(study, until, racing))

    def _read(
        self, study: Study, others: Sequence[Study], shifts: Sequence[Numbers] = ()
    ) -> Reading:
        return Reading(study, others, shifts, self._limits.setups)

    def _at_other_tables(self, study: Study, until: float, racing: bool) -> list[Study]:
        """With every corner in every game, those need fewer games."""
        plans = (_variant(each, study.board, study.plan.seed, racing) for each in self._others)
        return [self._clock.play(plan, -(-study.games // 3), until) for plan in plans]

    def _note(self, candidate: Candidate, reading: Reading) -> None:
        candidate.reading = reading
        self._forecast.learn(candidate, candidate.features, reading.cells, reading.games)

    def _plan_for(self, changes: Changes, seed: int) -> Plan:
        board = self._plan.board.with_fields(changes)
        return _variant(self._plan, board, seed, racing=True)

    def _penalty(self, changes: Changes) -> float:
        wanted = self._limits.distinct_starts
        return _ALIKE_COST * alike_starts(self._plan.board, changes) if wanted else 0.0

    def _is_sound(self, changes: Changes) -> bool:
        """Whether the starts differ, if that is wanted, and the board gains no problem."""
        return not self._penalty(changes) and is_sound(self._plan, changes)
