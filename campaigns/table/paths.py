"""The beginnings that the addresses of play share."""

from campaigns.core.paths import CAMPAIGN

TABLE = CAMPAIGN + "table/"
FIGHT = TABLE + "fight/"
WHO = TABLE + "who/<slug:who>/"
BESTIARY = CAMPAIGN + "bestiary/"
BEAST = BESTIARY + "npcs/<slug:beast_id>/"
ENCOUNTER = BESTIARY + "encounters/<slug:encounter_id>/"
