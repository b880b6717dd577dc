"""Each side's chance of winning over a game, as a graph."""

from collections.abc import Sequence
from html import escape

from markupsafe import Markup

from taulinor.draw import art, controls
from taulinor.experiments.chances import Chance, percent, turning_points
from taulinor.language import Message, cached_by_language, tr
from taulinor.play.game import Game
from taulinor.words import listed

BASIS = Message("It is the bots' judgement of the position, and no count of games.")

_WIDTH, _HEIGHT, _EDGE = 600.0, 46.0, 4.0
_DASHES = ("none", "6 3", "2 2", "8 2 2 2")  # so that the sides differ without colour


def side_names(game: Game) -> list[str]:
    """The nations of each side."""
    nations = list(game.seats.values())
    return [listed(nations[side::2]) for side in range(2)] if game.teams else nations


@cached_by_language(2)
def chance_graph(chances: tuple[Chance, ...]) -> Markup:
    """A line and a band for each side. A click sends "chance" with a place in `chances`."""
    game = chances[0].node.record.start
    nations, sides = list(game.seats.values()), len(chances[0].share)
    gap = _WIDTH / max(len(chances) - 1, 1)

    def points(values: Sequence[float]) -> list[str]:
        height = _HEIGHT - 2 * _EDGE
        values = values if len(values) > 1 else [*values, *values]  # one turn is a level line
        return [
            f"{n * gap:.1f},{_EDGE + height * (1 - value):.1f}" for n, value in enumerate(values)
        ]

    shapes = [f'<path d="M0 {_HEIGHT / 2}H{_WIDTH}" stroke="#d9cfb8"/>']
    for side in range(sides):
        colour = game.rules.nation(nations[side]).colour_code
        band = (
            points([c.low[side] for c in chances]) + points([c.high[side] for c in chances])[::-1]
        )
        line = points([chance.share[side] for chance in chances])
        shapes.append(
            f'<polygon points="{" ".join(band)}" fill="{colour}" opacity=".22"/>'
            f'<polyline points="{" ".join(line)}" fill="none" stroke="{colour}" stroke-width="1.8" '
            f'stroke-dasharray="{_DASHES[side]}"/>'
        )
    shapes += (
        f'<rect x="{(place - 0.5) * gap:.1f}" width="{gap + 1:.1f}" height="{_HEIGHT}" '
        f'fill="transparent" data-do="chance" data-arg="{place}"/>'
        for place in range(len(chances))
    )
    for place in turning_points(chances):
        position = chances[place].node.position
        tip = tr(
            "Turning point: {turn} in round {round}", turn=position["turn"], round=position["round"]
        )
        shapes.append(
            f'<path d="M{(place + 0.5) * gap:.1f} 1l6 7-6 7-6-7z" fill="{art.INK}" stroke="#fff" '
            f'data-do="chance" data-arg="{place}" data-turning-point>'
            f"<title>{escape(tip)}</title></path>"
        )
    picture = Markup(
        f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" preserveAspectRatio="none" '
        f'style="background:{art.PAPER}">{"".join(shapes)}</svg>'
    )
    return controls.box(picture, style="tl-chances")


def chance_reading(chances: Sequence[Chance], now: int) -> Markup:
    """The graph's needle and its figures: all of it that changes from step to step."""
    here = chances[now]
    sides = list(
        zip(side_names(here.node.record.start), here.share, here.low, here.high, strict=True)
    )
    named = [max(sides, key=lambda side: side[1])] if here.node.record.start.teams else sides
    figures = ", ".join(f"{name} {percent(share)}" for name, share, _, _ in named)
    bounds = "; ".join(
        tr("{name} {low:.0%} to {high:.0%}", name=name, low=low, high=high)
        for name, _, low, high in sides
    )
    tip = tr(
        "{basis} About 2 times in 3, the true chance lies within: {bounds}.",
        basis=BASIS,
        bounds=bounds,
    )
    needle = f'<div class="tl-needle" style="left:{now / max(len(chances) - 1, 1):.1%}"></div>'
    return Markup(needle) + controls.element(
        "p", tr("Chance of winning: {figures}.", figures=figures), "tl-soft", title=tip
    )
