"""A rule set as an immutable value, and how one is laid over another."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar

from taulinor.errors import TaulinorError, did_you_mean, located, quoted
from taulinor.files import toml
from taulinor.files.arguments import public
from taulinor.files.text import PathLike
from taulinor.files.values import Checked, Text, as_id, checked, flag, identifier
from taulinor.language import Message, tr
from taulinor.rules.parts import (
    CARD_NUMBERS,
    EFFECTS,
    MAX_ABILITIES,
    MAX_CARDS,
    MAX_DECK,
    MAX_NATIONS,
    NO_WARRIOR,
    Ability,
    Card,
    Nation,
    Settings,
)
from taulinor.words import listed

_TOO_MANY = {
    "nations": Message("there are {count:,} nations; the limit is {limit}."),
    "cards": Message("there are {count:,} cards; the limit is {limit}."),
    "abilities": Message("there are {count:,} abilities; the limit is {limit}."),
}
_IS_NEW = {
    "Nation": Message("this nation is new, so it needs {keys} too."),
    "Card": Message("this card is new, so it needs {keys} too."),
    "Ability": Message("this ability is new, so it needs {keys} too."),
}
DEAD_ON_ARRIVAL = Message(
    '0 is dead on arrival, if as many wounds as health kill (death = "reach").'
)
LOST_CARDS = "the author's cards are lost."  # how the note of each shipped rule set ends

Part = TypeVar("Part", Ability, Nation, Card)
_SECTIONS = {"abilities": MAX_ABILITIES, "nations": MAX_NATIONS, "cards": MAX_CARDS}


class Heading(NamedTuple):
    """The place of an error: a table of the file, such as [cards.smau-dnag]."""

    section: str
    part: str = ""

    def __str__(self) -> str:
        return f"[{self.section}.{self.part}]" if self.part else f"[{self.section}]"


class Typed(NamedTuple):
    """The text that a rule set was read from, and the file that it names as its base."""

    text: str
    base: Path | None


@public
@dataclass(frozen=True, repr=False)
class RuleSet(Checked):
    """Settings, abilities, nations and cards, the last three by id. It never changes. `own` says
    that the numbers are the `designer`'s, and no stand-ins for the author's lost ones."""

    settings: Settings
    abilities: Mapping[str, Ability]
    nations: Mapping[str, Nation]
    cards: Mapping[str, Card]
    name: str = checked(Text(200), "Untitled")
    note: str = checked(Text(2000, one_line=False), "")
    _typed: Typed | None = None
    own: bool = checked(flag, False)
    designer: str = checked(Text(100), "")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.own and self.note.endswith(LOST_CARDS):
            object.__setattr__(self, "note", "")
        for section, limit in _SECTIONS.items():
            parts = MappingProxyType(dict(getattr(self, section)))
            object.__setattr__(self, section, parts)
            if len(parts) > limit:
                raise TaulinorError(_TOO_MANY[section](count=len(parts), limit=limit))
        for card_id, card in self.cards.items():
            with located(Heading("cards", card_id)):
                self._check_card(card)
        for nation_id, nation in self.nations.items():
            with located(Heading("nations", nation_id)):
                self._check_nation(nation_id, nation)

    def _check_card(self, card: Card) -> None:
        _check_known("nation", [card.nation], self.nations)
        _check_known("abilities", card.abilities, self.abilities)
        if card.health == 0 and not card.spell and self.settings.death == "reach":
            raise TaulinorError(f"health: {DEAD_ON_ARRIVAL}")

    def _check_nation(self, nation_id: str, nation: Nation) -> None:
        _check_known("abilities", nation.abilities, self.abilities)
        if not nation.name or self.nation_id(nation.name) != nation_id:
            raise TaulinorError(
                tr("name: each nation needs its own, not {nation}.", nation=quoted(nation.name))
            )
        size = len(deck := self.deck(nation_id))
        if size == 0:
            raise TaulinorError(tr("its deck is empty. A nation needs at least one card."))
        if all(self.cards[card_id].spell for card_id in deck):
            raise TaulinorError(
                tr("its deck has only spells. A nation needs at least one warrior.")
            )
        if size > MAX_DECK:
            raise TaulinorError(
                tr(
                    "its deck has {size} cards (copies); the limit is {limit}.",
                    size=size,
                    limit=MAX_DECK,
                )
            )

    @property
    def nation_names(self) -> tuple[str, ...]:
        """The nations as players call them."""
        return tuple(nation.name for nation in self.nations.values())

    def nation_id(self, name: str) -> str:
        """The id of a nation given by its name or id, in any letter case."""
        wanted = as_id(str(name))
        for nation_id, nation in self.nations.items():
            if wanted in (nation_id, as_id(nation.name)):
                return nation_id
        raise TaulinorError(
            tr(
                "There is no nation {name}.{hint}",
                name=quoted(name),
                hint=did_you_mean(name, self.nation_names),
            )
        )

    def nation(self, name: str) -> Nation:
        """A nation by its name or id."""
        return self.nations[self.nation_id(name)]

    def card_id(self, name: str) -> str:
        """The id of a card, however it was typed."""
        if (card_id := as_id(str(name))) in self.cards:
            return card_id
        raise TaulinorError(
            tr(
                "There is no card {name}.{hint}",
                name=quoted(name),
                hint=did_you_mean(name, self.cards),
            )
        )

    def deck(self, nation: str) -> tuple[str, ...]:
        """A nation's whole deck as card ids, unshuffled."""
        owner = self.nation_id(nation)
        own = ((card_id, card) for card_id, card in self.cards.items() if card.nation == owner)
        return tuple(card_id for card_id, card in own for _ in range(card.copies))

    def is_starred(self, card_id: str, number: str) -> bool:
        """Whether a card's number only stands in for one of the author's that is lost."""
        return not self.own and self.cards[self.card_id(card_id)].source(number) != "stated"

    def abilities_of(self, card_id: str) -> tuple[Ability, ...]:
        """A warrior's own abilities and its nation's. A spell has none."""
        card = self.cards[self.card_id(card_id)]
        ids = dict.fromkeys(self.nations[card.nation].abilities + card.abilities)
        return () if card.spell else tuple(self.abilities[ability_id] for ability_id in ids)

    def barred_to_card(self, card_id: str) -> tuple[str, ...]:
        """The terrain that a warrior may not enter."""
        crosses = any(ability.any_terrain for ability in self.abilities_of(card_id))
        return () if crosses else self.nations[self.cards[card_id].nation].may_not_enter

    def barred_to(self, nation: str) -> tuple[str, ...]:
        """The terrain that a nation may not enter, unless all of its warriors may."""
        owner = self.nation_id(nation)
        own = (key for key, card in self.cards.items() if card.nation == owner and not card.spell)
        return next(filter(None, map(self.barred_to_card, own)), ())

    def effect(self, card_id: str) -> Ability:
        """All of a card's abilities as one. Where two give the same thing, the greater counts."""
        abilities = (Ability(""), *self.abilities_of(card_id))
        return Ability(
            "", **{key: max(getattr(ability, key) for ability in abilities) for key in EFFECTS}
        )

    def changed(self, **differences: Any) -> RuleSet:
        """A new rule set, given as a file with `base` would give it:
        `rules.changed(settings={"death": "reach"}, cards={"smau-dnag": {"cost": 3}})`."""
        return build_rules(differences, self, self._typed)

    def renamed(self, name: str) -> RuleSet:
        """The same rules under another name."""
        return dataclasses.replace(self, name=name)

    def to_dict(self) -> dict[str, Any]:
        """Every value, as the file holds it."""
        return {"format": FORMAT, **every_value(self)}

    def to_toml(self, path: PathLike | None = None) -> str:
        """The text of this rule set's file: every value, or the text that it was typed as, brought
        up to date. A `base` that is another file is kept only if the text's `path` is given."""
        from taulinor.rules.writing import write_rules  # which reads rule sets in turn

        return write_rules(self, path)

    def save(self, path: PathLike, *, overwrite: bool = False) -> Path:
        """Write the rule set file. An existing file is replaced only with `overwrite=True`."""
        from taulinor.rules.writing import save_rules

        return save_rules(self, path, overwrite)

    def __hash__(self) -> int:
        return hash((self.settings, *self.cards, *self.cards.values(), *self.nations.values()))

    def __eq__(self, other: object) -> bool:
        # The order of cards and nations decides shuffles and schedules, so it counts.
        return isinstance(other, RuleSet) and self._in_order() == other._in_order()

    def _in_order(self) -> tuple[object, ...]:
        sections = (list(getattr(self, section).items()) for section in _SECTIONS)
        return (self.name, self.note, self.own, self.designer, self.settings, *sections)

    def __reduce__(self) -> tuple[Any, ...]:
        sections = (dict(getattr(self, section)) for section in _SECTIONS)
        rest = self.name, self.note, self._typed, self.own, self.designer
        return RuleSet, (self.settings, *sections, *rest)

    def __repr__(self) -> str:
        return f"<RuleSet {self.name!r}: {len(self.nations)} nations, {len(self.cards)} cards>"


