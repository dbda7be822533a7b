"""Shares the threads out, so that requests waiting for a lock never hold all of them."""

import asyncio
import re
from typing import Any
from weakref import WeakValueDictionary

from a2wsgi import WSGIMiddleware
from django.conf import settings

from campaigns.live.streams import Packet, Receive, Send
from fenaria.hosting.imports import Importer, is_import

READERS = 6
WRITERS = 6
WRITERS_PER_CAMPAIGN = 2  # they take turns at its lock, so more would only wait
IMPORTERS = 2  # each waits for a process of its own

READ_METHODS = ("GET", "HEAD")
CAMPAIGN = re.compile(r"/(?:c|api/v1/campaigns)/([\w-]+)")


class ThreadPools:
    """An ASGI application with a pool each for reads, writes, imports and `/healthz`."""

    def __init__(self, wsgi_application: Any) -> None:
        self.readers: Any = WSGIMiddleware(wsgi_application, workers=READERS)
        self.writers: Any = WSGIMiddleware(wsgi_application, workers=WRITERS)
        self.importers: Any = WSGIMiddleware(Importer(wsgi_application), workers=IMPORTERS)
        self.health: Any = WSGIMiddleware(wsgi_application, workers=1)
        self.queues: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def __call__(self, scope: Packet, receive: Receive, send: Send) -> None:
        if scope["path"] == "/healthz":
            await self.health(scope, receive, send)
        elif settings.IMPORTS_APART and is_import(scope):
            await self.importers(scope, receive, send)
        elif scope["method"] in READ_METHODS:
            await self.readers(scope, receive, send)
        elif campaign := CAMPAIGN.match(scope["path"]):
            queue = self.queues.setdefault(campaign[1], asyncio.Semaphore(WRITERS_PER_CAMPAIGN))
            async with queue:
                await self.writers(scope, receive, send)
        else:
            await self.writers(scope, receive, send)
