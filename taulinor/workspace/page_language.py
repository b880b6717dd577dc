"""Which language the app's page speaks, and what it says before its widgets are there."""

import os
from pathlib import Path
from typing import Any

from taulinor.language import ENGLISH, known_language, speaking, tr
from taulinor.storage.choices import Choices


def language_for(folder: Path, asked: str, accepted: str) -> str:
    """The one `asked` for, which is then remembered; or else the one that was remembered,
    TAULINOR_LANG's, or the first that the browser's header `accepted` names."""
    choices = Choices(folder, "language")
    if code := known_language(asked):
        choices.set(language=code)
    browsers = (each.partition(";")[0] for each in accepted.split(","))
    wishes = asked, choices.get("language", ""), os.environ.get("TAULINOR_LANG", ""), *browsers
    return next(filter(None, map(known_language, wishes)), ENGLISH)


def give_language(folder: Path, page: Any, notebook: Any, cwd: str) -> Any:
    """Voilà's hook: make the notebook of one page speak that page's language."""
    asked = page.get_query_argument("language", "")
    code = language_for(folder, asked, page.request.headers.get("Accept-Language", ""))
    cell = notebook.cells[0]
    cell.source = f"import taulinor\ntaulinor.set_language({code!r})\n{cell.source}"
    with speaking(code):
        notebook.metadata["words"] = {"language": code, **_words()}
    return notebook


def _words() -> dict[str, object]:
    return {
        "no_script": tr("The app needs JavaScript."),
        "opening": tr("Opening your design…"),
        "reload": tr("Reload the page"),
        "troubles": {
            "kernel": (
                tr("This page has stopped working"),
                tr(
                    "The program behind it has ended, perhaps for lack of memory. Reload the "
                    "page, and your work will be as you left it."
                ),
            ),
            "server": (
                tr("The app is closed"),
                tr(
                    "Start it again, and use the new page that it opens. Your work will be there "
                    "as you left it."
                ),
            ),
            "start": (
                tr("The app did not start"),
                tr(
                    "The computer may be too busy. Close other programs and reload the page. Your "
                    "work is untouched."
                ),
            ),
            "failed": (
                tr("The app could not open"),
                tr(
                    "Your saved work is untouched. The window in which you started the app says "
                    "why."
                ),
            ),
        },
    }
