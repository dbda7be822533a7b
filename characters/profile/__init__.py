"""A character's status, portrait, notes and overrides, and printing and sharing its sheet."""
