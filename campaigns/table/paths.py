"""The beginnings that the addresses of play share."""

from django.urls import register_converter
from django.urls.converters import StringConverter

from campaigns.core.paths import CAMPAIGN


class ActorConverter(StringConverter):
    """A character's or an NPC's id, or a companion's, which begins with its owner's and a dot."""

    regex = "[-a-zA-Z0-9_][-a-zA-Z0-9_.]*"


register_converter(ActorConverter, "actor")

TABLE = CAMPAIGN + "table/"
FIGHT = TABLE + "fight/"
WHO = TABLE + "who/<actor:who>/"
BESTIARY = CAMPAIGN + "bestiary/"
BEAST = BESTIARY + "npcs/<slug:beast_id>/"
ENCOUNTER = BESTIARY + "encounters/<slug:encounter_id>/"
