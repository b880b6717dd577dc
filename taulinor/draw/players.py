"""Each player's panel, and the hand of the one in turn."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from markupsafe import Markup

from taulinor.draw import art, controls
from taulinor.draw.controls import element, words
from taulinor.draw.faces import Faces
from taulinor.draw.language import Language
from taulinor.language import Message, tr, translatable
from taulinor.play.game import Game, game_at
from taulinor.play.insight import power_to_win, standings
from taulinor.records.steps import Step
from taulinor.rules.parts import key_words
from taulinor.words import bot_label, listed

_STATES = {
    translatable("winner"): Message("This side has won"),
    translatable("power token"): Message(
        "Wins with enough power fields at the start of its next turn"
    ),
    translatable("gold claim"): Message(
        "Wins with the gold and a power field at the start of its next turn"
    ),
    translatable("helpless"): Message("Has no warrior, and cannot recruit one"),
}

_remembered = lru_cache(maxsize=64)  # from one step to the next, most of a panel stays as it is


def player_panels(step: Step, faces: Faces, hidden: Collection[str] = ()) -> dict[str, Markup]:
    """HTML for each corner."""
    position, record, panels = step.position, step.node.record, {}
    start = record.start
    for corner, standing in standings(game_at(start, position)).items():
        player = position["players"][corner]
        holds = (
            corner in step.node.winners and step.is_last,
            position["token"] == corner,
            player["was_rich"],
            player["helpless"],
        )
        states = tuple(state for state, held in zip(_STATES, holds, strict=True) if held)
        dead = tuple(str(event.card) for event in step.node.deaths if event.corner == corner)
        parts = (
            _heading(start, corner, record.bots.get(corner), states),
            _counters(start, player["gold"], standing.income, standing.power),
            _cards(start, faces, corner, tuple(player["hand"]), corner in hidden),
            _piles(start, len(player["deck"]), dead),
        )
        panels[corner] = _panel(start, corner, corner == position["turn"], parts)
    return panels


def seated(game: Game, panels: Mapping[str, Markup]) -> Markup:
    """The panels as their corners lie on the board, or else a column for each team."""
    if not game.teams:
        order = [corner for corner in ("NW", "NE", "SW", "SE") if corner in panels]
        return controls.box((panels[corner] for corner in order), style="tl-players")
    teams = (words(tr("Team {number}", number=number), "tl-soft tl-team") for number in (1, 2))
    return controls.box(teams, panels.values(), style="tl-players")


def hand(
    step: Step,
    faces: Faces,
    hidden: Collection[str] = (),
    *,
    playable: Collection[str] | None = None,
    picked: str = "",
) -> Markup:
    """The hand of the player in turn. Given the cards that are `playable`, it takes clicks."""
    game, corner = step.node.record.start, step.position["turn"]
    cards = tuple(step.position["players"][corner]["hand"])
    if not cards:
        return controls.paragraph(
            tr("{nation} have no cards in hand.", nation=game.seats[corner]), "tl-soft tl-hand"
        )
    if playable is None or corner in hidden:
        return _cards(game, faces, corner, cards, corner in hidden, "tl-hand")
    can_play = any(card in playable for card in cards)
    chosen = cards.index(picked) if picked in cards else None
    buttons = (
        controls.button(
            faces.card(card),
            "card",
            card,
            style="tl-printed" if card in playable or not can_play else "tl-printed tl-idle",
            tip=card_tip(game, card),
            pressed=place == chosen,
        )
        for place, card in enumerate(cards)
    )
    return controls.box(buttons, style="tl-hand")


def card_tip(game: Game, card_id: str) -> str:
    """A card's name and numbers."""
    card = game.rules.cards[card_id]
    gift = f". {Language().spell(card.spell)}" if card.spell else ""
    numbers = ", ".join(f"{key_words(each)} {getattr(card, each)}" for each in card.numbers)
    return f"{card.name}: {numbers}{gift}"


def owner_tag(corner: str, colour: str) -> Markup:
    """A corner's letters on its owner's colour."""
    tag = Markup('<span class="tl-tag" style="background:{};color:{}">{}</span>')
    return tag.format(colour, art.readable_on(colour), corner)


@_remembered
def _panel(game: Game, corner: str, in_turn: bool, parts: tuple[Markup, ...]) -> Markup:
    content = parts[0], controls.line(parts[1:], style="tl-stock")
    style = "tl-player tl-in-turn" if in_turn else "tl-player"
    panel = element("div", content, style, data_player=corner)
    return controls.in_colour(game.rules.nation(game.seats[corner]).colour_code, panel)


@_remembered
def _heading(game: Game, corner: str, bot: str | None, states: tuple[str, ...]) -> Markup:
    return controls.line(
        owner_tag(corner, game.rules.nation(game.seats[corner]).colour_code),
        words(game.seats[corner], "tl-lead"),
        words(tr("{bot} bot", bot=bot_label(bot)), "tl-soft") if bot else None,
        (element("span", tr(state), "tl-state", title=_STATES[state]) for state in states),
    )


@_remembered
def _counters(game: Game, gold: int, income: int, power: int) -> Markup:
    gold_needed, power_needed = game.rules.settings.gold_needed, power_to_win(game)
    coins = tr(
        "{gold} gold, and {income} more each turn. The gold victory takes {gold_needed}.",
        gold=gold,
        income=income,
        gold_needed=gold_needed,
    )
    fields = tr(
        "{fields:# power field|# power fields}. The power token takes {power_needed}.",
        fields=power,
        power_needed=power_needed,
    )
    return controls.html(
        _counter("coin", coins, gold, f"+{income}" if income else ""),
        _counter("power", fields, power, f"/{power_needed}"),
    )


def _counter(symbol: str, tip: str, value: int, more: str) -> Markup:
    icon = Markup(f'<svg viewBox="-16 -16 32 32">{art.symbol(symbol)}</svg>')
    content = icon, element("b", str(value)), words(more, "tl-soft")
    return element("span", content, "tl-counter", title=tip)


@_remembered
def _cards(
    game: Game,
    faces: Faces,
    corner: str,
    cards: tuple[str, ...],
    hidden: bool,
    style: str = "tl-held",
) -> Markup:
    if hidden:
        shown = [element("span", faces.back(corner), "tl-back")] * len(cards)
    else:
        shown = [
            element("span", faces.card(c), "tl-printed", title=card_tip(game, c)) for c in cards
        ]
    return element(
        "div", shown, style, title=tr("{cards:# card|# cards} in hand", cards=len(cards))
    )


@_remembered
def _piles(game: Game, deck: int, dead: tuple[str, ...]) -> Markup:
    names = listed((game.rules.cards[card].name for card in dead), 12)
    return element(
        "span",
        tr("deck {deck}", deck=deck),
        "tl-soft tl-pile",
        title=tr("Graveyard: {names}", names=names or tr("empty")),
    )
