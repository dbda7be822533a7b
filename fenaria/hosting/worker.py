"""What each process of `fenaria serve` does before its first request."""

import gc
from importlib import import_module

from campaigns.live.streams import Application


def application() -> Application:
    site: Application = import_module("fenaria.asgi").application
    import_module("fenaria.urls")  # or the first visitor would wait for every view to load
    # Python looks for old garbage only once there may be a quarter as much of it as of all else.
    # With the program's own objects set aside, it looks sooner, and has less to look through.
    gc.collect()
    gc.freeze()
    gc.collect()
    # A page makes thousands of short-lived objects. At Python's default of 700, the collector would
    # run several times in each request. Much higher than this, the waiting garbage takes megabytes.
    gc.set_threshold(10_000, 2, 5)
    return site
