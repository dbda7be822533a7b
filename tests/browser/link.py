"""A phone's link to a server on loopback: a relay that can be slow, cut, or up and silent."""

import socket
import threading
import time
from contextlib import contextmanager, suppress
from queue import SimpleQueue


class Link:
    def __init__(self, port, round_trip=0.0):
        self.upstream, self.round_trip = ("127.0.0.1", port), round_trip
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.state, self.sockets = "up", []

    def cut(self):
        self.state = "cut"
        self.hang_up()

    def go_silent(self):
        """Connections are accepted and stay open, and carry nothing ever again."""
        self.state = "silent"

    def restore(self):
        self.state = "up"
        self.hang_up()

    def hang_up(self):
        while self.sockets:
            close(self.sockets.pop())

    def accept(self):
        with suppress(OSError):
            while True:
                phone, _ = self.listener.accept()
                if self.state == "cut":
                    close(phone)
                    continue
                server = socket.create_connection(self.upstream)
                self.sockets += [phone, server]
                in_thread(self.carry, phone, server, time.monotonic() + self.round_trip)
                in_thread(self.carry, server, phone, 0)

    def carry(self, source, target, opened):
        """Each chunk takes half a round trip, and none leaves before the handshake is over."""
        on_the_way = SimpleQueue()
        in_thread(deliver, on_the_way, target)
        with suppress(OSError):
            target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while chunk := source.recv(65536):
                if self.state == "up":
                    on_the_way.put((max(time.monotonic(), opened) + self.round_trip / 2, chunk))
        on_the_way.put((0, None if self.state == "silent" else b""))


def deliver(on_the_way, target):
    with suppress(OSError):
        while True:
            due, chunk = on_the_way.get()
            time.sleep(max(0, due - time.monotonic()))
            if not chunk:
                return None if chunk is None else target.shutdown(socket.SHUT_WR)
            target.sendall(chunk)


def close(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()


def in_thread(work, *arguments):
    threading.Thread(target=work, args=arguments, daemon=True).start()


@contextmanager
def link_to(port, round_trip=0.0):
    link = Link(port, round_trip)
    in_thread(link.accept)
    try:
        yield link
    finally:
        close(link.listener)
        link.cut()
