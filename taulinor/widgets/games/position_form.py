"""The stepper's page that sets up a position by clicks."""

from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager
from pathlib import Path

from markupsafe import Markup

from taulinor.board.model import load_board
from taulinor.draw import controls
from taulinor.draw.controls import button, line, words
from taulinor.draw.faces import Faces
from taulinor.draw.players import card_tip
from taulinor.errors import located
from taulinor.files.values import Whole
from taulinor.language import Message, tr
from taulinor.records.setup import Setup
from taulinor.records.steps import Step
from taulinor.storage.catalogue import on_offer
from taulinor.storage.kinds import BOARD
from taulinor.widgets.core.commands import Command, on

_MOST_GOLD = 999
_TOOLS = {"wound": Message("Wound"), "remove": Message("Remove")}
_PROMPTS = {
    "": Message("Pick a card, then click fields to put warriors there."),
    "spell": Message("Click a warrior to put this spell on it."),
    "wound": Message("Click a warrior to give it a wound. One too many heals it again."),
    "remove": Message("Click a warrior to take it off the board."),
}


class PositionForm:
    """One corner is edited at a time. Each change is made within `editing`."""

    def __init__(self, folder: Path, editing: Callable[[], AbstractContextManager[Setup]]) -> None:
        self._folder, self._editing = folder, editing
        self._corner = self._tool = ""  # a tool is one of _TOOLS, or a card
        self._is_spell = False

    @property
    def prompt(self) -> str:
        """What a click on the board would do."""
        usual = Message("Click a field to put this warrior there.")
        return _PROMPTS.get("spell" if self._is_spell else self._tool, usual)()

    def markup(self, step: Step, faces: Faces, hidden: Collection[str]) -> Markup:
        """The controls for the position at this step."""
        game, position = step.node.record.start, step.position
        if self._corner not in game.board.corners:
            self._corner = position["turn"]
        corner, nation = self._corner, game.seats.get(self._corner, "")
        free = [n for n in game.rules.nation_names if n == nation or n not in game.seats.values()]
        if self._tool not in (*_TOOLS, *(_cards_of(step, nation))):
            self._tool = ""
        self._is_spell = self._tool in game.rules.cards and bool(game.rules.cards[self._tool].spell)
        boards = on_offer(BOARD, self._folder).items()
        return controls.box(
            line(
                (button(c, "setup-corner", c, pressed=c == corner) for c in game.board.corners),
                controls.menu(
                    "nation",
                    tr("Nation"),
                    {"": tr("nobody")} | {n: n for n in free},
                    nation,
                    "setup-nation",
                ),
            ),
            self._player(step, faces, corner in hidden) if nation else None,
            line(
                (
                    button(name, "setup-tool", key, pressed=key == self._tool)
                    for key, name in _TOOLS.items()
                ),
                button(tr("Clear the board"), "setup-clear"),
                controls.command_menu(
                    "other board",
                    tr("Board"),
                    (controls.option(n, "setup-board", key) for key, n in boards),
                ),
                button(tr("Two teams"), "setup-teams", pressed=game.teams)
                if len(game.seats) == 4
                else None,
            ),
            style="tl-form",
        )

    def click(self, field: str) -> None:
        """Use the tool on a field."""
        if self._tool:
            with self._editing() as setup:
                if self._tool == "wound":
                    setup.wound(field)
                elif self._tool == "remove":
                    setup.remove(field)
                else:
                    setup.place(self._corner, self._tool, field)

    def _player(self, step: Step, faces: Faces, hidden: bool) -> Iterator[Markup]:
        game, position, corner = step.node.record.start, step.position, self._corner
        player = position["players"][corner]
        gold = {
            "type": "number",
            "name": "gold",
            "value": player["gold"],
            "min": 0,
            "max": _MOST_GOLD,
        }
        yield line(
            words(tr("Gold")),
            controls.element(
                "input", None, "", aria_label=tr("Gold"), data_edit="setup-gold", **gold
            ),
            button(tr("Their turn"), "setup-turn", pressed=position["turn"] == corner),
            button(tr("Power token"), "setup-token", pressed=position["token"] == corner),
            button(tr("Gold claim"), "setup-claim", pressed=player["was_rich"]),
        )
        yield controls.box(
            (
                controls.box(
                    button(
                        faces.card(card),
                        "setup-tool",
                        card,
                        style="tl-printed",
                        tip=card_tip(game, card),
                        pressed=card == self._tool,
                    ),
                    line(
                        button("−", "setup-discard", card, repeats=True),
                        words(
                            tr("{value} held", value=0 if hidden else player["hand"].count(card)),
                            "tl-soft tl-pile",
                        ),
                        button("+", "setup-draw", card, repeats=True),
                    ),
                )
                for card in _cards_of(step, game.seats[corner])
            ),
            style="tl-deal",
        )

    @on("setup-corner", quiet=True)
    def _on_corner(self, command: Command) -> None:
        self._corner = command.argument

    @on("setup-tool", quiet=True)
    def _on_tool(self, command: Command) -> None:
        self._tool = "" if self._tool == command.argument else command.argument

    @on("setup-nation")
    def _on_nation(self, command: Command) -> None:
        with self._editing() as setup:
            setup.seat(self._corner, command.argument)

    @on("setup-board")
    def _on_board(self, command: Command) -> None:
        with self._editing() as setup:
            setup.move_to(load_board(command.argument))

    @on("setup-clear")
    def _on_clear(self, command: Command) -> None:
        with self._editing() as setup:
            for field in list(setup.position["warriors"]):
                setup.remove(field)

    @on("setup-teams")
    def _on_teams(self, command: Command) -> None:
        with self._editing() as setup:
            setup.teams = not setup.teams

    @on("setup-gold")
    def _on_gold(self, command: Command) -> None:
        with self._editing() as setup, located(tr("Gold")):
            setup.position["players"][self._corner]["gold"] = Whole(0, _MOST_GOLD)(
                command.values["gold"]
            )

    @on("setup-turn")
    def _on_turn(self, command: Command) -> None:
        with self._editing() as setup:
            setup.position["turn"] = self._corner

    @on("setup-token")
    def _on_token(self, command: Command) -> None:
        with self._editing() as setup:
            setup.position["token"] = (
                None if setup.position["token"] == self._corner else self._corner
            )

    @on("setup-claim")
    def _on_claim(self, command: Command) -> None:
        with self._editing() as setup:
            setup.position["players"][self._corner]["was_rich"] ^= True

    @on("setup-draw")
    def _on_draw(self, command: Command) -> None:
        with self._editing() as setup:
            setup.add_to_hand(self._corner, command.argument)

    @on("setup-discard")
    def _on_discard(self, command: Command) -> None:
        with self._editing() as setup:
            setup.take_from_hand(self._corner, command.argument)


def _cards_of(step: Step, nation: str) -> list[str]:
    rules = step.node.record.start.rules
    return [key for key, card in rules.cards.items() if rules.nations[card.nation].name == nation]
