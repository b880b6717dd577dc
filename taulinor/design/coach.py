"""A design's practices: finding one that fits, and making one while other work comes and goes."""

import threading
import time
from concurrent.futures import Future, wait

from taulinor.bots.practice.model import Practice
from taulinor.design.tasks import TaskQueue
from taulinor.studies import practices
from taulinor.studies.plan import Plan
from taulinor.studies.practising import is_near, practice_of
from taulinor.studies.progress import PRACTISING, PREPARING, SPECIALISING, time_left
from taulinor.studies.simulation import Progress
from taulinor.studies.tables import SPECIALISTS, practice_table

_REPORT_SECONDS = 0.1
_WORTH_FINISHING = 12  # changes to the design, up to which a practice under way goes on


class _Abandoned(Exception):
    """Ends a practice that is no longer of use."""


class _Session:
    """One practice, on a thread of its own. It rests between rounds while nobody waits for it, so
    it neither delays the first scores after a stroke nor loses what it has learned."""

    def __init__(self, plan: Plan, table: str, effort: float, start: Practice | None) -> None:
        self.design = practices.marks_of(plan.board, plan.rules)
        self._purpose = SPECIALISING if table == SPECIALISTS else PRACTISING
        self._done: Future[Practice] = Future()
        self._wanted, self._is_abandoned, self._progress = threading.Event(), False, Progress(0, 1)

        def practise() -> None:
            try:
                design = plan.board, plan.rules, table
                self._done.set_result(practice_of(*design, 0, effort, start, None, self._report))
            except Exception as error:
                self._done.set_exception(error)

        threading.Thread(target=practise, name="taulinor-coach", daemon=True).start()

    def finish(self, tasks: TaskQueue) -> Future[Practice]:
        """Wait for the end, unless the task under way is interrupted first."""
        before, began = self._progress.played, time.monotonic()
        self._wanted.set()
        try:
            while not wait([self._done], _REPORT_SECONDS).done:
                done, rounds, is_preparing = self._progress
                if is_preparing:
                    began = time.monotonic()
                    tasks.tell(PREPARING())
                else:
                    left = time_left(done - before, time.monotonic() - began, rounds - done)
                    tasks.tell(f"{self._purpose}{left and ', '}{left}", done / rounds)
            return self._done
        finally:
            if not self._is_abandoned:
                self._wanted.clear()

    def abandon(self) -> None:
        """End it at its next round."""
        self._is_abandoned = True
        self._wanted.set()

    def _report(self, progress: Progress) -> None:
        self._progress = progress
        self._wanted.wait()
        if self._is_abandoned:
            raise _Abandoned


class Coach:
    """It goes on from the nearest practice that it finds, so unlike a call from Python its results
    depend on the cache. Its methods read files, and are for the task under way."""

    def __init__(self, tasks: TaskQueue, effort: float) -> None:
        self._tasks, self._effort = tasks, effort
        self._latest: dict[str, Practice] = {}  # by table, as are the sessions
        self._sessions: dict[str, _Session] = {}

    def nearest(self, plan: Plan, table: str = "") -> Practice | None:
        """The practice of the plan's design, for its own table unless another is named; or else
        that of a design much like it."""
        design, table = practices.marks_of(plan.board, plan.rules), table or _table_of(plan)
        found = self._latest.get(table)
        if not found or found.design != design:
            found = practices.known_practice(design, table, self._effort) or found
        if not found or not is_near(found, design):
            found = practices.nearest_practice(design, table, self._effort)
        if not found or not is_near(found, design):
            return None
        self._latest[table] = found
        return found

    def practised(self, plan: Plan) -> Plan:
        """The plan, with the practice of its own design for any bot that needs one."""
        return plan.with_practice(self.practice(plan)) if plan.needs_practice else plan

    def practice(self, plan: Plan, table: str = "", start: Practice | None = None) -> Practice:
        """That of just this design and table, made now if need be: from that of a design much like
        it, or else from `start`."""
        design, table = practices.marks_of(plan.board, plan.rules), table or _table_of(plan)
        while not (found := self.nearest(plan, table)) or found.design != design:
            session = self._sessions.get(table)
            if session and practices.changes_between(session.design, design) > _WORTH_FINISHING:
                self._sessions.pop(table).abandon()
            if table not in self._sessions:
                self._sessions[table] = _Session(plan, table, self._effort, found or start)
            ended = self._sessions[table].finish(self._tasks)
            self._sessions.pop(table, None)
            self._latest[table] = ended.result()
        return found

    def close(self) -> None:
        """Give up any practice under way."""
        while self._sessions:
            self._sessions.popitem()[1].abandon()


def _table_of(plan: Plan) -> str:
    return practice_table(plan.players, plan.teams)
