"""Runs the jobs and prints them as Markdown tables."""

import sys
import traceback
from functools import partial
from itertools import count

from django.db import connection
from django.test import override_settings

from tests.benchmarks import extras, homebrew, jobs, targets
from tests.benchmarks.imports import time_imports
from tests.benchmarks.phone import time_a_phone
from tests.benchmarks.scenarios import SCENARIOS
from tests.benchmarks.scenarios.people import with_mail
from tests.benchmarks.scenarios.profile import moving_a_campaign
from tests.benchmarks.streams import time_streams
from tests.benchmarks.tables import time_tables
from tests.benchmarks.targets import judged
from tests.benchmarks.timing import Stopwatch
from tests.benchmarks.wire import Job
from tests.benchmarks.worlds import LARGE, USUAL, World
from tests.crawl import route_of
from tests.regions import regions_of
from tests.routes import routes

COLUMNS = ("Job", "Median ms", "p95 ms", "× floor", "Queries", "Bytes sent")
# The streams below, and a name that serves nothing.
TIMED_APART = ("live", "tv_stream", "api:api-root")


def table(title, *columns):
    print(f"\n## {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


class Run:
    def __init__(self, site, floor_port, options):
        self.site, self.options = site, options
        self.stopwatch = Stopwatch(site.port, floor_port)
        self.timed, self.broken = set(TIMED_APART), []

    def scenario(self, scenario, rewind, rounds, world=None, **patience):
        rounds = min(rounds, self.options.rounds or rounds)
        try:
            figures = self.stopwatch.time(scenario, rewind, rounds, **patience)
        except Exception:  # a run is long, so the rest of it goes on
            traceback.print_exc()
            self.broken.append(scenario)
            rewind()
            return
        for name, found in figures.items():
            answer, times = found.answer, found.times
            ratio = judged(found.ratio, targets.of_job(name, world))
            name += f" (answers {answer.status})" if answer.status >= 400 else ""
            row(
                name,
                f"{times.median:.1f}",
                f"{times.p95:.1f}",
                ratio,
                found.queries,
                len(answer.sent),
            )
            self.timed.add(route_of(found.address))

    def jobs(self, world, some, rounds, **patience):
        for job in some:
            if self.options.only in job.name:
                rewind = world.rewind if job.posts and not job.varied else lambda: None
                self.scenario(partial(just, job), rewind, rounds, world, **patience)
                if job.varied:  # each round followed from the last
                    world.rewind()

    def everything(self, world):
        seen = set()
        world.add_talk()
        found = jobs.crawled(world, seen) + jobs.unlinked(world) + jobs.api(world)
        self.jobs(world, found, rounds=20)
        for _ in jobs.start_a_fight(world):
            seen.remove("GET table")
            self.jobs(world, jobs.crawled(world, seen), rounds=20)
        self.scenarios(world, SCENARIOS[world.system])

    def scenarios(self, world, some):
        for scenario in some:
            if self.options.only in f"scenario {scenario.__name__}":
                self.scenario(partial(scenario, world), world.rewind, 9, world, seconds=5)


def just(job):
    if job.opens_page:
        yield Job("", job.person, job.page)
    answer = yield job
    if job.varied:  # the next tap is on the page that this one brought
        held = [(digest, "") for digest in job.regions.split()]
        job.regions = " ".join(digest for digest, _ in regions_of(answer.content.decode(), held))


def report_imports(site, options):
    site.run("migrate")
    site.start().ready()
    columns = ("Rows", "Seconds", "ms a row", "Others' longest read, s", "Others' longest tap, s")
    table(f"Beside the largest imports, on {connection.display_name}", "Step", *columns)
    for each in time_imports(site.port, options.shares, options.only):
        times = (f"{each.seconds:.1f}", f"{each.seconds / each.rows * 1000:.2f}")
        read = judged(each.longest_read, targets.READ_SECONDS, 2)
        row(each.name, each.rows, *times, read, judged(each.longest_tap, targets.TAP_SECONDS, 2))
    print(f"\nThe server's memory was then {extras.memory(site)}.", flush=True)


def report_phones(site, options):
    site.run("migrate")
    site.start().ready()
    for system in options.systems if options.only in "a phone" else ():
        table(f"A phone, 150 ms away: {system}", "What", "Figure")
        for name, figure in time_a_phone(site.port, World(system, USUAL)).items():
            row(name, figure)
    if options.only not in "busy tables":
        return
    columns = ("% of a core", "kB a minute to each phone", "kB from it", "Its requests a minute")
    table(
        f"20 tables of 6 phones, on {connection.display_name}", "All on", *columns, "Seconds late"
    )
    for page, (core, down, *others) in time_tables(site).items():
        down = judged(down, targets.PHONE_KB, 0)
        row(page, judged(core, targets.CORE, 0), down, *(f"{each:.0f}" for each in others))


def report_homebrew(run):
    table("A referee's own rules", *COLUMNS[:3], "× plain", *COLUMNS[4:])
    for jobs_in_turn, rewind in (homebrew.sheets(), homebrew.moves()):
        scenario = partial(homebrew.in_turn, jobs_in_turn, rewind)
        figures = run.stopwatch.time(scenario, rewind, run.options.rounds or 200, seconds=10)
        plain = figures[jobs_in_turn[0].name].times.median
        for name, found in figures.items():
            times, sent = found.times, len(found.answer.sent)
            ratio = judged(times.median / plain, targets.HOMEBREW, 2)
            row(name, f"{times.median:.1f}", f"{times.p95:.1f}", ratio, found.queries, sent)


def report(site, empty_site, floor_port, folder, options):
    site.run("migrate")
    sizes = [size for size in (USUAL, LARGE) if size.name in options.sizes and not options.homebrew]
    worlds = [World(system, size) for size in sizes for system in options.systems]
    site.start().ready()
    run = Run(site, floor_port, options)
    if options.homebrew:
        report_homebrew(run)
        return
    for world in worlds:
        table(f"Headline jobs: {world.system}, {world.size.name} size", *COLUMNS)
        run.jobs(world, jobs.headlines(world), rounds=200, seconds=10)
        if options.only in "first after a change":
            changing = partial(jobs.after_a_change, world, count(1))
            run.scenario(changing, world.rewind, 40, world, seconds=10)
    once = {"Memory, after the headline jobs": extras.memory(site)}
    if not options.headlines:
        for world in worlds:
            table(f"Every page, action and call: {world.system}, {world.size.name} size", *COLUMNS)
            run.everything(world)
        once["Memory, after every page, action and call"] = extras.memory(site)
        for world in worlds:
            table(f"Moving a campaign by file: {world.system}, {world.size.name} size", *COLUMNS)
            run.scenarios(world, [moving_a_campaign])
            once[f"Memory, after moving campaigns of {world.size.name} size"] = extras.memory(site)
    print(f"\nThe floor's median was {run.stopwatch.all_floors.median:.2f} ms.")
    if not (options.headlines or options.only):
        report_homebrew(run)
        report_the_rest(run, once, empty_site, folder, worlds[-1])
    if run.broken:
        sys.exit(f"{len(run.broken)} scenarios could not be run: see the tracebacks above.")


def report_the_rest(run, once, empty_site, folder, largest):
    site = run.site
    site.stop()
    site.environment["EMAIL_URL"] = "dummymail://"
    site.start().ready()
    table("With mail, which goes nowhere", *COLUMNS)
    with override_settings(SENDS_MAIL=True):
        run.scenarios(largest, [with_mail])
    untimed = sorted({name for name, _ in routes()} - run.timed)
    print("\nRoutes that were not timed:", ", ".join(untimed) or "none")

    near, far = World("fenaria", USUAL), World("fenaria", USUAL)
    once["A sheet's scripts and styles, gzipped"] = extras.sheet_weight(site, near)
    once["A stepper tap, until the new value is drawn"] = extras.stepper(site, near)
    site.stop()
    once["A second start, until it serves"] = extras.seconds(lambda: site.start().ready())
    site.stop()
    once |= extras.commands(site, empty_site, folder, largest)
    table("Measured once", "What", "Figure")
    for name, figure in once.items():
        row(name, figure)

    site.start("--workers", 2).ready()
    table("1,000 open streams over two processes", *COLUMNS[:3])
    for name, times in time_streams(site.port, near, far).items():
        row(name, f"{times.median:.0f}", f"{times.p95:.0f}")
