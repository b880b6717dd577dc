"""A warrior's or a spell's card, for the screen and for print. A unit is a tenth of a millimetre.

The pictures have no ids and no styles, so any number can stand on one page.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from html import escape

from taulinor.draw import art
from taulinor.draw.emblems import nation_emblem, number_emblem, weapon_emblem
from taulinor.draw.language import Language
from taulinor.draw.lettering import SERIF, fitted_block, fitted_line, fitted_size
from taulinor.errors import TaulinorError
from taulinor.pictures.folder import Artwork
from taulinor.pictures.framing import Box
from taulinor.rules.model import RuleSet
from taulinor.rules.parts import Card, Nation

WIDTH, HEIGHT = 630, 880
WINDOW = (40, 152, 550, 322)  # the picture's left, top, width and height
WHITE = "#ffffff"

_PICTURE_BOXES = {"window": WINDOW, "full": (26, 26, 578, 828), "whole": (0, 0, WIDTH, HEIGHT)}
_BANDS = {"window": 474, "full": 540}  # the top of the nation's band
_MAX_TRAITS = 8
_SMALLEST_PRINT = 17.6  # five points


@dataclass(frozen=True)
class Livery:
    """A nation's colours. To save ink, large areas stay white."""

    colour: str
    ink_saving: bool = False

    @classmethod
    def of(cls, nation: Nation, ink_saving: bool = False) -> "Livery":
        """The colours of a nation."""
        return cls(nation.colour_code, ink_saving)

    @property
    def ground(self) -> str:
        """A large area in the nation's colour."""
        return self.tint(1)

    @property
    def paper(self) -> str:
        """What small text stands on."""
        return WHITE if self.ink_saving else art.PAPER

    @property
    def deep(self) -> str:
        """The colour, dark enough to read on paper."""
        return art.mixed(
            self.colour, art.INK, 0.2 if art.readable_on(self.colour) == WHITE else 0.5
        )

    @property
    def on_ground(self) -> str:
        """Lettering on `ground`."""
        return self.deep if self.ink_saving else art.readable_on(self.colour)

    def tint(self, share: float) -> str:
        """A large area in a paler shade."""
        return WHITE if self.ink_saving else art.mixed(art.PAPER, self.colour, share)


def card_svg(
    rules: RuleSet,
    card_id: str,
    *,
    lang: str | None = None,
    ink_saving: bool = False,
    artwork: Artwork | None = None,
    sharpness: float = 0.6,
) -> str:
    """The face of a card, 63 × 88 mm. The designer's picture has `sharpness` pixels to a unit."""
    card_id = rules.card_id(card_id)
    card, say = rules.cards[card_id], Language(lang, rules.own)
    livery = Livery.of(rules.nations[card.nation], ink_saving)
    numbers = ", ".join(
        f"{say(f'word.{n}')} {printed_number(rules, card_id, n)}" for n in card.numbers
    )
    layout = _layout(artwork)
    picture = _scene(rules, card_id, livery)
    if artwork:
        from taulinor.pictures.cropping import card_crop  # slow to import

        picture = card_crop(artwork, _PICTURE_BOXES[layout], sharpness)
    if layout == "whole":
        return sheet(WIDTH, HEIGHT, picture, f"{card.name}. {numbers}")
    band = _BANDS[layout]
    face = box(0, 0, WIDTH, HEIGHT, livery.ground)
    face += box(26, 26, WIDTH - 52, HEIGHT - 52, livery.paper, livery.deep, 22) + picture
    face += box(*_PICTURE_BOXES[layout], "none", livery.deep)
    if layout == "full":
        plates = box(150, 50, 440, 78, livery.paper, round_by=12) + box(
            40, 590, 550, 258, livery.paper
        )
        face += f'<g opacity=".86">{plates}</g>'
    face += (
        art.placed(_number(rules, card_id, "cost", ink_saving), 92, 89, 1.1)
        + fitted_block(
            [(say.name(card.name), "")],
            (156, 36, 430, 106) if layout == "window" else (156, 52, 428, 74),
            54,
        )
        + box(40, band, 550, 50, livery.ground, livery.deep)
        + art.placed(nation_emblem(rules, card.nation, livery.on_ground), 70, band + 25, 0.4)
        + art.placed(nation_emblem(rules, card.nation, livery.on_ground), 560, band + 25, 0.4)
        + fitted_block(
            [(kind_of(rules, card_id, say), "")], (100, band + 3, 430, 44), 33, livery.on_ground
        )
        + fitted_block(_traits(rules, card_id, say), *_room_for_traits(card, layout))
    )
    for x, number in zip((135, 315, 495), card.numbers[1:], strict=False):
        face += art.placed(_number(rules, card_id, number, ink_saving), x, 740, 0.94)
        face += art.text(x, 810, say(f"word.{number}"), 24)
    marked = any(rules.is_starred(card_id, number) for number in card.numbers)
    footer = f"{say('card.provisional')} · {say.credit(rules)}" if marked else say.credit(rules)
    face += fitted_block([("", footer)], (36, 824, WIDTH - 72, 22), 18, art.FAINT_INK)
    return sheet(WIDTH, HEIGHT, face, f"{card.name}. {numbers}")


