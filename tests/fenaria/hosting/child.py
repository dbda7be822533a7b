"""Stands in for the site in a child process, which then starts at once."""

import os
from contextlib import suppress


def tell_own_id(pipe):
    with suppress(EOFError):
        while not pipe.recv():
            pipe.recv_bytes()
            pipe.send(os.getpid())
