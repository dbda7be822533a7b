"""A loopback proxy in front of the test's own server, which loses or holds a write when told to."""

import re
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from select import select
from urllib.parse import urlsplit

from django.db import connections

from tests.database import read_tables

ONCE = re.compile(rb'(?:\bonce=|name="once"\r\n\r\n)([\w-]+)')
BOUNDARY = re.compile(rb"-+WebKitFormBoundary\w+")
PATIENCE = 60  # seconds

# The proxy's own pages: one that is simply empty, and one that comes once a write has landed.
BLANK, LANDED = "/proxy/blank", "/proxy/landed"
EMPTY_PAGE = (
    b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n"
    b"Cross-Origin-Opener-Policy: same-origin\r\n"  # as the app's, or each visit starts a process
    b"\r\n<link rel=icon href=data:,>"
)


@dataclass
class Write:
    address: str
    body: bytes
    fault: str | None
    status: int | None = None  # if it reached the server
    tables: dict | None = None  # as it left them, unless it was a repeat

    @property
    def id(self):
        return (found := ONCE.search(self.body)) and found[1]


class Proxy(ThreadingHTTPServer):
    """`fault` befalls the next POST: "lose request", "lose answer" or "hold answer"."""

    request_queue_size = 64

    def __init__(self, site, read_tables):
        super().__init__(("127.0.0.1", 0), Relay)
        self.upstream = ("127.0.0.1", urlsplit(site).port)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.read_tables = read_tables
        self.writes, self.fault = [], None
        self.under_way = set()  # the requests that the server has yet to answer
        self.released, self.news = threading.Event(), threading.Condition()

    def arm(self, fault):
        self.writes, self.fault = [], fault
        self.released.clear()

    def until(self, condition, complaint):
        with self.news:
            assert self.news.wait_for(condition, PATIENCE), complaint

    def tell(self):
        with self.news:
            self.news.notify_all()

    @contextmanager
    def asking(self, request):
        self.under_way.add(request)
        try:
            yield
        finally:
            self.under_way.remove(request)
            self.tell()


class Relay(BaseHTTPRequestHandler):
    """One request to a connection, since a browser itself resends what a reused one loses."""

    def do_GET(self):
        if self.path == LANDED:
            self.server.until(lambda: any(each.status for each in self.server.writes), "No write")
        with suppress(OSError):
            if self.path in (BLANK, LANDED):
                self.wfile.write(EMPTY_PAGE)
            else:
                self.pass_on()

    do_HEAD = do_GET

    def pass_on(self):
        """Byte for byte until either side closes, since it may be a stream."""
        self.headers.replace_header("Connection", "close")
        head = "".join(f"{name}: {value}\r\n" for name, value in self.headers.items())
        with socket.create_connection(self.server.upstream) as upstream:
            with self.server.asking(self):
                upstream.sendall(f"{self.requestline}\r\n{head}\r\n".encode())
                select([upstream], [], [])
            while select([upstream, self.connection], [], [])[0] == [upstream]:
                if not (chunk := upstream.recv(65536)):
                    break
                self.wfile.write(chunk)

    def do_POST(self):
        proxy, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        fault, proxy.fault = proxy.fault, None
        write = Write(self.path, BOUNDARY.sub(b"", body), fault)
        with proxy.asking(self), closing(HTTPConnection(*proxy.upstream)) as upstream:
            is_repeat = any(each.status and each.id == write.id for each in proxy.writes)
            proxy.writes.append(write)
            if fault == "lose request":
                return self.cut()
            upstream.request("POST", self.path, body, dict(self.headers))
            answer = upstream.getresponse()
            content = answer.read()
            write.tables, write.status = None if is_repeat else proxy.read_tables(), answer.status
        if fault == "lose answer":
            return self.cut()
        if fault == "hold answer":
            proxy.released.wait(PATIENCE)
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
def proxy_to(site, *, reads_tables=False):
    reader = ThreadPoolExecutor(1)  # with one connection to the database, for all the requests
    with reader, Proxy(site, lambda: reads_tables and reader.submit(read_tables).result()) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.released.set()
            proxy.shutdown()
            reader.submit(connections.close_all)
