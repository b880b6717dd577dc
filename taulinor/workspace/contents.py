"""Opening notebooks without the widgets of a kernel that has gone."""

from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

_WIDGET = "application/vnd.jupyter.widget-view+json"


class NotebookFiles(AsyncLargeFileManager):
    """Such a widget would only say "model not found". Its still picture takes its place."""

    async def get(self, path: str, *arguments: Any, **options: Any) -> Any:
        model = await super().get(path, *arguments, **options)  # type: ignore[no-untyped-call]
        server: Any = self.parent
        is_notebook = model["type"] == "notebook" and model["content"]
        if is_notebook and not await server.session_manager.session_exists(path.strip("/")):
            for cell in model["content"]["cells"]:
                if "outputs" in cell:
                    cell["outputs"] = [
                        o for o in cell["outputs"] if _WIDGET not in o.get("data", ())
                    ]
        return model
