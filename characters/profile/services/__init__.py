"""Changes to a character's profile."""
