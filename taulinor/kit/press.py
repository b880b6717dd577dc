"""Typesetting. Users' text and pictures reach typst only as JSON."""

import io
import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast

from pypdf import PdfWriter
from pypdf.generic import NameObject

from taulinor.errors import TaulinorError
from taulinor.files.text import cause
from taulinor.language import tr
from taulinor.pictures.raster import compiler

_TEMPLATES = sorted(Path(__file__).parent.glob("[!.]*.typ"))


class Press:
    """One document, as a PDF or as pictures of its pages."""

    def __init__(self, folder: Path, data: dict[str, Any]) -> None:
        self._compiler = compiler(folder, folder / "kit.typ", data)

    def pdf(self) -> bytes:
        """The document, which asks viewers to print it at its true size."""
        made = io.BytesIO(cast(bytes, self._compiler.compile(format="pdf")))
        document, file = PdfWriter(made, incremental=True), io.BytesIO()
        document.create_viewer_preferences()[NameObject("/PrintScaling")] = NameObject("/None")
        document.write(file)
        return file.getvalue()

    def page_count(self) -> int:
        """How long it came out."""
        return int(json.loads(self._compiler.query("<pages>", field="value", one=True)))

    def previews(self, pixels_per_inch: int) -> list[bytes]:
        """A PNG of each page."""
        pages = self._compiler.compile(format="png", ppi=pixels_per_inch)
        return pages if isinstance(pages, list) else [cast(bytes, pages)]


@contextmanager
def press(data: dict[str, Any]) -> Iterator[Press]:
    """A press in a folder of its own."""
    try:
        with tempfile.TemporaryDirectory(prefix="taulinor-", ignore_cleanup_errors=True) as name:
            for template in _TEMPLATES:
                Path(name, template.name).write_bytes(template.read_bytes())
            yield Press(Path(name), data)
    except OSError as error:
        raise TaulinorError(
            tr("The kit needs room for temporary files ({cause}).", cause=cause(error))
        ) from None
