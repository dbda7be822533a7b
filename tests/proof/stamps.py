"""A write must renew the stamps under which other requests keep what it changed."""

from tests.database import changed_tables

THROUGH_PLAY = {
    *("campaigns_member", "campaigns_seatmove", "game_sessions_gamesession", "discord_webhook"),
    *("planning_plannedsession", "homebrew_rebuild", "world_page", "world_secret"),
}
UNTIL_ANY_CHANGE = {"journal_event", "advancement_award", "play_roll", "play_storedfight"}
STORY = ("name", "age", "appearance", "biography", "private_notes", "referee_notes", "player_id")


def check_stamps(before, after):
    old, new = ({row["id"]: row for row in each["campaigns_campaign"]} for each in (before, after))
    if old.keys() != new.keys():  # nothing is kept of a new campaign, or read of a deleted one
        return

    def renewed(stamp):
        return any(old[id][stamp] != new[id][stamp] for id in old)

    def stories(tables):
        return [[row[name] for name in STORY] for row in tables["characters_character"]]

    def finished(tables):
        return [row for row in tables["characters_character"] if row["status"] != "draft"]

    changed = set(changed_tables(before, after))
    if changed & THROUGH_PLAY or stories(before) != stories(after):
        assert renewed("text_stamp"), f"It changed {changed}, and left text_stamp"
    if changed & UNTIL_ANY_CHANGE or finished(before) != finished(after):
        assert renewed("stamp"), f"It changed {changed}, and left stamp"