def card_or_emblem(
    rules: RuleSet, card_id: str, artwork: Artwork | None, report: Callable[[TaulinorError], None]
) -> str:
    """A card for the screen, where a damaged picture must hide neither it nor the others."""
    try:
        return card_svg(rules, card_id, artwork=artwork)
    except TaulinorError as error:
        report(error)
        return card_svg(rules, card_id)


def is_crowded(
    rules: RuleSet, card_id: str, lang: str | None = None, artwork: Artwork | None = None
) -> bool:
    """Whether a card's free text makes its words too small to read in print."""
    card, layout = rules.cards[card_id], _layout(artwork)
    if not card.text or layout == "whole":
        return False
    words = _traits(rules, card_id, Language(lang, rules.own))
    return fitted_size(words, *_room_for_traits(card, layout)) < _SMALLEST_PRINT


def card_back_svg(rules: RuleSet, nation_id: str, *, ink_saving: bool = False) -> str:
    """The back of a nation's cards. Its white edge hides a printer's small slips."""
    nation = rules.nations[nation_id]
    livery = Livery.of(nation, ink_saving)
    ink = livery.on_ground
    diamond = f'<path d="M0-238 238 0 0 238-238 0z" fill="none" stroke="{ink}" stroke-width="3"/>'
    seal = diamond + disc(178, livery.ground, ink) + disc(164, livery.paper)
    seal += art.placed(nation_emblem(rules, nation_id, livery.deep), 0, 0, 2.4)
    back = (
        box(35, 35, WIDTH - 70, HEIGHT - 70, livery.ground, round_by=26)
        + box(55, 55, WIDTH - 110, HEIGHT - 110, "none", ink, 14)
        + fitted_line(WIDTH / 2, 132, "TAULINOR", 62, 460, ink)
        + art.placed(seal, WIDTH / 2, HEIGHT / 2)
        + fitted_block([(nation.name, "")], (80, 695, WIDTH - 160, 105), 54, ink)
    )
    return sheet(WIDTH, HEIGHT, back, nation.name)


def printed_number(rules: RuleSet, card_id: str, number: str) -> str:
    """One of a card's numbers, with a star if it is provisional."""
    return f"{getattr(rules.cards[card_id], number)}{'*' * rules.is_starred(card_id, number)}"


def kind_of(rules: RuleSet, card_id: str, say: Language) -> str:
    """'Smaudim', 'Smaudim · Leader'."""
    card = rules.cards[card_id]
    kinds = [say(f"word.{kind}") for kind in ("leader", "spell") if getattr(card, kind)]
    return " · ".join([rules.nations[card.nation].name, *kinds])


