"""Showing how far a study is, in a terminal, a notebook or a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from taulinor.language import Message, Words, tr
from taulinor.studies.simulation import Progress

PREPARING = Message(
    "Preparing the simulator. This happens once for each kind of bot, in a minute or so."
)
SPECIALISING = Message("The bots are practising each way of winning")
PRACTISING = Message("The bots are practising this design")

_GAMES = Message("games", "5 of 100 …")
_BAR = "{percentage:3.0f}%|{bar}| {desc}{postfix}"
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


def say(message: Words) -> None:
    """A line that stays clear of the bar, and of the result that a command prints."""
    from tqdm import tqdm

    tqdm.write(str(message), file=sys.stdout if _in_notebook() else sys.stderr)


def time_left(played: int, seconds: float, to_play: int) -> str:
    """'about 3 minutes left', at the pace so far; nothing until there is a pace."""
    if played <= 0:
        return ""
    left = seconds * to_play / played
    if left > 7200:
        return tr("about {hours:# hour|# hours} left", hours=round(left / 3600))
    if left > 90:
        return tr("about {minutes:# minute|# minutes} left", minutes=round(left / 60))
    return tr("about {seconds:# second|# seconds} left", seconds=max(1, round(left)))


@contextmanager
def progress_bar(
    games: int, shown: bool = True, earlier: int = 0, unit: Words = _GAMES
) -> Iterator[Callable[[Progress], None]]:
    """A reporter that draws a bar where somebody watches, and else writes a line now and then."""
    from tqdm import tqdm

    def count(done: int) -> str:
        return tr("{done:,} of {total:,} {unit}", done=done, total=games, unit=unit)

    explained = not shown
    watched = sys.stderr.isatty() or _in_notebook()
    began = logged = time.monotonic()
    hidden = not (shown and watched)
    place = {"file": _NotebookLine(), "ncols": 80} if _in_notebook() and not hidden else {}
    options: dict[str, Any] = {"bar_format": _BAR, "leave": False, "disable": hidden, **place}
    with tqdm(total=games, initial=earlier, desc=count(earlier), **options) as bar:

        def report(progress: Progress) -> None:
            nonlocal explained, began, logged
            now = time.monotonic()
            if progress.preparing:
                began = logged = now  # so that the wait does not count towards the time left
                if not explained:
                    explained = True
                    say(PREPARING)
            left = time_left(progress.played - earlier, now - began, games - progress.played)
            bar.set_description_str(count(progress.played), refresh=False)
            bar.set_postfix_str(left, refresh=False)
            bar.update(progress.played - bar.n)
            if shown and not watched and now - logged >= _LOG_SECONDS:
                logged = now
                say(", ".join(filter(None, (count(progress.played), left))) + ".")

        yield report
