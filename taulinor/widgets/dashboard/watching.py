"""Watching the games behind a study's numbers."""

from collections.abc import Callable

import ipywidgets

from taulinor.draw import controls
from taulinor.files.text import PathLike
from taulinor.records.tree import Record
from taulinor.studies.notable import notable_games
from taulinor.studies.study import Study
from taulinor.widgets.core.surface import Command
from taulinor.widgets.games.stepper import Stepper


class Watching:
    """A section for the command "watch". The game opens in `box`."""

    def __init__(self, study: Callable[[], Study | None], folder: PathLike) -> None:
        self.box = ipywidgets.VBox()
        self._study, self._folder = study, folder

    def markup(self) -> str:
        """A button for each game worth watching."""
        study = self._study()
        games = notable_games(study) if study else {}
        buttons = (controls.button(label, "watch", number) for label, number in games.items())
        return controls.line(controls.words("Watch a game:", "tl-lead"), *buttons)

    def _on_watch(self, command: Command) -> None:
        if study := self._study():
            number = int(command.argument)
            title = f"Game {number:,} of the study of {study.board.name}"
            record = Record(study.replay(number), title)
            if self.box.children:
                self.box.children[0].show(record)
            else:
                self.box.children = [Stepper(record, folder=self._folder)]
