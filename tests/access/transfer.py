ROUTES = {
    "file_schema": "anyone",
    "first_file_schema": "anyone",
    "import_campaign": "signed in",
    "review_campaign": "signed in",
    "files": "spectator",
    "export_campaign": "spectator",
    "export_pack": "spectator",
    "export_character": "spectator",
    "ledger_csv": "spectator",
    "export_notes": "spectator",
    "import_notes": "referee",
    "review_notes": "referee",
    "import_file": "referee",
    "review_file": "referee",
    "import_weapons": "referee",
    "import_xp": "referee",
    "review_table": "referee",
}
NEVER_EMPTY = ("import_notes",)


def ids(table):
    return {"upload_id": "expired"}
