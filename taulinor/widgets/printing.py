"""The print-and-play kit: choose, look, download."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from markupsafe import Markup

from taulinor.design.tasks import Task
from taulinor.diary.book import Diary
from taulinor.diary.timeline import versions_of
from taulinor.draw import controls
from taulinor.draw.board import board_picture
from taulinor.draw.controls import box, button, element, html, line, paragraph
from taulinor.draw.language import Language
from taulinor.errors import warn
from taulinor.files.arguments import public
from taulinor.files.shipped import files_in
from taulinor.files.text import PathLike
from taulinor.kit.order import FULL_TOKEN, SMALLEST_TOKEN, Order
from taulinor.kit.printing import Kit, make_kit, make_poster
from taulinor.kit.sell_sheet import make_sell_sheet
from taulinor.kit.setups import PrintedSetups
from taulinor.kit.tabletop import tabletop_zip
from taulinor.kit.turns import PrintedTurn, turns_of
from taulinor.language import LANGUAGES, Message, Words, cached_by_language, current_language, tr
from taulinor.pictures.folder import own_pictures
from taulinor.rules.model import RuleSet
from taulinor.storage.catalogue import file_stem, fingerprint, on_offer, shipped_of
from taulinor.storage.kinds import RECORD, RULES
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.design_view import BoardSource, DesignView, RulesSource
from taulinor.widgets.core.progress import progress
from taulinor.widgets.core.widget import column, row

_TOKENS = {
    str(mm): Message("{mm:g} cm across", mm=mm / 10)
    for mm in range(FULL_TOKEN, SMALLEST_TOKEN - 1, -5)
}
# Each menu's label and choices. The first choice is the usual one.
_MENUS: dict[str, tuple[Message, Mapping[str, Words]]] = {
    "lang": (Message("Language"), LANGUAGES),
    "paper": (Message("Paper"), {"A4": "A4", "Letter": "US Letter"}),
    "token": (Message("Tokens"), _TOKENS),
    "ink": (Message("Ink"), {"": Message("full colour"), "saving": Message("save ink")}),
    "art": (
        Message("Pictures"),
        {"pictures": Message("mine, if any"), "": Message("emblems only")},
    ),
    "turns": (
        Message("Example turns"),
        {
            "": Message("none", "turns"),
            "lessons": Message("from the lessons"),
            "mine": Message("those I chose"),
        },
    ),
}
_LENGTHS = {
    "bleed": Message("Bleed"),
    "backs_right": Message("Shift the backs right"),
    "backs_down": Message("and down"),
}


@public
class PrintPanel(DesignView):
    """Makes the kit for a board and a rule set. Pictures come from `<folder>/pictures`."""

    def __init__(
        self,
        board: BoardSource = "standard",
        rules: RulesSource | None = None,
        *,
        folder: PathLike = ".",
    ) -> None:
        super().__init__(folder)
        self._join(board, rules)
        self._order: Order | None = None
        self._making: Task[Kit] | None = None
        self._download_asked, self._part = False, "cover"
        self._options, self._picture = self._surface(), self._surface("tl-board")
        self._preview = self._surface("tl-print-preview")
        side = column("tl-print-options", self._options, self._picture)
        self._lay_out(self._notices.surface, row(side, self._preview))

    def wait(self) -> None:
        """Return when the kit is made."""
        self._wait()

    @property
    def _chosen(self) -> dict[str, str]:
        menus = {name: self._choices.among(name, labels) for name, (_, labels) in _MENUS.items()}
        lengths = {name: self._choices.get(name, "0") for name in _LENGTHS}
        menus["lang"] = self._choices.among("lang", [current_language(), *LANGUAGES])
        return menus | lengths | {"since": self._choices.get("since", "")}

    def _follow(self) -> None:
        """Make the kit again if anything in it has changed."""
        chosen, rules, order = self._chosen, self.rules, None
        with self._notices.reporting():
            board = self.board
            pictures = own_pictures(rules, self._folder, board) if chosen["art"] else {}
            options = (chosen["lang"], chosen["paper"], int(chosen["token"]), bool(chosen["ink"]))
            since = self._earlier().get(chosen["since"])
            cards: Any = *(chosen[name] for name in _LENGTHS), since and since[1]()
            more: Any = tuple(pictures.values()), self._turns(), *cards, self._setups()
            order = Order(board, rules, *options, *more)
        if order != self._order:
            self._tasks.clear()
            self._order, self._making = order, None
            if wanted := order:
                purpose = tr("Making the kit, which takes a few seconds")
                task = Task(purpose, lambda: [make_kit(wanted, previews=True)])
                self._making = self._tasks.add(task)

    def _setups(self) -> tuple[PrintedSetups, ...]:
        """Only final scores are worth printing."""
        found = self.design.assessment
        final = (found.studies[table] for table in found.tables if table in found.final)
        return tuple(PrintedSetups.of(study, self) for study in final)

    def _setups_advice(self) -> Markup:
        found = self.design.assessment
        if found.tables and len(found.final) == len(found.tables):
            return Markup()
        if found.tables:
            return controls.paragraph(tr("Fair set-ups are added after the practice."), "tl-soft")
        return button(
            tr("Add the fair set-ups"), "assess", tip=tr("The bots practise this design first")
        )

    def _earlier(self) -> dict[str, tuple[str, Callable[[], RuleSet]]]:
        """The versions in the diary and the saved rule sets, each with its label."""
        versions = enumerate(versions_of(Diary(self._folder).entries), 1)
        played: dict[str, tuple[str, Callable[[], RuleSet]]] = {
            str(n): (tr("version {n} in the diary", n=n), partial(RULES.load, each.design.rules))  # type: ignore[arg-type]
            for n, each in versions
            if each.design
        }
        saved = on_offer(RULES, self._folder).items()
        return played | {source: (name, partial(RULES.load, source)) for source, name in saved}

    def _turns(self) -> tuple[PrintedTurn, ...]:
        """Those that are marked for the rule book, in the lessons or in the saved games."""
        files = {
            "lessons": list(shipped_of(RECORD).values()),
            "mine": files_in(self._folder / RECORD.saved, RECORD.suffix),
        }.get(self._chosen["turns"], [])
        turns = tuple(turn for file in files for turn in _turns_in(file, fingerprint(file)))
        if self._chosen["turns"] and not turns:
            warn(
                tr(
                    "No saved game has a turn for the rule book. Choose one under Annotate, and "
                    "save."
                )
            )
        return turns

    def _draw(self) -> None:
        self._follow()
        order, task = self._order, self._making
        kit = task and task.result
        if order and kit and self._download_asked:
            kind = Message("changed-cards") if order.since else Message("kit", "file name")
            self._offer(order, kit.pdf, kind)
        self._download_asked &= bool(task and task.state == "queued" and not kit)
        self._picture.draw(board_picture(self.board, legend=False))
        menus = (
            line(
                controls.words(label),
                controls.menu(name, label, choices, self._chosen[name], "option"),
            )
            for name, (label, choices) in _MENUS.items()
        )
        since = {
            key: tr("changed since {label}", label=label)
            for key, (label, _) in self._earlier().items()
        }
        cards = controls.menu(
            "since",
            tr("What to print"),
            {"": tr("the whole kit")} | since,
            self._chosen["since"],
            "option",
        )
        lengths = (
            line(
                controls.words(tr("{label}, mm", label=label), "tl-grow"),
                element(
                    "input",
                    type="number",
                    step=0.5,
                    name=name,
                    aria_label=label,
                    value=self._chosen[name],
                    data_edit="option",
                ),
            )
            for name, label in _LENGTHS.items()
        )
        usable = bool(task and task.state != "failed")
        self._options.show(
            line(self._menus()),
            menus,
            line(controls.words(tr("Cards")), cards),
            controls.details(tr("Cutting the cards"), box(lengths, style="tl-lengths")),
            self._setups_advice(),
            button(tr("Download the kit (PDF)"), "download", style="tl-main", enabled=usable),
            button(
                tr("The board as a poster"),
                "poster",
                tip=tr("One large page, for a copy shop"),
                enabled=bool(order),
            ),
            button(
                tr("A sell sheet"),
                "sell-sheet",
                tip=tr("One page for a publisher"),
                enabled=bool(order),
            ),
            button(tr("Pictures for a virtual tabletop"), "tabletop", enabled=bool(order)),
        )
        self._preview.show(
            _preview(kit, self._part) if kit else progress(task, stop=None),
            paragraph(tr("It will download when it is ready.")) if self._download_asked else None,
            None if task else paragraph(tr("There is no kit to show.")),
        )

    def _offer(self, order: Order, content: bytes, kind: Message, suffix: str = "pdf") -> None:
        name = f"taulinor-{file_stem(order.board.name)}-{kind}-{order.lang}.{suffix}"
        self._notices.download(name, content)

    @on("option")
    def _on_option(self, command: Command) -> None:
        self._choices.set(**{k: v for k, v in command.values.items() if k in self._chosen})

    @on("assess")
    def _on_assess(self, command: Command) -> None:
        self.design.assess()

    @on("part", quiet=True)
    def _on_part(self, command: Command) -> None:
        self._part = command.argument

    @on("download")
    def _on_download(self, command: Command) -> None:
        self._download_asked = True

    @on("poster")
    def _on_poster(self, command: Command) -> None:
        self._follow()
        if self._order:
            self._offer(self._order, make_poster(self._order), Message("poster", "file name"))

    @on("sell-sheet")
    def _on_sell_sheet(self, command: Command) -> None:
        self._follow()
        if self._order:
            self._offer(
                self._order,
                make_sell_sheet(self._order, Diary(self._folder).entries),
                Message("sell-sheet"),
            )

    @on("tabletop")
    def _on_tabletop(self, command: Command) -> None:
        self._follow()
        if self._order:
            self._offer(
                self._order, tabletop_zip(self._order), Message("tabletop", "file name"), "zip"
            )


@cached_by_language(256)
def _turns_in(file: Path, fingerprint: str) -> tuple[PrintedTurn, ...]:
    return turns_of(RECORD.load(file))


def _preview(kit: Kit, part: str) -> Markup:
    say, part = Language(), part if part in kit.parts else "cards"
    labels = {key: f"{say(f'part.{key}')} ({len(pages)})" for key, pages in kit.parts.items()}
    pages = (
        _page(kit.previews[number - 1], tr("Page {number}", number=number))
        for number in kit.parts[part]
    )
    return html(
        paragraph(kit.summary, "tl-lead"),
        paragraph(kit.advice),
        (paragraph(warning, "tl-caveat") for warning in kit.warnings),
        controls.tabs(labels, part, "part"),
        element("div", pages, "tl-print-pages", data_key=part),
    )


def _page(png: bytes, label: str) -> Markup:
    return element(
        "figure", [controls.image(png, "image/png", label), element("figcaption", label, "tl-soft")]
    )
