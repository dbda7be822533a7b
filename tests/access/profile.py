from characters.profile import selectors
from characters.profile.services import portraits, sharing
from tests.characters.profile.pictures import picture

ROUTES = {
    "shared_sheet": "anyone",
    "shared_portrait": "anyone",
    "portrait": "spectator",
    "print_sheet": "spectator",
    "print_party": "spectator",
    "print_blank": "spectator",
    "print_library": "spectator",
    "manage": "its player",
    "retire": "its player",
    "mark_dead": "its player",
    "bring_back": "its player",
    "copy_home": "its player",
    "delete_character": "its player",
    "private_notes": "its player",
    "set_portrait": "its player",
    "remove_portrait": "its player",
    "set_look": "its player",
    "share": "its player",
    "unshare": "its player",
    "copy_here": "referee",
    "referee_notes": "referee",
    "give_entry": "referee",
    "take_back_entry": "referee",
    "override": "referee",
    "lift_override": "referee",
    "withdraw_waiver": "referee",
}


def ids(table):
    portraits.set_portrait(
        table.ana.member, table.brisa.id, portraits.thumbnail_of_upload(picture())
    )
    sharing.share(table.ana.member, table.brisa.id)
    brisa = table.reload(table.brisa)
    return {"portrait_id": brisa.portrait, "share_token": selectors.link_to(brisa).token}
