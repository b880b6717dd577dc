"""The parts of a rule set. Each checks its own values, so none reaches the engine unchecked."""

import re
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from taulinor.errors import TaulinorError, did_you_mean, quoted
from taulinor.files.toml import known_keys
from taulinor.files.values import Checked, Choice, Several, Text, Whole, checked, flag, identifier
from taulinor.language import KEY, Message, tr
from taulinor.terrain import BARRIERS

MAX_ARMY = 40
MAX_HAND = 60
MAX_DECK = 100
MAX_CARDS = 120  # kinds of card, over all nations
MAX_NATIONS = 8
MAX_ABILITIES = 100
MAX_STEPS = 4
MAX_ATTACKS = 4
MAX_NUMBER = 99  # on a card
MAX_ROUNDS = 1_000
MAX_CARD_TEXT = 300

CARD_NUMBERS = ("cost", "strength", "health", "shield")
COLOURS = {
    "green": "#2e7d46",
    "red": "#c23b32",
    "yellow": "#e0a800",
    "blue": "#2b66c2",
    "purple": "#7d4bb5",
    "orange": "#e0701a",
    "pink": "#d1569a",
    "brown": "#805a3b",
    "grey": "#6b7280",
    "black": "#24272e",
    "white": "#f4f4f0",
}

_NAME = Text(100)
_IDS = Several(identifier)
_NUMBER = Whole(0, MAX_NUMBER)
_NUMBER_NAMES = Several(Choice(CARD_NUMBERS))


def _colour(value: object) -> str:
    colour = value.strip().lower() if isinstance(value, str) else ""
    if colour in COLOURS or re.fullmatch("#[0-9a-f]{6}", colour):
        return colour
    raise TaulinorError(
        tr('{value} is neither a colour name nor a code such as "#7d4bb5".', value=quoted(value))
        + did_you_mean(value, COLOURS)
    )


def _terrain(value: object) -> str:
    singular = value.strip().lower().removesuffix("s") if isinstance(value, str) else value
    return Choice(BARRIERS)(singular)


@dataclass(frozen=True)
class Settings(Checked):
    """The numbers and rulings that docs/rules.md names."""

    start_gold: int = checked(Whole(0, 9_999), 5)
    start_hand: int = checked(Whole(0, MAX_HAND), 4)
    power_needed_duel: int = checked(Whole(1, 999), 4)
    power_needed: int = checked(Whole(1, 999), 3)
    gold_needed: int = checked(Whole(0, 99_999), 18)
    relief_card: str = checked(Choice(("no-house", "any", "off")), "no-house")
    hand_limit: int = checked(Whole(1, MAX_HAND), 5)
    relief_gold: int = checked(Whole(0, 9_999), 2)
    army_limit: int = checked(Whole(1, MAX_ARMY), 6)
    ranged_adjacent: bool = checked(flag, True)
    ranged_blocked: bool = checked(flag, False)
    death: str = checked(Choice(("exceed", "reach")), "exceed")
    aura_shield: str = checked(Choice(("grant", "add", "stack")), "grant")
    aura_strength: str = checked(Choice(("once", "stack")), "once")
    round_limit: int = checked(Whole(1, MAX_ROUNDS), 60)
    later_gold: int = checked(Whole(0, 9_999), 0)
    later_cards: int = checked(Whole(0, MAX_HAND), 0)
    leader_start: str = checked(Choice(("deck", "hand")), "deck")


class Effect(NamedTuple):
    """One thing that an ability can do. The `default` does nothing. A card with an effect that
    `supports` is of use even if it hurts nobody. The heuristic bot makes plans only for those that
    it `knows`."""

    default: int | bool
    label: Message
    supports: bool
    knows: bool


def _effect(
    values: Whole | None, label: Message, *, supports: bool = False, knows: bool = True
) -> Any:
    """A field of `Ability`: a number with these values, the least by default; or else a switch."""
    default = values.low if values else False
    about = Effect(default, label, supports, knows)
    return field(default=default, metadata={"check": values or flag, "effect": about})


