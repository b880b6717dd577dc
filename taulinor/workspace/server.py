"""JupyterLab on localhost, with its token, and with a terminal that stays calm."""

import logging
import os
import signal
import warnings
from pathlib import Path
from typing import Any

from jupyterlab.labapp import LabApp

from taulinor.errors import TaulinorError
from taulinor.language import tr
from taulinor.workspace.serving import HOST, KERNEL_OPTIONS, announce


def serve_lab(folder: Path, notebook: str, port: int, *, browser: bool) -> None:
    """Serve the folder until Ctrl-C, or until File ▸ Shut Down."""
    os.chdir(folder)
    arguments = [
        f"--ServerApp.ip={HOST}",
        f"--ServerApp.port={port}",
        "--ServerApp.allow_root=True",
        "--ServerApp.contents_manager_class=taulinor.workspace.contents.NotebookFiles",
        f"--ServerApp.open_browser={browser}",
        # A browser in a snap or a sandbox cannot open Jupyter's hidden redirect file.
        "--ServerApp.use_redirect_file=False",
        f"--ServerApp.log_level={logging.ERROR}",
        f"--LabApp.log_level={logging.ERROR}",
        f"--LabApp.open_browser={browser}",
        f"--LabApp.default_url=/lab/tree/{notebook}",
        # These three would reach for the internet.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        f"--LabApp.app_settings_dir={Path(__file__).parent / 'settings'}",
        *KERNEL_OPTIONS,
    ]
    try:
        lab: Any = LabApp
        with warnings.catch_warnings(record=True):  # Jupyter's deprecations of its own settings
            server = lab.initialize_server(argv=[*arguments, f"--ServerApp.root_dir={folder}"])
    except SystemExit:
        raise TaulinorError(tr("JupyterLab could not start. Try another --port.")) from None

    server.log.addFilter(lambda record: record.levelno < logging.CRITICAL)  # its own announcement
    address = f"{server.connection_url}lab/tree/{notebook}?token={server.identity_provider.token}"

    # Jupyter would ask whether to shut down, and with our quiet log the question is unseen.
    signal.signal(signal.SIGINT, lambda *_: server.stop(from_signal=True))
    server.io_loop.add_callback(announce, address)
    server.start()
