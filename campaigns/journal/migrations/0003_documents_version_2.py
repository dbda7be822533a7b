from django.apps.registry import Apps
from django.db import migrations

from campaigns.journal.upgrading import rewrite, upgrade_rows


def to_version_2(apps: Apps, schema_editor: object) -> None:
    event = apps.get_model("journal.event")
    rewrite(event, "event", 2, read=["message", "reader_id"], written=["kind", "data", "readers"])
    upgrade_rows(apps, 2)


class Migration(migrations.Migration):
    dependencies = [
        ("journal", "0002_kinds_and_redo"),
        ("imperial", "0002_share_the_fight_table"),
        *((app, "0001_initial") for app in ("library", "advancement", "homebrew", "gear")),
    ]

    operations = [migrations.RunPython(to_version_2)]
