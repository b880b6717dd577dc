"""The author's playtests for a notebook: short calls that show progress and then an answer."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from taulinor.board.model import Board
from taulinor.bots.styles import FAST_BOT, Style, style_named
from taulinor.design.effort import usual_effort
from taulinor.errors import located
from taulinor.experiments.playtests.chapters import CHAPTERS, Chapter, chapter_named
from taulinor.experiments.playtests.trial import Trial
from taulinor.experiments.playtests.versions import version_of_test
from taulinor.files.arguments import public
from taulinor.files.shipped import user_path
from taulinor.files.text import PathLike, read_text, write_file
from taulinor.files.values import Whole
from taulinor.language import tr
from taulinor.play.game import checked_seed
from taulinor.records.tree import Record
from taulinor.reports.playtests import Page, summary_page, trial_page, version_page
from taulinor.rules.model import RuleSet
from taulinor.studies.plan import USUAL_GAMES
from taulinor.studies.progress import progress_bar
from taulinor.studies.simulation import Progress
from taulinor.widgets.games.stepper import Stepper

_NATIONS_BOT = "quick-search"  # a practice of each of the many versions would take an hour
_MAX_GAMES = 100_000  # each game's figures are kept
# Of a usual study's size, for each version: a chapter plays several.
_QUICK_SHARE, _NATIONS_SHARE, _SLOW_SHARE = 4, 8, 60


class _Paused(KeyboardInterrupt):
    """A pause without a traceback, which also stops the cells that are waiting to run."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


@public
class Playtests:
    """The twelve playtests, simulated. A `test` is a number from 1 to 12 or, for what the author
    never played, "matchups", "three", "four" or "teams".

    `settings` are laid over every version, to try another guess: `{"death": "reach"}`."""

    def __init__(self, *, seed: int = 1, settings: Mapping[str, Any] | None = None) -> None:
        version_of_test(1, settings)  # bad settings are refused at once
        self._seed, self._settings = checked_seed(seed), dict(settings or {})
        self._trials: dict[tuple[Chapter, Style, int], Trial] = {}

    def check(self, test: int | str, bot: object = None, games: int | None = None) -> Page:
        """Play `games` of each version concerned, and judge the claims. By default the learned bot
        plays, or the quick search where a claim is about a nation's wins.

        By default each version gets 3,600 games, or 1,800 by "quick-search" and 240 by "search". An
        interrupted call keeps its games, and carries on when it is repeated.
        """
        return trial_page(self._played([chapter_named(test)], bot, games)[0])

    def summary(self, bot: object = None, games: int | None = None) -> Page:
        """Every verdict in one table; `print` gives it as Markdown."""
        return summary_page(self._played(list(CHAPTERS.values()), bot, games))

    def watch(self, test: int | str) -> Stepper:
        """A game in which the test's first measure is at its highest."""
        trial = self._played([chapter_named(test)], None, None)[0]
        return Stepper(
            Record(trial.example(), tr("{chapter}, played by bots", chapter=trial.chapter.title))
        )

    def version(self, test: int) -> Page:
        """The board and the cards of a test, and which parts of them are ours."""
        return version_page(version_of_test(test, self._settings))

    def board(self, test: int) -> Board:
        """The board of a test."""
        return version_of_test(test).board

    def rules(self, test: int) -> RuleSet:
        """The rule set of a test."""
        return version_of_test(test, self._settings).rules

    def save(self, test: int, folder: PathLike = ".", *, overwrite: bool = False) -> list[Path]:
        """Put a test's board and rule set where the other notebooks' menus find them. A file that
        differs is replaced only with `overwrite=True`."""
        version = version_of_test(test, self._settings)
        texts = {"boards": version.board.to_toml(), "rules": version.rules.to_toml()}
        files = {user_path(folder) / kind / version.file_name: text for kind, text in texts.items()}
        # Those that exist go first, so that a refusal leaves no half of a pair behind.
        for path in sorted(files, key=Path.exists, reverse=True):
            if overwrite or not path.exists() or read_text(path) != files[path]:
                write_file(path, files[path], overwrite=overwrite)
        return list(files)

    def _played(self, chapters: Sequence[Chapter], bot: object, games: int | None) -> list[Trial]:
        trials = []
        for chapter in chapters:
            usual = _NATIONS_BOT if chapter.is_about_nations else FAST_BOT
            style = style_named(usual if bot is None else bot)
            with located("games"):
                size = Whole(1, _MAX_GAMES)(_usual_games(style) if games is None else games)
            if (key := (chapter, style, size)) not in self._trials:
                self._trials[key] = Trial(chapter, style, size, self._seed, self._settings)
            trials.append(self._trials[key])
        _play(trials)
        return trials

    def __repr__(self) -> str:
        return "<Playtests: try .check(1), .version(1) or .summary()>"


def _usual_games(style: Style) -> int:
    share = _SLOW_SHARE if style.maker or style.searches else _QUICK_SHARE
    return -(
        -round(USUAL_GAMES * usual_effort())
        // (_NATIONS_SHARE if style.name == _NATIONS_BOT else share)
    )


def _play(trials: Sequence[Trial]) -> None:
    total = sum(trial.games for trial in trials)

    def played() -> int:
        return sum(trial.played for trial in trials)

    if played() == total:
        return
    try:
        with progress_bar(total, earlier=played()) as report:
            for trial in trials:
                trial.play(lambda preparing: report(Progress(played(), total, preparing)))
    except KeyboardInterrupt:
        raise _Paused(
            tr(
                "Stopped after {played:,} of {total:,} games. They are kept: run this cell again "
                "to carry on.",
                played=played(),
                total=total,
            )
        ) from None
