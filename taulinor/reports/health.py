"""The game's health, in sentences, heat maps and tables."""

import dataclasses
from collections.abc import Iterator
from typing import Any

import pandas as pd
from markupsafe import Markup

from taulinor.bots.observer import BOX_GOLD, BOX_WOUNDS
from taulinor.draw import art
from taulinor.draw.board import board_svg
from taulinor.draw.overlay import HIGHLIGHT, Overlay
from taulinor.experiments.health import Health
from taulinor.reports.section import Section
from taulinor.studies.summary import percent, with_interval
from taulinor.words import bot_label, listed

_UNUSED = 0.002  # of turns


def health_section(health: Health, part: str) -> Section:
    """About the "cards" or the "board"."""
    plan = health.plan
    basis = f"{health.games:,} {plan.describe()} by the {bot_label(health.bot)} bot; 95% intervals."
    section = {"cards": _cards, "board": _board}[part](health)
    return dataclasses.replace(section, basis=basis)


def _range(row: Any, key: str, form: str = ".2f") -> str:
    value, low, high = (row[key + end] for end in ("", "_low", "_high"))
    if pd.isna(value):
        return "–"
    return f"{value:{form}} ({low:{form}}–{min(high, 1) if '%' in form else high:{form}})"


def _supplies(health: Health) -> Iterator[str]:
    """Whether hands lock, and whether the box's tokens suffice."""
    shares = {key: with_interval(row, "value") for key, row in health.measures.iterrows()}
    yield (
        f"In {shares['locked_hands']} of turns, a player with cards and room in the army cannot "
        "afford any of them."
    )
    for key, tokens, box, most in (
        ("short_of_gold", "gold", BOX_GOLD, health.most_gold),
        ("short_of_wounds", "wound tokens", BOX_WOUNDS, health.most_wounds),
    ):
        if most <= box:
            yield f"The box's {box} {tokens} always sufficed; the most in use was {most}."
        else:
            yield f"The box's {box} {tokens} run out in {shares[key]} of games; {most} at most."


def _cards(health: Health) -> Section:
    rules, cards = health.plan.rules, health.cards
    cards = cards[[rules.cards[card_id].copies > 0 for card_id in cards.index]]
    most, least = (cards.iloc[int(n)] for n in (cards["played"].argmax(), cards["played"].argmin()))
    sentences = [
        f"{most['name']} is played most, {_range(most, 'played')} times in a game of its nation, "
        f"and {least['name']} least, {_range(least, 'played')}."
    ]
    if harmless := list(cards[cards["cannot_hurt"].map(len) > 0]["name"]):
        sentences.append(f"Without a boost, {listed(harmless)} cannot hurt some enemies at all.")
    table = pd.DataFrame(
        {
            "Card": row["name"],
            "Played in a game": _range(row, "played"),
            "Damage each": _range(row, "damage", ".1f"),
            "Survives": _range(row, "survival", ".0%"),
            "Cannot hurt": listed(rules.cards[other].name for other in row["cannot_hurt"]),
        }
        for _, row in cards.iterrows()
    )
    return Section("What each card does", (*sentences, *_supplies(health), rules.note), table=table)


def _board(health: Health) -> Section:
    fields, board = health.fields, health.plan.board
    busiest, bloodiest = (fields.iloc[int(fields[key].argmax())] for key in ("occupied", "blows"))
    # A recruit usually leaves its corner field within the turn, so those do not count.
    unused = [n for n in fields.index[fields["occupied"] < _UNUSED] if not board.fields[n].corner]
    sentences = [f"{busiest.name} is held most, in {_range(busiest, 'occupied', '.0%')} of turns."]
    if bloodiest["blows"]:
        sentences.append(
            f"Most blows land on {bloodiest.name}, {_range(bloodiest, 'blows')} a game."
        )
    rarely = f"held in under {percent(_UNUSED)} of turns"
    sentences.append(
        f"Hardly used, being {rarely}: {listed(unused, 12)}."
        if unused
        else f"Every field outside the corners gets used: none is {rarely}."
    )

    def heat_map(title: str, key: str, colour: str, scale: float, rings: list[str]) -> Markup:
        values, top = fields[key], fields[key].max() or 1.0
        overlay = Overlay(
            washes={str(n): art.mixed("#ffffff", colour, 0.8 * v / top) for n, v in values.items()},
            labels={str(name): f"{scale * value:.0f}" for name, value in values.items()},
            rings=dict.fromkeys(rings, art.FAINT_INK),
        )
        return board_svg(board.renamed(title), overlay)

    maps = (
        heat_map("Held in % of turns (ringed: unused)", "occupied", "#3d8bd4", 100, unused),
        heat_map("Blows taken in 10 games", "blows", HIGHLIGHT, 10, []),
    )
    return Section("Where play happens", tuple(sentences), pictures=maps)
