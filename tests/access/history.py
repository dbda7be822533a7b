ROUTES = {"history": "spectator", "character_history": "spectator", "undo": "player"}
