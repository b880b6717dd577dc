"""The words on cards and in the printed kit, from the files in `phrases`."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

from taulinor.files.values import Choice
from taulinor.rules.model import RuleSet
from taulinor.rules.parts import EFFECTS, Ability, Settings, Spell
from taulinor.words import listed

AUTHOR = "Viktor Salvátor Komárek"
LANGUAGES = {"en": "English", "cs": "Čeština"}

WORLD_MAKERS = ("Ondřej Vojtíšek", "Marika Vojtíšková", "Daniel Pumr")

_AURAS = ("gives_shield", "gives_strength")  # their words depend on a ruling


class _Counting(Formatter):
    """Reads `{n:# card|# cards}`. Czech gives three forms: for 1, for 2 to 4, and for the rest."""

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" not in format_spec:
            return str(super().format_field(value, format_spec))
        forms = format_spec.split("|")
        form = forms[0] if value == 1 else forms[1] if 2 <= value <= 4 else forms[-1]
        return form.replace("# ", f"{value}\xa0")


class Language:
    """One language's phrases. The values put into a phrase are never read as a phrase.
    In a designer's `own` game nothing is lost, so no ruling is marked as the suite's."""

    def __init__(self, code: str, own: bool = False) -> None:
        self.code, self._own = Choice(tuple(LANGUAGES))(code), own
        self.phrases = _phrases(self.code)

    def __call__(self, key: str, /, **values: object) -> str:
        section, _, name = key.partition(".")
        phrase = self.phrases[section][name]
        if self._own:
            phrase = self.phrases["own"].get(key, phrase).replace("†", "")
        if self.code == "cs":  # a word of one letter never ends a line
            phrase = re.sub(r"\b([aikosuvz]) ", "\\1\xa0", phrase, flags=re.IGNORECASE)
        return _Counting().format(phrase, author=AUTHOR, **values)

    def name(self, name: str) -> str:
        """The translation of a name or note that the suite ships; any other stays as it is."""
        return self.phrases["names"].get(name, name)

    def credit(self, rules: RuleSet) -> str:
        """The author, and beside him the designer of these rules."""
        return " · ".join([self("card.credit"), *self.designer(rules)])

    def designer(self, rules: RuleSet) -> list[str]:
        """The designer's credit, unless there is nobody but the author."""
        named = rules.designer and rules.designer != AUTHOR
        return [self("card.designer", designer=rules.designer)] if named else []

    def listed(self, items: Iterable[str]) -> str:
        """'a, b and c', in full."""
        words = list(items)
        return listed(words, len(words), self("word.and"))

    def ability(self, ability: Ability, settings: Settings) -> str:
        """What an ability does for the warrior that has it; nothing if it does nothing."""
        plain = Ability("")
        keys = [k for k in EFFECTS if k not in _AURAS and getattr(ability, k) != getattr(plain, k)]
        if ability.gives_shield:
            keys.append(f"shield-{settings.aura_shield}")
        if ability.gives_strength:
            keys.append(f"strength-{settings.aura_strength}")
        return " ".join(self(f"ability.{key}", **vars(ability)) for key in keys)

    def spell(self, spell: Spell) -> str:
        """What a spell does for the warrior that it is cast on."""
        keys = [key for key, amount in vars(spell).items() if amount] or ["nothing"]
        return " ".join(self(f"spell.{key}", **vars(spell)) for key in keys)

    def barred(self, terrains: tuple[str, ...]) -> str:
        """Where a nation may not go."""
        return self(f"barred.{'-'.join(sorted(terrains)) or 'nowhere'}")


@cache
def _phrases(code: str) -> dict[str, dict[str, str]]:
    file = Path(__file__).parent / "phrases" / f"{code}.toml"
    return tomllib.loads(file.read_text(encoding="utf-8"))
