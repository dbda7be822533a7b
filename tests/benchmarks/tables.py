"""Twenty tables of six phones, each acting every ten seconds, on one process.

A phone does what `static/js` does: it holds a stream, passes over the changes that its page does
not follow, takes the patches that fit it, and sends one request at a time, naming the regions that
it holds. It hurts, heals and rolls in turn. One phone at each table is the referee's.
In a fight they take turns instead, so a turn ends every ten seconds at each table.
"""

import asyncio
import gzip
import json
import os
import re
import secrets
import time
from itertools import cycle
from pathlib import Path
from random import Random
from typing import NamedTuple
from urllib.parse import urlencode

from django.urls import reverse

from campaigns.models import Member
from campaigns.table.services.bestiary import run_encounter
from characters.models import Character
from fenaria.demo.management.commands.demo import add_demo
from tests.cast import Person
from tests.factories import UserFactory
from tests.regions import patched, regions_of

TABLES, PHONES, PAUSE, SECONDS = 20, 6, 10, 30
# What Chrome on Android adds to every request.
BROWSER = (
    "Host: 127.0.0.1\r\nConnection: keep-alive\r\nAccept: text/html\r\n"
    "Accept-Encoding: gzip, deflate\r\nAccept-Language: en-US,en;q=0.9\r\n"
    "User-Agent: Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/130.0.0.0 Mobile Safari/537.36\r\n"
)
CSRF = "b" * 32


class Load(NamedTuple):
    core: float  # percent
    down: float  # these three are a minute's, for each phone
    up: float
    requests: float
    late: float  # seconds that the last answer came after the end. If many, refreshes were merged


