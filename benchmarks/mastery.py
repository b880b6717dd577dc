"""What practice costs and gains, and how far each bot's scores lie from mastered play.

Mastered play is `search` after a practice ten times as long as the usual, from another seed. The
part `agreement` writes the distances that the product's ± reads. It takes about four hours of
one core, and with --keep it carries on from where it was stopped.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd
import psutil
from scipy.stats import foldnorm

import taulinor
from benchmarks import report
from benchmarks.boards import tilted
from benchmarks.designs import unseen_plans
from benchmarks.reply import reply_to
from benchmarks.report import begin, figure, row
from taulinor.bots.styles import STYLES, Style, style_named, with_budget
from taulinor.experiments.why import subjects
from taulinor.experiments.why.subjects import FAMILIES, Family, uneven_subjects
from taulinor.stats.intervals import Z95, Numbers
from taulinor.studies import practices
from taulinor.studies.claims import reach_of
from taulinor.studies.doubt import DISTANCES, DISTANCES_FILE
from taulinor.studies.plan import USUAL_GAMES
from taulinor.studies.summary import with_interval
from taulinor.studies.tables import TABLES

MASTERED, AGAIN = "mastered", "practised again"
# Duels. A team game takes about three times as long, so there are a third as many.
GAMES = dict.fromkeys(("random", "basic", "heuristic", "learned"), 4_320) | {
    **dict.fromkeys(("quick-search", "practised", AGAIN), 2_880),
    "search": 1_152,
    MASTERED: 2_304,
}
TARGETS = {("duel", "corners"): 2, ("duel", "matchups"): 4, ("teams", "corners"): 3}
SEED_TARGETS = {("duel", "corners"): 1.5, ("duel", "matchups"): 3}
STAGES = (
    *(("learned", games) for games in (288, USUAL_GAMES)),
    ("quick-search", 1_440),
    *(("practised", games) for games in (720, USUAL_GAMES)),
)
_LARGE_GAP = 0.08
GAPS = ("bot", "scores of", "mean gap", "… by luck alone", "worst")


def mastered(long_practice: taulinor.Practice) -> Style:
    """`search`, with the networks of this practice."""
    return with_budget(style_named(long_practice), STYLES["search"].budget)


@dataclass(eq=False)
class Run:
    """How large the benchmark is, and where its practices and studies are kept."""

    designs: dict[str, int]  # by table
    effort: float  # of mastered play
    games: float  # a share of `GAMES`
    folder: Path

    def practice(self, number: int, table: str, seed: int, effort: float) -> taulinor.Practice:
        path, plan = self.folder / f"{number}-{table}-{seed}.practice", unseen_plans()[number]
        if not path.exists():
            made = taulinor.practise(plan.board, plan.rules, tables=table, seed=seed, effort=effort)
            if made.partial:
                raise KeyboardInterrupt
            made.save(path)
        return taulinor.load_practice(path)

    def style(self, bot: str, number: int, table: str) -> Style:
        if bot == MASTERED:
            return mastered(self.practice(number, table, 2, self.effort))
        seeds = {"practised": 0, AGAIN: 1}
        return style_named(self.practice(number, table, seeds[bot], 1) if bot in seeds else bot)

    @cache  # noqa: B019 (there is one run)
    def study(self, bot: str, number: int, table: str) -> taulinor.Study:
        plan, (players, teams, _) = unseen_plans()[number], TABLES[table]
        study = taulinor.fairness(
            *(plan.board, plan.rules),
            teams=teams,
            bot=self.style(bot, number, table),
            games=round(self.games * GAMES[bot] / (players - 1)),
            seed=random.Random(f"{bot} {number}").getrandbits(48),
            save=self.folder / f"{number}-{table}-{bot}.study",
            progress=False,
        )
        if study.partial:
            raise KeyboardInterrupt
        return study

    def scores(self, bot: str, number: int, table: str) -> dict[str, Numbers]:
        """On one design, by subject: the scores, and their standard errors."""
        study = self.study(bot, number, table)
        found = {
            "corners": study.corners,
            "nations": study.nations,
            "corner_nations": study.corner_nations,
            "order": study.turn_order,
            "setups": study.setups,
            "endings": study.endings.rename(columns={"share": "score"})[:-1],
        }
        if not study.plan.teams:
            found["matchups"] = study.matchups.loc[list(combinations(study.rules.nation_names, 2))]
        return {
            subject: 100 * np.array([each["score"], (each["high"] - each["low"]) / 2 / Z95])
            for subject, each in found.items()
        }

    def distances(self, bot: str, without: int | None = None) -> dict[str, dict[str, float]]:
        """By table and subject, in points, from all designs or `without` one. A table of few
        designs says little, so no distance for teams is taken to be under that for duels. Nor is
        the starter's under the corners': starting matters far more on even designs than here."""
        found: dict[str, dict[str, float]] = {}
        for table, count in self.designs.items():
            kept = [number for number in range(count) if number != without] or [0]
            found[table] = {
                subject: round(
                    max(distance([gaps[n] for n in kept]), found.get("duel", {}).get(subject, 0)), 1
                )
                for subject, gaps in self.gaps(bot, MASTERED, table)
            }
            found[table]["order"] = max(found[table]["order"], found[table]["corners"])
        return found

    def gaps(self, bot: str, judge: str, table: str) -> Iterator[tuple[str, list[Numbers]]]:
        """By subject, for each design: the gaps between two bots' scores, and their standard
        errors."""
        numbers = range(self.designs[table])
        ours, theirs = ([self.scores(each, n, table) for n in numbers] for each in (bot, judge))
        for subject in ours[0]:
            pairs = ((a[subject], b[subject]) for a, b in zip(ours, theirs, strict=True))
            yield subject, [np.array([abs(a[0] - b[0]), np.hypot(a[1], b[1])]) for a, b in pairs]


def distance(designs: list[Numbers]) -> float:
    """How near 19 in 20 scores would lie without luck. It is on the safe side by two standard
    errors, so that a small run claims little. A design's scores err together, so the designs'
    scatter counts where it is the greater."""
    excesses = [gaps**2 - luck**2 for gaps, luck in designs]
    whole, means = np.hstack(excesses), np.array([each.mean() for each in excesses])
    error = max(each.std() / max(each.size - 1, 1) ** 0.5 for each in (whole, means))
    return float(Z95 * (max(whole.mean(), 0) + 2 * error) ** 0.5)


def held(designs: list[Numbers]) -> list[bool]:
    """Whether the ± holds each of mastered play's scores, if it is taken from the other designs."""
    return [
        bool(gap <= np.hypot(distance(designs[:n] + designs[n + 1 :]), Z95 * error))
        for n in range(len(designs) * (len(designs) > 1))
        for gap, error in designs[n].T
    ]


