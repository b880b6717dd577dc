"""A design's scorecard, with each figure drawn over the design's history."""

from collections.abc import Sequence
from html import escape

from markupsafe import Markup

from taulinor.design.history import History, Milestone
from taulinor.draw.controls import Content, element, words
from taulinor.language import numeral, tr
from taulinor.studies.scorecard import FIGURES, GAPS
from taulinor.words import bot_label

_WIDTH, _HEIGHT, _EDGE = 170, 28, 6
_BEST = "#2e9e5b"


def label_of(history: History, milestone: Milestone) -> str:
    """'“With a lake”', or 'the board of 14:05'."""
    name = (
        f"“{milestone.name}”"
        if milestone.name
        else tr("the board of {time}", time=milestone.time[11:16])
    )
    return (
        name if history.has_our_rules(milestone) else tr("{board}, under other rules", board=name)
    )


def scorecard(history: History, table: str) -> Markup | None:
    """A row for each figure: its course, from the oldest on the left, and its value now. A click on
    a dot sends "go-back"."""
    milestones = [each for each in history.milestones() if table in each.scores]
    if not milestones:
        return None
    now = next((each.scores[table] for each in milestones if history.is_now(each)), None)
    rows, best = [], history.best()
    for key, (title, meaning) in FIGURES.items():
        figure: Content = "…"
        if now:
            value, doubt = getattr(now, key)
            said = numeral(value / 100, ".0%") if key == "endings" else f"{value:.0f}"
            figure = element("b", said), words(f" ±{max(doubt, 1):.0f}", "tl-soft")
        course = _course(history, milestones, best, table, key)
        cells = (element("td", cell) for cell in (title, course, figure))
        rows.append(element("tr", cells, title=meaning, data_figure=key))
    return element("table", rows, "tl-history")


def _course(
    history: History, milestones: Sequence[Milestone], best: Milestone | None, table: str, key: str
) -> Markup:
    """A rough score is a hollow dot. The best board has a green band, and today's a frame."""
    figures = [getattr(each.scores[table], key) for each in milestones]
    top = max(max(value for value, _ in figures), 10 if key in GAPS else 1)
    step = min((_WIDTH - 2 * _EDGE) / len(figures), 40)
    points, marks = [], ""
    for number, (each, (value, doubt)) in enumerate(zip(milestones, figures, strict=True)):
        card = each.scores[table]
        x, y = _EDGE + step * (number + 0.5), _HEIGHT - 4 - (_HEIGHT - 8) * value / top
        points.append(f"{x:.1f},{y:.1f}")
        says = tr(
            "{value:.0f} ±{doubt:.0f} on {board}; {games:,} games, {bot} bot. Click to go back "
            "to it.",
            value=value,
            doubt=max(doubt, 1),
            board=label_of(history, each),
            games=card.games,
            bot=bot_label(card.bot),
        )
        frame = ' stroke="currentColor" stroke-opacity=".35"' * history.is_now(each)
        marks += (
            f'<g data-do="go-back" data-arg="{escape(each.time)}"><title>{escape(says)}</title>'
            f'<rect x="{x - step / 2:.1f}" width="{step:.1f}" height="{_HEIGHT}" fill="{_BEST}" '
            f'fill-opacity="{0.25 if each == best else 0}"{frame}/><circle cx="{x:.1f}" '
            f'cy="{y:.1f}" r="3" stroke="currentColor" '
            f'fill="{"currentColor" if card.final else "var(--paper)"}"/></g>'
        )
    line = f'<polyline points="{" ".join(points)}" fill="none" stroke="currentColor" opacity=".5"/>'
    return Markup(f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}">{line}{marks}</svg>')
