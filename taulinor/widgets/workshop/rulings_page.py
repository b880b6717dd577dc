"""The workshop's page that asks how the rule book's unclear sentences are meant."""

from typing import Any

from markupsafe import Markup

from taulinor.draw.controls import box, button, details, html, line, paragraph
from taulinor.draw.questions import QUESTIONS, question_picture
from taulinor.errors import TaulinorError
from taulinor.experiments.findings import plan_for_nations
from taulinor.experiments.rulings import READINGS, ruling_rows
from taulinor.reports.section import Section
from taulinor.studies.plan import Plan
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.study_options import side_games
from taulinor.widgets.core.tasks import Task
from taulinor.widgets.workshop.experiment_page import ExperimentPage
from taulinor.words import bot_label

_MUCH, _SELDOM = 0.1, 0.05  # a shift in some nation's or matchup's share; games with another winner


class RulingsPage(ExperimentPage[None]):
    """One question at a time. Bots play each answer, to show how much hangs on it."""

    _setting = next(iter(QUESTIONS))
    _asked: tuple[str, Plan] | None = None

    def follow_page(self, is_open: bool) -> None:
        """Play the question on show, if the board can be played."""
        try:
            asked = (self._setting, plan_for_nations(Plan(*self._design))) if is_open else None
        except TaulinorError:
            asked = None
        if asked != self._asked:
            self._tasks.drop(self.task)
            self._asked, self.task = asked, None
            if asked:
                setting, plan = asked

                def work() -> list[tuple[None, Section]]:
                    rows = list(ruling_rows(plan, side_games(), self._tasks.run, setting))
                    return [(None, _weight(rows))]

                self.task = self._tasks.add(Task("Playing each answer", work), first=True)

    def form(self) -> Markup:
        """The question, its picture and its answers."""
        setting, now = self._setting, getattr(self._document.work.settings, self._setting)
        steps = (
            button(str(n), "ruling", key, pressed=key == setting)
            for n, key in enumerate(QUESTIONS, 1)
        )
        answers = (
            button(
                QUESTIONS[setting].answer(value, words),
                "put",
                f"settings//{setting}={value}",
                style="tl-item",
                pressed=value == now,
            )
            for value, words in READINGS[setting].items()
        )
        asked = box(paragraph(QUESTIONS[setting].words, "tl-lead"), answers, style="tl-grow")
        return html(
            line("Question", steps), line(question_picture(setting), asked, style="tl-question")
        )

    def answer(self) -> Markup | None:
        """How much it matters."""
        if not self._asked:
            return paragraph("Once the board can be played, bots will show how much this matters.")
        if not (self.task and self.task.result):
            return None
        section = self.task.result[1]
        lead, *rest = section.sentences
        sure = details("How sure is this?", paragraph(section.basis, "tl-soft"))
        return html(
            paragraph(lead, "tl-lead"), map(paragraph, rest), sure if section.basis else None
        )

    @on("ruling")
    def _on_ruling(self, command: Command) -> None:
        self._setting = command.argument


def _weight(rows: list[dict[str, Any]]) -> Section:
    if not rows:
        return Section(
            "", ("The other answer would not work, since some warrior has a health of 0.",)
        )
    clear = [row for row in rows if row["shift_low"] > 0 or row["shift_high"] < 0]
    lead = "It hardly matters."
    if clear:
        is_much = max(abs(row["shift"]) for row in clear) >= _MUCH
        lead = "It matters a lot." if is_much else "It matters a little."
    elif max(row["other_winner"] for row in rows) > _SELDOM:
        lead = "It turns single games, but favours no nation clearly."
    sentences = (
        f"With “{row['reading']}”, {row['other_winner']:.0%} of games get another winner"
        + (
            f", and {row['shift_in']} moves by {100 * row['shift']:+.0f} points."
            if row in clear
            else "."
        )
        for row in rows
    )
    ranges = "; ".join(
        f"another winner in {row['other_winner_low']:.0%} to {row['other_winner_high']:.0%}, and a "
        f"largest move of {100 * row['shift_low']:+.0f} to {100 * row['shift_high']:+.0f} points"
        for row in rows
    )
    basis = (
        f"From {rows[0]['games']:,} duels for each answer, with the same deals, by the "
        f"{bot_label(rows[0]['bot'])} bot. 19 times in 20: {ranges}."
    )
    return Section("", (lead, *sentences), basis=basis)
