"""A fight's NPCs and order, and what is done on a turn."""
