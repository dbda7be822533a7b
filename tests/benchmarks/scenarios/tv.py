"""A TV's own pages, to which no page links until a referee has made its link."""

from django.urls import reverse

from campaigns.table.tv.models import TvLink
from characters.profile.services import portraits
from characters.selectors import character_of
from tests.benchmarks.scenarios.steps import press, visit
from tests.characters.profile.pictures import picture


def showing(world):
    referee, member, page = world.referee, world.member, world.url("tv_link")
    yield press(referee, page, "tv_link")
    key = TvLink.objects.get(campaign=member.campaign_id).key
    portraits.set_portrait(member, world.hero, portraits.thumbnail_of_upload(picture((8, 8))))
    portrait = character_of(member.campaign, world.hero).portrait
    yield visit(referee, reverse("tv_code"))
    yield visit(referee, reverse("tv", args=[key]))
    yield visit(referee, reverse("tv_portrait", args=[key, portrait]))
    yield press(referee, page, "revoke_tv")
