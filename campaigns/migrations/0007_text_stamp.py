from django.db import migrations, models

import campaigns.rows


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0006_whispers"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="text_stamp",
            field=models.CharField(default=campaigns.rows.new_id, max_length=16),
        ),
    ]
