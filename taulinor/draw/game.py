"""A moment of a game: tokens on the board, a panel for each player, and the caption."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from markupsafe import Markup

from taulinor.draw import art, controls
from taulinor.draw.board import board_svg
from taulinor.draw.controls import element, html, paragraph
from taulinor.draw.overlay import HIGHLIGHT, Arrow, Overlay, Token
from taulinor.play.game import Event, Game
from taulinor.play.insight import Fighter, Standing, power_to_win, standings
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
        field: Token(
            warrior["number"],
            short_name(game.rules, warrior["card"])[:3],
            game.rules.nation(game.seats[warrior["owner"]]).colour_code,
            warrior["wounds"],
        )
        for field, warrior in position["warriors"].items()
    }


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
    position = step.position
    game = step.node.record.game_from({**position, "phase": "recruit"})
    panels = {}
    for corner, standing in standings(game).items():
        player, in_turn = position["players"][corner], corner == position["turn"]
        hand = controls.words(f"{counted(len(player['hand']), 'card')} in hand", "tl-soft")
        if corner not in hidden and player["hand"]:
            live = clickable and in_turn
            hand = html(
                _card(game.rules, card, copies, live, card == picked)
                for card, copies in Counter(player["hand"]).items()
            )
        dead = [short_name(game.rules, str(e.card)) for e in step.node.deaths if e.corner == corner]
        graveyard = ", ".join(f"{count} {name}" for name, count in Counter(dead).items())
        content = (
            _heading(game, step, corner, position)
            + _progress(game, player, standing)
            + controls.line(hand, style="tl-hand")
            + _army(game.rules, standing.army)
            + paragraph(
                f"Deck: {len(player['deck'])}. Graveyard: {graveyard or 'empty'}.", "tl-soft"
            )
        )
        colour = game.rules.nation(game.seats[corner]).colour_code
        style = "tl-player tl-in-turn" if in_turn else "tl-player"
        panel = element("div", content, style, data_player=corner, aria_current=in_turn)
        panels[corner] = controls.in_colour(colour, panel)
    return panels


def _heading(game: Game, step: Step, corner: str, position: Mapping[str, Any]) -> Markup:
    player = position["players"][corner]
    states = {
        "★ power token": position["token"] == corner,
        "gold claim": player["was_rich"],
        "helpless": player["helpless"],
        "winner": corner in step.node.winners and step.is_last,
    }
    return controls.line(
        controls.corner_tag(corner),
        controls.words(game.seats[corner], "tl-lead tl-grow"),
        *(controls.words(state, "tl-state") for state, holds in states.items() if holds),
    )


def _progress(game: Game, player: Mapping[str, Any], standing: Standing) -> Markup:
    def meter(words: str, value: int, goal: int) -> Markup:
        bar = element("progress", value=value, max=max(goal, 1))
        return element("span", [words, bar], "tl-meter")

    gold, power = game.rules.settings.gold_needed, power_to_win(game)
    return controls.line(
        meter(f"Gold {player['gold']}/{gold} (+{standing.income})", player["gold"], gold),
        meter(f"Power fields {standing.power}/{power}", standing.power, power),
    )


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


def _army(rules: RuleSet, army: list[Fighter]) -> Markup:
    def boosted(value: int, printed: int) -> str:
        return str(value) if value == printed else f"{value}▲"

    rows: list[list[object]] = [["Warrior", "Strength", "Shield", "Health", "Wounds"]]
    for fighter in army:
        card = rules.cards[fighter.card]
        rows.append(
            [
                f"{fighter.number} {short_name(rules, fighter.card)}{' ➶' if card.ranged else ''}",
                boosted(fighter.strength, card.strength),
                boosted(fighter.shield, card.shield),
                card.health,
                fighter.wounds or "",
            ]
        )
    return controls.table(rows) if army else Markup()
