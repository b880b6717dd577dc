"""Emblems of nations and weapons, each about 100 units across and centred on the origin."""

import re

from taulinor.draw import art
from taulinor.rules.model import RuleSet

_STEEL, _DARK_STEEL, _WOOD, _BRASS = "#e8edf1", "#a9b4bf", "#96663a", "#e9b949"

# Silhouettes, one for each nation that a rule set may have, in the order of its nations.
_NATIONS = (
    # leaf
    "M0-48C30-26 42 12 3 33V48H-3V33C-42 12-30-26 0-48z"
    "M0-28-2-6-13-15-2 1-2 13-18 2-2 20V28H2V20L18 2 2 13 2 1 13-15 2-6z",
    # anvil under sparks
    "M-48-14H-20V-19H44V-6C26-4 18 2 18 10S26 22 34 26V36H14Q6 27-2 36H-24V26C-14 22-8 17-8 10"
    "S-14 3-20 2C-34 1-43-5-48-14zM6-26 2-37 6-47 10-37zM-5-26-15-31-19-40-9-35z"
    "M17-26 21-35 31-40 27-31z",
    # tower
    "M-30-44H-17V-33H-7V-44H7V-33H17V-44H30V-20L22-12 25 32 33 36V44H10V26A10 10 0 0 0-10 26V44"
    "H-33V36L-25 32-22-12-30-20zM-4-12A4 4 0 0 1 4-12V3H-4z",
    # peak under a star
    "M-48 36-24-4-16 7 4-30 26 8 31 1 48 36zM4-19-8 3-1-1 4 7 9-2 16 2z"
    "M-24-46-21-35-10-32-21-29-24-18-27-29-38-32-27-35z",
    # moon
    "M4-44A44 44 0 1 0 40 20 37 37 0 0 1 4-44zM24-28 28-16 40-12 28-8 24 4 20-8 8-12 20-16z",
    # flame
    "M2-48C6-26 32-14 32 14A32 32 0 0 1-32 14C-32 0-24-8-20-18-16-12-14-8-12-6-12-22-8-36 2-48z"
    "M0 4C-6 14-13 18-13 26A13 12 0 0 0 13 26C13 18 4 14 0 4z",
    # waves
    "".join(f"M-42 {y}q14-16 28 0t28 0 28 0v13q-14-16-28 0t-28 0-28 0z" for y in (-32, -6, 20)),
    # crown
    "M-44-24-22-2 0-38 22-2 44-24 35 22H-35zM-35 28H35V38H-35zM0-6-7 5 0 16 7 5z",
)

_SHIELD = "M0-46C12-38 24-36 36-36 38 4 28 32 0 48-28 32-38 4-36-36-24-36-12-38 0-46z"
_RAYS = "M30-30 38-38M-30-30-38-38M30 30 38 38M-30 30-38 38M42 0H53M-42 0H-53"

_WEAPONS = {
    "sword": '<g transform="rotate(40)">'
    f'<path d="M0-62 7-50V22H-7V-50z" fill="{_STEEL}"/>'
    f'<path d="M0-62 7-50V22H0z" fill="{_DARK_STEEL}" stroke-width=".8"/>'
    f'<path d="M-4 28H4V48H-4z" fill="{{colour}}"/><path d="M-4 35 4 33M-4 42 4 40"/>'
    f'<path d="M-23 17Q0 25 23 17L21 26Q0 33-21 26z" fill="{_BRASS}"/>'
    f'<circle cy="53" r="6.5" fill="{_BRASS}"/></g>',
    "bow": '<g transform="rotate(-40) translate(4 0)"><path d="M-12-52-34 0-12 52" fill="none"/>'
    '<path d="M-15-57C-8-40 24-34 21 0 24 34-8 40-15 57-17 36 14 30 13 0 14-30-17-36-15-57z" '
    f'fill="{_WOOD}"/><path d="M12-9H22V9H12z" fill="{_BRASS}"/>'
    '<path d="M-44-9H-30L-21 0-30 9H-44L-37 0z" fill="{colour}"/>'
    f'<path d="M-38-1.7H38V1.7H-38z" fill="#e6c995" stroke-width="1.1"/>'
    f'<path d="M54 0 34-8 38 0 34 8z" fill="{_STEEL}"/></g>',
    "shield": f'<path d="{_SHIELD}" fill="{_STEEL}" transform="scale(1.06)"/>'
    f'<path d="{_SHIELD}" fill="{{colour}}" transform="scale(.86)"/>'
    '<g transform="translate(0 -2) scale(.46)" stroke="none">{badge}</g>',
    "hammer": '<g transform="rotate(35) translate(0 3)">'
    f'<path d="M-4.5-52H4.5V52H-4.5z" fill="{_WOOD}"/>'
    '<path d="M-5.5 24H5.5V48H-5.5z" fill="{colour}"/><path d="M-5 33 5 30M-5 42 5 39"/>'
    f'<path d="M-7 48H7V55H-7z" fill="{_BRASS}"/>'
    f'<path d="M-24-44H24V-16H-24z" fill="{_STEEL}"/>'
    f'<path d="M-24-47H-31L-35-42V-18L-31-13H-24zM24-47H31L35-42V-18L31-13H24z" '
    f'fill="{_DARK_STEEL}"/><path d="M0-39 9-30 0-21-9-30z" fill="{{colour}}"/></g>',
    "cannon": f'<path d="M-48 38-14 4 4 14-38 42z" fill="{_WOOD}"/>'
    f'<g transform="translate(-2 -4) rotate(-24)"><circle cx="-44" r="5" fill="{_BRASS}"/>'
    f'<path d="M-27-15 40-10V10L-27 15A15 15 0 0 1-27-15z" fill="{_DARK_STEEL}"/>'
    f'<path d="M-26-9 38-5.5" stroke="{_STEEL}" stroke-width="3"/>'
    f'<path d="M38-12 50-16V16L38 12zM-20-16H-14V16H-20zM14-13H19V13H14z" fill="{_BRASS}"/></g>'
    f'<g transform="translate(0 22)"><circle r="22" fill="{_WOOD}"/>'
    '<circle r="16" fill="#f3e6c8"/><path d="M-16 0H16M0-16V16M-11-11 11 11M11-11-11 11" '
    'stroke-width="2.4"/><circle r="5.5" fill="{colour}"/></g>',
    # Spells.
    "heal": f'<path d="{_RAYS}" stroke="{_BRASS}" stroke-width="4"/>'
    '<path d="M-11-32H11V-11H32V11H11V32H-11V11H-32V-11H-11z" fill="#5fb878"/>',
    "might": f'<path d="{_RAYS}" stroke="{_BRASS}" stroke-width="4"/>'
    '<path d="M12-44-24 6H-4L-12 44 24-8H4z" fill="#f6b26b"/>',
    "ward": f'<path d="{_RAYS}" stroke="{_BRASS}" stroke-width="4"/>'
    f'<path d="{_SHIELD}" fill="#bcd0e4" transform="scale(.7)"/>'
    '<path d="M0-18 4-4 18 0 4 4 0 18-4 4-18 0-4-4z" fill="#fff"/>',
}
_CROWN = (
    f'<path transform="translate(-27 -33) rotate(-32) scale(.5)" stroke-width="3" fill="{_BRASS}" '
    'd="M-44-24-22-2 0-38 22-2 44-24 35 26H-35z"/>'
)

