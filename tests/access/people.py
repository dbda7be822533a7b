ROUTES = {"people": "spectator"}
