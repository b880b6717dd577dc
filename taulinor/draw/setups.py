"""Every set-up at a table as one picture: a row for each choice of nations, a tile for each way to
seat them."""

from collections import defaultdict

from markupsafe import Markup

from taulinor.draw import art
from taulinor.draw.controls import box, element, paragraph, words
from taulinor.language import Message, numeral, tr
from taulinor.studies.setups import LOPSIDED, Setup, setups_of
from taulinor.studies.study import Study
from taulinor.studies.summary import setup_score
from taulinor.words import listed

_KEY = Message(
    "Each tile is the board, with a nation in each taken corner. The number is the score of the "
    "ringed side. ✓ is recommended, and a striped tile is lopsided. Hover for the ±."
)


def setups_picture(study: Study) -> Markup:
    """The fairest of each row is on its left."""
    setups, rows = setups_of(study), defaultdict(list)
    order, recommended = study.rules.nation_names.index, setups.recommended()
    for each in setups.ranked:
        nations = [nation for _, nation in each.seats]
        sides = (
            sorted(nations[side :: study.plan.sides], key=order) for side in range(study.plan.sides)
        )
        rows[tuple(sorted(tuple(map(order, side)) for side in sides))].append(each)
    names = study.rules.nation_names
    return box(
        (
            box(
                words(tr(" v ").join(listed(names[n] for n in side) for side in sides)),
                box(_tile(study, each, each in recommended) for each in rows[sides]),
            )
            for sides in sorted(rows)
        ),
        paragraph(_KEY, "tl-soft"),
        style="tl-setups",
    )


def _tile(study: Study, setup: Setup, is_recommended: bool) -> Markup:
    corners = [corner for corner, _ in setup.seats]
    ringed = corners[corners.index(setup.most_uneven) % study.plan.sides :: study.plan.sides]
    chips = []
    for corner, nation in setup.seats:
        colour = study.rules.nation(nation).colour_code
        chips.append(
            Markup('<i class="tl-{}{}" style="background:{};color:{}">{}</i>').format(
                corner,
                " tl-ringed" * (corner in ringed),
                colour,
                art.readable_on(colour),
                nation[:2],
            )
        )
    kind = "tl-fair" if is_recommended else "tl-lopsided" if setup.gap > LOPSIDED else ""
    score = element("b", "✓" * is_recommended + numeral(setup.score, ".0%"))
    return element("span", [chips, score], f"tl-setup {kind}", title=setup_score(study, setup))
