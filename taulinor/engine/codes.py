"""An action as one number: its verb, and two values that are a card or a field."""

from taulinor.engine.jit.dual import jitable

END, RECRUIT, MOVE, ATTACK = range(4)  # the code has room for sixteen verbs


@jitable
def encode(verb: int, subject: int, target: int) -> int:
    """`subject` is the card recruited, or the field of the warrior that acts."""
    return verb | subject << 4 | target << 20


@jitable
def decode(action: int) -> tuple[int, int, int]:
    """The verb, subject and target."""
    return action & 0xF, action >> 4 & 0xFFFF, action >> 20
