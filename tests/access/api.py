from fenaria.api.models import Token

OPEN = ("api_reference", "api:openapi-json", "api:api-root", "api:fenaria_sheet", "api:dice_odds")
OPEN += ("api:fenaria_odds", "api:fenaria_attack", "api:imperial_sheet", "api:imperial_odds")
ROUTES = {
    **dict.fromkeys(OPEN, "anyone"),
    "api:campaigns": "signed in",
    "api:campaign": "spectator",
    "api:sheet": "spectator",
    "api:ledger": "spectator",
    "api:award": "referee",
    "api:adjust": "referee",
    "api:roll": "its player",
    "api_tokens": "signed in",
    "revoke_api_token": "signed in",
    "discord": "referee",
    "disconnect_discord": "referee",
}

BODIES = {
    "api:award": {"awards": {}},
    "api:adjust": {"xp": 1, "reason": "Why not"},
    "api:roll": {"value": "luck"},
}


def ids(table):
    return {"api_token_id": Token.objects.create(user=table.ana.user, digest="none").id}
