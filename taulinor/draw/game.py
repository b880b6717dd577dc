"""A moment of a game: tokens on the board, a panel for each player, and the caption."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from taulinor.draw import art, controls
from taulinor.draw.board import board_svg
from taulinor.draw.controls import element, html, paragraph
from taulinor.draw.overlay import HIGHLIGHT, Arrow, Overlay, Token
from taulinor.play.game import Event, Game, game_at
from taulinor.play.insight import power_to_win, standings
from taulinor.records.steps import Step
from taulinor.rules.model import RuleSet
from taulinor.rules.parts import CARD_NUMBERS
from taulinor.words import counted

ANNOTATION = "#e08600"
_CHANGED = "#ffe98a"


def game_svg(game: Game) -> Markup:
    """The board with the warriors as they stand."""
    return board_svg(game.board, Overlay(tokens=_tokens(game, game.position())))


def _tokens(game: Game, position: Mapping[str, Any]) -> dict[str, Token]:
    return {
        field: _token(game, warrior["card"], warrior["number"], warrior["wounds"])
        for field, warrior in position["warriors"].items()
    }


@lru_cache(maxsize=256)
def _token(game: Game, card_id: str, number: int, wounds: int) -> Token:
    colour = game.rules.nations[game.rules.cards[card_id].nation].colour_code
    return Token(number, short_name(game.rules, card_id)[:3], colour, wounds)


def step_overlay(step: Step, events: Iterable[Event] | None = None) -> Overlay:
    """The warriors, what these events (or else the step's own) changed, and the annotations."""
    node, game = step.node, step.node.record.start
    tokens = _tokens(game, step.position)
    arrows, washes, striker = [], {}, ""
    for event in step.events if events is None else events:
        field = event.field or ""
        if event.kind in ("recruited", "moved"):
            washes[field] = _CHANGED
            arrows += [Arrow(event.origin, field)] if event.origin else []
        elif event.kind == "struck":
            striker = field
        elif event.kind in ("survived", "died"):
            washes[field] = art.mixed("#ffffff", HIGHLIGHT, 0.4)
            arrows.append(Arrow(striker, field, HIGHLIGHT))
    graves = {e.field: "✕" for e in step.events if e.kind == "died" and e.field}
    return Overlay(
        washes=washes,
        labels={field: cross for field, cross in graves.items() if field not in tokens},
        rings=dict.fromkeys(node.highlights, ANNOTATION),
        tokens=tokens,
        arrows=[*arrows, *(Arrow(*ends, ANNOTATION) for ends in node.arrows)],
        remarks={
            field: f"{game.rules.cards[w['card']].name}, {counted(w['wounds'], 'wound')}."
            for field, w in step.position["warriors"].items()
        },
    )


def caption(step: Step, hidden: Collection[str] = ()) -> Markup:
    """What happened, and the comment on it."""
    title = f"{step.title} · after “{step.judgement}”" if step.judgement else step.title
    return html(
        paragraph(element("b", title), "tl-soft"),
        paragraph(" ".join(step.sentences(hidden)), "tl-narration"),
        paragraph(step.node.comment, "tl-comment"),
    )


def short_name(rules: RuleSet, card_id: str) -> str:
    """A card's last word, such as "Turma", unless another card of its nation shares it."""
    card = rules.cards[card_id]
    word = card.name.rpartition(" ")[2]
    own = (other for other in rules.cards.values() if other.nation == card.nation)
    return word if sum(other.name.rpartition(" ")[2] == word for other in own) == 1 else card.name


def player_panels(
    step: Step, hidden: Collection[str] = (), *, clickable: bool = False, picked: str = ""
) -> dict[str, Markup]:
    """HTML for each corner. If `clickable`, the hand of the player in turn is buttons."""
    position, start, panels = step.position, step.node.record.start, {}
    for corner, standing in standings(game_at(start, {**position, "phase": "recruit"})).items():
        player, in_turn = position["players"][corner], corner == position["turn"]
        states = {
            "★ power token": position["token"] == corner,
            "gold claim": player["was_rich"],
            "helpless": player["helpless"],
            "winner": corner in step.node.winners and step.is_last,
        }
        dead = tuple(str(event.card) for event in step.node.deaths if event.corner == corner)
        parts = (
            _heading(start, corner, tuple(state for state, holds in states.items() if holds)),
            _progress(start, player["gold"], standing.income, standing.power),
            _hand(start, tuple(player["hand"]), corner in hidden, clickable and in_turn, picked),
            _army(
                start,
                tuple((f.card, f.number, f.strength, f.shield, f.wounds) for f in standing.army),
            ),
            _piles(start, len(player["deck"]), dead),
        )
        panels[corner] = _panel(start, corner, in_turn, parts)
    return panels


# From one step to the next, most of a panel stays as it is.
_remembered = lru_cache(maxsize=64)


@_remembered
def _panel(game: Game, corner: str, in_turn: bool, parts: tuple[Markup, ...]) -> Markup:
    style = "tl-player tl-in-turn" if in_turn else "tl-player"
    panel = element("div", parts, style, data_player=corner, aria_current=in_turn)
    return controls.in_colour(game.rules.nation(game.seats[corner]).colour_code, panel)


@_remembered
def _heading(game: Game, corner: str, states: tuple[str, ...]) -> Markup:
    return controls.line(
        controls.corner_tag(corner),
        controls.words(game.seats[corner], "tl-lead tl-grow"),
        (controls.words(state, "tl-state") for state in states),
    )


@_remembered
def _progress(game: Game, gold: int, income: int, power: int) -> Markup:
    def meter(words: str, value: int, goal: int) -> Markup:
        bar = element("progress", value=value, max=max(goal, 1))
        return element("span", [words, bar], "tl-meter")

    gold_needed, power_needed = game.rules.settings.gold_needed, power_to_win(game)
    return controls.line(
        meter(f"Gold {gold}/{gold_needed} (+{income})", gold, gold_needed),
        meter(f"Power fields {power}/{power_needed}", power, power_needed),
    )


@_remembered
def _hand(game: Game, cards: tuple[str, ...], hidden: bool, live: bool, picked: str) -> Markup:
    hand = controls.words(f"{counted(len(cards), 'card')} in hand", "tl-soft")
    if cards and not hidden:
        hand = html(_card(game.rules, c, n, live, c == picked) for c, n in Counter(cards).items())
    return controls.line(hand, style="tl-hand")


@_remembered
def _piles(game: Game, deck: int, dead: tuple[str, ...]) -> Markup:
    names = Counter(short_name(game.rules, card) for card in dead)
    graveyard = ", ".join(f"{count} {name}" for name, count in names.items())
    return paragraph(f"Deck: {deck}. Graveyard: {graveyard or 'empty'}.", "tl-soft")


def _card(rules: RuleSet, card_id: str, copies: int, clickable: bool, picked: bool) -> Markup:
    card = rules.cards[card_id]
    numbers = ", ".join(f"{n} {getattr(card, n)} ({card.source(n)})" for n in CARD_NUMBERS)
    traits = ["ranged"] if card.ranged else []
    traits += [ability.name for ability in rules.abilities_of(card_id)]
    tip = "; ".join([f"{card.name}: {numbers}", *traits])
    cost, name = controls.words(str(card.cost), "tl-cost"), short_name(rules, card_id)
    face = cost, f"{name} ×{copies}" if copies > 1 else name
    if clickable:
        return controls.button(face, "card", card_id, style="tl-card", tip=tip, pressed=picked)
    return element("span", face, "tl-card", title=tip)


@_remembered
def _army(game: Game, army: tuple[tuple[str, int, int, int, int], ...]) -> Markup:
    def boosted(value: int, printed: int) -> str:
        return str(value) if value == printed else f"{value}▲"

    rows: list[list[object]] = [["Warrior", "Strength", "Shield", "Health", "Wounds"]]
    for card_id, number, strength, shield, wounds in army:
        card, name = game.rules.cards[card_id], short_name(game.rules, card_id)
        rows.append(
            [
                f"{number} {name} ➶" if card.ranged else f"{number} {name}",
                boosted(strength, card.strength),
                boosted(shield, card.shield),
                card.health,
                wounds or "",
            ]
        )
    return controls.table(rows) if army else Markup()
