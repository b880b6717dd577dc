"""The page of the playtest diary: write a game down, compare, and send the whole design."""

import dataclasses
import datetime
from pathlib import Path

from taulinor.design.jobs import Expectations
from taulinor.design.tasks import Task
from taulinor.diary.book import FOLDER, Diary, told
from taulinor.diary.entry import DiaryEntry, id_by_facts
from taulinor.diary.expectations import verdict_on
from taulinor.diary.folder import change_games
from taulinor.diary.identity import id_from, new_id
from taulinor.diary.proposal import Proposal, next_game
from taulinor.diary.table import sheet_bytes
from taulinor.draw import controls
from taulinor.draw.controls import Content, box, button, line, option, paragraph
from taulinor.errors import TaulinorError, collected_warnings, located
from taulinor.experiments.changes import Variant, title_of
from taulinor.files.arguments import public
from taulinor.files.text import PathLike
from taulinor.language import Message, tr
from taulinor.packs import file as packs
from taulinor.packs.packing import contents_of, pack_of
from taulinor.packs.unpacking import unpack
from taulinor.reports.diary import GAMES_SHOWN, games_table, timeline
from taulinor.storage.catalogue import file_stem
from taulinor.studies.study import Study
from taulinor.widgets.core.commands import Command, on
from taulinor.widgets.core.design_view import BoardSource, DesignView, RulesSource
from taulinor.widgets.core.notices import cancel_button
from taulinor.widgets.core.progress import progress
from taulinor.widgets.core.widget import row
from taulinor.widgets.diary.form import (
    MENUS,
    HalfEntered,
    Values,
    entry_form,
    entry_from,
    values_of,
)

_EMPTY = Message("No game is written down yet. After a game at the table, it takes half a minute.")
_EXAMPLE = Message("Meanwhile, here are the author's twelve, with no more than his text records.")
_ADDED_OTHERWISE = Message("Another tab has added this game, but not quite as it stands here.")


