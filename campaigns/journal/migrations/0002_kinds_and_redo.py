import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("journal", "0001_initial")]

    operations = [
        migrations.AddField("action", "version", models.PositiveSmallIntegerField(default=1)),
        migrations.AddField("action", "refreshes_pages", models.BooleanField(default=False)),
        migrations.AddField(
            "action",
            "reverts",
            models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="reversals",
                to="journal.action",
            ),
        ),
        migrations.AddField(
            "event", "kind", models.CharField(default="", max_length=60), preserve_default=False
        ),
        migrations.AddField("event", "data", models.JSONField(default=dict)),
        migrations.AddField("event", "readers", models.JSONField(default=list)),
    ]
