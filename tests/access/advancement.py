ROUTES = {"ledger": "spectator", "end_session": "spectator"}