def _gap_row(bot: str, table: str, subject: str, designs: list[Numbers], *more: str) -> None:
    gaps, luck = np.hstack(designs)
    found = gaps.mean(), foldnorm.mean(0) * luck.mean(), gaps.max()
    row(f"`{bot}`", f"{subject}, {table}", *(f"{each:.1f}" for each in found), *more)


def agreement(run: Run) -> None:
    distances = {bot: run.distances(bot) for bot in STYLES}
    holds: dict[str, list[bool]] = {}
    with report.table("benchmarks.mastery agreement", *GAPS, "19 in 20 within", "target"):
        for bot, table in ((bot, table) for bot in STYLES for table in run.designs):
            own = distances[bot][table]
            for subject, gaps in run.gaps(bot, MASTERED, table):
                holds.setdefault(bot, []).extend(held(gaps))
                is_shown = (table, subject) in {*TARGETS, ("duel", "nations")}
                if is_shown and bot not in ("random", "basic"):
                    target = TARGETS.get((table, subject), "") if bot == "practised" else ""
                    _gap_row(bot, table, subject, gaps, str(own[subject]), str(target))
    with report.table("benchmarks.mastery holding"):
        for bot, found in holds.items():
            name = f"the ± of `{bot}` holds mastered play, of {len(found)} scores"
            figure(name, 100 * float(np.mean(found)), "%", at_least=95)
    method = (
        f"This run had {run.designs['duel']} designs for duels and {run.designs['teams']} for "
        f"teams. Mastered play practised {run.effort:g} times as long as `practised`, and played "
        f"{round(run.games * GAMES[MASTERED]):,} duels on each, or a third as many team games."
    )
    report.publish("benchmarks.mastery method", method)
    text = json.dumps({"format": 1, "method": method, "bots": distances}, indent=1)
    DISTANCES_FILE.write_text(text + "\n", "utf-8", newline="\n")


def claims(run: Run) -> None:
    """Each design is judged with the ± that the other designs give."""
    headings = (
        "stage",
        "claims",
        "denied (at most 1 in 20)",
        "gaps of over 8 points that are claimed",
    )
    with report.table("benchmarks.mastery claims", *headings):
        for bot, games in STAGES:
            denials, claimed = [], []
            for table, number in ((t, n) for t, count in run.designs.items() for n in range(count)):
                whole, truth = (run.study(each, number, table) for each in (bot, MASTERED))
                with patch.dict(DISTANCES, {bot: run.distances(bot, without=number)}):
                    study = taulinor.Study(
                        whole.plan, whole.results[: whole.plan.whole_blocks(games)]
                    )
                    for family in FAMILIES:
                        denials += _denials(study, truth, family)
                        said, true = uneven_subjects(study, family).index, _gaps(truth, family)
                        claimed += [name in said for name in true.index[true.abs() > _LARGE_GAP]]
            name = f"`{bot}`, {'all its' if games == USUAL_GAMES else f'{games:,}'} games"
            row(name, str(len(denials)), str(sum(denials)), f"{sum(claimed)} of {len(claimed)}")


