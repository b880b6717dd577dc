"""The charts that a study can be shown in. Apart from them, as plotly is slow to import."""

from taulinor.studies.study import Study

_SUBJECTS = {
    "corners": "Corners",
    "nations": "Nations",
    "corner_nations": "Corner × nation",
    "matchups": "Matchups",
    "seatings": "Seating",
    "turn_order": "Turn order",
    "endings": "Endings",
    "length": "Length",
}
_FOR_DUELS = ("matchups", "seatings")


def subjects_of(study: Study) -> dict[str, str]:
    """A short label for each subject that `chart` can draw of this study."""
    duels = study.plan.players == 2
    return {key: label for key, label in _SUBJECTS.items() if duels or key not in _FOR_DUELS}