_WEAPON_WORDS = {
    "sword": ("macil", "sword", "meč"),
    "bow": ("turma", "bow", "archer", "luk"),
    "shield": ("quinga", "dnag", "shield", "štít"),
    "hammer": ("bolga", "hammer", "kladivo"),
    "cannon": ("dorjar", "cannon", "gun", "dělo"),
}

# What stands behind each of a card's numbers: an outline and its colour.
_NUMBERS = {
    "cost": ("M-44 0A44 44 0 1 0 44 0 44 44 0 1 0-44 0z", "#f7cb45"),
    "strength": (
        "M0-50 12-33 34-38 32-16 50 0 32 16 34 38 12 33 0 50-12 33-34 38-32 16-50 0-32-16-34-38"
        "-12-33z",
        "#f6b26b",
    ),
    "health": (
        "M0-28C14-54 50-42 48-10 46 14 18 32 0 47-18 32-46 14-48-10-50-42-14-54 0-28z",
        "#f2a0a0",
    ),
    "shield": (_SHIELD, "#bcd0e4"),
}


def nation_emblem(rules: RuleSet, nation_id: str, colour: str) -> str:
    """A nation's sign in one colour. No two nations of a rule set share one."""
    outline = _NATIONS[list(rules.nations).index(nation_id)]
    return f'<path d="{outline}" fill="{colour}" fill-rule="evenodd"/>'


def number_emblem(number: str, *, hollow: bool = False, colour: str = "") -> str:
    """The shape behind a card's cost, strength, health or shield."""
    outline, colour = _NUMBERS[number][0], colour or _NUMBERS[number][1]
    return (
        f'<path d="{outline}" fill="{"#ffffff" if hollow else colour}" stroke="{art.INK}" '
        'stroke-width="3" stroke-linejoin="round"/>'
    )


def weapon_of(rules: RuleSet, card_id: str) -> str:
    """The weapon that the card's name or id speaks of, or else one that suits its numbers."""
    card = rules.cards[card_id]
    if spell := card.spell:
        gifts = {"heal": spell.heal, "might": spell.strength, "ward": spell.shield}
        return max(gifts, key=gifts.__getitem__)
    words = re.findall(r"\w+", re.sub("['’]", "", f"{card.name} {card_id}".lower()))
    named = (weapon for word in words for weapon, own in _WEAPON_WORDS.items() if word in own)
    return next(named, "bow" if card.ranged else "shield" if card.shield else "sword")


def weapon_emblem(rules: RuleSet, card_id: str, colour: str) -> str:
    """A card's weapon, trimmed with a colour. A leader has a crown too."""
    badge = nation_emblem(rules, rules.cards[card_id].nation, art.readable_on(colour))
    drawing = _WEAPONS[weapon_of(rules, card_id)].format(colour=colour, badge=badge)
    drawing += _CROWN * rules.cards[card_id].leader
    return f'<g stroke="{art.INK}" stroke-width="1.6" stroke-linejoin="round">{drawing}</g>'
