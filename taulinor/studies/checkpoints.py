"""A study's file while the study runs: what it may carry on from, and saving as it goes."""

import dataclasses
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from taulinor.engine.jit.packing import Packed
from taulinor.errors import TaulinorError, located, quoted
from taulinor.files.text import cause
from taulinor.language import tr
from taulinor.rules.model import ABOUT
from taulinor.studies.plan import Plan
from taulinor.studies.plan_data import practices_in
from taulinor.studies.study import DEFAULT_MARGIN, Study, checked_margin
from taulinor.studies.study_file import Saved, read_study
from taulinor.studies.versions import OWN_BOT, version_of
from taulinor.words import listed

_SECONDS_APART = 2.0
_PLAY_PER_SAVE = 20  # a huge study is saved less often, so that saving takes a twentieth at most


class Checkpoints:
    """Each save replaces the whole file at once, so it is sound whenever the process dies.

    `plan` is the one given, with the file's own practice where a bot needs one."""

    def __init__(self, path: Path, plan: Plan) -> None:
        self.path, self.plan = path, plan
        self.earlier: Packed | None = None
        self.games = 0
        self.margin = DEFAULT_MARGIN
        self._due = 0.0
        if os.path.exists(path):  # noqa: PTH110 (never raises, whatever the name)
            saved = read_study(path)
            for practice in practices_in(saved.plan)[-1:]:
                self.plan = plan.with_practice(practice)
            with located(path):
                _require_same(saved, self.plan)
                self.margin = checked_margin(saved.margin)
            self.earlier, self.games = saved.results, len(saved.results)

    @property
    def is_due(self) -> bool:
        """Whether it is time to save again."""
        return time.monotonic() >= self._due

    def keep(self, study: Study) -> None:
        """Save the study, if it has games that the file lacks."""
        if study.games > self.games:
            began = time.monotonic()
            try:
                study.save(self.path, overwrite=self.games > 0)
                self.games = study.games
            finally:
                now = time.monotonic()
                self._due = now + max(_SECONDS_APART, _PLAY_PER_SAVE * (now - began))


@contextmanager
def checkpoints_at(path: Path, plan: Plan) -> Iterator[Checkpoints]:
    """Sole use of the file. The system frees the lock if the process is killed."""
    with located(path):
        try:
            target = path.resolve()
            if target.is_dir():
                raise TaulinorError(tr("this is a folder, not a file."))
            if target.exists() and not os.access(target, os.W_OK):
                raise PermissionError(tr("the file is read-only"))
            target.parent.mkdir(parents=True, exist_ok=True)
            lock = FileLock(target.with_name(f".{target.name}.lock"))
            lock.acquire(timeout=0)
        except Timeout:
            raise TaulinorError(
                tr("another study is running in this file. Wait for it, or choose another name.")
            ) from None
        except (OSError, ValueError, RuntimeError) as error:
            raise TaulinorError(tr("cannot be saved to ({cause}).", cause=cause(error))) from None
    try:
        yield Checkpoints(path, plan)
    finally:
        lock.release()


def _require_same(saved: Saved, plan: Plan) -> None:
    advice = tr("The file is unchanged and still opens. Choose another name for the new study.")
    if differences := list(_differences(saved.plan, plan)):
        raise TaulinorError(
            tr(
                "this holds a study with {differences}. {advice}",
                differences=listed(differences),
                advice=advice,
            )
        )
    if OWN_BOT in (saved.version, version_of(plan)):
        raise TaulinorError(
            tr(
                "a study with your own bot cannot be carried on, as its code may have changed. "
                "{advice}",
                advice=advice,
            )
        )
    if saved.version != version_of(plan):
        raise TaulinorError(
            tr(
                "this study was played by another version of Taulinor or of the bot, so new games "
                "would not match it. {advice}",
                advice=advice,
            )
        )
    if (saved.plan.contender, saved.plan.challenger) != (plan.contender, plan.challenger):
        raise TaulinorError(
            tr("this holds a study by a bot with other weights. {advice}", advice=advice)
        )


def _differences(old: Plan, new: Plan) -> Iterator[str]:
    """What would make the games differ; a new name or note would not."""
    if old.board.places != new.board.places:
        yield tr("another board ({board} as it was then)", board=quoted(old.board.name))
    if dataclasses.replace(old.rules, **{k: getattr(new.rules, k) for k in ABOUT}) != new.rules:
        yield tr("other rules ({rules} as they were then)", rules=quoted(old.rules.name))
    if (old.players, old.teams, old.seating) != (new.players, new.teams, new.seating):
        yield tr("other players or seating ({table})", table=old.describe())
    if old.seed != new.seed:
        yield tr("another seed ({seed})", seed=old.seed)
    if _bots(old) != _bots(new):
        yield tr("another bot ({style})", style=old.contender.style.name)


def _bots(plan: Plan) -> list[object]:
    return [
        (each.style.name, each.restriction) for each in (plan.contender, plan.challenger) if each
    ]
