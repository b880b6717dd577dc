"""Compiling entry points once, in a process of their own, into the user's cache folder.

Compiling holds Python's lock for half a minute, which would freeze a notebook. And Numba's own
cache misses changes in called functions, so the folder is named after a hash of all the sources.
"""

import hashlib
import importlib
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import threading
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from filelock import FileLock
from platformdirs import user_cache_path

from taulinor.engine.jit.dual import JITABLE
from taulinor.engine.jit.packing import dtype_of
from taulinor.engine.jit.shortcut import optimise_entry_points_only
from taulinor.errors import TaulinorError
from taulinor.files.text import probe
from taulinor.language import tr

_PACKAGE = Path(__file__).resolve().parents[2]
# The last three files size the records. The bots' numbers are not compiled, but the computers of a
# cluster must agree on them too.
_COMPILED_SOURCES = (
    "engine/**/*.*",
    "bots/*.*",
    "bots/heuristic/*.*",
    "bots/learned/*.*",
    "bots/practice/kernel.py",
    "board/file.py",
    "rules/parts.py",
    "terrain.py",
)
# Nothing allocates and no divisor can be zero, so reference counts and checks are left out.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_LONGEST_INLINED = 900  # bytes of bytecode; inlining longer functions only slows the compile
_FOLDER_NAMES = "[0-9a-f]" * 16 + "-" + "[0-9a-f]" * 8
_SECONDS_KEPT_UNUSED = 14 * 86_400

_lock = threading.RLock()
_registered: set[Callable[..., Any]] = set()
_loaded: dict["Kernel", Callable[..., Any]] = {}
_builders: dict["Kernel", threading.Thread] = {}


@dataclass(frozen=True)
class Kernel:
    """An entry point into compiled code. Each argument is an int, or an array of a record."""

    function: Callable[..., Any]
    arguments: tuple[type, ...]
    extend_numba: Callable[[], None] = lambda: None  # registers what is not `jitable`

    @property
    def is_built(self) -> bool:
        """Whether it can be loaded without a long wait."""
        try:
            return self in _loaded or self._file("built").read_bytes() == self._checksums()
        except OSError:
            return False

    def build_in_background(self) -> None:
        """Start the one-time compile, unless it is done or under way."""
        with _lock:
            if self.is_built or (self in _builders and _builders[self].is_alive()):
                return
            cache_folder().mkdir(parents=True, exist_ok=True)  # it may have been deleted
            with self._file("log").open("ab") as log:
                launcher = subprocess.Popen(
                    [sys.executable, "-P", "-c", _LAUNCH, *self._command("build")],
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,  # open for as long as the builder lives
                    stderr=log,
                    env={**os.environ, "TAULINOR_CACHE": str(cache_folder().parent)},
                    # Ctrl-C stops the wait but not the compile, so the next start is quick.
                    start_new_session=True,
                    creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
                )
            _builders[self] = threading.Thread(target=launcher.communicate, daemon=True)
            _builders[self].start()

    def load(self, waiting: Callable[[], None] = lambda: None) -> Callable[..., Any]:
        """The compiled function. While it is being built, `waiting` is called, and may raise."""
        self.build_in_background()
        while not self.is_built:
            builder = _builders.get(self)
            if not (builder and builder.is_alive()) and not self.is_built:
                raise TaulinorError(
                    tr(
                        "The simulator could not be prepared. The reason is in {file}",
                        file=self._file("log"),
                    )
                )
            waiting()
            time.sleep(0.1)
        with _lock:
            if self not in _loaded:
                _loaded[self] = self._compile()
            return _loaded[self]

    def _file(self, suffix: str) -> Path:
        return cache_folder() / f"{self.function.__name__}.{suffix}"

    def _numba_files(self) -> list[Path]:
        return sorted(cache_folder().glob(f"*/*.{self.function.__name__}-*"))

    def _checksums(self) -> bytes:
        """Numba crashes on a damaged file, and compiles in the foreground if one is missing."""
        return repr([zlib.crc32(path.read_bytes()) for path in self._numba_files()]).encode()

    def _command(self, step: str) -> list[str]:
        name = (self.function.__module__, self.function.__name__)
        return [sys.executable, "-P", "-c", _STEP, str(_PACKAGE.parent), *name, step]

    def _build(self) -> None:
        """The builder process. It waits for any other that is building the same kernel."""
        with FileLock(self._file("lock")):
            if self.is_built:
                return
            for step in ("shortcut", "usual"):
                for path in self._numba_files():
                    path.unlink()
                # Whatever becomes of a step, even a crash, it stays in its own process.
                if not subprocess.call(self._command(step), stdout=2, stderr=2):
                    self._file("built").write_bytes(self._checksums())
                    break
        prune_cache()

    def _compile(self) -> Callable[..., Any]:
        """Compile, or load what an earlier process compiled."""
        numba: Any = importlib.import_module("numba")
        self.extend_numba()
        for function in JITABLE:
            if function not in _registered:
                short = len(function.__code__.co_code) <= _LONGEST_INLINED
                numba.extending.register_jitable(forceinline=short, **_OPTIONS)(function)
                _registered.add(function)
        signature = tuple(
            numba.int64 if kind is int else numba.from_dtype(dtype_of(kind))[::1]
            for kind in self.arguments
        )
        compiled = numba.njit(nogil=True, **_OPTIONS)(self.function)
        usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache_folder())
        try:
            compiled.enable_caching()
        finally:
            numba.config.CACHE_DIR = usual
        compiled.compile(signature)
        compiled.disable_compile()
        return compiled  # type: ignore[no-any-return]


