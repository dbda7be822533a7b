"""Posting a campaign's public rolls, awards, level-ups and perhaps talk to a Discord webhook."""
