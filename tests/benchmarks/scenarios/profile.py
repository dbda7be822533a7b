"""Looking after characters and the library, and files."""

import io
from functools import cache

from django.urls import reverse
from PIL import Image

from campaigns.journal.actions import Who, action
from campaigns.library.cache import library_of
from campaigns.library.models import Revision
from campaigns.library.services.entries import save_entry
from campaigns.models import Campaign
from campaigns.services import create_campaign
from characters.companions.services import give_companion
from characters.models import Character
from characters.profile import selectors
from characters.selectors import character_of
from characters.services.revising import revise
from tests.benchmarks.scenarios.steps import press, unnamed, visit
from tests.campaigns.journal.acting import CHANGED
from tests.cast import Person
from tests.fenaria.transfer.files import NOTES, zipped


@cache
def photograph(kind):
    picture = io.BytesIO()
    Image.effect_noise((40, 30), 40).resize((4000, 3000)).convert("RGB").save(picture, kind)
    return picture.getvalue()


def managing(world):
    player, referee, manage = world.player, world.referee, world.url("manage", world.hero)
    for kind in ("JPEG", "PNG"):
        label, files = f"POST set_portrait, a {kind}", {"picture": photograph(kind)}
        yield press(player, manage, "set_portrait", files=files, label=label)
    hero = Character.objects.get(id=world.hero)
    yield visit(player, world.url("portrait", hero.id, hero.portrait))
    yield press(player, manage, "share")
    for route in ("shared_sheet", "shared_portrait"):
        yield visit(Person(), reverse(route, args=[selectors.link_to(hero).token]))
    yield press(player, manage, "unshare")
    yield press(player, manage, "remove_portrait")
    yield unnamed(press(referee, manage, "retire"))
    yield press(referee, manage, "bring_back")
    yield unnamed(press(referee, manage, "override", amount="1", reason="Why not"))
    yield press(referee, manage, "lift_override")


def giving(world):
    referee, hero, manage = world.referee, world.hero, world.url("manage", world.hero)
    gift = selectors.giveable(character_of(world.member.campaign, hero).sheet)[-1]
    yield press(referee, manage, "give_entry", entry=gift.key)
    yield press(referee, manage, "take_back_entry")
    horse = world.member.campaign.system.kinds["companion"](key="cob", name="Cob", serves="mount")
    save_entry(world.member, horse)
    give_companion(world.member, hero, horse.key, "Dobbin")
    companions = world.url("companions", hero)
    yield press(referee, companions, "rename_companion", name="Clover")
    yield press(referee, companions, "ride")
    yield press(referee, companions, "lose_companion")


@action(Who.PLAYER)
def rebuild_as(act, character_id, build):
    revise(act, character_of(act.campaign, character_id), build=build)
    act.log_event(CHANGED())


def exceptions(world):
    player, referee = world.player, world.referee
    sheet, queue, rebuild = (
        world.pages["sheet"],
        world.url("queue"),
        f"{world.pages['sheet']}rebuild/",
    )
    spread = {"body": "1", "ego": "3", "strength": "2", "dexterity": "2"}
    for person, route in ((referee, "return"), (player, "withdraw"), (referee, "grant")):
        yield press(player, rebuild, "ask_rebuild", "ask", **spread)
        yield press(person, queue, f"{route}_rebuild")
    hero = character_of(world.member.campaign, world.hero).sheet
    held = hero.library[hero.build.picks[0].entry]
    need = {"type": "confirmed", "text": "a teacher"}
    save_entry(world.member, held.replace(requirements=[*held.requirements, need]))
    unconfirmed = hero.build.replace(
        picks=[pick.replace(confirmed=False) for pick in hero.build.picks]
    )
    rebuild_as(world.member, world.hero, unconfirmed)
    yield press(referee, sheet, "confirm_pick")
    too_much = {"type": "at_least", "value": {"fenaria": "body"}.get(world.system, "strength")}
    save_entry(world.member, held.replace(requirements=[too_much | {"amount": 99}]))
    yield press(referee, sheet, "waive_problem")
    yield press(referee, world.url("manage", world.hero), "withdraw_waiver")
    yield press(referee, world.url("entry", held.key), "refund_pick", about=world.hero)


def stocking(world):
    referee, campaign = world.referee, world.member.campaign
    human = library_of(campaign)["human"]
    save_entry(world.member, human.replace(description="Everywhere."))
    revision = Revision.objects.filter(entry__campaign=campaign).latest("replaced")
    restoring = world.url("restore_entry", human.key, revision.id)
    yield visit(referee, restoring)
    yield press(referee, restoring, "restore_entry", "save")
    other = Campaign(name="Sal", system_key=world.system)
    create_campaign(other, world.member.user, "Rui", starter_pack=False)
    yield press(referee, reverse("samples", args=[other.id]), "add_starter_pack")
    yield press(referee, reverse("samples", args=[other.id]), "add_pack")
    copying = reverse("copy_from", args=[other.id, world.id])
    yield visit(referee, copying)
    yield press(referee, copying, "copy_from", "all")
    other.delete()


def importing(world):
    referee, name = world.referee, Character.objects.get(id=world.hero).name
    files = {"file": f"Personagem;Data;XP;Observação\n{name};12 mar 2020;4;Lança".encode("cp1252")}
    label = "POST import_xp, a file from Excel"
    review = yield press(referee, world.url("import_xp"), "import_xp", files=files, label=label)
    yield visit(referee, review.address)
    yield press(referee, review.address, "review_table")
    yield visit(referee, world.url("export_pack"))
    exported = yield unnamed(visit(referee, world.url("export_character", world.hero)))
    files = {"file": exported.content}
    review = yield press(referee, world.url("import_file"), "import_file", files=files)
    yield visit(referee, review.address)
    yield press(referee, review.address, "review_file")
    yield visit(referee, world.url("export_notes"))
    files = {"file": zipped(NOTES)}
    review = yield press(referee, world.url("import_notes"), "import_notes", files=files)
    yield visit(referee, review.address)
    yield press(referee, review.address, "review_notes")


def moving_a_campaign(world):
    newcomer, upload = Person("Rui"), reverse("import_campaign")
    exported = yield unnamed(visit(world.referee, world.url("export_campaign")))
    review = yield press(newcomer, upload, "import_campaign", files={"file": exported.content})
    yield visit(newcomer, review.address)
    party = (yield press(newcomer, review.address, "review_campaign")).address
    deleting = {"name": world.member.campaign.name, "label": "POST delete_campaign, this size"}
    yield press(newcomer, f"{party}delete/", "delete_campaign", **deleting)
