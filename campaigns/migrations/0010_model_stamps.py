from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0009_unread_secret"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="model_stamps",
            field=models.JSONField(default=dict),
        ),
    ]
