"""Finding the rows of a sheet that hold cards, and reading a card from each."""

import dataclasses
import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from itertools import pairwise
from typing import Any

from taulinor.errors import TaulinorError, did_you_mean, located, quoted, warn
from taulinor.files.sheets import NoValue, Row
from taulinor.files.values import Whole, identifier
from taulinor.language import tr
from taulinor.rules.edits import free_id, with_nation
from taulinor.rules.model import DEAD_ON_ARRIVAL, RuleSet
from taulinor.rules.parts import CARD_NUMBERS, MAX_NUMBER, NO_WARRIOR, SPELL_NUMBERS, Card, Spell
from taulinor.storage.cards import card_columns as columns
from taulinor.storage.cards.card_columns import GIFTS, NUMBERS, SOURCES, folded, straight
from taulinor.words import listed

_CHECKS = {field.name: field.metadata["check"] for field in dataclasses.fields(Card)}
_NEEDED = ("nation", "copies", "cost", "strength", "health")
_OPTIONAL = (*SOURCES, *GIFTS, "leader", "text")
_BLANK = ("", "-", "–", "—")
_TOTALS = ("total", "totals", "sum", "average", "celkem", "soucet", "prumer")


def header_merit(row: Row) -> int:
    """The known headings in a row, if it could be a header at all."""
    keys = {columns.column_key(cell) for cell in row.cells} - {None}
    # A card may be called "Warrior" and have the text "Heal", but its row has numbers too.
    is_plain = keys & set(NUMBERS) or (len(keys) > 1 and not any(map(str.isdigit, row.cells)))
    return len(keys) if keys & {"id", "name"} and is_plain else 0


def card_rows(sheet: list[Row], rules: RuleSet) -> Iterator[tuple[Row, dict[str, int], str]]:
    """Each row that holds a card, with its header's columns and the card's id. Warns of the rows
    and columns that are passed over, but for a title or a total."""
    starts = [number for number, row in enumerate(sheet) if header_merit(row)]
    spare = [row for row in sheet[: min(starts, default=None)] if not (starts and row.is_lone)]
    for start, end in pairwise([*starts, len(sheet)]):
        header, cards = sheet[start], []
        where = _columns_of(header)
        for row in (row for row in sheet[start + 1 : end] if not _is_total(row, where)):
            _check_length(row, header)
            card_id = _id_in_row(row, where, rules)
            if card_id in rules.cards or _is_new_card(row, where, rules):
                cards.append((row, where, card_id))
            else:
                spare.append(row)
        _tell_of_spare_columns(header, [row for row, _, _ in cards], where)
        yield from cards
    if spare:
        names = listed(quoted(next(filter(None, row.cells))) for row in spare)
        place = listed(
            [spare[0].place(), *[tr("{count:,} more", count=len(spare) - 1)] * bool(spare[1:])]
        )
        warn(
            tr(
                "{place}: passed over, as no card of the rule set and no new one: {names}.",
                place=place,
                names=names,
            )
        )


def _columns_of(header: Row) -> dict[str, int]:
    """Of two headings that could mean the same, the surer one counts."""
    known = [(c, key) for c, cell in enumerate(header.cells) if (key := columns.column_key(cell))]
    doubts = {column: columns.doubt(header.text(column)) for column, _ in known}
    where: dict[str, int] = {}
    for column, key in sorted(known, key=lambda each: doubts[each[0]]):
        twin = where.setdefault(key, column)
        if twin != column and doubts[twin] == doubts[column]:
            raise TaulinorError(
                tr(
                    "{place}: {key} is already given in {other_place}.",
                    place=header.place(column),
                    key=key,
                    other_place=header.place(twin),
                )
            )
    return dict(sorted(where.items(), key=lambda each: each[1]))


def _is_total(row: Row, where: dict[str, int]) -> bool:
    words = [row.text(where[key]) for key in ("id", "name", "nation") if key in where]
    words = [word for word in words if word] or [next(filter(None, row.cells))]
    return len(words) == 1 and folded(words[0]) in _TOTALS


def _check_length(row: Row, header: Row) -> None:
    for column in range(len(header.cells), len(row.cells)):
        if row.cells[column] and row.cells[0]:
            raise TaulinorError(
                tr(
                    "{place}: the row is longer than its header. Put quotation marks around any "
                    "cell that holds a comma.",
                    place=row.place(column),
                )
            )


