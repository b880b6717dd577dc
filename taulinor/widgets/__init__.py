"""The suite's widgets for JupyterLab."""

import lazy_loader

# The stub beside this file lists the names. Each is imported when first wanted, for a quick start.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
