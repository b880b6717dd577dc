"""What the stepper and the play table share: a caption, the board and the players' panels."""

from collections.abc import Collection

import ipywidgets
from markupsafe import Markup

from taulinor.draw import controls
from taulinor.draw.board import board_picture
from taulinor.draw.export import record_page
from taulinor.draw.game import player_panels
from taulinor.draw.overlay import Overlay
from taulinor.files.text import PathLike
from taulinor.play.actions import Action
from taulinor.records.steps import Step
from taulinor.records.tree import Record
from taulinor.storage.catalogue import file_stem
from taulinor.storage.kinds import RECORD
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.document_widget import DocumentWidget
from taulinor.widgets.core.widget import WorkTrait, row
from taulinor.widgets.games.mover import Mover

EXPORT = controls.button("Export", "export", tip="Download a web page that steps through this game")


class GameView(DocumentWidget[Record]):
    """`record` is the game on show, with every change made to it."""

    record = WorkTrait[Record]()

    _autoplay_milliseconds = 900

    def __init__(self, source: object, folder: PathLike, reopen: bool) -> None:
        super().__init__(RECORD, source, folder, reopen)
        self.add_class("tl-game")
        self._caption, self._picture = self._surface(), self._surface("tl-board")
        self._players, self._story = self._surface("tl-players"), self._surface("tl-story")
        self._bottom = self._surface()
        self._mover = Mover(self._play)
        self._autoplaying, self._ticks = False, 0

    def dispatch(self, command: Command) -> None:
        if command.name not in ("autoplay", "tick"):
            self._autoplaying = False
        super().dispatch(command)

    def _lay_out(self, *children: ipywidgets.Widget) -> None:
        middle = row(self._picture, self._players, self._story)
        super()._lay_out(self._caption, middle, self._bottom, *children)

    def _hide(self) -> None:
        self._autoplaying = False
        super()._hide()

    def _play(self, action: Action) -> None:
        raise NotImplementedError

    def _advance(self) -> bool:
        """Take one step of autoplay, and say whether there is another."""
        raise NotImplementedError

    def _changed(self, *, amend: bool = False) -> None:
        """Note a change to the record. It stands even if no safety copy can be kept."""
        with self._notices.reporting():
            self._document.change(self._document.work, amend=amend)

    def _autoplay_button(self) -> Markup:
        # The browser keeps the time, so a game never runs on behind a closed page.
        after = self._autoplay_milliseconds
        tick = controls.element("i", data_do="tick", data_arg=str(self._ticks), data_after=after)
        button = controls.button("Autoplay", "autoplay", pressed=self._autoplaying)
        return button + tick if self._autoplaying else button

    def _draw_table(
        self, step: Step, overlay: Overlay, words: Markup, hidden: Collection[str], clickable: bool
    ) -> None:
        game, mover = self._document.work.start, self._mover
        self._picture.draw(board_picture(game.board, mover.dress(step.node, overlay)))
        refusal = controls.paragraph(mover.refusal, "tl-refusal")
        self._caption.show(controls.box(refusal, words, style="tl-caption tl-scroll"))
        panels = player_panels(step, hidden, clickable=clickable, picked=mover.card)
        note = controls.paragraph(game.rules.note, "tl-soft")
        self._players.show(controls.box(panels.values(), note, style="tl-page tl-scroll"))

    @on("autoplay", quiet=True)
    def _on_autoplay(self, command: Command) -> None:
        self._autoplaying = not self._autoplaying

    @on("tick", quiet=True)
    def _on_tick(self, command: Command) -> None:
        if self._autoplaying and command.argument == str(self._ticks):  # each view sends its own
            self._autoplaying, self._ticks = False, self._ticks + 1
            self._autoplaying = self._advance()

    @on("end-turn")
    def _on_end_turn(self, command: Command) -> None:
        self._mover.attempt(Action("end"))

    @on("export")
    def _on_export(self, command: Command) -> None:
        record = self._document.work
        self._notices.download(f"{file_stem(record.title)}.html", record_page(record))
