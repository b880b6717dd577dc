"""Saving and opening studies, and downloading what they found."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from taulinor.draw import controls
from taulinor.draw.controls import button
from taulinor.errors import TaulinorError
from taulinor.storage.catalogue import WouldOverwrite, file_stem
from taulinor.studies.study import Study, load_study
from taulinor.studies.study_file import SUFFIX
from taulinor.widgets.core.saving import Saving
from taulinor.widgets.core.surface import Command


class Host(Protocol):
    """The widget whose study this is."""

    @property
    def study(self) -> Study | None:
        """The study on show."""

    def show(self, study: Study, file: str = "") -> None:
        """Turn to a study."""

    def report(self) -> str:
        """The HTML report."""


class StudyBar(Saving):
    """A section for the files in the folder's `studies`."""

    def __init__(
        self,
        host: Host,
        folder: Path,
        tell: Callable[..., None],
        download: Callable[[str, str, str], None],
    ) -> None:
        super().__init__(tell)
        self._host, self._folder, self._download = host, folder / "studies", download

    def markup(self) -> str:
        """The buttons."""
        ready = bool(self._host.study)
        return controls.line(
            button("Save", "save", enabled=ready, tip="Keep this study, to open or extend later"),
            button("Open", "ask-open", tip="Open a saved study"),
            button("⤓ CSV", "csv", enabled=ready, tip="Download every game for a spreadsheet"),
            button("⤓ Report", "report", enabled=ready, tip="Download one page to share"),
        )

    @property
    def _study(self) -> Study:
        if study := self._host.study:
            return study
        raise TaulinorError("There is no study yet. Wait for its games, or press Run.")

    def _has_file(self) -> bool:
        return False  # each save asks for a name, since the study may have changed its board

    def _suggested_name(self) -> str:
        return f"{self._study.board.name} {self._study.plan.describe()}"

    def _write(self, name: str | None, overwrite: bool) -> Path:
        path = self._folder / (file_stem((name or "").removesuffix(SUFFIX)) + SUFFIX)
        if path.exists() and not overwrite:
            raise WouldOverwrite(f"{path.name} exists.")
        return self._study.save(path, overwrite=overwrite)

    def _on_ask_open(self, command: Command) -> None:
        names = [path.name for path in sorted(self._folder.glob(f"*{SUFFIX}"))]
        if not names:
            self.notify("There are no saved studies in the folder “studies” yet.")
            return
        choices = controls.menu("study", names, names[0]), button("Open", "open", style="tl-main")
        self.notify("Open the study:", *choices, button("Cancel", "dismiss"))

    def _on_open(self, command: Command) -> None:
        name = command.values["study"]
        self._host.show(load_study(self._folder / name), name)

    def _on_csv(self, command: Command) -> None:
        # Without the byte order mark, Excel garbles accented names.
        self._offer(".csv", "text/csv", lambda: "\ufeff" + self._study.csv_text())

    def _on_report(self, command: Command) -> None:
        remark = " It has the findings, the charts, and every tab that you have opened."
        self._offer(".html", "text/html", self._host.report, remark)

    def _offer(self, suffix: str, media: str, write: Callable[[], str], remark: str = "") -> None:
        name = file_stem(self._suggested_name()) + suffix
        self.notify(f"Writing {name}…")
        self._download(name, write(), media)
        self.notify(f"Your browser is saving {name}.{remark}")
