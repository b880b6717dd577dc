"""Round tokens: warriors, power, gold, wounds, and what spells give."""

from collections.abc import Iterator

from taulinor.draw import art
from taulinor.draw.card import WHITE, Livery, disc
from taulinor.draw.emblems import nation_emblem, number_emblem
from taulinor.draw.lettering import fitted_line
from taulinor.kit.order import Order
from taulinor.kit.sheets import FOOT, MARGIN, Piece, Sheet, icon, numbered
from taulinor.rules.model import RuleSet

GOLD_TOKENS, WOUND_TOKENS = 50, 20  # as in the author's box
SPELL_TOKENS = 10  # of one-off strength, and of one-off shield
_SMALL, _GAP = 18, 1.0  # mm
_POWER, _GOLD, _BLOOD, _SPELL = "#4b2e83", "#f7cb45", "#b3261e", "#2f8f6b"
_DROP = "M0-30C8-14 20-4 20 10A20 20 0 0 1-20 10C-20-4-8-14 0-30z"


def token_sheets(order: Order) -> list[Sheet]:
    """Every token, in rows from the top left."""
    size = order.page_size()
    pages: list[list[Piece]] = [[]]
    x, y, row_height = MARGIN, MARGIN, 0.0
    for _, face, across in tokens_of(order):
        if x + across > size[0] - MARGIN:
            x, y, row_height = MARGIN, y + row_height + _GAP, 0.0
        if y + across > size[1] - FOOT:
            pages.append([])
            x, y, row_height = MARGIN, MARGIN, 0.0
        pages[-1].append(Piece(icon(face, 100), x, y, across, across))
        x, row_height = x + across + _GAP, max(row_height, across)
    return numbered(order, "tokens", [Sheet(size, pieces) for pieces in pages])


def needs_spell_tokens(rules: RuleSet) -> bool:
    """A spell that only heals leaves nothing to mark."""
    spells = (card.spell for card in rules.cards.values() if card.copies)
    return any(spell and (spell.strength or spell.shield) for spell in spells)


def tokens_of(order: Order) -> Iterator[tuple[str, str, int]]:
    """Each token's name, its face, 100 units across, and its size in millimetres."""

    def blank(colour: str, ring: str) -> str:
        ground = WHITE if order.ink_saving else colour
        ring = colour if order.ink_saving else ring
        return disc(49.85, ground, art.INK, 0.3) + disc(44, "none", ring, 1.2 + order.ink_saving)

    for nation_id, nation in order.rules.nations.items():
        livery = Livery.of(nation, order.ink_saving)
        emblem = art.placed(nation_emblem(order.rules, nation_id, livery.on_ground), 0, -22, 0.32)
        for number in range(1, order.rules.settings.army_limit + 1):
            label = fitted_line(0, 13, str(number), 50, 56, livery.on_ground)
            face = blank(nation.colour_code, livery.on_ground) + emblem + label
            yield f"{nation_id}-{number}", face, order.token
    star = art.placed(art.symbol("power"), 0, 0, 1.6 if order.ink_saving else 2.7)
    yield "power", blank(_POWER, "#c9b4f2") + star, order.token
    small = min(_SMALL, order.token)
    coin = blank(_GOLD, "#b8860b") + fitted_line(0, 0, "1", 62, 60)
    drop = f'<path d="{_DROP}" fill="{_BLOOD if order.ink_saving else WHITE}"/>'
    yield from [("gold", coin, small)] * GOLD_TOKENS
    yield from [("wound", blank(_BLOOD, WHITE) + drop, small)] * WOUND_TOKENS
    if needs_spell_tokens(order.rules):
        for gift in ("strength", "shield"):
            sign = art.placed(number_emblem(gift, hollow=order.ink_saving), 0, 0, 0.78)
            face = blank(_SPELL, WHITE) + sign + fitted_line(0, -2, "+1", 40, 50)
            yield from [(f"extra-{gift}", face, small)] * SPELL_TOKENS
