ROUTES = {
    "history": "spectator",
    "character_history": "spectator",
    "past_sheet": "spectator",
    "dismiss_news": "spectator",
    "undo": "player",
    "redo": "player",
}


def ids(table):
    return {"session_id": table.award({table.brisa: 6}).id}
