"""Stopping the server in good order, whichever signal asks."""

import asyncio
import signal
import threading
from types import FrameType

from campaigns.live.hub import hub
from campaigns.live.streams import Application, Packet, Receive, Send

CLOSING = 0.2  # seconds for uvicorn to stop accepting, or the pages would only reconnect


def interrupt_on_terminate() -> None:
    """uvicorn raises its signal again once it has stopped. This lets `finally` blocks run."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)


def terminate_on_hangup() -> None:
    """Closing the terminal stops the server as `kill` does, unless it runs under `nohup`."""
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def end_streams_on_exit(application: Application) -> Application:
    """uvicorn waits for every response to end before it stops, and a stream would never end."""

    async def wrapped(scope: Packet, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" and threading.current_thread() is threading.main_thread():
            also_end_streams(signal.SIGINT)
            also_end_streams(signal.SIGTERM)
        await application(scope, receive, send)

    return wrapped


def also_end_streams(number: signal.Signals) -> None:
    loop, stop = asyncio.get_running_loop(), signal.getsignal(number)
    if not callable(stop):
        return

    def handle(number: int, frame: FrameType | None) -> None:
        stop(number, frame)
        loop.call_soon_threadsafe(loop.call_later, CLOSING, hub.end_all)

    signal.signal(number, handle)
