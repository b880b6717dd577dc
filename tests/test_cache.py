"""The compile cache mends itself, tried on a kernel that compiles in a second."""

import importlib
import os
from importlib.metadata import version

import pytest

from taulinor.engine.jit import compiler
from taulinor.engine.jit.shortcut import TESTED_WITH

TINY = """
import sys
from taulinor.engine.jit.compiler import Kernel

if sys.argv[-1] == "shortcut":
    import os
    os._exit(11)  # as a crash in Numba's internals would

def doubled(number):
    return 2 * number

DOUBLED = Kernel(doubled, (int,))
"""


def test_the_shortcut_lists_this_numba():
    assert version("numba").startswith(TESTED_WITH), "See The compile in docs/architecture.md."


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TAULINOR_CACHE", str(tmp_path / "cache"))
    compiler.cache_folder.cache_clear()
    yield compiler.cache_folder()
    compiler.cache_folder.cache_clear()


@pytest.mark.compiled
def test_a_failed_shortcut_and_then_damaged_files_are_built_again(cache, tmp_path, monkeypatch):
    (tmp_path / "tiny_kernel.py").write_text(TINY)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(compiler, "_loaded", {})
    kernel = importlib.import_module("tiny_kernel").DOUBLED
    assert kernel.load()(2) == 4
    compiler._builders[kernel].join()
    compiler._loaded.clear()
    files = {path: path.read_bytes() for path in cache.glob("*/*.nb?")}
    assert len(files) == 2
    for path, content in files.items():
        assert kernel.is_built
        path.unlink()
        assert not kernel.is_built
        path.write_bytes(content)
    path.write_bytes(b"")
    loaded = kernel.load()
    assert loaded(3) == 6 and not loaded.stats.cache_misses


def test_only_long_unused_folders_of_ours_are_pruned(cache):
    old, recent, theirs = (
        cache.parent / n for n in (f"{1:016}-{1:08}", f"{2:016}-{2:08}", "notes")
    )
    for folder in (old, recent, theirs):
        folder.mkdir()
        (folder / "file").touch()
    for folder in (old, theirs):
        os.utime(folder, (0, 0))
    compiler.prune_cache()
    assert set(cache.parent.iterdir()) == {cache, recent, theirs}


def test_other_features_of_the_processor_get_another_folder(cache, monkeypatch):
    from llvmlite import binding

    fewer = binding.get_host_cpu_features()
    fewer.popitem()
    monkeypatch.setattr(binding, "get_host_cpu_features", lambda: fewer)
    assert compiler.cache_folder.__wrapped__() != cache
