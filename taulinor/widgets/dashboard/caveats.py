"""What the dashboard's result is about, what it lacks, and the button that mends each lack."""

from collections.abc import Iterator

from taulinor.draw.controls import button, line, paragraph, words
from taulinor.experiments.findings import UNCHECKED
from taulinor.widgets.core.tasks import TaskQueue
from taulinor.widgets.dashboard.study_run import StudyRun
from taulinor.widgets.dashboard.topics import Topics
from taulinor.widgets.editor.scores import default_games


def caption(inquiry: StudyRun) -> str:
    """Under the board: what was studied, and a way to study it further."""
    plan, study = inquiry.plan, inquiry.study
    games = f"{study.games:,} {plan.describe()}, {study.bot} bot" if study else plan.describe()
    about = f"{games}; rules “{plan.rules.name}”" + f"; from {inquiry.file}" * bool(inquiry.file)
    more = button(
        f"Add {plan.whole_blocks(default_games()):,} games",
        "extend",
        style="tl-more",
        tip="More games narrow the intervals",
        enabled=bool(study and not study.partial and not inquiry.outdated),
    )
    return paragraph(plan.board.name, "tl-lead tl-clip") + paragraph(about, "tl-soft") + more


def caveats(inquiry: StudyRun, topics: Topics, agenda: TaskQueue, older: list[str]) -> str:
    """A line for each. `older` says whether the "board" or the "rules" have changed since."""
    notes = list(_notes(inquiry, topics, agenda))
    if "rules" in older:
        told = "These results are about other rules than the chosen ones as they are now."
        notes.insert(0, (told, button("Study those", "run")))
    if "board" in older:
        told = "These results are about the board in the small picture, not the chosen board"
        notes.insert(0, (f"{told} as it is now.", button("Study that one", "run")))
    return "".join(line(words(told, "tl-grow"), act, style="tl-caveat") for told, act in notes)


def _notes(inquiry: StudyRun, topics: Topics, agenda: TaskQueue) -> Iterator[tuple[str, str]]:
    study, page, resume = inquiry.study, topics.page, button("Carry on", "extend")
    if not study:
        if inquiry.playing not in agenda:
            yield "Stopped before any games were counted.", resume
        return
    if study.partial:
        told = f"Stopped early. This is what the first {study.games:,} of {study.wanted:,} games"
        yield f"{told} say.", resume * (not inquiry.outdated)
    if inquiry.outdated:
        told = "Another version of the suite or of its bot played this study"
        yield f"{told}, so it can be read, but not extended or checked.", ""
    if page and page.task.failed:
        yield "This tab could not be finished.", button("Try again", "carry-on")
    elif page and not page.task.done and page.task not in agenda:
        yield "Cancelled, so this tab is unfinished.", button("Carry on", "carry-on")
    if topics.open == "findings" and inquiry.can_check and inquiry.checking not in agenda:
        yield from _about_the_check(inquiry)


def _about_the_check(inquiry: StudyRun) -> Iterator[tuple[str, str]]:
    check, findings = inquiry.check, inquiry.findings
    if not check:
        yield "The findings have not been checked under stronger play.", button("Check", "check")
    elif check.partial:
        yield f"The check was stopped after {check.games:,} games.", button("Carry on", "check")
    elif findings and UNCHECKED in findings.found["status"].array:
        told = "Some gaps are too small for the check to judge so far."
        yield told, button("Check with more games", "check")
