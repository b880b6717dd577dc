"""Actions by name, and their translation to and from the engine's numbers."""

from dataclasses import dataclass

from taulinor.board.hexes import Place
from taulinor.engine import codes
from taulinor.engine.layout import Layout
from taulinor.errors import TaulinorError, did_you_mean, quoted
from taulinor.files.toml import plain_spaces
from taulinor.language import tr

_CODES = {verb.name: code for code, verb in enumerate(codes.VERBS)}


@dataclass(frozen=True)
class Action:
    """One decision. `subject` is the card played, or the field of the warrior that acts."""

    verb: str
    subject: str = ""
    target: str = ""

    @property
    def plays_card(self) -> bool:
        """Whether the subject is a card from the hand."""
        return codes.VERBS[_CODES[self.verb]].subject == "card"

    def __str__(self) -> str:
        return f"{self.verb} {self.subject} {self.target}".strip()

    def __repr__(self) -> str:
        return f"<Action {self}>"


def action_code(layout: Layout, action: Action | str) -> int:
    """The engine's number for an action whose card and fields exist; it may still be illegal."""
    verb, *names = plain_spaces(str(action)[:500]).lower().split() or [""]
    if verb not in _CODES:
        raise TaulinorError(
            tr(
                "{action} is not an action.{hint}",
                action=quoted(str(action)),
                hint=did_you_mean(verb, _CODES),
            )
        )
    _, takes, example = codes.VERBS[_CODES[verb]]
    if len(names) != len(example.split()) - 1:
        raise TaulinorError(
            tr(
                '{action} should look like "{example}".',
                action=quoted(str(action)),
                example=example,
            )
        )
    if not takes:
        return _CODES[verb]
    if takes == "card":
        subject = layout.card_numbers[layout.rules.card_id(names[0])]
    else:
        subject = field_number(layout, names[0])
    return codes.encode(_CODES[verb], subject, field_number(layout, names[1]))


def named_action(layout: Layout, code: int) -> Action:
    """The action that an engine number stands for."""
    number, subject, target = codes.decode(code)
    verb = codes.VERBS[number]
    subjects = layout.card_ids if verb.subject == "card" else layout.field_names
    return Action(verb.name, subjects[subject], layout.field_names[target])


def field_number(layout: Layout, name: str) -> int:
    """The engine's number for a field of the board."""
    number = layout.field_numbers.get(Place.named(name).name)
    if number is None:
        raise TaulinorError(tr("The board has no field {name}.", name=name))
    return number
