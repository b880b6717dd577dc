"""What people write in the cells of a diary's sheet, in English and Czech."""

import csv
import re
from collections.abc import Sequence

from taulinor.errors import TaulinorError, quoted
from taulinor.language import tr
from taulinor.storage.cards.card_columns import NO, YES, folded, plain_number


def spellings(words: str) -> set[str]:
    """Words and hyphenated phrases, each as `folded` gives it."""
    return set(map(folded, words.split()))


_EMPTY = spellings(
    "n/a nan null none unknown not-known not-recorded tbd nevím neznámo neznámý žádný žádné"
)
_NOBODY = spellings(
    "tie tied draw drawn a-tie a-draw nobody no-one no-winner remíza nerozhodně nikdo plichta"
)
_WON = spellings("w win won winner victory výhra vyhrál vyhrála vítěz started first 1st začínal")
_LOST = spellings("l loss lost lose loser defeat prohra prohrál prohrála second 2nd 2 3 4")
_ENDINGS = {
    "power": spellings("power powers moc moci mocí"),
    "gold": spellings("gold money zlato zlatem zlata zlaté zlatými"),
    "last-standing": spellings(
        "last-standing last standing left elimination eliminated knockout zbyla zbyl poslední "
        "vyřazení vyřazením"
    ),
    "unfinished": spellings(
        "unfinished not-finished did-not-finish dnf abandoned aborted incomplete stopped limit "
        "timeout out-of-time nedohrána nedohráno nedohraná nedokončeno nedokončena přerušeno"
    ),
}
_CORNERS = {
    "NW": spellings("north-west top-left upper-left sz severozápad vlevo-nahoře"),
    "NE": spellings("north-east top-right upper-right sv severovýchod vpravo-nahoře"),
    "SE": spellings("south-east bottom-right lower-right jv jihovýchod vpravo-dole"),
    "SW": spellings("south-west bottom-left lower-left jz jihozápad vlevo-dole"),
}
_VERSUS = re.compile(r"\s(?:(?i:vs\.?|versus|against|proti)|v\.?|x|×)\s")
_AND = re.compile(r"\s*[&+/|]\s*|\s(?:and|a|[-–—])\s")
_ROUGHLY = re.compile(r"^(~|≈|about|around|approx\.?|cca\.?|ca\.?|asi)\s*")
_NUMBER = r"\d{1,4}(?:[.,]\d{1,2}|[.,]\d{4,15})?"
_DURATION = re.compile(
    rf"(?:({_NUMBER}) ?(?:h|hrs?|hours?|hod|hodin[ay]?)\.?,? ?(?:and |a )?)?"
    rf"(?:({_NUMBER}) ?(?:m|mins?|minutes?|minut[ay]?|['’])?\.?)?"
)


def is_empty(text: str) -> bool:
    """Whether a cell is blank, or holds a mark such as "n/a", "?" or "-"."""
    is_name = text in ("Na", "Nan") or text.startswith('"')
    return not text.strip("-–—−?._/ ") or (folded(text) in _EMPTY and not is_name)


def is_nobody(text: str) -> bool:
    """Whether a winner's cell says that there was none."""
    return folded(text) in _NOBODY or folded(text) in _ENDINGS["unfinished"]


def tick(text: str) -> bool | None:
    """Whether a cell says yes or no, or that its player won or lost; None if it says neither."""
    word = plain_number(text).lower()
    if word in (*YES, "☑", "☒", "✅") or folded(word) in _WON:
        return True
    return False if word in (*NO, "☐") or folded(word) in _LOST else None


def sides_in(text: str) -> list[list[str]]:
    """The names on each side of any "vs"."""
    if re.fullmatch(r'"[^"]*(""[^"]*)*"(, "[^"]*(""[^"]*)*")*', text):
        return [next(csv.reader([text], skipinitialspace=True))]
    return [_names_in(side) for side in _VERSUS.split(text)]


def _names_in(text: str) -> list[str]:
    # Beside semicolons or line breaks, a comma is part of a name: "Horak, Ivo; Mala, Eva".
    pieces = re.split("[;,]?\n|;" if re.search("[;\n]", text) else ",", text)
    return [name.strip() for piece in pieces for name in _AND.split(piece)]


def names_in(text: str) -> list[str]:
    """The names in a list, however it is divided."""
    return [name for side in sides_in(text) for name in side]


def list_text(names: Sequence[str]) -> str:
    """The plainest cell from which `names_in` gets these names back."""
    for text in (", ".join(names), "; ".join(names)):
        if not names or (
            names_in(text) == list(names) and not any(map(is_empty, filter(None, names)))
        ):
            return text
    return ", ".join('"' + name.replace('"', '""') + '"' for name in names)


def ending_in(text: str) -> str:
    """The ending that words such as "on gold" or "poli moci" name."""
    words = {folded(text), *map(folded, re.findall(r"\w+", text))}
    if folded(text) in _NOBODY:
        return ""
    found = [ending for ending, known in _ENDINGS.items() if words & known]
    is_denied = words & {"no", "not", "ne", "bez", "without"} and found != ["unfinished"]
    return found[0] if len(found) == 1 and not is_denied else text


def corner_in(text: str) -> str:
    """The corner that words such as "north-west" or "SZ" name."""
    return next((corner for corner, known in _CORNERS.items() if folded(text) in known), text)


def rounds_in(text: str) -> str:
    """The number in "12", "12.0" or "about 12 rounds"."""
    return plain_number(re.sub(r"\s*(rounds?|kola?)$|\.$", "", _ROUGHLY.sub("", text.lower())))


def minutes_in(text: str) -> int:
    """The minutes in "45", "45 min", "1h 15m", "1,5 hod" or "1:15"."""
    plain = plain_number(_ROUGHLY.sub("", text.lower()))
    plain = re.sub(r"^(an|one) hour|^hodin[au]", "1 h", plain)
    if clock := re.fullmatch(r"(\d{1,3}):([0-5]\d)(:[0-5]\d)?( ?h| ?hod\.?)?", plain):
        first, second = int(clock[1]), int(clock[2])
        if first < 10:
            return first * 60 + second
        if first >= 24 and not clock[4]:  # minutes and seconds; less may be a time of day
            return first + (second >= 30)
    elif plain and (found := _DURATION.fullmatch(plain)):
        hours, minutes = (float((each or "0").replace(",", ".")) for each in found.groups())
        if minutes.is_integer() or minutes >= 10:  # a bare 1.5 is hardly minutes
            return round(hours * 60 + minutes)
    raise TaulinorError(
        tr("must be a length such as 45, 45 min or 1 h 15 min, not {text}.", text=quoted(text))
    )
