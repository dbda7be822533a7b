"""A new model or column must be put into the campaign's file, or be named here with a reason."""

from django.apps import apps

from fenaria.transfer.files import planning_records, records, talk_records, world_records

# Each model's record, and the columns that the record does not name.
EXPORTED = {
    "campaigns.Campaign": (
        records.File,
        "id system_key personal demo archived created library_stamp changes secret_changes"
        " private_changes over_quota world_stamp text_stamp model_stamps stamp shown shown_at",
    ),
    "campaigns.Member": (
        records.SeatExport,
        "user_id is_owner bookmarks whispered_by unread_secret",
    ),
    "journal.Action": (
        records.ActionExport,
        "id changes undo subjects token result version reverts_id refreshes_pages",
    ),
    "journal.Event": (records.EventExport, "id action_id"),
    "library.LibraryEntry": (records.EntryExport, "id key"),
    "library.Revision": (records.RevisionExport, "id entry_id"),
    "game_sessions.GameSession": (records.SessionExport, ""),
    "characters.Character": (records.CharacterExport, "portrait draft"),
    "keeping.Portrait": (records.CharacterExport, ""),
    "advancement.Award": (records.AwardExport, "id"),
    "advancement.Correction": (records.CorrectionExport, "id"),
    "advancement.Snapshot": (records.SnapshotExport, "id"),
    "homebrew.Rebuild": (records.RebuildExport, "id"),
    "play.Beast": (records.BeastExport, ""),
    "play.Encounter": (records.EncounterExport, ""),
    "world.Page": (world_records.PageExport, ""),
    "world.Secret": (world_records.SecretExport, "id page_id"),
    "world.Step": (world_records.StepExport, "id page_id"),
    "world.Revision": (world_records.PageRevisionExport, "id page_id"),
    "pictures.Picture": (world_records.PictureExport, "file_id"),
    "pictures.PictureFile": (world_records.PictureExport, "small medium full"),  # its `paths`
    "pictures.Pin": (world_records.PinExport, "id"),
    "talk.ChatMessage": (talk_records.MessageExport, "id"),
    "planning.PlannedSession": (planning_records.PlannedSessionExport, "id"),
    "planning.PlanLine": (planning_records.PlanLineExport, "id"),
    "game_sessions.RecapNote": (planning_records.RecapNoteExport, "id"),
    # These two are one value each, under the file's "stash" and "fight".
    "gear.Stash": (records.File, "id belongings"),
    "play.StoredFight": (records.File, "id state"),
}
LEFT_OUT = {
    "accounts.User": "a person belongs to a server, not to a campaign",
    "accounts.OneUseLink": "a way in",
    "api.Token": "a way in",
    "tv.TvLink": "a way in",
    "calendars.CalendarFeed": "a way in",
    "calendars.MailReminders": "about a user, who belongs to a server",
    "calendars.SentReminder": "the server's own",
    "inbox.InboxMark": "about a user, who belongs to a server",
    "world.Draft": "one person's typing, which they have not saved",
    "campaigns.Invitation": "a way in",
    "campaigns.SeatLink": "a way in",
    "campaigns.LostSeat": "about a user, who belongs to a server",
    "campaigns.SeatMove": "about a user, who belongs to a server",
    "campaigns.Usage": "measured again",
    "keeping.ShareLink": "a way in",
    "discord.Webhook": "a secret address",
    "hosting.CachedValue": "the server's own",
    "hosting.Seal": "the server's own",
    "hosting.Tally": "the server's own",
    "play.StoredReplay": "how to make a roll of this evening again",
    "play.Roll": "dice still lying on the table; history has what they came to",
    "receipts.Receipt": "the answer to a repeated tap",
    "transfer.Upload": "kept for a day",
    "transfer.UploadPart": "kept for a day",
}
OURS = ("campaigns", "characters", "fenaria")


def test_every_model_is_exported_or_deliberately_left_out():
    models = {model._meta.label for model in apps.get_models() if model.__module__.startswith(OURS)}
    assert models == {*EXPORTED, *LEFT_OUT}


def test_every_column_is_exported_or_deliberately_left_out():
    for label, (record, others) in EXPORTED.items():
        columns = {field.attname for field in apps.get_model(label)._meta.concrete_fields}
        unnamed = columns - {*record.model_fields, "campaign_id", "character_id"}
        assert unnamed == set(others.split()), label
