"""The People page, invitations, and giving a character a player."""
