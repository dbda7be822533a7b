"""The campaign's world: pages, their secrets and mentions, and quests."""
