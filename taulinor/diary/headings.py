"""The headings of a diary's sheet, in English and Czech."""

import re
from functools import lru_cache
from typing import NamedTuple

from taulinor.diary.cells import spellings
from taulinor.errors import TaulinorError, quoted, warn
from taulinor.files.sheets import Row
from taulinor.language import Message, tr
from taulinor.storage.cards.card_columns import folded

_HEADINGS = {
    "id": "id game-id id-hry",
    "game": "game match game-no game-number no number playtest hra partie číslo číslo-hry",
    "date": "date played played-on date-played game-date play-date date-of-game date-time when "
    "datum datum-hry kdy",
    "people": "people person players player player-name player-names tester testers playtester "
    "playtesters who who-played participants hráči hráč hráčka testeři kdo kdo-hrál",
    "nations": "nations nation nations-played faction factions army armies race races played-as "
    "matchup národy národ frakce armáda rasa",
    "corners": "corners corner starting-corner rohy roh",
    "teams": "teams team team-game týmy tým týmová-hra",
    "starter": "starter started first first-player starting-player start-player who-started "
    "went-first who-went-first starting-nation začíná začínal začínala začínající "
    "začínající-hráč kdo-začínal",
    "winner": "winner winners won win who-won won-by victor winning-player winning-team vítěz "
    "vítězové vyhrál vyhrála výherce výhra kdo-vyhrál",
    "ending": "ending end ended ended-by the-game-ended game-ended how-it-ended how-did-it-end "
    "how-did-the-game-end victory-type win-type win-condition victory-condition konec konec-hry "
    "hra-skončila způsob-výhry zakončení",
    "rounds": "rounds round rounds-played number-of-rounds no-of-rounds how-many-rounds kola kol "
    "počet-kol",
    "minutes": "minutes min mins duration length game-length play-time playing-time time-played "
    "how-long minuty minut délka délka-hry doba doba-hry herní-doba trvání",
    "hours": "hours hrs hodiny hodin",
    "notes": "notes note comments comment remarks remark feedback observations impressions "
    "poznámky poznámka pozn komentář komentáře postřehy dojmy",
    "changed": "changed change changes changed-afterwards what-changed změny změna úpravy",
    "board": "board map board-name plán herní-plán mapa deska",
    "rules": "rules rule-set pravidla",
}
# These count only where no surer heading gives the same: a form's timestamp is not the game's date.
_UNSURE = {
    "date": "timestamp day časová-značka časové-razítko den",
    "people": "name names jméno jména",
    "winner": "result outcome winning-nation výsledek vítězný-národ",
    "minutes": "time čas",
}
_KEYS, _UNSURE_KEYS = (
    {word: key for key, words in table.items() for word in spellings(words)}
    for table in (_HEADINGS, _UNSURE)
)
# The open questions of the kit's feedback sheet.
_QUESTIONS = re.compile(
    "whatwasthebest|whenwereyoubored|whichruleorcard|whatonething"
    "|kterachvile|kdyjstesenudili|kterepravidlo|cojedine"
)
_SEAT = re.compile(r"(?<![^\W_])(?:p?([1-4])(?:st|nd|rd|th)?|([a-d]))\b|(?<=[^\W\d])([1-4])\b")
_OF_A_SEAT = ("people", "nations", "corners", "starter", "winner", "teams")
_LISTS = _OF_A_SEAT[:3]
_NOT_NEEDED = Message("{place}: the column {heading} is not needed, and was passed over.")
_NOT_KNOWN = Message("{place}: the column {heading} is not known, and was passed over.")


class Heading(NamedTuple):
    """What a column holds, and for which `seat` from 1, if it is one player's."""

    key: str
    seat: int = 0
    is_sure: bool = True


@lru_cache(maxsize=1024)
def heading_of(text: str) -> Heading | None:
    """A remark in brackets counts only if it says that a length is in hours."""
    bare, _, remark = text[:100].lower().replace("[", "(").partition("(")
    word = folded(bare)
    if _QUESTIONS.match(word):
        return Heading("notes")
    in_unit = re.fullmatch("(.+?)(?:in|v)?(min|mins|minutes|minut|minutach|hours|hodinach)", word)
    if word not in _KEYS and in_unit and (_KEYS | _UNSURE_KEYS).get(in_unit[1]) == "minutes":
        word, remark = in_unit.groups()
    if key := _KEYS.get(word) or _UNSURE_KEYS.get(word):
        if key == "minutes" and re.fullmatch("(in|v)?(h|hrs?|hours?|hod.*)", folded(remark)):
            return Heading("hours")
        return Heading(key, is_sure=word in _KEYS or (key == "minutes" and "m" in remark))
    if bare.strip() == "#":
        return Heading("game")
    if seat := _SEAT.search(bare):
        rest = folded(re.sub("['’]s", "", _SEAT.sub("", bare, 1)))
        rest = re.sub("^(player|hrac)|(of)?(player|hrace)$", "", rest)
        is_player = rest in ("name", "jmeno") or (not rest and len(word) > 1 and word[0].isalnum())
        if (key := "people" if is_player else _KEYS.get(rest, "")) in _OF_A_SEAT:
            return Heading(key, "1234abcd".index("".join(seat.groups(""))) % 4 + 1)
    return None


def merit(row: Row) -> int:
    """How much a row looks like the headings above games."""
    found = [each for cell in row.cells if len(cell) <= 100 and (each := heading_of(cell))]
    keys = {each.key for each in found}
    return len(found) if "nations" in keys or ("people" in keys and len(found) > 1) else 0


def columns_of(header: Row, rows: list[Row]) -> dict[int, Heading]:
    """The columns that are read. Any other that holds something is told by a warning."""
    found = {n: each for n, text in enumerate(header.cells) if (each := heading_of(text))}
    for column, each in list(found.items()):
        texts = [text for row in rows if (text := row.text(column))]
        rivals = (other for n, other in found.items() if other.is_sure or n < column)
        is_outdone = not each.is_sure and each.key in (other.key for other in rivals)
        is_clock = not each.is_sure and each.key == "minutes" and ":" in "".join(texts)
        is_count = each.key == "people" and texts and set(texts) <= set("234")
        if is_outdone or is_clock or is_count:
            del found[column]
    for column, text in enumerate(header.cells):
        if column not in found and any(row.text(column) for row in rows):
            why = _NOT_NEEDED if heading_of(text) else _NOT_KNOWN
            warn(why(place=header.place(column), heading=quoted(text)))
    for key in _LISTS:  # Player, Nation, Player, Nation
        if 1 < len(repeats := [n for n, each in found.items() if each[:2] == (key, 0)]) <= 4:
            found |= {column: Heading(key, seat) for seat, column in enumerate(repeats, 1)}
    first: dict[Heading, int] = {}
    for column, each in found.items():
        if first.setdefault(each, column) != column and each.key not in ("notes", "game", "id"):
            raise TaulinorError(
                tr("{place}: {key} is already given.", place=header.place(column), key=each.key)
            )
    return found
