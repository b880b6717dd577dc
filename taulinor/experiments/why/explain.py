"""Finding the causes of an uneven game, and proving them by experiment.

1. Suspects come from following about 300 games move by move.
2. They race on the study's own deals, under the bot's fastest form. The one that closes the gaps
   most is chosen, and up to two more while a gap remains. Odd ones race first: a field like none of
   its mirror images, or a changed card in a rule set that is still half a shipped one.
3. For corners, unless odd fields close over half the gap, a few hundred strokes race for the rest.
   A change to what is there is the cause if it alone closes two fifths of the gaps. Otherwise up to
   four strokes are named together.
4. The bot itself plays new deals with and without each. A cause is named only if the gap shows
   again and its effect is clear. What remains with all causes gone is unexplained.
"""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, reduce
from typing import Any

import numpy as np
import pandas as pd

from taulinor.board.model import Board
from taulinor.bots.styles import DEFAULT_BOT, at_most
from taulinor.errors import TaulinorError
from taulinor.experiments.changes import Variant
from taulinor.experiments.why import subjects
from taulinor.experiments.why.results import Cause, Explanation, Imbalance
from taulinor.experiments.why.strokes import closing_strokes
from taulinor.experiments.why.subjects import (
    FAMILIES,
    Family,
    gap_of,
    points_by_subject,
    rows_of_subject,
)
from taulinor.experiments.why.suspects import Suspect, suspects
from taulinor.experiments.why.wording import cause_sentence, name_of
from taulinor.files.arguments import public
from taulinor.files.text import PathLike
from taulinor.language import Message, tr
from taulinor.rules.model import RuleSet
from taulinor.stats.differences import Estimate, paired_change
from taulinor.studies.plan import LARGEST_SAMPLE, Plan, plan_of
from taulinor.studies.practising import runner_for_call
from taulinor.studies.rounds import Rounds, rounds_of
from taulinor.studies.runner import Runner, last_step
from taulinor.studies.study import Study
from taulinor.studies.summary import percent, with_doubt
from taulinor.words import capitalised

EXPLAINING_GAMES = 2_880
# As shares of `games`: the games followed move by move, each heat of the race among suspects with
# the places in it, each of the best strokes, and a proof.
_FOLLOWED, _HEATS, _STROKES, _PROOF = 0.1, ((0.1, 99), (0.3, 3)), 0.15, 0.5
_MAX_CAUSES = 3
_EXPLAINED = 0.55  # of the gaps, that odd fields must close; else strokes are looked for
_RACING = Message("Trying each suspect")


def explanation_steps(
    study: Study,
    run: Runner,
    games: int = EXPLAINING_GAMES,
    families: Sequence[Family] = FAMILIES,
    waiting: Callable[[], None] = lambda: None,
    jobs: int | None = None,
) -> Iterator[Explanation]:
    """The explanation so far of what a study shows to be uneven, after each of the `families`.
    `waiting` is called during the work that is not for `run`, and may raise."""
    followed = min(_share(games, _FOLLOWED), study.games)
    rounds = rounds_of(study.plan, followed, waiting, max(followed, LARGEST_SAMPLE))
    found = Explanation(study, rounds, partial=True)
    for family in families:
        if len(uneven := subjects.uneven_subjects(study, family)):
            search = _Search(study, family, run, games)
            gaps = {str(subject): gap for subject, gap in uneven["gap"].items()}
            chosen = search.choose(suspects(rounds, family, gaps))
            if family == "corner":
                chosen = search.with_strokes(chosen, waiting, jobs)
            more = search.prove(chosen, uneven, rounds)
            found = dataclasses.replace(found, imbalances=(*found.imbalances, *more))
            yield found
    yield dataclasses.replace(found, partial=False)


def _share(games: int, share: float) -> int:
    return max(round(games * share), 1)


