"""What each process of `fenaria serve` does before its first request."""

from importlib import import_module

from campaigns.live.streams import Application


def application() -> Application:
    site: Application = import_module("fenaria.asgi").application
    import_module("fenaria.urls")  # or the first visitor would wait for every view to load
    return site
