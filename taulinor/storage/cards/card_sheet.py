"""Cards in a spreadsheet: one row for each."""

import dataclasses
import os
from pathlib import Path

import pandas as pd

from taulinor.errors import TaulinorError, located, quoted, warn
from taulinor.files.arguments import public
from taulinor.files.sheets import read_sheets, workbook_bytes
from taulinor.files.shipped import user_path
from taulinor.files.spreadsheet import csv_text
from taulinor.files.text import MAX_FILE_BYTES, PathLike, opened, write_file
from taulinor.files.values import Choice
from taulinor.language import current_language, tr
from taulinor.rules.edits import with_cards
from taulinor.rules.file import load_rules
from taulinor.rules.model import RuleSet
from taulinor.rules.parts import MAX_CARDS, NO_WARRIOR, Card
from taulinor.storage.cards import card_columns as columns
from taulinor.storage.cards.card_columns import GIFTS, HEADINGS, LANGUAGES, SOURCES
from taulinor.storage.cards.card_rows import (
    card_in_row,
    card_rows,
    header_merit,
    namesake,
    with_nation_of,
)
from taulinor.words import listed


@dataclasses.dataclass(frozen=True)
class CardSheet:
    """A spreadsheet's `cards`, as read for the rules `before`. `grown` is those rules with any
    new nations."""

    before: RuleSet
    grown: RuleSet
    cards: dict[str, Card]

    @property
    def missing(self) -> dict[str, Card]:
        """The cards that the sheet does not list, of the nations that it does."""
        nations = {card.nation for card in self.cards.values()}
        return {
            key: card
            for key, card in self.before.cards.items()
            if card.nation in nations and key not in self.cards
        }

    def applied(self, *, remove_missing: bool = False) -> RuleSet:
        """The rules with the sheet's changes. A sheet of all the cards sets their order too."""
        gone = self.missing if remove_missing else {}
        kept = {key: card for key, card in self.before.cards.items() if key not in gone}
        is_whole = kept.keys() <= self.cards.keys()
        return with_cards(self.grown, self.cards if is_whole else kept | self.cards)


@public
def read_cards(
    path: PathLike, rules: RuleSet | PathLike = "standard", *, remove_missing: bool = False
) -> RuleSet:
    """The rules with the cards of a CSV or XLSX file changed or added, and any new nation too.
    All that the file does not mention stays, unless `remove_missing=True`: then each nation in the
    file keeps only the cards listed there. Whatever is passed over or removed is told by a
    `TaulinorWarning`."""
    base, file = load_rules(rules), user_path(path)
    if not os.path.isfile(file):  # noqa: PTH113 (never raises, whatever the name)
        raise TaulinorError(tr("{file}: there is no such file.", file=file))
    with opened(file) as stream:
        data = stream.read(MAX_FILE_BYTES + 1)
    with located(file):
        return cards_from(data, base, remove_missing=remove_missing)


@public
def write_cards(
    rules: RuleSet | PathLike, path: PathLike, *, lang: str | None = None, overwrite: bool = False
) -> Path:
    """Write the cards to a .csv or .xlsx file. With `lang="cs"`, the headings are Czech and a CSV
    has semicolons. An existing file is replaced only with `overwrite=True`."""
    suffix = user_path(path).suffix.lower()
    if suffix not in (".csv", ".xlsx"):
        raise TaulinorError(tr("{path}: the name must end in .csv or .xlsx.", path=path))
    return write_file(
        path,
        sheet_bytes(load_rules(rules), suffix, lang or current_language()),
        overwrite=overwrite,
    )


def sheet_bytes(rules: RuleSet, suffix: str, lang: str = "en") -> bytes:
    """The content of a ".csv" or ".xlsx" file."""
    with located("lang"):
        language = LANGUAGES.index(Choice(LANGUAGES)(lang))
    header = [headings[language] for headings in HEADINGS.values()]
    rows = [_written(rules, card_id, language) for card_id in rules.cards]
    if suffix == ".xlsx":
        return workbook_bytes(("Cards", "Karty")[language], [header, *rows])
    table = pd.DataFrame(rows, columns=header).set_index("id")
    # Without the byte order mark, Excel garbles accented names.
    return csv_text(table, ",;"[language]).encode("utf-8-sig")


def _written(rules: RuleSet, card_id: str, language: int) -> list[str | int]:
    card = rules.cards[card_id]
    cells = dataclasses.asdict(card) | {
        "id": card_id,
        "nation": rules.nations[card.nation].name,
        "ranged": (columns.YES if card.ranged else columns.NO)[language],
        "abilities": ", ".join(card.abilities),
        "leader": columns.YES[language] if card.leader else "",
        **dict(zip(GIFTS, vars(card.spell).values() if card.spell else [""] * 3, strict=True)),
    }
    if card.spell:
        cells |= dict.fromkeys(NO_WARRIOR, "")
    for source in SOURCES:  # with the value, so that a number typed over it is not the author's
        claims = (f"{HEADINGS[key][language]} {cells[key]}" for key in cells[source])
        cells[source] = ", ".join(claims)
    return [cells[key] for key in HEADINGS]


def cards_from(data: bytes, rules: RuleSet, *, remove_missing: bool = False) -> RuleSet:
    """As `read_cards`, from a file's content."""
    sheet = read_card_sheet(data, rules)
    read = sheet.applied(remove_missing=remove_missing)
    if remove_missing and (gone := [card.name for card in sheet.missing.values()]):
        warn(
            tr(
                "a nation keeps only the cards listed for it, so this removes {gone}.",
                gone=listed(gone),
            )
        )
    return read


def read_card_sheet(data: bytes, rules: RuleSet) -> CardSheet:
    """The cards in a CSV or XLSX file's content, each laid over the rules' card of that name."""
    cards: dict[str, Card] = {}
    places: dict[str, str] = {}
    grown = rules
    sheets = read_sheets(data, header_merit)
    every_row = [each for sheet in sheets for each in card_rows(sheet, rules)]
    unlisted = rules.cards.keys() - {card_id for _, _, card_id in every_row}
    for row, where, card_id in every_row:
        if card_id not in rules.cards:  # the designer's own id must not double a card
            card_id = namesake(row, where, rules, unlisted) or card_id
        if card_id in cards:
            raise TaulinorError(
                tr(
                    "{place}: the card {card_id} is also in {places}. A new card needs a name and "
                    "id of its own.",
                    place=row.place(where.get("id", where.get("name"))),
                    card_id=quoted(card_id),
                    places=places[card_id],
                )
            )
        if len(cards) == MAX_CARDS:
            raise TaulinorError(
                tr(
                    "{place}: too many cards; the limit is {limit}.",
                    place=row.place(),
                    limit=MAX_CARDS,
                )
            )
        grown = with_nation_of(row, where, grown)
        card = card_in_row(row, where, card_id, rules.cards.get(card_id), grown)
        cards[card_id], places[card_id] = card, row.place()
    if not cards:
        raise TaulinorError(
            tr(
                "no cards were found. They need a row of headings above them, such as: name, "
                "nation, copies, cost, strength, health, shield (or název, národ, počet, cena, "
                "síla, životy, štít)."
            )
        )
    return CardSheet(rules, grown, cards)
