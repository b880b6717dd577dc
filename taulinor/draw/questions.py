"""Each unclear sentence of the rule book as a question, with a picture of when it comes up."""

from typing import NamedTuple

from markupsafe import Markup

from taulinor.board.model import Board
from taulinor.draw import art
from taulinor.draw.game import blow, close_up
from taulinor.draw.overlay import HIGHLIGHT, OPEN, Arrow, Overlay
from taulinor.draw.warriors import pieces_of
from taulinor.language import Message, Words, cached_by_language, tr
from taulinor.play.game import Game

_GROUND = Board.from_map("NW . . . . . NE\n" + ". . . . . . .\n" * 3 + "SW . . . . . SE")
_SEATS = {"NW": "Tauredar", "NE": "Arzahag", "SE": "Smaudim"}
_ROW = ("c3", "d3", "e3")


class Question(NamedTuple):
    """`cards` stand in a row, and each arrow goes from one's place to another's."""

    words: Message
    cards: tuple[str, str, str]
    label: Words
    blows: tuple[tuple[int, int], ...] = ()
    helps: tuple[tuple[int, int], ...] = ()
    ground: str = "."
    yes: object = None  # the setting's value that answers it with yes

    def answer(self, value: object, words: Words) -> str:
        """A reading, as a reply to the question."""
        return (
            str(words)
            if self.yes is None
            else f"{tr('Yes') if value == self.yes else tr('No')}. {words}"
        )


QUESTIONS = {
    "death": Question(
        Message("A warrior with health 2 has taken exactly 2 wounds. Is it dead?"),
        ("tau-macil", "smau-bolga", ""),
        Message("health 2, −2"),
        blows=((0, 1),),
        yes="reach",
    ),
    "relief_card": Question(
        Message(
            "A player who is behind draws a relief card. Does one who holds a house, and is down "
            "to one card, get it too?"
        ),
        ("", "tau-macil", ""),
        Message("one card left"),
        ground="H",
        yes="any",
    ),
    "ranged_adjacent": Question(
        Message("An enemy stands right beside an archer. May the archer shoot it?"),
        ("tau-turma", "smau-bolga", ""),
        "?",
        blows=((0, 1),),
        yes=True,
    ),
    "ranged_blocked": Question(
        Message("Somebody stands between an archer and its target. Does the shot get past?"),
        ("tau-turma", "tau-macil", "smau-bolga"),
        "?",
        blows=((0, 2),),
        yes=False,
    ),
    "aura_shield": Question(
        Message(
            "A warrior with a shield stands between two friends who lend theirs. What does it gain?"
        ),
        ("arz-dnag", "arz-dnag", "arz-dnag"),
        Message("shield 1 + ?"),
        helps=((0, 1), (2, 1)),
    ),
    "aura_strength": Question(
        Message("A warrior stands between two friends who lend it strength. Do both count?"),
        ("arz-bolga", "arz-dorjar", "arz-bolga"),
        Message("+1 or +2?"),
        helps=((0, 1), (2, 1)),
        yes="stack",
    ),
}


@cached_by_language(32)
def question_picture(setting: str) -> Markup:
    """The moment that a question is about."""
    question, pieces = QUESTIONS[setting], pieces_of(Game(_GROUND, "standard", _SEATS, seed=1))
    arrows = [
        Arrow(_ROW[origin], _ROW[target], colour)
        for pairs, colour in ((question.blows, HIGHLIGHT), (question.helps, OPEN))
        for origin, target in pairs
    ]
    overlay = Overlay(
        pieces={
            at: pieces.disc(card) for at, card in zip(_ROW, question.cards, strict=True) if card
        },
        arrows=arrows,
        above=[art.placed(blow("d3", str(question.label)), 0, -8)],
        definitions=pieces.definitions,
    )
    return close_up(
        _GROUND.with_fields({"d3": question.ground}), overlay, (*_ROW, "d2"), 34
    ).thumbnail()
