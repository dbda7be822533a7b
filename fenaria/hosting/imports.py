"""Has imports, their previews, and their Undo and Redo answered outside the server's process."""

import logging
import re
from collections.abc import Iterable
from typing import Any

from django.db import close_old_connections
from django.urls import Resolver404, resolve

from campaigns.live.hub import Nudge, hub
from campaigns.live.streams import Packet
from campaigns.models import Campaign
from fenaria.hosting import limits, sqlite
from fenaria.hosting.accidents import Accident
from fenaria.hosting.bodies import DROPPED
from fenaria.hosting.processes import ProcessEnded, Processes

IMPORT = re.compile(r"(?:/c/([\w-]+))?/import/")
REVERSAL = re.compile(r"/c/([\w-]+)/(?:undo|redo)/")

logger = logging.getLogger(__name__)


def is_import(scope: Packet) -> bool:
    posts, path = bool(scope["method"] == "POST"), scope["path"]
    if scope["query_string"] == b"import" and REVERSAL.fullmatch(path):
        return posts
    try:
        rate = IMPORT.match(path) and limits.RATES.get(resolve(path).view_name)
    except Resolver404:
        return False
    return rate == limits.PREVIEWS or (rate == limits.IMPORTS and posts)


class Importer:
    """A WSGI application. `site` only explains an accident."""

    def __init__(self, site: Any) -> None:
        self.site, self.processes = site, Processes()

    def __call__(self, environ: Any, start_response: Any) -> Iterable[bytes]:
        scope = environ["asgi.scope"]
        if DROPPED not in scope:
            plain = {name: value for name, value in environ.items() if isinstance(value, str)}
            try:
                status, headers, content = self.processes.answer(plain, environ["wsgi.input"])
            except ProcessEnded as error:
                logger.error("The process of an import was stopped. %s", error)
                scope[DROPPED], environ["CONTENT_LENGTH"] = Accident.BUSY, "0"
            else:
                _nudge(scope["path"])
                start_response(status, headers)
                return [content]
        explanation: Iterable[bytes] = self.site(environ, start_response)
        return explanation


def _nudge(path: str) -> None:
    """Refresh open pages after an import. On SQLite, the other process cannot tell them."""
    if sqlite.in_use() and (found := IMPORT.match(path) or REVERSAL.match(path)):
        close_old_connections()
        for each in Campaign.objects.filter(id=found[1]):
            counts = each.id, each.changes, each.secret_changes
            hub.publish_from_thread(Nudge(*counts, private_changes=each.private_changes))
