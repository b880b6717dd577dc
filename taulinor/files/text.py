"""Text in and out: every encoding that people save in, and saves that cannot half happen."""

import codecs
import os
import shutil
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from taulinor.errors import TaulinorError, collected_warnings, located
from taulinor.files.shipped import is_shipped, user_path

MAX_FILE_BYTES = 1_000_000

PathLike = str | os.PathLike[str]

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it begins with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


@contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    """A file to read. Errors, from the system or from the block, name the file."""
    with located(path):
        try:
            if path.exists() and not path.is_file():
                raise TaulinorError("this is a folder or a device, not a file.")
            with path.open("rb") as file:
                yield file
        except (OSError, ValueError) as error:
            raise TaulinorError(f"cannot be read ({cause(error)}).") from None


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    """The file's text with plain line ends. Errors name the file."""
    with opened(path) as file:
        return decode(file.read(limit + 1), limit)


def require_size(data: bytes, limit: int = MAX_FILE_BYTES) -> None:
    """Refuse a file's content if it is past the limit."""
    if len(data) > limit:
        raise TaulinorError(f"the file is too large; the limit is {limit / 1e6:g} MB.")


def decode(data: bytes, limit: int = MAX_FILE_BYTES) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1250 bytes."""
    require_size(data, limit)
    for encoding in _likely_encodings(data):
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding).lstrip("\ufeff").rstrip("\x1a")
            if "\0" not in text:
                return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    raise TaulinorError("this is not a text file. Save it as plain text (UTF-8).")


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return (encoding,)
    # Without a mark, UTF-16 shows itself by a zero in every other byte.
    if data[1::2].count(0) > len(data) // 4:
        return ("utf-16-le",)
    if data[0::2].count(0) > len(data) // 4:
        return ("utf-16-be",)
    return ("utf-8", "cp1250")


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
        with located("nothing was saved, because it would not open again"), collected_warnings():
            reader(data)
        try:
            target = path.resolve()  # a link keeps pointing at the saved file
            if is_shipped(target):
                raise TaulinorError("shipped files are never altered. Save under another name.")
            if target.exists() and not overwrite:
                raise FileExistsError
            target.parent.mkdir(parents=True, exist_ok=True)
            _replace(target, data, overwrite)
        except (OSError, ValueError) as error:
            if isinstance(error, FileExistsError) and os.path.lexists(path):
                raise TaulinorError(
                    "already exists. Choose another name, or pass overwrite=True to replace it."
                ) from None
            raise TaulinorError(f"could not be saved ({cause(error)}).") from None
    return path


def _replace(target: Path, data: bytes, overwrite: bool) -> None:
    temporary = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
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
                raise PermissionError("the file is read-only")
            shutil.copymode(target, temporary)
        temporary.replace(target)
    finally:
        with suppress(OSError):
            temporary.unlink()


def remove_file(path: Path) -> None:
    """Delete a file, if it is there."""
    try:
        if os.path.lexists(path):
            path.unlink(missing_ok=True)
    except OSError as error:
        raise TaulinorError(f"{path}: could not be removed ({cause(error)}).") from None


def cause(error: Exception) -> str:
    """Why the system refused, without its error number."""
    text = getattr(error, "strerror", None) or str(error)
    return text[:1].lower() + text[1:]
