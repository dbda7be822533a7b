"""A thousand open streams over two processes, while changes are made and pages are read."""

import asyncio
import time

from tests.benchmarks.timing import Times
from tests.benchmarks.wire import Job, Wire

STREAMS, AT_THE_TABLE, CHANGES = 1000, 6, 30


async def listen(port, world):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    session = world.player.client.cookies["sessionid"].value
    request = f"GET {world.url('live')} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: sessionid={session}"
    writer.write(f"{request}\r\n\r\n".encode())
    await nudged(reader)
    return reader, writer


async def nudged(reader):
    await asyncio.wait_for(reader.readuntil(b"\ndata: "), 60)


def hurt(world):
    sheet = world.referee.get(world.pages["sheet"])
    address, data = sheet.form("Hurt")
    return Job("", world.referee, address, data | {"amount": 1}, world.pages["sheet"])


async def measure(port, table, crowd, hurt_at_table, hurt_in_crowd):
    def send(job):
        return asyncio.to_thread(Wire(port).send, job)

    async def sees(reader, start, page=None):
        await nudged(reader)
        if page:
            await send(page)
        return time.perf_counter() - start

    near = [await listen(port, table) for _ in range(AT_THE_TABLE)]
    far = []
    while len(near) + len(far) < STREAMS:
        batch = min(20, STREAMS - len(near) - len(far))
        far += await asyncio.gather(*(listen(port, crowd) for _ in range(batch)))
    page = Job("", table.player, table.pages["party"])
    visible, fanned, pages = [], [], []
    await asyncio.gather(*(send(page) for _ in range(20)))  # each process compiles its templates
    for _ in range(CHANGES):
        start = time.perf_counter()
        watchers = (sees(reader, start, page) for reader, _ in near)
        visible += (await asyncio.gather(send(hurt_at_table), *watchers))[1:]
        start = time.perf_counter()
        watchers = (sees(reader, start) for reader, _ in far)
        _, answer, *all_seen = await asyncio.gather(send(hurt_in_crowd), send(page), *watchers)
        fanned += all_seen
        pages.append(answer.seconds)
    for _, writer in near + far:
        writer.close()
    return {
        f"A change, until each of {AT_THE_TABLE} phones has the new page": Times(visible),
        f"A change, until each of {len(far)} streams on one campaign is told": Times(fanned),
        "A party page, during that fan-out": Times(pages),
    }


def time_streams(port, table, crowd):
    return asyncio.run(measure(port, table, crowd, hurt(table), hurt(crowd)))
