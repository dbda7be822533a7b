"""Clients that play an `Evening` over HTTP, and pages that watch it."""

import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count
from random import Random

import httpx

from tests.proof.evening import KINDS
from tests.proof.site import PATIENCE, eventually

CSRF = "a" * 32
DOUBLE_TAPS = 0.15


class Crowd:
    """One thread for each player. A request that fails is sent again, as "Try again" does."""

    def __init__(self, evening, sites):
        self.evening, self.sites = evening, sites
        self.acknowledged, self.refused, self.faults, self.waits = [], [], [], []
        self.leaving = threading.Event()
        self.threads = ThreadPoolExecutor(2 * len(evening.players))

    def __enter__(self):
        seats = range(len(self.evening.players))
        self.clients = [self.threads.submit(self.play, seat) for seat in seats]
        return self

    def __exit__(self, *error):
        self.leaving.set()
        for client in self.clients:
            client.result()
        self.threads.shutdown()

    def carry_on(self, moves):
        """Return once this many more moves are acknowledged."""
        for target in range(first := len(self.acknowledged), first + moves):
            eventually(partial(self.is_past, target))

    def make_every_move(self):
        while {move.kind for move in self.acknowledged} != set(KINDS) and not self.has_broken():
            self.carry_on(1)

    def has_broken(self):
        return any(client.done() for client in self.clients)

    def is_past(self, moves):
        return len(self.acknowledged) > moves or self.has_broken()

    def play(self, seat):
        random = Random(seat)
        site, other = (self.sites[(seat + step) % len(self.sites)] for step in (0, 1))
        with site.client() as client, other.client() as second_tab:

            def read(person, address):
                return self.send(client, person, "GET", address).text

            for turn in count():
                if self.leaving.is_set():
                    return
                move = self.evening.choose(seat, random, mark := f"{seat}-{turn}", read)
                form = move.form | {"once": mark, "csrfmiddlewaretoken": CSRF}
                request = (move.by, "POST", move.address, form)
                twice = random.random() < DOUBLE_TAPS
                again = [self.threads.submit(self.send, second_tab, *request)] if twice else []
                answers = [self.send(client, *request), *(each.result() for each in again)]
                self.record(move, answers)

    def record(self, move, answers):
        for each in answers:
            foreseen = each.status_code == 422 and move.refusal and move.refusal in each.text
            assert each.is_redirect or each.status_code == 409 or foreseen, (move, each.text)
        if any(each.is_redirect for each in answers):
            self.evening.acknowledge(move)
            self.acknowledged.append(move)
        else:
            self.refused.append(move)

    def send(self, client, person, method, address, form=None):
        cookies = f"sessionid={person.client.cookies['sessionid'].value}; csrftoken={CSRF}"
        began = time.monotonic()
        while time.monotonic() < began + PATIENCE:
            try:
                response = client.request(method, address, data=form, headers={"Cookie": cookies})
                if not response.is_server_error:
                    self.waits.append(response.elapsed.total_seconds())
                    return response
                explained = "data-reason" in response.text
                self.faults.append("an error page" if explained else "a bare error")
            except httpx.ConnectError:
                self.faults.append("no server")
            except httpx.TransportError:
                self.faults.append("cut off")
            time.sleep(0.2)
        raise TimeoutError(address)

    def __str__(self):
        waits = sorted(self.waits)
        kinds = Counter(move.kind for move in self.acknowledged)
        return (
            f"{len(self.clients)} clients: {len(self.acknowledged)} writes {dict(kinds)}, "
            f"{len(self.refused)} refused as stale or paid, faults {dict(Counter(self.faults))}, "
            f"median {waits[len(waits) // 2]:.2f} s, longest {waits[-1]:.2f} s"
        )


class Watcher:
    """An open page's stream, which reconnects as a browser's does."""

    def __init__(self, site, person, address):
        self.client, self.address = site.client(person), address
        self.count = self.pushed = None
        self.closed = False
        self.thread = threading.Thread(target=self.watch, daemon=True)
        self.thread.start()

    def watch(self):
        while not self.closed:
            with suppress(httpx.TransportError), self.client.stream("GET", self.address) as stream:
                counts = (int(x[6:]) for x in stream.iter_lines() if x.startswith("data: "))
                for heard, self.count in enumerate(counts):
                    self.pushed = self.count if heard else None
            time.sleep(0.1)
        self.client.close()
