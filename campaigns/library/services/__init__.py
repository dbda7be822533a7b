"""Changing the library and the house rules."""
