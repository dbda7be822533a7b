"""Changing pictures and pins, and what is shown on the table."""
