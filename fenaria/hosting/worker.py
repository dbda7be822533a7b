"""What each process of `fenaria serve` does before its first request."""

import gc
from importlib import import_module

from campaigns.live.streams import Application


def application() -> Application:
    site: Application = import_module("fenaria.asgi").application
    import_module("fenaria.urls")  # or the first visitor would wait for every view to load
    gc.freeze()  # or each full collection would stop every request while it walks the program
    return site
