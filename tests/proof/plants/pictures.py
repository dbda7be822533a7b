from campaigns.world.pictures.services import showing
from campaigns.world.pictures.services.pictures import set_page_picture
from campaigns.world.pictures.services.pins import Place, save_pin
from tests.campaigns.world.pictures.drawing import draw, write

MARKUP = "\"'><i data-planted>"


def plant(table):
    referee, secret = table.referee.member, table.secret
    coast = draw(table.ana, f"Coast{MARKUP}", description=MARKUP, hidden=False)
    hidden = draw(table.referee, secret("map title"), description=secret("map description"))
    portrait = draw(table.referee, secret("shown picture title"), description=MARKUP)
    draw(table.bia, secret("own picture title", table.bia))
    lair = write(table, secret("pinned page title"))
    inn = write(table, f"Inn{MARKUP}", hidden=False, author_id=table.ana.seat_id)
    set_page_picture(referee, inn.id, portrait.id)
    pins = [
        save_pin(table.ana.member, coast.id, Place(1, 1, inn.id, f"Camp{MARKUP}")),
        save_pin(referee, coast.id, Place(2, 2, lair.id, secret("label of a hidden page"))),
        save_pin(referee, coast.id, Place(3, 3, None, secret("hidden pin"), hidden=True)),
    ]
    for drawn, what in ((hidden, "hidden"), (portrait, "shown")):
        save_pin(referee, drawn.id, Place(4, 4, inn.id, secret(f"pin on a {what} map")))
    showing.show_picture(referee, portrait.id)
    table.ids |= {
        "picture_id": [coast.id, hidden.id, portrait.id],
        "picture_size": ["small"],
        "pin_id": pins,
    }
    table.ids.setdefault("page_id", []).extend([inn.id, lair.id])


def scheme(table):
    """What a referee does to pictures that must move nothing for Ana."""
    referee, (coast, *_), (quest, *_) = (
        table.referee.member,
        table.ids["picture_id"],
        table.world_pages,
    )
    save_pin(referee, coast, Place(5, 5, quest, "Ambush", hidden=True))
    save_pin(referee, draw(table.referee, "Caves").id, Place(1, 1, quest))