FORMAT = 2
ABOUT = ("name", "note", "own", "designer")  # these have no bearing on play
KEYS = (*ABOUT, "settings", *_SECTIONS)


def every_value(rules: RuleSet) -> dict[str, Any]:
    """A rule set as plain data, with the keys that its file leaves out."""
    data = {key: getattr(rules, key) for key in ABOUT}
    data["settings"] = dataclasses.asdict(rules.settings)
    for section in _SECTIONS:
        parts = getattr(rules, section)
        data[section] = {key: dataclasses.asdict(part) for key, part in parts.items()}
    for card in data["cards"].values():
        card["spell"] = card["spell"] or False  # TOML has no None
    return data


def build_rules(
    differences: Mapping[str, Any], base: RuleSet | None, typed: Typed | None = None
) -> RuleSet:
    """The rule set that a file's tables describe, on top of a base or of nothing."""
    given = toml.known_keys(dict(differences), KEYS)
    with located(Heading("settings")):
        settings = dataclasses.replace(
            base.settings if base else Settings(),
            **toml.known_keys(given.get("settings", {}), _keys_of(Settings)),
        )
    nations = _merged("nations", Nation, given, base.nations if base else {})
    nation_ids = {
        as_id(nation.name): nation_id
        for nation_id, nation in nations.items()
        if as_id(nation.name) not in nations  # a name never takes another nation's cards
    }
    cards = {
        card_id: dataclasses.replace(card, nation=nation_ids.get(card.nation, card.nation))
        for card_id, card in _merged("cards", Card, given, base.cards if base else {}).items()
    }
    own = {key: getattr(base, key) for key in ABOUT} if base else {}
    own |= {key: given[key] for key in ABOUT if key in given}
    return RuleSet(
        **own,
        settings=settings,
        abilities=_merged("abilities", Ability, given, base.abilities if base else {}),
        nations=nations,
        cards=cards,
        _typed=typed,
    )


