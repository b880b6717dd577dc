"""What one field holds, and its token in a board file."""

import dataclasses
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from taulinor.errors import TaulinorError, quoted
from taulinor.files.arguments import public
from taulinor.files.values import Checked, Choice, Whole, checked, flag
from taulinor.language import Message, tr
from taulinor.terrain import PLAIN, TERRAINS
from taulinor.words import listed

CORNERS = ("NW", "NE", "SE", "SW")  # clockwise, which is the order of play

_GAPS = ("-", "–", "—", "−")  # word processors turn a hyphen into a dash
_MARK = re.compile("NW|NE|SE|SW|.", re.DOTALL)
_MARKS: dict[str, tuple[str, object]] = {
    **{each.mark: ("terrain", name) for name, each in TERRAINS.items() if each.mark},
    "H": ("house", True),
    "P": ("power", True),
    **{str(gold): ("gold", gold) for gold in range(1, 10)},
    **{corner: ("corner", corner) for corner in CORNERS},
}
_ONLY_ONE = {
    "terrain": Message("a field has one terrain"),
    "house": Message("a field has one house at most"),
    "power": Message("a field has one power mark at most"),
    "gold": Message("gold is a single digit from 1 to 9"),
    "corner": Message("a field belongs to one corner at most"),
}


def opposite(corner: str) -> str:
    """The corner diagonally across the board."""
    return CORNERS[(CORNERS.index(corner) + 2) % 4]


def _corner_or_none(value: object) -> str | None:
    return None if value is None else Choice(CORNERS)(value)


@public
@dataclass(frozen=True)
class Field(Checked):
    """One hexagon: its terrain and whatever stands on it."""

    terrain: str = checked(Choice(tuple(TERRAINS)), PLAIN)
    house: bool = checked(flag, False)
    gold: int = checked(Whole(0, 9), 0)
    power: bool = checked(flag, False)
    corner: str | None = checked(_corner_or_none, None)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.is_land and (self.is_objective or self.corner):
            raise TaulinorError(
                tr(
                    "nothing can stand on {terrain}, since nobody enters it.",
                    terrain=TERRAINS[self.terrain].word,
                )
            )

    def painted(self, **marks: Any) -> "Field":
        """The field with some marks changed. Water washes all else away, and any other mark turns
        water back into land."""
        alone = Field(**marks)
        if not alone.is_land or (not self.is_land and alone != Field()):
            return alone
        return dataclasses.replace(self, **marks)

    @property
    def is_land(self) -> bool:
        """Whether any warrior could stand here."""
        return TERRAINS[self.terrain].is_land

    @property
    def is_objective(self) -> bool:
        """Whether standing here earns anything."""
        return self.house or self.power or self.gold > 0

    @property
    def token(self) -> str:
        """The field as a board file writes it."""
        terrain = TERRAINS[self.terrain].mark
        marks = {"H": self.house, "P": self.power, str(self.gold): self.gold}
        return "".join([self.corner or "", terrain, *filter(marks.get, marks)]) or "."

    def describe(self) -> str:
        """'forest with a house and 1 gold'."""
        has = {
            tr("a house"): self.house,
            tr("{gold} gold", gold=self.gold): self.gold,
            tr("a power mark"): self.power,
        }
        marks = [mark for mark in has if has[mark]]
        ground = TERRAINS[self.terrain].word()
        text = (
            tr("{terrain} with {marks}", terrain=ground, marks=listed(marks)) if marks else ground
        )
        return (
            tr("{text}, in corner {corner}", text=text, corner=self.corner) if self.corner else text
        )


@lru_cache(maxsize=4096)
def read_token(token: str) -> Field | None:
    """The field that a token describes, or None for a gap."""
    if token in _GAPS:
        return None
    if token == ".":
        return Field()
    values: dict[str, object] = {}
    for mark in _MARK.findall(token[:20].upper()):
        if mark not in _MARKS:
            raise TaulinorError(
                tr(
                    "{token} cannot be read: {problem}",
                    token=quoted(token),
                    problem=_why_unknown(token, mark),
                )
            )
        key, value = _MARKS[mark]
        if key in values:
            raise TaulinorError(
                tr(
                    "{token} cannot be read: {problem}",
                    token=quoted(token),
                    problem=f"{_ONLY_ONE[key]}.",
                )
            )
        values[key] = value
    try:
        return Field(**values)  # type: ignore[arg-type]
    except TaulinorError as error:
        raise TaulinorError(
            tr("{token} cannot be read: {problem}", token=quoted(token), problem=error.problem)
        ) from None


def _why_unknown(token: str, mark: str) -> str:
    if mark == "0":
        return f"{_ONLY_ONE['gold']}."
    if mark == "." or mark in _GAPS:
        return tr('"{mark}" stands alone, with a space on either side.', mark=mark)
    if mark in ",;":
        return tr("fields are parted by spaces.")
    if token[::-1].upper() in CORNERS:
        return tr('there is no such corner. Did you mean "{token}"?', token=token[::-1].upper())
    terrains = ", ".join(f"{each.mark} ({each.word})" for each in TERRAINS.values() if each.mark)
    return tr(
        "{mark} is not a mark. Use {terrains}, H (house), P (power), 1 to 9 (gold), NW NE SE SW "
        '(corners), "." (plain) or "-" (no field).',
        mark=quoted(mark),
        terrains=terrains,
    )
