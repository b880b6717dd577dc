"""The form for one game of the diary."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path
from typing import Any

import tomlkit
from markupsafe import Markup

from taulinor.board.field import CORNERS
from taulinor.board.model import Board
from taulinor.diary.entry import FACTS, DiaryEntry
from taulinor.diary.identity import id_from
from taulinor.draw.controls import Content, box, element, line, menu, text_area, words
from taulinor.errors import TaulinorError, located
from taulinor.files import toml
from taulinor.files.text import read_text, remove_file, write_file
from taulinor.language import Message, Words, tr
from taulinor.rules.model import RuleSet
from taulinor.studies.summary import ENDING_WORDS

FORMAT = 2  # format 1 had no id

_SEATS = range(4)
_OF_A_SEAT = {"person": "people", "nation": "nations", "corner": "corners"}
_OF_THE_GAME = tuple(key for key in (*FACTS, "id") if key not in _OF_A_SEAT.values())
_NAMES = (*_OF_THE_GAME, *(f"{key}_{seat}" for key in _OF_A_SEAT for seat in _SEATS))
_NATION_MENUS = ("nation", "starter", "winner")  # how their names begin
MENUS = (*_NATION_MENUS, "teams", "ending", "corner")
_TEAMS = {"false": Message("each for themselves"), "true": Message("two teams")}
_ENDINGS = {"": Message("ended how?")} | {
    key: Message("ended {text}", text=text) for key, text in ENDING_WORDS.items()
}

Values = dict[str, str]  # by the name of each control


class HalfEntered:
    """What has been typed of a new game, so that a reload loses none of it. It has the game's
    id, so that two pages which show it add one game."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / ".taulinor" / "unsaved-diary.toml"

    def read(self, nations: Sequence[str]) -> Values:
        """Nothing, if no game has been begun. A nation that is gone is left out."""
        if not self._path.exists():
            return {}
        text = read_text(self._path)
        with located(self._path):
            keys = toml.top_level(toml.parse(text)[0], _NAMES, FORMAT)
        keys.setdefault("id", id_from(self._path.stat().st_mtime_ns))
        return {
            name.replace("_", " "): str(value)
            for name, value in keys.items()
            if value in ("", *nations) or not name.startswith(_NATION_MENUS)
        }

    def write(self, values: Values) -> None:
        """In place of what was typed before."""
        write_file(self._path, tomlkit.dumps({"format": FORMAT, **values}), overwrite=True)

    def clear(self, game_id: str) -> None:
        """Forget this game, but not another that a second page has begun."""
        with suppress(TaulinorError):
            if self.read(()).get("id") != game_id:
                return
        remove_file(self._path)


def entry_form(values: Values, nations: Sequence[str], key: object, buttons: Content) -> Markup:
    """A box sends "write", and a menu "choose". Another `key` makes it another form."""

    def choice(name: str, label: Words, choices: Mapping[str, Words]) -> Markup:
        return menu(name, label, choices, values[name], "choose")

    def nation(name: str, question: str, answer: Message | None = None) -> Markup:
        return choice(
            name,
            question if answer else tr("Nation"),
            {"": question} | {each: answer(nation=each) if answer else each for each in nations},
        )

    def typed(name: str, label: str, kind: str = "text") -> Markup:
        style = "tl-grow" if kind == "text" else ""
        hint = label if kind == "text" else None
        marks = {"name": name, "placeholder": hint, "aria_label": label, "data_eager": True}
        return element(
            "input", None, style, type=kind, value=values[name], data_edit="write", **marks
        )

    players = (
        line(
            typed(f"person {number}", tr("Who")),
            nation(f"nation {number}", tr("nobody")),
            choice(
                f"corner {number}",
                tr("Corner"),
                {"": tr("corner?")} | {each: each for each in CORNERS},
            ),
        )
        for number in _SEATS
    )
    content = (
        line(typed("date", tr("Date"), "date"), choice("teams", tr("Kind of game"), _TEAMS)),
        players,
        line(
            nation("starter", tr("who started?"), Message("{nation} started")),
            nation("winner", tr("who won?"), Message("{nation} won")),
        ),
        line(choice("ending", _ENDINGS[""], _ENDINGS)),
        line(
            (typed(name, unit, "number"), words(unit))
            for name, unit in (("rounds", tr("rounds")), ("minutes", tr("minutes")))
        ),
        text_area("notes", values["notes"], "write", hint=tr("Notes")),
        text_area("changed", values["changed"], "write", hint=tr("What you changed afterwards")),
        line(buttons),
    )
    return box(element("div", content, "tl-entry-form", data_key=key))


def values_of(entry: DiaryEntry) -> Values:
    """The form, filled in with a game."""
    values = {key: str(getattr(entry, key) or "") for key in _OF_THE_GAME}
    for key, facts in _OF_A_SEAT.items():
        for number, name in zip_longest(_SEATS, getattr(entry, facts), fillvalue=""):
            values[f"{key} {number}"] = str(name)
    return values | {"teams": str(entry.teams).lower()}


def entry_from(values: Mapping[str, str], board: Board | None, rules: RuleSet | None) -> DiaryEntry:
    """The game that the form describes."""
    seats = [number for number in _SEATS if values[f"nation {number}"]]
    people, nations, corners = (
        tuple(values[f"{key} {number}"] for number in seats) for key in _OF_A_SEAT
    )
    facts: dict[str, Any] = {key: values[key] for key in _OF_THE_GAME}
    facts |= {"people": people, "nations": nations, "corners": tuple(filter(None, corners))}
    return DiaryEntry(**facts, board=board, rules=rules)
