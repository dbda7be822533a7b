"""A character's status, face, notes, gifts and overrides, and printing and sharing its sheet."""
