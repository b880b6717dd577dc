"""Names such as "Tester 3FA92C", which take the place of the testers' own in what is sent away."""

import hmac
import re
import secrets
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import tomlkit

from taulinor.errors import TaulinorError, located
from taulinor.files import toml
from taulinor.files.text import AlreadyExists, read_text, write_file
from taulinor.language import tr
from taulinor.storage.cards.card_columns import folded

FORMAT = 1
SECRET = Path(".taulinor", "stand-ins.toml")

_STAND_IN = re.compile(r"Tester [0-9A-F]{6}\b")
_WORD = re.compile(r"[^\W\d_]+")
# Czech cases and possessives, without accents, and the English plural.
_ENDINGS = (
    "a e i o u y s ou em ovi uv ova ovo ove ovy ovu ovou ovym in ina ino ine iny inu inou ho mu"
)


class StandIns:
    """The stand-ins for these `people`. They come from a secret that stays in the designer's
    `folder`, so they never change, cannot be guessed, and differ from any other folder's."""

    def __init__(self, folder: Path, people: Iterable[str]) -> None:
        real = [name for name in dict.fromkeys(people) if not _STAND_IN.fullmatch(name)]
        secret = _secret(folder / SECRET) if real else b""
        self._stand_ins = {
            name: "Tester "
            + hmac.digest(secret, name.casefold().encode(), "sha256")[:3].hex().upper()
            for name in real
        }
        self._real = {stand_in: name for name, stand_in in self._stand_ins.items()}
        self._exact, self._inflected = (
            defaultdict[str, set[str]](set),
            defaultdict[str, set[str]](set),
        )
        for name in real:
            for part in _parts(name):
                self._exact[part].add(name)
                for form in _forms(part):
                    self._inflected[form].add(name)

    def of(self, name: str) -> str:
        """A person's stand-in. A bot, or another folder's stand-in, keeps its name."""
        return self._stand_ins.get(name, name)

    def hidden(self, text: str, present: Sequence[str] = ()) -> str:
        """The text with a stand-in for each name or part of one, in any letter case, with or
        without accents. A first name that several share means the one who was `present`."""
        spans: list[tuple[int, int, set[str]]] = []
        # Blanked, in case a real tester is called "Tester".
        for word in _WORD.finditer(_STAND_IN.sub(lambda found: "0" * len(found[0]), text)):
            key = folded(word[0])
            names = self._exact.get(key) or (word[0][0].isupper() and self._inflected.get(key))
            if not names:
                continue
            if (
                spans
                and text[spans[-1][1] : word.start()] in (" ", ", ", "-")
                and spans[-1][2] & names
            ):
                spans[-1] = spans[-1][0], word.end(), spans[-1][2] & names
            else:
                spans.append((*word.span(), names))
        for start, end, names in reversed(spans):
            said = folded(text[start:end])
            name = min(names, key=lambda n: (n not in present, folded(n) != said, n))
            text = text[:start] + self.of(name) + text[end:]
        return text

    def revealed(self, text: str) -> str:
        """The text with our own testers' names back in place of their stand-ins."""
        return _STAND_IN.sub(lambda found: self._real.get(found[0], found[0]), text)


def _parts(name: str) -> list[str]:
    """The words of a name, without initials, or the "the" and "van" between capitalised ones."""
    words = _WORD.findall(name)
    return [
        folded(word)
        for number, word in enumerate(words)
        if (len(word) > 1 or not word.isascii())
        and not (word.islower() and 0 < number < len(words) - 1 and not name.islower())
    ]


def _forms(part: str) -> set[str]:
    """Eva as Evou, Pavel as Pavlovi, and Lenka as Lence."""
    stem = re.sub("[aeioy]$", "", part)
    stems = {part, stem, re.sub("e([klc])$", r"\1", part), re.sub("k$", "c", stem)}
    return {each + end for each in stems if len(each) > 1 for end in _ENDINGS.split()} - {"any"}


def _secret(path: Path) -> bytes:
    if not path.exists():
        with suppress(AlreadyExists):  # another page was quicker
            write_file(path, tomlkit.dumps({"format": FORMAT, "secret": secrets.token_hex(32)}))
    text = read_text(path)
    with located(path):
        secret = toml.top_level(toml.parse(text)[0], ("secret",), FORMAT).get("secret")
        if not isinstance(secret, str) or len(secret) < 32:
            raise TaulinorError(tr("the secret is damaged. Delete this file to get new stand-ins."))
    return secret.encode()
