"""A widget that holds a board, a rule set, a game or a study of its own."""

from typing import Any, Generic

import ipywidgets

from taulinor.files.text import PathLike
from taulinor.storage.document import Document
from taulinor.storage.kinds import Kind, Work
from taulinor.widgets.core.file_bar import FileBar
from taulinor.widgets.core.widget import Widget


class DocumentWidget(Widget, Generic[Work]):
    """It starts on `source`, if there is one, which may be another's document. With `reopen`, it
    goes back to whatever a widget of its kind and with the same source had open last."""

    def __init__(self, kind: Kind[Work], source: Any, folder: PathLike, reopen: bool) -> None:
        super().__init__(folder)
        shared = isinstance(source, Document)
        self._document: Document[Work] = source if shared else Document(kind, self._folder)
        if source is not None and not shared:
            with self._notices.showing_warnings():
                self._document.open(source)
        self._sources[kind.key] = self._document
        self._files = FileBar(self._document, self._surface(), self._notices)
        self._register(self._files, self._files.drafts)
        with self._notices.reporting():
            if reopen:
                self._document.reopen()
            self._files.drafts.offer()

    def _lay_out(self, *children: ipywidgets.Widget) -> None:
        super()._lay_out(self._files.surface, self._notices.surface, *children)
