import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import campaigns.rows


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0003_cover"),
        ("play", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="StoredReplay",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=campaigns.rows.new_id,
                        editable=False,
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("who", models.CharField(max_length=80)),
                ("definition", models.JSONField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="replays",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
