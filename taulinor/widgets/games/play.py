"""Playing a game by clicks, against bots or other people at the same screen."""

from markupsafe import Markup

from taulinor.bots.practice.model import Practice
from taulinor.design.match import Match
from taulinor.design.tasks import Task
from taulinor.diary.book import Diary
from taulinor.diary.entry import entry_of
from taulinor.draw import controls
from taulinor.draw.board import board_picture
from taulinor.draw.controls import Content, box, button, paragraph
from taulinor.draw.log import log
from taulinor.draw.overlay import Overlay
from taulinor.experiments.changes import changed_parts
from taulinor.files.arguments import public
from taulinor.files.text import PathLike
from taulinor.language import Message, tr
from taulinor.play.actions import Action
from taulinor.play.game import checked_seed
from taulinor.play.notes import notes_on
from taulinor.records.setup import Setup
from taulinor.records.steps import steps_along, steps_of
from taulinor.records.tree import Record
from taulinor.storage.bookmark import Bookmark
from taulinor.storage.kinds import RECORD
from taulinor.studies.progress import PRACTISING
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.design_view import BoardSource, DesignView, RulesSource
from taulinor.widgets.core.progress import progress
from taulinor.widgets.games.game_view import GameView
from taulinor.widgets.games.seating import Seating, new_record
from taulinor.widgets.games.stepper import Stepper

_THINKING = Message("The Hard bot is thinking… It is slow in its first minute on this computer.")
_UNPRACTISED = Message("It plays as the Hard bot until it has practised.")
_OLDER = {
    ("board",): Message("This game keeps the board that it began with."),
    ("rules",): Message("This game keeps the rules that it began with."),
    ("board", "rules"): Message("This game keeps the board and rules that it began with."),
}
_TASKS = {
    "recruit": Message("Click a card to recruit, or a warrior to move or attack."),
    "move": Message("Click a warrior to move or attack, or end the turn."),
    "attack": Message("Attack with other warriors, or end the turn."),
}