class _Search:
    """Suspects race under the fastest form of the study's bot. The bot itself proves the winners,
    on seeds that had no part in choosing them."""

    def __init__(self, study: Study, family: Family, run: Runner, games: int) -> None:
        self._study, self._run, self._games = study, run, games
        self._family: Family = family
        self._racing = study.plan.sampled().played_by(at_most(study.plan.contender.style, 1))
        self._left = subjects.gaps(study, family)  # with the chosen suspects gone

    @cached_property
    def _correction(self) -> np.ndarray:
        study, racing = self._study, self._racing
        raced = study if racing == study.plan else self._run(racing, self._games, _RACING())
        return subjects.gaps(study, self._family) - subjects.gaps(raced, self._family)

    def choose(self, every: Sequence[Suspect]) -> list[Suspect]:
        """Taking away any ordinary part of the game moves the scores, so those are blamed only if
        nothing odd is to blame."""
        odd = [each for each in every if each.odd]
        return self._fewest(odd) or self._fewest([each for each in every if not each.odd])

    def with_strokes(
        self, odd: list[Suspect], waiting: Callable[[], None], jobs: int | None
    ) -> list[Suspect]:
        """The odd fields; and unless they explain the corners, the strokes that close the rest."""
        study, whole = self._study, subjects.gaps(self._study, "corner")
        if np.abs(self._left).max() < (1 - _EXPLAINED) * np.abs(whole).max():
            return odd
        gaps = study.corners["score"].to_numpy() - study.equal_share
        if odd:
            raced = self._race(odd, _HEATS[-1][0]).corners["score"].to_numpy()
            gaps = raced - study.equal_share
        plan, games = _without(self._racing, odd), _share(self._games, _STROKES)
        found = closing_strokes(plan, gaps, games, lambda progress: waiting(), jobs)
        if odd and found:
            fields = {name: new for each in found for name, new in each.fields.items()}
            return [*odd, Suspect("more strokes", fields)]
        return found or odd

    def _fewest(self, waiting: list[Suspect]) -> list[Suspect]:
        """Those that close the gaps, adding the best each time."""
        chosen: list[Suspect] = []
        now = subjects.gaps(self._study, self._family)
        while waiting and len(chosen) < _MAX_CAUSES:
            gone = {name for each in chosen for name in each.fields}
            waiting = [each for each in waiting if gone.isdisjoint(each.fields)]
            waiting = [each for each in waiting if self._is_playable([*chosen, each])]
            for share, places in _HEATS[1:] if chosen or len(waiting) <= _HEATS[1][1] else _HEATS:
                left = {s: self._gaps(self._race([*chosen, s], share)) for s in waiting[:places]}
                luck = 0.5 / (_share(self._games, share) / 2) ** 0.5
                # Several fields are blamed only if they do more than one.
                misses = {s: np.linalg.norm(left[s]) + luck * (len(s.fields) > 1) for s in left}
                waiting[:places] = sorted(misses, key=misses.__getitem__)
            if not waiting:
                break
            best = waiting.pop(0)
            if np.linalg.norm(left[best]) > np.linalg.norm(now) - luck:
                break
            chosen.append(best)
            self._left = now = left[best]
            if np.abs(now).max() < self._study.margin / 100 + 1.5 * luck:
                break
        return chosen

    def prove(
        self, chosen: list[Suspect], uneven: pd.DataFrame, rounds: Rounds
    ) -> Iterator[Imbalance]:
        """Each uneven subject, with the suspects that clearly push it that way."""
        plan, games = self._study.plan.sampled(), _share(self._games, _PROOF)
        fresh = dataclasses.replace(plan, seed=plan.seed ^ 0x5EED)
        played: dict[tuple[Suspect, ...], Study] = {}

        def points(subject: str, *gone: Suspect) -> np.ndarray:
            if gone not in played:
                played[gone] = self._run(
                    _without(fresh, gone), games, tr("Proving it on new games")
                )
            return points_by_subject(played[gone], self._family)[subject]

        for subject in map(str, uneven.index):
            gap = gap_of(self._study, points_by_subject(self._study, self._family)[subject])
            effects = {
                each: paired_change(points(subject, each), points(subject)) for each in chosen
            }
            proved = [
                each
                for each, effect in effects.items()
                if effect.value * gap.value > 0 and effect.is_clear(len(chosen))
                # Any field helps whoever is nearest, so the gap itself must show again.
                if gap.value * (again := gap_of(self._study, points(subject))).value > 0
                and again.is_clear(1)
            ]
            causes: list[Cause] = []
            for each in sorted(
                proved, key=lambda each: (each.kind == "more strokes", -abs(effects[each].value))
            ):
                effect = effects[each]
                causes.append(
                    Cause(
                        *(subject, tuple(each.fields), each.cards, effect.value, *effect.bounds()),
                        cause_sentence(
                            rounds, self._family, subject, each, effect.value, not causes
                        ),
                        *each.neutralised(Variant(fresh.board, fresh.rules)),
                        self._typical_game(rounds, subject, each, gap.value > 0),
                        *(played[()].games, played[()].bot),
                    )
                )
            left = gap_of(self._study, points(subject, *proved)) if proved else gap
            yield self._imbalance(subject, uneven.loc[subject], tuple(causes), left)

    def _imbalance(
        self, subject: str, row: Any, causes: tuple[Cause, ...], left: Estimate
    ) -> Imbalance:
        even, who = self._study.equal_share, name_of(self._study.plan, self._family, subject)
        sentence = tr(
            "{who}: {score} of games won, where even is {percent}.",
            who=who,
            score=with_doubt(row),
            percent=percent(even),
        )
        points = f"{100 * abs(left.value):.0f}"
        if not causes:
            remainder = tr("No field or card was shown to cause it.")
        elif left.is_clear(1) and left.value * row["gap"] > 0:
            remainder = tr("That leaves {points} points unexplained.", points=points)
        else:
            remainder = tr("That leaves nothing unexplained but what could be luck.")
        bounded = left.value, *left.bounds()
        return Imbalance(
            self._family,
            subject,
            row["score"],
            causes,
            *bounded,
            capitalised(sentence),
            remainder,
        )

    def _typical_game(self, rounds: Rounds, subject: str, suspect: Suspect, is_strong: bool) -> int:
        """One of middling length that went the subject's usual way, with the suspect in play."""
        own = rounds.turns[rows_of_subject(rounds.turns, self._family, subject)]
        lengths = own[own["won"] == is_strong].groupby("game")["round"].max()
        held = rounds.held["game"][rounds.held["field"].isin(list(suspect.fields))]
        kills = rounds.kills["game"][rounds.kills["card"].isin(suspect.cards)]
        showing = lengths[lengths.index.isin([*held, *kills])]
        lengths = showing if len(showing) else lengths
        return int((lengths - lengths.median()).abs().idxmin()) if len(lengths) else 0

    def _race(self, gone: Sequence[Suspect], share: float) -> Study:
        return self._run(_without(self._racing, gone), _share(self._games, share), _RACING())

    def _gaps(self, study: Study) -> np.ndarray:
        return np.asarray(subjects.gaps(study, self._family) + self._correction)

    def _is_playable(self, gone: Sequence[Suspect]) -> bool:
        with suppress(TaulinorError):
            return bool(_without(self._racing, gone))
        return False


def _without(plan: Plan, gone: Sequence[Suspect]) -> Plan:
    design = reduce(lambda now, each: each.neutralised(now), gone, Variant(plan.board, plan.rules))
    return dataclasses.replace(plan, **design._asdict())


@public
def explain(
    board: Board | PathLike,
    rules: RuleSet | PathLike = "standard",
    *,
    players: int | None = None,
    teams: bool = False,
    seating: str = "all",
    games: int | None = None,
    bot: object = DEFAULT_BOT,
    seed: int = 1,
    jobs: int | None = None,
    progress: bool = True,
) -> Explanation:
    """Why corners, nations or the starter are uneven, with each cause proved on new games.

    The first study is that of `fairness` with the same arguments, and the experiments grow with its
    `games`. Ctrl-C returns what has been explained so far.
    """
    plan = plan_of(board, rules, players, teams, seating, bot, seed)
    size, run = plan.whole_blocks(games), runner_for_call(jobs, progress)

    def steps() -> Iterator[Explanation]:
        study = run(plan, size, tr("Playing games"))
        yield from explanation_steps(
            study, run, EXPLAINING_GAMES if games is None else size, jobs=jobs
        )

    return last_step(steps())
