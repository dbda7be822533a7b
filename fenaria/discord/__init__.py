"""Posting a campaign's public rolls, awards and level-ups to a Discord webhook."""
