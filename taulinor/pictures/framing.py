"""How a picture lies on its card or under the board. It is kept in a file beside the picture."""

import dataclasses
from dataclasses import dataclass

import tomlkit

from taulinor.files import toml
from taulinor.files.values import Checked, Choice, Whole, checked, flag
from taulinor.language import Message

FORMAT = 1
LAYOUTS = {
    "window": Message("in a window"),
    "full": Message("full height"),
    "whole": Message("as the whole card"),
}
MOST_ZOOM = 400

Box = tuple[float, float, float, float]  # left, top, width and height


@dataclass(frozen=True)
class Framing(Checked):
    """In per cent. On a card, `across` and `down` slide the crop from one edge of the picture to
    the other, and it starts near the top, where a portrait has its head. Under the board, `right`
    and `lower` shift the picture by tenths of a field, and `turn` is in tenths of a degree."""

    zoom: int = checked(Whole(20, MOST_ZOOM), 100)
    layout: str = checked(Choice(tuple(LAYOUTS)), "window")
    across: int = checked(Whole(0, 100), 50)
    down: int = checked(Whole(0, 100), 10)
    right: int = checked(Whole(-999, 999), 0)
    lower: int = checked(Whole(-999, 999), 0)
    turn: int = checked(Whole(-3_600, 3_600), 0)
    printed: bool = checked(flag, True)  # else the board's picture is only for tracing

    @classmethod
    def from_toml(cls, text: str) -> "Framing":
        """The framing in a file's text."""
        keys = [field.name for field in dataclasses.fields(cls)]
        return cls(**toml.top_level(toml.parse(text)[0], keys, FORMAT))

    def to_toml(self) -> str:
        """The text of its file."""
        return tomlkit.dumps({"format": FORMAT, **vars(self)})