def sheet(width: float, height: float, content: str, label: str = "") -> str:
    """An SVG of true size, with serif lettering."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{escape(label)}" '
        f'viewBox="0 0 {width:g} {height:g}" width="{width / 10:g}mm" height="{height / 10:g}mm" '
        f'font-family="{SERIF}">{content}</svg>'
    )


def box(
    x: float,
    y: float,
    width: float,
    height: float,
    fill: str,
    line: str = "none",
    round_by: int = 0,
) -> str:
    """A rectangle."""
    return (
        f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="{round_by}" '
        f'fill="{fill}" stroke="{line}" stroke-width="3"/>'
    )


def disc(radius: float, fill: str, line: str = "none", thickness: float = 3) -> str:
    """A circle around the origin."""
    return f'<circle r="{radius:g}" fill="{fill}" stroke="{line}" stroke-width="{thickness:g}"/>'


def _layout(artwork: Artwork | None) -> str:
    return artwork.framing.layout if artwork else "window"


def _room_for_traits(card: Card, layout: str) -> tuple[Box, float]:
    """Their box, and the largest size of their letters."""
    top, (bottom, size) = _BANDS[layout] + 62, (816, 38) if card.spell else (682, 30)
    return (44, top, 542, bottom - top), size


def _number(rules: RuleSet, card_id: str, number: str, ink_saving: bool) -> str:
    value = getattr(rules.cards[card_id], number)
    markup = number_emblem(number, hollow=ink_saving or (number == "shield" and not value))
    markup += fitted_line(0, -1, str(value), 62, 56)
    if rules.is_starred(card_id, number):
        markup += art.text(51, -16, "*", 44, bold=True)
    return markup


def _scene(rules: RuleSet, card_id: str, livery: Livery) -> str:
    """The weapon before a rising sun."""
    left, top, width, height = WINDOW
    across, down = width / 2, height / 2

    def edge(degrees: float) -> str:
        x, y = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        reach = 1 / max(abs(x) / across, abs(y) / down)
        return f"{x * reach:.0f},{y * reach:.0f}"

    rays = "".join(f"M0,0 {edge(angle - 5)} {edge(angle + 5)}z" for angle in range(0, 360, 20))
    far = f"M{-across} {down}V70l60-52 48 44 40-22 127 70 120-84 46 34 54-58 55 62V{down}z"
    near = f"M{-across} {down}V112q120-44 275 4t275-16V{down}z"
    scene = box(-across, -down, width, height, livery.tint(0.2)) + "".join(
        f'<path d="{outline}" fill="{livery.tint(share)}"/>'
        for outline, share in ((rays, 0.3), (far, 0.55), (near, 0.8))
    )
    scene += disc(142, livery.paper, livery.deep) + disc(133, "none", livery.colour, 1.5)
    scene += art.placed(weapon_emblem(rules, card_id, livery.colour), 0, 0, 2.12)
    return art.placed(scene, left + across, top + down)


def _traits(rules: RuleSet, card_id: str, say: Language) -> list[tuple[str, str]]:
    card, settings = rules.cards[card_id], rules.settings
    text = [("", say.name(card.text))] if card.text else []
    if card.spell:
        return [(say.spell(card.spell), ""), ("", say("card.cast")), *text]
    reach = say(f"card.ranged-{str(settings.ranged_adjacent).lower()}")
    traits = [(say("word.ranged") + ".", reach)] if card.ranged else []
    traits += [
        (say.name(ability.name) + ".", say.ability(ability, settings))
        for ability in rules.abilities_of(card_id)
    ]
    if len(traits) > _MAX_TRAITS:  # too many to name, but what they come to still fits
        traits = [*traits[: card.ranged], ("", say.ability(rules.effect(card_id), settings))]
    if not rules.effect(card_id).any_terrain:
        traits.append(("", say.barred(rules.barred_to_card(card_id))))
    return [*traits, *text]
