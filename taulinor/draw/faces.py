"""The printed cards that a game table shows. Each is defined once, in the board's picture, and
used from there."""

import base64
import zlib
from dataclasses import replace

from markupsafe import Markup

from taulinor.draw.card import HEIGHT, WIDTH, card_back_svg, card_or_emblem
from taulinor.draw.overlay import Overlay
from taulinor.errors import TaulinorError
from taulinor.language import cached_by_language
from taulinor.pictures.folder import Artwork
from taulinor.play.game import Game


class Faces:
    """The cards of one game's nations, with the designer's `pictures` on them. A card whose
    picture cannot be used keeps its emblem, and `faults` says why."""

    def __init__(self, game: Game, pictures: tuple[Artwork, ...]) -> None:
        rules, artwork = game.rules, {each.subject: each for each in pictures}
        self.faults: list[TaulinorError] = []
        drawn = {
            key: card_or_emblem(rules, key, artwork.get(key), self.faults.append)
            for key in seated_cards(game)
        }
        for corner, nation in game.seats.items():
            drawn[f"back of {corner}"] = card_back_svg(rules, rules.nation_id(nation))
        self._ids = {key: id_of(svg) for key, svg in drawn.items()}
        self._definitions = "".join(
            f'<image id="{self._ids[key]}" width="{WIDTH}" height="{HEIGHT}" '
            f'href="data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"/>'
            for key, svg in drawn.items()
        )

    def defined_in(self, overlay: Overlay) -> Overlay:
        """For the board of a page that shows these cards."""
        return replace(overlay, definitions=overlay.definitions + self._definitions)

    def shape(self, card_id: str) -> str:
        """A card, as an element of an SVG."""
        return f'<use href="#{self._ids[card_id]}"/>'

    def card(self, card_id: str) -> Markup:
        """A card, as an element of the page."""
        return Markup(f'<svg viewBox="0 0 {WIDTH} {HEIGHT}">{self.shape(card_id)}</svg>')

    def back(self, corner: str) -> Markup:
        """The back of a player's cards."""
        return self.card(f"back of {corner}")


@cached_by_language(16)
def faces_of(game: Game, pictures: tuple[Artwork, ...] = ()) -> Faces:
    """The cards for a record's `start`."""
    return Faces(game, pictures)


def seated_cards(game: Game) -> list[str]:
    """The ids of the cards of the nations that play."""
    seated = {game.rules.nation_id(nation) for nation in game.seats.values()}
    return [key for key, card in game.rules.cards.items() if card.nation in seated]


def id_of(drawing: str) -> str:
    """A checksum, as a page may show several rule sets."""
    return f"tl-{zlib.crc32(drawing.encode()):x}"
