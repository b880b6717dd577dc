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
from taulinor.language import Message, numeral, shipped_text, tr
from taulinor.reports.section import Section
from taulinor.studies.summary import percent, with_interval
from taulinor.words import bot_label, listed

_UNUSED = 0.002  # of turns


def health_section(health: Health, part: str) -> Section:
    """About the "cards" or the "board"."""
    plan = health.plan
    basis = tr(
        "{games:,} {table} by the {bot} bot; 95% intervals.",
        games=health.games,
        table=plan.describe(),
        bot=bot_label(health.bot),
    )
    section = {"cards": _cards, "board": _board}[part](health)
    return dataclasses.replace(section, basis=basis)


def _range(row: Any, key: str, form: str = ".2f") -> str:
    value, low, high = (row[key + end] for end in ("", "_low", "_high"))
    if pd.isna(value):
        return "–"
    return "{} ({}–{})".format(
        *(numeral(n, form) for n in (value, low, min(high, 1) if "%" in form else high))
    )


def _supplies(health: Health) -> Iterator[str]:
    """Whether hands lock, and whether the box's tokens suffice."""
    shares = {key: with_interval(row, "value") for key, row in health.measures.iterrows()}
    yield tr(
        "In {share} of turns, a player with cards and room in the army cannot afford any of them.",
        share=shares["locked_hands"],
    )
    for key, tokens, box, most in (
        ("short_of_gold", Message("gold", "the box's 50 …"), BOX_GOLD, health.most_gold),
        (
            "short_of_wounds",
            Message("wound tokens", "the box's 50 …"),
            BOX_WOUNDS,
            health.most_wounds,
        ),
    ):
        if most <= box:
            yield tr(
                "The box's {box} {tokens} always sufficed; the most in use was {most}.",
                box=box,
                tokens=tokens,
                most=most,
            )
        else:
            yield tr(
                "The box's {box} {tokens} run out in {shares} of games; {most} at most.",
                box=box,
                tokens=tokens,
                shares=shares[key],
                most=most,
            )


def _cards(health: Health) -> Section:
    rules, cards = health.plan.rules, health.cards
    cards = cards[[rules.cards[card_id].copies > 0 for card_id in cards.index]]
    most, least = (cards.iloc[int(n)] for n in (cards["played"].argmax(), cards["played"].argmin()))
    sentences = [
        tr(
            "{name} is played most, {range} times in a game of its nation, and {other} least, "
            "{other_range}.",
            name=most["name"],
            range=_range(most, "played"),
            other=least["name"],
            other_range=_range(least, "played"),
        )
    ]
    if harmless := list(cards[cards["cannot_hurt"].map(len) > 0]["name"]):
        sentences.append(
            tr(
                "Without a boost, {harmless} cannot hurt some enemies at all.",
                harmless=listed(harmless),
            )
        )
    table = pd.DataFrame(
        {
            tr("Card"): row["name"],
            tr("Played in a game"): _range(row, "played"),
            tr("Damage each"): _range(row, "damage", ".1f"),
            tr("Survives"): _range(row, "survival", ".0%"),
            tr("Cannot hurt"): listed(rules.cards[other].name for other in row["cannot_hurt"]),
        }
        for _, row in cards.iterrows()
    )
    return Section(
        tr("What each card does"),
        (*sentences, *_supplies(health), shipped_text(rules.note)),
        table=table,
    )


def _board(health: Health) -> Section:
    fields, board = health.fields, health.plan.board
    busiest, bloodiest = (fields.iloc[int(fields[key].argmax())] for key in ("occupied", "blows"))
    # A recruit usually leaves its corner field within the turn, so those do not count.
    unused = [n for n in fields.index[fields["occupied"] < _UNUSED] if not board.fields[n].corner]
    sentences = [
        tr(
            "{busiest} is held most, in {range} of turns.",
            busiest=busiest.name,
            range=_range(busiest, "occupied", ".0%"),
        )
    ]
    if bloodiest["blows"]:
        sentences.append(
            tr(
                "Most blows land on {bloodiest}, {range} a game.",
                bloodiest=bloodiest.name,
                range=_range(bloodiest, "blows"),
            )
        )
    rarely = percent(_UNUSED)
    sentences.append(
        tr(
            "Hardly used, being held in under {rarely} of turns: {unused}.",
            rarely=rarely,
            unused=listed(unused, 12),
        )
        if unused
        else tr(
            "Every field outside the corners gets used: none is held in under {rarely} of turns.",
            rarely=rarely,
        )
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
        heat_map(tr("Held in % of turns (ringed: unused)"), "occupied", "#3d8bd4", 100, unused),
        heat_map(tr("Blows taken in 10 games"), "blows", HIGHLIGHT, 10, []),
    )
    return Section(tr("Where play happens"), tuple(sentences), pictures=maps)
