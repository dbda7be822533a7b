"""Receives a request's body in the event loop, before the request is given a thread.

A slow phone then holds up nobody else, and a form that is cut off halfway is never acted on.
"""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from tempfile import SpooledTemporaryFile
from typing import IO

from django.urls import Resolver404, resolve

from campaigns.live.streams import Application, Packet, Receive, Send
from fenaria.hosting import limits
from fenaria.hosting.accidents import Accident

SILENCE = 30  # seconds that a sender may pause in mid-body
IN_MEMORY = 256 * 1024
DROPPED = "fenaria.dropped"  # in the scope of a request whose body was not kept: the accident

logger = logging.getLogger(__name__)


class TooManyUploads(Exception):
    pass


class WholeBodies:
    def __init__(self, application: Application) -> None:
        self.application = application
        self.sizes: dict[IO[bytes], int] = {}  # of the bodies that are held now

    async def __call__(self, scope: Packet, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        declared = int(headers.get(b"content-length", 0))
        if not declared and b"transfer-encoding" not in headers:
            return await self.application(scope, receive, send)
        with self.spool() as body:
            try:
                # Of a body that is too large only the size is passed on, for Django to refuse.
                too_large = not fits(declared, scope["path"])
                size = declared if too_large else await self.gather(receive, body, scope["path"])
                body.seek(0)
            except (ConnectionAbortedError, TimeoutError):
                closing = [(b"connection", b"close")]
                await send({"type": "http.response.start", "status": 408, "headers": closing})
                return await send({"type": "http.response.body"})
            except TooManyUploads:
                scope[DROPPED], size = Accident.BUSY, 0
            except OSError:
                logger.error(Accident.FULL_DISK.advice)
                scope[DROPPED], size = Accident.FULL_DISK, 0
            others = [header for header in scope["headers"] if header[0] != b"content-length"]
            scope["headers"] = [*others, (b"content-length", b"%d" % size)]

            async def replay() -> Packet:
                chunk = body.read(IN_MEMORY) if size else b""
                return {"type": "http.request", "body": chunk, "more_body": len(chunk) == IN_MEMORY}

            return await self.application(scope, replay, send)

    @contextmanager
    def spool(self) -> Iterator[IO[bytes]]:
        body = SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115
        try:
            yield body
        finally:
            self.sizes.pop(body, None)
            with suppress(OSError):  # closing tries again to write what a full disk refused
                body.close()

    async def gather(self, receive: Receive, body: IO[bytes], path: str) -> int:
        """Write the body until it ends or passes its limit, and return the size that it reached."""
        more = True
        while more and fits(body.tell(), path):
            packet = await asyncio.wait_for(receive(), SILENCE)
            if packet["type"] == "http.disconnect":
                raise ConnectionAbortedError
            body.write(packet.get("body", b""))
            self.sizes[body] = body.tell()
            if body.tell() > IN_MEMORY and sum(self.sizes.values()) > limits.ALL_UPLOADS:
                raise TooManyUploads
            more = packet.get("more_body", False)
        return body.tell()


def fits(size: int, path: str) -> bool:
    try:
        return size <= limits.LARGEST_FORM or limits.accepts(resolve(path).view_name, size)
    except Resolver404:
        return False
