ROUTES = {"table": "spectator"}
