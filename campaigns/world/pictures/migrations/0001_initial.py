import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import campaigns.rows


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0003_cover"),
    ]

    operations = [
        migrations.CreateModel(
            name="PictureFile",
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
                ("small", models.BinaryField()),
                ("medium", models.BinaryField()),
                ("full", models.BinaryField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="picture_files",
                        to="campaigns.campaign",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Picture",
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
                ("title", models.CharField(blank=True, max_length=120)),
                ("description", models.CharField(blank=True, max_length=300)),
                ("hidden", models.BooleanField(default=True)),
                ("is_map", models.BooleanField(default=False)),
                ("width", models.PositiveSmallIntegerField()),
                ("height", models.PositiveSmallIntegerField()),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="pictures",
                        to="campaigns.member",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pictures",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "file",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="picture",
                        to="pictures.picturefile",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
