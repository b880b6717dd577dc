"""Choosing and framing the picture of a card, or the one under the board."""

import dataclasses
from collections.abc import Callable
from pathlib import Path

from markupsafe import Markup

from taulinor.draw import controls
from taulinor.draw.controls import box, button, html, line, named_slider, paragraph
from taulinor.errors import TaulinorError
from taulinor.pictures.folder import (
    BOARD,
    MAX_PICTURE_BYTES,
    Artwork,
    bring_back,
    keep_picture,
    last_removed,
    own_pictures,
)
from taulinor.pictures.framing import LAYOUTS, MOST_ZOOM, Framing
from taulinor.rules.model import RuleSet
from taulinor.widgets.core.commands import Command, on

# Each slider's label and ends.
_ON_A_CARD = {
    "across": ("Across", 0, 100),
    "down": ("Down", 0, 100),
    "zoom": ("Zoom", 100, MOST_ZOOM),
}
_UNDER_THE_BOARD = {
    "right": ("Across", -60, 60),
    "lower": ("Down", -60, 60),
    "turn": ("Turn", -450, 450),
    "zoom": ("Size", 40, 300),
}
_QUARTER = 900
_TRACING = (
    "Lay a photo or drawing of your board under the grid, fit it, and paint what you see. "
    "Shape gives the grid its size. The one picture lies under all your boards."
)


class PictureForm:
    """`subject` gives the id of the card in hand, or BOARD. Every change is saved at once."""

    def __init__(
        self, folder: Path, rules: Callable[[], RuleSet], subject: Callable[[], str]
    ) -> None:
        self._folder, self._rules, self._subject = folder, rules, subject

    @property
    def pictures(self) -> dict[str, Artwork]:
        """All that are in the designer's folder now."""
        return own_pictures(self._rules(), self._folder)

    def card_markup(self) -> Markup:
        """The controls for a card."""
        if not (artwork := self._readable()):
            return line(
                self._upload("Add a picture"),
                controls.words("or drop one on a card", "tl-soft"),
                self._way_back(),
            )
        return box(
            line(
                self._upload("Another picture"),
                controls.menu("layout", LAYOUTS, artwork.framing.layout, "frame"),
                button("Remove it", "remove-picture"),
            ),
            box(self._sliders(artwork.framing, _ON_A_CARD), style="tl-sliders"),
        )

    def board_markup(self) -> Markup:
        """The controls for the board."""
        if not (artwork := self._readable()):
            return html(
                paragraph(_TRACING), line(self._upload("Choose a picture"), self._way_back())
            )
        printed = artwork.framing.printed
        return html(
            paragraph(_TRACING, "tl-soft"),
            self._sliders(artwork.framing, _UNDER_THE_BOARD),
            line(
                button("A quarter turn", "quarter-turn", repeats=True),
                button("Print it under the grid", "print-picture", pressed=printed),
            ),
            line(self._upload("Another picture"), button("Remove it", "remove-picture")),
        )

    def _readable(self) -> Artwork | None:
        """Whoever draws the pictures reports a fault in them."""
        try:
            return self.pictures.get(self._subject())
        except TaulinorError:
            return None

    def _upload(self, label: str) -> Markup:
        return controls.upload_button(label, "picture", MAX_PICTURE_BYTES)

    def _way_back(self) -> Markup | None:
        has_one = last_removed(self._folder, self._subject())
        return button("Bring the last one back", "restore-picture") if has_one else None

    def _sliders(self, framing: Framing, sliders: dict[str, tuple[str, int, int]]) -> Markup:
        values = vars(framing) | {"turn": _slant(framing)}
        return html(
            named_slider(name, label, values[name], low, high, "frame")
            for name, (label, low, high) in sliders.items()
        )

    def _reframe(self, change: Callable[[Framing], dict[str, object]]) -> None:
        if artwork := self.pictures.get(self._subject()):
            artwork.reframe(dataclasses.replace(artwork.framing, **change(artwork.framing)))  # type: ignore[arg-type]

    @on("picture")
    def _on_picture(self, command: Command) -> None:
        subject = self._subject()
        artwork = keep_picture(
            self._rules(), self._folder, subject, command.argument, command.upload
        )
        if subject == BOARD:  # most likely a photo, to be traced
            artwork.reframe(Framing(printed=False))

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
        if artwork := self.pictures.get(self._subject()):
            artwork.put_away()

    @on("restore-picture")
    def _on_restore_picture(self, command: Command) -> None:
        if self._subject() not in self.pictures:
            bring_back(self._folder, self._subject())


def _slant(framing: Framing) -> int:
    """Its turn beyond the nearest quarter."""
    return (framing.turn + _QUARTER // 2) % _QUARTER - _QUARTER // 2
