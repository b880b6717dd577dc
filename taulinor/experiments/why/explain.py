"""Finding the causes of an uneven game, and proving them by experiment."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import reduce

import numpy as np

from taulinor.board.model import Board
from taulinor.errors import TaulinorError
from taulinor.experiments.changes import Design
from taulinor.experiments.findings import plan_for_nations
from taulinor.experiments.why import subjects
from taulinor.experiments.why.results import Cause, Explanation, Imbalance
from taulinor.experiments.why.subjects import Family, gap_of, points_by_subject, rows_of_subject
from taulinor.experiments.why.suspects import Suspect, suspects
from taulinor.experiments.why.wording import capitalised, cause_sentence, name_of
from taulinor.files.arguments import public
from taulinor.files.text import PathLike
from taulinor.rules.model import RuleSet
from taulinor.stats.differences import Estimate, paired_change
from taulinor.studies.plan import Plan, plan_of
from taulinor.studies.progress import say
from taulinor.studies.rounds import Rounds
from taulinor.studies.runner import GAMES_EACH, Runner, last_step, runner_with_bar
from taulinor.studies.study import Study

# As shares of `games`: the games followed move by move, each heat of the race among suspects with
# the places in it, a proof, and anything that the slower bot for nations plays.
_FOLLOWED, _HEATS, _PROOF, _SLOWER = 0.1, ((0.1, 99), (0.3, 3)), 0.5, 0.2
_MAX_CAUSES = 3


def explanation_steps(
    study: Study,
    run: Runner,
    games: int = GAMES_EACH,
    strong: Callable[[], Study] | None = None,
    waiting: Callable[[], None] = lambda: None,
) -> Iterator[Explanation]:
    """The explanation so far: of the corners, the nations and the starter. The nations are judged
    by the study that `strong` gives, or else by a small one under a stronger bot."""
    rounds = Rounds(study.plan, min(_share(games, _FOLLOWED), study.games), waiting)
    found = Explanation(study, rounds, partial=True)
    families: tuple[Family, ...] = ("corner", "nation", "first")
    for family in families:
        judged, proof = study, _share(games, _PROOF)
        if family == "nation" and (plan := plan_for_nations(study.plan)) != study.plan:
            proof = _share(games, _SLOWER)
            judged = strong() if strong else run(plan, proof, "A stronger bot plays the nations")
        if uneven := subjects.uneven(judged, family):
            search = _Search(study, judged, family, run, games)
            chosen = search.choose(
                suspects(rounds, family, {k: v.value for k, v in uneven.items()})
            )
            more = tuple(search.prove(chosen, uneven, rounds, proof))
            found = dataclasses.replace(found, imbalances=found.imbalances + more)
            yield found
    yield dataclasses.replace(found, partial=False)


def _share(games: int, share: float) -> int:
    return max(round(games * share), 1)


class _Search:
    """Suspects race under the study's bot. The winners are proved on seeds that had no part in
    choosing them, by a bot that may judge the family."""

    def __init__(
        self, study: Study, judged: Study, family: Family, run: Runner, games: int
    ) -> None:
        self._study, self._judged, self._run, self._games = study, judged, run, games
        self._family: Family = family
        self._correction = subjects.gaps(judged, family) - subjects.gaps(study, family)

    def choose(self, every: Sequence[Suspect]) -> list[Suspect]:
        """Taking away any ordinary part of the game moves the scores, so those are blamed only if
        nothing odd is to blame."""
        odd = [each for each in every if each.odd]
        return self._fewest(odd) or self._fewest([each for each in every if not each.odd])

    def _fewest(self, waiting: list[Suspect]) -> list[Suspect]:
        """Those that close the gaps, adding the best each time."""
        chosen: list[Suspect] = []
        now = subjects.gaps(self._judged, self._family)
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
            now = left[best]
            if np.abs(now).max() < self._study.margin / 100 + 1.5 * luck:
                break
        return chosen

    def prove(
        self, chosen: list[Suspect], uneven: dict[str, Estimate], rounds: Rounds, games: int
    ) -> Iterator[Imbalance]:
        """Each uneven subject, with the suspects that clearly push it that way."""
        plan = plan_for_nations(self._study.plan) if self._family == "nation" else self._study.plan
        fresh = dataclasses.replace(plan, seed=plan.seed ^ 0x5EED)
        played: dict[tuple[Suspect, ...], Study] = {}

        def points(subject: str, *gone: Suspect) -> np.ndarray:
            if gone not in played:
                played[gone] = self._run(_without(fresh, gone), games, "Proving it on new games")
            return points_by_subject(played[gone], self._family)[subject]

        for subject, gap in uneven.items():
            effects = {
                each: paired_change(points(subject, each), points(subject)) for each in chosen
            }
            proved = [
                each
                for each, effect in effects.items()
                if effect.value * gap.value > 0 and effect.is_clear(len(chosen))
                # Any field helps whoever is nearest, so the gap itself must show again.
                if gap.value * (again := gap_of(self._judged, points(subject))).value > 0
                and again.is_clear(1)
            ]
            causes = []
            for each in sorted(proved, key=lambda each: -abs(effects[each].value)):
                effect, before = effects[each], float(np.nanmean(points(subject)))
                scores = before, before - effect.value
                causes.append(
                    Cause(
                        *(subject, tuple(each.fields), each.cards, effect.value, *effect.bounds()),
                        cause_sentence(rounds, self._family, subject, each, *scores),
                        *each.neutralised(Design(fresh.board, fresh.rules)),
                        self._typical_game(rounds, subject, each, gap.value > 0),
                        *(played[()].games, played[()].bot),
                    )
                )
            left = gap_of(self._judged, points(subject, *proved)) if proved else gap
            yield self._imbalance(subject, gap, tuple(causes), left)

    def _imbalance(
        self, subject: str, gap: Estimate, causes: tuple[Cause, ...], left: Estimate
    ) -> Imbalance:
        even, who = self._judged.equal_share, name_of(self._study.plan, self._family, subject)
        sentence = f"{who}: {even + gap.value:.0%} of games won, where even is {even:.0%}."
        points = f"{100 * abs(left.value):.0f}"
        if not causes:
            remainder = (
                f"No field or card was shown to cause it, so {points} points are unexplained."
            )
        elif left.is_clear(1) and left.value * gap.value > 0:
            remainder = f"That leaves {points} points unexplained."
        else:
            remainder = "That leaves nothing unexplained but what could be luck."
        bounded = left.value, *left.bounds()
        return Imbalance(
            self._family,
            subject,
            even + gap.value,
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
        plan = _without(self._study.plan, gone)
        return self._run(plan, _share(self._games, share), "Trying each suspect")

    def _gaps(self, study: Study) -> np.ndarray:
        return np.asarray(subjects.gaps(study, self._family) + self._correction)

    def _is_playable(self, gone: Sequence[Suspect]) -> bool:
        with suppress(TaulinorError):
            return bool(_without(self._study.plan, gone))
        return False


def _without(plan: Plan, gone: Sequence[Suspect]) -> Plan:
    design = reduce(lambda now, each: each.neutralised(now), gone, Design(plan.board, plan.rules))
    return dataclasses.replace(plan, **design._asdict())


@public
def explain(
    board: Board | PathLike,
    rules: RuleSet | PathLike = "standard",
    *,
    players: int | None = None,
    teams: bool = False,
    seating: str = "all",
    games: int = GAMES_EACH,
    seed: int = 1,
    jobs: int | None = None,
    progress: bool = True,
) -> Explanation:
    """Why corners, nations or the starter are uneven, with each cause proved on new games.

    `games` is the size of the first study, and the experiments grow with it. Ctrl-C returns what
    has been explained so far.
    """
    plan, stage = plan_of(board, rules, players, teams, seating, seed=seed), ""

    def run(trial: Plan, count: int, purpose: str) -> Study:
        nonlocal stage
        if progress and stage != (stage := purpose):
            say(f"{stage}…")
        with runner_with_bar(trial.whole_blocks(count), jobs, progress) as play:
            return play(trial, count, purpose)

    def steps() -> Iterator[Explanation]:
        yield from explanation_steps(run(plan, games, "Playing games"), run, games)

    return last_step(steps())
