"""A study's figures as plain data, for programs to read."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import pandas as pd

from taulinor.studies.setups import setups_of

if TYPE_CHECKING:
    from taulinor.studies.study import Study


def study_data(study: Study) -> dict[str, Any]:
    """Users' scripts depend on these keys, so add to them but never rename one."""
    plan = study.plan
    figures: Any = study.setups[["score", "low", "high", "doubt", "games"]].to_dict("records")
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
        "ending_intervals": _nested(study.endings.rename(columns={"share": "score"})),
        "length": study.length,
        "corners": _nested(study.corners),
        "nations": _nested(study.nations),
        "corner_nations": _nested(study.corner_nations),
        "matchups": _nested(study.matchups),
        "setups": [
            {"seats": dict(each.seats), **row}
            for each, row in zip(setups_of(study).in_order, figures, strict=True)
        ],
        "first": _nested(study.turn_order)["1"],
        "turn_order": _nested(study.turn_order),
        "by_seating": {
            "corners": _nested(study.scores("seating", "corner")),
            "matchups": _nested(study.scores("seating", "nation", "rival")),
            "turn_order": _nested(study.scores("seating", "order")),
        },
    }


def _nested(table: pd.DataFrame) -> dict[str, Any]:
    nested: dict[str, Any] = {}
    for keys, row in table.iterrows():
        level = nested
        for key in keys if isinstance(keys, tuple) else (keys,):
            level = level.setdefault(str(key), {})
        level.update({key: float(row[key]) for key in ("score", "low", "high", "doubt")})
        level["games"] = int(row["games"])
    return nested
