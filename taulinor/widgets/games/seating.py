"""The form that starts a game."""

from collections.abc import Mapping

from markupsafe import Markup

from taulinor.bots.styles import FAST_BOT
from taulinor.draw import controls
from taulinor.draw.controls import Content, button, line, menu
from taulinor.draw.game import NOBODYS
from taulinor.draw.players import owner_tag
from taulinor.errors import TaulinorError
from taulinor.experiments.changes import HasDesign
from taulinor.play.game import Game
from taulinor.records.tree import Record
from taulinor.storage.choices import Choices
from taulinor.widgets.core.commands import Command, on
from taulinor.words import BOT_LABELS

_PERSON = "person"
_PLAYERS = {"": "nobody", _PERSON: "a person"} | {
    name: f"{label} bot" for name, label in BOT_LABELS.items()
}
_MODES = {"": "each for themselves", "teams": "two teams of two"}


class Seating:
    """Remembers its choices from one game to the next."""

    def __init__(self, choices: Choices) -> None:
        self._choices = choices

    def seats(self, design: HasDesign) -> dict[str, tuple[str, str]]:
        """Each corner's player, who may be nobody, and nation."""
        nations, chosen = design.rules.nation_names, self._choices
        corners = sorted(design.board.corners, key=["NW", "SE", "NE", "SW"].index)
        seats = {}
        for number, corner in enumerate(corners):
            nation = chosen.among(f"{corner} nation", [nations[number % len(nations)], *nations])
            usual = (_PERSON, FAST_BOT, "", "")[number]
            player = chosen.get(corner, usual)
            seats[corner] = player if player in _PLAYERS else usual, nation
        return seats

    def colours(self, design: HasDesign) -> dict[str, str]:
        """Each corner's colour."""
        return {
            corner: design.rules.nation(nation).colour_code if player else NOBODYS
            for corner, (player, nation) in self.seats(design).items()
        }

    def markup(self, design: HasDesign, resume: Content) -> Markup:
        """Who sits where, who starts, and the buttons."""
        seats, colours, chosen = self.seats(design), self.colours(design), self._choices
        rows = (
            line(
                owner_tag(corner, colours[corner]),
                menu(corner, _PLAYERS, player, "choose"),
                menu(f"{corner} nation", design.rules.nation_names, nation, "choose"),
            )
            for corner, (player, nation) in seats.items()
        )
        starters = {corner: f"{corner} starts" for corner in seats}
        return controls.box(
            controls.heading("Who plays?"),
            rows,
            line(
                menu("first", starters, chosen.get("first", ""), "choose"),
                menu("mode", _MODES, chosen.get("mode", ""), "choose"),
            ),
            line(
                button("Start the game", "start", style="tl-main"),
                button("Watch bots play", "watch", tip="Bots take the people's seats"),
                button("Set up a position", "set-up"),
            ),
            line(resume),
            style="tl-form",
        )

    @on("choose")
    def _on_choose(self, command: Command) -> None:
        self._choices.set(**command.values)


def new_record(
    design: HasDesign, values: Mapping[str, str], seed: int | None, bots_only: bool
) -> Record:
    """The game that the form's values ask for."""
    players = {corner: values[corner] for corner in design.board.corners if values.get(corner)}
    seats = {corner: values[f"{corner} nation"] for corner in players}
    if (first := values.get("first")) and first not in seats:
        raise TaulinorError(
            f"Nobody sits in {first}, so it cannot start. Choose another corner to start."
        )
    game = Game(design.board, design.rules, seats, first or None, seed, teams=bool(values["mode"]))
    bots = {corner: player for corner, player in players.items() if player != _PERSON}
    return Record(game, bots=dict.fromkeys(players, FAST_BOT) | bots if bots_only else bots)
