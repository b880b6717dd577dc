"""The suite's widgets for JupyterLab. Each is imported when first wanted, for a quick start."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from taulinor.widgets.dashboard import Dashboard
    from taulinor.widgets.editor import Editor
    from taulinor.widgets.explorer import ReachExplorer
    from taulinor.widgets.play import PlayTable
    from taulinor.widgets.playtests import Playtests
    from taulinor.widgets.printing import PrintPanel
    from taulinor.widgets.stepper import Stepper
    from taulinor.widgets.study import StudyPanel
    from taulinor.widgets.workshop import CardWorkshop

__all__ = [
    "CardWorkshop",
    "Dashboard",
    "Editor",
    "PlayTable",
    "Playtests",
    "PrintPanel",
    "ReachExplorer",
    "Stepper",
    "StudyPanel",
]

_MODULES = {
    "CardWorkshop": "workshop",
    "Dashboard": "dashboard",
    "Editor": "editor",
    "PlayTable": "play",
    "Playtests": "playtests",
    "PrintPanel": "printing",
    "ReachExplorer": "explorer",
    "Stepper": "stepper",
    "StudyPanel": "study",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
