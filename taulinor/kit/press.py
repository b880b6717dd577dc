"""Typesetting. Users' text reaches typst only as JSON, and their pictures only as copies."""

import json
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast

import typst

from taulinor.errors import TaulinorError
from taulinor.files.text import cause
from taulinor.kit.pictures import CardPicture

_TEMPLATES = sorted(Path(__file__).parent.glob("[!.]*.typ"))


class Press:
    """One document, as a PDF or as pictures of its pages."""

    def __init__(self, folder: Path, data: dict[str, Any]) -> None:
        self._compiler = _compiler(folder, folder / "kit.typ", data)

    def pdf(self) -> bytes:
        """The document."""
        return cast(bytes, self._compiler.compile(format="pdf"))

    def page_count(self) -> int:
        """How long it came out."""
        return int(json.loads(self._compiler.query("<pages>", field="value", one=True)))

    def previews(self, pixels_per_inch: int) -> list[bytes]:
        """A PNG of each page."""
        pages = self._compiler.compile(format="png", ppi=pixels_per_inch)
        return pages if isinstance(pages, list) else [cast(bytes, pages)]


@contextmanager
def press(data: dict[str, Any], pictures: Sequence[CardPicture] = ()) -> Iterator[Press]:
    """A press in a folder of its own, outside which typst can read nothing."""
    try:
        with tempfile.TemporaryDirectory(prefix="taulinor-", ignore_cleanup_errors=True) as name:
            folder = Path(name)
            for template in _TEMPLATES:
                (folder / template.name).write_bytes(template.read_bytes())
            files = {p.card_id: _copy(p, folder, f"picture-{n}") for n, p in enumerate(pictures)}
            yield Press(folder, data | {"pictures": files})
    except OSError as error:
        raise TaulinorError(f"The kit needs room for temporary files ({cause(error)}).") from None


def png_of(svg: str) -> bytes:
    """A drawing as a picture, 1,600 pixels wide."""
    source = (
        b"#set page(width: 800pt, height: auto, margin: 0pt, fill: none)\n"
        b'#image(bytes(json(bytes(sys.inputs.data))), format: "svg", width: 100%)'
    )
    with tempfile.TemporaryDirectory(prefix="taulinor-", ignore_cleanup_errors=True) as name:
        return cast(bytes, _compiler(Path(name), source, svg).compile(format="png", ppi=144))


def _copy(picture: CardPicture, folder: Path, name: str) -> str:
    """Try the picture alone, so that a failure can name its card. The copy has no suffix, so its
    content says what kind it is."""
    (folder / name).write_bytes(picture.read())
    try:
        _compiler(folder, b"#image(json(bytes(sys.inputs.data)))", name).compile(format="pdf")
    except RuntimeError:
        raise TaulinorError(
            f"{picture.label}: this is damaged or not a picture. Save it again as PNG or JPEG."
        ) from None
    return name


def _compiler(folder: Path, source: Any, data: object) -> typst.Compiler:
    inputs = {"data": json.dumps(data)}
    return typst.Compiler(source, root=folder, ignore_system_fonts=True, sys_inputs=inputs)
