ROUTES = {"library": "spectator", "house_rules": "spectator"}
