"""The suite's widgets for JupyterLab."""

from taulinor.widgets.dashboard import Dashboard
from taulinor.widgets.editor import Editor
from taulinor.widgets.explorer import ReachExplorer
from taulinor.widgets.play import PlayTable
from taulinor.widgets.stepper import Stepper
from taulinor.widgets.study import StudyPanel

__all__ = ["Dashboard", "Editor", "PlayTable", "ReachExplorer", "Stepper", "StudyPanel"]
