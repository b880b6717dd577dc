"""The sections of the dashboard's pages. Plotly is slow to import and its charts are slow to make,
so each is made when first wanted, and kept for a while."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from taulinor.design.assessment import Comparison
from taulinor.experiments.health import Health
from taulinor.experiments.why.results import Explanation
from taulinor.reports.section import Section
from taulinor.studies.plan import Plan
from taulinor.studies.study import Study

_WATCHED = {"flow": "Tension", "cards": "Cards", "board": "Fields"}
PLAYED = _WATCHED | {"restricted": "Doing without"}  # these need games of their own


def titles(study: Study, page: str) -> dict[str, str]:
    """The parts of the page about "scores" or about "games"."""
    from taulinor.reports.chart_sections import FLOW_TITLES, FOR_DUELS, SCORE_TITLES

    if page == "games":
        return FLOW_TITLES | PLAYED
    every = SCORE_TITLES | {"choice": "Picking corners"}
    return {k: v for k, v in every.items() if study.plan.players == 2 or k not in FOR_DUELS}


@lru_cache(maxsize=8)
def part(study: Study, name: str) -> list[Section]:
    """One of those that need no more games."""
    from taulinor.reports.chart_sections import chart_section
    from taulinor.reports.choice import choice_sections

    return list(choice_sections(study)) if name == "choice" else [chart_section(study, name)]


@lru_cache(maxsize=3)
def health(watched: Health, name: str) -> list[Section]:
    """One of those about watched games."""
    from taulinor.reports.health import health_section

    return [health_section(watched, name)]


def restricted(plan: Plan, rows: list[dict[str, Any]]) -> list[Section]:
    """What doing without something costs, by the rows so far."""
    return _restricted(plan, tuple(tuple(row.items()) for row in rows))


@lru_cache(maxsize=1)
def _restricted(plan: Plan, rows: tuple[Any, ...]) -> list[Section]:
    from taulinor.reports.restricted import restricted_sections

    return restricted_sections(plan, list(map(dict, rows)))


@lru_cache(maxsize=4)
def cause(found: Explanation, subject: str) -> Section:
    """Why one subject is uneven."""
    from taulinor.reports.why import why_section

    return why_section(found, subject)


@lru_cache(maxsize=1)
def comparison(compared: Comparison, earlier: str) -> list[Section]:
    """What has changed since the design that is called `earlier`."""
    from taulinor.reports.comparison import comparison_sections

    return list(comparison_sections(compared.before, compared.after, earlier))


def report(study: Study, watched: Health | None, more: Mapping[str, list[Section]]) -> str:
    """All of it as one web page."""
    from taulinor.reports.report import study_report

    games = [each for name in _WATCHED for each in health(watched, name)] if watched else []
    return study_report(study, watched, {**more, **({"How games go": games} if games else {})})
