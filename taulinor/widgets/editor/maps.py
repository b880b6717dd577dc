"""Choosing a reachability map and a seating for it."""

from itertools import cycle

from markupsafe import Markup

from taulinor.board.model import Board
from taulinor.draw import controls
from taulinor.draw.overlay import Overlay
from taulinor.draw.reach_maps import MAPS, Question
from taulinor.geometry.race import Race
from taulinor.geometry.reach import Walker
from taulinor.language import Message, tr
from taulinor.rules.model import RuleSet
from taulinor.widgets.core.commands import Command, on

# Near gold foretells a corner's score best; see the manual's table of measures.
_LEADING = {
    "income": Message("Near gold"),
    "first": Message("Who is first"),
    "moves": Message("Moves"),
}
_NOBODY = {"": Message("nobody")}


class MapChooser:
    """The controls, and the overlay and sentence that they ask for."""

    def __init__(self, rules: RuleSet) -> None:
        self._map = next(iter(_LEADING))
        self._seats: dict[str, str] = {}
        self._corner = "NW"
        self.use(rules)

    def use(self, rules: RuleSet) -> None:
        """Go by these rules. The seating stays unless they lack one of its nations."""
        self._rules, nations = rules, rules.nation_names
        if not self._seats or not set(self._seats.values()) <= {*nations, *_NOBODY}:
            self._seats = dict(zip(("NW", "SE", "NE", "SW"), cycle(nations), strict=False))

    def answer(self, board: Board, field: str | None) -> tuple[Overlay, Markup]:
        """The overlay, and the HTML that goes beside it."""
        seated = [corner for corner in board.corners if self._seats[corner]]
        overlay, sentence = Overlay(), tr("Seat a nation in a corner to see how far it gets.")
        corner = self._corner if self._corner in seated else next(iter(seated), "")
        if seated:
            race = Race([Walker(board, self._rules, c, self._seats[c]) for c in seated])
            settings = self._rules.settings
            needed = settings.power_needed if len(seated) > 2 else settings.power_needed_duel
            overlay, sentence = MAPS[self._map].draw(
                Question(race, race.walkers[corner], field, needed)
            )
        nations = _NOBODY | {name: name for name in self._rules.nation_names}
        seats = (
            controls.element(
                "span",
                controls.corner_tag(c)
                + " "
                + controls.menu(
                    c, tr("Nation in {corner}", corner=c), nations, self._seats[c], "seats"
                ),
            )
            for c in ("NW", "NE", "SW", "SE")
            if c in board.corners
        )
        more = {key: each.label for key, each in MAPS.items() if key not in _LEADING}
        return overlay, (
            controls.tabs(_LEADING, self._map, "map")
            + controls.line(
                controls.menu(
                    "map",
                    tr("Map"),
                    {"": Message("more maps"), **more} if self._map in _LEADING else more,
                    self._map,
                    "map",
                ),
                controls.menu(
                    "from",
                    tr("Corner"),
                    {c: tr("from {corner}", corner=c) for c in seated},
                    corner,
                    "from",
                ),
            )
            + controls.line(*seats)
            + controls.paragraph(sentence, "tl-lead tl-answer")
        )

    @on("map")
    def _on_map(self, command: Command) -> None:
        self._map = command.argument or self._map

    @on("from")
    def _on_from(self, command: Command) -> None:
        self._corner = command.argument

    @on("seats")
    def _on_seats(self, command: Command) -> None:
        self._seats = {c: command.values.get(c, nation) for c, nation in self._seats.items()}
