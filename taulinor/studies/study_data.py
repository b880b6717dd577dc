"""A study's figures as plain data, for programs to read."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import pandas as pd

from taulinor.studies.doubt import plus_minus
from taulinor.studies.plan import Plan

if TYPE_CHECKING:
    from taulinor.studies.study import Study


def study_data(study: Study) -> dict[str, Any]:
    """Users' scripts depend on these keys, so add to them but never rename one."""
    plan = study.plan
    return {
        "board": study.board.name,
        "rules": study.rules.name,
        "players": plan.players,
        "teams": plan.teams,
        "seating": plan.seating,
        "bot": study.bot,
        "seed": plan.seed,
        "games": study.games,
        "wanted": study.wanted,
        "partial": study.partial,
        "margin": study.margin,
        "verdict": study.verdict,
        "summary": study.summary(),
        "endings": study.endings["share"].to_dict(),
        "ending_intervals": _nested(
            plan, study.endings.rename(columns={"share": "score"}), "endings"
        ),
        "length": study.length,
        "corners": _nested(plan, study.corners, "corners"),
        "nations": _nested(plan, study.nations, "nations"),
        "corner_nations": _nested(plan, study.corner_nations, "corner_nations"),
        "matchups": _nested(plan, study.matchups, "matchups"),
        "first": _nested(plan, study.turn_order, "order")["1"],
        "turn_order": _nested(plan, study.turn_order, "order"),
        "by_seating": {
            "corners": _nested(plan, study.scores("seating", "corner"), "corners"),
            "matchups": _nested(plan, study.scores("seating", "nation", "rival"), "matchups"),
            "turn_order": _nested(plan, study.scores("seating", "order"), "order"),
        },
    }


def _nested(plan: Plan, table: pd.DataFrame, subject: str) -> dict[str, Any]:
    nested: dict[str, Any] = {}
    for keys, row in table.iterrows():
        level = nested
        for key in keys if isinstance(keys, tuple) else (keys,):
            level = level.setdefault(str(key), {})
        level.update({key: float(row[key]) for key in ("score", "low", "high")})
        level["doubt"] = plus_minus(plan, row, subject) / 100
        level["games"] = int(row["games"])
    return nested
