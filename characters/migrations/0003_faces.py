from itertools import cycle, groupby
from operator import attrgetter
from typing import Any

from django.db import migrations, models

COLOURS = "teal plum amber blue olive rose violet green brown sky ochre slate"


def hand_out_colours(apps: Any, schema_editor: Any) -> None:
    """Those in play come first, so that no two of a party share one."""
    characters = apps.get_model("characters", "Character").objects.using(
        schema_editor.connection.alias
    )
    everyone = list(characters.only("campaign_id").order_by("campaign_id", "status", "created"))
    for _, party in groupby(everyone, attrgetter("campaign_id")):
        for character, colour in zip(party, cycle(COLOURS.split())):
            character.colour = colour
    characters.bulk_update(everyone, ["colour"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("characters", "0002_draft")]

    operations = [
        migrations.AddField("character", "colour", models.CharField(blank=True, max_length=16)),
        migrations.AddField("character", "emblem", models.CharField(blank=True, max_length=64)),
        migrations.RunPython(hand_out_colours, migrations.RunPython.noop),
    ]
