"""Playing a game by clicks, against bots or other people at the same screen."""

import dataclasses

import ipywidgets

from taulinor.bots.styles import STYLES
from taulinor.draw import controls
from taulinor.draw.board import board_picture
from taulinor.draw.controls import button, element, line, menu, paragraph
from taulinor.draw.game import ANNOTATION, step_overlay
from taulinor.draw.overlay import Arrow
from taulinor.files.text import PathLike
from taulinor.play.actions import Action
from taulinor.play.game import Game, checked_seed
from taulinor.records.steps import steps_along, steps_of
from taulinor.records.tree import Record
from taulinor.widgets.core.chooser import (
    BoardChooser,
    BoardSource,
    ChoosesRules,
    RulesChooser,
    RulesSource,
    differences,
)
from taulinor.widgets.core.surface import Command
from taulinor.widgets.core.widget import row
from taulinor.widgets.games.game_view import GameView
from taulinor.widgets.games.match import Match
from taulinor.widgets.games.stepper import Stepper

_PERSON, _DEFAULT_BOT = "person", "heuristic"
_PLAYERS = {"": "nobody", _PERSON: "a person"} | {name: f"{name} bot" for name in STYLES}
_THINKING = "The search bot is thinking… It is slow in its first minute or two on this computer."


class PlayTable(ChoosesRules, GameView):
    """Seat people and bots at a board, which may be an `Editor`'s. A `seed` fixes the luck."""

    _autoplay_seconds = 2.0

    def __init__(
        self,
        board: BoardSource = "standard",
        rules: RulesSource = "standard",
        *,
        folder: PathLike = ".",
        seed: int | None = None,
    ) -> None:
        self._rules = RulesChooser(rules, folder)
        self._chooser = BoardChooser(board, folder)
        self._seed, self._folder = None if seed is None else checked_seed(seed), folder
        super().__init__(folder)
        self._sections += [self._chooser, self._rules]
        self._match: Match | None = None
        self._hint: Action | None = None
        self._choices: dict[str, str] = {}
        self._story, self._bottom = self._surface("tl-story"), self._surface()
        self._review = ipywidgets.VBox()
        middle = row(self._picture, self._players, self._story)
        self.children = [self._top, self._notice, self._caption, middle, self._bottom, self._review]
        self._refresh()

    def offer_new_game(self) -> None:
        """Go back to the seating, unless a game is under way on today's board and rules."""
        with self._lock:
            if self._match and self._differences():
                self._on_new(Command("new"))
            self._refresh()

    def _differences(self) -> list[str]:
        """What a new game would not share with this one."""
        start = self.record.start
        return differences(start.board, start.rules, self._chooser, self._rules)

    def _opened(self) -> None:
        self._match = self._hint = None  # back to the seating, should the record's bots be unknown
        self._match = Match(self.record, self._seed, self._say_thinking)
        self._mover.reset()
        self._on_dismiss()

    def _say_thinking(self) -> None:
        self._caption.markup = element("div", paragraph(_THINKING, "tl-lead"), "tl-caption")

    def _refresh(self) -> None:
        match = self._match
        if not match:
            self._show_seating()
            return
        step, news = steps_of(match.node)[-1], steps_along(match.news())
        overlay = step_overlay(step, [event for each in news for event in each.events])
        if (hint := self._hint) and hint.target:
            arrows = [Arrow(hint.subject, hint.target, ANNOTATION)] * (hint.verb != "recruit")
            overlay = dataclasses.replace(overlay, arrows=arrows, rings={hint.target: ANNOTATION})
        said = paragraph(" ".join(step.sentences(match.hidden)), "tl-narration")
        words = paragraph(self._prompt(match), "tl-lead") + said * (not match.awaits_handover)
        self._show_table(step, overlay, words, match.hidden, match.person_may_act)
        older = " and ".join(self._differences())
        note = controls.words(f"This game keeps the {older} that it began with.", "tl-caveat")
        self._bar.show(note * bool(older), button("New game", "new"), examples=False)

        log, title = controls.heading("What just happened"), ""
        for each in news:
            log += paragraph(each.title * (each.title != title), "tl-soft")
            log += paragraph(" ".join(each.sentences(match.hidden)))
            title = each.title
        self._story.markup = element("div", log, "tl-page tl-scroll tl-log")
        self._bottom.markup = line(
            self._main_button(match),
            self._autoplay_button() * (not match.people and not match.node.ending),
            button("↶ Undo", "undo", enabled=bool(match.last_decision())),
            button("Hint", "hint", enabled=match.person_may_act) * bool(match.people),
        )

    def _prompt(self, match: Match) -> str:
        seats, position = self.record.start.seats, match.node.position
        who = f"{seats[match.turn]} ({match.turn})"
        if match.node.ending:
            return "The game is over."
        if match.awaits_handover:
            return f"Pass the screen to {who}."
        if hint := self._hint:
            card = self.record.start.rules.cards.get(hint.subject)
            advice = {
                "recruit": f"recruit {card and card.name} on {hint.target}",
                "move": f"move from {hint.subject} to {hint.target}",
                "attack": f"attack {hint.target} from {hint.subject}",
                "end": "end the turn",
            }
            return f"Hint: the search bot would {advice[hint.verb]}."
        advice = {
            "recruit": "click a card to recruit, or a warrior to move or attack.",
            "move": "click a warrior to move or attack, or end the turn.",
            "attack": "attack with other warriors, or end the turn.",
        }
        task = advice[position["phase"]]
        if not match.people:
            task = "press Autoplay to pause." if self._timer else "the bots wait for you to go on."
        elif self._mover.card:
            task = "click a blue field to place the warrior."
        elif self._mover.field and not self._mover.refusal:
            task = "click a blue field to move or attack there."
        return f"Round {position['round']}, {who}: {task}"

    def _main_button(self, match: Match) -> str:
        if match.node.ending:
            return button("Step through this game", "review", style="tl-main")
        if match.awaits_handover:
            return button(f"I am {match.turn}: show my hand", "hand-over", style="tl-main")
        if match.people:
            return button("End turn", "end-turn", style="tl-main")
        return button("Play the next turn", "bot-turn", style="tl-main")

    def _show_seating(self) -> None:
        board, nations = self._chooser.board, self.rules.nation_names
        corners = sorted(board.corners, key=["NW", "SE", "NE", "SW"].index)
        seats = []
        for number, corner in enumerate(corners):
            player = self._choices.get(corner, (_PERSON, _DEFAULT_BOT, "", "")[number])
            nation = self._choices.get(f"{corner} nation", nations[number % len(nations)])
            menus = (
                menu(corner, _PLAYERS, player, "choose"),
                menu(f"{corner} nation", nations, nation, "choose"),
            )
            seats.append(line(controls.corner_tag(corner), *menus))
        starters = {corner: f"{corner} starts" for corner in corners}
        modes = {"": "each for themselves", "teams": "two teams of two"}
        watch = button("Watch bots play", "watch", tip="Bots take the people's seats")
        self._picture.draw(board_picture(board))
        self._top.markup = line(
            controls.title("A new game", ""),
            self._chooser.markup(),
            self._rules.markup(),
            self._bar.open_menu(examples=False),
        )
        self._players.show(
            "{form}",
            form=controls.heading("Who plays?")
            + "".join(seats)
            + line(menu("first", starters, self._choices.get("first", ""), "choose"))
            + line(menu("mode", modes, self._choices.get("mode", ""), "choose"))
            + line(button("Start the game", "start", style="tl-main"), watch)
            + line(self._bar.resume_button())
            + paragraph("The bots are listed from the weakest to the strongest.", "tl-soft")
            + paragraph("Open resumes a saved or interrupted game.", "tl-soft"),
        )
        self._caption.markup = self._story.markup = self._bottom.markup = ""

    def _route(self, command: Command) -> None:
        before = self._match and (self._match, self._match.node)
        super()._route(command)
        if self._match and before != (self._match, self._match.node):
            self._hint = None
            self._mover.reset()
            if command.name != "open":
                self._bar.changed()

    def _play(self, action: Action) -> None:
        if self._match and self._match.person_may_act:
            self._match.play(action)

    def _on_choose(self, command: Command) -> None:
        self._choices |= command.values

    def _on_start(self, command: Command) -> None:
        values, board = command.values, self._chooser.board
        seats = {c: values[f"{c} nation"] for c in board.corners if values.get(c)}
        first = values["first"] if values.get("first") in seats else None
        game = Game(board, self.rules, seats, first, self._seed, teams=bool(values["mode"]))
        self._bar.open(Record(game, bots={c: values[c] for c in seats if values[c] != _PERSON}))

    def _on_watch(self, command: Command) -> None:
        values = command.values
        bots = {c: _DEFAULT_BOT for c in self._chooser.board.corners if values.get(c) == _PERSON}
        self._on_start(command._replace(values={**values, **bots}))
        self._on_autoplay(command)

    def _advance(self) -> bool:
        if not self._match or self._match.people:
            return False
        self._on_bot_turn(Command("bot-turn"))
        return not self._match.node.ending

    def _on_new(self, command: Command) -> None:
        if self._match:
            self._bar.put_aside()
        self._match, self._review.children = None, ()

    def _on_card(self, command: Command) -> None:
        if self._match and self._match.person_may_act:
            self._mover.click_card(self._match.node, command.argument)

    def _on_press(self, command: Command) -> None:
        if self._match and self._match.person_may_act:
            self._mover.click_field(self._match.node, command.argument)
        elif self._match:
            self._mover.refusal = "Nobody can act just now; see the button below the board."

    def _on_end_turn(self, command: Command) -> None:
        self._mover.attempt(Action("end"))

    def _on_hand_over(self, command: Command) -> None:
        if self._match:
            self._match.hand_over()
            self._mover.reset()

    def _on_bot_turn(self, command: Command) -> None:
        if self._match and not self._match.node.ending:
            self._match.play_bot_turn()

    def _on_undo(self, command: Command) -> None:
        if self._match:
            self._match.undo()

    def _on_hint(self, command: Command) -> None:
        if self._match and self._match.person_may_act:
            self._mover.reset()
            self._hint = self._match.hint()

    def _on_review(self, command: Command) -> None:
        self._review.children = [Stepper(self.record.game(), folder=self._folder)]
