"""The words on cards and in the printed kit, whose language need not be that of the screen."""

import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from taulinor.files.values import Choice
from taulinor.language import LANGUAGES, Message, current_language, filled, shipped_text, speaking
from taulinor.rules.model import RuleSet
from taulinor.rules.parts import EFFECTS, Ability, Settings, Spell
from taulinor.words import listed

AUTHOR = "Viktor Salvátor Komárek"
WORLD_MAKERS = ("Ondřej Vojtíšek", "Marika Vojtíšková", "Daniel Pumr")

_AURAS = ("gives_shield", "gives_strength")  # their words depend on a ruling


def checked_language(code: object) -> str:
    """One of the suite's languages; with None, the current one."""
    return Choice(tuple(LANGUAGES))(current_language() if code is None else code)


class Language:
    """The phrases of `phrases.toml` in one language. In a designer's `own` game nothing is lost, so
    no ruling is marked as the suite's."""

    def __init__(self, code: str | None = None, own: bool = False) -> None:
        self.code, self._own = checked_language(code), own

    def __call__(self, key: str, /, **values: object) -> str:
        key = f"own.{key}" if self._own and f"own.{key}" in phrases() else key
        with speaking(self.code):
            phrase = Message(phrases()[key], key)()
            return filled(phrase.replace("†", "") if self._own else phrase, author=AUTHOR, **values)

    def name(self, name: str) -> str:
        """The translation of a name or note that the suite ships; any other stays as it is."""
        with speaking(self.code):
            return shipped_text(name)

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
        with speaking(self.code):
            return listed(words, len(words))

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
def phrases() -> dict[str, str]:
    """Each in English, by its section and name: "word.cost"."""
    sections = tomllib.loads(Path(__file__).with_name("phrases.toml").read_text("utf-8"))
    return {f"{name}.{key}": each for name in sections for key, each in sections[name].items()}
