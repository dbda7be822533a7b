from campaigns.table.tv.models import TvLink
from campaigns.world.pictures.services import showing
from campaigns.world.pictures.services.pins import Place, save_pin
from tests.campaigns.world.pictures.drawing import draw, write

ROUTES = {
    "tv_picture": "anyone",
    **dict.fromkeys(("pictures", "picture", "picture_file", "shown", "put_away"), "spectator"),
    **dict.fromkeys(("add_picture", "new_pin"), "player"),
    **dict.fromkeys(("edit_picture", "hide_picture", "reveal_picture"), "its player"),
    **dict.fromkeys(("delete_picture", "edit_pin", "delete_pin"), "its player"),
    **dict.fromkeys(("page_picture", "choose_page_picture"), "its player"),
    **dict.fromkeys(("show_page", "show_picture", "stop_showing"), "referee"),
}
SEEN_BY_BOTH = ("pictures", "picture", "edit_pin", "page_picture")


def ids(table):
    picture = draw(table.ana, hidden=False)
    showing.show_picture(table.referee.member, picture.id)
    return {
        "picture_id": picture.id,
        "picture_size": "small",
        "pin_id": save_pin(table.ana.member, picture.id, Place(1, 1, label="Camp")),
        "page_id": write(table, "Diary", hidden=False, author_id=table.ana.seat_id).id,
        "tv_key": TvLink.objects.create(campaign=table.campaign).key,
    }


def demo_ids(demo):
    pin = demo.campaign.pins.get(page=None)
    return {"picture_id": pin.picture_id, "pin_id": pin.id}
