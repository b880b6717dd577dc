"""A line and a bar that say what a widget is waiting for, and for how long."""

from taulinor.draw.controls import element, paragraph
from taulinor.studies.progress import PREPARING
from taulinor.widgets.core.tasks import Activity


def activity_markup(activity: Activity) -> str:
    """The purpose, the games played and the time left."""
    purpose, progress = activity.purpose[:1].upper() + activity.purpose[1:], activity.progress
    if not progress or progress.preparing:
        return paragraph(f"{purpose}… {PREPARING * bool(progress)}") + element("progress")
    told = f"{purpose}: {progress.played:,} of {progress.games:,} games"
    told += f", {activity.time_left}" * bool(activity.time_left)
    return paragraph(told) + element("progress", value=progress.played, max=progress.games)
