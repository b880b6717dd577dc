"""Every card's numbers, as buttons that lock and unlock them."""

from collections.abc import Collection

from markupsafe import Markup

from taulinor.draw.controls import box, button, element, html, in_colour
from taulinor.language import tr
from taulinor.rules.model import RuleSet
from taulinor.rules.parts import CARD_NUMBERS, key_words

_PADLOCK = Markup(
    '<svg viewBox="0 0 10 12" fill="currentColor"><rect y="5" width="10" height="7" rx="1"/>'
    '<path d="M2.5 5V3.5a2.5 2.5 0 0 1 5 0V5" fill="none" stroke="currentColor" '
    'stroke-width="1.4"/></svg>'
)


def locks_markup(rules: RuleSet, locked: Collection[tuple[str, str]]) -> Markup:
    """A small table for each nation."""

    def lock(card_id: str, number: str) -> Markup:
        card, shut = rules.cards[card_id], (card_id, number) in locked
        if number not in card.numbers:
            return Markup()
        source = (
            ""
            if rules.own
            else tr(
                "The {number} of {card} is {source}. ",
                number=key_words(number),
                card=card.name,
                source=key_words(card.source(number)),
            )
        )
        tip = source + (tr("Click to unlock it.") if shut else tr("Click to lock it."))
        face = _PADLOCK if shut else None, str(getattr(card, number))
        return button(face, "lock", f"{card_id}/{number}", pressed=shut, tip=tip)

    tables = []
    for nation_id, nation in rules.nations.items():
        rows = [
            html(element("th", word) for word in (nation.name, *map(key_words, CARD_NUMBERS)))
        ] + [
            html(element("td", card.name), (element("td", lock(card_id, n)) for n in CARD_NUMBERS))
            for card_id, card in rules.cards.items()
            if card.nation == nation_id
        ]
        table = element("table", (element("tr", row) for row in rows))
        tables.append(in_colour(nation.colour_code, table, style="tl-player"))
    return box(tables, style="tl-locks")
