"""The card workshop's top line: rule set files and spreadsheets."""

from pathlib import Path

from taulinor.draw import controls
from taulinor.errors import located
from taulinor.files.text import decode
from taulinor.rules.edits import card_news
from taulinor.rules.file import rules_from_text
from taulinor.rules.model import RuleSet
from taulinor.storage.catalogue import file_stem, rules_on_offer
from taulinor.widgets.core.file_bar import DeskBar
from taulinor.widgets.core.surface import Command

_MORE = {
    "": "More",
    ".xlsx en": "Download cards for Excel (XLSX)",
    ".csv en": "Download cards as CSV",
    ".xlsx cs": "Download cards in Czech (XLSX)",
    ".csv cs": "Download cards in Czech (CSV with semicolons)",
    "download-rules": "Download rule set file",
    "ask-rename": "Rename",
}
_MEDIA = {
    ".csv": "text/csv",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


class RulesBar(DeskBar[RuleSet]):
    """An uploaded spreadsheet changes the cards on the desk; a rule set file is opened."""

    def show(self) -> None:
        """Draw the line."""
        offer = rules_on_offer(self._desk.folder)
        self._surface.markup = controls.line(self._title(), self._controls(offer, _MORE))

    def _on_upload(self, command: Command) -> None:
        from taulinor.storage.cards.card_sheet import cards_from  # slow to import

        desk, name = self._desk, Path(command.argument).name
        if name.lower().endswith(".toml"):
            with located(name):
                rules = rules_from_text(
                    decode(command.upload), desk.folder / desk.kind.saved / name
                )
            desk.open_unsaved(rules)
            self.came_in()
            return
        before = desk.work
        with located(name):
            rules = cards_from(command.upload, before)
        desk.change(rules)
        self.notify(f"{name} has been read. {card_news(before, rules)}")

    def _on_more(self, command: Command) -> None:
        from taulinor.storage.cards.card_sheet import sheet_bytes  # slow to import

        self._menus_used += 1
        rules, download = self._desk.work, self._surface.offer_download
        if command.argument == "ask-rename":
            self._ask_name("New name:", rules.name, "rename", "Rename")
        elif command.argument == "download-rules":
            download(f"{file_stem(rules.name)}.toml", rules.to_toml(), "application/toml")
        elif command.argument:
            suffix, lang = command.argument.split()
            name = f"{file_stem(rules.name)}-cards{suffix}"
            download(name, sheet_bytes(rules, suffix, lang), _MEDIA[suffix])
            self.notify(f"Your browser is saving {name}. Edit it, and bring it back with Upload.")
