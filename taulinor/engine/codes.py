"""An action as one number: its verb, and two values that are a card or a field."""

from typing import NamedTuple

from taulinor.engine.jit.dual import jitable


class Verb(NamedTuple):
    """A kind of action. Its subject is a "card", the "field" of a warrior, or nothing."""

    name: str
    subject: str
    example: str


VERBS = (
    Verb("end", "", "end"),
    Verb("recruit", "card", "recruit tau-turma a1"),
    Verb("move", "field", "move a1 b2"),
    Verb("attack", "field", "attack b2 c3"),
    Verb("cast", "card", "cast oron-mend b2"),
)
END, RECRUIT, MOVE, ATTACK, CAST = range(len(VERBS))  # the code has room for sixteen


@jitable
def encode(verb: int, subject: int, target: int) -> int:
    """`subject` is the card played, or the field of the warrior that acts."""
    return verb | subject << 4 | target << 20


@jitable
def decode(action: int) -> tuple[int, int, int]:
    """The verb, subject and target."""
    return action & 0xF, action >> 4 & 0xFFFF, action >> 20
