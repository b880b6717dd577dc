"""A still picture beside a widget in its notebook, for readers who have no kernel."""

from IPython.core.getipython import get_ipython
from IPython.display import DisplayHandle, display
from markupsafe import Markup

from taulinor.draw.controls import Content, element
from taulinor.files.shipped import PACKAGE
from taulinor.language import tr

_STYLE = Markup((PACKAGE / "draw" / "style-still.css").read_text("utf-8"))


class Still:
    """An output of its own, since updating the widget's would draw the widget anew. The style
    sheet hides it wherever the widget is alive."""

    def __init__(self) -> None:
        self._handles: list[DisplayHandle] = []
        self._shown = Markup()

    @property
    def is_wanted(self) -> bool:
        """Whether the widget has been shown in a notebook."""
        return bool(self._handles)

    def add(self, content: Content) -> None:
        """Show it in the cell that is running."""
        if hasattr(get_ipython(), "kernel"):
            self._shown = _page(content)
            self._handles.append(display(self._bundle(), raw=True, display_id=True))

    def update(self, content: Content) -> None:
        """Bring it up to date wherever it has been shown."""
        if self._shown != (page := _page(content)):
            self._shown = page
            for handle in self._handles:
                handle.update(self._bundle(), raw=True)

    def _bundle(self) -> dict[str, str]:
        return {"text/html": str(self._shown), "text/plain": "<A picture of the widget>"}


def _page(content: Content) -> Markup:
    hint = element("p", tr("A still picture. Run ▸ Run All Cells brings it to life."))
    return element("style", _STYLE) + element("div", (hint, content), "tl-still")
