"""A write must renew the stamps under which other requests keep what it changed."""

import json

from django.apps import apps

from campaigns.models import AWARDS, CHARACTERS, EVERY_MODEL, FIGHT, ROLLS, TALK
from tests.database import changed_tables

# The tables that `shared_until_changed` is given, and those that `shared` selectors read.
BY_MODEL = {
    *("campaigns_member", "campaigns_seatmove", "game_sessions_gamesession", "discord_webhook"),
    *("planning_plannedsession", "homebrew_rebuild", "world_page", "world_secret"),
    *(
        "planning_planline",
        "game_sessions_recapnote",
        "pictures_pin",
        "play_beast",
        "play_encounter",
    ),
}
SHEETS = "characters_character"
BY_ANY_WRITE = {"advancement_award": AWARDS, "play_roll": ROLLS, "play_storedfight": FIGHT}
BY_ANY_WRITE |= {SHEETS: CHARACTERS}
STORY = ("name", "age", "appearance", "biography", "private_notes", "referee_notes", "player_id")
SEAT = ("id", "user_id", "name", "role", "is_owner")
STANDING = ("status", "away", "portrait", "colour", "emblem")


def check_stamps(before, after):
    old, new = ({row["id"]: row for row in each["campaigns_campaign"]} for each in (before, after))
    if old.keys() != new.keys():  # nothing is kept of a new campaign, or read of a deleted one
        return

    def stories(tables):
        return [[row[name] for name in STORY + STANDING] for row in tables[SHEETS]]

    def seats(tables):
        return [[row[name] for name in SEAT] for row in tables["campaigns_member"]]

    def stamps(campaigns):
        return {
            pair for row in campaigns.values() for pair in json.loads(row["model_stamps"]).items()
        }

    changed = set(changed_tables(before, after))
    retold = {SHEETS} if stories(before) != stories(after) else set()
    renewed = {label for label, _ in stamps(new) - stamps(old)}
    labels = {model._meta.db_table: model._meta.label_lower for model in apps.get_models()}
    assert labels.keys() >= BY_MODEL
    for table in changed & BY_MODEL | retold:
        assert renewed & {EVERY_MODEL, labels[table]}, f"It changed {table}, and left its stamp"
    if "talk_chatmessage" in changed:
        assert renewed & {EVERY_MODEL, TALK, labels["talk_chatmessage"]}, "It left talk's stamp"
    written = {name for table, name in BY_ANY_WRITE.items() if table in changed}
    assert EVERY_MODEL in renewed or written <= renewed, f"It left one of {written}"
    if written or "journal_event" in changed or seats(before) != seats(after):
        assert any(old[id]["stamp"] != new[id]["stamp"] for id in old), "It left the stamp"
