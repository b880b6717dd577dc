"""What the stepper and the play table share: a caption, the board and the players' panels."""

import threading
from collections.abc import Collection

from taulinor.draw import controls
from taulinor.draw.board import board_picture
from taulinor.draw.game import player_panels
from taulinor.draw.overlay import Overlay
from taulinor.files.text import PathLike
from taulinor.play.actions import Action
from taulinor.records.steps import Step
from taulinor.records.tree import Record
from taulinor.widgets.core.surface import Command
from taulinor.widgets.core.widget import Widget
from taulinor.widgets.games.gamebar import GameBar
from taulinor.widgets.games.mover import Mover


class GameView(Widget):
    """A subclass says what playing an action, and opening a record, mean to it."""

    _autoplay_seconds = 0.9

    def __init__(self, folder: PathLike) -> None:
        super().__init__()
        self.add_class("tl-game")
        self._top, self._caption = self._surface(), self._surface()
        self._picture, self._players = self._surface("tl-board"), self._surface("tl-players")
        self._bar = GameBar(folder, self._top, self.notify, self._opened)
        self._mover = Mover(self._play)
        self._sections = [self._bar]
        self._timer: threading.Timer | None = None

    @property
    def record(self) -> Record:
        """The game on show, with every change made to it."""
        return self._bar.record

    def _opened(self) -> None:
        raise NotImplementedError

    def _play(self, action: Action) -> None:
        raise NotImplementedError

    def _advance(self) -> bool:
        """Take one step of autoplay, and say whether there is another."""
        raise NotImplementedError

    def _route(self, command: Command) -> None:
        if command.name not in ("autoplay", "tick"):
            self._timer = None
        super()._route(command)

    def _autoplay_button(self) -> str:
        return controls.button("Autoplay", "autoplay", pressed=bool(self._timer))

    def _on_autoplay(self, command: Command) -> None:
        self._timer = None if self._timer else self._next_tick()

    def _next_tick(self) -> threading.Timer:
        timer = threading.Timer(self._autoplay_seconds, self.dispatch, [Command("tick")])
        timer.daemon = True
        timer.start()
        return timer

    def _on_tick(self, command: Command) -> None:
        if self._timer is threading.current_thread():  # else autoplay was stopped meanwhile
            self._timer = None
            if self._advance():
                self._timer = self._next_tick()

    def _show_table(
        self, step: Step, overlay: Overlay, words: str, hidden: Collection[str], clickable: bool
    ) -> None:
        game, mover = self.record.start, self._mover
        self._picture.draw(board_picture(game.board, mover.dress(step.node, overlay)))
        words = controls.paragraph(mover.refusal, "tl-refusal") + words
        self._caption.markup = controls.element("div", words, "tl-caption tl-scroll")
        panels = player_panels(step, hidden, clickable=clickable, picked=mover.card)
        slots = "".join(f"{{{corner}}}" for corner in panels)
        note = controls.paragraph(game.rules.note, "tl-soft")
        self._players.show(
            f'<div class="tl-page tl-scroll">{slots}{{note}}</div>', **panels, note=note
        )
