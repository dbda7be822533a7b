ROUTES = {"history": "spectator", "undo": "spectator"}