def _is_new_card(row: Row, where: dict[str, int], rules: RuleSet) -> bool:
    """Card backs, tokens and footnotes neither fight nor bear nearly a card's name."""
    strength, health, name = (row.text(where.get(k, 999)) for k in ("strength", "health", "name"))
    names = [folded(card.name) for card in rules.cards.values()]
    gifts = "".join(row.text(where.get(key, 999)) for key in GIFTS)
    fights = not row.is_lone and any(map(str.isdigit, strength + health + gifts))
    return fights or bool(get_close_matches(folded(name), names, 1, 0.85))


def _tell_of_spare_columns(header: Row, cards: list[Row], where: dict[str, int]) -> None:
    filled = {column for row in cards for column, cell in enumerate(row.cells) if cell}
    for column in sorted(filled - set(where.values())):
        heading = header.text(column)
        with located(header.place(column)):
            if key := columns.column_key(heading):
                other = quoted(header.text(where[key]))
                warn(
                    tr(
                        "the column {heading} was passed over; {key} is read from {other}.",
                        heading=quoted(heading),
                        key=key,
                        other=other,
                    )
                )
            elif (key := columns.misspelt_key(heading)) and key not in where:
                raise TaulinorError(
                    tr(
                        "the heading {heading} is not known. If it means {key}, call it that, or "
                        "else remove the column.",
                        heading=quoted(heading),
                        key=key,
                    )
                )
            else:
                unused = [key for key in (*NUMBERS, "ranged", "abilities") if key not in where]
                hint = (
                    tr(" If it holds {unused}, call it that.", unused=listed(unused, last="or"))
                    if unused
                    else ""
                )
                warn(
                    tr(
                        "the column {heading} is not known, and was passed over.{hint}",
                        heading=quoted(heading),
                        hint=hint,
                    )
                )


def _id_in_row(row: Row, where: dict[str, int], rules: RuleSet) -> str:
    """The card that a row means: one of the rule set's, or else a new id."""
    typed, name, nation = (row.text(where.get(key, 999)) for key in ("id", "name", "nation"))
    if typed and not row.is_lone and not typed.isdigit():  # else it only numbers the rows
        with located(row.place(where["id"])):
            return identifier(typed)
    if typed in rules.cards:
        return typed
    if not name and not row.is_lone:
        raise TaulinorError(
            tr("{place}: a name is missing.", place=row.place(where.get("name", where.get("id"))))
        )
    namesakes = [
        card_id
        for card_id, card in rules.cards.items()
        if folded(name) and folded(name) in (folded(card.name), folded(card_id))
    ]
    namesakes.sort(
        key=lambda key: folded(rules.nation(rules.cards[key].nation).name) != folded(nation)
    )
    return namesakes[0] if namesakes else free_id(name, rules.cards)


def namesake(row: Row, where: dict[str, int], rules: RuleSet, among: Collection[str]) -> str | None:
    """The id of a card `among` those of the rules that has the row's name and nation."""
    name, nation = (folded(row.text(where.get(key, 999))) for key in ("name", "nation"))
    for card_id, card in rules.cards.items():
        nations = "", folded(card.nation), folded(rules.nations[card.nation].name)
        if card_id in among and name and name == folded(card.name) and nation in nations:
            return card_id
    return None


