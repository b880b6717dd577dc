"""Showing how far a study is, in a terminal, a notebook or a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from taulinor.studies.simulation import Progress
from taulinor.words import counted

PREPARING = "Preparing the simulator. This happens once for each kind of bot, in a minute or so."
SPECIALISING = "The bots are practising each way of winning"
PRACTISING = "The bots are practising this design"

_BAR = "{percentage:3.0f}%|{bar}| {n:,} of {total:,} {unit}{postfix}"
_LOG_SECONDS = 30.0


def _in_notebook() -> bool:
    # Other libraries import ipykernel too, so only a running kernel counts.
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


class _NotebookLine:
    """One line of a cell's output. Unlike a widget, it leaves nothing in a saved notebook."""

    encoding = "utf-8"

    def __init__(self) -> None:
        from IPython.display import display

        self._line = display({"text/plain": ""}, raw=True, display_id=True)

    def write(self, text: str) -> None:
        self._line.update({"text/plain": text.strip()}, raw=True)


def say(message: str) -> None:
    """A line that stays clear of the bar, and of the result that a command prints."""
    from tqdm import tqdm

    tqdm.write(message, file=sys.stdout if _in_notebook() else sys.stderr)


def time_left(played: int, seconds: float, to_play: int) -> str:
    """'about 3 minutes left', at the pace so far; nothing until there is a pace."""
    if played <= 0:
        return ""
    left = seconds * to_play / played
    unit, length = ("hour", 3600) if left > 7200 else ("minute", 60) if left > 90 else ("second", 1)
    return f"about {counted(max(1, round(left / length)), unit)} left"


@contextmanager
def progress_bar(
    games: int, shown: bool = True, earlier: int = 0, unit: str = "games"
) -> Iterator[Callable[[Progress], None]]:
    """A reporter that draws a bar where somebody watches, and else writes a line now and then."""
    from tqdm import tqdm

    explained = not shown
    watched = sys.stderr.isatty() or _in_notebook()
    began = logged = time.monotonic()
    hidden = not (shown and watched)
    place = {"file": _NotebookLine(), "ncols": 80} if _in_notebook() and not hidden else {}
    options: dict[str, Any] = {"bar_format": _BAR, "leave": False, "disable": hidden, **place}
    with tqdm(total=games, initial=earlier, unit=unit, **options) as bar:

        def report(progress: Progress) -> None:
            nonlocal explained, began, logged
            now = time.monotonic()
            if progress.preparing:
                began = logged = now  # so that the wait does not count towards the time left
                if not explained:
                    explained = True
                    say(PREPARING)
            left = time_left(progress.played - earlier, now - began, games - progress.played)
            bar.set_postfix_str(left, refresh=False)
            bar.update(progress.played - bar.n)
            if shown and not watched and now - logged >= _LOG_SECONDS:
                logged = now
                say(f"{progress.played:,} of {games:,} {unit}{left and ', '}{left}.")

        yield report
