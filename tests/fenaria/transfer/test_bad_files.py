import json
from base64 import b64encode
from zipfile import ZIP_BZIP2

import pytest

from campaigns.library.services.entries import MOST_ENTRIES
from campaigns.models import Campaign
from fenaria.transfer.files import limits
from fenaria.transfer.files.parsing import LongPart, parse
from rules.messages import Refusal
from tests.fenaria.transfer.files import (
    NOBODY,
    changed,
    exported,
    exported_text,
    salt_road,
    sent,
    zipped,
)
from tests.json_parts import GONE

pytestmark = pytest.mark.django_db


def read(content, chunk=65536):
    file = parse(content[start : start + chunk] for start in range(0, len(content), chunk))
    characters = [dict(each) | {"snapshots": list(each.snapshots)} for each in file.characters]
    long = {name: list(part) for name, part in file if isinstance(part, LongPart)}
    return dict(file) | long | {"characters": characters}


def swelling(times):
    return {"text": "{a}" * 10, "values": {"a": swelling(times - 1)}} if times else "ha"


def link(n):
    needs = [{"type": "has", "entry": f"e{n - 1}"}] if n else []
    definition = {"key": f"e{n}", "name": f"E{n}", "requirements": needs}
    return {"kind": "extension", "definition": definition}


def faults(file):
    text, said = json.dumps(file), "history.0.events.0.detail"
    brisa, hero = file["characters"][0], "characters.0"
    duelist = next(n for n, e in enumerate(file["entries"]) if e["revisions"])
    entry = f"entries.{duelist}"
    unknown = [{"type": "modify", "value": "charm", "amount": 1}]
    yield "cut short", text[:-40]
    yield "not a file that Fenária exported", "[]"
    yield "not JSON in UTF-8", '{"name": "Facão"}'.encode("cp1252")
    yield "'name' is given twice", text.replace('"name":', '"name": "", "name":', 1)
    yield "nested more than 200 deep", "[" * 100_000
    yield "nested more than 200 deep", changed(file, "name", json.loads("[" * 201 + "]" * 201))
    yield "more than 5000000 values", "[" + "0," * limits.PART_VALUES + "0]"
    yield "of version 99", changed(file, "version", 99)
    yield "no such game", changed(file, "system", ["chess"])
    yield "characters.0.build: it is missing", changed(file, f"{hero}.build", GONE)
    yield "seats.0.user_id: nothing by that name", changed(file, "seats.0.user_id", NOBODY)
    yield "seats.0.is_owner: nothing by that name", changed(file, "seats.0.is_owner", True)
    yield "not text", changed(file, f"{hero}.biography", "a\x00b")
    yield "not text", changed(file, f"{hero}.biography", "a\ud800")
    yield "no number here", changed(file, f"{hero}.claimed_xp", float("nan"))
    yield "no number here", changed(file, f"{hero}.build.waived", {"points": 10**30})
    yield "created: it must be at least", changed(file, f"{hero}.created", "0001-01-01T00:00:00Z")
    yield "history.1.at: it is missing", changed(file, "history.1.at", GONE)
    yield "history: that value is not allowed", changed(file, "history", 7)
    blank = {name: brisa[name] for name in ("id", "status", "created", "name", "build", "state")}
    yield "characters: its length can be at most 500", changed(file, "characters", [blank] * 501)
    yield "used twice", changed(file, "characters.1.id", brisa["id"])
    yield "used twice", changed(file, "entries.1", file["entries"][0])
    yield "used twice", changed(file, f"{hero}.awards", brisa["awards"] * 2)
    yield "the file lacks", changed(file, f"{hero}.player_id", NOBODY)
    yield "the file lacks", changed(file, f"{hero}.awards.0.session_id", NOBODY)
    yield "the file lacks", changed(file, "history.0.events.0.readers", [NOBODY])
    yield "no value “charm”", changed(file, f"{entry}.definition.effects", unknown)
    needed = [{"type": "at_least", "value": "charm", "amount": 1}]
    yield "the file lacks", changed(file, f"{entry}.revisions.0.definition.requirements", needed)
    yield "past_entries: it is missing", changed(file, f"{hero}.snapshots.0.entries", [999])
    yield (
        "characters.0.snapshots.0.xp: it is missing",
        changed(file, f"{hero}.snapshots.0.xp", GONE),
    )
    yield "the file lacks", changed(file, f"{hero}.snapshots.0.session_id", NOBODY)
    yield "used twice", changed(file, f"{hero}.snapshots", brisa["snapshots"] * 2)
    yield "characters.0.history: nothing by that name", changed(file, f"{hero}.history", [])
    yield "the file lacks", changed(file, "past_entries.0.definition.requirements", needed)
    yield "data: that value", changed(file, "history.0.events.0.data", {"name": swelling(12)})
    whole = zipped({"campaign.json": text})
    yield "zip file is damaged", whole[:-30]
    yield "zip file is damaged", whole[:200] + bytes(8) + whole[208:]
    yield "exactly one campaign.json", zipped({"notes.txt": ""})
    yield "That zip holds notes", zipped({"Harbour.md": ""})
    yield "../a leads out of the zip", zipped({"campaign.json": text, "..\\a": ""})
    yield "/etc/a leads out of the zip", zipped({"campaign.json": text, "/etc/a": ""})
    yield "500 characters or 20 folders", zipped({"a/" * 21 + "campaign.json": text})
    yield "500 characters or 20 folders", zipped({"a" * 501: ""})
    yield "at most 20000 files", zipped(dict.fromkeys(map(str, range(20_001)), ""))
    yield "at most 20000 files", zipped({f"{n}{'a' * 60_000}": "" for n in range(150)})
    yield "unusual compression", zipped({"campaign.json": text}, ZIP_BZIP2)
    yield (
        "lacks pictures/a",
        zipped({"campaign.json": changed(file, f"{hero}.picture", "pictures/a")}),
    )
    large = {"campaign.json": changed(file, f"{hero}.picture", "a"), "a": bytes(2 * limits.MB)}
    yield "a is too large once it is unpacked", zipped(large)
    yield "not a picture", changed(file, f"{hero}.image", b64encode(b"<svg/>").decode())
    yield (
        "detail: that value is not allowed",
        changed(file, said, {"text": "a", "plural": "b", "values": {}}),
    )
    huge = {"text": "{a}", "values": {"a": {"decimal": "1E+999999999"}}}
    yield "detail: that value is not allowed", changed(file, said, huge)
    yield "detail: that value is not allowed", changed(file, said, swelling(12))


