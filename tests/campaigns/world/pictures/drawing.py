from functools import cache

from campaigns.world.models import Page
from campaigns.world.pictures.models import Picture
from campaigns.world.pictures.resizing import resize
from campaigns.world.pictures.services.pictures import add_picture
from tests.characters.profile.pictures import picture


@cache
def encoded(size=(40, 30)):
    return resize(picture(size))


def draw(person, title="The Coast", *, is_map=True, size=(40, 30), **fields):
    made = add_picture(person.member, encoded(size), title, is_map=is_map, **fields)
    return Picture.objects.get(id=made)


def write(table, title, **fields):
    """A page, straight into the database. It is hidden unless it says otherwise."""
    table.campaign.restamp_world()
    return Page.objects.create(campaign_id=table.id, title=title, **fields)
