"""Uploading a picture, showing it on the table, and a search that must catch up."""

from django.urls import reverse

from campaigns.table.services.moves import hurt
from campaigns.table.talk.services import send_message
from campaigns.table.tv.models import TvLink
from tests.benchmarks.scenarios.profile import photograph
from tests.benchmarks.scenarios.steps import press, visit
from tests.benchmarks.wire import Job
from tests.cast import Person


def showing(world):
    referee, player, campaign = world.referee, world.player, world.member.campaign
    files = {"picture": photograph("JPEG")}
    label = "POST add_picture, 12 megapixels"
    made = yield press(referee, world.url("pictures"), "add_picture", files=files, label=label)
    picture = campaign.pictures.latest("created")
    yield press(referee, made.address, "show_picture")
    yield visit(player, world.url("shown"))
    yield visit(player, picture.address())
    link, _ = TvLink.objects.get_or_create(campaign=campaign)
    yield visit(Person(), reverse("tv_picture", args=[link.key, picture.id, "full"]))
    yield press(referee, made.address, "put_away")
    yield press(referee, made.address, "stop_showing")
    yield press(referee, made.address, "reveal_picture")


def searching(world):
    search = world.pages["search"] + "?q=lunmarte"
    world.member.campaign.restamp()
    yield Job("Search, first after a change", world.player, search)
    hurt(world.member, world.hero, 1)
    yield Job("Search, first after a move", world.player, search)
    send_message(world.member, "Look")
    yield Job("Search, first after a message", world.player, search)
