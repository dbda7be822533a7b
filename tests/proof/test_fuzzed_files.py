"""Every importer, given damaged and outsized files. `PROOF=full` runs this at full size."""

import json
import re
import resource
import signal
import sys
from collections import Counter
from contextlib import contextmanager
from datetime import date
from functools import partial
from pathlib import Path
from random import Random

import pytest
from django.urls import reverse

from rules.random_tables.entries import RandomTable
from tests.characters.profile.pictures import picture
from tests.fenaria.transfer import tables
from tests.fenaria.transfer.files import as_one_document, unzipped
from tests.fenaria.transfer.vault import VERA
from tests.games import SYSTEMS
from tests.json_parts import places, replaced
from tests.pages import parsed
from tests.proof.bad_values import VALUES, texts_for
from tests.proof.calls import FULL, Call
from tests.proof.filling import fillings
from tests.proof.planted import Planted
from tests.proof.walk import forms_in
from tests.proof.watching import Faults, answer

pytestmark = [
    pytest.mark.usefixtures("unhurried"),
    pytest.mark.skipif(sys.platform != "linux", reason="The caps are Linux's"),
]

SECONDS, MEMORY = 20, 2**30  # of the processor's time, and of growth, for one file
PAGES = ("party", "table", "ledger", "library", "history", "queue", "export_campaign")
PAGES += ("world", "table_log", "sessions", "plan", "export_notes")
PROPERTIES = ("type", "status", "tags", "aliases", "parent", "cover", "emblem")
PASTED = (
    "d6\tWeather\n1-3\tRain\n4–5\t2d4 wolves\n6\t[Dagger]",
    "| 2d6 | Result |\n|---|---|\n| 2-6 | Fog |\n| 7-12 | Sun |",
    'Weight,Result\n3,"Rain, and wind"\n1,Snow',
    "1. Rain\n2. Snow\n3. [[Pasted]]",
)