def card_in_row(
    row: Row, where: dict[str, int], card_id: str, old: Card | None, rules: RuleSet
) -> Card:
    """The row's values, laid over those that the card has already."""
    values: dict[str, Any] = dataclasses.asdict(old) if old else {"name": card_id}
    if lacking := [k for k in where if where[k] >= len(row.cells) and k not in _OPTIONAL]:
        kept = listed(lacking, last="nor")
        warn(
            tr(
                "{place}: the row ends early, so it does not change {kept}.",
                place=row.place(),
                kept=kept,
            )
        )
    where = {key: column for key, column in where.items() if column < len(row.cells)}
    if spell := _spell_in_row(row, where, old):
        values |= NO_WARRIOR
    values["spell"] = spell
    for key, column in where.items():
        if key in GIFTS or (spell and key in NO_WARRIOR and row.text(column) in _BLANK):
            continue
        with located(f"{row.place(column)} ({key})"):
            if (value := _value(key, row.text(column), old, rules)) is not None:
                values[key] = _CHECKS[key](value)
    names = [card.name for card in rules.cards.values()]
    if missing := [key for key in _NEEDED if key not in values]:
        raise TaulinorError(
            tr(
                "{place}: {name} is a new card, so it needs its {missing} too.",
                place=row.place(where.get(missing[0], where.get("name"))),
                name=quoted(values["name"]),
                missing=listed(missing),
            )
            + (did_you_mean(values["name"], names) if len(missing) > 2 else "")
        )
    with located(row.place()):
        card = Card(**values)
        if "text" in where and "abilities" not in where:
            _tell_of_ability_in_text(card, rules)
    sources: dict[str, Any] = {}
    for source in SOURCES:
        claims = {key: str(getattr(old, key)) for key in getattr(old, source, ())}
        if source in where:
            found = re.findall(r"([^\W\d]{1,20}) ?(\d+)", row.text(where[source]))
            claims = {columns.column_key(word): value for word, value in found}
        sources[source] = [
            k for k in claims if k in CARD_NUMBERS and claims[k] == str(getattr(card, k))
        ]
    return dataclasses.replace(card, **sources)


def _tell_of_ability_in_text(card: Card, rules: RuleSet) -> None:
    """A column called "effect" may be meant as abilities."""
    meant = {key for key, each in rules.abilities.items() if folded(each.name) == folded(card.text)}
    if card.text and meant and not meant & {*card.abilities, *rules.nations[card.nation].abilities}:
        warn(
            tr(
                "{card} was read as text, which is only printed. To give the card that ability, "
                'call the column "abilities".',
                card=quoted(card.text),
            )
        )


def _spell_in_row(row: Row, where: dict[str, int], old: Card | None) -> Spell | None:
    """A card is a spell if it has a number in one of the spell's columns."""
    gifts = dict(vars(old.spell)) if old and old.spell else {}
    for key, number in zip(GIFTS, SPELL_NUMBERS, strict=True):
        if key in where:
            with located(f"{row.place(where[key])} ({columns.HEADINGS[key][0]})"):
                gifts.pop(number, None)
                if (text := row.text(where[key])) not in _BLANK:
                    gifts[number] = Whole(0, MAX_NUMBER)(columns.plain_number(text))
    is_spell = any(gifts.values()) or (gifts and old and old.spell)
    return Spell(**gifts) if is_spell else None


def _value(key: str, text: str, old: Card | None, rules: RuleSet) -> object:
    """A cell's value, or None where it has nothing to say."""
    if isinstance(text, NoValue):
        raise TaulinorError(
            tr("must be a value, but the spreadsheet has none for {text}.", text=quoted(text))
        )
    if key == "name" and re.fullmatch(r"#N/A|#[^\sa-z]+[!?]", text):
        warn(
            tr(
                "{text} looks like a spreadsheet's error, but was read as the name.",
                text=quoted(text),
            )
        )
    if key in NUMBERS:
        if key == "shield" and text in _BLANK:
            return 0
        if not text:
            raise TaulinorError(tr("this is empty, and needs a whole number."))
        if (
            key == "health"
            and columns.plain_number(text) == "0"
            and rules.settings.death == "reach"
            and not (old and old.spell)
        ):
            raise TaulinorError(DEAD_ON_ARRIVAL)
        return columns.plain_number(text)
    if key == "text":
        return text
    if key in ("ranged", "leader"):
        return columns.yes_or_no(text)
    if key == "abilities":
        return columns.abilities_named(text, rules, old.abilities if old else ())
    if key == "nation" and text:
        return columns.nation_named(text, rules)
    if key == "name" and text and not (old and straight(text) == straight(old.name)):
        return text
    return None


def with_nation_of(row: Row, where: dict[str, int], rules: RuleSet) -> RuleSet:
    """The rules, with the row's nation if that is new. Its cards are for the sheet to replace."""
    name = row.text(where.get("nation", 999))
    if not name or isinstance(name, NoValue):
        return rules
    with located(f"{row.place(where['nation'])} (nation)"):
        if columns.nation_named(name, rules):
            return rules
        grown = with_nation(rules, name)
        warn(
            tr(
                "{name} is a new nation. It may enter any terrain and has no ability of its own, "
                "until you say otherwise under Nations.",
                name=quoted(name),
            )
        )
    return grown
