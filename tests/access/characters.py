ROUTES = {
    "about": "anyone",
    "party": "spectator",
    "sheet": "spectator",
    "my_sheet": "spectator",
    "live": "spectator",
    "rules": "spectator",
    "new_character": "player",
    "builder": "its player",
    "discard": "its player",
    "story": "its player",
    "confirm_pick": "referee",
    "waive_problem": "referee",
}
