"""Sends a download from the event loop, once its thread is done with it.

A few slow phones would otherwise hold every thread for as long as their downloads took.
"""

from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import IO

from campaigns.live.streams import Application, Packet, Receive, Send

CHUNK = 256 * 1024


def buffer_downloads(application: Application) -> Application:
    async def wrapped(scope: Packet, receive: Receive, send: Send) -> None:
        download: IO[bytes] | None = None

        async def buffer(packet: Packet) -> None:
            nonlocal download
            if download:
                download.write(packet.get("body", b""))
                return
            if b"content-disposition" in dict(packet.get("headers", ())):
                download = files.enter_context(TemporaryFile())  # noqa: SIM115
            await send(packet)

        with ExitStack() as files:
            await application(scope, receive, buffer)
            if download:
                download.seek(0)
                while chunk := download.read(CHUNK):
                    await send({"type": "http.response.body", "body": chunk, "more_body": True})
                await send({"type": "http.response.body"})

    return wrapped
