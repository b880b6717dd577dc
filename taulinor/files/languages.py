"""Choosing the language, from a user's word for it."""

from taulinor.errors import TaulinorError, did_you_mean, quoted
from taulinor.files.arguments import public
from taulinor.language import LANGUAGES, choose_language, known_language, tr


@public
def set_language(language: str) -> None:
    """Speak "en" (English) or "cs" (Czech) from now on. Make widgets anew for them to follow."""
    if not (code := known_language(language)):
        hint = did_you_mean(None, LANGUAGES)
        raise TaulinorError(
            tr("The suite does not speak {name}.{hint}", name=quoted(language), hint=hint)
        )
    choose_language(code)
