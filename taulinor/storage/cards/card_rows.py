"""Finding the rows of a sheet that hold cards, and reading a card from each."""

import dataclasses
import re
from collections.abc import Iterator
from typing import Any

from taulinor.errors import TaulinorError, located, quoted
from taulinor.files.values import identifier
from taulinor.rules.edits import free_id
from taulinor.rules.model import RuleSet
from taulinor.rules.parts import CARD_NUMBERS, Card
from taulinor.storage.cards import card_columns as columns
from taulinor.storage.cards.card_columns import NUMBERS, SOURCES, folded, straight
from taulinor.storage.cards.sheets import Row
from taulinor.words import listed

_CHECKS = {field.name: field.metadata["check"] for field in dataclasses.fields(Card)}
_NEEDED = ("nation", "copies", "cost", "strength", "health")
_TOTALS = ("total", "totals", "sum", "average", "celkem", "soucet", "prumer")


def header_merit(row: Row) -> int:
    """The known headings in a row, if it could be a header at all."""
    keys = {columns.column_key(cell) for cell in row.cells} - {None}
    return len(keys) if keys & {"id", "name"} and keys & set(NUMBERS) else 0


def card_rows(sheet: list[Row]) -> Iterator[tuple[Row, dict[str, int]]]:
    """Each row under a header, with the header's columns."""
    header: Row | None = None
    where: dict[str, int] = {}
    for row in sheet:
        if header_merit(row):
            header, where = row, _columns_of(row)
        elif header and not _is_total(row, where):
            _check_spare_cells(row, header, where)
            yield row, where


def _columns_of(header: Row) -> dict[str, int]:
    where: dict[str, int] = {}
    for column, cell in enumerate(header.cells):
        if key := columns.column_key(cell):
            if key in where:
                twin = header.place(where[key])
                raise TaulinorError(f"{header.place(column)}: {key} is already given in {twin}.")
            where[key] = column
    return where


def _is_total(row: Row, where: dict[str, int]) -> bool:
    words = [row.text(where[key]) for key in ("id", "name", "nation") if key in where]
    words = [word for word in words if word] or [next(filter(None, row.cells))]
    return len(words) == 1 and folded(words[0]) in _TOTALS


def _check_spare_cells(row: Row, header: Row, where: dict[str, int]) -> None:
    """Notes in other columns are passed over, unless that could lose a card's value."""
    for column, cell in enumerate(row.cells):
        if cell and column >= len(header.cells) and row.cells[0]:
            raise TaulinorError(
                f"{row.place(column)}: the row is longer than its header. Put quotation marks "
                "around any cell that holds a comma."
            )
        heading = header.text(column)
        if cell and column not in where.values():
            meanings = [key for key in columns.possible_keys(heading, cell) if key not in where]
            if meanings:
                raise TaulinorError(
                    f"{header.place(column)}: the heading {quoted(heading)} is not known. If it "
                    f"means {listed(meanings, last='or')}, call it that, or else remove the column."
                )


def id_in_row(row: Row, where: dict[str, int], rules: RuleSet) -> str:
    """The card that a row means: one of the rule set's, or else a new id."""
    typed, name, nation = (row.text(where.get(key, 999)) for key in ("id", "name", "nation"))
    lone = sum(map(bool, row.cells)) == 1
    if typed and not lone and not typed.isdigit():  # else it only numbers the rows
        with located(row.place(where["id"])):
            return identifier(typed)
    if typed in rules.cards:
        return typed
    if not name and not lone:
        raise TaulinorError(f"{row.place(where.get('name', where.get('id')))}: a name is missing.")
    namesakes = [
        card_id
        for card_id, card in rules.cards.items()
        if folded(name) and folded(name) in (folded(card.name), folded(card_id))
    ]
    namesakes.sort(
        key=lambda key: folded(rules.nation(rules.cards[key].nation).name) != folded(nation)
    )
    return namesakes[0] if namesakes else free_id(name, rules.cards)


def card_in_row(row: Row, where: dict[str, int], card_id: str, rules: RuleSet) -> Card:
    """The row's values, laid over those that the card has already."""
    old = rules.cards.get(card_id)
    values: dict[str, Any] = dataclasses.asdict(old) if old else {"name": card_id}
    for key, column in where.items():
        with located(f"{row.place(column)} ({key})"):
            if (value := _value(key, row.text(column), old, rules)) is not None:
                values[key] = _CHECKS[key](value)
    if missing := [key for key in _NEEDED if key not in values]:
        raise TaulinorError(
            f"{row.place(where.get(missing[0], where.get('name')))}: {quoted(values['name'])} is "
            f"a new card, so it needs its {listed(missing)} too."
        )
    card = Card(**values)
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


def _value(key: str, text: str, old: Card | None, rules: RuleSet) -> object:
    """A cell's value, or None where it has nothing to say."""
    if key in NUMBERS:
        if key == "shield" and text in ("", "-", "–", "—"):
            return 0
        if not text:
            raise TaulinorError("this is empty, and needs a whole number.")
        if (
            key == "health"
            and columns.plain_number(text) == "0"
            and rules.settings.death == "reach"
        ):
            raise TaulinorError('with death = "reach", health 0 is dead on arrival.')
        return columns.plain_number(text)
    if key == "ranged":
        return columns.yes_or_no(text)
    if key == "abilities":
        return columns.abilities_named(text, rules, old.abilities if old else ())
    if key == "nation" and text:
        return columns.nation_named(text, rules)
    if key == "name" and text and not (old and straight(text) == straight(old.name)):
        return text
    return None
