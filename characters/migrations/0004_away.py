from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("characters", "0003_faces")]

    operations = [
        migrations.AddField("character", "away", models.BooleanField(default=False)),
    ]
