"""Changing pages, secrets and quests."""
