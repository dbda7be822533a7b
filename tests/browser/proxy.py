"""A loopback proxy in front of the test's own server, which loses or holds a write when told to."""

import re
import socket
import threading
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from select import select
from urllib.parse import urlsplit

from django.db import connection

from tests.database import read_tables

ONCE = re.compile(rb'(?:\bonce=|name="once"\r\n\r\n)([\w-]+)')
BOUNDARY = re.compile(rb"-+WebKitFormBoundary\w+")


@dataclass
class Write:
    address: str
    body: bytes
    status: int | None = None  # if it reached the server
    tables: dict | None = None  # as it left them

    @property
    def id(self):
        return ONCE.search(self.body)[1]


class Proxy(ThreadingHTTPServer):
    """`fault` befalls the next POST: "lose request", "lose answer" or "hold answer"."""

    def __init__(self, site):
        super().__init__(("127.0.0.1", 0), Relay)
        self.upstream = ("127.0.0.1", urlsplit(site).port)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.writes, self.fault = [], None
        self.released = threading.Event()

    def arm(self, fault):
        self.writes, self.fault = [], fault
        self.released.clear()


class Relay(BaseHTTPRequestHandler):
    """One request to a connection, since a browser itself resends what a reused one loses."""

    def do_GET(self):
        """Byte for byte until either side closes, since it may be a stream."""
        self.headers.replace_header("Connection", "close")
        head = "".join(f"{name}: {value}\r\n" for name, value in self.headers.items())
        with suppress(OSError), socket.create_connection(self.server.upstream) as upstream:
            upstream.sendall(f"{self.requestline}\r\n{head}\r\n".encode())
            while select([upstream, self.connection], [], [])[0] == [upstream]:
                if not (chunk := upstream.recv(65536)):
                    break
                self.wfile.write(chunk)

    do_HEAD = do_GET

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        write = Write(self.path, BOUNDARY.sub(b"", body))
        fault, self.server.fault = self.server.fault, None
        self.server.writes.append(write)
        if fault == "lose request":
            return self.cut()
        with closing(HTTPConnection(*self.server.upstream)) as upstream, closing(connection):
            upstream.request("POST", self.path, body, dict(self.headers))
            answer = upstream.getresponse()
            content = answer.read()
            write.tables, write.status = read_tables(), answer.status
        if fault == "lose answer":
            return self.cut()
        if fault == "hold answer":
            self.server.released.wait(30)
        with suppress(OSError):
            self.begin(answer)
            self.wfile.write(content)
        return None

    def begin(self, answer):
        self.send_response_only(answer.status)
        for name, value in answer.getheaders():
            if name.lower() not in ("connection", "transfer-encoding"):
                self.send_header(name, value)
        self.end_headers()

    def cut(self):
        """With broken headers: after no answer at all, Chromium may try again unasked."""
        self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Length: 9\r\nContent-Length: 8\r\n\r\n")
        self.connection.shutdown(socket.SHUT_RDWR)

    def log_message(self, *message):
        pass


@contextmanager
def proxy_to(site):
    with Proxy(site) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.05,), daemon=True).start()
        yield proxy
        proxy.released.set()
        proxy.shutdown()
