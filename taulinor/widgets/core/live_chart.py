"""A plotly widget that reaches the browser whole."""

from typing import Any

from plotly.graph_objects import FigureWidget


class LiveChart(FigureWidget):  # type: ignore[misc]
    """The browser reads the configuration once, and may draw before it hears of any change.
    So the first message must hold both that and the figure."""

    def __init__(self, figure: Any) -> None:
        super().__init__(figure)
        self._config = {"displayModeBar": False, "responsive": True}
        super().open()

    def open(self) -> None:
        """Not yet: plotly would announce the widget while it is still empty."""