@dataclass(frozen=True)
class Ability(Checked):
    """What a nation, or one card, does beyond the common rules. The defaults do nothing."""

    name: str = checked(_NAME)
    steps: int = _effect(Whole(1, MAX_STEPS), Message("Steps in a move"))
    attacks: int = _effect(Whole(1, MAX_ATTACKS), Message("Attacks in a turn"))
    damage_multiplier: int = _effect(Whole(1, 9), Message("Damage is multiplied by"))
    least_damage: int = _effect(_NUMBER, Message("Least damage"))
    taunts: bool = _effect(None, Message("Must be attacked first"), supports=True)
    gives_shield: bool = _effect(None, Message("Shields neighbours"), supports=True)
    gives_strength: bool = _effect(None, Message("Strengthens neighbours"), supports=True)
    income: int = _effect(_NUMBER, Message("Gold earned each turn"), supports=True, knows=False)
    heals: int = _effect(
        _NUMBER, Message("Wounds healed on neighbours"), supports=True, knows=False
    )
    strikes_back: int = _effect(_NUMBER, Message("Wounds struck back"), supports=True, knows=False)
    ignores_shield: bool = _effect(None, Message("Ignores shields"))
    any_terrain: bool = _effect(None, Message("Enters any terrain"), knows=False)


EFFECTS: dict[str, Effect] = {each.name: each.metadata["effect"] for each in fields(Ability)[1:]}


@dataclass(frozen=True)
class Spell(Checked):
    """The wounds that a spell takes off, and what it adds to one attack or one defence."""

    heal: int = checked(_NUMBER, 0)
    strength: int = checked(_NUMBER, 0)
    shield: int = checked(_NUMBER, 0)


SPELL_NUMBERS = tuple(each.name for each in fields(Spell))
NO_WARRIOR: dict[str, Any] = {
    **dict.fromkeys(("strength", "health", "shield"), 0),
    **dict.fromkeys(("ranged", "leader"), False),
    "abilities": (),
}


def _spell(value: object) -> Spell | None:
    if value is None or value is False:
        return None
    if isinstance(value, dict):
        return Spell(**known_keys(value, SPELL_NUMBERS))
    if isinstance(value, Spell):
        return value
    raise TaulinorError(tr("must look like {{ heal = 2 }}, not {value}.", value=quoted(value)))


@dataclass(frozen=True)
class Nation(Checked):
    """A side to play. Its deck is the cards that name it."""

    name: str = checked(_NAME)
    colour: str = checked(_colour, "purple")
    may_not_enter: tuple[str, ...] = checked(Several(_terrain), ())
    abilities: tuple[str, ...] = checked(_IDS, ())

    @property
    def colour_code(self) -> str:
        """The colour as #rrggbb."""
        return COLOURS.get(self.colour, self.colour)


@dataclass(frozen=True)
class Card(Checked):
    """A kind of warrior, or a spell. `stated` and `inferred` list the numbers that go back to the
    author. `text` is only printed."""

    name: str = checked(_NAME)
    nation: str = checked(identifier)
    copies: int = checked(Whole(0, MAX_DECK))
    cost: int = checked(_NUMBER)
    strength: int = checked(_NUMBER)
    health: int = checked(_NUMBER)
    shield: int = checked(_NUMBER, 0)
    ranged: bool = checked(flag, False)
    abilities: tuple[str, ...] = checked(_IDS, ())
    stated: tuple[str, ...] = checked(_NUMBER_NAMES, ())
    inferred: tuple[str, ...] = checked(_NUMBER_NAMES, ())
    leader: bool = checked(flag, False)
    text: str = checked(Text(MAX_CARD_TEXT), "")
    spell: Spell | None = checked(_spell, None)  # noqa: RUF009

    def __post_init__(self) -> None:
        super().__post_init__()
        for key, nothing in NO_WARRIOR.items() if self.spell else ():
            if getattr(self, key) != nothing:
                hint = tr(" To give {key}, write spell = {{ {key} = 1 }}.", key=key) * (
                    key in SPELL_NUMBERS
                )
                raise TaulinorError(
                    tr(
                        "{key}: a spell is no warrior, so it cannot have this.{hint}",
                        key=key,
                        hint=hint,
                    )
                )

    @property
    def numbers(self) -> tuple[str, ...]:
        """Those of the `CARD_NUMBERS` that this card has."""
        return CARD_NUMBERS[:1] if self.spell else CARD_NUMBERS

    def source(self, number: str) -> str:
        """Where one of the card's numbers comes from: "stated", "inferred" or "provisional"."""
        number = Choice(CARD_NUMBERS)(number)
        if number in self.stated:
            return "stated"
        return "inferred" if number in self.inferred else "provisional"


def key_words(key: str) -> str:
    """A key of a rule set as it is said in a sentence: 'start gold'."""
    return Message(key.replace("_", " "), KEY)()
