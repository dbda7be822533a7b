from tests.access import imperial

ROUTES = {"api:check": "its player"}
BODIES = {"api:check": {"skill": "brawl", "difficulty": 2}}

ids = imperial.ids