def test_each_fault_is_refused_by_name():
    table = salt_road()
    for reason, content in faults(exported(table.referee, table.url("export_campaign"))):
        with pytest.raises(Refusal) as refused:
            parse([content.encode() if isinstance(content, str) else content])
        assert reason in str(refused.value.message)


def test_a_fault_is_shown_beside_the_field_and_creates_nothing(table, monkeypatch):
    file = exported_text(table.referee, table.url("export_campaign"))
    assert "cut short" in sent(table.ana, "/import/", file[:-9]).part("#id_file-error")
    monkeypatch.setattr(limits, "FILE_SIZE", limits.MB)
    assert "larger than 1 MB" in sent(table.ana, "/import/", file + " " * limits.MB)
    assert (Campaign.objects.count(), table.ana.user.uploads.count()) == (1, 0)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_still_reads(prepared, encoding):
    text = prepared.referee.get(prepared.url("export_pack")).html
    assert read(text.replace("\n", "\r\n").encode(encoding)) == read(text.encode())


def test_whole_numbers_may_be_written_with_a_point():
    table = salt_road()
    text = exported_text(table.referee, table.url("export_campaign"))
    assert read(json.dumps(json.loads(text, parse_int=float)).encode()) == read(text.encode())


def test_a_file_reads_the_same_in_any_order_and_wherever_its_chunks_end():
    table = salt_road()
    file = exported(table.referee, table.url("export_campaign"))
    resaved = json.dumps(
        file | {"version": float(file["version"])}, indent=1, sort_keys=True, ensure_ascii=False
    )
    assert read(resaved.encode(), chunk=5) == read(json.dumps(file).encode())


def test_the_longest_chain_of_dependencies_that_a_library_holds_imports(table):
    pack = exported(table.referee, table.url("export_pack"))
    chain = [link(n) for n in range(MOST_ENTRIES)][::-1]
    assert len(parse([changed(pack, "entries", chain).encode()]).definitions) == MOST_ENTRIES


def test_the_limit_on_a_part_is_not_one_on_the_whole_file(monkeypatch):
    table = salt_road()
    content = exported_text(table.referee, table.url("export_campaign")).encode()
    monkeypatch.setattr(limits, "PART_SIZE", len(content) // 2)
    assert len(read(content, chunk=512)["characters"]) == 2
    monkeypatch.setattr(limits, "PART_SIZE", 1000)
    with pytest.raises(Refusal, match="One part of the file holds more than"):
        read(content, chunk=512)


@pytest.mark.parametrize("version", [1, 2])
def test_the_published_schema_describes_both_systems(visitor, version):
    schema = json.loads(visitor.get(f"/schema/file-{version}.json").html)
    files = [schema["$defs"][each["$ref"].split("/")[-1]] for each in schema["anyOf"]]
    assert [file["properties"]["system"]["const"] for file in files] == ["fenaria", "imperial"]
