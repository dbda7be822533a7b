from campaigns.world.pictures.resizing import resize
from campaigns.world.pictures.services.storing import new_picture
from tests.characters.profile.pictures import picture

ROUTES = {"picture_file": "spectator"}


def ids(table):
    made = new_picture(table.campaign, resize(picture()), hidden=False)
    made.save()
    return {"picture_id": made.id, "picture_size": "small"}
