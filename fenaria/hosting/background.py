"""Runs the server's background tasks, each in a thread. One that fails is logged and restarted."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from threading import Event, Thread

from django.db import close_old_connections, connection

from campaigns.live.relay import wait_for_relay
from campaigns.live.streams import Application, Packet, Receive, Send

# It works until the event is set, or until it has nothing left to do.
Task = Callable[[Event], None]

RESTART_AFTER = 1  # seconds, like the two below
LOG_AGAIN_AFTER = 60
STOP_WAIT = 3

logger = logging.getLogger(__name__)


def every(seconds: float, job: Callable[[], object], *, first: float | None = None) -> Task:
    """A task that repeats a job. After a start or a restart, it waits `first` seconds."""

    def repeat(stopping: Event) -> None:
        wait = seconds if first is None else first
        while not stopping.wait(wait):
            close_old_connections()  # as before a request
            job()
            wait = seconds

    return repeat


def supervise(name: str, task: Task, stopping: Event) -> None:
    quiet_until: dict[type[Exception], float] = {}  # or an outage would fill the log
    while not stopping.is_set():
        try:
            return task(stopping)
        except Exception as error:
            if (now := time.monotonic()) >= quiet_until.get(type(error), now):
                logger.exception("The background task '%s' failed, and is restarted", name)
                quiet_until[type(error)] = now + LOG_AGAIN_AFTER
        finally:
            connection.close()
        stopping.wait(RESTART_AFTER)
    return None


@contextmanager
def running(tasks: Mapping[str, Task]) -> Iterator[None]:
    stopping = Event()
    threads = [
        Thread(target=supervise, args=(name, task, stopping), name=name, daemon=True)
        for name, task in tasks.items()
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stopping.set()
        deadline = time.monotonic() + STOP_WAIT
        for thread in threads:
            thread.join(deadline - time.monotonic())


def with_background_tasks(application: Application, tasks: Mapping[str, Task]) -> Application:
    """ASGI middleware that runs the tasks for as long as the server does."""

    async def wrapped(scope: Packet, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            return await application(scope, receive, send)
        await receive()
        with running(tasks):
            await asyncio.to_thread(wait_for_relay)
            await send({"type": "lifespan.startup.complete"})
            await receive()
        return await send({"type": "lifespan.shutdown.complete"})

    return wrapped
