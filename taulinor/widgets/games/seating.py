"""The form that starts a game."""

from collections.abc import Callable, Mapping

from markupsafe import Markup

from taulinor.bots.styles import FAST_BOT
from taulinor.design.design import Design
from taulinor.draw import controls
from taulinor.draw.controls import Content, button, line, menu, paragraph
from taulinor.draw.game import NOBODYS
from taulinor.draw.players import owner_tag
from taulinor.errors import TaulinorError
from taulinor.experiments.changes import HasDesign
from taulinor.language import Message, tr
from taulinor.play.game import Game
from taulinor.records.tree import Record
from taulinor.storage.choices import Choices
from taulinor.studies.setups import Setup, setups_of
from taulinor.studies.study import Study
from taulinor.studies.summary import setup_score
from taulinor.studies.tables import TABLES
from taulinor.widgets.core.commands import Command, on
from taulinor.words import BOT_LABELS, bot_label

_PERSON = "person"
_PLAYERS = {"": Message("nobody"), _PERSON: Message("a person")} | {
    name: Message("{label} bot", label=label) for name, label in BOT_LABELS.items()
}
_MODES = {"": Message("each for themselves"), "teams": Message("two teams of two")}


class Seating:
    """Remembers its choices from one game to the next."""

    def __init__(self, design: Callable[[], Design], choices: Choices) -> None:
        self._design, self._choices = design, choices
        self._wants_fair = False  # until the design has scores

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
        fair = button(tr("A fair set-up"), "fair-setup", tip=tr("Press again for another"))
        rows = (
            line(
                owner_tag(corner, colours[corner]),
                menu(corner, tr("Player in {corner}", corner=corner), _PLAYERS, player, "choose"),
                menu(
                    f"{corner} nation",
                    tr("Nation in {corner}", corner=corner),
                    design.rules.nation_names,
                    nation,
                    "choose",
                ),
            )
            for corner, (player, nation) in seats.items()
        )
        starters = {corner: tr("{corner} starts", corner=corner) for corner in seats}
        return controls.box(
            controls.heading(tr("Who plays?")),
            rows,
            line(
                menu("first", tr("Who starts"), starters, chosen.get("first", ""), "choose"),
                menu("mode", tr("Kind of game"), _MODES, chosen.get("mode", ""), "choose"),
            ),
            line(fair) if self._table() else None,
            paragraph(self._odds(), "tl-soft"),
            line(
                button(tr("Start the game"), "start", style="tl-main"),
                button(tr("Watch bots play"), "watch", tip=tr("Bots take the people's seats")),
                button(tr("Set up a position"), "set-up"),
            ),
            line(resume),
            style="tl-form",
        )

    def follow(self) -> None:
        """Seat the next of the fair set-ups, if one is wanted and there are scores by now."""
        if not (self._wants_fair and (study := self._study())):
            return
        self._wants_fair, setups = False, setups_of(study)
        offered = setups.recommended() or setups.ranked[:1]
        now = self._setup(study)
        chosen = dict(
            offered[(offered.index(now) + 1) % len(offered) if now in offered else 0].seats
        )
        # The players move, in their order, to the corners that are taken.
        seats = self.seats(self._design())
        players = iter([player for player, _ in seats.values() if player])
        values = {corner: next(players) if corner in chosen else "" for corner in seats}
        values |= {f"{corner} nation": nation for corner, nation in chosen.items()}
        first = self._choices.get("first", "")
        self._choices.set(**values, first=first if first in chosen else next(iter(chosen)))

    def _table(self) -> str | None:
        """The one that counts, and has as many players as are seated."""
        players = sum(bool(player) for player, _ in self.seats(self._design()).values())
        wanted = players, bool(self._choices.get("mode", ""))
        return next((key for key in self._design().tables if TABLES[key][:2] == wanted), None)

    def _study(self) -> Study | None:
        return self._design().assessment.studies.get(self._table() or "")

    def _setup(self, study: Study) -> Setup | None:
        seats = self.seats(self._design()).items()
        taken = {corner: nation for corner, (player, nation) in seats if player}
        return next((each for each in setups_of(study).ranked if dict(each.seats) == taken), None)

    def _odds(self) -> str:
        if not (study := self._study()):
            return tr("Bots are playing every set-up…") * self._wants_fair
        if not (setup := self._setup(study)):
            return ""
        basis = tr(
            "From {games:,} {table} by the {bot} bot.",
            games=study.games,
            table=study.plan.describe(),
            bot=bot_label(study.bot),
        )
        return tr("This is {setup}.", setup=setup_score(study, setup)) + f" {basis}"

    @on("fair-setup")
    def _on_fair_setup(self, command: Command) -> None:
        if self._table() not in self._design().plans():
            raise TaulinorError(tr("This design cannot be played yet. Edit lists its problems."))
        self._wants_fair = True
        self._design().assess()

    @on("choose")
    def _on_choose(self, command: Command) -> None:
        self._wants_fair = False
        self._choices.set(**command.values)


def new_record(
    design: HasDesign, values: Mapping[str, str], seed: int | None, bots_only: bool
) -> Record:
    """The game that the form's values ask for."""
    players = {corner: values[corner] for corner in design.board.corners if values.get(corner)}
    seats = {corner: values[f"{corner} nation"] for corner in players}
    if (first := values.get("first")) and first not in seats:
        raise TaulinorError(
            tr(
                "Nobody sits in {first}, so it cannot start. Choose another corner to start.",
                first=first,
            )
        )
    game = Game(design.board, design.rules, seats, first or None, seed, teams=bool(values["mode"]))
    bots = {corner: player for corner, player in players.items() if player != _PERSON}
    return Record(game, bots=dict.fromkeys(players, FAST_BOT) | bots if bots_only else bots)
