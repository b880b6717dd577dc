"""What is to be printed, checked once."""

from dataclasses import dataclass

from taulinor.board.model import Board
from taulinor.draw.language import LANGUAGES, Language
from taulinor.errors import TaulinorError, quoted
from taulinor.files.values import Checked, Choice, Whole, checked, flag
from taulinor.kit.pictures import CardPicture
from taulinor.kit.turns import PrintedTurn
from taulinor.rules.model import RuleSet

PAPERS = {"A4": (210.0, 297.0), "Letter": (215.9, 279.4)}
SMALLEST_TOKEN, FULL_TOKEN = 15, 50  # mm


@dataclass(frozen=True)
class Order(Checked):
    """Equal orders give the same kit."""

    board: Board
    rules: RuleSet
    lang: str = checked(Choice(tuple(LANGUAGES)), "en")
    paper: str = checked(Choice(tuple(PAPERS)), "A4")
    token: int = checked(Whole(SMALLEST_TOKEN, FULL_TOKEN), FULL_TOKEN)
    ink_saving: bool = checked(flag, False)
    pictures: tuple[CardPicture, ...] = ()
    turns: tuple[PrintedTurn, ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.board.places:
            raise TaulinorError(f"The board {quoted(self.board.name)} has no fields to print.")

    @property
    def say(self) -> Language:
        """The kit's phrases."""
        return Language(self.lang, self.rules.own)

    def page_size(self, landscape: bool = False) -> tuple[float, float]:
        """Width and height in millimetres."""
        short, long = PAPERS[self.paper]
        return (long, short) if landscape else (short, long)

    def phrase(self, key: str, /, **values: object) -> str:
        """A phrase with the rule set's settings filled in."""
        return self.say(key, **vars(self.rules.settings), **values)
