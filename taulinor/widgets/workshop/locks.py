"""Every card's numbers, as buttons that lock and unlock them."""

from collections.abc import Collection
from html import escape

from taulinor.draw.controls import button, element
from taulinor.rules.model import RuleSet
from taulinor.rules.parts import CARD_NUMBERS

_PADLOCK = (
    '<svg viewBox="0 0 10 12" fill="currentColor"><rect y="5" width="10" height="7" rx="1"/>'
    '<path d="M2.5 5V3.5a2.5 2.5 0 0 1 5 0V5" fill="none" stroke="currentColor" '
    'stroke-width="1.4"/></svg>'
)


def locks_markup(rules: RuleSet, locked: Collection[tuple[str, str]]) -> str:
    """A small table for each nation."""

    def lock(card_id: str, number: str) -> str:
        card, shut = rules.cards[card_id], (card_id, number) in locked
        tip = (
            f"The {number} of {card.name} is {card.source(number)}. Click to {'un' * shut}lock it."
        )
        value, icon = str(getattr(card, number)), _PADLOCK * shut
        return button(value, "lock", f"{card_id}/{number}", pressed=shut, tip=tip, icon=icon)

    tables = []
    for nation_id, nation in rules.nations.items():
        headings = (element("th", escape(word)) for word in (nation.name, *CARD_NUMBERS))
        rows = ["".join(headings)] + [
            element("td", escape(card.name))
            + "".join(element("td", lock(card_id, number)) for number in CARD_NUMBERS)
            for card_id, card in rules.cards.items()
            if card.nation == nation_id
        ]
        table = element("table", "".join(element("tr", row) for row in rows))
        tables.append(f'<div class="tl-player" style="--nation:{nation.colour_code}">{table}</div>')
    return element("div", "".join(tables), "tl-locks")
