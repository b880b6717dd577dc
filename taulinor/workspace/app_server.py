"""The app's page on Voilà: on localhost, with a token, and asking nothing of the internet.

Voilà hands out the files beside its notebook without the token, so the notebook stays in the
package and the designer's folder is never served.
"""

import logging
import os
import signal
import threading
import time
import warnings
import webbrowser
from functools import partial
from pathlib import Path
from typing import Any

from jupyter_core.utils import ensure_async
from jupyter_server.base.handlers import JupyterHandler
from tornado import ioloop, web
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from voila.app import Voila

from taulinor.errors import TaulinorError
from taulinor.files.text import cause
from taulinor.language import tr
from taulinor.workspace.page_language import give_language
from taulinor.workspace.serving import HOST, KERNEL_OPTIONS, announce

_PAGE = Path(__file__).parent / "page"
# Collecting garbage among so many new modules would only slow the start.
_IMPORTS = (
    "import gc; gc.disable(); import taulinor.widgets.app, taulinor.widgets.editor.editor; "
    "gc.freeze(); gc.enable()"
)
_SECONDS_UNHEARD = 20.0
_OPTIONS = (
    "--token",
    f"--Voila.ip={HOST}",
    f"--Voila.log_level={logging.ERROR}",
    "--VoilaConfiguration.allow_template_override=NO",
    "--VoilaConfiguration.allow_theme_override=NO",
    # The page's scripts load while the kernel starts and imports; then the page asks for the app.
    "--VoilaConfiguration.progressive_rendering=True",
    "--VoilaConfiguration.extension_denylist=jupyterlab-plotly",
    # A restarted kernel would have no widgets, and the page would look alive while it is not.
    "--KernelManager.autorestart=False",
    # A browser that crashed never says that its page has gone.
    "--MappingKernelManager.cull_idle_timeout=3600",
    *KERNEL_OPTIONS,
)


def serve_app(folder: Path, port: int, *, browser: bool) -> None:
    """Serve the app for this folder until Ctrl-C. Each page has a kernel of its own."""
    os.environ["TAULINOR_FOLDER"] = str(folder)  # for page/app.ipynb
    logging.getLogger("tornado").setLevel(logging.CRITICAL)  # it reports each refused request
    server = AppServer.instance(open_browser=browser, port=port, config_file_paths=[])
    with warnings.catch_warnings(record=True):  # Jupyter's deprecations of its own settings
        server.initialize([str(_PAGE / "app.ipynb"), *_OPTIONS])
        server.log.addFilter(_is_news)
        server.voila_configuration.prelaunch_hook = partial(give_language, folder)
        server.start()


def _is_news(record: logging.LogRecord) -> bool:
    """A page that is reloaded while it opens ends its kernel, and that is no error."""
    error = record.exc_info[1] if record.exc_info else None
    return "Kernel died" not in f"{record.getMessage()} {error}"


class OpeningPages:
    """A page that is closed or reloaded while it opens cannot yet end its own kernel."""

    def __init__(self, kernels: Any) -> None:
        self._kernels = kernels
        self.heard: dict[str, float] = {}  # when each kernel's page last asked after it
        self._opened: set[str] = set()

    async def end_abandoned(self) -> None:
        """End the kernels whose pages never connected, and have fallen silent."""
        for model in self._kernels.list_kernels():
            kernel, now = model["id"], time.monotonic()
            if model["connections"]:
                self._opened.add(kernel)
            silent = now - self.heard.setdefault(kernel, now) > _SECONDS_UNHEARD
            if silent and kernel not in self._opened and kernel in self._kernels:
                await ensure_async(self._kernels.shutdown_kernel(kernel, now=True))


class _Pulse(JupyterHandler):
    """Tells a page whether its kernel still runs."""

    @web.authenticated
    async def get(self, kernel: str) -> None:
        kernels = self.kernel_manager
        alive = kernel in kernels and await ensure_async(kernels.get_kernel(kernel).is_alive())
        if alive:
            self.settings["opening_pages"].heard[kernel] = time.monotonic()
        _ = self.xsrf_token  # sets the cookie without which a closing page cannot end its kernel
        self.set_header("Cache-Control", "no-store")
        self.write({"alive": alive})


class _NoToken(web.RequestHandler):
    """In place of Jupyter's login form."""

    def get(self) -> None:
        self.set_status(403)
        self.write((_PAGE / "no-token.html").read_bytes())


class AppServer(Voila):  # type: ignore[misc]
    """Voilà with our page, our words and a calm way to stop."""

    def setup_template_dirs(self) -> None:
        super().setup_template_dirs()
        self.template_paths.insert(0, str(_PAGE))  # Voilà's own pages load fonts from the internet

    def init_settings(self) -> dict[str, Any]:
        settings: dict[str, Any] = super().init_settings()
        self.kernel_spec_manager.kernel_dirs = []  # this Python, whatever others are installed
        # A kernel that is ended in mid-answer would log a traceback. The server logs the app's own.
        options = ["-c", _IMPORTS, f"--log-level={logging.CRITICAL}"]
        kernels = self.kernel_manager
        kernels.start_kernel = partial(kernels.start_kernel, extra_arguments=options)
        self._pages = OpeningPages(kernels)
        return settings | {"allow_remote_access": False, "opening_pages": self._pages}

    def init_handlers(self) -> list[Any]:
        return [("/pulse/(.+)", _Pulse), ("/login", _NoToken), *super().init_handlers()]

    def listen(self) -> None:
        loop, told_to_stop = ioloop.IOLoop.current(), threading.Event()
        # Closing the terminal sends SIGHUP. The loop looks for the flag, since no signal wakes it
        # on Windows, and so that a second Ctrl-C cannot cut the tidying short.
        watch = ioloop.PeriodicCallback(lambda: loop.stop() if told_to_stop.is_set() else None, 100)
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            if number := getattr(signal, name, None):
                signal.signal(number, lambda *_: told_to_stop.set())
        try:
            address = f"http://{HOST}:{self._bind()}/?token={self.identity_provider.token}"
            announce(address)
            if self.open_browser:
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
            watch.start()
            ioloop.PeriodicCallback(self._pages.end_abandoned, 2000).start()
            loop.start()
        finally:
            watch.stop()
            self.stop()

    def _bind(self) -> int:
        """Listen on the port asked for, or on any free one if that is taken."""
        try:
            sockets = bind_sockets(self.port, HOST)
        except OSError:
            try:
                sockets = bind_sockets(0, HOST)
            except OSError as error:
                raise TaulinorError(
                    tr("The app could not start ({cause}).", cause=cause(error))
                ) from None
        HTTPServer(self.app).add_sockets(sockets)
        return int(sockets[0].getsockname()[1])
