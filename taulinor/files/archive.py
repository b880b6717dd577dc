"""Zip files, in memory."""

import io
import zipfile
from collections.abc import Mapping

from taulinor.errors import TaulinorError


def zipped(files: Mapping[str, bytes]) -> bytes:
    """An archive of these files. The same files give the same bytes."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writing:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            writing.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def unzipped(data: bytes, most_files: int, most_bytes: int, too_large: str) -> dict[str, bytes]:
    """Each file by its name. The sizes that the archive declares are not trusted. A damaged one
    raises whatever `zipfile` does."""
    files = {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for number, part in enumerate(archive.infolist()):
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile  # the others cannot be read a part at a time
            with archive.open(part) as file:
                files[part.filename] = file.read(most_bytes + 1)
            most_bytes -= len(files[part.filename])
            if most_bytes < 0 or number >= most_files:
                raise TaulinorError(too_large)
    return files