def _merged(
    section: str, kind: type[Part], given: Mapping[str, Any], known: Mapping[str, Part]
) -> dict[str, Part]:
    with located(Heading(section)):
        tables = toml.entries(given.get(section, {}), identifier)
        if len(tables) > _SECTIONS[section]:
            raise TaulinorError(
                tr(
                    "there are {tables:,}; the limit is {limit}.",
                    tables=len(tables),
                    limit=_SECTIONS[section],
                )
            )
    parts = dict(known)
    for part_id, table in tables.items():
        with located(Heading(section, part_id)):
            values = toml.known_keys(table, _keys_of(kind))
            if part_id in known:
                parts[part_id] = _changed_part(known[part_id], values)
            else:
                parts[part_id] = _new_part(kind, part_id, values, known)
    return parts


def _changed_part(part: Part, values: dict[str, Any]) -> Part:
    if isinstance(part, Card) and isinstance(values.get("spell"), dict):
        kept_spell = dataclasses.asdict(part.spell) if part.spell else {}
        spell = kept_spell | toml.entries(values["spell"], toml.as_key)
        values = NO_WARRIOR | values | {"spell": spell}
    changed = dataclasses.replace(part, **values)
    if isinstance(changed, Card):
        # A number that has been changed is no longer the author's.
        kept = [key for key in CARD_NUMBERS if getattr(changed, key) == getattr(part, key)]
        sources: dict[str, Any] = {
            source: [key for key in getattr(changed, source) if key in kept]
            for source in ("stated", "inferred")
            if source not in values
        }
        return dataclasses.replace(changed, **sources)
    return changed


def _new_part(
    kind: type[Part], part_id: str, values: dict[str, Any], known: Mapping[str, Part]
) -> Part:
    values = {"name": part_id.replace("-", " ").title(), **values}
    if values.get("spell", False) not in (False, None):
        values = NO_WARRIOR | values
    required = (f.name for f in dataclasses.fields(kind) if f.default is dataclasses.MISSING)
    if missing := [key for key in required if key not in values]:
        raise TaulinorError(
            _IS_NEW[kind.__name__](keys=listed(missing)) + did_you_mean(part_id, known)
        )
    return kind(**values)


def _keys_of(kind: type[Checked]) -> list[str]:
    return [field.name for field in dataclasses.fields(kind)]


def _check_known(key: str, ids: tuple[str, ...] | list[str], known: Mapping[str, object]) -> None:
    for part_id in ids:
        if part_id not in known:
            hint = did_you_mean(part_id, known)
            raise TaulinorError(
                tr(
                    "{key}: {part_id} is not known.{hint}",
                    key=key,
                    part_id=quoted(part_id),
                    hint=hint,
                )
            )
