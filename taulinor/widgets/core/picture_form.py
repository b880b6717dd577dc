"""Choosing and framing the picture of a card, or the one under the board."""

import dataclasses
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from markupsafe import Markup

from taulinor.board.model import Board
from taulinor.draw import controls
from taulinor.draw.controls import box, button, html, line, named_slider, paragraph
from taulinor.errors import TaulinorError
from taulinor.files.text import opened
from taulinor.language import Message, tr
from taulinor.pictures.folder import (
    BOARD,
    MAX_PICTURE_BYTES,
    Artwork,
    bring_back,
    keep_picture,
    last_removed,
    own_pictures,
    plain_board_picture,
    unused_pictures,
)
from taulinor.pictures.framing import LAYOUTS, MOST_ZOOM, Framing
from taulinor.rules.model import RuleSet
from taulinor.storage.document import Document
from taulinor.widgets.core.commands import Command, on

# Each slider's label and ends.
_ON_A_CARD = {
    "across": (Message("Across"), 0, 100),
    "down": (Message("Down"), 0, 100),
    "zoom": (Message("Zoom"), 100, MOST_ZOOM),
}
_UNDER_THE_BOARD = {
    "right": (Message("Across"), -60, 60),
    "lower": (Message("Down"), -60, 60),
    "turn": (Message("Turn"), -450, 450),
    "zoom": (Message("Size"), 40, 300),
}
_QUARTER = 900
_TRACING = Message(
    "Lay a photo or drawing of your board under the grid, fit it, and paint what you see. Each "
    "board has its own picture."
)


class PictureForm:
    """`subject` gives the id of the card in hand, or BOARD for the one in `boards`. Every change
    is saved at once."""

    def __init__(
        self,
        folder: Path,
        rules: Callable[[], RuleSet],
        subject: Callable[[], str],
        boards: Document[Board] | None = None,
    ) -> None:
        self._folder, self._rules, self._subject = folder, rules, subject
        self._boards = boards

    @property
    def pictures(self) -> dict[str, Artwork]:
        """Those of the cards and of the board, as they are in the designer's folder now."""
        return own_pictures(self._rules(), self._folder, self._board)

    @property
    def _board(self) -> Board | None:
        return self._boards.work if self._boards else None

    def _to_change(self) -> Artwork | None:
        """The picture in hand, once it is sure that no other board would change with it."""
        if self._boards:
            self._boards.set_apart()
        return self.pictures.get(self._subject())

    def unused_markup(self) -> Markup | None:
        """Names the files in the folder that fit no card."""
        with suppress(TaulinorError):  # whoever draws the pictures reports a fault in them
            if unused := unused_pictures(self._rules(), self._folder):
                return paragraph(
                    tr("In your folder “pictures”: {unused}", unused=unused), "tl-soft"
                )
        return None

    def card_markup(self) -> Markup:
        """The controls for a card."""
        if not (artwork := self._readable()):
            return line(
                self._upload(tr("Add a picture")),
                controls.words(tr("or drop one on a card"), "tl-soft"),
                self._way_back(),
            )
        return box(
            line(
                self._upload(tr("Another picture")),
                controls.menu("layout", tr("Layout"), LAYOUTS, artwork.framing.layout, "frame"),
                button(tr("Remove it"), "remove-picture"),
            ),
            box(self._sliders(artwork.framing, _ON_A_CARD), style="tl-sliders"),
        )

    def board_markup(self) -> Markup:
        """The controls for the board."""
        if not (artwork := self._readable()):
            upload = self._upload(tr("Choose a picture"))
            return html(paragraph(_TRACING), line(upload, self._way_back(), self._plain_offer()))
        printed = artwork.framing.printed
        return html(
            paragraph(_TRACING, "tl-soft"),
            self._sliders(artwork.framing, _UNDER_THE_BOARD),
            line(
                button(tr("A quarter turn"), "quarter-turn", repeats=True),
                button(tr("Print it under the grid"), "print-picture", pressed=printed),
            ),
            line(self._upload(tr("Another picture")), button(tr("Remove it"), "remove-picture")),
        )

    def _readable(self) -> Artwork | None:
        """Whoever draws the pictures reports a fault in them."""
        try:
            return self.pictures.get(self._subject())
        except TaulinorError:
            return None

    def _upload(self, label: str) -> Markup:
        return controls.upload_button(label, "picture", MAX_PICTURE_BYTES)

    def _plain_offer(self) -> Markup | None:
        with suppress(TaulinorError):
            if plain := plain_board_picture(self._folder):
                return button(
                    tr("Use {plain}", plain=plain.name),
                    "plain-picture",
                    tip=tr("From the folder pictures"),
                )
        return None

    def _way_back(self) -> Markup | None:
        has_one = last_removed(self._folder, self._subject(), self._board)
        return button(tr("Bring the last one back"), "restore-picture") if has_one else None

    def _sliders(self, framing: Framing, sliders: dict[str, tuple[Message, int, int]]) -> Markup:
        values = vars(framing) | {"turn": _slant(framing)}
        return html(
            named_slider(name, label, values[name], low, high, "frame")
            for name, (label, low, high) in sliders.items()
        )

    def _reframe(self, change: Callable[[Framing], dict[str, object]]) -> None:
        if artwork := self._to_change():
            artwork.reframe(dataclasses.replace(artwork.framing, **change(artwork.framing)))  # type: ignore[arg-type]

    @on("picture")
    def _on_picture(self, command: Command) -> None:
        artwork = self._keep(command.argument, command.upload)
        if artwork.subject == BOARD:  # most likely a photo, to be traced
            artwork.reframe(Framing(printed=False))

    @on("plain-picture")
    def _on_plain_picture(self, command: Command) -> None:
        if plain := plain_board_picture(self._folder):
            with opened(plain) as file:
                content = file.read(MAX_PICTURE_BYTES + 1)
            self._keep(plain.name, content)

    def _keep(self, name: str, content: bytes) -> Artwork:
        self._to_change()
        subject = self._subject()
        return keep_picture(self._rules(), self._folder, subject, name, content, self._board)

    @on("frame")
    def _on_frame(self, command: Command) -> None:
        def slid(old: Framing) -> dict[str, object]:
            values: dict[str, object] = {k: v for k, v in command.values.items() if k in vars(old)}
            slant = int(command.values.get("turn", _slant(old)))
            return values | {"turn": old.turn - _slant(old) + min(slant, _QUARTER // 2 - 1)}

        self._reframe(slid)

    @on("quarter-turn")
    def _on_quarter_turn(self, command: Command) -> None:
        self._reframe(
            lambda old: {"turn": (old.turn + 3 * _QUARTER) % (4 * _QUARTER) - 2 * _QUARTER}
        )

    @on("print-picture")
    def _on_print_picture(self, command: Command) -> None:
        self._reframe(lambda old: {"printed": not old.printed})

    @on("remove-picture")
    def _on_remove_picture(self, command: Command) -> None:
        if artwork := self._to_change():
            artwork.put_away()

    @on("restore-picture")
    def _on_restore_picture(self, command: Command) -> None:
        removed = last_removed(self._folder, self._subject(), self._board)
        if removed and not self._to_change():
            bring_back(removed, self._folder, self._subject(), self._board)


def _slant(framing: Framing) -> int:
    """Its turn beyond the nearest quarter."""
    return (framing.turn + _QUARTER // 2) % _QUARTER - _QUARTER // 2
