"""The table of who kills whom, and the warnings above it."""

from markupsafe import Markup

from taulinor.draw import controls
from taulinor.draw.controls import element, html, paragraph
from taulinor.experiments.kills import flags, hits_to_kill, warriors_of
from taulinor.language import tr
from taulinor.rules.model import RuleSet

_MAX_FLAGS_OPEN = 2
_PALEST = 5


def flags_markup(rules: RuleSet) -> Markup:
    """The cards that need attention."""
    found = [
        paragraph(flag.sentence, "tl-caveat tl-grave" if flag.grave else "tl-caveat")
        for flag in flags(rules)
    ]
    if rest := found[_MAX_FLAGS_OPEN:]:
        more = element(
            "summary", tr("{warnings:# more warning|# more warnings}", warnings=len(rest))
        ) + html(rest)
        found[_MAX_FLAGS_OPEN:] = [element("details", more)]
    return html(found)


def kills_markup(rules: RuleSet, chosen: str = "", *, helped: bool = False) -> Markup:
    """Attackers down the side and victims along the top, with the `chosen` card's picked out."""
    hits = hits_to_kill(rules, helped=helped)
    cards = warriors_of(rules)

    def label(card_id: str) -> Markup:
        card = rules.cards[card_id]
        colour = rules.nations[card.nation].colour_code
        name = element("span", card.name, title=card.name)
        return controls.in_colour(colour, name, "th", "tl-lit" if card_id == chosen else "")

    def cell(attacker: str, victim: str) -> Markup:
        if (attacker, victim) not in hits:
            return element("td")
        count = hits[attacker, victim]
        one, other = rules.cards[attacker].name, rules.cards[victim].name
        tip = (
            tr("{one} kills {other} in {hits:# hit|# hits}", one=one, other=other, hits=count)
            if count
            else tr("{one} cannot hurt {other}", one=one, other=other)
        )
        style = f"tl-hits-{min(count or 0, _PALEST)}"
        lit = chosen in (attacker, victim)
        return element("td", str(count or "∞"), f"{style} tl-lit" if lit else style, title=tip)

    corner = element(
        "th", [controls.words(tr("victim →")), element("br"), controls.words(tr("attacker ↓"))]
    )
    rows = [html(corner, map(label, cards))]
    rows += [html(label(one), (cell(one, other) for other in cards)) for one in cards]
    return element("table", (element("tr", row) for row in rows), "tl-kills")
