"""Links carry their secrets in the address, so no log repeats one."""

import logging
import re
from typing import Any

from django.http import HttpRequest
from django.urls import Resolver404, resolve

from fenaria.hosting.accidents import accident_behind

# A part of an address that is long enough to be a token. Source files keep their names.
TOKEN = re.compile(r"(?<=[/=])[\w:%-]{20,}+(?!\.py)")
PASSWORD = re.compile(r"(?<=://)[^/\s]+(?=@)")


class RedactingFormatter(logging.Formatter):
    """Names a request by its route, and blanks whatever else looks secret, tracebacks included."""

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        request = getattr(record, "request", None)
        if isinstance(request, HttpRequest) and request.path != "/":
            text = text.replace(request.path, route_of(request.path_info), 1)
        return PASSWORD.sub("…", TOKEN.sub("…", text))

    def formatException(self, exc_info: Any) -> str:
        """An accident's traceback would tell nothing that its advice does not."""
        accident = accident_behind(exc_info[1])
        return accident.advice if accident else super().formatException(exc_info)


def route_of(path: str) -> str:
    try:
        return f"<{resolve(path).view_name}>"
    except Resolver404:
        return "<no such page>"
