"""Am I getting anywhere? The scorecards of a design's versions, and of its latest steps.

"Most even" goes by the mean of four gaps (corners, nations, starter, set-ups), each with half its ±
added, so that a rough score does not win by luck. Only boards scored under today's rules compete.
"""

from __future__ import annotations

import dataclasses
import hashlib
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from taulinor.board.model import Board
from taulinor.errors import TaulinorError
from taulinor.language import tr
from taulinor.rules.model import RuleSet
from taulinor.storage.snapshots import Snapshot
from taulinor.storage.versions import keep_version, versions_in
from taulinor.studies.practices import marks_of
from taulinor.studies.scorecard import Scorecard, scorecard_of
from taulinor.studies.study import Study
from taulinor.studies.summary import corners_verdict
from taulinor.studies.tables import table_of
from taulinor.words import bot_label

if TYPE_CHECKING:
    from taulinor.design.design import Design

_MAX_STEPS = 24


class Milestone(NamedTuple):
    """A board as it was, with its scorecards by table. `rules` is a fingerprint of those that it
    was scored under. Only a version has a `name`."""

    time: str
    name: str
    board: Board
    rules: str
    scores: Mapping[str, Scorecard]


class History:
    """A version takes each better scorecard for as long as it is the board. Other steps are
    remembered until the design is closed."""

    def __init__(self, design: Design) -> None:
        self._design = design
        self._steps: dict[tuple[str, object, str], Milestone] = {}
        self._versions: list[Snapshot[Board]] = []
        self._failures: list[str] = []
        self._read_for = ""

    @property
    def versions(self) -> list[Snapshot[Board]]:
        """Those of all boards in the folder, the newest first."""
        if self._read_for != self._design.board.identity:  # it may have inherited some
            self.reload()
        return self._versions

    @property
    def failures(self) -> list[str]:
        """A message for each version that cannot be read."""
        return self._failures

    def reload(self) -> None:
        """Read the folder's versions again."""
        self._versions, self._failures = versions_in(self._design.folder)
        self._read_for = self._design.board.identity

    def keep(self, name: str, note: str = "") -> None:
        """Keep the board as a named version, with its scores so far."""
        keep_version(self._design.folder, self._design.boards.set_apart(), name, note)
        self.reload()
        self.take_in()

    def take_in(self) -> None:
        """Note the assessment's scores."""
        design, studies = self._design, self._design.assessment.studies
        if not studies:
            return
        board, rules = design.board, _fingerprint(design.rules)
        key, now = (board.identity, board.rows, rules), datetime.now().isoformat(" ")
        step = self._steps.get(key) or Milestone(now, "", board, rules, {})
        final = design.assessment.final
        scores = _better(step.scores, {t: _card(each, t in final) for t, each in studies.items()})
        self._steps[key] = step._replace(board=board, scores=scores)
        self._steps = dict(list(self._steps.items())[-_MAX_STEPS:])
        for place, version in enumerate(self.versions):
            is_board = version.work.identity == board.identity and version.work.rows == board.rows
            if is_board and version.scored_rules in ("", rules):
                self._versions[place] = self._scored(version, scores, next(iter(studies.values())))

    def milestones(self) -> list[Milestone]:
        """Those of this board that have scores, the oldest first."""
        identity = self._design.board.identity
        kept = [
            Milestone(each.time, each.name, each.work, each.scored_rules, each.scores)
            for each in self.versions
            if each.work.identity == identity and each.scores
        ]
        named = {(identity, each.board.rows, each.rules) for each in kept}
        steps = [s for key, s in self._steps.items() if key[0] == identity and key not in named]
        return sorted([*kept, *steps], key=lambda each: each.time)

    def is_now(self, milestone: Milestone) -> bool:
        """Whether that is today's design."""
        return self.has_our_rules(milestone) and milestone.board.rows == self._design.board.rows

    def has_our_rules(self, milestone: Milestone) -> bool:
        """Whether it was scored under today's rules."""
        return milestone.rules == _fingerprint(self._design.rules)

    def best(self) -> Milestone | None:
        """The most even under today's rules, of those scored at the most tables that count."""

        def faults(each: Milestone) -> tuple[int, float]:
            cards = [each.scores[table] for table in self._design.tables if table in each.scores]
            return -len(cards), sum(card.unevenness for card in cards)

        return min(filter(self.has_our_rules, self.milestones()), key=faults, default=None)

    def go_back(self, time: str) -> None:
        """Make the board that of the milestone of this time, as one step to undo."""
        if not (found := [each for each in self.milestones() if each.time == time]):
            raise TaulinorError(tr("That step is no longer in the history."))
        self._design.board = self._design.board.with_map_of(found[0].board)

    def _scored(
        self, version: Snapshot[Board], scores: Mapping[str, Scorecard], study: Study
    ) -> Snapshot[Board]:
        if (scores := _better(version.scores, scores)) == version.scores:
            return version
        verdict = version.verdict
        if (card := scores.get(table_of(study.plan))) and (card.bot, card.games) == (
            study.bot,
            study.games,
        ):
            verdict = f"{corners_verdict(study)} " + tr(
                "From {games:,} {table} by the {bot} bot.",
                games=study.games,
                table=study.plan.describe(),
                bot=bot_label(study.bot),
            )
        rules = _fingerprint(study.rules)
        scored = dataclasses.replace(version, scores=scores, scored_rules=rules, verdict=verdict)
        if scored.path.exists():  # another page may have deleted it
            with suppress(TaulinorError):  # the version itself is safe, and scores come again
                scored.save(self._design.folder, overwrite=True)
        return scored


_card = lru_cache(maxsize=8)(scorecard_of)


def _better(old: Mapping[str, Scorecard], new: Mapping[str, Scorecard]) -> dict[str, Scorecard]:
    """At each table, the surer card."""

    def sureness(card: Scorecard) -> tuple[bool, float]:
        return card.final, -card.nations[1]

    surer = {
        t: card for t, card in new.items() if t not in old or sureness(card) > sureness(old[t])
    }
    return {**old, **surer}


def _fingerprint(rules: RuleSet) -> str:
    return hashlib.sha256(marks_of(Board(()), rules)).hexdigest()[:16]