@contextmanager
def capped():
    def overran(*_):
        raise AssertionError(f"It took more than {SECONDS} seconds")

    in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    limits, handler = resource.getrlimit(resource.RLIMIT_AS), signal.signal(signal.SIGPROF, overran)
    resource.setrlimit(resource.RLIMIT_AS, (in_use + MEMORY, limits[1]))
    signal.setitimer(signal.ITIMER_PROF, SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        resource.setrlimit(resource.RLIMIT_AS, limits)
        signal.signal(signal.SIGPROF, handler)


class Importer:
    """Uploads each file, accepts its preview, and opens what it then made."""

    def __init__(self, table):
        self.table, self.faults, self.outcomes, self.random = table, Faults(), Counter(), Random(7)

    def feed(self, address, files, field="file"):
        for label, content in files:
            call = Call(self.table.referee, address, form={}, files={field: content})
            with self.faults.noted(f"{call.route}, {label}"), capped():
                self.outcomes[self.see_through(call)] += 1

    def paste(self, address, form, field, texts):
        for label, content in texts:
            text = content.decode(errors="replace")
            call = Call(self.table.referee, address, form=form | {field: [text]})
            with self.faults.noted(f"{call.route}, {label}"), capped():
                self.outcomes[self.see_through(call)] += 1
                for entry in self.table.library.values():
                    if entry.name in form["name"]:
                        answer(Call(call.by, self.table.url("edit_entry", entry.key)))
                        answer(Call(call.by, self.table.url("draw", entry.key), form={}))

    def see_through(self, call):
        page = answer(call)[-1]
        if page.status_code >= 400:
            assert re.search('data-reason|aria-invalid|class="error', page.text), (
                "No reason is given"
            )
            return "refused"
        if page.resolver_match.view_name.startswith("review"):
            page = self.confirm(call.leading_to(page.wsgi_request.path), page)
            if page is None:
                return "refused"
        campaign_id = page.resolver_match.kwargs.get("campaign_id", self.table.id)
        for route in self.random.sample(PAGES, 3 if FULL else 1):
            answer(Call(call.by, reverse(route, args=[campaign_id])))
        return "imported"

    def confirm(self, call, preview):
        """Answer the preview's questions, and go ahead."""
        forms = parsed("".join(forms_in(preview.text)))
        for button in forms.css("#review button.go"):
            for filled in fillings(self.table, call, button):
                page = answer(filled)[-1]
                if page.status_code < 400:
                    return page
        return None

    def check(self):
        print(dict(self.outcomes))
        assert not self.faults, str(self.faults)
        assert self.outcomes.keys() == {"imported", "refused"}


def damaged(content, random, times):
    """The file itself, then copies with bytes changed, cut out, repeated or cut off."""
    yield "whole", content
    for _ in range(times):
        start = random.randrange(len(content))
        end = start + random.choice((1, 1, 2, 4, 16))
        part = content[start:end]
        edits = (
            random.randbytes(len(part)),
            b"",
            part * 50,
            b"\0",
            b"\xff" * len(part),
            b'"',
            b"9" * 30,
        )
        edit = random.choice(edits)
        rest = content[end:] if random.random() < 0.9 else b""
        yield f"{edit[:8]} at {start}", content[:start] + edit + rest


def damaged_within(archive, random, times, ending=""):
    """Sound archives, each with damage to the largest part whose name has this ending."""
    parts = unzipped(archive)
    names = (name for name in parts if name.endswith(ending))
    largest = max(names, key=lambda name: len(parts[name]))
    for label, part in damaged(parts[largest], random, times):
        yield f"{largest}: {label}", tables.zipped(parts | {largest: part})


def with_bad_cells(text, random, times):
    rows = [line.split(",") for line in text.splitlines()]
    cells = [(place, good) for place, good in places(rows) if len(place) == 2]
    spoilings = [(place, *bad) for place, good in cells for bad in texts_for(good).items()]
    for place, fault, cell in random.sample(spoilings, times):
        lines = (",".join(row) for row in replaced(rows, place, cell))
        yield f"{fault} at {place}", "\n".join(lines).encode(errors="surrogatepass")


def with_bad_values(content, random, times):
    """The file itself, then copies with one value spoiled, spread over its kinds of value."""
    yield "whole", content
    file, kinds = json.loads(content), {}
    for place, good in places(file):
        kinds.setdefault(re.sub(r"\d+|[0-9a-f]{16}", "", str(place)), []).append((place, good))
    for alike in random.choices(list(kinds.values()), k=times):
        place, good = random.choice(alike)
        # A value from elsewhere in the file is the likeliest to pass for sound.
        _, other = random.choice(
            alike if random.random() < 0.5 else random.choice(list(kinds.values()))
        )
        bad = [*texts_for(good).items(), *VALUES.items()]
        fault, value = random.choice(bad) if random.random() < 0.7 else (f"{other!r:.40}", other)
        yield f"{fault} at {place}", json.dumps(replaced(file, place, value)).encode()


def outsized_tables():
    yield "far-apart cells", tables.xlsx(Far={"A1": "Name", "XFD1048576": 1})
    yield "60 MB unpacked", tables.zipped({"xl/workbook.xml": b" " * 60_000_000})
    if FULL:
        yield "many columns", b"," * 1_000_000
        yield "deep XML", tables.xlsx(Deep={"A1": "<a>" * 1_000_000})
        yield "many parts", tables.zipped({str(n): "" for n in range(30_000)})
        repeats = 'table:number-columns-repeated="16000" x="'
        yield "repeated cells", tables.ods([[f'a" {repeats}']] * 5000)
        yield "many rows", b"Name,Date,XP\n" + b"a,1,1\n" * 49_000
        yield "one cell", b"Name,Attack\n" + b"1 " * 2_000_000 + b",1"
        yield "quotation marks", b'",' * 1_000_000
        yield "mixed marks", b"\"',;\t|\\\n" * 500_000


def outsized_zips(name):
    """For an importer that reads the part of this name."""
    yield "many parts", tables.zipped({name: "", **{f"{n}.md": "" for n in range(25_000)}})
    yield "a deep path", tables.zipped({"a/" * 5000 + name: ""})
    yield "a way out", tables.zipped({f"../{name}": ""})
    yield "a zip in a zip", tables.zipped({name: tables.zipped({name: ""})})
    yield "150 MB unpacked", tables.zipped({name: b" " * 150_000_000})


def test_spreadsheets(prepared):
    table, importer = prepared, Importer(prepared)
    random, times = importer.random, 40 if FULL else 2
    weapons = [["Name", "Attack", "Weight", "Price"], ["Sling", 2, 0.2, 1]]
    xp = [["Character", "Date", "XP"], ["Iara", date(2026, 3, 12), 5]]
    for route, plain, others, workbook in (
        ("import_weapons", tables.WEAPONS, tables.WEAPONS_FROM_EXCEL, tables.ods(weapons)),
        ("import_xp", tables.XP_LIST, tables.XP_GRID.encode(), tables.xlsx(XP=xp)),
    ):
        address = table.url(route)
        importer.feed(address, with_bad_cells(plain, random, 3 * times))
        importer.feed(address, damaged(others, random, times))
        importer.feed(address, list(damaged(workbook, random, times // 4))[1:])
        importer.feed(address, damaged_within(workbook, random, times // 2))
        if FULL or route == "import_xp":
            importer.feed(address, outsized_tables())
    importer.check()


@pytest.mark.parametrize("system", SYSTEMS if FULL else ["fenaria"])
def test_exported_files(system):
    table = Planted(system)
    importer = Importer(table)
    random, times = importer.random, 60 if FULL else 1
    into, afresh = reverse("import_file", args=[table.second.id]), reverse("import_campaign")
    for export, address in (
        (table.url("export_campaign"), afresh),
        (table.url("export_character", table.hero), afresh),
        (table.url("export_character", table.hero), into),
        (table.url("export_pack"), into),
    ):
        content = Call(table.referee, export).send()[0].content
        document = as_one_document(content)
        importer.feed(address, with_bad_values(document, random, times))
        importer.feed(address, damaged(content, random, times // 5))
    outsized = {"deep lists": b"[" * 1_000_000, "deep objects": b'{"a":' * 500_000}
    if FULL:
        outsized |= {"many lists": b"[" + b"[]," * 4_000_000 + b"0]", "digits": b"7" * 10_000_000}
    importer.feed(afresh, outsized.items())
    importer.check()


@pytest.mark.skipif(not FULL, reason="`test_exported_files` damages the zip itself")
def test_parts_of_a_campaigns_zip():
    table = Planted("fenaria")
    importer, address = Importer(table), reverse("import_campaign")
    archive = Call(table.referee, table.url("export_campaign")).send()[0].content
    for ending in (".webp", ".json"):
        importer.feed(address, damaged_within(archive, importer.random, 10, ending))
    parts = unzipped(archive)
    lacking = ((gone, {n: part for n, part in parts.items() if n != gone}) for gone in parts)
    importer.feed(address, ((f"no {gone}", tables.zipped(rest)) for gone, rest in lacking))
    importer.feed(address, outsized_zips("campaign.json"))
    importer.check()


def test_vaults(table):
    importer, address = Importer(table), table.url("import_notes")
    random, times = importer.random, 100 if FULL else 3
    vault = tables.zipped({"People/Vera.md": VERA, "Harbour.md": "[[Vera]]"})
    importer.feed(address, damaged(vault, random, times))
    importer.feed(address, damaged_within(vault, random, times))
    marks = ("`", "` ``", "[[", "[](", "%", "#a ", "==a", "> ", "\n```") if FULL else ()
    notes = ((mark, mark * (500_000 // len(mark))) for mark in marks)
    importer.feed(address, ((mark, tables.zipped({"a.md": note})) for mark, note in notes))
    if FULL:
        drawn = tables.zipped({"Coast.png": picture((24, 16), "PNG"), "a.md": "![[Coast.png]]"})
        importer.feed(address, damaged_within(drawn, random, times // 10, ".png"))
        bad = [(name, *each) for name in PROPERTIES for each in texts_for("A word").items()]
        for name, fault, text in random.sample(bad, times // 2):
            note = f"---\n{name}: {json.dumps(text)}\n---\n- [ ] {text}\n%%{text}%%"
            content = tables.zipped({"a.md": note.encode(errors="surrogatepass")})
            importer.feed(address, [(f"{name}: {fault}", content)])
        importer.feed(address, outsized_zips("a.md"))
    importer.check()


@pytest.mark.filterwarnings("ignore:::PIL.*")
def test_portraits(prepared):
    importer, address = Importer(prepared), prepared.url("set_portrait", prepared.brisa)
    orientation = b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0"
    for kind in ("JPEG", "PNG", "WEBP", "GIF"):
        content = picture((24, 16), kind, exif=orientation)
        importer.feed(address, damaged(content, importer.random, 100 if FULL else 2), "picture")
    sizes = [(10_000, 10_000), (1, 1)] + [(5000, 5000), (1, 5_000_000)] * FULL
    importer.feed(address, [(size, picture(size, "PNG", "1", 0)) for size in sizes], "picture")
    importer.check()


@pytest.mark.filterwarnings("ignore:::PIL.*")
def test_pictures(table):
    importer, address = Importer(table), table.url("add_picture")
    for kind in ("JPEG", "PNG", "WEBP", "GIF", "AVIF") if FULL else ("PNG",):
        files = damaged(picture((24, 16), kind), importer.random, 12 if FULL else 0)
        importer.feed(address, files, "picture")
    sizes = [(10_000, 10_000), (5000, 5000), (1, 5_000_000), (20_000, 1)] if FULL else []
    importer.feed(address, [(size, picture(size, "PNG", "1", 0)) for size in sizes], "picture")
    importer.feed(address, [("11 MB", bytes(11 * 2**20))], "picture")
    importer.check()


def test_pasted_random_tables(table):
    importer, address = Importer(table), table.url("new_entry", RandomTable.kind)
    paste = partial(importer.paste, address, {"name": ["Pasted"]}, "results")
    for text in PASTED if FULL else PASTED[:1]:
        paste(damaged(text.encode(), importer.random, 50 if FULL else 2))
    pieces = ("1\n", "1-", "1 ", '"', "[", "|", "1,", "\t", "1d6+", "(", "9") if FULL else ("1\n",)
    for size in (450, 190_000):
        paste((f"{size} of {each!r}", each.encode() * (size // len(each))) for each in pieces)
    paste([("too long", b"Rain\n" * 50_000), ("a huge range", b"1-999999999999 Rain\n")])
    importer.check()
