"""The largest imports, and how other tables fare while they run."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from io import BytesIO
from typing import NamedTuple
from zipfile import ZipFile

from django.urls import reverse

from campaigns.journal.models import Action
from campaigns.library.services.entries import MOST_ENTRIES
from campaigns.models import Campaign
from fenaria.transfer.limits import LEDGER_ROWS, MB
from tests.benchmarks.scenarios.steps import press, visit
from tests.benchmarks.streams import hurt
from tests.benchmarks.timing import run
from tests.benchmarks.wire import Job, Wire
from tests.benchmarks.worlds import Size, World
from tests.cast import Person
from tests.fenaria.transfer.files import zipped

SMALL = Size("small", characters=6, sessions=3, entries=0, journal=0, pages=0)
NEIGHBOURS, TAPPERS = 4, 8  # more phones than the server has threads for writes
TAP_EVERY, READ_EVERY = 1, 0.1  # seconds
CHARACTERS = 60
CAMPAIGN_MB = 20
NOTES = 4800  # with their folders and the demo's pages, nearly all that a campaign holds


class Outcome(NamedTuple):
    name: str
    rows: int
    seconds: float
    longest_read: float
    longest_tap: float


class Neighbours:
    """Other tables, whose phones read and tap for as long as they are `busy`."""

    def __init__(self, port):
        self.port = port
        self.worlds = [World("fenaria", SMALL) for _ in range(NEIGHBOURS)]
        first = self.worlds[0]
        self.reads = [visit(first.player, first.pages[name]) for name in ("party", "sheet")]
        self.reads.append(Job("", Person(), "/healthz"))
        self.taps = [hurt(self.worlds[n % NEIGHBOURS]) for n in range(TAPPERS)]
        with closing(Wire(port)) as wire:
            for job in (*self.reads, *self.taps):  # compiles their templates
                wire.send(job)

    def repeat(self, job, delay, pause, done):
        with closing(Wire(self.port)) as wire:
            times = []
            while not done.wait(pause if times else delay):
                answer = wire.send(job)
                # A 503 is a wait that ran out, and its time says so.
                assert answer.status in (200, 503), f"{job.address} answered {answer.status}"
                times.append(answer.seconds)
            return times

    @contextmanager
    def busy(self):
        """Yields two lists, which afterwards hold the seconds of each read and of each tap."""
        done, reads, taps = threading.Event(), [], []
        with ThreadPoolExecutor(len(self.reads) + TAPPERS) as phones:
            start = partial(phones.submit, self.repeat, done=done)
            readers = [start(job, 0, READ_EVERY) for job in self.reads]
            tappers = [
                start(job, n * TAP_EVERY / TAPPERS, TAP_EVERY) for n, job in enumerate(self.taps)
            ]
            try:
                yield reads, taps
            finally:
                done.set()
        reads += [seconds for phone in readers for seconds in phone.result()]
        taps += [seconds for phone in tappers for seconds in phone.result()]
        for world in self.worlds:
            world.rewind()


def spreadsheet(world, route, lines):
    return into_a_campaign(world, route, "review_table", "\n".join(lines).encode())


def into_a_campaign(world, route, review_route, content):
    """Upload it, import it, undo that, and redo it."""
    referee, files = world.referee, {"file": content}
    review = yield press(referee, world.url(route), route, files=files, label="upload and preview")
    yield press(referee, review.address, review_route, label="import")
    assert Action.objects.filter(campaign=world.id, id__gt=world.last_action), "Nothing came in"
    yield press(referee, world.url("history"), "undo", label="undo")
    yield press(referee, world.url("history"), "redo", label="redo")


def weapons(share):
    world = World("fenaria", SMALL)
    rows = int((MOST_ENTRIES - world.member.campaign.entries.count()) * share)
    lines = ("Name,Attack,Weight,Price", *(f"Blade {n},{n % 20},2,3" for n in range(rows)))
    return rows, partial(spreadsheet, world, "import_weapons", lines)


def awards(share):
    world = World("fenaria", replace(SMALL, characters=CHARACTERS))
    names = list(world.member.campaign.characters.exclude(name="").values_list("name", flat=True))
    most = LEDGER_ROWS * len(names) // (len(names) + 1) - 1  # each session counts as a row too
    rows, first = int(most * share), date(2000, 1, 1)
    cells = ((names[n % len(names)], first + timedelta(n // len(names))) for n in range(rows))
    lines = ("Character,Date,XP", *(f"{name},{day},1" for name, day in cells))
    return rows, partial(spreadsheet, world, "import_xp", lines)


def notes(share):
    world, rows = World("fenaria", SMALL), int(NOTES * share)
    text = "---\ntags: [road]\n---\n" + "Salt and rain. " * 130 + "\n%%A secret.%%"
    vault = {f"Part {n % 20}/Note {n}.md": f"{text} [[Note {n // 2}]]" for n in range(rows)}
    return rows, partial(into_a_campaign, world, "import_notes", "review_notes", zipped(vault))


def unpacked_size(content):
    with ZipFile(BytesIO(content)) as archive:
        return sum(part.file_size for part in archive.infolist())


def campaign(share):
    """A long campaign, whose history is lengthened until its file unpacks to the wanted size."""
    world = World("fenaria", replace(SMALL, characters=CHARACTERS, sessions=int(300 * share)))

    def exported():
        return world.referee.get(world.url("export_campaign")).response.getvalue()

    wanted, size, lines = CAMPAIGN_MB * MB * share, unpacked_size(content := exported()), 2000
    while size < wanted:
        world.add_history(lines)
        before, size = size, unpacked_size(content := exported())
        lines = int((wanted - size) * lines / (size - before) * 1.02) + 100

    def scenario():
        person, upload, files = Person("Rui"), reverse("import_campaign"), {"file": content}
        review = yield press(
            person, upload, "import_campaign", files=files, label="upload and preview"
        )
        before = Campaign.objects.count()
        party = yield press(person, review.address, "review_campaign", label="import")
        assert Campaign.objects.count() == before + 1, "Nothing was imported"
        name = world.member.campaign.name
        yield press(person, f"{party.address}delete/", "delete_campaign", name=name, label="delete")

    return world.member.campaign.events.count(), scenario


IMPORTS = {
    "Weapons": weapons,
    "Awards": awards,
    "Notes of 2 kB": notes,
    f"A campaign of up to {CAMPAIGN_MB} MB": campaign,
}


def time_imports(port, shares, only=""):
    neighbours = Neighbours(port)
    for kind, prepare in IMPORTS.items():
        for share in shares if only.lower() in kind.lower() else ():
            yield from time_import(neighbours, kind, *prepare(share))


def time_import(neighbours, kind, rows, scenario):
    outcomes = []

    def send(job):
        with closing(Wire(neighbours.port)) as wire, neighbours.busy() as (reads, taps):
            answer = wire.send(job)
        assert answer.status == 200, f"{kind}: {job.name} answered {answer.status}"
        longest = max(reads, default=0), max(taps, default=0)
        outcomes.append(Outcome(f"{kind}: {job.name}", rows, answer.seconds, *longest))
        return answer

    run(scenario, send)
    return outcomes
