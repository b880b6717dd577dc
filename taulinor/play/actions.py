"""Actions by name, and their translation to and from the engine's numbers."""

from dataclasses import dataclass

from taulinor.board.hexes import Place
from taulinor.engine import codes
from taulinor.engine.layout import Layout
from taulinor.errors import TaulinorError, did_you_mean, quoted
from taulinor.files.toml import plain_spaces

_VERBS = {"end": codes.END, "recruit": codes.RECRUIT, "move": codes.MOVE, "attack": codes.ATTACK}
_VERB_NAMES = {code: verb for verb, code in _VERBS.items()}
_EXAMPLES = {
    "end": "end",
    "recruit": "recruit tau-turma a1",
    "move": "move a1 b2",
    "attack": "attack b2 c3",
}


@dataclass(frozen=True)
class Action:
    """One decision. `subject` is the card recruited, or the field of the warrior that acts."""

    verb: str
    subject: str = ""
    target: str = ""

    def __str__(self) -> str:
        return f"{self.verb} {self.subject} {self.target}".strip()

    def __repr__(self) -> str:
        return f"<Action {self}>"


def action_code(layout: Layout, action: Action | str) -> int:
    """The engine's number for an action whose card and fields exist; it may still be illegal."""
    verb, *names = plain_spaces(str(action)[:500]).lower().split() or [""]
    if verb not in _VERBS:
        raise TaulinorError(f"{quoted(str(action))} is not an action.{did_you_mean(verb, _VERBS)}")
    if len(names) != len(_EXAMPLES[verb].split()) - 1:
        raise TaulinorError(f'{quoted(str(action))} should look like "{_EXAMPLES[verb]}".')
    if verb == "end":
        return codes.END
    if verb == "recruit":
        subject = layout.card_numbers[layout.rules.card_id(names[0])]
    else:
        subject = field_number(layout, names[0])
    return codes.encode(_VERBS[verb], subject, field_number(layout, names[1]))


def named_action(layout: Layout, code: int) -> Action:
    """The action that an engine number stands for."""
    verb, subject, target = codes.decode(code)
    subjects = layout.card_ids if verb == codes.RECRUIT else layout.field_names
    return Action(_VERB_NAMES[verb], subjects[subject], layout.field_names[target])


def field_number(layout: Layout, name: str) -> int:
    """The engine's number for a field of the board."""
    number = layout.field_numbers.get(Place.named(name).name)
    if number is None:
        raise TaulinorError(f"The board has no field {name}.")
    return number
