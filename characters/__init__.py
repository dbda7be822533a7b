"""A character and its sheet."""
