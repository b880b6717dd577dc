"""Two shortcuts through the compile.

Numba optimises every function together with all that it calls, and makes machine code of the lot.
So the heuristic would be optimised again at each level of calls above it, though only the entry
point's code is ever run. And it tests every index for being negative, though compiled code here
never counts from the end of a list. Numba has no setting for either, so the shortcuts reach into
it: only in the builder's process, and only in a version that they have been tested with.
"""

import importlib
from importlib.metadata import version
from typing import Any

from taulinor.engine.jit.dual import JITABLE

TESTED_WITH = ("0.62.", "0.68.")


def optimise_entry_points_only() -> None:
    """From now on, Numba only links `jitable` functions into their callers, and takes each
    index as it is."""
    if not version("numba").startswith(TESTED_WITH):
        return
    inner = {function.__qualname__ for function in JITABLE}
    library = importlib.import_module("numba.core.codegen").CPUCodeLibrary
    context = importlib.import_module("numba.core.cpu").CPUContext
    optimise, finish = library._optimize_final_module, library._finalize_final_module
    make_callable = context.get_executable

    def optimise_unless_inner(self: Any) -> None:
        if self.name not in inner:
            optimise(self)

    def finish_unless_inner(self: Any) -> None:
        if self.name in inner:
            self._finalized = True
        else:
            finish(self)

    def callable_unless_inner(self: Any, code: Any, *details: Any) -> Any:
        # Numba files each function under its callable, so it needs a built-in one of its own.
        return [].append if code.name in inner else make_callable(self, code, *details)

    config: Any = importlib.import_module("numba.core.config")
    config.LOOP_VECTORIZE = 0  # the loops are too short to gain from it
    slicing: Any = importlib.import_module("numba.cpython.slicing")
    slicing.fix_index = lambda builder, index, size: index
    library._optimize_final_module = optimise_unless_inner
    library._finalize_final_module = finish_unless_inner
    context.get_executable = callable_unless_inner
