"""The stepper's part that asks bots about a position or a whole game."""

from collections.abc import Callable, Collection
from functools import partial

from markupsafe import Markup

from taulinor.design.tasks import Task, TaskQueue
from taulinor.draw import controls
from taulinor.draw.chances import BASIS, side_names
from taulinor.draw.controls import button, element, paragraph
from taulinor.experiments.chances import percent
from taulinor.experiments.odds import Odds, odds_from
from taulinor.experiments.review import Mistake, annotate, mistakes
from taulinor.language import numeral, tr
from taulinor.records.tree import Node
from taulinor.studies.progress import PREPARING
from taulinor.widgets.core.progress import progress
from taulinor.words import bot_label


class Analysis:
    """`marked` are the actions at which the latest review found mistakes. `changed` is called once
    it has annotated the record."""

    def __init__(self, tasks: TaskQueue, changed: Callable[[], None]) -> None:
        self._tasks, self._changed = tasks, changed
        self._odds: Task[Odds] | None = None
        self._odds_at: Node | None = None
        self._review: Task[list[Mistake]] | None = None
        self.marked: list[Node] = []

    def forget(self) -> None:
        """Another record has come in."""
        self._tasks.drop(self._odds, self._review)
        self._odds = self._review = None

    def find_odds(self, node: Node, hidden: Collection[str]) -> None:
        """Start playing the position out."""
        self._tasks.drop(self._odds)
        work = partial(odds_from, node, hidden, waiting=partial(self._tasks.tell, PREPARING()))
        self._odds_at, self._odds = (
            node,
            self._tasks.add(Task(tr("Bots are playing on from here"), work)),
        )

    def review(self, line: list[Node], hidden: Collection[str]) -> None:
        """Start looking for mistakes."""

        def mark() -> None:
            self.marked = [annotate(mistake) for mistake in task.result or ()]
            self._changed()

        self._tasks.drop(self._review)
        tell = partial(self._tasks.tell, "")
        task = Task(tr("Reviewing the game"), lambda: [mistakes(line, hidden, tell)], mark)
        self._review = self._tasks.add(task)

    def markup(self, node: Node) -> Markup:
        """The answers that hold at this node."""
        odds, review = self._odds if node is self._odds_at else None, self._review
        return controls.html(
            _odds(node, odds.result) if odds and odds.result else None,
            progress(odds),
            _mistakes(review.result) if review and review.result is not None else None,
            progress(review),
        )


def _odds(node: Node, odds: Odds) -> Markup:
    names = side_names(node.record.start)
    rows = zip(names, odds.share, odds.low, odds.high, strict=True)
    best = max(range(len(names)), key=odds.share.__getitem__)
    method = tr(
        "{games:# game|# games} between “{bot}” bots, with the decks shuffled each time; "
        "{unfinished} unfinished. The ranges are 95% intervals.",
        games=odds.games,
        bot=bot_label(odds.bot),
        unfinished=odds.unfinished,
    )
    return controls.html(
        paragraph(
            tr(
                "From here, {names} win {share:.0%} of the games.",
                names=names[best],
                share=odds.share[best],
            ),
            "tl-lead",
        ),
        element(
            "details",
            [
                element("summary", tr("How sure is that?"), "tl-soft"),
                controls.table(
                    [[tr("Side"), tr("Wins"), tr("Range")]]
                    + [
                        [name, numeral(p, ".0%"), tr("{low:.0%} to {high:.0%}", low=low, high=high)]
                        for name, p, low, high in rows
                    ]
                ),
                paragraph(method, "tl-soft"),
            ],
            "tl-plan",
        ),
    )


def _mistakes(found: list[Mistake]) -> Markup:
    if not found:
        return paragraph(tr("The review found no turn that cost much."), "tl-lead")
    buttons = []
    for number, mistake in enumerate(found):
        first = mistake.played[0]
        nation = first.record.start.seats[first.position["turn"]]
        words = tr(
            "Round {round}, {nation}: {percent} to win, where a better turn leaves {better}.",
            round=first.position["round"],
            nation=nation,
            percent=percent(mistake.chance),
            better=percent(mistake.better.chance),
        )
        buttons.append(button(words, "mistake", number, style="tl-item", tip=BASIS))
    lead = tr("These turns cost most. Each is marked below, beside a better one.")
    return controls.html(paragraph(lead, "tl-lead"), buttons)
