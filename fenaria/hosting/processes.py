"""Answers requests in other processes, which end when they have been idle for a while.

Python runs one thread at a time, so seconds of work in the server's own process would slow every
page. A process that ends also gives all of its memory back.
"""

import multiprocessing
import signal
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from io import BufferedReader, BytesIO, RawIOBase
from multiprocessing.connection import Connection
from threading import Lock, Timer
from typing import IO, Any, NamedTuple

from django.db import connections

Environ = dict[str, Any]
Headers = list[tuple[str, str]]

IDLE = 120  # seconds, which is long enough to read a preview
CHUNK = 256 * 1024


class Answer(NamedTuple):
    status: str
    headers: Headers
    content: bytes


class ProcessEnded(Exception):
    """It was killed, as when the machine runs out of memory."""


class Processes:
    """There are never more of them than threads that call `answer` at once."""

    def __init__(self) -> None:
        self.idle: dict[Child, Timer] = {}
        self.lock = Lock()

    def answer(self, environ: Environ, body: IO[bytes]) -> Answer:
        child = self._take()
        try:
            answer = child.answer(environ, body)
        except (EOFError, OSError) as error:
            child.end()
            raise ProcessEnded(f"Its exit code was {child.process.exitcode}.") from error
        timer = Timer(IDLE, self._retire, [child])
        timer.daemon = True
        with self.lock:
            self.idle[child] = timer
        timer.start()
        return answer

    def _take(self) -> "Child":
        with self.lock:
            while self.idle:
                child, timer = self.idle.popitem()
                timer.cancel()
                if child.process.is_alive():
                    return child
        return Child()

    def _retire(self, child: "Child") -> None:
        with self.lock:
            was_idle = self.idle.pop(child, None)
        if was_idle:
            child.end()


class Child:
    """A process that answers one request at a time, until its pipe closes."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=[theirs], daemon=True)
        self.process.start()
        theirs.close()

    def answer(self, environ: Environ, body: IO[bytes]) -> Answer:
        self.pipe.send(environ)
        while chunk := body.read(CHUNK):
            self.pipe.send_bytes(chunk)
        self.pipe.send_bytes(b"")
        answer: Answer = self.pipe.recv()
        return answer

    def end(self) -> None:
        self.pipe.close()
        self.process.join()


class Body(RawIOBase):
    """A request's body, as it comes down the pipe."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self.chunks, self.chunk = chunks, BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if size := self.chunk.readinto(buffer):
            return size
        self.chunk = BytesIO(next(self.chunks, b""))
        return self.chunk.readinto(buffer)


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then ends this
    application = import_module("fenaria.wsgi").application
    import_module("fenaria.urls")
    with suppress(EOFError, ConnectionError):
        while True:
            environ = pipe.recv()
            chunks = iter(pipe.recv_bytes, b"")
            answer = _call(application, environ | {"wsgi.input": BufferedReader(Body(chunks))})
            connections.close_all()
            for _ in chunks:  # what a refused request left unread
                pass
            pipe.send(answer)


def _call(application: Any, environ: Environ) -> Answer:
    started: list[Any] = []
    response = application(environ, lambda status, headers: started.extend([status, headers]))
    try:
        return Answer(started[0], started[1], b"".join(response))
    finally:
        response.close()
