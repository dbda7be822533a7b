"""Every route of the app, and the modules of `access/`, which say who may use each."""

import importlib
import pkgutil
from pathlib import Path

from django.urls import URLResolver, get_resolver

MODULES = [
    importlib.import_module(f"tests.access.{found.name}")
    for found in pkgutil.iter_modules([str(Path(__file__).with_name("access"))])
    if not found.name.startswith("test_")
]


def routes(resolver=None, namespace="", arguments=()):
    for each in (resolver or get_resolver()).url_patterns:
        names = (*arguments, *each.pattern.regex.groupindex)
        if isinstance(each, URLResolver):
            yield from routes(each, f"{each.namespace}:" if each.namespace else namespace, names)
        else:
            yield f"{namespace}{each.name}", names
