from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("characters", "0001_initial")]

    operations = [migrations.AddField("character", "draft", models.JSONField(default=dict))]
