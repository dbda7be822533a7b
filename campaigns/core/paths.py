"""The beginnings that the addresses of a campaign's pages share."""

CAMPAIGN = "c/<slug:campaign_id>/"
CHARACTER = CAMPAIGN + "characters/<slug:character_id>/"
