"""The suite's widgets for JupyterLab. Each is imported when first wanted, for a quick start."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from taulinor.widgets.dashboard.dashboard import Dashboard
    from taulinor.widgets.dashboard.study_panel import StudyPanel
    from taulinor.widgets.diary.page import DiaryPage
    from taulinor.widgets.editor.editor import Editor
    from taulinor.widgets.editor.explorer import ReachExplorer
    from taulinor.widgets.games.play import PlayTable
    from taulinor.widgets.games.stepper import Stepper
    from taulinor.widgets.playtests import Playtests
    from taulinor.widgets.printing import PrintPanel
    from taulinor.widgets.workshop.workshop import CardWorkshop

__all__ = [
    "CardWorkshop",
    "Dashboard",
    "DiaryPage",
    "Editor",
    "PlayTable",
    "Playtests",
    "PrintPanel",
    "ReachExplorer",
    "Stepper",
    "StudyPanel",
]

_MODULES = {
    "CardWorkshop": "workshop.workshop",
    "Dashboard": "dashboard.dashboard",
    "DiaryPage": "diary.page",
    "Editor": "editor.editor",
    "PlayTable": "games.play",
    "Playtests": "playtests",
    "PrintPanel": "printing",
    "ReachExplorer": "editor.explorer",
    "Stepper": "games.stepper",
    "StudyPanel": "dashboard.study_panel",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