@public
class PlayTable(GameView, DesignView):
    """Seat people and bots at a board, which may be an `Editor`'s. A `seed` fixes the luck, and
    with `reopen` the game that was open last comes back. `record` is None between games."""

    _autoplay_milliseconds = 2000

    def __init__(
        self,
        board: BoardSource = "standard",
        rules: RulesSource | None = None,
        *,
        folder: PathLike = ".",
        seed: int | None = None,
        reopen: bool = False,
    ) -> None:
        self._seed = None if seed is None else checked_seed(seed)
        super().__init__(None, folder, reopen)
        self._document.bookmark = self._bookmark = Bookmark(self._folder, RECORD.key)
        self._join(board, rules, reopen)
        self._match: Match | None = None
        self._practising: Task[Practice] | None = None
        self._practised: object = None  # its design
        self._is_impatient, self._log = False, Markup()
        self.add_class("tl-play")
        self._seating = Seating(lambda: self.design, self._choices)
        self._register(self._seating)
        self._handlers["undo"] = self._handlers["take-back"]
        self._lay_out()

    def offer_new_game(self) -> None:
        """Go back to the seating, unless a game is under way on today's board and rules."""
        if self.record and changed_parts(self.record.start, self):
            self.dispatch(Command("new"))

    def wait(self) -> None:
        """Return when the bots have practised, and any hint is found."""
        self._wait()

    def _become_guest(self, host: str) -> None:
        self._document.bookmark = self._bookmark = Bookmark(self._folder, f"table in {host}")

    def _follow(self) -> Match | None:
        record = self._document.current
        if record is not (self._match and self._match.record):
            self._match = None
            try:
                self._match = Match(record, self._seed, self._say_thinking) if record else None
            except Exception as error:  # such as a bot that this release does not have
                self._document.clear()
                self._notices.report(error)
            if self._match:
                self._moved()
            self._start_practising()
        return self._match

    def _start_practising(self) -> None:
        """A practice that is under way goes on from one game to the next on its design."""

        def ended() -> None:
            if self._match and self._match.practice_needed == design and task.result:
                self._match.seat_bots(task.result)
                self._moved()

        self._is_impatient = False
        if not (design := self._match and self._match.practice_needed):
            return
        if design != self._practised or not self._practising or self._practising.state != "queued":
            tasks, coach = self.design.tasks, self.design.coach
            tasks.drop(self._practising)
            task = Task(PRACTISING(), lambda: [coach.practice(design)], ended)
            self._practised, self._practising = design, tasks.add(task, first=True)

    def _practice_news(self, match: Match) -> Content:
        if not match.practice_needed:
            return None
        go_on = button(tr("Don't wait"), "unpractised", tip=_UNPRACTISED)
        return progress(self._practising, stop=None), paragraph(
            _UNPRACTISED if self._is_impatient else go_on, "tl-soft"
        )

    def _moved(self) -> None:
        self._mover.reset()
        self._changed()

    def _say_thinking(self) -> None:
        self._caption.show(box(paragraph(_THINKING, "tl-lead"), style="tl-caption"))

    def _draw(self) -> None:
        if not (match := self._follow()):
            self._draw_seating()
            return
        step, hidden, acts = steps_of(match.node)[-1], match.hidden, match.person_may_act
        news = [event for node in match.news() for event in node.events]
        said = [] if match.awaits_handover else step.sentences(hidden)
        if match.node.opens_turn and not match.node.ending and said:
            said = [
                words
                for each in steps_of(match.node)
                if each.events
                for words in each.sentences(hidden)
            ]
        lead = said.pop(0) if match.node.ending else self._prompt(match)
        words = paragraph(lead, "tl-lead"), paragraph(" ".join(said), "tl-narration")
        self._advice.follow(match.node if acts else None)
        self._draw_table(step, words, hidden, news)
        buttons = (
            _main_button(match),
            None if match.people or match.node.ending else self._autoplay_button(),
            button(tr("Best turn"), "hint", enabled=not match.practice_needed) if acts else None,
            self._diary_button(match) if match.node.ending and match.people else None,
            button(tr("↶ Undo"), "take-back", enabled=bool(match.last_decision())),
        )
        self._draw_hand(step, hidden, acts, buttons)
        older = _OLDER.get(changed_parts(match.record.start, self))
        note = controls.words(older, "tl-caveat") if older else None
        more = (
            controls.option(tr("Step through this game"), "review")
            if len(match.people) < 2
            else None
        )
        self._files.show(
            note, button(tr("New game"), "new"), self._export_menu(), more=more, undo=False
        )
        steps = steps_along(match.node.path())
        self._log = log(steps, len(steps) - 1, clickable=False)
        self._draw_progress()

    def _draw_progress(self) -> None:
        if match := self._match:
            self._story.show(self._practice_news(match), self._advice.markup() or self._log)

    def _diary_button(self, match: Match) -> Markup:
        is_kept = entry_of(match.record) in Diary(self._folder)
        return button(
            tr("In the diary ✓") if is_kept else tr("Add to the diary"),
            "diary",
            enabled=not is_kept,
        )

    def _prompt(self, match: Match) -> str:
        start, position = match.record.start, match.node.position
        who = start.seats[match.turn]
        if match.awaits_handover:
            return tr("Pass the screen to {who}.", who=who)
        task = _TASKS[position["phase"]]()
        if match.waits_for_practice:
            task = tr("Their bot moves once it has practised this design.")
        elif not match.people:
            task = (
                tr("Press Autoplay to pause.")
                if self._autoplaying
                else tr("The bots wait for you to go on.")
            )
        elif self._mover.card and start.rules.cards[self._mover.card].spell:
            task = tr("Click one of your side's warriors to cast the spell on it.")
        elif self._mover.card:
            task = tr("Click a blue field to place the warrior.")
        elif self._mover.field and not self._mover.refusal:
            task = tr("Click a blue field to move or attack there.")
        return tr("Round {round}, {who}. {task}", round=position["round"], who=who, task=task)

    def _draw_seating(self) -> None:
        draft = self._folder / RECORD.drafts / self._bookmark.read()[1]
        resume = button(tr("Resume the unsaved game"), "resume", draft) if draft.is_file() else None
        self._files.show(self._menus(), title=tr("A new game"), undo=False)
        self._seating.follow()
        board, corners = self.board, Overlay(owners=self._seating.colours(self))
        self._picture.draw(board_picture(board, corners, legend=False))
        self._story.show(self._seating.markup(self, resume))
        self._draw_origin(notes_on(board, self.rules))
        for surface in (self._caption, self._players, self._tray):
            surface.show()

    def _play(self, action: Action) -> None:
        if self._match and self._match.person_may_act:
            self._match.play(action)
            self._moved()

    def _advance(self) -> bool:
        if not (match := self._match) or match.people or match.node.ending:
            return False
        if match.waits_for_practice:
            return True
        match.play_bot_turn()
        self._moved()
        return not match.node.ending

    @on("start")
    def _on_start(self, command: Command) -> None:
        self._document.open(new_record(self, command.values, self._seed, bots_only=False))

    @on("watch")
    def _on_watch(self, command: Command) -> None:
        self._document.open(new_record(self, command.values, self._seed, bots_only=True))
        self._autoplaying = True

    @on("new")
    def _on_new(self, command: Command) -> None:
        self._document.clear()

    @on("card", quiet=True)
    def _on_card(self, command: Command) -> None:
        if self._match and self._match.person_may_act:
            self._mover.click_card(self._match.node, command.argument)

    @on("press", quiet=True)
    def _on_press(self, command: Command) -> None:
        if self._match and self._match.person_may_act:
            self._mover.click_field(self._match.node, command.argument)
        elif self._match:
            self._mover.refusal = tr("Nobody can act just now; see the button beside the cards.")

    @on("hand-over")
    def _on_hand_over(self, command: Command) -> None:
        if self._match:
            self._match.hand_over()
            self._mover.reset()

    @on("bot-turn")
    def _on_bot_turn(self, command: Command) -> None:
        self._advance()

    @on("unpractised")
    def _on_unpractised(self, command: Command) -> None:
        if self._match:
            self._is_impatient = True
            self._match.seat_bots(None)
            self._moved()

    @on("take-back")
    def _on_take_back(self, command: Command) -> None:
        if not (match := self._match):
            return
        if match.undo_loses_notes:
            title, copy = match.record.title, RECORD.from_text(match.record.to_text(), self._folder)
            self._document.open(RECORD.renamed(copy, tr("{title} (taken back)", title=title[:180])))
            self._match = match = Match(copy, self._seed, self._say_thinking)
            self._start_practising()
            self._notices.notify(
                tr(
                    "That move has comments or variations, so “{title}” is kept as it was. You go "
                    "on in a copy.",
                    title=title,
                )
            )
        match.undo()
        self._moved()

    @on("hint")
    def _on_hint(self, command: Command) -> None:
        if self._match and self._match.person_may_act:
            self._mover.reset()
            self._advice.ask(self._match.node)

    @on("diary")
    def _on_diary(self, command: Command) -> None:
        if (match := self._match) and match.node.ending:
            Diary(self._folder).keep(entry_of(match.record))

    @on("review")
    def _on_review(self, command: Command) -> None:
        self._step_through("moves")

    @on("set-up")
    def _on_set_up(self, command: Command) -> None:
        game = new_record(self, command.values, self._seed, bots_only=False).start
        self._document.open(Setup(game, game.position()).record())
        self._step_through("setup")

    def _step_through(self, page: str) -> None:
        self._match = None  # the stepper works on the same record, and may change its main line
        stepper = self._make_way_for(
            Stepper, lambda: Stepper(self._document, folder=self._folder), tr("◀ Back to the table")
        )
        stepper._play_on = self._play_on
        stepper.dispatch(Command("page", page))

    def _play_on(self, record: Record) -> None:
        self._document.open(record)
        self.dispatch(Command("back"))


def _main_button(match: Match) -> Markup:
    if match.node.ending:
        return button(
            tr("Look back"),
            "review",
            tip=tr("Step through this game, or have it reviewed"),
            style="tl-main",
        )
    if match.awaits_handover:
        return button(tr("Show my hand"), "hand-over", style="tl-main")
    if match.people:
        return button(tr("End turn"), "end-turn", style="tl-main", enabled=match.person_may_act)
    return button(tr("Next turn"), "bot-turn", style="tl-main", repeats=True)
