"""The nations' scores beside the cards, restarted after every change."""

from markupsafe import Markup

from taulinor.draw.controls import box, details, element, paragraph
from taulinor.experiments.changes import Design, title_of
from taulinor.experiments.findings import plan_for_nations
from taulinor.reports.overview import basis_of, score_scale
from taulinor.studies.tables import TABLE_LABELS, table_of
from taulinor.widgets.core.live import CountedTables, LiveStudies
from taulinor.widgets.core.progress import progress
from taulinor.widgets.core.tasks import TaskQueue


class NationScores:
    """At each table that counts, by a bot that is strong enough to judge nations."""

    def __init__(self, tables: CountedTables, tasks: TaskQueue) -> None:
        self._tables, self._studies, self._board = tables, LiveStudies(tasks), ""

    def follow(self, design: Design | None) -> None:
        """Study this design, or with None rest."""
        self._board = title_of(design.board) if design else ""
        plans = self._tables.plans(*design) if design else []
        self._studies.follow([plan_for_nations(plan) for plan in plans])

    def markup(self) -> Markup:
        """A scale for each table."""
        tasks = self._studies.playing
        studies = [study for plan in tasks if (study := self._studies.study(plan))]
        waiting = next((task for task in tasks.values() if task.state != "done"), None)
        scales = (
            box(
                paragraph(f"{TABLE_LABELS[table_of(study.plan)]} on “{self._board}”", "tl-lead"),
                score_scale(study, study.nations, "nations"),
                style="tl-table",
            )
            for study in studies
        )
        content = (
            self._tables.markup(),
            scales if tasks else paragraph("These cards cannot be played on the board yet."),
            progress(waiting, stop=None),
            details(
                "How sure is this?", (paragraph(basis_of(each), "tl-soft") for each in studies)
            ),
        )
        return element("div", content, "tl-live", data_finished=not waiting)
