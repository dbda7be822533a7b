"""Receives a request's body in the event loop, before the request is given a thread.

A slow phone then holds up nobody else, and a form that is cut off halfway is never acted on.
"""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO

from django.urls import Resolver404, resolve

from campaigns.live.streams import Application, Packet, Receive, Send
from fenaria.hosting import limits
from fenaria.hosting.accidents import Accident

SILENCE = 30  # seconds that a sender may pause in mid-body
IN_MEMORY = 256 * 1024
NO_ROOM = "fenaria.no_room"  # set in the scope of a request whose body could not be stored

logger = logging.getLogger(__name__)


class WholeBodies:
    def __init__(self, application: Application) -> None:
        self.application = application

    async def __call__(self, scope: Packet, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        declared = int(headers.get(b"content-length", 0))
        if not declared and b"transfer-encoding" not in headers:
            return await self.application(scope, receive, send)
        with spool() as body:
            try:
                # Of a body that is too large only the size is passed on, for Django to refuse.
                too_large = not fits(declared, scope["path"])
                size = declared if too_large else await gather(receive, body, scope["path"])
            except (ConnectionAbortedError, TimeoutError):
                closing = [(b"connection", b"close")]
                await send({"type": "http.response.start", "status": 408, "headers": closing})
                return await send({"type": "http.response.body"})
            except OSError:
                logger.error(Accident.FULL_DISK.advice)
                scope[NO_ROOM], size = True, 0
            others = [header for header in scope["headers"] if header[0] != b"content-length"]
            scope["headers"] = [*others, (b"content-length", b"%d" % size)]
            source = BytesIO() if NO_ROOM in scope else body
            source.seek(0)

            async def replay() -> Packet:
                chunk = source.read(IN_MEMORY)
                return {"type": "http.request", "body": chunk, "more_body": len(chunk) == IN_MEMORY}

            return await self.application(scope, replay, send)


@contextmanager
def spool() -> Iterator[IO[bytes]]:
    file = SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115
    try:
        yield file
    finally:
        with suppress(OSError):  # closing tries again to write what a full disk refused
            file.close()


async def gather(receive: Receive, body: IO[bytes], path: str) -> int:
    """Write the body until it ends or passes its limit, and return the size that it reached."""
    more = True
    while more and fits(body.tell(), path):
        packet = await asyncio.wait_for(receive(), SILENCE)
        if packet["type"] == "http.disconnect":
            raise ConnectionAbortedError
        body.write(packet.get("body", b""))
        body.flush()
        more = packet.get("more_body", False)
    return body.tell()


def fits(size: int, path: str) -> bool:
    try:
        return size <= limits.LARGEST_FORM or limits.accepts(resolve(path).view_name, size)
    except Resolver404:
        return False
