from django.urls import path

from campaigns.paths import CAMPAIGN
from fenaria.transfer.spreadsheets import views as tables

urlpatterns = [
    path(CAMPAIGN + "import/weapons/", tables.upload_table, {"kind": "weapons"}, "import_weapons"),
    path(CAMPAIGN + "import/xp/", tables.upload_table, {"kind": "xp"}, "import_xp"),
    path(CAMPAIGN + "import/table/<slug:upload_id>/", tables.review_table, name="review_table"),
    path(CAMPAIGN + "ledger.csv", tables.ledger_csv, name="ledger_csv"),
]