class Phone:
    def __init__(self, seat, character):
        person = Person()
        person.client.force_login(seat.user)
        session = person.client.cookies["sessionid"].value
        self.cookies = f"sessionid={session}; csrftoken={CSRF}; person={seat.user_id}; zone=UTC"
        self.seat, self.character = seat, character

    def url(self, name, *more):
        return reverse(name, args=[self.seat.campaign_id, *more])

    async def open(self, port, page):
        self.page = self.url(page, self.character) if page == "sheet" else self.url(page)
        self.regions, self.commands, self.wanted, self.follows = [], [], 0, None
        self.patches = {}
        self.received = self.sent = self.requests = 0
        self.woken = asyncio.Event()
        self.link = await asyncio.open_connection("127.0.0.1", port)
        self.stream = await asyncio.open_connection("127.0.0.1", port)
        await self.exchange(self.page)
        self.write(self.stream, f"GET {self.live}", "")

    def write(self, link, line, rest, body=""):
        text = f"{line} HTTP/1.1\r\n{BROWSER}Cookie: {self.cookies}\r\n{rest}\r\n{body}"
        link[1].write(text.encode())
        self.sent += len(text)

    async def exchange(self, address, values=None):
        body = urlencode(values | {"once": secrets.token_hex(16)}) if values else ""
        headers = {
            "HX-Request": "true",
            "HX-Current-URL": f"http://127.0.0.1{self.page}",
            "X-CSRFToken": CSRF,
            "X-Person": self.seat.user_id,
            "X-Held": " ".join(digest for digest, _ in self.regions),
            "Content-Type": "application/x-www-form-urlencoded",
            "Content-Length": len(body),
        }
        if values and "value" in values:
            headers["X-Result-First"] = "1"
        rest = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self.write(self.link, f"{'POST' if values else 'GET'} {address}", rest, body)
        head = (await self.link[0].readuntil(b"\r\n\r\n")).decode().lower()
        sent = await self.link[0].readexactly(int(re.search(r"content-length: (\d+)", head)[1]))
        html = (gzip.decompress(sent) if "content-encoding: gzip" in head else sent).decode()
        assert head.startswith("http/1.1 200"), (address, head, html[-3000:])
        self.received += len(head) + len(sent)
        self.requests += 1
        if '<div id="page"' in html:
            self.show(html)
        else:  # a roll's result, which its page follows
            await self.exchange(re.search(r"hx-replace-url: (\S+)", head)[1])

    def show(self, html):
        self.regions = regions_of(html, self.regions)
        self.live = re.search(r'data-stream="([^"]*)"', html)[1]
        self.changes = int(re.search(r'data-changes="(\d+)"', html)[1])
        follows = re.search(r'data-follows="([^"]*)"', html)
        self.follows = follows and set(follows[1].split())

    async def listen(self):
        topics = patch = None
        while line := (await self.stream[0].readline()).decode():
            self.received += len(line)
            if line.startswith("event: topics"):
                topics = set((await self.read_data()).split())
            elif line.startswith("event: patch"):
                patch = json.loads(await self.read_data())
            elif line.startswith("data: "):
                follows = topics is None or self.follows is None or topics & self.follows
                if patch and not follows:
                    self.patches[patch[0]] = int(line[6:]), patch[1]
                if follows or self.live.endswith("?patches"):
                    self.wanted = int(line[6:])
                    self.woken.set()
                topics = patch = None

    async def read_data(self):
        line = await self.stream[0].readline()
        self.received += len(line)
        return line.decode().removeprefix("data:")

    def take_patches(self):
        """Whether they bring it up to date."""
        regions, count, patches = self.regions, self.changes, self.patches
        self.patches = {}
        while count in patches:
            count, pairs = patches[count]
            if (regions := patched(regions, pairs)) is None:
                return False
        if count == self.wanted:
            self.regions, self.changes = regions, count
        return count == self.wanted

    def moves(self, fighting):
        if fighting:
            return [(self.url("end_turn"), {"turn": ""})] if self.seat.is_referee else []
        moves = [("hurt", {"amount": 1}), ("heal", {"amount": 1}), ("roll", {"value": "body"})]
        return [(self.url(name, self.character), values) for name, values in moves]

    async def act(self, moves, delay):
        await asyncio.sleep(delay)
        for turn, move in zip(range(SECONDS // PAUSE), cycle(moves), strict=False):
            self.commands.append(move)
            self.woken.set()
            await asyncio.sleep(min(PAUSE, SECONDS - delay - turn * PAUSE))

    async def work(self):
        while await self.woken.wait():
            self.woken.clear()
            while self.is_behind:
                if self.commands:
                    await self.exchange(*self.commands[0])
                    self.commands.pop(0)
                elif not self.take_patches():
                    await self.exchange(self.page)

    @property
    def is_behind(self):
        return self.commands or self.wanted > self.changes


def seat_tables():
    phones = []
    for _ in range(TABLES):
        campaign = add_demo("fenaria", PHONES, 3)["pages"]["party"].split("/")[2]
        party = Character.objects.filter(campaign=campaign, status="active")[:PHONES]
        referee = Member.objects.get(campaign=campaign, is_owner=True)
        for place, character in enumerate(party):
            seat = referee
            if place:
                details = {"user": UserFactory(), "name": f"Player {place}", "role": "player"}
                seat = Member.objects.create(campaign_id=campaign, **details)
                Character.objects.filter(id=character.id).update(player=seat)
            phones.append(Phone(seat, character.id))
    return phones


def cpu_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


async def play(site, phones, page, fighting=False):
    for phone in phones:
        await phone.open(site.port, page)
    for phone in phones[::PHONES]:  # so that compiling and parsing are over
        await phone.exchange(phone.url("roll", phone.character), {"value": "body"})
    for phone in phones:
        await phone.exchange(phone.page)
        phone.received = phone.sent = phone.requests = 0
    random, start, used = Random(0), time.monotonic(), cpu_seconds(site.process.pid)
    jobs = [
        (each.listen(), each.work(), each.act(each.moves(fighting), random.random() * PAUSE))
        for each in phones
    ]
    tasks = [asyncio.create_task(job) for each in jobs for job in each]
    await asyncio.sleep(SECONDS)
    while any(each.is_behind for each in phones) and time.monotonic() - start < 1.5 * SECONDS:
        await asyncio.sleep(0.1)
    used, late = cpu_seconds(site.process.pid) - used, time.monotonic() - start - SECONDS
    for task in tasks:
        if not task.cancel():
            task.result()
    for phone in phones:
        phone.link[1].close()
        phone.stream[1].close()

    def a_minute(name):
        return sum(getattr(each, name) for each in phones) / len(phones) * 60 / SECONDS

    down, up = a_minute("received") / 1000, a_minute("sent") / 1000
    return Load(100 * used / SECONDS, down, up, a_minute("requests"), late)


def time_tables(site):
    """By the page that all are on."""
    phones = seat_tables()
    loads = {f"The {page}": asyncio.run(play(site, phones, page)) for page in ("sheet", "table")}
    for phone in phones[::PHONES]:
        run_encounter(phone.seat, phone.seat.campaign.encounters.get().id)
    return loads | {
        "The table, in a fight": asyncio.run(play(site, phones, "table", fighting=True))
    }
