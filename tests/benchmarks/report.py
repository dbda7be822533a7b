"""Runs the jobs and prints them as Markdown tables."""

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.access.test_every_route import routes
from tests.benchmarks import extras, jobs
from tests.benchmarks.streams import time_streams
from tests.benchmarks.timing import Stopwatch, Times
from tests.benchmarks.worlds import LARGE, USUAL, World
from tests.crawl import route_of

COLUMNS = ("Job", "Median ms", "p95 ms", "× floor", "Queries", "Bytes sent")


def table(title, *columns):
    print(f"\n## {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def queries(job):
    """Counted by sending the same request through Django in this process."""
    client = Client(headers={"Host": "127.0.0.1"})
    client.cookies.load(job.cookies)
    method, body, headers = job.request()
    with CaptureQueriesContext(connection) as made:
        kind = headers.get("Content-Type", "")
        answer = client.generic(method, job.address, body or "", kind, headers=headers)
        while address := answer.get("Location") or answer.get("HX-Redirect"):
            answer = client.get(address)
    return len(made)


class Run:
    def __init__(self, site, floor_port, options):
        self.site, self.options = site, options
        self.stopwatch = Stopwatch(site.port, floor_port)
        self.timed = set()

    def time(self, world, some, rounds, **patience):
        for job in some:
            if self.options.only not in job.name:
                continue
            rewind = world.rewind if job.request()[0] == "POST" else lambda: None
            times, floor, response = self.stopwatch.time(job, rewind, rounds, **patience)
            count = queries(job)
            rewind()
            name = job.name + (f" (answers {response.status})" if response.status >= 400 else "")
            figures = (times.median, times.p95, times.median / floor.median)
            row(name, *(f"{each:.1f}" for each in figures), count, len(response.content))
            self.timed.add(route_of(job.address))

    def everything(self, world):
        seen = set()
        self.time(world, jobs.crawled(world, seen) + jobs.api(world), rounds=20)
        for _ in jobs.start_a_fight(world):
            seen.remove("GET table")
            self.time(world, jobs.crawled(world, seen), rounds=20)


def report(site, empty_site, floor_port, folder, options):
    site.run("migrate")
    worlds = [World(system, size) for size in (USUAL, LARGE) for system in options.systems]
    site.start().ready()
    run = Run(site, floor_port, options)
    for world in worlds:
        table(f"Headline jobs: {world.system}, {world.size.name} size", *COLUMNS)
        run.time(world, jobs.headlines(world), rounds=200, seconds=10)
    once = {"Memory, after the headline jobs": extras.memory(site)}
    if not options.headlines:
        for world in worlds:
            table(f"Every page, action and call: {world.system}, {world.size.name} size", *COLUMNS)
            run.everything(world)
    print(f"\nThe floor's median was {Times(run.stopwatch.all_floors).median:.2f} ms.")
    if options.headlines or options.only:
        return
    print("\nNot timed:", ", ".join(sorted({name for name, _ in routes()} - run.timed)))

    near, far = World("fenaria", USUAL), World("fenaria", USUAL)
    once["Memory, after every job"] = extras.memory(site)
    once["A sheet's scripts and styles, gzipped"] = extras.sheet_weight(site, near)
    once["A stepper tap, until the new value is drawn"] = extras.stepper(site, near)
    site.stop()
    once["A second start, until it serves"] = extras.seconds(lambda: site.start().ready())
    site.stop()
    once |= extras.commands(site, empty_site, folder)
    table("Measured once", "What", "Figure")
    for name, figure in once.items():
        row(name, figure)

    site.start("--workers", 2).ready()
    table("1,000 open streams over two processes", *COLUMNS[:3])
    for name, times in time_streams(site.port, near, far).items():
        row(name, f"{times.median:.0f}", f"{times.p95:.0f}")
