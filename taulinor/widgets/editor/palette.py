"""The editor's brushes, and the stroke in progress."""

from collections.abc import Callable

from markupsafe import Markup

from taulinor.board.brushes import MARKS, MIRRORINGS, Stroke, mirroring_problem, swap
from taulinor.board.field import CORNERS, Field
from taulinor.board.model import Board
from taulinor.design.previewing import Brush
from taulinor.draw import art, controls
from taulinor.draw.cells import HEXAGON, field_face
from taulinor.language import Message, Words, tr
from taulinor.rules.parts import key_words
from taulinor.storage.choices import Choices
from taulinor.storage.document import Document
from taulinor.terrain import PLAIN, TERRAINS
from taulinor.widgets.core.commands import Command, on
from taulinor.words import capitalised


def _sign(path: str, ground: str = art.PAPER) -> str:
    return (
        f'<path d="{HEXAGON}" fill="{ground}" stroke="#a39578"/><path d="{path}" fill="none" '
        f'stroke="{art.INK}" stroke-width="4" stroke-linecap="round" stroke-linejoin="round"/>'
    )


# Label, key and picture.
_BRUSHES: dict[str, tuple[Words, str, str]] = {
    "gold": (Message("Gold"), "g", ""),
    "house": (Message("House"), "h", field_face(Field(house=True))),
    "power": (Message("Power"), "p", field_face(Field(power=True))),
    **{
        name: (TERRAINS[name].word, TERRAINS[name].key, field_face(Field(name)))
        for name in sorted(TERRAINS, key=PLAIN.__eq__)
    },
    "erase": (Message("Erase"), "e", _sign("M-15 5 3-13 15-1 1 13H-7zM-7-3 5 9")),
    "swap": (Message("Swap"), "s", _sign("M-14-7H14L7-14M14 7H-14L-7 14")),
    **{c: (c, key, field_face(Field(corner=c))) for c, key in (("NW", "q"), ("NE", "w"))},
    "add": (Message("Add"), "+", _sign("M-12 0H12M0-12V12", TERRAINS[PLAIN].colour)),
    **{c: (c, key, field_face(Field(corner=c))) for c, key in (("SW", "z"), ("SE", "x"))},
    "remove": (Message("Remove"), "-", _sign("M-10-10 10 10M10-10-10 10")),
    "look": (Message("Look"), "l", _sign("M6 6 14 14M-3-14a11 11 0 1 0 .1 0")),
    "name": (Message("Name"), "t", _sign("M-11 13 0-14 11 13M-6 4H6")),
}
_HELP = {
    "erase": Message("Clears everything from a field."),
    "swap": Message("Click two fields to swap them."),
    "look": Message("On the Reach tab, click a field to see the way there."),
    "add": Message("Click a dashed gap to add a field. The Shape tab grows an edge."),
    "remove": Message("Takes fields off the board."),
    PLAIN: Message("Clears the terrain, and leaves what stands on it."),
    "water": Message("Nobody enters water. To the game it is a hole, which shots pass over."),
    "name": Message("Click a field to name it. Sentences and the printed board then use the name."),
    **dict.fromkeys(CORNERS, Message("Marks where that player recruits.")),
}
_GOLD_VALUES = [str(gold) for gold in range(1, 10)]

BRUSH_KEYS = {key: Command("brush", brush) for brush, (_, key, _) in _BRUSHES.items()} | {
    gold: Command("gold", gold) for gold in _GOLD_VALUES
}


