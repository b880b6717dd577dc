"""The form for one game of the diary."""

import dataclasses
from collections.abc import Mapping
from itertools import zip_longest
from typing import Any

from markupsafe import Markup

from taulinor.board.field import CORNERS
from taulinor.diary.entry import FACTS, DiaryEntry
from taulinor.draw.controls import Content, box, element, line, menu, words
from taulinor.studies.summary import ENDING_WORDS

_SEATS = range(4)
_CHANGED = "What you changed afterwards"
_TEAMS = {"false": "each for themselves", "true": "two teams"}


def entry_form(entry: DiaryEntry, key: object, buttons: Content) -> Markup:
    """What has been typed stays until the `key` changes."""
    names = {name: name for name in (entry.rules.nation_names if entry.rules else entry.nations)}
    seats = list(zip_longest(_SEATS, entry.people, entry.nations, entry.corners, fillvalue=""))
    players = (
        line(
            _input(f"person {number}", person, "Who"),
            menu(f"nation {number}", {"": "nobody"} | names, str(nation)),
            menu(f"corner {number}", {"": "corner?"} | {c: c for c in CORNERS}, str(corner)),
        )
        for number, person, nation, corner in seats
    )
    endings = {"": "ended how?"} | {key: f"ended {text}" for key, text in ENDING_WORDS.items()}
    content = (
        line(
            _input("date", entry.date, "Date", "date"),
            menu("teams", _TEAMS, str(entry.teams).lower()),
        ),
        players,
        line(
            menu(
                "starter", {"": "who started?"} | {n: f"{n} started" for n in names}, entry.starter
            ),
            menu("winner", {"": "who won?"} | {n: f"{n} won" for n in names}, entry.winner),
        ),
        line(menu("ending", endings, entry.ending)),
        line(
            _input("rounds", entry.rounds or "", "", "number"),
            words("rounds"),
            _input("minutes", entry.minutes or "", "", "number"),
            words("minutes"),
        ),
        _text_area("notes", entry.notes, "Notes"),
        _text_area("changed", entry.changed, _CHANGED),
        line(buttons),
    )
    return box(element("div", content, "tl-entry-form", data_key=key))


def entry_from(values: Mapping[str, str], like: DiaryEntry) -> DiaryEntry:
    """The game that the form describes, with the board and rules of `like`."""
    seats = [number for number in _SEATS if values[f"nation {number}"]]
    people, nations, corners = (
        tuple(values[f"{key} {number}"] for number in seats)
        for key in ("person", "nation", "corner")
    )
    facts: dict[str, Any] = {key: values[key] for key in FACTS if key in values}
    facts |= {"people": people, "nations": nations, "corners": tuple(filter(None, corners))}
    return dataclasses.replace(like, **facts)


def _text_area(name: str, text: str, hint: str) -> Markup:
    labels = {"placeholder": hint, "aria_label": hint}
    return element("textarea", text, "", name=name, rows=2, data_edit="write", **labels)


def _input(name: str, value: object, hint: str, kind: str = "text") -> Markup:
    style = "tl-grow" if kind == "text" else ""
    return element(
        "input",
        None,
        style,
        type=kind,
        name=name,
        value=value,
        placeholder=hint,
        aria_label=hint or name,
    )
