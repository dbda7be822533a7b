"""A mail server on loopback, which keeps what it is told."""

import threading
from contextlib import contextmanager
from itertools import takewhile
from socketserver import StreamRequestHandler, TCPServer

REPLIES = {b"EHLO": b"250-mock\r\n250 AUTH PLAIN", b"AUTH": b"235 ok", b"QUIT": b"221 bye"}


class Conversation(StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 mock\r\n")
        for line in self.rfile:
            verb = line[:4].upper()
            if verb == b"DATA":
                self.wfile.write(b"354 go on\r\n")
                letter = takewhile(lambda each: each != b".\r\n", self.rfile)
                self.server.letters.append(b"".join(letter).decode())
            self.wfile.write(REPLIES.get(verb, b"250 ok") + b"\r\n")


@contextmanager
def mail_server():
    """Its `EMAIL_URL`, and the letters that reach it."""
    with TCPServer(("127.0.0.1", 0), Conversation) as server:
        server.letters = []
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"smtp://club:secret@127.0.0.1:{server.server_address[1]}", server.letters
        finally:
            server.shutdown()
