ROUTES = {
    "ledger": "spectator",
    "session": "spectator",
    "xp": "spectator",
    "level_up": "its player",
    "end_session": "referee",
    "edit_session": "referee",
    "delete_session": "referee",
    "correct_award": "referee",
    "add_xp": "referee",
    "adjust_xp": "referee",
    "settle_claim": "referee",
    "undo_level_up": "referee",
}


def ids(table):
    return {"session_id": table.award({table.brisa: 9, table.ilse: 4}).id}
