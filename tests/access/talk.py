ROUTES = {
    **dict.fromkeys(("table_log", "message"), "spectator"),
    **dict.fromkeys(("say", "draw", "show_message"), "player"),
    **dict.fromkeys(("edit_message", "delete_message"), "player"),
    **dict.fromkeys(("stash_draw", "discord_talk"), "referee"),
}
REPEATS = ("message",)


def ids(table):
    """Whose message it is, the tests of talk check."""
    return {"message_id": "gone", "key": "gone"}
