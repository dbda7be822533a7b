from django.urls import path

from campaigns.core.paths import CAMPAIGN, CHARACTER
from fenaria.transfer.files import views as files
from fenaria.transfer.obsidian import views as notes
from fenaria.transfer.spreadsheets import views as tables

urlpatterns = [
    path("schema/file-1.json", files.first_file_schema, name="first_file_schema"),
    path("schema/file-2.json", files.file_schema, name="file_schema"),
    path("import/", files.import_campaign, name="import_campaign"),
    path("import/<slug:upload_id>/", files.review_campaign, name="review_campaign"),
    path(CAMPAIGN + "files/", files.files, name="files"),
    path(CAMPAIGN + "export/", files.export_campaign, name="export_campaign"),
    path(CAMPAIGN + "export/pack/", files.export_pack, name="export_pack"),
    path(CHARACTER + "export/", files.export_character, name="export_character"),
    path(CAMPAIGN + "import/file/", files.import_file, name="import_file"),
    path(CAMPAIGN + "import/file/<slug:upload_id>/", files.review_file, name="review_file"),
    path(CAMPAIGN + "import/weapons/", tables.upload_table, {"kind": "weapons"}, "import_weapons"),
    path(CAMPAIGN + "import/xp/", tables.upload_table, {"kind": "xp"}, "import_xp"),
    path(CAMPAIGN + "import/table/<slug:upload_id>/", tables.review_table, name="review_table"),
    path(CAMPAIGN + "import/notes/", notes.import_notes, name="import_notes"),
    path(CAMPAIGN + "import/notes/<slug:upload_id>/", notes.review_notes, name="review_notes"),
    path(CAMPAIGN + "export/notes/", notes.export_notes, name="export_notes"),
    path(CAMPAIGN + "ledger.csv", tables.ledger_csv, name="ledger_csv"),
]
