"""The workshop's questions on how the rule book's unclear sentences are meant."""

from markupsafe import Markup

from taulinor.design.design import Design
from taulinor.draw.controls import box, button, heading, html, line, paragraph
from taulinor.draw.questions import QUESTIONS, question_picture
from taulinor.experiments.rulings import READINGS
from taulinor.language import tr
from taulinor.reports.rulings import ruling_section


def ruling_markup(design: Design, setting: str) -> Markup:
    """One question with its picture and its answers, and how much hangs on it."""
    now, question = getattr(design.rules.settings, setting), QUESTIONS[setting]
    steps = (button(str(n), "ruling", k, pressed=k == setting) for n, k in enumerate(QUESTIONS, 1))
    answers = (
        button(
            question.answer(value, words),
            "put",
            f"settings//{setting}={value}",
            style="tl-item",
            pressed=value == now,
        )
        for value, words in READINGS[setting].items()
    )
    weight = paragraph(
        tr("Bots will show how much this matters, once they have played it."), "tl-soft"
    )
    if (task := design.jobs.ruling(setting)) and task.result is not None:
        section = ruling_section(task.result)
        weight = section.answer + section.evidence
    asked = box(paragraph(question.words, "tl-lead"), answers, weight, style="tl-grow")
    return html(
        heading(tr("Where the rule book is unclear")),
        line(tr("Question"), steps),
        line(question_picture(setting), asked, style="tl-question"),
    )
