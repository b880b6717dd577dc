"""Turning clicks on cards and fields into actions."""

import dataclasses
from collections.abc import Callable

from taulinor.draw.game import blow
from taulinor.draw.overlay import HIGHLIGHT, OPEN, Overlay
from taulinor.errors import TaulinorError
from taulinor.language import tr
from taulinor.play.actions import Action
from taulinor.play.game import Game, game_at
from taulinor.play.insight import outcome_of
from taulinor.records.tree import Node


class Mover:
    """Remembers the card or warrior picked, and passes the finished action to `play`.
    `refusal` holds the reason why the last click did nothing."""

    def __init__(self, play: Callable[[Action], None]) -> None:
        self._play = play
        self.reset()

    def reset(self) -> None:
        """Pick nothing."""
        self.card = self.field = self.refusal = ""

    def click_card(self, node: Node, card: str) -> None:
        """Pick a card of the hand, or put it back."""
        picked = self.card == card
        self.reset()
        game = _game_at(node)
        if not picked and any(action.subject == card for action in game.legal_actions()):
            self.card = card
        elif not picked:  # trying it makes the engine say why
            self.attempt(_playing(game, card, game.board.corners[game.turn][0]))

    def click_field(self, node: Node, field: str) -> None:
        """Pick a warrior, or say where the picked card or warrior is to go or strike."""
        owner = node.position["warriors"].get(field, {}).get("owner")
        self.refusal = ""
        if self.card and node.record.start.rules.cards[self.card].spell:
            self.attempt(Action("cast", self.card, field))
        elif owner == node.position["turn"]:
            picked = self.field == field
            self.reset()
            self.field = "" if picked else field
            if self.field and not self._options(_game_at(node)):
                self.refusal = tr("This warrior has no move or attack left this turn.")
        elif self.card:
            self.attempt(Action("recruit", self.card, field))
        elif self.field:
            self.attempt(Action("attack" if owner else "move", self.field, field))
        elif owner:
            self.refusal = tr("To attack it, first click the warrior that is to strike.")
        else:
            nation = node.record.start.seats[node.position["turn"]]
            self.refusal = tr(
                "{nation} are to play: first click one of their warriors or cards.", nation=nation
            )

    def attempt(self, action: Action) -> None:
        """Play an action, or keep the reason why not."""
        try:
            self._play(action)
        except TaulinorError as error:
            self.refusal = str(error)

    def dress(self, node: Node, overlay: Overlay) -> Overlay:
        """The overlay, with the picked thing's legal fields and the damage to each target."""
        if not self.card and not self.field:
            return overlay
        game = _game_at(node)
        washes, blows, remarks = {}, [], dict(overlay.remarks)
        rings = {**overlay.rings, self.field: OPEN} if self.field else dict(overlay.rings)
        for action in self._options(game):
            washes[action.target] = "#a9d0f5"
            if action.verb == "attack":
                damage, kills = outcome_of(game, action)
                rings[action.target] = HIGHLIGHT
                blows.append(blow(action.target, tr("kill") if kills else f"−{damage}"))
                remark = (
                    tr("Takes {damage} and dies.", damage=damage)
                    if kills
                    else tr("Takes {damage}.", damage=damage)
                )
                remarks[action.target] += f" {remark}"
        return dataclasses.replace(
            overlay, washes=washes, rings=rings, above=blows, remarks=remarks
        )

    def _options(self, game: Game) -> list[Action]:
        return [a for a in game.legal_actions() if a.subject == (self.card or self.field)]


def _playing(game: Game, card: str, field: str) -> Action:
    return Action("cast" if game.rules.cards[card].spell else "recruit", card, field)


def _game_at(node: Node) -> Game:
    return game_at(node.record.start, node.position)
