"""The buttons that lead on from an answer."""

from functools import lru_cache

from markupsafe import Markup

from taulinor.draw.controls import button, line, words
from taulinor.experiments.points import Point
from taulinor.experiments.why.results import Cause
from taulinor.studies.notable import notable_games
from taulinor.studies.study import Study


def next_steps(about: object, study: Study | None) -> Markup | None:
    """For a point of the summary or a cause."""
    if isinstance(about, Cause):
        tip = "Makes that change, which Undo takes back, and plays the games again"
        mend = button("Mend it", "mend", style="tl-main", tip=tip)
        return line(mend, button("Watch a typical game", "watch", about.game))
    if not isinstance(about, Point) or not study:
        return None
    if about.kind in ("rush", "stall"):
        rounds = study.results["rounds"]
        return line(
            button(
                "Watch one", "watch", rounds.argmin() if about.kind == "rush" else rounds.argmax()
            )
        )
    if about.kind in ("ending", "card"):
        return line(button("See more", "tab", "health" if about.kind == "card" else "charts"))
    return line(button("Why?", "tab", "why", style="tl-main"))


@lru_cache(maxsize=1)
def watch_buttons(study: Study) -> Markup:
    """A button for each game worth watching."""
    buttons = (button(label, "watch", number) for label, number in notable_games(study))
    return line(words("Watch a game:", "tl-lead"), buttons)
