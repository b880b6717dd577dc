"""What is to be printed, checked once."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from taulinor.board.model import Board
from taulinor.draw.card import card_svg
from taulinor.draw.language import Language, checked_language
from taulinor.errors import TaulinorError, quoted
from taulinor.files.values import Checked, Choice, Whole, checked, flag
from taulinor.kit.setups import PrintedSetups
from taulinor.kit.turns import PrintedTurn
from taulinor.language import tr
from taulinor.pictures.folder import Artwork
from taulinor.rules.model import RuleSet

PAPERS = {"A4": (210.0, 297.0), "Letter": (215.9, 279.4)}
SMALLEST_TOKEN, FULL_TOKEN = 15, 50  # mm
MOST_BLEED, MOST_OFFSET = 5, 5
_SHARPNESS = 1.6  # pixels to a tenth of a millimetre: 400 to an inch


@dataclass(frozen=True)
class _Millimetres:
    """A length within limits; "1,5" counts as 1.5."""

    low: float
    high: float

    def __call__(self, value: object) -> float:
        with suppress(ValueError):
            if (
                self.low
                <= (length := float(str(value).replace(",", ".").replace("−", "-") or 0))
                <= self.high
            ):
                return length
        raise TaulinorError(
            tr(
                "must be from {low:g} to {high:g} mm, not {value}.",
                low=self.low,
                high=self.high,
                value=quoted(value),
            )
        )


@dataclass(frozen=True)
class Order(Checked):
    """Equal orders give the same kit."""

    board: Board
    rules: RuleSet
    lang: str = checked(checked_language, None)
    paper: str = checked(Choice(tuple(PAPERS)), "A4")
    token: int = checked(Whole(SMALLEST_TOKEN, FULL_TOKEN), FULL_TOKEN)
    ink_saving: bool = checked(flag, False)
    pictures: tuple[Artwork, ...] = ()
    turns: tuple[PrintedTurn, ...] = ()
    bleed: float = checked(_Millimetres(0, MOST_BLEED), 0.0)
    backs_right: float = checked(_Millimetres(-MOST_OFFSET, MOST_OFFSET), 0.0)
    backs_down: float = checked(_Millimetres(-MOST_OFFSET, MOST_OFFSET), 0.0)
    since: RuleSet | None = None  # only the cards that differ from these are wanted
    setups: tuple[PrintedSetups, ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.board.places:
            raise TaulinorError(
                tr("The board {board} has no fields to print.", board=quoted(self.board.name))
            )

    @property
    def say(self) -> Language:
        """The kit's phrases."""
        return Language(self.lang, self.rules.own)

    def picture_of(self, subject: str) -> Artwork | None:
        """The designer's picture for a card's id or for the board, unless it is only for
        tracing."""
        return next((p for p in self.pictures if p.subject == subject and p.framing.printed), None)

    def face_of(self, card_id: str) -> str:
        """A card as it is printed."""
        look: dict[str, Any] = {"lang": self.lang, "ink_saving": self.ink_saving}
        return card_svg(
            self.rules, card_id, **look, artwork=self.picture_of(card_id), sharpness=_SHARPNESS
        )

    def page_size(self, landscape: bool = False) -> tuple[float, float]:
        """Width and height in millimetres."""
        short, long = PAPERS[self.paper]
        return (long, short) if landscape else (short, long)

    def phrase(self, key: str, /, **values: object) -> str:
        """A phrase with the rule set's settings filled in."""
        return self.say(key, **vars(self.rules.settings), **values)
