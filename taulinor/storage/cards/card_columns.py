"""The columns of a sheet of cards, in English and Czech, and what their cells may hold."""

import re
import unicodedata
from difflib import get_close_matches

from taulinor.errors import TaulinorError, did_you_mean, quoted
from taulinor.language import tr
from taulinor.rules.model import RuleSet
from taulinor.rules.parts import CARD_NUMBERS, SPELL_NUMBERS
from taulinor.words import listed

LANGUAGES = ("en", "cs")
NUMBERS = ("copies", *CARD_NUMBERS)
GIFTS = tuple(f"spell_{number}" for number in SPELL_NUMBERS)
SOURCES = ("stated", "inferred")
# The heading that is written in each language, and then others that are understood, surest first.
HEADINGS = {
    "id": ("id", "id", "card id", "kód", "id karty"),
    "name": (
        "name",
        "název",
        "card name",
        "název karty",
        "jméno",
        "title",
        "card title",
        "warrior",
        "unit",
        "card",
        "karta",
    ),
    "nation": ("nation", "národ", "faction", "deck", "frakce", "balíček"),
    "copies": (
        "copies",
        "počet",
        "count",
        "quantity",
        "qty",
        "kopie",
        "kusů",
        "ks",
        "počet karet",
        "amount",
    ),
    "cost": ("cost", "cena", "price", "gold", "zlato"),
    "strength": ("strength", "síla", "attack", "str", "útok", "atk", "att"),
    "health": (
        "health",
        "životy",
        "hp",
        "life",
        "lives",
        "zdraví",
        "život",
        "počet životů",
        "hit points",
    ),
    "shield": (
        "shield",
        "štít",
        "armour",
        "armor",
        "defence",
        "defense",
        "obrana",
        "brnění",
        "def",
    ),
    "ranged": ("ranged", "na dálku", "shoots", "shooter", "střelec", "dálkový", "útok na dálku"),
    "abilities": ("abilities", "schopnosti", "ability", "schopnost", "keywords", "card keywords"),
    "leader": ("leader", "vůdce", "velitel"),
    "spell_heal": ("spell: heal", "kouzlo: léčení", "heal", "léčení"),
    "spell_strength": ("spell: strength", "kouzlo: síla", "one-off strength"),
    "spell_shield": ("spell: shield", "kouzlo: štít", "one-off shield"),
    "text": (
        "text on the card",
        "text na kartě",
        "text",
        "card text",
        "text karty",
        "rules text",
        "ability text",
        "effect text",
        "card effect",
        "effect",
        "effects",
        "efekt",
        "účinek",
        "description",
        "card description",
        "popis",
        "flavour text",
        "flavor text",
    ),
    "stated": ("stated by the author", "uvádí autor", "stated"),
    "inferred": ("inferred from playtests", "plyne z testů", "inferred"),
}
YES = ("yes", "ano", "y", "a", "x", "true", "pravda", "1", "✓", "✔", "ranged", "leader")
NO = ("no", "ne", "n", "false", "nepravda", "0", "", "-", "–", "—", "melee")

_APOSTROPHES = re.compile("[\u2018\u2019\u02bc\u00b4`]")


def straight(text: str) -> str:
    """The text with its apostrophes as they were before a spreadsheet curled them."""
    return _APOSTROPHES.sub("'", unicodedata.normalize("NFC", text))


def folded(text: str) -> str:
    """Small letters and digits without accents, so that spellings compare as equal."""
    letters = unicodedata.normalize("NFKD", straight(text[:200])).casefold()
    return "".join(filter(str.isalnum, letters))


_KEYS = {folded(heading): key for key, headings in HEADINGS.items() for heading in headings}


def _bare(heading: str) -> str:
    return folded(re.split(r"[(\[]", heading[:60])[0])


def column_key(heading: str) -> str | None:
    """What a column holds, by its heading. A remark in brackets does not count."""
    return _KEYS.get(_bare(heading)) if heading else None


def doubt(heading: str) -> int:
    """0 for a heading that is written in some language, and more for a less sure one."""
    return max(0, [*map(folded, HEADINGS[_KEYS[_bare(heading)]])].index(_bare(heading)) - 1)


def misspelt_key(heading: str) -> str | None:
    """What a column holds, if its heading is a slip of the pen from a known one."""
    return next((_KEYS[word] for word in get_close_matches(_bare(heading), _KEYS, 1, 0.75)), None)


def plain_number(text: str) -> str:
    """'3,0' and '3.00' are '3'. '3,000' could be thousands, so it is left to be refused."""
    text = unicodedata.normalize("NFKC", text).removeprefix("'")
    if re.fullmatch(r"\d([.,]\d{1,15})?[eE]\+?0{0,2}\d", text):  # a column set to scientific
        return f"{float(text.replace(',', '.')):.12g}"
    return re.sub(r"(?<=\d)[.,](0{1,2}|0{4,})$", "", text)


def yes_or_no(text: str) -> bool:
    """A cell of the column "ranged" or "leader"."""
    if (word := plain_number(text).lower()) not in YES + NO:
        raise TaulinorError(tr("must be yes or no (ano or ne), not {text}.", text=quoted(text)))
    return word in YES


def nation_named(text: str, rules: RuleSet) -> str | None:
    """The id of a nation, by its name or id; None for a name that is like none of theirs."""
    for spelling in (str, folded):
        for nation_id, nation in rules.nations.items():
            if spelling(text) and spelling(text) in (spelling(nation.name), spelling(nation_id)):
                return nation_id
    names = {folded(name): name for name in rules.nation_names}
    like = get_close_matches(folded(text), names, 1, 0.7)
    like += [name for name in names if name.startswith(folded(text))]
    if like:
        raise TaulinorError(
            tr(
                'there is no nation {text}. Did you mean "{names}"? A new nation with so like a '
                "name must be added to the rule set first.",
                text=quoted(text),
                names=names[like[0]],
            )
        )
    return None


def abilities_named(text: str, rules: RuleSet, present: tuple[str, ...]) -> tuple[str, ...]:
    """The ids in a list of ids or names. A name that several share means the one `present`."""
    found: list[str] = []
    for word in filter(folded, map(str.strip, re.split(r"[,;+/|\n]", text))):
        ids = [key for key in rules.abilities if key == word] or [
            key
            for key, ability in rules.abilities.items()
            if folded(word) in (folded(key), folded(ability.name))
        ]
        kept = [key for key in ids if key in present]
        if not ids:
            hint = did_you_mean(word, rules.abilities)
            raise TaulinorError(
                tr("there is no ability {word}.{hint}", word=quoted(word), hint=hint)
            )
        if len(ids) > 1 and not kept:
            raise TaulinorError(
                tr(
                    "{word} could be {ids}. Write one of these.",
                    word=quoted(word),
                    ids=listed(ids, last="or"),
                )
            )
        found += kept or ids
    return tuple(found)