def _gaps(study: taulinor.Study, family: Family) -> "pd.Series[float]":
    return pd.Series(subjects.gaps(study, family), list(subjects.points_by_subject(study, family)))


def _denials(study: taulinor.Study, truth: taulinor.Study, family: Family) -> list[bool]:
    """For each claim that something is uneven, or that all are nearly even."""
    true, margin = _gaps(truth, family), study.margin / 100
    said = uneven_subjects(study, family)["gap"]
    denials = [bool(np.sign(gap) * true[str(name)] <= margin) for name, gap in said.items()]
    if family != "first" and not denials:
        reach = reach_of(study, study.corners if family == "corner" else study.nations) / 100
        denials += [bool(true.abs().max() > reach)] * (reach <= _LARGE_GAP)
    return denials


def seeds(run: Run) -> None:
    with report.table("benchmarks.mastery seeds", *GAPS, "target"):
        for subject, gaps in run.gaps("practised", AGAIN, "duel"):
            if target := SEED_TARGETS.get(("duel", subject)):
                _gap_row("practised", "duel", subject, gaps, str(target))


def costs(run: Run) -> None:
    """In a process of its own with an empty cache of practices, for the sake of its memory."""
    command = [sys.executable, "-c", "from benchmarks.mastery import timed_practice as f; f()"]
    child, most = psutil.Popen(command, stdout=subprocess.PIPE), 0
    while child.poll() is None:
        most = max(most, child.memory_info().rss)
        time.sleep(0.05)
    whole, going_on, score, study = json.loads(child.stdout.read())
    with report.table("benchmarks.mastery costs"):
        figure("a practice for duels, in processor time", whole, "s", at_most=180)
        figure("… its score against the general networks, in its own contest", 100 * score, "%")
        figure("… its most memory, with Python's own", most / 1e6, "MB", at_most=1000)
        figure("going on after a few strokes", going_on, "s", at_most=30)
        figure(
            "the usual study of duels, as processor time over two cores", study / 2, "s", at_most=30
        )
        figure("… with its practice", (whole + study) / 2, "s", at_most=120)


def timed_practice() -> None:
    plan = unseen_plans()[1]
    with (
        tempfile.TemporaryDirectory() as empty,
        patch.object(practices, "folder", lambda: Path(empty)),
    ):
        taulinor.practise(plan.board, effort=0.001, progress=False)  # loads the compiled code
        began = time.process_time()
        first = taulinor.practise(plan.board, plan.rules, progress=False)
        middle = time.process_time()
        changed = tilted(plan.board, random.Random(1))
        taulinor.practise(changed, plan.rules, start=first, progress=False)
        end = time.process_time()
        taulinor.fairness(plan.board, plan.rules, progress=False)
        print(json.dumps([middle - began, end - middle, first.score, time.process_time() - end]))


def exploitation(run: Run) -> None:
    """A reply that has practised against `practised` alone, for as long again."""
    with report.table("benchmarks.mastery exploitation", "design", "the reply's score"):
        for number, plan in enumerate(unseen_plans()[: min(run.designs["duel"], 3)]):
            practice = run.practice(number, "duel", 0, 1)
            study = taulinor.fairness(
                *(plan.board, plan.rules),
                bot=practice,
                challenger=reply_to(practice, replace(plan, seed=number)),
                games=round(run.games * GAMES["search"]),
                progress=False,
            )
            score = with_interval(study.scores("role").loc["challenger"])
            row(str(number + 1), f"{score}, {study.games:,} games")


PARTS = {part.__name__: part for part in (agreement, claims, seeds, costs, exploitation)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks.mastery", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; by default all")
    parser.add_argument("--designs", type=int, nargs=2, default=(6, 6), metavar=("DUEL", "TEAMS"))
    parser.add_argument("--effort", type=float, default=10, help="of mastered play's practice")
    parser.add_argument("--games", type=float, default=1, help="a share of the usual number")
    parser.add_argument("--keep", type=Path, help="a folder for this run's practices and studies")
    options = parser.parse_args()
    begin("Practice and mastered play")
    with tempfile.TemporaryDirectory() as scratch:
        designs = dict(zip(("duel", "teams"), options.designs, strict=True))
        whole_run = Run(designs, options.effort, options.games, options.keep or Path(scratch))
        for part in options.parts or PARTS:
            PARTS[part](whole_run)
