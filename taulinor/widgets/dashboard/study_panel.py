"""A dashboard for one study of the designer's own choosing, which may be a long one."""

from collections.abc import Mapping

from taulinor.bots.styles import DEFAULT_BOT, STYLES
from taulinor.design.effort import scaled
from taulinor.design.tasks import Task
from taulinor.draw.controls import Content, button, caveat, menu
from taulinor.experiments.changes import changed_parts
from taulinor.files.arguments import public
from taulinor.files.text import PathLike
from taulinor.language import Message, tr
from taulinor.studies.plan import Plan
from taulinor.studies.study import Study
from taulinor.studies.tables import TABLE_LABELS, TABLES
from taulinor.studies.versions import is_outdated
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.design_view import BoardSource, RulesSource
from taulinor.widgets.core.progress import progress
from taulinor.widgets.dashboard.dashboard import Dashboard
from taulinor.words import BOT_WORDS

_MENUS: dict[str, Mapping[str, Message]] = {
    "table": TABLE_LABELS,
    "games": {"": Message("the usual games")}
    | {str(n): Message("{n:,} games", n=n) for n in (72_000, 360_000, 1_008_000)},
    "bot": {
        name: Message("{bot} bot", bot=BOT_WORDS.get(name, name)) for name in (DEFAULT_BOT, *STYLES)
    },
}
_MENU_LABELS = {"table": Message("Kind of game"), "games": Message("Games"), "bot": Message("Bot")}


@public
class StudyPanel(Dashboard):
    """It waits for its button, and offers every bot and longer studies. One of the usual size is
    quickly had again, so only a longer one counts as unsaved work."""

    _wants_scores = False

    def __init__(
        self,
        board: BoardSource = "standard",
        rules: RulesSource | None = None,
        *,
        folder: PathLike = ".",
    ) -> None:
        self._playing: Task[Study] | None = None
        super().__init__(board, rules, folder=folder)
        self._document.before_leaving = self._stop_playing

    def run(self) -> Study | None:
        """Press the button from Python, and wait for the result."""
        self.dispatch(Command("run"))
        return self.wait()

    def _controls(self) -> Content:
        menus = (
            menu(key, _MENU_LABELS[key], labels, self._choices.among(key, labels), "choose")
            for key, labels in _MENUS.items()
        )
        return self._menus(), menus, button(tr("Run"), "run", style="tl-main")

    def _state(self) -> Content:
        if self._playing and self._playing.state in ("queued", "failed"):
            return progress(self._playing)
        if not (study := self._document.current):
            return None
        if is_outdated(study):
            return caveat(tr("Another version of the suite or of its bot played this study."))
        if study.partial:
            played = tr("{games:,} of {wanted:,}", games=study.games, wanted=study.wanted)
            told = tr("Stopped early. This is what the first {played} games say.", played=played)
            return caveat(told, button(tr("Carry on"), "extend"))
        is_older = changed_parts(study, self.design)
        return (
            caveat(tr("This study is about another board or other rules.")) if is_older else None,
            button(
                tr("Add {games:,} games", games=self._usual_games(study.plan)),
                "extend",
                style="tl-more",
            ),
        )

    def _usual_games(self, plan: Plan) -> int:
        return plan.whole_blocks(scaled(plan.usual_games, self.design.effort))

    def _start(self, plan: Plan, games: int) -> None:
        design, document, practised = self.design, self._document, []

        def work() -> list[Study]:
            practised.append(design.coach.practised(plan))
            return [design.games.run(practised[-1], games, tr("Playing games"))]

        def ended() -> None:
            self._playing, old = None, document.current
            if not (
                played := task.result or (practised and design.games.so_far(practised[-1], games))
            ):
                return
            if old:
                document.change(Study(played.plan, played.results, old.margin, played.wanted))
            elif played.games > self._usual_games(plan):
                document.open_unsaved(played)
            else:
                document.open(played)

        task = Task(tr("Playing games"), work, ended)
        self._playing = design.tasks.add(task, first=True)

    def _stop_playing(self) -> None:
        if self._playing:
            self.design.tasks.stop(self._playing.id)

    @on("choose")
    def _on_choose(self, command: Command) -> None:
        self._choices.set(**{key: command.values[key] for key in _MENUS if key in command.values})

    @on("run")
    def _on_run(self, command: Command) -> None:
        self._document.clear()  # first, so that an unplayable board is not left with a result
        table, games, bot = (self._choices.among(key, labels) for key, labels in _MENUS.items())
        plan = Plan(self.board, self.rules, *TABLES[table]).played_by(STYLES[bot])
        self._start(plan, int(games or self._usual_games(plan)))

    @on("extend")
    def _on_extend(self, command: Command) -> None:
        study = self._document.work
        if not is_outdated(study):
            self.design.tasks.drop(self._playing)
            self.design.games.keep(study.plan, study.results)
            more = study.games + self._usual_games(study.plan)
            self._start(study.plan, study.wanted if study.partial else more)
