"""The form that starts a game."""

from collections.abc import Mapping

from markupsafe import Markup

from taulinor.bots.styles import DEFAULT_BOT, STYLES
from taulinor.draw import controls
from taulinor.draw.controls import Content, button, line, menu
from taulinor.experiments.changes import HasDesign
from taulinor.play.game import Game
from taulinor.records.tree import Record
from taulinor.widgets.core.commands import Command, on

_PERSON = "person"
_PLAYERS = {"": "nobody", _PERSON: "a person"} | {name: f"{name} bot" for name in STYLES}
_MODES = {"": "each for themselves", "teams": "two teams of two"}


class Seating:
    """Remembers its choices from one game to the next."""

    def __init__(self) -> None:
        self._choices: dict[str, str] = {}

    def markup(self, design: HasDesign, resume: Content) -> Markup:
        """Who sits where, who starts, and the buttons."""
        nations, chosen = design.rules.nation_names, self._choices
        corners = sorted(design.board.corners, key=["NW", "SE", "NE", "SW"].index)
        seats = []
        for number, corner in enumerate(corners):
            player = chosen.get(corner, (_PERSON, DEFAULT_BOT, "", "")[number])
            nation = chosen.get(f"{corner} nation", nations[number % len(nations)])
            menus = (
                menu(corner, _PLAYERS, player, "choose"),
                menu(f"{corner} nation", nations, nation, "choose"),
            )
            seats.append(line(controls.corner_tag(corner), menus))
        starters = {corner: f"{corner} starts" for corner in corners}
        watch = button("Watch bots play", "watch", tip="Bots take the people's seats")
        return controls.html(
            controls.heading("Who plays?"),
            seats,
            line(menu("first", starters, chosen.get("first", ""), "choose")),
            line(menu("mode", _MODES, chosen.get("mode", ""), "choose")),
            line(button("Start the game", "start", style="tl-main"), watch),
            line(resume),
            controls.paragraph("The bots are listed from the weakest to the strongest.", "tl-soft"),
        )

    @on("choose")
    def _on_choose(self, command: Command) -> None:
        self._choices |= command.values


def new_record(
    design: HasDesign, values: Mapping[str, str], seed: int | None, bots_only: bool
) -> Record:
    """The game that the form's values ask for."""
    players = {corner: values[corner] for corner in design.board.corners if values.get(corner)}
    seats = {corner: values[f"{corner} nation"] for corner in players}
    first = values["first"] if values.get("first") in seats else None
    game = Game(design.board, design.rules, seats, first, seed, teams=bool(values["mode"]))
    bots = {corner: player for corner, player in players.items() if player != _PERSON}
    return Record(game, bots=dict.fromkeys(players, DEFAULT_BOT) | bots if bots_only else bots)