# The launcher leaves at once: on Windows, a notebook's closing kernel ends all its descendants.
_LAUNCH = "import subprocess, sys; subprocess.Popen(sys.argv[1:], stdin=0, stdout=1, stderr=2)"
_STEP = (
    "import sys; sys.path.append(sys.argv[1]);"
    "from taulinor.engine.jit.compiler import run_step; run_step(*sys.argv[2:])"
)


def run_step(module: str, name: str, step: str) -> None:
    """In a process of its own: "build" a kernel, or compile it the "shortcut" or "usual" way."""
    for kernel in vars(importlib.import_module(module)).values():
        if isinstance(kernel, Kernel) and kernel.function.__name__ == name:
            if step == "shortcut":
                optimise_entry_points_only()
            (kernel._build if step == "build" else kernel._compile)()


def prune_cache() -> None:
    """Delete the folders of other versions that have long been unused. Every start writes a probe
    into its own, which renews the folder's date."""
    for folder in cache_folder().parent.glob(_FOLDER_NAMES):
        with suppress(OSError):
            if cache_folder().stat().st_mtime - folder.stat().st_mtime > _SECONDS_KEPT_UNUSED:
                shutil.rmtree(folder)


def compiled_sources() -> list[Path]:
    """Every file that compiled code is made from, in the same order on any system."""
    found = (path for pattern in _COMPILED_SOURCES for path in _PACKAGE.glob(pattern))
    kept = (path for path in found if path.suffix != ".pyc" and not path.name.startswith("."))
    return sorted(filter(Path.is_file, kept), key=lambda path: path.parts)


@cache
def source_hash() -> str:
    """Changes whenever compiled code could behave differently."""
    digest = hashlib.sha256()
    for path in compiled_sources():
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]


@cache
def cache_folder() -> Path:
    """Where this version's compiled code is kept; TAULINOR_CACHE moves it."""
    llvm = importlib.import_module("llvmlite.binding")
    features = ""
    with suppress(RuntimeError):  # not every system tells them
        features = llvm.get_host_cpu_features().flatten()
    # Numba would quietly recompile in the foreground if any of these changed.
    build_of = (
        version("numba"),
        version("numpy"),
        platform.python_version(),
        llvm.get_host_cpu_name(),
        features,
        [os.environ.get(f"NUMBA_{key}") for key in ("CPU_NAME", "CPU_FEATURES", "ENABLE_AVX")],
        _PACKAGE,
        [path.stat().st_mtime_ns for path in compiled_sources() if "kernel" in path.name],
    )
    name = f"{source_hash()}-{hashlib.sha256(repr(build_of).encode()).hexdigest()[:8]}"
    folder = Path(os.environ.get("TAULINOR_CACHE") or user_cache_path("taulinor", False)) / name
    try:
        folder.mkdir(parents=True, exist_ok=True)
        probe(folder)
    except OSError:
        # Slow, since every start compiles again, but it works on a read-only home.
        folder = Path(tempfile.mkdtemp(prefix="taulinor-")) / name
        folder.mkdir()
    return folder
