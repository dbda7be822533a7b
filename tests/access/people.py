ROUTES = {
    "people": "spectator",
    "rename_seat": "spectator",
    "leave": "spectator",
    "stop_viewing": "spectator",
    "keep_seat": "spectator",
    "give_seat_back": "spectator",
    "bring_character": "player",
    "claim_character": "player",
    "choose_campaign": "its player",
    "give_character": "referee",
    "invite": "referee",
    "revoke_invitation": "referee",
    "make_seat_link": "referee",
    "revoke_seat_link": "referee",
    "change_role": "referee",
    "remove_member": "referee",
    "agree_to_merge": "referee",
    "undo_seat_move": "referee",
    "delete_seat": "referee",
    "rename_campaign": "referee",
    "change_cover": "referee",
    "view_as_player": "referee",
    "hand_over": "owner",
    "archive": "owner",
    "delete_campaign": "owner",
}


def ids(table):
    return {"seat_id": table.seat("Caio").seat_id}