@public
class DiaryPage(DesignView):
    """The diary in `folder`. A new game is kept with `board` and `rules`, which may be an
    `Editor`'s and a `CardWorkshop`'s. A pack is made of them, and opened into them."""

    def __init__(
        self,
        board: BoardSource = "standard",
        rules: RulesSource | None = None,
        *,
        folder: PathLike = ".",
    ) -> None:
        super().__init__(folder)
        self.add_class("tl-diary")
        self._join(board, rules)
        self.diary, self._forms = Diary(self._folder), 0
        self._editing: DiaryEntry | None = None
        self._is_typing, self._games_shown = False, GAMES_SHOWN
        self._sheet: Command | None = None  # the upload that the designer is being asked about
        self._pack: packs.Pack | None = None  # as it was listed, so that no more than that goes
        self._filled_for: tuple[str, ...] = ()  # the nations that a new game's form offers
        self._half_entered, self._values = HalfEntered(self._folder), Values()
        self._task: Task[Expectations] | None = None
        self._bar, self._form = self._surface(), self._surface("tl-side")
        self._story = self._surface("tl-diary-story")
        self._story_parts: tuple[Content, Content] = None, None
        self._lay_out(self._bar, self._notices.surface, row(self._form, self._story))

    def wait(self) -> None:
        """Return when the bots have played every line-up."""
        self._wait()

    @property
    def _design(self) -> Variant:
        return Variant(self.board, self.rules)

    def _follow(self, entries: list[DiaryEntry]) -> tuple[Expectations, Study | None]:
        """What the bots expect of each game's line-up, and their study of today's duels."""
        if not entries:
            self._task = None
            return {}, None
        self.design.assess()
        self._task, studies = self.design.jobs.expectations(entries), self.design.assessment.studies
        duels = next((each for each in studies.values() if each.plan.players == 2), None)
        return self._task.result or {}, duels

    def _draw(self) -> None:
        is_typing, self._is_typing = self._is_typing, False
        if is_typing:
            self._show_form()
        else:
            self._draw_all()

    def _draw_all(self) -> None:
        with collected_warnings() as damaged:
            files = self.diary.files
        entries = list(files.values())
        expected, duels = self._follow(entries)
        proposal = next_game(entries, self._design, duels) if len(self.rules.nations) > 1 else None
        is_waiting = bool(entries) and len(expected) < len(set(entries))
        lead, *count = (
            [_EMPTY()]
            if not entries
            else [tr("Comparing with the bots…")]
            if is_waiting
            else verdict_on(entries, expected)
        )
        said = (
            paragraph(lead, "tl-lead"),
            paragraph(" ".join([*count, str(proposal or "")]).strip()),
            map(controls.caveat, damaged),
        )
        shows_versions, games = self._choices.get("versions", False), files or Diary.example().files
        listing = (
            None if files else paragraph(_EXAMPLE),
            line(button(tr("What changed between games"), "versions", pressed=shows_versions)),
            timeline(list(games.values())) if shows_versions else None,
            games_table(games, expected, bool(files), self._games_shown),
        )
        self._story_parts = controls.html(said), controls.html(listing)
        self._draw_bar()
        self._fill_form(entries, proposal)
        self._show_form()
        self._draw_progress()

    def _draw_progress(self) -> None:
        said, listing = self._story_parts
        self._story.show(
            box(said),
            box(progress(self._task, stop=None)),
            box(listing, style="tl-scroll"),
        )

    def _draw_bar(self) -> None:
        sheets = (
            option(tr("Download as {kind}", kind=kind[1:].upper()), "sheet", kind)
            for kind in (".xlsx", ".csv")
        )
        tip = tr(
            "One file with the board, the rules, your pictures, your saved games and this diary"
        )
        self._bar.show(
            line(
                controls.title(
                    tr("Playtest diary"), f"{title_of(self.board)}, {title_of(self.rules)}"
                ),
                controls.upload_button(tr("Add games from a spreadsheet"), "upload"),
                controls.command_menu("more", tr("More"), sheets),
                button(tr("Send the whole design"), "pack", tip=tip),
                controls.upload_button(tr("Open a design"), "unpack", packs.MAX_BYTES),
            )
        )

    def _fill_form(self, entries: list[DiaryEntry], proposal: Proposal | None) -> None:
        """Once for each game, so that news from the bots never changes a half-entered one."""
        if proposal and not self._editing and self._filled_for != self.rules.nation_names:
            self._filled_for = self.rules.nation_names
            people = tuple(entries[-1].humans) if entries else ()
            today = datetime.date.today().isoformat()
            blank = dataclasses.replace(proposal.entry, date=today, people=people, id=new_id())
            self._values = values_of(blank)
            with self._notices.reporting():
                self._values |= self._half_entered.read(self._filled_for)

    def _show_form(self) -> None:
        if entry := self._editing:
            buttons = (
                button(tr("Save"), "keep", style="tl-main"),
                button(tr("Cancel"), "cancel"),
                button(tr("Delete"), "ask-delete"),
            )
            nations = entry.rules.nation_names if entry.rules else entry.nations
            self._form.show(entry_form(self._values, nations, self._forms, buttons))
        elif self._filled_for:
            add = button(tr("Add this game"), "keep", style="tl-main")
            self._form.show(entry_form(self._values, self._filled_for, self._forms, add))

    def _still_content(self) -> Content:
        return box(self._story_parts)

    def _hide(self) -> None:
        self.design.jobs.forget("expectations")
        super()._hide()

    def _next_form(self, editing: DiaryEntry | None = None) -> None:
        self._editing, self._filled_for, self._forms = editing, (), self._forms + 1
        self._values = values_of(editing) if editing else {}

    def _in_diary(self, game_id: str) -> DiaryEntry | None:
        with collected_warnings():  # the page shows them
            return next((each for each in self.diary.entries if each.id == game_id), None)

    def _change(self, new: DiaryEntry | None) -> None:
        """Replace or delete the game that is being edited, unless another page has meanwhile."""
        if not self._editing or self._in_diary(self._editing.id) != self._editing:
            raise TaulinorError(
                tr("This game has been changed or deleted elsewhere. Press Cancel, and look again.")
            )
        change_games(self._folder / FOLDER, {self._editing.id: new})

    @on("keep")
    def _on_keep(self, command: Command) -> None:
        if old := self._editing:
            self._change(entry_from(self._values, old.board, old.rules))
        elif self._filled_for and not self._add(command.argument):
            return
        self._next_form()

    def _add(self, answer: str) -> bool:
        """Add the form's game, and say whether that is settled. If another page has added it with
        other facts, the designer is asked, and the `answer` is "replace" or "add"."""
        entry = entry_from(self._values, self.board, self.rules)
        if not self.diary.keep(entry):
            if answer == "add":
                self.diary.keep(
                    dataclasses.replace(entry, id=id_from(entry.id, id_by_facts(entry, 0)))
                )
            elif answer == "replace":
                change_games(self._folder / FOLDER, {entry.id: entry})
            elif (kept := self._in_diary(entry.id)) and values_of(kept) != values_of(entry):
                choices = (
                    button(tr("Replace it with this"), "keep", "replace"),
                    button(tr("Add this as another game"), "keep", "add"),
                    button(tr("Keep it, and clear the form"), "keep", "clear"),
                )
                if answer != "clear":
                    self._notices.notify(_ADDED_OTHERWISE, choices)
                    return False
            else:
                self._notices.notify(tr("This game is in the diary already: another tab added it."))
        self._half_entered.clear(entry.id)
        return True

    @on("write", quiet=True)
    def _on_write(self, command: Command) -> None:
        # Another box may show, for a moment, an answer to earlier typing.
        self._take({command.argument: command.values[command.argument]})

    @on("choose", quiet=True)
    def _on_choose(self, command: Command) -> None:
        self._take({key: value for key, value in command.values.items() if key.startswith(MENUS)})

    def _take(self, values: Values) -> None:
        self._values |= values
        self._is_typing = not self._hidden  # only the form is then drawn again
        if not self._editing:
            self._half_entered.write(self._values)

    @on("edit-entry")
    def _on_edit_entry(self, command: Command) -> None:
        files = self.diary.files.items()
        self._next_form(next((each for path, each in files if path.name == command.argument), None))

    @on("cancel")
    def _on_cancel(self, command: Command) -> None:
        self._next_form()

    @on("ask-delete")
    def _on_ask_delete(self, command: Command) -> None:
        choices = button(tr("Delete it"), "delete"), button(tr("Keep it"), "dismiss")
        self._notices.notify(tr("Delete this game from the diary for good?"), choices)

    @on("delete")
    def _on_delete(self, command: Command) -> None:
        self._change(None)
        self._next_form()

    @on("versions", quiet=True)
    def _on_versions(self, command: Command) -> None:
        self._choices.set(versions=not self._choices.get("versions", False))

    @on("older", quiet=True)
    def _on_older(self, command: Command) -> None:
        self._games_shown *= 3

    @on("sheet")
    def _on_sheet(self, command: Command) -> None:
        self._notices.download(
            Message("playtests", "file name")() + command.argument,
            sheet_bytes(self.diary.entries, command.argument),
        )

    @on("upload")
    def _on_upload(self, command: Command) -> None:
        self._take_sheet(command, "keep")

    @on("differing")
    def _on_differing(self, command: Command) -> None:
        if self._sheet:
            self._take_sheet(self._sheet, command.argument)

    def _take_sheet(self, sheet: Command, differing: str) -> None:
        with located(Path(sheet.argument).name), collected_warnings() as warnings:
            added, left = self.diary.take_sheet(sheet.upload, *self._design, differing)
        self._sheet = sheet if left else None
        news = tr("{games:# new game|# new games} added.", games=added)
        if left:
            choices = (
                button(tr("Take the sheet's version"), "differing", "replace"),
                button(tr("Keep the diary's"), "dismiss"),
                button(tr("Add as other games"), "differing", "add"),
            )
            self._notices.notify(" ".join([news, *warnings, told(left)]), choices)
        elif differing == "replace":
            self._notices.notify(tr("The diary now has the sheet's version."))
        else:
            self._notices.notify(" ".join([news, *warnings]))

    @on("pack")
    def _on_pack(self, command: Command) -> None:
        """List what would go, and ask."""
        real_names = command.argument == "real"
        with collected_warnings() as warnings:
            self._pack = pack_of(*self._design, self._folder, real_names=real_names)
        other = (
            button(tr("Use stand-in names"), "pack")
            if real_names
            else button(tr("Use the testers' real names"), "pack", "real")
        )
        listing = map(paragraph, contents_of(self._pack)), map(controls.caveat, warnings)
        self._notices.notify(
            tr("This is what goes into the file."),
            button(tr("Save it to send"), "send", style="tl-main"),
            other if any(entry.humans for entry in self.diary.entries) else None,
            cancel_button(),
            box(listing, style="tl-details tl-scroll"),
        )

    @on("send")
    def _on_send(self, command: Command) -> None:
        if pack := self._pack:
            name = f"taulinor-{file_stem(pack.rules.designer or pack.board.name)}.zip"
            advice = tr("Whoever has the suite can open it with “Open a design”.")
            self._notices.download(name, packs.pack_bytes(pack), advice)
            self._pack = None

    @on("unpack")
    def _on_unpack(self, command: Command) -> None:
        with located(Path(command.argument).name), collected_warnings() as warnings:
            opened = unpack(packs.read_pack(command.upload), self._folder)
        self.design.board, self.design.rules = opened.board, opened.rules
        self._next_form()
        self._notices.notify(" ".join([repr(opened), *warnings]))
