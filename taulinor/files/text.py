"""Text in and out: every encoding that people save in, and saves that cannot half happen."""

import errno
import os
import re
import shutil
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import chardet

from taulinor.errors import TaulinorError, collected_warnings, located, quoted, warn
from taulinor.files.shipped import is_shipped, user_path
from taulinor.language import Message, tr

MAX_FILE_BYTES = 1_000_000

PathLike = str | os.PathLike[str]

_UNICODE = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be"
_CODE_PAGES = {
    "cp1250": Message("Windows-1250 (Central European)"),
    "cp1252": Message("Windows-1252 (Western)"),
}
# Left in, our own headings and card names outweigh the few accented words in a file.
_FAR_FROM_ACCENTS = re.compile(rb"(?<=[\t-~]{8})[\t-~]+(?=[\t-~]{8}|\Z)")
_RETRY_SECONDS = (0.05, 0.1, 0.2, 0.4, 0.8)


class AlreadyExists(TaulinorError):
    """A save was refused so as not to replace a file, which is the error's last place."""

    def __init__(self, permission: str = "") -> None:
        super().__init__(permission or tr("pass overwrite=True"))

    @property
    def problem(self) -> str:
        """Says how the user may allow it."""
        return tr(
            "already exists. Choose another name, or {permit} to replace it.", permit=self.args[0]
        )


def require_free(path: PathLike, overwrite: bool) -> None:
    """Object to a name that is taken before a long wait, and not after it."""
    with located(path):
        if os.path.lexists(user_path(path)) and not overwrite:
            raise AlreadyExists


def require_suffix(path: PathLike, suffix: str, reason: str) -> None:
    """Object to a name that other programs would take for another kind of file."""
    if user_path(path).suffix.lower() != suffix:
        raise TaulinorError(
            tr(
                '{path}: {reason}, so its name must end in "{suffix}".',
                path=path,
                reason=reason,
                suffix=suffix,
            )
        )


@contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    """A file to read. Errors, from the system or from the block, name the file."""
    with located(path):
        try:
            if path.exists() and not path.is_file():
                raise TaulinorError(tr("this is a folder or a device, not a file."))
            with path.open("rb") as file:
                yield file
        except (OSError, ValueError) as error:
            raise TaulinorError(tr("cannot be read ({cause}).", cause=cause(error))) from None


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    """The file's text with plain line ends. Errors name the file."""
    with opened(path) as file:
        return decode(file.read(limit + 1), limit)


def require_size(data: bytes, limit: int = MAX_FILE_BYTES) -> None:
    """Refuse a file's content if it is past the limit."""
    if len(data) > limit:
        raise TaulinorError(
            tr("the file is too large; the limit is {limit:g} MB.", limit=limit / 1e6)
        )


def decode(data: bytes, limit: int = MAX_FILE_BYTES) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or, with a warning, Windows-1250 or Windows-1252 bytes."""
    require_size(data, limit)
    encoding = chardet.detect(
        _FAR_FROM_ACCENTS.sub(b" ", data),
        max_bytes=limit,
        include_encodings=[*_UNICODE.split(), *_CODE_PAGES],
        compat_names=False,
    )["encoding"]
    try:
        text = data.decode(encoding) if encoding else None
    except UnicodeError:
        text = None
    if text is None or "\0" in text:
        raise TaulinorError(
            tr("this is not a text file, or one with a stray byte. Save it as plain text (UTF-8).")
        )
    text = text.lstrip("\ufeff").rstrip("\x1a")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if encoding in _CODE_PAGES and not text.isascii():
        number, line = next(
            each for each in enumerate(text.split("\n"), 1) if not each[1].isascii()
        )
        warn(
            tr(
                "this is not UTF-8, so it was read as {encoding}. If the accents are wrong, as "
                "they may be in line {number}, {line}, save it as UTF-8.",
                encoding=_CODE_PAGES[encoding],
                number=number,
                line=quoted(line),
            )
        )
    return text


def write_file(
    path: PathLike,
    content: str | bytes,
    *,
    overwrite: bool = False,
    reader: Callable[[bytes], object] = bytes,
) -> Path:
    """Save all of the content or none of it. An existing file is replaced only on request, and
    content that `reader` would refuse is not saved."""
    path, data = user_path(path), content.encode() if isinstance(content, str) else content
    with located(path):
        with (
            located(tr("nothing was saved, because it would not open again")),
            collected_warnings(),
        ):
            reader(data)
        try:
            target = path.resolve()  # a link keeps pointing at the saved file
            if is_shipped(target):
                raise TaulinorError(tr("shipped files are never altered. Save under another name."))
            if target.is_dir():
                raise TaulinorError(tr("this is a folder, not a file."))
            if target.exists() and not overwrite:
                raise FileExistsError
            target.parent.mkdir(parents=True, exist_ok=True)
            _replace(target, data, overwrite)
        except (OSError, ValueError) as error:
            if isinstance(error, FileExistsError) and os.path.lexists(path):
                raise AlreadyExists from None
            raise TaulinorError(tr("could not be saved ({cause}).", cause=cause(error))) from None
    return path


def probe(folder: Path) -> None:
    """Raise the system's error if nothing can be saved in a folder."""
    with _temporary(folder, b"?"):  # a full disk still takes an empty file
        pass


@contextmanager
def _temporary(folder: Path, data: bytes) -> Iterator[Path]:
    # On Windows, `tempfile` retries for hours in a folder that it may not write to.
    path = folder / f".{uuid.uuid4().hex}.tmp"
    try:
        with path.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        yield path
    finally:
        with suppress(OSError):
            path.unlink()


def _replace(target: Path, data: bytes, overwrite: bool) -> None:
    with _temporary(target.parent, data) as temporary:
        if not overwrite:
            try:
                os.link(temporary, target)  # unlike a rename, fails if another save got there first
                return
            except FileExistsError:
                raise
            except OSError:
                pass  # memory sticks and some shared drives have no links
        elif target.exists():
            if not os.access(target, os.W_OK):
                raise PermissionError(tr("the file is read-only"))
            shutil.copymode(target, temporary)
        for seconds in _RETRY_SECONDS:
            with suppress(PermissionError):  # a virus scanner or OneDrive has the file open
                temporary.replace(target)
                return
            time.sleep(seconds)
        temporary.replace(target)


def remove_file(path: Path) -> None:
    """Delete a file, if it is there."""
    try:
        if os.path.lexists(path):
            path.unlink(missing_ok=True)
    except OSError as error:
        raise TaulinorError(
            tr("{path}: could not be removed ({cause}).", path=path, cause=cause(error))
        ) from None


# The system says these in English, whatever the designer's language.
_CAUSES = {
    errno.ENOENT: Message("no such file or directory"),
    errno.EACCES: Message("permission denied"),
    errno.ENOSPC: Message("no space left on device"),
    errno.EROFS: Message("read-only file system"),
    errno.ENAMETOOLONG: Message("file name too long"),
}


def cause(error: Exception) -> str:
    """Why the system refused, without its error number."""
    if known := _CAUSES.get(getattr(error, "errno", 0)):
        return known()
    text = getattr(error, "strerror", None) or str(error)
    return text[:1].lower() + text[1:]
