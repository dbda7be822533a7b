"""A campaign with something of everything in it, and the moves of exporting and importing."""

import json
import re
from base64 import b64encode
from datetime import date
from decimal import Decimal
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, is_zipfile

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.library.services.entries import save_entry
from campaigns.models import Campaign
from campaigns.sessions.details import SessionDetails
from campaigns.sessions.ledger.services import adjust_xp, correct_award
from campaigns.sessions.services import end_session
from campaigns.table.services.bestiary import run_encounter, save_beast, save_encounter
from campaigns.table.services.fights import start_fight
from characters.gear.services.items import buy, give_item, grant_item
from characters.gear.services.money import grant_money
from characters.models import Character
from characters.profile.services.portraits import set_portrait, thumbnail_of_upload
from characters.rebuilds.selectors import build_version
from characters.rebuilds.services import request_rebuild
from characters.selectors import characters_of
from fenaria.games.imperial.services.fights import add_npcs
from rules.fenaria.npcs import Npc
from rules.imperial.entries import Blessing
from tests.cast import Table
from tests.imperial_cast import BASALT, WREN
from tests.json_parts import replaced
from tests.salt_road import TAM


def salt_road():
    table = Table().prepare()
    referee, brisa = table.referee.member, table.brisa
    grant_money(referee, "stash", Decimal("12.50"))
    grant_money(referee, brisa.id, Decimal(10))
    buy(table.ana.member, brisa.id, "facao", equip=True)
    give_item(referee, brisa.id, "stash", grant_item(referee, brisa.id, "tower-shield"))
    save_entry(referee, table.library["duelist"].replace(description="Quick with a blade."))
    bandit = Npc(name="Bandit", attack=15, defense=20, damage_cycle=20, movement=8, vitality=4)
    run_encounter(
        referee, save_encounter(referee, "Ambush", {save_beast(referee, bandit): 2}, hidden=True)
    )
    request_rebuild(
        table.bia.member,
        table.ilse.id,
        TAM,
        "A fox after all",
        build_version(table.reload(table.ilse)),
    )
    return _played(table, brisa, table.ilse)


def imperial_road():
    table = Table("imperial")
    save_entry(table.referee.member, Blessing(key="luck", name="Dark Luck", hidden=True))
    basalt = table.add(table.ana, "Basalt", BASALT)
    wren = table.add(table.bia, "Wren", WREN)
    start_fight(table.referee.member)
    add_npcs(table.referee.member, "Bandit", 2, hidden=True)
    return _played(table, basalt, wren)


def _played(table, first, second):
    referee, picture = table.referee.member, BytesIO()
    Image.new("RGB", (8, 8), "teal").save(picture, "PNG")
    set_portrait(referee, first.id, thumbnail_of_upload(picture.getvalue()))
    for character in (first, second):
        notes = {
            f"{whose}_notes": f"{whose} on {character.name}" for whose in ("private", "referee")
        }
        Character.objects.filter(id=character.id).update(**notes)
    account = SessionDetails(date(2026, 3, 12), "The ford", "They crossed.")
    session = end_session(referee, account, {first.id: 8, second.id: 0}, {second.id: "Too shy"})
    correct_award(referee, session, first.id, 7, "A miscount")
    adjust_xp(referee, first.id, 5, "A good map")
    table.first, table.second = first, second
    return table


TABLES = {"fenaria": salt_road, "imperial": imperial_road}
NOTES = {"Sal/Lugares/Porto.md": "[[Vera]] %%Lua%%", "Sal/Porto.pdf": ""}


def downloaded(person, address, query=None):
    return person.get(address, query).response.getvalue()


def unzipped(content):
    with ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts, method=ZIP_DEFLATED):
    file = BytesIO()
    with ZipFile(file, "w", method) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def as_one_document(content):
    """A file's JSON, with the pictures inside it if they lay beside it in a zip."""
    if not is_zipfile(BytesIO(content)):
        return content
    parts = unzipped(content)
    document = json.loads(parts["campaign.json"])
    for character in document["characters"]:
        character["image"] = b64encode(parts.get(character.pop("picture"), b"")).decode()
    for picture in document["pictures"]:
        paths = picture.pop("paths").items()
        picture["images"] = {size: b64encode(parts[path]).decode() for size, path in paths}
    return json.dumps(document, ensure_ascii=False).encode()


def exported_text(person, address, query=None):
    return as_one_document(downloaded(person, address, query)).decode()


def exported(person, address):
    return json.loads(exported_text(person, address))


def sent(person, address, file):
    """The page that answers an upload: its preview, or the form with the fault."""
    content = file if isinstance(file, str | bytes) else json.dumps(file)
    content = content.encode() if isinstance(content, str) else content
    return person.post(address, {"file": SimpleUploadedFile("salt-road.json", content)})


def imported(person, file):
    page = sent(person, "/import/", file)
    assert page.status == 200, page
    page.press("Import")
    return Campaign.objects.filter(members__user=person.user).latest("created")


def numbers(character):
    sheet = character.sheet
    values = {key: value.total for key, value in sheet.values.items()}
    return character.name, sheet.xp, values, len(sheet.problems), len(sheet.waived)


def party(campaign):
    return [numbers(character) for character in characters_of(campaign)]


NOBODY = "0123456789abcdef"


def changed(file, path, value):
    place = (int(step) if step.isdigit() else step for step in path.split("."))
    return json.dumps(replaced(file, place, value))


def apart_from_ids(file):
    """With each id replaced by its row's place, and without the lossy portraits."""
    ids = {}
    file["characters"] = [each | {"image": bool(each["image"])} for each in file["characters"]]
    parts = ("seats", "sessions", "characters", "bestiary", "encounters", "pages", "pictures")
    for row in (row for part in parts for row in file[part]):
        ids[row["id"]] = f"id-{len(ids)}"
    return json.loads(re.sub("[0-9a-f]{16}", lambda id: ids.get(id[0], id[0]), json.dumps(file)))