class Palette:
    """Turns presses and drags into a stroke, which is one change once the brush lifts. The brush
    in hand is kept among the `choices`."""

    def __init__(
        self, document: Document[Board], choices: Choices, on_brush: Callable[[], None]
    ) -> None:
        self._document, self._choices, self._brush_taken = document, choices, on_brush
        self.brush = self._put_down = choices.among("brush", _BRUSHES)
        self.picked: str | None = None  # the first field of a swap, or the one looked at
        self.painted: Board | None = None  # the board under the stroke in progress
        self._stroke: Stroke | None = None
        self._gold = choices.among("gold", ["2", *_GOLD_VALUES])
        self._mirroring = choices.among("mirror", MIRRORINGS)

    @property
    def previewable(self) -> Brush | None:
        """The brush in hand, if it paints what can be previewed."""
        is_mark = self._mark in (*MARKS, "erase") and self._mark not in CORNERS
        return Brush(self._mark, self._mirroring) if is_mark else None

    @property
    def _mark(self) -> str:
        return f"gold-{self._gold}" if self.brush == "gold" else self.brush

    def markup(self, switch: Markup) -> Markup:
        """The palette, with the preview's switch."""
        gold_face = f"<defs>{art.DEFINITIONS}</defs>{field_face(Field(gold=int(self._gold)))}"
        buttons = (
            controls.button(
                [
                    Markup(f'<svg viewBox="-33 -33 66 66">{face or gold_face}</svg>'),
                    capitalised(label),
                ],
                "brush",
                brush,
                tip=tr("{label} (key: {key})", label=capitalised(label), key=key.upper()),
                pressed=brush == self.brush,
            )
            for brush, (label, key, face) in _BRUSHES.items()
        )
        gold = controls.menu("gold", tr("Gold"), _GOLD_VALUES, self._gold, "gold")
        mirror = controls.menu(
            "mirror",
            tr("Mirroring"),
            {each: key_words(each) for each in MIRRORINGS},
            self._mirroring,
            "mirror",
        )
        advice = _HELP.get(self.brush, tr("Click or drag to paint. Click again to take it off."))
        return controls.html(
            controls.box(buttons, style="tl-brushes"),
            controls.line(controls.words(tr("Gold value"), "tl-grow"), gold),
            controls.line(controls.words(tr("Mirror"), "tl-grow"), mirror),
            controls.line(switch),
            controls.paragraph(mirroring_problem(self._document.work, self._mirroring), "tl-lead"),
            controls.paragraph(advice, "tl-soft"),
        )

    def look(self, looking: bool) -> None:
        """Take up the magnifier, or go back to the brush in use before it."""
        if looking and self.brush != "look":
            self._put_down, self.brush = self.brush, "look"
        elif not looking and self.brush == "look":
            self.brush = self._put_down
        self.picked = None

    @on("brush", quiet=True)
    def _on_brush(self, command: Command) -> None:
        self.brush, self.picked = command.argument, None
        self._choices.set(brush=self.brush)
        self._brush_taken()

    @on("gold", quiet=True)
    def _on_gold(self, command: Command) -> None:
        self.brush, self.picked, self._gold = "gold", None, command.argument
        self._choices.set(brush=self.brush, gold=self._gold)
        self._brush_taken()

    @on("mirror")
    def _on_mirror(self, command: Command) -> None:
        self._mirroring = command.argument
        self._choices.set(mirror=self._mirroring)

    def touch(self, command: Command) -> None:
        """A press or a drag on the board."""
        if command.name == "press":
            self._on_release(command)  # in case the last one was lost
            self._press(command.argument)
        if self._stroke and self.painted is not None:
            for name in command.argument.split():
                self.painted = self._stroke.over(self.painted, name)

    def _press(self, name: str) -> None:
        board = self._document.work
        if self.brush == "swap" and self.picked and {self.picked, name} <= board.hexes.keys():
            first, self.picked = self.picked, None
            self.painted = swap(board, first, name, self._mirroring)
        elif self.brush in ("swap", "look", "name"):
            pickable = board.fields if self.brush == "look" else board.hexes
            self.picked = name if name in pickable else None
        else:
            self._stroke, self.painted = Stroke(board, self._mark, self._mirroring, name), board

    @on("release", quiet=True)
    def _on_release(self, command: Command) -> None:
        painted, self.painted, self._stroke = self.painted, None, None
        if painted is not None:
            self._document.change(painted)
