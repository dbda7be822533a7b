"""A player's requests to change a finished build."""
