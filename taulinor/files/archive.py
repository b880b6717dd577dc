"""Zip files, in memory."""

import io
import unicodedata
import zipfile
from collections.abc import Mapping
from contextlib import suppress

from taulinor.errors import TaulinorError, quoted
from taulinor.language import Words, tr

_NAME_IS_UTF_8 = 0x800


def zipped(files: Mapping[str, bytes]) -> bytes:
    """An archive of these files. The same files give the same bytes."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writing:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            writing.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def unzipped(data: bytes, most_files: int, most_bytes: int, too_large: Words) -> dict[str, bytes]:
    """Each file by its name, spelt the same whichever system zipped it. The sizes that the archive
    declares are not trusted. A damaged one raises whatever `zipfile` does."""
    files: dict[str, bytes] = {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for number, part in enumerate(archive.infolist()):
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile  # the others cannot be read a part at a time
            with archive.open(part) as file:
                name, content = _name_of(part), file.read(most_bytes + 1)
            most_bytes -= len(content)
            if most_bytes < 0 or number >= most_files:
                raise TaulinorError(too_large)
            if files.setdefault(name, content) != content:
                raise TaulinorError(
                    tr("it holds two different files called {name}.", name=quoted(name))
                )
    return files


def _name_of(part: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 without saying so, and accents apart from their letters. Some Windows
    programs write backslashes, and `tar` begins each name with "./"."""
    name = part.filename
    if not part.flag_bits & _NAME_IS_UTF_8:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name).replace("\\", "/").removeprefix("./")
