from typing import Any

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def copy_turn_orders(apps: Any, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Each keeps its id, which the journal holds."""
    StoredFight = apps.get_model("play", "StoredFight")
    database = schema_editor.connection.alias
    StoredFight.objects.using(database).bulk_create(
        StoredFight(id=row.id, campaign_id=row.campaign_id, state=row.order)
        for row in apps.get_model("imperial", "TurnOrder").objects.using(database)
    )


class Migration(migrations.Migration):
    dependencies = [("imperial", "0001_initial"), ("play", "0001_initial")]

    operations = [migrations.RunPython(copy_turn_orders)]
