"""A plan as plain data."""

import dataclasses
import math
from collections.abc import Sequence
from typing import Any

from taulinor.board.model import Board
from taulinor.bots.practice.model import Practice
from taulinor.bots.styles import MAX_BUDGET, Style
from taulinor.errors import TaulinorError, located, quoted
from taulinor.files import toml
from taulinor.files.values import Text, Whole, flag
from taulinor.language import tr
from taulinor.play.seating import RESTRICTION_KEYS, Restriction
from taulinor.rules.model import FORMAT, KEYS, build_rules
from taulinor.studies.plan import Contender, Plan

_SETTINGS = ("players", "teams", "seating", "seed")
_ROLES = ("contender", "challenger")


def plan_data(plan: Plan) -> dict[str, Any]:
    """Every value of the plan, except the code of a user's bot and the weights of a practice."""
    return {
        **{key: getattr(plan, key) for key in _SETTINGS},
        "board": plan.board.to_dict(),
        "rules": plan.rules.to_dict(),
        **{
            role: {
                "style": _style_data(each.style),
                "restriction": dataclasses.asdict(each.restriction),
            }
            for role, each in _contenders(plan).items()
        },
    }


def practices_in(plan: Plan) -> list[Practice]:
    """The practices that `plan_data` only names."""
    return list(dict.fromkeys(style.practice for style in plan.styles if style.practice))


def read_plan(data: object, practices: Sequence[Practice] = ()) -> Plan:
    """The plan that `plan_data` described, as nearly as today's bots can express it."""
    keys = toml.known_keys(data, (*_SETTINGS, *_ROLES, "board", "rules"))
    with located("board"):
        keys["board"] = Board.from_dict(keys.get("board"))
    with located("rules"):
        tables = toml.top_level(keys.get("rules", {}), KEYS, FORMAT)
        keys["rules"] = build_rules(tables, None)
    for role in keys.keys() & _ROLES:
        with located(role):
            parts = toml.known_keys(keys[role], ("style", "restriction"))
            forbidden = toml.known_keys(parts.get("restriction"), RESTRICTION_KEYS)
            keys[role] = Contender(
                _read_style(parts.get("style"), practices),
                _laid_over(Restriction(), forbidden),
            )
            with located("budget"):  # it sizes a loop in compiled code
                Whole(0, MAX_BUDGET)(keys[role].style.budget)
    return Plan(**keys)


def _contenders(plan: Plan) -> dict[str, Contender]:
    return {role: each for role in _ROLES if (each := getattr(plan, role))}


def _style_data(style: Style) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for field in dataclasses.fields(style):
        value: Any = getattr(style, field.name)
        if isinstance(value, Practice):
            data[field.name] = value.digest
        elif field.name != "maker" and value is not None:
            nested = dataclasses.is_dataclass(value) and not isinstance(value, type)
            data[field.name] = dataclasses.asdict(value) if nested else value
    return data


def _read_style(saved: object, practices: Sequence[Practice]) -> Style:
    given = toml.entries(saved, str)
    given.setdefault("tuned", given.pop("learned", False))  # its name in formats 1 and 2
    digest = given.pop("practice", None)
    practice = next((each for each in practices if each.digest == digest), None)
    style: Style = dataclasses.replace(_laid_over(Style("unknown", 0), given), practice=practice)
    if style.needs_practice:
        raise TaulinorError(tr("the weights of its practice are missing."))
    return style


def _laid_over(usual: Any, saved: object) -> Any:
    """A saved value of the same kind as `usual`. Fields that bots no longer have are left out."""
    if dataclasses.is_dataclass(usual) and not isinstance(usual, type):
        given, values = toml.entries(saved, str), {}
        for field in dataclasses.fields(usual):
            if field.name in given and field.name != "maker":
                with located(field.name):
                    values[field.name] = _laid_over(getattr(usual, field.name), given[field.name])
        return dataclasses.replace(usual, **values)
    if isinstance(usual, str):
        return Text(200)(saved)
    if isinstance(usual, bool):
        return flag(saved)
    if isinstance(saved, float) and math.isfinite(saved):
        return saved
    if isinstance(saved, int):
        return Whole(-(2**62), 2**62)(saved)
    raise TaulinorError(tr("must be a number, not {saved}.", saved=quoted(saved)))
