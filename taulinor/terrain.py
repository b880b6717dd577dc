"""The kinds of ground. A new one needs a row here, a drawing in draw/art.py and its legend."""

from typing import NamedTuple

from taulinor.language import Message


class Terrain(NamedTuple):
    """`mark` stands for it in a board file, and `key` takes up its brush in the editor. `word`
    names it, and `closed` ends the words "may not enter".

    Rules may close ground that `can_be_barred` to a nation. Ground that is not `is_land` holds
    nothing, and is a hole in the board to every rule and bot."""

    mark: str
    key: str
    colour: str
    word: Message
    closed: Message
    can_be_barred: bool = False
    is_land: bool = True


PLAIN = "plain"
TERRAINS = {
    PLAIN: Terrain("", "n", "#f1e8cd", Message("plain"), Message("plains", "may not enter")),
    "forest": Terrain(
        "F",
        "f",
        "#b2cf96",
        Message("forest"),
        Message("forests", "may not enter"),
        can_be_barred=True,
    ),
    "mountain": Terrain(
        "M",
        "m",
        "#c6c3c0",
        Message("mountain"),
        Message("mountains", "may not enter"),
        can_be_barred=True,
    ),
    "water": Terrain(
        "W", "a", "#a9d3ec", Message("water"), Message("water", "may not enter"), is_land=False
    ),
}
LAND = tuple(name for name, each in TERRAINS.items() if each.is_land)
BARRIERS = tuple(name for name, each in TERRAINS.items() if each.can_be_barred)
