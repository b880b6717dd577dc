"""The sections of the dashboard's pages. Plotly is slow to import and its charts are slow to make,
so each is made when first wanted, and kept for a while."""

from collections.abc import Mapping

from taulinor.design.assessment import Comparison
from taulinor.experiments.health import Health
from taulinor.experiments.strategies.result import Strategies
from taulinor.experiments.why.results import Cause, Explanation
from taulinor.language import Message, cached_by_language, tr
from taulinor.reports.section import Section
from taulinor.studies.study import Study

WATCHED = {"cards": Message("Cards"), "board": Message("Fields")}  # these need games of their own
STRATEGIES = {
    "openings": Message("Openings"),
    "plans": Message("Plans"),
    "decided": Message("When is it decided?"),
}


def titles(study: Study, page: str) -> dict[str, Message]:
    """The parts of the page about "scores" or about "games"."""
    from taulinor.reports.chart_sections import FLOW_TITLES, FOR_DUELS, SCORE_TITLES

    if page == "games":
        return FLOW_TITLES | WATCHED
    every = SCORE_TITLES | {"choice": Message("Picking corners")}
    return {k: v for k, v in every.items() if study.plan.players == 2 or k not in FOR_DUELS}


@cached_by_language(8)
def part(study: Study, name: str) -> list[Section]:
    """One of those that need no more games."""
    from taulinor.reports.chart_sections import chart_section
    from taulinor.reports.choice import choice_sections

    return list(choice_sections(study)) if name == "choice" else [chart_section(study, name)]


@cached_by_language(3)
def health(watched: Health, name: str) -> list[Section]:
    """One of those about watched games."""
    from taulinor.reports.health import health_section

    return [health_section(watched, name)]


@cached_by_language(4)
def strategies(found: Strategies, name: str, nation: str) -> list[Section]:
    """One part of the page about how a design is played. The openings are those of one nation."""
    from taulinor.reports import strategies

    if name == "openings":
        return [strategies.openings_section(found, nation, has_buttons=True)]
    return strategies.plan_sections(found) if name == "plans" else strategies.course_sections(found)


def plan_cause(found: Strategies, causes: list[Cause]) -> Section:
    """Why a plan dominates, or cannot be stopped."""
    from taulinor.reports.strategies import cause_section

    return cause_section(found, causes)


@cached_by_language(4)
def cause(found: Explanation, subject: str) -> Section:
    """Why one subject is uneven."""
    from taulinor.reports.why import why_section

    return why_section(found, subject)


@cached_by_language(1)
def comparison(compared: Comparison, earlier: str) -> list[Section]:
    """What has changed since the design that is called `earlier`."""
    from taulinor.reports.comparison import comparison_sections

    return list(comparison_sections(compared.before, compared.after, earlier))


def report(
    study: Study,
    watched: Health | None,
    played: Strategies | None,
    more: Mapping[str, list[Section]],
) -> str:
    """All of it as one web page."""
    from taulinor.reports.report import study_report
    from taulinor.reports.strategies import strategy_sections

    chapters = dict(more)
    if played:
        chapters[tr("How it is played")] = strategy_sections(played)
    if watched:
        chapters[tr("How games go")] = [each for name in WATCHED for each in health(watched, name)]
    return study_report(study, watched, chapters, played)
