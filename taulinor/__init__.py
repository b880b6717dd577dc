"""A design suite for Taulinor, the hex-board skirmish game by Viktor Salvátor Komárek.

The names here and in `taulinor.widgets` are the public interface; other modules may change.
"""

import lazy_loader

__version__ = "0.2.0"

# The stub beside this file lists the names. Each is imported when first wanted, for a quick start.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
