import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("transfer", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="UploadPart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("content", models.BinaryField()),
                (
                    "upload",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="parts",
                        to="transfer.upload",
                    ),
                ),
            ],
        ),
        migrations.RunSQL(
            "INSERT INTO transfer_uploadpart (upload_id, content) SELECT id, content FROM transfer_upload"
            " WHERE kind NOT IN ('weapons', 'xp')"  # a spreadsheet is held in a new shape, and is asked for again
        ),
        migrations.RemoveField(model_name="upload", name="content"),
    ]
