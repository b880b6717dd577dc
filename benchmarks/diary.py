"""The waits in a diary of 1,000 games: python -m benchmarks.diary (half a minute)."""

import datetime
import os
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.report import begin, figure
from taulinor import Diary
from taulinor.diary.sharing import games_to_send, merge_games
from taulinor.widgets import DiaryPage
from taulinor.widgets.core.commands import Command

GAMES = 1_000


def seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def sheet(path: Path, games: int) -> Path:
    """Games that all differ, in two line-ups."""
    rows = ["date;people;nations;corners;starter;winner;minutes;notes"]
    for n in range(games):
        date = datetime.date(2026, 1, 1) + datetime.timedelta(n // 3)
        seats = "Žofie, Olin;Tauredar, Smaudim;NW, SE"
        rows.append(f"{date};{seats};{('NW', 'SE')[n % 2]};Olin;{20 + n % 50};Olin's game {n}.")
    path.write_text("\n".join(rows), "utf-8")
    return path


def compared(folder: Path) -> DiaryPage:
    page = DiaryPage(folder=folder)
    page.wait()
    return page


def main() -> None:
    begin("The playtest diary")
    os.environ["TAULINOR_GAMES"] = "8"  # so that the diary's own work shows beside the bots'
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for games in (2, GAMES // 4, GAMES // 2):
            Diary(folder / str(games)).read(sheet(folder / "a.csv", games), "standard")
        diary, path = Diary(ours := folder / str(GAMES)), sheet(folder / "a.csv", GAMES)
        took = seconds(lambda: diary.read(path, "standard"))
        figure("importing 1,000 games", took, "s", at_most=5)
        figure("reading their files for the first time", seconds(lambda: diary.entries), "s")
        took = seconds(lambda: diary.read(path, "standard"))
        figure("importing the same sheet again", took, "s", at_most=5)
        assert len(diary.entries) == GAMES
        took = seconds(lambda: merge_games(folder / "theirs", games_to_send(ours)))
        figure("sending them with stand-ins, and merging them elsewhere", took, "s")

        compared(folder / "2").close()  # loads the simulator
        for games in (GAMES // 4, GAMES // 2, GAMES):
            assert Diary(folder / str(games)).entries
            took = seconds(partial(compared, folder / str(games)))
            figure(f"the page compares {games:,} games, with a small study by the bots", took, "s")
        page = compared(ours)
        keys = (Command("write", "notes", {"notes": "a" * n}) for n in range(50))
        took = max(seconds(partial(page.dispatch, key)) for key in keys)
        figure("a keystroke beside 1,000 games, the slowest of 50", took * 1e3, "ms", at_most=50)
        took = seconds(lambda: page.dispatch(Command("keep")))
        figure("adding a game to them", took, "s")
        page.close()


if __name__ == "__main__":
    main()
