"""Warriors on the board. Their art is defined once, in its picture, and used from there."""

from functools import lru_cache
from html import escape

from taulinor.board.hexes import Place
from taulinor.draw import art
from taulinor.draw.card import HEIGHT, WIDTH, Livery, disc
from taulinor.draw.cells import HALF_WIDTH, HEXAGON, RADIUS, ROW_HEIGHT, centre
from taulinor.draw.emblems import number_emblem, weapon_emblem
from taulinor.draw.faces import Faces, id_of, seated_cards
from taulinor.draw.overlay import HIGHLIGHT, OPEN
from taulinor.language import tr
from taulinor.play.game import Game
from taulinor.play.insight import Fighter, Range

_BOOSTED, _WOUNDED = "#17803d", "#b3261e"
_BADGES = "".join(
    f'<g id="taulinor-{number}">{art.placed(number_emblem(number), 0, 0, size)}</g>'
    for number, size in (("strength", 0.2), ("health", 0.185), ("shield", 0.19))
)


class Pieces:
    """The warriors of one game's nations."""

    def __init__(self, game: Game) -> None:
        self._game = game
        drawn = {key: self._disc(key) for key in seated_cards(game)}
        self._ids = {key: id_of(svg) for key, svg in drawn.items()}
        self.definitions = _BADGES + "".join(
            f'<g id="{id_of(svg)}">{svg}</g>' for svg in dict.fromkeys(drawn.values())
        )

    def disc(self, card_id: str) -> str:
        """A card's weapon in its nation's colour, centred on the origin."""
        return f'<use href="#{self._ids[card_id]}"/>'

    def warrior(self, fighter: Fighter) -> str:
        """A warrior with its numbers as they are now, centred on the origin."""
        card = self._game.rules.cards[fighter.card]
        badges = _badge("strength", -17.5, 10.5, fighter.strength, fighter.strength > card.strength)
        badges += _badge("health", 17.5, 11, fighter.life, fighter.wounds > 0)
        if fighter.shield:
            badges += _badge("shield", -18.5, -8, fighter.shield, fighter.shield > card.shield)
        return self.disc(fighter.card) + badges

    def remark(self, fighter: Fighter) -> str:
        """A warrior's numbers and state in words, for the pointer and for screen readers."""
        numbers = [tr("strength {strength}", strength=fighter.strength)]
        numbers += [tr("shield {shield}", shield=fighter.shield)] if fighter.shield else []
        numbers += (
            [tr("{wounds:# wound|# wounds}", wounds=fighter.wounds)] if fighter.wounds else []
        )
        name = self._game.rules.cards[fighter.card].name
        return tr(
            "{name}: {numbers}, {life} life left.",
            name=name,
            numbers=", ".join(numbers),
            life=fighter.life,
        )

    def on_hover(self, fighter: Fighter, reach: Range, faces: Faces) -> str:
        """A warrior's card, and where it can move and hit; the style sheet shows it on hover."""
        board, (x, y) = self._game.board, centre(Place.named(fighter.field))
        name, field = board.label(fighter.field), board[fighter.field]
        says = f"{name}: {field.describe()}. {self.remark(fighter)}"
        marks = "".join(
            f'<circle cx="{to_x:.0f}" cy="{to_y:.0f}" r="{radius}" {look}/>'
            for fields, radius, look in (
                (reach.moves, 8, f'fill="{OPEN}" stroke="#fff" stroke-width="2"'),
                (reach.targets, 26, f'fill="none" stroke="{HIGHLIGHT}" stroke-width="4"'),
            )
            for to_x, to_y in (centre(Place.named(name)) for name in fields)
        )
        # The card lies in the board's far corner, clear of the marks.
        right, bottom = (2 * board.width - 1) * HALF_WIDTH, (board.height - 1) * ROW_HEIGHT + RADIUS
        size = max(right, bottom, 300) / 2_200
        left = right - size * WIDTH if x < right / 2 else -HALF_WIDTH
        top = max(bottom - size * HEIGHT, -RADIUS) if y < bottom / 2 else -RADIUS
        card = art.placed(faces.shape(fighter.card), left, top, size)
        return (
            f'<path data-field="{fighter.field}" aria-label="{escape(says)}" d="{HEXAGON}" '
            f'transform="translate({x:.1f} {y:.1f})" fill="transparent"/>'
            f'<g class="tl-peek">{marks}{card}</g>'
        )

    def _disc(self, card_id: str) -> str:
        rules = self._game.rules
        livery = Livery.of(rules.nations[rules.cards[card_id].nation])
        face = (
            f'<circle cy="1.6" r="19" fill="{art.INK}" opacity=".5"/>'
            + disc(18.3, livery.colour, "#ffffff", 1.4)
            + disc(13.5, livery.tint(0.45))
            + art.placed(weapon_emblem(rules, card_id, livery.colour), 0, 0, 0.28)
        )
        return art.placed(face, 0, -1)


@lru_cache(maxsize=32)
def pieces_of(game: Game) -> Pieces:
    """The art for a record's `start`."""
    return Pieces(game)


def _badge(number: str, x: float, y: float, value: int, changed: bool) -> str:
    """A changed number is white on a strong colour: green if boosted, red if wounded."""
    shape, ink = art.symbol(number), art.INK
    if changed:
        colour, ink = _WOUNDED if number == "health" else _BOOSTED, "#ffffff"
        shape = art.placed(number_emblem(number, colour=colour), 0, 0, 0.2)
    return art.placed(
        shape + art.text(0, 3.7, value, 11 if value < 10 else 8, ink, bold=True), x, y
    )
