ROUTES = {"search": "spectator"}
NEVER_EMPTY = ("search",)
