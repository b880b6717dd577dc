"""One live chart, reused, since each carries megabytes of script."""

from typing import Any

import ipywidgets


class ChartBox(ipywidgets.VBox):  # type: ignore[misc]
    """Takes no room and loads nothing until it has a figure to show."""

    def __init__(self) -> None:
        super().__init__()
        self._live: Any = None
        self._shown: Any = None

    def show(self, figure: Any) -> None:
        """A plotly figure, or None."""
        self.layout.display = "none" if figure is None else None
        if figure is None or figure is self._shown:
            return
        self._shown, live = figure, self._live
        if live is None:
            from taulinor.widgets.core.live_chart import LiveChart  # slow to import

            self._live = LiveChart(figure)
            self.children = [self._live]
            return
        live.data = ()
        # Assigning a layout leaves in the browser whatever the new one does not mention.
        for key in live.layout.to_plotly_json().keys() - figure.layout.to_plotly_json().keys():
            live.layout[key] = None
        live.layout = figure.layout
        live.add_traces(figure.data)
